//! Runs a submission on inputs, and judges each run.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

use super::oracle::Oracle;
use crate::contract::Declaration;
use crate::error::Result;
use crate::execute::CaseRunner;
use crate::exercise::Verdict;
use crate::exercise::examiner::{Examiner, Judged};
use crate::exercise::function::answer::{Answer, Part};
use crate::exercise::function::judge::{Judge, is_for_checker};
use crate::exercise::function::setup::FunctionSetup;
use crate::exercise::function::wire::Wire;
use crate::exercise::function::{Row, Setup, Table};
use crate::record::{Call, Calls, Input, Mode, Run};

/// The checker is asked once the answers that wait for it are this long together.
const MOST_WAITING_BYTES: usize = 1 << 20;

pub struct FunctionRunner<'a, 'source> {
    pub case_runner: &'a CaseRunner<'source>,
    pub setup: &'a Setup,
    pub table: &'a Table,
    pub wire: Wire,
    pub oracle: Oracle<'a>,
    judge: Judge<'a>,
}

/// One run on one input, judged.
#[derive(Clone)]
pub struct JudgedCall {
    pub expected: Arc<Row>,
    pub run: Run,
    /// `None` if it gave no answer that can be read.
    pub actual: Option<Answer>,
    pub differences: Vec<Part>,
    pub verdict: Verdict,
    /// If so, none can overflow.
    pub has_integers_of_any_size: bool,
    root: Option<usize>,
}

impl Judged for JudgedCall {
    type Expected = Row;

    fn expected(&self) -> Arc<Row> {
        Arc::clone(&self.expected)
    }

    fn is_clean(&self) -> bool {
        !self.fails()
    }
}

impl JudgedCall {
    pub fn fails(&self) -> bool {
        self.verdict != Verdict::Pass
    }

    pub fn calls(&self) -> &Calls {
        self.run.calls.as_deref().unwrap_or(Calls::NONE)
    }

    /// The call that the grader made.
    pub fn root(&self) -> Option<Call<'_>> {
        self.root.map(|number| self.calls().get(number))
    }

    /// The call in which it crashed, unless that came after the end of the record.
    pub fn crashed_in(&self) -> Option<Call<'_>> {
        self.calls()
            .unfinished()
            .filter(|_| self.verdict == Verdict::Crash && self.calls().is_complete())
    }

    /// The student's `.out`.
    pub fn out(&self, declared: &Declaration) -> Option<String> {
        self.actual.as_ref().map(|answer| answer.to_file(declared))
    }
}

impl<'a, 'source> FunctionRunner<'a, 'source> {
    /// `hidden` has the keys of the hidden cases' inputs.
    pub fn new(
        case_runner: &'a CaseRunner<'source>,
        setup: &'a Setup,
        table: &'a Table,
        hidden: HashSet<(usize, String)>,
    ) -> Self {
        let wire = Wire::new(setup.interface, case_runner.outline());
        let oracle = Oracle::new(setup, table, case_runner.host(), hidden);
        Self {
            case_runner,
            setup,
            table,
            wire,
            oracle,
            judge: Judge::new(setup, case_runner.host()),
        }
    }

    /// The same, for an edited copy of the submission.
    pub fn for_copy<'b, 'copy>(&'b self, copy: &'b CaseRunner<'copy>) -> FunctionRunner<'b, 'copy> {
        FunctionRunner::new(copy, self.setup, self.table, self.oracle.hidden.clone())
    }

    /// The row's function, as the submission's language declares it.
    pub fn declared(&self, row: &Row) -> &'static Declaration {
        &self.wire.declarations.functions[row.input.function]
    }

    /// The parts of the row's answer that a checker judges.
    pub fn checked(&self, row: &Row) -> &[Part] {
        self.table.checked(row.input.function)
    }

    /// Its answer, if that is not the reference's but may yet be right.
    fn open_answer<'j>(&self, judged: &'j JudgedCall) -> Option<&'j Answer> {
        judged
            .actual
            .as_ref()
            .filter(|_| is_for_checker(&judged.differences, self.checked(&judged.expected)))
    }

    /// Passes the runs whose answers the checker accepts, up to the first other one that `is_last`.
    fn ask_checker(
        &self,
        runs: &mut [JudgedCall],
        is_last: impl Fn(&JudgedCall) -> bool,
    ) -> Result<()> {
        let open = runs
            .iter()
            .enumerate()
            .filter_map(|(at, judged)| Some((at, (&*judged.expected, self.open_answer(judged)?))));
        let (places, pairs): (Vec<usize>, Vec<_>) = open.unzip();
        let Some((row, _)) = pairs.first() else { return Ok(()) };
        let accepted =
            self.judge.ask(&pairs, self.checked(row), self.wire.declarations.language, |at| {
                is_last(&runs[places[at]])
            })?;
        for (at, _) in places.into_iter().zip(accepted).filter(|(_, is_right)| *is_right) {
            (runs[at].verdict, runs[at].differences) = (Verdict::Pass, Vec::new());
        }
        Ok(())
    }
}

impl<'source> Examiner<'source, JudgedCall> for FunctionRunner<'_, 'source> {
    fn case_runner(&self) -> &CaseRunner<'source> {
        self.case_runner
    }

    fn encode(&self, row: &Arc<Row>, records_calls: bool) -> Option<Input> {
        let function = row.input.function;
        // A hidden case's run is always recorded, which spares the sweep this question.
        let is_hidden = records_calls && self.oracle.is_hidden(&row.input);
        self.wire.can_call(function).then(|| Input {
            is_hidden,
            ..self.wire.encode(&row.input, records_calls, self.table.prints(function))
        })
    }

    fn settle(&self, runs: &mut [JudgedCall]) -> Result<()> {
        self.ask_checker(runs, |_| false)
    }

    /// A table from before calls were counted has only the input's size to go by.
    fn steps(&self, row: &Row) -> u32 {
        if row.calls > 0 { row.calls } else { row.input.size().min(100) as u32 }
    }

    /// The rows are of one function.
    fn run(
        &self,
        all: &[Arc<Row>],
        mode: Mode,
        mut budget: Option<&mut Duration>,
        is_last: impl Fn(&JudgedCall) -> bool,
    ) -> Result<Vec<JudgedCall>> {
        let mut runs = Vec::new();
        loop {
            let mut waiting = 0;
            let mut next =
                self.run_until(&all[runs.len()..], mode, budget.as_deref_mut(), |judged| {
                    let open = self.open_answer(judged);
                    waiting += open.map_or(0, Answer::length);
                    waiting > MOST_WAITING_BYTES || open.is_none() && is_last(judged)
                })?;
            self.ask_checker(&mut next, &is_last)?;
            let ends = next.iter().any(&is_last) || waiting <= MOST_WAITING_BYTES;
            runs.extend(next.into_iter().take_while_inclusive(|judged| !is_last(judged)));
            if ends {
                return Ok(runs);
            }
        }
    }

    fn judge(&self, expected: Arc<Row>, mut run: Run) -> JudgedCall {
        run.calls
            .iter_mut()
            .for_each(|calls| calls.language = Some(self.wire.declarations.language));
        let Row { input, answer, .. } = &*expected;
        let own @ FunctionSetup { comparison, .. } = self.setup.of(input);
        let actual = self
            .wire
            .answer(input, &run, answer.thrown.as_slice())
            .map(|actual| own.without_scratch(actual));
        let mut differences =
            actual.as_ref().map(|actual| comparison.differences(input, answer, actual));
        // Beside a part that is wrong for certain, nothing is said of those that only the checker could judge.
        let checked = self.checked(&expected);
        if let Some(parts) = differences.as_mut().filter(|parts| !is_for_checker(parts, checked)) {
            parts.retain(|part| !checked.contains(part));
        }
        let is_right = differences.as_ref().is_some_and(Vec::is_empty);
        let verdict = if is_right { Verdict::Pass } else { Verdict::of(&run.ending, false) };
        // A constructor may have made other calls first.
        let name = &self.declared(&expected).name;
        let root = run
            .calls
            .as_ref()
            .and_then(|calls| calls.iter().rfind(|call| call.depth() == 0 && call.name() == name));
        JudgedCall {
            has_integers_of_any_size: self
                .declared(&expected)
                .result
                .as_ref()
                .is_some_and(|result| result.kind.has_any_size()),
            root: root.map(|call| call.number),
            expected,
            run,
            actual,
            differences: differences.unwrap_or_default(),
            verdict,
        }
    }
}
