//! The wire form of Rust's collections, tuples and pointers, and what `lang/rust/own_types/` needs
//! for that of a course's own types.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::hash::Hash;
use std::rc::Rc;
use std::sync::{Mutex, PoisonError};

pub use super::super::wire::{WireForm, Words};
use super::super::wire::{case, has_room, pointer, tag, write_items};

/// The addresses of the shared nodes that are being written, each with how many are around it.
static PATH: Mutex<BTreeMap<usize, u32>> = Mutex::new(BTreeMap::new());

macro_rules! collection {
    ($($tag:ident: $type:ty where ($($bound:tt)*);)+) => {$(
        impl<T: WireForm $($bound)*> WireForm for $type {
            fn read(words: &mut Words<'_>) -> Self {
                Vec::read(words).into_iter().collect()
            }

            fn write(&self, words: &mut Vec<u32>) {
                write_items(tag::$tag, self.iter(), words);
            }
        }
    )+};
}
collection! {
    LIST: VecDeque<T> where ();
    SET: HashSet<T> where (+ Eq + Hash);
    SET: BTreeSet<T> where (+ Ord);
}

struct Entry<K, V>(K, V);

impl<K: WireForm, V: WireForm> WireForm for Entry<K, V> {
    fn read(words: &mut Words<'_>) -> Self {
        words.next();
        Self(K::read(words), V::read(words))
    }

    fn write(&self, words: &mut Vec<u32>) {
        words.push(tag::ENTRY);
        self.0.write(words);
        self.1.write(words);
    }
}

macro_rules! map {
    ($($type:ident where ($($bound:tt)*);)+) => {$(
        impl<K: WireForm $($bound)*, V: WireForm> WireForm for $type<K, V> {
            fn read(words: &mut Words<'_>) -> Self {
                Vec::read(words).into_iter().map(|Entry(key, value)| (key, value)).collect()
            }

            fn write(&self, words: &mut Vec<u32>) {
                write_items(tag::SET, self.iter().map(|(key, value)| Entry(key, value)), words);
            }
        }
    )+};
}
map! {
    HashMap where (+ Eq + Hash);
    BTreeMap where (+ Ord);
}

macro_rules! tuple {
    ($(($($field:ident $at:tt),+))+) => {$(
        impl<$($field: WireForm),+> WireForm for ($($field),+) {
            fn read(words: &mut Words<'_>) -> Self {
                words.after_tag();
                ($($field::read(words)),+)
            }

            fn write(&self, words: &mut Vec<u32>) {
                write_fields(&[$(&self.$at),+], words);
            }
        }
    )+};
}
tuple!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4) (A 0, B 1, C 2, D 3, E 4, F 5));

impl<T: WireForm> WireForm for Option<T> {
    fn read(words: &mut Words<'_>) -> Self {
        let is_none =
            if T::is_node() { takes_null(words) } else { words.after_tag() == case::NONE };
        (!is_none).then(|| T::read(words))
    }

    fn write(&self, words: &mut Vec<u32>) {
        match (self, T::is_node()) {
            (None, true) => ().write(words),
            (Some(node), true) => node.write(words),
            (None, false) => write_outcome(case::NONE, None, words),
            (Some(held), false) => write_outcome(case::SOME, Some(held), words),
        }
    }
}

impl<T: WireForm, E: WireForm> WireForm for Result<T, E> {
    fn read(words: &mut Words<'_>) -> Self {
        if words.after_tag() == case::OK { Ok(T::read(words)) } else { Err(E::read(words)) }
    }

    fn write(&self, words: &mut Vec<u32>) {
        match self {
            Ok(held) => write_outcome(case::OK, Some(held), words),
            Err(held) => write_outcome(case::ERR, Some(held), words),
        }
    }
}

/// It is not generic, so it is compiled once, and not again for each submission.
#[inline(never)]
fn write_outcome(case: u32, held: Option<&dyn WireForm>, words: &mut Vec<u32>) {
    words.extend([tag::OUTCOME, case]);
    held.inspect(|held| held.write(words));
}

pointer! {
    Box<T> => Box::new, |target, words| T::write(target, words);
    Rc<T> => Rc::new, |target, words| write_shared(Rc::as_ptr(target).addr(), &**target, words);
    // The solver may be changing it while a call is recorded.
    RefCell<T> => RefCell::new, |cell, words| match cell.try_borrow() {
        Ok(target) => target.write(words),
        Err(_) => words.push(tag::UNKNOWN),
    };
}

/// Only through shared pointers can safe Rust make a cycle.
fn write_shared(address: usize, target: &dyn WireForm, words: &mut Vec<u32>) {
    let path = || PATH.lock().unwrap_or_else(PoisonError::into_inner);
    let depth = path().len() as u32;
    let first_depth = *path().entry(address).or_insert(depth);
    if first_depth < depth {
        words.extend([tag::CYCLE, depth - 1 - first_depth]);
    } else {
        target.write(words);
        path().remove(&address);
    }
}

pub fn takes_null(words: &mut Words<'_>) -> bool {
    words.peek() == Some(tag::NULL) && words.next().is_some()
}

/// A single field stands for itself.
pub fn write_fields(fields: &[&dyn WireForm], words: &mut Vec<u32>) {
    if fields.len() != 1 {
        words.extend([tag::TUPLE, fields.len() as u32]);
    }
    fields.iter().for_each(|field| field.write(words));
}

pub fn write_link(fields: &[&dyn WireForm], next: &dyn WireForm, words: &mut Vec<u32>) {
    if has_room(words) {
        words.push(tag::LINK);
        write_fields(fields, words);
        next.write(words);
    }
}

pub fn write_node(fields: &[&dyn WireForm], children: &[&dyn WireForm], words: &mut Vec<u32>) {
    let start = words.len();
    if has_room(words) {
        words.extend([tag::NODE, children.len() as u32]);
        write_fields(fields, words);
        let end = words.len();
        children.iter().for_each(|child| child.write(words));
        if words[end..] == [tag::NULL; 2] {
            words.truncate(end);
            words[start + 1] = 0;
        }
    }
}

/// A side of a binary node that came with this many children.
pub fn read_side<T: WireForm>(children: u32, words: &mut Words<'_>) -> T {
    if children == 0 { T::read(&mut Words::new(&[tag::NULL])) } else { T::read(words) }
}
