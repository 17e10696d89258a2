//! A tree as a value.

use std::fmt;

use itertools::Itertools;

use crate::value::list::{ITEM_SIZE, without};
use crate::value::{Datum, Value, tag};

/// Its item, and then its children. Of a binary node's two, one may be `null`. A leaf has none.
#[derive(Debug, Clone, PartialEq)]
pub struct Node(Vec<Value>);

pub fn node_of(item: Value, mut children: Vec<Value>) -> Value {
    if matches!(children[..], [Value::Null, Value::Null]) {
        children.clear();
    }
    children.reserve_exact(1);
    children.insert(0, item);
    Value::Tree(Node(children))
}

impl Value {
    /// The item and the children of its root, if it is a tree that has one.
    pub fn as_node(&self) -> Option<(&Self, &[Self])> {
        if let Self::Tree(Node(parts)) = self { parts.split_first() } else { None }
    }

    /// Whether it is a way to write the empty list or tree.
    pub(in crate::value) fn is_no_node(&self) -> bool {
        matches!(self, Self::Null) || matches!(self, Self::Outcome(_)) && *self == Self::NONE
    }
}

impl Node {
    /// Its item and its children.
    pub(super) fn split(mut self) -> (Value, Vec<Value>) {
        (self.0.remove(0), self.0)
    }

    pub fn count(&self) -> usize {
        1 + Value::length_of(&self.0[1..])
    }
}

impl Datum for Node {
    fn encode(&self, words: &mut Vec<u32>) {
        words.extend([tag::NODE, self.0.len() as u32 - 1]);
        self.0.iter().for_each(|part| part.encode(words));
    }

    fn size(&self) -> u64 {
        Value::size_of(&self.0).saturating_add(ITEM_SIZE)
    }

    /// A child that is cut off leaves a gap in a binary tree, and none in another. The range tells which fits.
    fn smaller(&self) -> Vec<Value> {
        let (item, children) = (&self.0[0], &self.0[1..]);
        let with = |children: Vec<Value>| node_of(item.clone(), children);
        let mut all = vec![Value::Null];
        all.extend(children.iter().filter(|child| **child != Value::Null).cloned());
        all.extend((children.len() > 1).then(|| with(Vec::new())));
        all.extend((0..children.len()).map(|at| with(without(children, (at, 1)))));
        for (at, child) in children.iter().enumerate() {
            let replaced =
                |new: Value| with([&children[..at], &[new], &children[at + 1..]].concat());
            all.extend(child.smaller().into_iter().map(replaced));
        }
        all.extend(item.smaller().into_iter().map(|item| node_of(item, children.to_vec())));
        all
    }

    fn is_close(&self, actual: &Value, tolerance: f64) -> bool {
        matches!(actual, Value::Tree(actual) if Value::accept_all(&self.0, &actual.0, tolerance))
    }

    /// A leaf below the root needs no brackets, unless it could be taken for something else.
    fn print(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let children = self.0[1..].iter().map(|child| match child.as_node() {
            Some((item, [])) if !item.is_no_node() && !matches!(item, Value::Tree(_)) => item,
            _ => child,
        });
        write!(out, "{}({})", self.0[0], children.format(", "))
    }

    fn parts(&self) -> &[Value] {
        &self.0
    }
}
