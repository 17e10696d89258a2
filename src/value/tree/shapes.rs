//! The shapes of trees, as trees whose nodes are blank. Each form's are made from the binary ones.

use fastrand::Rng;

use super::{Form, node_of};
use crate::value::Value;
use crate::value::list::without;

/// Every shape that has this many nodes.
pub fn all(form: Form, nodes: usize) -> impl Iterator<Item = Value> {
    let size = binary_size(form, nodes);
    // Catalan's numbers. The large ones are never counted through, so they may be cut off.
    let mut counts = vec![1u64];
    for size in 1..=size {
        let with_left = |left: usize| counts[left].saturating_mul(counts[size - 1 - left]);
        counts.push((0..size).map(with_left).fold(0, u64::saturating_add));
    }
    let count = if form.is_full && nodes > 0 && nodes.is_multiple_of(2) { 0 } else { counts[size] };
    (0..count).map(move |rank| in_form(form, nodes, &nth(size, rank, &counts)))
}

/// Among them are long chains, balanced trees, and trees that are their own mirror image.
pub fn random(form: Form, nodes: usize, rng: &mut Rng) -> Value {
    let (size, style) = (binary_size(form, nodes), rng.u8(..10));
    let mut left_size = |below: usize| match style {
        0 => 0,
        1 => below,
        2 => below * usize::from(rng.bool()),
        3 | 4 => (below + usize::from(rng.bool())) / 2,
        _ => rng.usize(..=below),
    };
    let binary = if style == 5 && size % 2 == 1 {
        let left = grown(size / 2, &mut left_size);
        pair(left.clone(), mirrored(&left))
    } else {
        grown(size, &mut left_size)
    };
    in_form(form, nodes, &binary)
}

pub fn with_a_leaf(form: Form, tree: &Value, rng: &mut Rng) -> Value {
    let Some((item, children)) = tree.as_node() else { return leaf() };
    let mut children =
        if form.is_binary { sides(tree).map(Value::clone).into() } else { children.to_vec() };
    let at = rng.usize(..children.len() + usize::from(!form.is_binary));
    children.resize(children.len().max(at + 1), Value::Null);
    children[at] = with_a_leaf(form, &children[at], rng);
    node_of(item.clone(), children)
}

pub fn without_a_leaf(form: Form, tree: &Value, rng: &mut Rng) -> Value {
    let Some((item, children)) = tree.as_node() else { return Value::Null };
    let present = Vec::from_iter((0..children.len()).filter(|&at| children[at] != Value::Null));
    let Some(at) = rng.choice(present) else { return Value::Null };
    let mut rest = without(children, (at, 1));
    match without_a_leaf(form, &children[at], rng) {
        Value::Null if !form.is_binary => {}
        child => rest.insert(at, child),
    }
    node_of(item.clone(), rest)
}

/// Reads `[5, 3, 8, null, 4]`: the root, and then the two children of each node in turn.
pub fn from_levels(levels: &[Value]) -> Result<Value, String> {
    let mut trees = levels.to_vec();
    let nodes = Vec::from_iter((0..levels.len()).filter(|&at| !levels[at].is_no_node()));
    for (turn, &at) in nodes.iter().enumerate().rev() {
        if at > 2 * turn {
            return Err(format!(
                "in this tree, which is read level by level, {} has no parent",
                levels[at]
            ));
        }
        let children = [1, 2].map(|side| {
            trees
                .get_mut(2 * turn + side)
                .map_or(Value::Null, |child| std::mem::replace(child, Value::Null))
        });
        trees[at] = node_of(levels[at].clone(), children.into());
    }
    Ok(trees.into_iter().next().unwrap_or(Value::Null))
}

/// The size of the binary shape that stands for a shape of this form.
fn binary_size(form: Form, nodes: usize) -> usize {
    match form {
        Form { is_binary: false, .. } => nodes.saturating_sub(1),
        Form { is_full: true, .. } => nodes.saturating_sub(1) / 2,
        _ => nodes,
    }
}

fn in_form(form: Form, nodes: usize, binary: &Value) -> Value {
    match form {
        _ if nodes == 0 => Value::Null,
        Form { is_binary: false, .. } => node_of(Value::BLANK, siblings(binary)),
        Form { is_full: true, .. } => full(binary),
        _ => binary.clone(),
    }
}

/// To the left of a node is its first child, and to the right its next sibling.
fn siblings(binary: &Value) -> Vec<Value> {
    if *binary == Value::Null {
        return Vec::new();
    }
    let [children, others] = sides(binary).map(siblings);
    [vec![node_of(Value::BLANK, children)], others].concat()
}

/// Each gap becomes a leaf.
fn full(binary: &Value) -> Value {
    if *binary == Value::Null {
        leaf()
    } else {
        node_of(Value::BLANK, sides(binary).map(full).into())
    }
}

fn mirrored(binary: &Value) -> Value {
    let [left, right] = sides(binary);
    if *binary == Value::Null { Value::Null } else { pair(mirrored(right), mirrored(left)) }
}

/// `left_size` says how many of the nodes below one go to its left.
fn grown(size: usize, left_size: &mut impl FnMut(usize) -> usize) -> Value {
    let Some(below) = size.checked_sub(1) else { return Value::Null };
    let left = left_size(below);
    pair(grown(left, left_size), grown(below - left, left_size))
}

/// `counts` says how many binary shapes there are of each size.
fn nth(size: usize, mut rank: u64, counts: &[u64]) -> Value {
    for (left, right) in (0..size).zip((0..size).rev()) {
        match rank.checked_sub(counts[left].saturating_mul(counts[right])) {
            Some(rest) => rank = rest,
            None => {
                return pair(
                    nth(left, rank / counts[right], counts),
                    nth(right, rank % counts[right], counts),
                );
            }
        }
    }
    Value::Null
}

fn sides(binary: &Value) -> [&Value; 2] {
    match binary.as_node() {
        Some((_, [left, right])) => [left, right],
        _ => [&Value::Null; 2],
    }
}

fn pair(left: Value, right: Value) -> Value {
    node_of(Value::BLANK, vec![left, right])
}

fn leaf() -> Value {
    node_of(Value::BLANK, Vec::new())
}
