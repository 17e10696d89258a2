//! Turns judged runs into what the reports show.

use std::collections::HashMap;

use super::runner::{FunctionRunner, JudgedCall};
use super::sweep::{Standing, Swept};
use super::{cause, runaway};
use crate::error::Result;
use crate::exercise::function::drawing::{CallTree, Mark, SideBySide};
use crate::exercise::function::wire;
use crate::exercise::{Counterexample, Detail, FirstDifference, SweepFindings, Verdict};
use crate::record::Ending;
use crate::shell;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// What can be told without running anything more.
    Brief,
    /// With the call that causes the failure, and the tree of calls.
    Full,
}

pub fn sweep(runner: &FunctionRunner<'_, '_>, swept: &Swept) -> Result<SweepFindings> {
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
            verdict: judged.verdict,
            detail: detail(runner, judged, Depth::Full)?,
        })
    });
    let message = match swept.standing {
        Standing::TooSlow => Some("Your solver is too slow to get through the sweep in time."),
        Standing::FailedUnseen => Some(
            "Your solver goes wrong on the input of a hidden case. Try it on larger inputs of your own.",
        ),
        Standing::Passed | Standing::Failed => None,
    };
    Ok(SweepFindings {
        passed: swept.standing == Standing::Passed,
        inputs: swept.runs.len(),
        message: message.map(str::to_owned),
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
         Look for a static variable that keeps its value from one call to the next. That costs no points."
    )
}

pub fn detail(
    runner: &FunctionRunner<'_, '_>,
    judged: &JudgedCall,
    depth: Depth,
) -> Result<Detail> {
    let (source, root) = (runner.case_runner.outline().source, judged.root());
    let mut words = runner.explain(judged);
    let mut marks: HashMap<usize, Mark> = HashMap::new();
    let mut line = root.and_then(|root| cause::line_of(root, source));
    let mut top = root;
    match (judged.verdict, root) {
        (_, None) => {}
        (Verdict::Pass, Some(root)) => drop(marks.insert(root.number, Mark::Right)),
        (Verdict::WrongOutput, Some(root))
            if depth == Depth::Full && judged.expected.answer.thrown.is_none() =>
        {
            let cause = cause::find(runner, judged, root)?;
            words = words.map(|first| format!("{first} {}", cause.words).trim_end().to_owned());
            (marks, line) = (cause.marks, cause.line);
        }
        (Verdict::WrongOutput, _) => {}
        _ => match (runaway::diagnose(judged), judged.crashed_in()) {
            (Some(found), _) => {
                marks.extend(found.marks.iter().map(|&(call, mark)| (call.number, mark)));
                (top, line) = (found.top.or(top), found.line.or(line));
            }
            (None, Some(call)) => {
                marks.insert(call.number, Mark::Cause);
                line = call.declared_on().or(line);
            }
            (None, None) => {}
        },
    }
    // A function that returns nothing has no line of its own to point at, unless it prints on just one.
    let is_first_line =
        judged.calls().iter().any(|call| call.declared_on() == line && call.value() == Some(""));
    let line = judged
        .run
        .ending
        .line()
        .or(is_first_line.then(|| cause::line_that_misprints(runner, judged)).flatten())
        .or(line);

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
        tree: top.filter(|_| depth == Depth::Full).map(|top| CallTree::of(top, &marks)),
        ..Detail::with_prints(&[unfinished.as_bytes(), &judged.run.printed].concat())
    })
}
