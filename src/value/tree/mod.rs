//! Trees of the course's own nodes. Children follow their node in brackets, as in `5(3, 8(null, 9))`.
//! A tree of one node is `5()`, and the empty one is `null`.

mod node;
mod shapes;

use std::collections::HashSet;
use std::mem::replace;
use std::ops::ControlFlow;

use fastrand::Rng;
use itertools::Itertools;

pub use node::{Node, node_of};

use super::arrangement::Arrangement;
use super::domain::{Between, Inputs, Place, Visit, refuse, without_word};
use super::list::Lists;
use super::{Datum, Domain, Type, Value};

/// No input has more, since a chain of them is that deep.
const MOST_NODES: usize = 200;
/// Among the small inputs is every shape up to this size.
const MOST_SMALL_NODES: usize = 7;
/// No more items are looked through for the lightest different ones.
const MOST_LIGHT_ITEMS: usize = 2000;

/// What the node's fields allow.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Form {
    /// Otherwise a node has a list of children.
    pub is_binary: bool,
    pub may_be_empty: bool,
    /// A binary node has both of its children, or neither.
    pub is_full: bool,
    /// Otherwise only the leaves have one.
    pub every_node_has_item: bool,
    /// The place, among the fields of an item, of the one that counts the nodes of its tree.
    pub size_at: Option<usize>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Trees {
    /// The items from left to right, without any size. They are sorted and distinct in a search tree.
    items: Lists,
    item_with_size: Box<Type>,
    pub form: Form,
}

impl Type {
    pub fn tree(mut item: Self, form: Form) -> Self {
        let item_with_size = item.clone().into();
        if let (Some(at), Self::Tuple(fields)) = (form.size_at, &mut item) {
            fields.0.remove(at);
        }
        Self::Tree(Trees {
            items: Lists::of_nodes(item, 15, form.may_be_empty),
            item_with_size,
            form,
        })
    }
}

impl Trees {
    pub fn can_be_searched(&self) -> bool {
        self.form.is_binary && self.form.every_node_has_item
    }

    /// It works in place, since every tree of the sweep passes through it before each check.
    fn admit_node(&self, value: Value) -> Result<Value, String> {
        let (item, mut children) = match value {
            Value::Tree(root) if !self.form.is_binary || matches!(root.parts().len(), 1 | 3) => {
                root.split()
            }
            Value::Tree(_) => {
                return refuse(&value, "two children, as in 5(3, null) or 5(null, 8)");
            }
            leaf => (leaf, Vec::new()),
        };
        for child in &mut children {
            *child = match replace(child, Value::Null) {
                node if !node.is_no_node() => self.admit_node(node)?,
                _ if self.form.is_binary && !self.form.is_full => Value::Null,
                none => return refuse(&none, "a node"),
            };
        }
        let item = match self.has_item(&children) {
            true => self.item_with_size.admit(item)?,
            false => Type::of_fields(Vec::new()).admit(item)?,
        };
        Ok(node_of(item, children))
    }

    fn has_item(&self, children: &[Value]) -> bool {
        self.form.every_node_has_item || children.is_empty()
    }

    /// The item with this size in it, or with none. It stays as it is if the nodes keep no size.
    fn resized(&self, item: &Value, size: Option<usize>) -> Value {
        let Some(at) = self.form.size_at else { return item.clone() };
        let mut fields = item.parts().to_vec();
        if fields.len() == self.item_with_size.parts().len() {
            fields.remove(at);
        }
        if let Some(size) = size {
            fields.insert(at.min(fields.len()), Value::Integer(size as i128));
        }
        Value::tuple(fields)
    }

    /// The tree of that shape with these items, from left to right. A node keeps its own if they run out.
    fn filled(&self, shape: &Value, items: &mut impl Iterator<Item = Value>) -> Value {
        let Some((own, old)) = shape.as_node() else { return Value::Null };
        let (before, after) = old.split_at(old.len().min(self.form.is_binary.into()));
        let mut children = before.iter().map(|child| self.filled(child, items)).collect_vec();
        let item = match self.has_item(old) {
            true => items.next().unwrap_or_else(|| own.clone()),
            false => Value::BLANK,
        };
        children.extend(after.iter().map(|child| self.filled(child, items)));
        node_of(self.resized(&item, self.form.size_at.and_then(|_| shape.length())), children)
    }

    fn items_of(&self, tree: &Value) -> Vec<Value> {
        let Some((item, children)) = tree.as_node() else { return Vec::new() };
        let (before, after) = children.split_at(children.len().min(self.form.is_binary.into()));
        let within =
            |children: &[Value]| children.iter().flat_map(|child| self.items_of(child)).collect();
        [
            within(before),
            Vec::from_iter(self.has_item(children).then(|| self.resized(item, None))),
            within(after),
        ]
        .concat()
    }

    /// At most `count` different items.
    fn lightest_items(&self, count: usize) -> Vec<Value> {
        let (mut items, mut known, mut tries) = (Vec::new(), HashSet::new(), 0);
        let _ = (0..=self.items.item.heaviest(Place::Item)).try_for_each(|weight| {
            self.items.item.each(Place::Item, weight, &mut |item| {
                tries += 1;
                items.extend(known.insert(self.items.arrangement.identity(&item)).then_some(item));
                let is_done = items.len() == count || tries == MOST_LIGHT_ITEMS;
                if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })
        });
        items
    }

    /// Visits each shape of this size. Each round gives them other items, and every second one repeats some.
    fn each_of(&self, nodes: usize, round: usize, visit: Visit<'_>) -> ControlFlow<()> {
        let (mut pool, arrangement) =
            (self.lightest_items(nodes + 1 + round), self.items.arrangement);
        if pool.is_empty() || arrangement.is_distinct && pool.len() < nodes {
            return ControlFlow::Continue(());
        }
        let rng = &mut Rng::with_seed((round * MOST_NODES + nodes) as u64);
        shapes::all(self.form, nodes).try_for_each(|shape| {
            rng.shuffle(&mut pool);
            let different = if arrangement.is_distinct || round.is_multiple_of(2) {
                nodes
            } else {
                nodes / 2 + 1
            };
            let mut items = pool.iter().take(different).cycle().take(nodes).cloned().collect_vec();
            rng.shuffle(&mut items);
            visit(self.filled(&shape, &mut arrangement.impose(items).into_iter()))
        })
    }
}

impl Domain for Trees {
    /// A binary tree may also be given level by level, as practice sites do.
    fn admit(&self, value: Value) -> Result<Value, String> {
        let tree = match value {
            Value::List(levels) if levels.len() > 2 * MOST_NODES => {
                return Err(format!("a tree may have at most {MOST_NODES} nodes"));
            }
            Value::List(levels) if self.form.is_binary => shapes::from_levels(&levels)?,
            other => other,
        };
        match tree.is_no_node() {
            true if self.form.may_be_empty => Ok(Value::Null),
            true => refuse(&tree, "at least one node"),
            false => self.admit_node(tree),
        }
    }

    fn holds(&self, value: &Value) -> bool {
        let items = self.items_of(value);
        self.items.length.holds(value.length().unwrap_or(0))
            && self.admit(value.clone()).as_ref() == Ok(value)
            && self.mended(value.clone()) == *value
            && items.iter().all(|item| self.items.item.holds(item))
            && self.items.arrangement.holds(&items)
    }

    fn mended(&self, value: Value) -> Value {
        if self.form.size_at.is_some() {
            self.filled(&value, &mut std::iter::empty())
        } else {
            value
        }
    }

    fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        match (key, without_word(text, "bst")) {
            ("", Some(rest)) if self.can_be_searched() => {
                self.items.set("", &format!("sorted,distinct,{rest}"))
            }
            ("", Some(_)) => {
                Err("only a binary tree with a value in each node can be a search tree".to_owned())
            }
            ("", None) if text.contains("sorted") => {
                Err("a tree cannot be sorted; for a search tree, write bst".to_owned())
            }
            (".nodes" | ".len", _) => Between::read_length(text, MOST_NODES)
                .and(self.items.set_for_nodes(key, text, self.form.may_be_empty)),
            _ => self.items.set(key, text),
        }
    }

    fn ranges(&self) -> Vec<(String, String)> {
        let mut ranges = self.items.ranges_for_nodes();
        if self.items.arrangement.is_sorted {
            ranges.retain(|(key, text)| !(key.is_empty() && Arrangement::WORDS.contains(&&**text)));
            ranges.insert(ranges.len() - 1, (String::new(), "bst".to_owned()));
        }
        ranges
    }

    fn neighbour(&self, value: &Value, rng: &mut Rng) -> Value {
        let items = self.items_of(value);
        let edited = self.items.edited(&items, rng);
        let shape = match edited.len().cmp(&items.len()) {
            std::cmp::Ordering::Less => shapes::without_a_leaf(self.form, value, rng),
            std::cmp::Ordering::Equal => value.clone(),
            std::cmp::Ordering::Greater => shapes::with_a_leaf(self.form, value, rng),
        };
        self.filled(&shape, &mut edited.into_iter())
    }

    fn with(&self, value: &Value, part: &Value, rng: &mut Rng) -> Option<Value> {
        let mut items = self.items_of(value);
        let at = rng.choice(0..items.len())?;
        items[at] = self.items.item.with(&items[at], part, rng)?;
        Some(self.filled(value, &mut self.items.arrangement.impose(items).into_iter()))
    }

    fn item(&self) -> Option<&Type> {
        self.items.item()
    }
}

impl Inputs for Trees {
    /// The rounds never end, so that the small trees are never taken to be all that there are.
    fn heaviest(&self, _: Place) -> u128 {
        u16::MAX.into()
    }

    /// Each node beyond the fewest weighs 1, and so does each round.
    fn each(&self, _: Place, weight: u128, visit: Visit<'_>) -> ControlFlow<()> {
        let Between { least, most } = self.items.length;
        let mut sizes =
            (least..=most.min(MOST_SMALL_NODES.max(least + 1))).zip((0..=weight as usize).rev());
        sizes.try_for_each(|(nodes, round)| match nodes {
            0 if round > 0 => ControlFlow::Continue(()),
            _ => self.each_of(nodes, round, visit),
        })
    }

    fn random(&self, rng: &mut Rng) -> Value {
        let mut items = self.items.random_items(self.items.length.random(rng), rng);
        // Chance alone would seldom give a search tree.
        if rng.u8(..8) == 0 {
            items =
                Arrangement { is_sorted: true, is_distinct: true, is_keyed: true }.impose(items);
        }
        self.filled(&shapes::random(self.form, items.len(), rng), &mut items.into_iter())
    }
}
