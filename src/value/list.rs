//! Lists, arrays, stacks and queues. Strings, sets and nodes are made as lists are.

use std::fmt;
use std::ops::ControlFlow;

use fastrand::Rng;
use itertools::Itertools;

use super::arrangement::Arrangement;
use super::domain::{Between, Inputs, Place, Visit, each_row, key_within, refuse, unknown_key};
use super::grid::{self, Grids};
use super::set::Members;
use super::{Datum, Domain, Type, Value, tag};
use crate::lang::Language::{self, Java, Python, Rust};

/// In the size of a list or a text, length counts for more than magnitude.
pub const ITEM_SIZE: u64 = 100;
const LONGEST: usize = 1000;
/// The most that a side of a grid may have, or a text in a list.
pub const LONGEST_PART: usize = 30;
const MOST_CUTS: usize = 300;
/// A distinct list is left shorter if its items run out.
const TRIES_FOR_AN_ITEM: usize = 10;

/// A list of lists is a grid. A priority queue is the list of its items in rising order.
pub fn spelled(language: Language, name: &str, parts: &[Type]) -> Option<Type> {
    let is_named = match language {
        Rust => matches!(name, "Vec" | "VecDeque" | "[]"),
        Java => matches!(
            name,
            "List"
                | "ArrayList"
                | "LinkedList"
                | "Vector"
                | "Stack"
                | "Queue"
                | "Deque"
                | "ArrayDeque"
                | "PriorityQueue"
                | "[]"
        ),
        Python => matches!(name, "list" | "tuple..."),
    };
    let [item] = parts else { return None };
    is_named.then(|| match item.clone() {
        Type::List(row) => Type::Grid(Grids::of(row)),
        item => {
            let arrangement =
                Arrangement { is_sorted: name == "PriorityQueue", ..Arrangement::default() };
            Type::List(Lists { arrangement, ..Lists::of(item, 7) })
        }
    })
}

#[derive(Debug, Clone, PartialEq)]
pub struct Lists {
    pub(super) item: Box<Type>,
    pub(super) length: Between<usize>,
    pub(super) arrangement: Arrangement,
}

impl Lists {
    pub(super) fn new(item: Type, most: usize) -> Self {
        let (length, arrangement) = (Between { least: 0, most }, Arrangement::default());
        Self { item: item.into(), length, arrangement }
    }

    /// Items get smaller ranges than arguments do.
    pub(super) fn of(mut item: Type, most: usize) -> Self {
        item.keep_small(9, 3);
        Self::new(item, most)
    }

    /// The items of a linked list or a tree. Of a node's fields, the first is its key.
    pub(super) fn of_nodes(item: Type, most: usize, may_be_empty: bool) -> Self {
        let mut items = Self::of(item, most);
        (items.length.least, items.arrangement.is_keyed) = ((!may_be_empty).into(), true);
        items
    }

    /// Nodes have `.nodes` for `.len`. A type that cannot be empty takes 0 for 1.
    pub(super) fn set_for_nodes(
        &mut self,
        key: &str,
        text: &str,
        may_be_empty: bool,
    ) -> Result<(), String> {
        self.set(if key == ".nodes" { ".len" } else { key }, text)?;
        self.length.least = self.length.least.max((!may_be_empty).into());
        if self.length.least <= self.length.most {
            Ok(())
        } else {
            Err("this type has at least one node".to_owned())
        }
    }

    pub(super) fn ranges_for_nodes(&self) -> Vec<(String, String)> {
        let renamed = |(key, text): (String, _)| {
            (if key == ".len" { ".nodes".to_owned() } else { key }, text)
        };
        self.ranges().into_iter().map(renamed).collect()
    }

    /// An item's key stands after `.item`, where it could be taken for the list's own.
    fn item_key(&self, key: &str, text: &str) -> String {
        let is_own = match &*self.item {
            Type::Tuple(_) | Type::Entry(_) => true,
            _ => key.is_empty() && !Arrangement::WORDS.contains(&text),
        };
        if is_own { key.to_owned() } else { format!(".item{key}") }
    }

    /// Visits each `count` items that have this weight together.
    pub(super) fn each_of(
        &self,
        count: usize,
        weight: u128,
        visit: &mut dyn FnMut(&[Value]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        match self.arrangement.is_free() {
            true => each_row(&self.item, count, weight, &mut Vec::new(), visit),
            false => self.arrangement.each(&self.item, count, weight, visit),
        }
    }

    /// Chance alone would seldom give a sorted list, a long run, or a palindrome.
    pub(super) fn random_items(&self, count: usize, rng: &mut Rng) -> Vec<Value> {
        let mut items = match self.arrangement.is_distinct {
            false => Vec::from_iter((0..count).map(|_| self.item.random(rng))),
            true => {
                let drawn = (0..TRIES_FOR_AN_ITEM * count).map(|_| self.item.random(rng));
                drawn.unique_by(|item| self.arrangement.identity(item)).take(count).collect()
            }
        };
        match rng.u8(..8) {
            0 | 1 => items.sort_by(Value::order),
            _ if self.arrangement.is_distinct => {}
            2 => (0..count / 2).for_each(|at| items[count - 1 - at] = items[at].clone()),
            3 => (1..count)
                .filter(|_| rng.u8(..8) > 0)
                .for_each(|at| items[at] = items[at - 1].clone()),
            _ => {}
        }
        self.arrangement.impose(items)
    }

    /// A swap changes no count, so it tells order from counting, and is the most common edit.
    pub(super) fn edited(&self, items: &[Value], rng: &mut Rng) -> Vec<Value> {
        let mut items = items.to_vec();
        let [at, other] = [(); 2].map(|()| rng.usize(..items.len().max(1)));
        let swaps = if self.arrangement.is_sorted { 0 } else { 4 };
        match if items.is_empty() { 0 } else { rng.u8(..4 + swaps) } {
            0 => items.insert(rng.usize(..=items.len()), self.item.random(rng)),
            1 => drop(items.remove(at)),
            2 => items[at] = self.item.random(rng),
            3 => items[at] = self.item.neighbour(&items[at], rng),
            4 => items.swap(at, other),
            _ => items.swap(at, at.saturating_sub(1)),
        }
        self.arrangement.impose(items)
    }
}

impl Between<usize> {
    pub fn read_length(text: &str, longest: usize) -> Result<Self, String> {
        Some(Self::read(text, "lengths such as 0..8")?)
            .filter(|range| range.most <= longest)
            .ok_or(format!("this length may be at most {longest}"))
    }

    /// The short ones are among the small inputs already.
    pub fn random(&self, rng: &mut Rng) -> usize {
        rng.usize(self.least..=self.most).max(rng.usize(self.least..=self.most))
    }
}

pub fn admit_items(value: Value, item: &dyn Domain) -> Result<Value, String> {
    // Java writes an array in braces.
    let (Value::List(items) | Value::Set(Members(items))) = value else {
        return refuse(&value, "a list in [square brackets]");
    };
    items.into_iter().map(|value| item.admit(value)).try_collect().map(Value::List)
}

impl Domain for Lists {
    fn admit(&self, value: Value) -> Result<Value, String> {
        admit_items(value, &**self.item)
    }

    fn holds(&self, value: &Value) -> bool {
        let Value::List(items) = value else { return false };
        self.length.holds(items.len())
            && items.iter().all(|value| self.item.holds(value))
            && self.arrangement.holds(items)
    }

    fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        match key {
            "" => match self.arrangement.take_from(text) {
                "" if !text.is_empty() => Ok(()),
                rest => self.item.set(key, rest),
            },
            ".len" => Between::read_length(text, LONGEST).map(|length| self.length = length),
            ".item.len" => {
                Between::read_length(text, LONGEST_PART).and(self.item.set(".len", text))
            }
            _ => match key_within(key, "item") {
                Some(rest) => self.item.set(rest, text),
                None if self.item_key(key, text) == key => self.item.set(key, text),
                None => Err(unknown_key(key)),
            },
        }
    }

    fn ranges(&self) -> Vec<(String, String)> {
        let of_item = self.item.ranges().into_iter();
        let of_item = of_item.map(|(key, text)| (self.item_key(&key, &text), text));
        let words = self.arrangement.words().map(|word| (String::new(), word.to_owned()));
        of_item.chain(words).chain([(".len".to_owned(), self.length.to_string())]).collect()
    }

    fn neighbour(&self, value: &Value, rng: &mut Rng) -> Value {
        Value::List(self.edited(value.items(), rng))
    }

    /// A list goes in whole, and any other part as an item. They push out what there is no room for.
    fn with(&self, value: &Value, part: &Value, rng: &mut Rng) -> Option<Value> {
        let mut items = value.items().to_vec();
        let new = match part {
            Value::List(new) => new.clone(),
            _ => vec![self.item.with(&self.item.random(rng), part, rng)?],
        };
        let room = self.length.most.checked_sub(new.len())?;
        items.truncate(if rng.u8(..4) == 0 { items.len().saturating_sub(new.len()) } else { room });
        items.truncate(room);
        // In the middle, a palindrome stays one.
        let at = if rng.u8(..4) == 0 { items.len() / 2 } else { rng.usize(..=items.len()) };
        items.splice(at..at, new);
        Some(Value::List(self.arrangement.impose(items))).filter(|list| self.holds(list))
    }

    fn item(&self) -> Option<&Type> {
        Some(&self.item)
    }
}

impl Inputs for Lists {
    fn heaviest(&self, _: Place) -> u128 {
        let Between { least, most } = self.length;
        (most - least) as u128 + most as u128 * self.item.heaviest(Place::Item)
    }

    fn each(&self, _: Place, weight: u128, visit: Visit<'_>) -> ControlFlow<()> {
        // Each item beyond the fewest weighs 1, and leaves that much less for the values.
        let mut lengths = (self.length.least..=self.length.most).zip((0..=weight).rev());
        lengths.try_for_each(|(count, left)| {
            self.each_of(count, left, &mut |items| visit(Value::List(items.to_vec())))
        })
    }

    fn random(&self, rng: &mut Rng) -> Value {
        Value::List(self.random_items(self.length.random(rng), rng))
    }
}

impl Value {
    /// It has none unless it is a list.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }
}

/// The list of its parts.
pub fn as_list(value: &Value) -> Value {
    Value::List(value.parts().to_vec())
}

pub fn encode_counted(tag: u32, parts: &[Value], words: &mut Vec<u32>) {
    words.extend([tag, parts.len() as u32]);
    parts.iter().for_each(|part| part.encode(words));
}

/// Values with commas between them.
pub fn joined(values: &[Value]) -> String {
    values.iter().join(", ")
}

impl Datum for Vec<Value> {
    fn encode(&self, words: &mut Vec<u32>) {
        encode_counted(tag::LIST, self, words);
    }

    fn size(&self) -> u64 {
        Value::size_of(self).saturating_add(ITEM_SIZE * self.len() as u64)
    }

    fn smaller(&self) -> Vec<Value> {
        shorter(self).chain(grid::with_smaller_items(self)).map(Value::List).collect()
    }

    fn is_close(&self, actual: &Value, tolerance: f64) -> bool {
        matches!(actual, Value::List(actual) if Value::accept_all(self, actual, tolerance))
    }

    fn print(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "[{}]", joined(self))
    }

    fn parts(&self) -> &[Value] {
        self
    }
}

/// The start and the length of each part that could be cut out, with the longest first.
pub fn cuts(length: usize) -> impl Iterator<Item = (usize, usize)> {
    let widths = std::iter::successors(Some(length.div_ceil(2)), |width| Some(width / 2));
    let at_each_place = move |width: usize| (0..length / width).map(move |at| (at * width, width));
    widths.take_while(|&width| width > 0).flat_map(at_each_place).take(MOST_CUTS)
}

pub fn without<T: Clone>(items: &[T], (start, length): (usize, usize)) -> Vec<T> {
    [&items[..start], &items[start + length..]].concat()
}

pub fn shorter<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    cuts(items.len()).map(|cut| without(items, cut))
}

pub fn with_one_smaller(values: &[Value]) -> impl Iterator<Item = Vec<Value>> {
    let replaced = move |at: usize| {
        let with = move |value: Value| [&values[..at], &[value], &values[at + 1..]].concat();
        values[at].smaller().into_iter().map(with)
    };
    (0..values.len()).flat_map(replaced).take(4 * MOST_CUTS)
}
