//! Reads values in their wire form, which a solver may have forged.

use itertools::Itertools;

use super::chain::chain_of;
use super::map::entry_of;
use super::outcome::outcome_of;
use super::set::set_of;
use super::tree::node_of;
use super::{DEEPEST, NESTING, Reader, Value};
use crate::slot::wire::{PACKED, WireForm, Words, case, tag};

impl Value {
    pub fn decode(words: &mut Words<'_>) -> Option<Self> {
        Decoder { words, path: Vec::new() }.value(0)
    }
}

/// The text of a recorded call or result, with each packed value in print. `slot/wire.rs` gives their form.
pub fn unpacked(text: &str) -> String {
    let printed = |packed: &str| {
        let (mut words, mut word) = (Vec::new(), 0u32);
        for digit in packed.chars() {
            let nibble = u32::from(digit.to_ascii_lowercase())
                .checked_sub('a'.into())
                .filter(|&nibble| nibble < 16);
            let Some(nibble) = nibble else { return "…".to_owned() };
            word = word << 4 | nibble;
            words.extend(digit.is_ascii_lowercase().then(|| std::mem::take(&mut word)));
        }
        Value::decode(&mut Words::new(&words)).map_or("_".to_owned(), |value| value.to_string())
    };
    let parts = text.split(PACKED).enumerate();
    parts.map(|(at, part)| if at % 2 == 1 { printed(part) } else { part.to_owned() }).join("")
}

struct Decoder<'a, 'words> {
    words: &'a mut Words<'words>,
    /// The items of the nodes on the way to the one that is being read.
    path: Vec<Value>,
}

impl Decoder<'_, '_> {
    fn value(&mut self, depth: usize) -> Option<Value> {
        let (words, inner) = (&mut *self.words, depth + NESTING);
        Some(match words.peek()? {
            tag::INTEGER => Value::Integer(WireForm::read(words)),
            tag::NUMERAL => Reader::whole_value(&String::read(words))
                .ok()
                .filter(|number| number.parts().is_empty())?,
            tag::FLOAT => Value::Float(WireForm::read(words)),
            tag::BOOLEAN => Value::Boolean(WireForm::read(words)),
            tag::CHARACTER => Value::Character(WireForm::read(words)),
            tag::TEXT => Value::Text(WireForm::read(words)),
            tag::NULL => words.next().map(|_| Value::Null)?,
            _ if depth >= DEEPEST => return None,
            tag::LIST => Value::List(self.counted(inner)?),
            tag::SET => set_of(self.counted(inner)?),
            tag::TUPLE => Value::tuple(self.counted(inner)?),
            tag::ENTRY => {
                words.next();
                entry_of(&[self.value(inner)?, self.value(inner)?])
            }
            tag::OUTCOME => match words.after_tag() {
                case::NONE => Value::NONE,
                case @ ..=case::ERR => outcome_of(case, self.value(inner)?),
                _ => return None,
            },
            tag::LINK => self.chain(inner)?,
            tag::NODE => self.tree(depth)?,
            _ => return None,
        })
    }

    fn counted(&mut self, depth: usize) -> Option<Vec<Value>> {
        (0..self.words.after_tag()).map(|_| self.value(depth)).collect()
    }

    /// What a node links to, unless that is a further node of a list.
    fn linked(&mut self, depth: usize) -> Option<Value> {
        if self.words.peek()? != tag::CYCLE {
            return self.value(depth);
        }
        let steps = self.words.after_tag() as usize;
        self.path.iter().nth_back(steps).map(Value::link_back_to)
    }

    fn chain(&mut self, depth: usize) -> Option<Value> {
        let start = self.path.len();
        while self.words.peek()? == tag::LINK {
            self.words.next();
            let item = self.value(depth)?;
            self.path.push(item);
        }
        let end = Some(self.linked(depth)?).filter(|end| *end != Value::Null);
        Some(chain_of(self.path.drain(start..).chain(end).collect()))
    }

    fn tree(&mut self, depth: usize) -> Option<Value> {
        let count = self.words.after_tag();
        let item = self.value(depth + NESTING)?;
        self.path.push(item);
        let mut children = Vec::new();
        for _ in 0..count {
            children.push(self.linked(depth + 1)?);
        }
        Some(node_of(self.path.pop()?, children))
    }
}
