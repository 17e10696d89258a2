//! The form in which arguments and answers travel. The grader uses this code too, and
//! `GretelArguments.java` and `GretelWire.java` do the same in Java.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::log::LONGEST_VALUES;

/// How many words are worth writing. A recorded call needs few.
pub static ROOM: AtomicUsize = AtomicUsize::new(LONGEST_VALUES);

/// A value begins with one of these.
pub mod tag {
    /// It stands for a value that cannot be sent.
    #[cfg_attr(not(harness), allow(dead_code))]
    pub const UNKNOWN: u32 = 0;
    /// 64 bits follow each of these two.
    pub const INTEGER: u32 = 1;
    pub const FLOAT: u32 = 2;
    /// One word follows each of these two.
    pub const BOOLEAN: u32 = 3;
    pub const CHARACTER: u32 = 4;
    /// A length and the items follow each of these two.
    pub const TEXT: u32 = 5;
    pub const LIST: u32 = 6;
    /// A number as its digits, which follow as a text's do. It is for a number that 64 bits cannot
    /// hold, and for a float of 32 bits, whose 0.1 would otherwise arrive as 0.10000000149.
    pub const NUMERAL: u32 = 7;
    /// It is also the end of a linked list, and a child that is missing.
    pub const NULL: u32 = 8;
    /// A length and the members follow. Those of a map are entries, and a key and a value follow each.
    pub const SET: u32 = 9;
    pub const ENTRY: u32 = 10;
    /// A length and the fields follow.
    pub const TUPLE: u32 = 11;
    /// A [`case`](super::case) follows, and the value if that holds one.
    pub const OUTCOME: u32 = 12;
    /// A node of a linked list. Its item and the rest of the list follow.
    pub const LINK: u32 = 13;
    /// A node of a tree. The number of its children, its item and the children follow. A leaf has none.
    pub const NODE: u32 = 14;
    /// A link to a node on the way here. How many links lead from that node to this one follows.
    pub const CYCLE: u32 = 15;
}

pub mod case {
    pub const NONE: u32 = 0;
    pub const SOME: u32 = 1;
    pub const OK: u32 = 2;
    pub const ERR: u32 = 3;
}

/// In the text of a recorded call, this stands on both sides of a value in its wire form, which the grader
/// then prints. Each word is in hex, with the digits `A` to `P`, and the last one in lower case.
pub const PACKED: char = '\u{1}';

/// What is left to read.
pub struct Words<'a>(std::slice::Iter<'a, u32>);

impl Iterator for Words<'_> {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        self.0.next().copied()
    }
}

impl<'a> Words<'a> {
    pub fn new(words: &'a [u32]) -> Self {
        Self(words.iter())
    }

    pub fn peek(&self) -> Option<u32> {
        self.0.as_slice().first().copied()
    }

    pub fn after_tag(&mut self) -> u32 {
        self.nth(1).unwrap_or(0)
    }

    fn long(&mut self) -> u64 {
        u64::from(self.after_tag()) | u64::from(self.next().unwrap_or(0)) << 32
    }
}

pub trait WireForm {
    fn read(words: &mut Words<'_>) -> Self
    where
        Self: Sized;

    /// It stops soon after [`ROOM`] words.
    fn write(&self, words: &mut Vec<u32>);

    /// Whether it is a node, so that an `Option` of it is a linked list or a tree that may be empty.
    #[cfg_attr(not(harness), allow(dead_code))]
    fn is_node() -> bool
    where
        Self: Sized,
    {
        false
    }
}

pub fn has_room(words: &[u32]) -> bool {
    words.len() <= ROOM.load(Relaxed)
}

pub fn write_text(tag: u32, text: &str, words: &mut Vec<u32>) {
    let letters = || text.chars().take(LONGEST_VALUES).map(u32::from);
    words.extend([tag, letters().count() as u32].into_iter().chain(letters()));
}

pub fn write_items(
    tag: u32,
    items: impl ExactSizeIterator<Item = impl WireForm>,
    words: &mut Vec<u32>,
) {
    words.extend([tag, items.len() as u32]);
    for item in items {
        if !has_room(words) {
            break;
        }
        item.write(words);
    }
}

fn write_integer(number: impl TryInto<i64> + ToString + Copy, words: &mut Vec<u32>) {
    match number.try_into() {
        Ok(small) => words.extend(long(tag::INTEGER, small as u64)),
        Err(_) => write_text(tag::NUMERAL, &number.to_string(), words),
    }
}

fn long(tag: u32, bits: u64) -> [u32; 3] {
    [tag, bits as u32, (bits >> 32) as u32]
}

fn letter(word: u32) -> char {
    char::from_u32(word).unwrap_or('?')
}

/// Implements [`WireForm`] for each of the types, from a way to read and a way to write.
macro_rules! wire {
    ($($type:ty $(where $item:ident)?),+ => $read:expr, $write:expr) => {$(
        impl$(<$item: WireForm>)? WireForm for $type {
            fn read(words: &mut Words<'_>) -> Self {
                let read: fn(&mut Words<'_>) -> Self = $read;
                read(words)
            }

            fn write(&self, words: &mut Vec<u32>) {
                let write: fn(&Self, &mut Vec<u32>) = $write;
                write(self, words);
            }
        }
    )+};
}

wire!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize =>
    |words| words.long() as i64 as Self,
    |&number, words| write_integer(number, words)
);
wire!(f64 =>
    |words| f64::from_bits(words.long()),
    |number, words| words.extend(long(tag::FLOAT, number.to_bits()))
);
wire!(f32 =>
    |words| f64::read(words) as f32,
    |number, words| write_text(tag::NUMERAL, &format!("{number:?}"), words)
);
wire!(bool =>
    |words| words.after_tag() == 1,
    |&truth, words| words.extend([tag::BOOLEAN, truth.into()])
);
wire!(char =>
    |words| letter(words.after_tag()),
    |&letter, words| words.extend([tag::CHARACTER, letter.into()])
);
wire!(() => |words| _ = words.next(), |(), words| words.push(tag::NULL));
wire!(String =>
    |words| {
        let length = words.after_tag() as usize;
        words.take(length).map(letter).collect()
    },
    |text, words| write_text(tag::TEXT, text, words)
);
wire!(Vec<T> where T =>
    |words| (0..words.after_tag()).map(|_| T::read(words)).collect(),
    |items, words| write_items(tag::LIST, items.iter(), words)
);

/// A pointer has the form of what it points at.
macro_rules! pointer {
    ($($type:ty => $new:expr, $write:expr;)+) => {$(
        impl<T: WireForm> WireForm for $type {
            fn read(words: &mut Words<'_>) -> Self {
                $new(T::read(words))
            }

            fn write(&self, words: &mut Vec<u32>) {
                let write: fn(&Self, &mut Vec<u32>) = $write;
                write(self, words);
            }

            fn is_node() -> bool {
                T::is_node()
            }
        }
    )+};
}
#[cfg(any(harness, test))]
pub(super) use pointer;

pointer! {
    &T => leaked, |target, words| T::write(target, words);
    &mut T => leaked, |target, words| T::write(target, words);
}

fn leaked<'a, T>(value: T) -> &'a mut T {
    Box::leak(Box::new(value))
}

// The items of a list may be references too, as in `&[&str]`. What they refer to is small, and is
// kept until the process ends.
wire!(&str => |words| String::read(words).leak(), |text, words| write_text(tag::TEXT, text, words));
wire!(&[T] where T, &mut [T] where T =>
    |words| Vec::read(words).leak(),
    |items, words| write_items(tag::LIST, items.iter(), words)
);
