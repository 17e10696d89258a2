//! Puts the events of a run together into its calls.

use std::ops::Range;

use super::{Calls, Entry};
use crate::record::Event;
use crate::slot::log::tag;
use crate::value::unpacked;

/// No harness writes a longer text.
const LONGEST_TEXT: usize = 400;
/// A call is matched with one of the last few lines that were about to make one.
const MOST_PENDING: usize = 8;

#[derive(Default)]
pub struct CallsBuilder {
    calls: Calls,
    /// The innermost call that is under way.
    current: Option<usize>,
    /// Lines that are about to make a call, whose arguments may make other calls first.
    pending: Vec<Pending>,
    /// Where the stack began to unwind, if nothing else has happened since.
    unwound_from: Option<usize>,
    /// The calls before this one have had their moves forgotten.
    restarted_at: usize,
}

struct Pending {
    caller: Option<usize>,
    name: u32,
    line: u32,
}

impl CallsBuilder {
    pub fn add(&mut self, event: Event, text: &[u8]) {
        let Event { tag, line, first: name, .. } = event;
        match tag {
            tag::RESTART => return self.forget_moves(),
            _ if self.calls.is_cut => return,
            tag::LEFT => return self.leave(),
            tag::CALLING => self.pending.push(Pending { caller: self.current, name, line }),
            tag::ENTERED => self.enter(name, line, text),
            tag::RETURNING => {
                let value = self.keep(text);
                if let Some(call) = self.current {
                    self.calls.entries[call].returned = Some((line, value));
                }
            }
            tag::CALLS_CUT => self.calls.is_cut = true,
            _ if tag::MOVES.contains(&tag) => self.calls.movers.push(self.current),
            _ => return,
        }
        self.unwound_from = None;
    }

    pub fn finish(mut self) -> Calls {
        self.calls.unfinished = self.unwound_from.or(self.current);
        while self.current.is_some() {
            self.leave();
        }
        self.calls
    }

    fn enter(&mut self, name: u32, declared_on: u32, text: &[u8]) {
        let caller = self.current;
        let recent = self.pending.iter().enumerate().rev().take(MOST_PENDING);
        let mut callers_own = recent.take_while(|(_, pending)| pending.caller == caller);
        let site = callers_own.find(|(_, pending)| pending.name == name);
        let (kept, called_from) = site.map_or((usize::MAX, 0), |(at, pending)| (at, pending.line));
        self.pending.truncate(kept);

        let depth = caller.map_or(0, |caller| self.calls.entries[caller].depth + 1);
        let (text, made) = (self.keep(text), self.calls.movers.len());
        self.current = Some(self.calls.entries.len());
        let moves = made..made;
        let entry = Entry { text, declared_on, called_from, caller, depth, moves, returned: None };
        self.calls.entries.push(entry);
    }

    fn leave(&mut self) {
        let Some(call) = self.current else { return };
        while self.pending.pop_if(|pending| pending.caller == Some(call)).is_some() {}
        let entry = &mut self.calls.entries[call];
        entry.moves.end = self.calls.movers.len();
        self.current = entry.caller;
        self.unwound_from = self.unwound_from.or(Some(call)).filter(|_| entry.returned.is_none());
    }

    fn forget_moves(&mut self) {
        self.calls.movers.clear();
        self.calls.entries[self.restarted_at..].iter_mut().for_each(|entry| entry.moves = 0..0);
        self.restarted_at = self.calls.entries.len();
    }

    fn keep(&mut self, text: &[u8]) -> Range<usize> {
        let start = self.calls.texts.len();
        self.calls.texts +=
            &unpacked(&String::from_utf8_lossy(&text[..text.len().min(LONGEST_TEXT)]));
        start..self.calls.texts.len()
    }
}
