//! Turns judged runs into what the reports show.

use std::collections::HashMap;

use itertools::Itertools;

use super::explain::quoted_call;
use super::proof::Proof;
use super::runner::{FunctionRunner, JudgedCall};
use super::sweep::{Standing, Swept};
use super::{cause, crash, runaway, size};
use crate::error::Result;
use crate::exercise::function::wire;
use crate::exercise::function::{CallTree, DrawnGrid, DrawnNodes, Mark, SideBySide};
use crate::exercise::{
    Counterexample, Detail, Diagnosis, FirstDifference, Mistake, SweepFindings, Verdict,
};
use crate::record::{Call, Ending, Parting};
use crate::shell;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// What can be told without running anything more.
    Brief,
    /// With the call that causes the failure, and the tree of calls.
    Full,
}

pub fn sweep(
    runner: &FunctionRunner<'_, '_>,
    swept: &Swept,
    proof: Option<&Proof>,
) -> Result<SweepFindings> {
    let counterexample = swept.smallest.as_ref().map(|judged| {
        let call = judged.expected.input.as_call(runner.wire.declarations);
        Ok(Counterexample {
            command: format!(
                "gretel rerun {} {}",
                shell::path(&runner.case_runner.outline().source.name),
                shell::quote(&call)
            ),
            maze: String::new(),
            call: Some(call),
            is_large: swept.is_large,
            is_smallest: swept.is_smallest,
            verdict: judged.verdict,
            detail: detail(runner, judged, Depth::Full, proof)?,
        })
    });
    let message = match swept.standing {
        Standing::TooSlow => {
            Some("Your solver is too slow to get through the sweep in time.".to_owned())
        }
        Standing::FailedUnseen => {
            let how = swept
                .runs
                .iter()
                .find(|judged| judged.fails())
                .and_then(|judged| crash::on_hidden_input(judged, runner.wire.dialect()));
            let how = how.map(|how| how + " ").unwrap_or_default();
            Some(format!(
                "Your solver goes wrong on the input of a hidden case. {how}Try it on larger inputs of your own."
            ))
        }
        Standing::Passed | Standing::Failed => None,
    };
    Ok(SweepFindings {
        passed: swept.standing == Standing::Passed,
        inputs: swept.runs.len(),
        message,
        counterexample: counterexample.transpose()?,
    })
}

/// `spoiled` is a run that went wrong only because other calls came before it.
pub fn note_on_state(runner: &FunctionRunner<'_, '_>, spoiled: &JudgedCall) -> String {
    let name = &runner.declared(&spoiled.expected).name;
    let example = match runner.oracle.is_hidden(&spoiled.expected.input) {
        true => String::new(),
        false => {
            format!(
                " After other calls, {} {}",
                runner.quoted(&spoiled.expected),
                runner.what_it_does(spoiled).trim_end_matches('.')
            ) + "."
        }
    };
    format!(
        "`{name}` is right the first time that a program calls it, but a second call can give a wrong answer.{example} \
         Look for {} that keeps its value from one call to the next. That costs no points.",
        runner.wire.dialect().kept_state
    )
}

/// What the smallest failure shows by itself, unless the proof says that better.
pub fn diagnosis(
    runner: &FunctionRunner<'_, '_>,
    judged: &JudgedCall,
    swept: &[JudgedCall],
    proof: Option<&Proof>,
) -> Option<Diagnosis> {
    let proved = proof.map(|proof| proof.diagnosis.id);
    if size::overflows(judged) {
        let overflow = Diagnosis { line: None, ..size::overflow(runner, judged, false) };
        return Some(overflow).filter(|overflow| proved != Some(overflow.id));
    }
    let runaway =
        runaway::diagnose(judged, runner.case_runner.outline()).map(|found| found.diagnosis);
    match proved {
        // The base case may be there, and be right.
        Some(Mistake::Slip) => runaway.filter(|found| found.id == Mistake::ArgumentDoesNotShrink),
        Some(_) => runaway,
        None => runaway.or_else(|| size::fails_when_large(runner, judged, swept)),
    }
}

/// Where in the calls and in the source a run goes wrong.
#[derive(Default)]
struct Place<'a> {
    /// Sentences that follow the one about the grader's own call.
    words: Vec<String>,
    marks: HashMap<usize, Mark>,
    line: Option<u32>,
    /// The part of the tree to draw, and why, if it is not the part around the marks.
    part: Option<(Call<'a>, String)>,
}

impl Place<'_> {
    fn mark_parting(&mut self, judged: &JudgedCall, Parting { number, is_wrong }: Parting) {
        let call = quoted_call(judged.calls().get(number));
        let is_named = judged
            .root()
            .into_iter()
            .chain(judged.crashed_in())
            .any(|named| quoted_call(named) == call);
        if !is_named && self.words.is_empty() {
            self.words.push(match is_wrong {
                true => format!("It first goes wrong at the call {call}."),
                false => format!("The small change first makes a difference at the call {call}."),
            });
        }
        if is_wrong {
            self.marks
                .values_mut()
                .filter(|mark| **mark == Mark::Cause)
                .for_each(|mark| *mark = Mark::Wrong);
            self.marks.insert(number, Mark::Cause);
            self.part = None;
        } else {
            self.marks.entry(number).or_insert(Mark::Suspect);
        }
    }
}

/// `root` is the grader's call. `proof` is for a run that fails.
fn place<'a>(
    runner: &FunctionRunner<'_, '_>,
    judged: &'a JudgedCall,
    root: Call<'a>,
    depth: Depth,
    proof: Option<&Proof>,
) -> Result<Place<'a>> {
    let outline = runner.case_runner.outline();
    let is_slip = proof.is_some_and(|proof| proof.diagnosis.id == Mistake::Slip);
    let mut place = Place { line: cause::line_of(root, outline.source), ..Place::default() };
    match judged.verdict {
        Verdict::Pass => _ = place.marks.insert(root.number, Mark::Right),
        Verdict::WrongOutput if depth == Depth::Full && judged.expected.answer.thrown.is_none() => {
            let cause = cause::find(runner, judged, root)?;
            let is_explained = is_slip || size::overflows(judged);
            place
                .words
                .extend(cause.words.into_iter().chain(cause.advice.filter(|_| !is_explained)));
            (place.marks, place.line) = (cause.marks, cause.line);
        }
        Verdict::WrongOutput => {}
        _ => {
            let (runaway, crashed_in) = (runaway::diagnose(judged, outline), judged.crashed_in());
            let is_stopped = matches!(judged.verdict, Verdict::Crash | Verdict::StackOverflow);
            let culprit =
                (is_stopped && !is_slip).then(|| crash::culprit(judged, outline)).flatten();
            let lines = [
                culprit.as_ref().and_then(|culprit| culprit.line),
                runaway.as_ref().and_then(|found| found.line),
                judged.run.ending.line(),
                crashed_in.and_then(Call::declared_on),
            ];
            place.line = lines.into_iter().flatten().next().or(place.line);
            if let Some(found) = runaway {
                place.marks.extend(found.marks.iter().map(|&(call, mark)| (call.number, mark)));
                place.part = found.part;
            }
            let cause = culprit.as_ref().map(|culprit| culprit.call).or(crashed_in);
            place.marks.extend(cause.map(|call| (call.number, Mark::Cause)));
            place.words.extend(culprit.map(|culprit| culprit.words));
        }
    }
    // The answers of a helper are unknown, but a run without the slip shows which call is the first to differ.
    let is_certain =
        judged.verdict == Verdict::WrongOutput && place.marks.values().contains(&Mark::Cause);
    if let Some(parting) =
        proof.and_then(|proof| proof.parting).filter(|_| depth == Depth::Full && !is_certain)
    {
        place.mark_parting(judged, parting);
    }
    // A function that returns nothing has no line of its own to point at, unless it prints on just one.
    if judged
        .calls()
        .iter()
        .any(|call| call.declared_on() == place.line && call.value() == Some(""))
    {
        place.line = cause::line_that_misprints(runner, judged).or(place.line);
    }
    Ok(place)
}

pub fn detail(
    runner: &FunctionRunner<'_, '_>,
    judged: &JudgedCall,
    depth: Depth,
    proof: Option<&Proof>,
) -> Result<Detail> {
    let place = judged.root().map(|root| place(runner, judged, root, depth, proof)).transpose()?;
    let Place { words, marks, line, part } = place.unwrap_or_default();
    let words = runner.explain(judged).map(|first| {
        let stop = if words.is_empty() || first.ends_with('.') { "" } else { "." };
        [first + stop].into_iter().chain(words).join(" ")
    });
    let line = proof.and_then(|proof| proof.diagnosis.line).or(line).or(judged.run.ending.line());

    let declared = runner.declared(&judged.expected);
    let sides = judged.actual.iter().flat_map(|actual| {
        judged.differences.iter().map(move |&part| {
            let (row, is_one_of_many) =
                (&judged.expected, runner.checked(&judged.expected).contains(&part));
            let comparison = runner.setup.of(&row.input).comparison;
            SideBySide { is_one_of_many, ..SideBySide::of(part, row, actual, declared, comparison) }
        })
    });
    // What was printed as the answer is among the sides, unless the run never finished.
    let unfinished = if judged.run.ending == Ending::Finished {
        String::new()
    } else {
        wire::stdout(&judged.run)
    };
    Ok(Detail {
        first_difference: words.clone().map(|message| FirstDifference { message, line }),
        message: words,
        line: judged.run.ending.line().filter(|_| judged.fails()),
        sides: sides.collect(),
        tree: judged
            .root()
            .filter(|_| depth == Depth::Full)
            .map(|root| CallTree::of(root, &marks, part)),
        grids: match depth {
            Depth::Full => DrawnGrid::all(
                &judged.expected,
                judged.actual.as_ref(),
                &judged.differences,
                declared,
            ),
            Depth::Brief => Vec::new(),
        },
        nodes: match depth {
            Depth::Full => DrawnNodes::all(
                &judged.expected,
                judged.actual.as_ref(),
                &judged.differences,
                runner.checked(&judged.expected),
                declared,
            ),
            Depth::Brief => Vec::new(),
        },
        ..Detail::with_prints(&[unfinished.as_bytes(), &judged.run.printed].concat())
    })
}
