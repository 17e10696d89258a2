//! What every type must say about its values, so that inputs can be made of it.
//!
//! The small inputs are listed by weight, which is a number's rank, or a list's length and the weights
//! of its items.

use std::fmt::{self, Display};
use std::ops::ControlFlow;
use std::str::FromStr;

use fastrand::Rng;

use super::{Type, Value};
use crate::text::shorten;

/// Among the items of a list, this many numbers share a weight. So longer lists come sooner.
const ITEMS_OF_ONE_WEIGHT: u128 = 4;

pub type Visit<'a> = &'a mut dyn FnMut(Value) -> ControlFlow<()>;

/// A type's values, and the range among them that inputs are drawn from. Its errors are phrases such
/// as "expected a number, but found true".
pub trait Domain: Inputs {
    /// The value as an argument of this type, whether or not it is within the range.
    fn admit(&self, value: Value) -> Result<Value, String>;

    /// Whether the value is within the range.
    fn holds(&self, value: &Value) -> bool;

    /// The value after a part of it was cut out, with whatever follows from its shape set right again.
    fn mended(&self, value: Value) -> Value {
        value
    }

    /// Reads one of the instructor's ranges. In `text.len=0..8`, the key is `.len`.
    fn set(&mut self, key: &str, text: &str) -> Result<(), String>;

    /// The keys and texts that say all about the range.
    fn ranges(&self) -> Vec<(String, String)>;

    /// The value after one small edit. It may be the same, or lie outside the range.
    fn neighbour(&self, _value: &Value, rng: &mut Rng) -> Value {
        self.random(rng)
    }

    /// The value with `part` put into it, or in its place. `None` if that does not fit the range.
    fn with(&self, _value: &Value, part: &Value, _rng: &mut Rng) -> Option<Value> {
        self.admit(part.clone()).ok().filter(|part| self.holds(part))
    }

    /// Lowers the default range, to numbers up to `most` and texts up to `longest`.
    fn keep_small(&mut self, _most: i64, _longest: usize) {}

    /// The type of what it holds, if it is a collection.
    fn item(&self) -> Option<&Type> {
        None
    }

    /// The types that it is made of.
    fn parts(&self) -> Vec<&Type> {
        Vec::from_iter(self.item())
    }
}

pub trait Inputs {
    fn heaviest(&self, place: Place) -> u128;

    /// Visits each value that has this weight.
    fn each(&self, place: Place, weight: u128, visit: Visit<'_>) -> ControlFlow<()>;

    fn random(&self, rng: &mut Rng) -> Value;
}

#[derive(Clone, Copy)]
pub enum Place {
    Argument,
    Item,
}

/// A type with no parts, whose values can be counted off. Its [`Inputs`] follow from that.
pub trait Ranked {
    /// If so, the values weigh nothing.
    const ARE_ALL_ALIKE: bool;

    fn count(&self) -> u128;

    /// `rank` is below the count.
    fn nth(&self, rank: u128) -> Value;

    /// Now and then, a random value that picking by rank would seldom give.
    fn rare(&self, _rng: &mut Rng) -> Option<Value> {
        None
    }

    /// How many values share a weight.
    fn group(&self, place: Place) -> u128 {
        match place {
            _ if Self::ARE_ALL_ALIKE => self.count(),
            Place::Item => ITEMS_OF_ONE_WEIGHT,
            Place::Argument => 1,
        }
    }
}

impl<T: Ranked> Inputs for T {
    fn heaviest(&self, place: Place) -> u128 {
        (self.count() - 1) / self.group(place)
    }

    fn each(&self, place: Place, weight: u128, visit: Visit<'_>) -> ControlFlow<()> {
        let group = self.group(place);
        let mut ranks = weight * group..((weight + 1) * group).min(self.count());
        ranks.try_for_each(|rank| visit(self.nth(rank)))
    }

    fn random(&self, rng: &mut Rng) -> Value {
        let count = self.count();
        match self.rare(rng) {
            Some(value) => value,
            // In a wide range, numbers of every magnitude come up.
            None if count > 1000 && rng.bool() => {
                self.nth(rng.u128(..count) >> rng.u32(..count.ilog2()))
            }
            None => self.nth(rng.u128(..count)),
        }
    }
}

/// Visits `start` followed by `count` items of this type, where those have this weight together.
pub fn each_row(
    item: &Type,
    count: usize,
    weight: u128,
    start: &mut Vec<Value>,
    visit: &mut dyn FnMut(&[Value]) -> ControlFlow<()>,
) -> ControlFlow<()> {
    if count == 0 {
        return if weight == 0 { visit(start) } else { ControlFlow::Continue(()) };
    }
    let lightest = if count == 1 { weight } else { 0 };
    (lightest..=weight.min(item.heaviest(Place::Item))).try_for_each(|own| {
        item.each(Place::Item, own, &mut |value| {
            start.push(value);
            let flow = each_row(item, count - 1, weight - own, start, visit);
            start.pop();
            flow
        })
    })
}

/// Both ends are included.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Between<T> {
    pub least: T,
    pub most: T,
}

impl<T: FromStr + PartialOrd> Between<T> {
    pub fn holds(&self, value: T) -> bool {
        self.least <= value && value <= self.most
    }

    /// Reads `1..15`, `1..=15` or `7`.
    pub fn read(text: &str, expected: &str) -> Result<Self, String> {
        let (least, most) = text.split_once("..").unwrap_or((text, text));
        match [least, most].map(|end| end.trim_start_matches('=').trim().parse()) {
            [Ok(least), Ok(most)] if least <= most => Ok(Self { least, most }),
            [Ok(_), Ok(_)] => Err("the smaller end must come first".to_owned()),
            _ => Err(format!("expected {expected}")),
        }
    }
}

impl<T: Display> Display for Between<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}..{}", self.least, self.most)
    }
}

pub fn refuse<T>(value: &Value, expected: &str) -> Result<T, String> {
    Err(format!("expected {expected}, but found {}", shorten(&value.to_string(), 30)))
}

/// For a type whose range has no parts.
pub fn ensure_no_key(key: &str) -> Result<(), String> {
    if key.is_empty() { Ok(()) } else { Err(unknown_key(key)) }
}

pub fn unknown_key(key: &str) -> String {
    format!(
        "this parameter has no `{key}`. A string or a collection has .len, a grid also .rows and .cols, a list of strings .item.len, \
         a map .key and .value, a tuple .0 and .1, and a linked list or a tree .nodes"
    )
}

/// The rest of a range that has this word at either end, as `0..9,sorted` has.
pub fn without_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    text.strip_prefix(word).or(text.strip_suffix(word)).map(|rest| rest.trim_matches([' ', ',']))
}

/// What follows `.name` in a key that begins with it.
pub fn key_within<'a>(key: &'a str, name: &str) -> Option<&'a str> {
    key.strip_prefix('.')?
        .strip_prefix(name)
        .filter(|rest| rest.is_empty() || rest.starts_with('.'))
}

/// Gives a range to the part that the key names. With no key, each part that can take it gets it.
pub fn set_in_parts(parts: &mut [(String, Type)], key: &str, text: &str) -> Result<(), String> {
    let set = |(name, kind): &mut (String, Type)| {
        let mut new = kind.clone();
        let key = if key.is_empty() { key } else { key_within(key, name)? };
        Some(new.set(key, text).map(|()| *kind = new))
    };
    parts.iter_mut().filter_map(set).reduce(Result::or).unwrap_or_else(|| Err(unknown_key(key)))
}

pub fn ranges_of_parts(parts: &[(String, Type)]) -> Vec<(String, String)> {
    let mut all = Vec::new();
    for (name, kind) in parts {
        all.extend(kind.ranges().into_iter().map(|(key, text)| (format!(".{name}{key}"), text)));
    }
    all
}
