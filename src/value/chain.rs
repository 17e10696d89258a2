//! Linked lists of the course's own nodes, such as `1 -> 2 -> null`. The empty one is `null`.

use std::fmt;
use std::ops::ControlFlow;

use fastrand::Rng;
use itertools::Itertools;

use super::domain::{Inputs, Place, Visit, refuse};
use super::list::{Lists, as_list, shorter, with_one_smaller};
use super::{Datum, Domain, Type, Value, tag};

/// They are made as lists are.
#[derive(Debug, Clone, PartialEq)]
pub struct Chains {
    items: Lists,
    may_be_empty: bool,
}

impl Type {
    pub fn chain(item: Self, may_be_empty: bool) -> Self {
        Self::Chain(Chains { items: Lists::of_nodes(item, 12, may_be_empty), may_be_empty })
    }
}

impl Domain for Chains {
    fn admit(&self, value: Value) -> Result<Value, String> {
        let is_empty = value.is_no_node();
        if !is_empty && !matches!(value, Value::Chain(_) | Value::List(_)) {
            return refuse(&value, "a linked list such as 1 -> 2 -> null");
        } else if value.parts().is_empty() && !self.may_be_empty {
            return refuse(&value, "at least one node");
        }
        value
            .parts()
            .iter()
            .map(|item| self.items.item.admit(item.clone()))
            .try_collect()
            .map(chain_of)
    }

    fn holds(&self, value: &Value) -> bool {
        matches!(value, Value::Chain(_) | Value::Null) && self.items.holds(&as_list(value))
    }

    fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        self.items.set_for_nodes(key, text, self.may_be_empty)
    }

    fn ranges(&self) -> Vec<(String, String)> {
        self.items.ranges_for_nodes()
    }

    fn neighbour(&self, value: &Value, rng: &mut Rng) -> Value {
        chain_of(self.items.edited(value.parts(), rng))
    }

    fn with(&self, value: &Value, part: &Value, rng: &mut Rng) -> Option<Value> {
        self.items.with(&as_list(value), part, rng).map(|list| chain_of(list.items().to_vec()))
    }

    fn item(&self) -> Option<&Type> {
        self.items.item()
    }
}

impl Inputs for Chains {
    fn heaviest(&self, place: Place) -> u128 {
        self.items.heaviest(place)
    }

    fn each(&self, place: Place, weight: u128, visit: Visit<'_>) -> ControlFlow<()> {
        self.items.each(place, weight, &mut |list| visit(chain_of(list.items().to_vec())))
    }

    fn random(&self, rng: &mut Rng) -> Value {
        chain_of(self.items.random(rng).items().to_vec())
    }
}

pub fn chain_of(items: Vec<Value>) -> Value {
    if items.is_empty() { Value::Null } else { Value::Chain(Chain(items)) }
}

/// The items of its nodes, of which there is at least one. In an answer, a cycle may follow them.
#[derive(Debug, Clone, PartialEq)]
pub struct Chain(Vec<Value>);

impl Datum for Chain {
    fn encode(&self, words: &mut Vec<u32>) {
        for item in &self.0 {
            words.push(tag::LINK);
            item.encode(words);
        }
        words.push(tag::NULL);
    }

    fn size(&self) -> u64 {
        self.0.size()
    }

    fn smaller(&self) -> Vec<Value> {
        shorter(&self.0).chain(with_one_smaller(&self.0)).map(chain_of).collect()
    }

    fn is_close(&self, actual: &Value, tolerance: f64) -> bool {
        matches!(actual, Value::Chain(actual) if Value::accept_all(&self.0, &actual.0, tolerance))
    }

    fn print(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let end = if matches!(self.0.last(), Some(Value::Cycle(_))) { "" } else { " -> null" };
        write!(out, "{}{end}", self.0.iter().format(" -> "))
    }

    fn parts(&self) -> &[Value] {
        &self.0
    }
}
