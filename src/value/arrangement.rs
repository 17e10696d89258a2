//! Lists that are `sorted`, or `distinct`. They are built as such, since few lists are so by chance.

use std::collections::HashSet;
use std::ops::ControlFlow;

use itertools::Itertools;

use super::domain::without_word;
use super::{Place, Type, Value};

/// The small lists are made from at most this many different items.
const MOST_ITEMS: usize = 5000;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Arrangement {
    pub is_sorted: bool,
    pub is_distinct: bool,
    /// Items that have the same key are not distinct.
    pub is_keyed: bool,
}

impl Arrangement {
    pub const WORDS: [&str; 2] = ["sorted", "distinct"];

    /// What two items must differ in, to be distinct.
    pub fn identity(self, item: &Value) -> String {
        if self.is_keyed { item.key() } else { item }.to_string()
    }

    pub fn is_free(self) -> bool {
        !self.is_sorted && !self.is_distinct
    }

    /// Takes its words from either end of a range such as `0..9,sorted`, and gives the rest.
    pub fn take_from<'a>(&mut self, text: &'a str) -> &'a str {
        for word in Self::WORDS {
            if let Some(rest) = without_word(text, word) {
                *(if word == "sorted" { &mut self.is_sorted } else { &mut self.is_distinct }) =
                    true;
                return self.take_from(rest);
            }
        }
        text
    }

    pub fn words(self) -> impl Iterator<Item = &'static str> {
        self.is_sorted.then_some("sorted").into_iter().chain(self.is_distinct.then_some("distinct"))
    }

    pub fn holds(self, items: &[Value]) -> bool {
        self.is_free() || self.impose(items.to_vec()) == items
    }

    pub fn impose(self, mut items: Vec<Value>) -> Vec<Value> {
        if self.is_distinct {
            let mut seen = HashSet::new();
            items.retain(|item| seen.insert(self.identity(item)));
        }
        if self.is_sorted {
            items.sort_by(Value::order);
        }
        items
    }

    /// Visits each such list of `count` items that has this weight. Those of weight 0 are made of the
    /// lightest items that suffice, and each further weight brings in the next heavier ones.
    pub fn each(
        self,
        item: &Type,
        count: usize,
        weight: u128,
        visit: &mut dyn FnMut(&[Value]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let needed = if self.is_distinct { count } else { 0 };
        let (mut items, mut first_new, mut rounds) = (Vec::new(), 0, 0);
        let mut item_weights = 0..=item.heaviest(Place::Item);
        while rounds <= weight {
            let Some(next) = item_weights.next().filter(|_| count > 0 || weight == 0) else {
                return ControlFlow::Continue(());
            };
            first_new = if weight == 0 { 0 } else { items.len() };
            let _ = item.each(Place::Item, next, &mut |value| {
                if items.len() == MOST_ITEMS {
                    return ControlFlow::Break(());
                }
                items.push(value);
                ControlFlow::Continue(())
            });
            rounds += u128::from(items.len() >= needed.min(MOST_ITEMS));
        }
        let places = 0..items.len();
        let choices: Box<dyn Iterator<Item = Vec<usize>>> = match self {
            Self { is_sorted: false, .. } => Box::new(places.permutations(count)),
            Self { is_distinct: false, .. } => {
                Box::new(places.combinations_with_replacement(count))
            }
            _ => Box::new(places.combinations(count)),
        };
        let mut new =
            choices.filter(|choice| count == 0 || choice.iter().any(|&at| at >= first_new));
        new.try_for_each(|choice| {
            let chosen = self.impose(choice.iter().map(|&at| items[at].clone()).collect());
            if chosen.len() == count { visit(&chosen) } else { ControlFlow::Continue(()) }
        })
    }
}
