//! Reads the events of a shared log. They are untrusted, since the solver can write anything there.

use super::calls::CallsBuilder;
use super::{Ending, Event, Input, Note, Run};
use crate::slot::log::{KEPT_OUTPUT, LONGEST_STDOUT, STDOUT_MARK, header, tag};

const LONGEST_PANIC: usize = 4000;

/// One run for each input that was begun. A run that records no ending is given `cut_short`.
///
/// A fatal ending is the last, unless the harness noted that it outlived it.
pub fn decode(head: &[u8], events: &[u8], inputs: &[Input], cut_short: &Ending) -> Vec<Run> {
    let mut events = Events(events);
    let mut has_begun = events.next().is_some_and(|(event, _)| event.tag == tag::BEGIN);
    let mut runs: Vec<Run> = Vec::with_capacity(inputs.len());
    // One list is reused and then copied, since growing a new one for each run slows the sweep.
    let mut moves: Vec<Event> = Vec::new();
    for input in inputs {
        if !std::mem::take(&mut has_begun) {
            break;
        }
        let mut run = Run { moves, ..Run::empty(cut_short.clone()) };
        let (mut calls, mut ended) =
            (input.records_calls.then(Box::<CallsBuilder>::default), false);
        for (event, text) in events.by_ref() {
            if event.tag == tag::BEGIN {
                has_begun = true;
                break;
            } else if ended {
                continue;
            }
            if let Some(calls) = &mut calls {
                calls.add(event, text);
            }
            if let Some(ending) = apply(event, text, &mut run, input.size) {
                (run.ending, ended) = (ending, true);
            }
        }
        run.calls = calls.map(|calls| Box::new(calls.finish()));
        moves = std::mem::take(&mut run.moves);
        run.moves.clone_from(&moves);
        moves.clear();
        let (is_fatal, noted_head) = (run.ending.is_fatal(), run.notes(tag::HEADER).next());
        has_begun &= !is_fatal || noted_head.is_some();
        if is_fatal {
            run.last_accessed = last_accessed(noted_head.unwrap_or(head), input.size);
        }
        runs.push(run);
    }
    runs
}

/// Gives each run its part of what the process printed to stdout.
pub fn add_stdout(runs: &mut [Run], printed: &[u8]) {
    let printed = String::from_utf8_lossy(printed);
    for (run, part) in runs.iter_mut().zip(printed.split(STDOUT_MARK).skip(1)) {
        let text = part.bytes().take(LONGEST_STDOUT + 1).collect();
        run.notes.push(Note { tag: tag::STDOUT, text });
    }
}

pub fn word(bytes: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(at * 4..)?.first_chunk()?))
}

fn last_accessed(head: &[u8], size: usize) -> Vec<u32> {
    // A right solver makes fewer accesses than this, unless it prints its input in every call.
    let many = (header::RECENT_LEN + 50 * size).min(1_000_000);
    if word(head, header::ACCESSES).is_none_or(|accesses| (accesses as usize) < many) {
        return Vec::new();
    }
    let recent = (0..header::RECENT_LEN).filter_map(|at| word(head, header::RECENT + at));
    recent.filter(|&place| (place as usize) < size).collect()
}

/// Each event, with the text that it carries.
struct Events<'a>(&'a [u8]);

impl<'a> Iterator for Events<'a> {
    type Item = (Event, &'a [u8]);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let (head, after) = self.0.split_first_chunk::<12>()?;
        let (label, first, second) = (word(head, 0)?, word(head, 1)?, word(head, 2)?);
        let (tag, line) = (label & 0xff, label >> 8);
        let has_text = matches!(tag, tag::PRINTED | tag::PANICKED | tag::ENTERED | tag::RETURNING)
            || tag::NOTES.contains(&tag);
        let length = if has_text { second as usize } else { 0 };
        let (padded, rest) = after.split_at_checked(length.checked_next_multiple_of(4)?)?;
        self.0 = rest;
        Some((Event { tag, line, first, second }, &padded[..length]))
    }
}

/// Adds the event to the run. If it is an ending, gives that instead.
fn apply(event: Event, text: &[u8], run: &mut Run, size: usize) -> Option<Ending> {
    match event.tag {
        tag if tag::MOVES.contains(&tag) && (event.first as usize) < size => run.moves.push(event),
        tag if tag::NOTES.contains(&tag) => run.notes.push(Note { tag, text: text.to_vec() }),
        tag::PRINTED => run.printed.extend(text.iter().take(KEPT_OUTPUT + 1 - run.printed.len())),
        tag if tag::CALLS.contains(&tag) => {}
        tag::RESTART => run.moves.clear(),
        tag::TEXT_WITHHELD => run.text_was_withheld = true,
        _ => return Some(ending(event, text)),
    }
    None
}

fn ending(event: Event, text: &[u8]) -> Ending {
    match event.tag {
        tag::FINISHED => Ending::Finished,
        tag::PANICKED => Ending::Panicked {
            message: String::from_utf8_lossy(&text[..text.len().min(LONGEST_PANIC)]).into_owned(),
            line: event.line,
        },
        tag if tag::MISUSES.contains(&tag) => Ending::Misused(event),
        tag::OUT_OF_ACCESSES => Ending::OutOfAccesses,
        tag::OUT_OF_STACK => Ending::OutOfStack,
        tag::OUT_OF_MEMORY => Ending::OutOfMemory,
        tag::OUT_OF_OUTPUT => Ending::OutOfOutput,
        tag::EXITED => Ending::Exited,
        _ => Ending::Garbled,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    const MOVE: u32 = tag::MOVES.start;

    fn bytes(words: &[u32]) -> Vec<u8> {
        words.iter().flat_map(|word| word.to_le_bytes()).collect()
    }

    fn two_inputs(size: usize) -> Vec<Input> {
        vec![Input { size, records_calls: true, ..Input::default() }; 2]
    }

    fn endings(words: &[u32]) -> Vec<Ending> {
        let runs = decode(&[], &bytes(words), &two_inputs(1), &Ending::Exited);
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
        assert_eq!(endings(&[BEGIN, 0, 0, MOVE, 7, 1, FINISHED, 0, 0]), [Ending::Garbled]);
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
            size in 1..50usize,
            head in prop::collection::vec(any::<u8>(), 0..1200),
            words in prop::collection::vec(prop_oneof![6 => 0..21u32, 3 => 30..82u32, 1 => any::<u32>()], 0..90),
            cut in 0..4usize,
        ) {
            let events = bytes(&[&[tag::BEGIN, 0, 0, MOVE, 0, 1], &words[..]].concat());
            let runs = decode(&head, &events[..events.len() - cut], &two_inputs(size), &Ending::Exited);
            prop_assert!((1..=2).contains(&runs.len()));
            for run in runs {
                let mut places = run.moves.iter().map(|event| &event.first).chain(&run.last_accessed);
                prop_assert!(places.all(|&place| (place as usize) < size));
                let calls = run.calls.unwrap();
                for call in calls.iter() {
                    prop_assert!(call.moves().start <= call.moves().end);
                    prop_assert!(call.stack().count() == call.depth() + 1);
                }
                prop_assert!(calls.cycle().len() <= calls.iter().count());
            }
        }
    }
}
