//! A link that leads back to a node on the way to it. Only an answer can have one.

use std::fmt;

use super::{Datum, Value, tag};

/// A longer item is not repeated, so that a forged answer cannot grow beyond its words.
const LONGEST_ITEM: usize = 40;

/// The item of the node that the link leads to.
#[derive(Debug, Clone, PartialEq)]
pub struct Cycle(Box<Value>);

impl Value {
    pub(super) fn link_back_to(item: &Self) -> Self {
        let is_short = item.parts().is_empty()
            && !matches!(item, Self::Text(text) if text.len() > LONGEST_ITEM);
        Self::Cycle(Cycle(if is_short { item.clone() } else { Self::BLANK }.into()))
    }

    /// If it has a cycle anywhere: the items of the node that links back, and of the one that it links to.
    pub fn cycle(&self) -> Option<[&Self; 2]> {
        let own = self.parts().iter().enumerate().find_map(|(at, part)| {
            let Self::Cycle(Cycle(target)) = part else { return None };
            let from = if matches!(self, Self::Chain(_)) { at.checked_sub(1)? } else { 0 };
            Some([&self.parts()[from], &**target])
        });
        own.or_else(|| self.parts().iter().find_map(Self::cycle))
    }
}

impl Datum for Cycle {
    /// No input has one, so no harness reads this.
    fn encode(&self, words: &mut Vec<u32>) {
        words.push(tag::CYCLE);
    }

    fn print(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "back to {}", self.0)
    }
}
