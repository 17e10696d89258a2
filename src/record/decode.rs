//! Reads the events of a sheet. They are untrusted: anything may have been written there.

use super::{Change, Ending, Move, Run};
use crate::maze::{Cell, Grid};
use crate::slot::log::{KEPT_OUTPUT, header, tag};

/// One run for each maze that was begun. `cut_short` is the ending of a run that records none.
///
/// Only the last run can have a fatal ending.
pub fn decode(head: &[u8], events: &[u8], grids: &[&Grid], cut_short: &Ending) -> Vec<Run> {
    let mut events = Events(events).peekable();
    let mut runs: Vec<Run> = Vec::with_capacity(grids.len());
    // Growing each run's own list would cost the sweep thousands of reallocations.
    let mut moves: Vec<Move> = Vec::new();
    for grid in grids {
        if events.next_if(|event| event.tag == tag::BEGIN).is_none() {
            break;
        }
        let mut run = Run::new(moves, cut_short.clone());
        let mut ended = false;
        while let Some(event) = events.next_if(|event| event.tag != tag::BEGIN) {
            if !ended && let Some(ending) = event.apply(&mut run, grid) {
                (run.ending, ended) = (ending, true);
            }
        }
        moves = std::mem::take(&mut run.moves);
        run.moves.clone_from(&moves);
        moves.clear();
        let fatal = run.ending.is_fatal();
        if fatal {
            run.last_touched = last_touched(head, grid);
        }
        runs.push(run);
        if fatal {
            break;
        }
    }
    runs
}

pub fn word(bytes: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(at * 4..)?.first_chunk()?))
}

fn last_touched(head: &[u8], grid: &Grid) -> Vec<u32> {
    // More steps than a right solver takes, unless it prints the maze at each one.
    let many = (header::RECENT_LEN + 50 * grid.size()).min(1_000_000);
    if word(head, header::ACCESSES).is_none_or(|accesses| (accesses as usize) < many) {
        return Vec::new();
    }
    let ring = (0..header::RECENT_LEN).filter_map(|at| word(head, header::RECENT + at));
    ring.filter(|&cell| (cell as usize) < grid.size()).collect()
}

struct Event<'a> {
    tag: u32,
    line: u32,
    first: u32,
    second: u32,
    text: &'a [u8],
}

struct Events<'a>(&'a [u8]);

impl<'a> Iterator for Events<'a> {
    type Item = Event<'a>;

    fn next(&mut self) -> Option<Event<'a>> {
        let (label, first, second) = (word(self.0, 0)?, word(self.0, 1)?, word(self.0, 2)?);
        let (tag, line) = (label & 0xff, label >> 8);
        let has_text =
            matches!(tag, tag::PRINTED | tag::WRITTEN | tag::WROTE_ELSEWHERE | tag::PANICKED);
        let length = if has_text { second as usize } else { 0 };
        let (padded, rest) = self.0[12..].split_at_checked(length.checked_next_multiple_of(4)?)?;
        self.0 = rest;
        Some(Event { tag, line, first, second, text: &padded[..length] })
    }
}

impl Event<'_> {
    /// Adds the event to the run, or gives the ending that it is.
    fn apply(&self, run: &mut Run, grid: &Grid) -> Option<Ending> {
        let Self { line, first, second, text, .. } = *self;
        let cell = Cell { row: first as i32, col: second as i32 };
        let change = match self.tag {
            tag::MARK => Some(Change::Mark(second != 0)),
            tag::BLOCK => Some(Change::Block(second != 0)),
            tag::SQUARE => char::from_u32(second).map(Change::Square),
            _ => None,
        };
        match (self.tag, change) {
            (_, Some(change)) if (first as usize) < grid.size() => {
                run.moves.push(Move { cell: first, change, line });
            }
            (tag::PRINTED, _) => {
                run.printed.extend(text.iter().take(KEPT_OUTPUT + 1 - run.printed.len()));
            }
            (tag::WRITTEN, _) if run.written.len() < 2 => run.written.push(text.to_vec()),
            (tag::CARRIED_ON, _) => run.was_carried_on = true,
            (tag::RESTART, _) => run.moves.clear(),
            (tag::CRUMBS_FIRST, _) => run.has_crumbs_first = true,
            (tag::TEXT_WITHHELD, _) => run.text_was_withheld = true,
            (tag::WROTE_ELSEWHERE, _) => {
                run.wrote_elsewhere =
                    Some(String::from_utf8_lossy(&text[..text.len().min(300)]).into_owned());
            }
            (tag::PANICKED, _) => {
                let message = String::from_utf8_lossy(&text[..text.len().min(4000)]).into_owned();
                return Some(Ending::Panicked { message, line });
            }
            (tag::FINISHED, _) => return Some(Ending::Finished),
            (tag::OUTSIDE, _) => return Some(Ending::Outside { cell, line }),
            (tag::ON_WALL, _) => return Some(Ending::OnWall { cell, line }),
            (tag::OUT_OF_ACCESSES, _) => return Some(Ending::OutOfAccesses),
            (tag::OUT_OF_STACK, _) => return Some(Ending::OutOfStack),
            (tag::OUT_OF_MEMORY, _) => return Some(Ending::OutOfMemory),
            (tag::OUT_OF_OUTPUT, _) => return Some(Ending::OutOfOutput),
            (tag::EXITED, _) => return Some(Ending::Exited),
            _ => return Some(Ending::Garbled),
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::maze::tests::{any_grid, read, seeded};

    fn bytes(words: &[u32]) -> Vec<u8> {
        words.iter().flat_map(|word| word.to_le_bytes()).collect()
    }

    fn endings(words: &[u32]) -> Vec<Ending> {
        let grid = read("1\ntrue");
        let runs = decode(&[], &bytes(words), &[&grid, &grid], &Ending::Exited);
        runs.into_iter().map(|run| run.ending).collect()
    }

    #[test]
    fn only_a_recorded_finish_finishes() {
        use tag::*;
        assert_eq!(
            endings(&[BEGIN, 0, 0, FINISHED, 0, 0, BEGIN, 0, 0, FINISHED, 0]),
            [Ending::Finished, Ending::Exited]
        );
        assert_eq!(endings(&[BEGIN, 0, 0, BEGIN, 0, 0, FINISHED, 0, 0]), [Ending::Exited]);
        assert_eq!(endings(&[BEGIN, 0, 0, MARK, 7, 1, FINISHED, 0, 0]), [Ending::Garbled]);
        assert_eq!(endings(&[BEGIN, 0, 0, PRINTED, 0, u32::MAX, FINISHED, 0, 0]), [Ending::Exited]);
        assert_eq!(
            endings(&[BEGIN, 0, 0, OUT_OF_ACCESSES, 0, 0, FINISHED, 0, 0]),
            [Ending::OutOfAccesses]
        );
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn a_forged_log_gives_runs_within_bounds(
            grid in any_grid(),
            head in prop::collection::vec(any::<u8>(), 0..1200),
            words in prop::collection::vec(prop_oneof![9 => 0..22u32, 1 => any::<u32>()], 0..90),
            cut in 0..4usize,
        ) {
            let events = bytes(&[&[tag::BEGIN, 0, 0, tag::MARK, 0, 1], &words[..]].concat());
            let runs = decode(&head, &events[..events.len() - cut], &[&grid, &grid], &Ending::Exited);
            prop_assert!((1..=2).contains(&runs.len()));
            for run in runs {
                let mut cells = run.moves.iter().map(|made| &made.cell).chain(&run.last_touched);
                prop_assert!(cells.all(|&cell| (cell as usize) < grid.size()));
            }
        }
    }
}
