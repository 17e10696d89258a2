//! Runs a submission on inputs, and judges each run.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use super::oracle::Oracle;
use crate::error::{Error, Result};
use crate::execute::CaseRunner;
use crate::exercise::Verdict;
use crate::exercise::function::answer::{Answer, Part};
use crate::exercise::function::interface::Declaration;
use crate::exercise::function::setup::Setup;
use crate::exercise::function::table::{Row, Table};
use crate::exercise::function::wire::{Keep, Wire};
use crate::record::{Call, Calls, Ending, Mode, Run};

pub struct FunctionRunner<'a, 'source> {
    pub case_runner: &'a CaseRunner<'source>,
    pub setup: &'a Setup,
    pub table: &'a Table,
    pub wire: Wire<'a>,
    pub oracle: Oracle<'a>,
}

/// One run on one input, judged.
#[derive(Clone)]
pub struct Judged {
    pub expected: Arc<Row>,
    pub run: Run,
    /// `None` if it gave no answer that can be read.
    pub actual: Option<Answer>,
    pub differences: Vec<Part>,
    pub verdict: Verdict,
    root: Option<usize>,
}

impl Judged {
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
        let outline = case_runner.outline();
        let wire = Wire::new(setup.interface.side_for(outline.source.language), outline);
        Self {
            case_runner,
            setup,
            table,
            wire,
            oracle: Oracle::new(setup, table, case_runner.host(), hidden),
        }
    }

    /// Runs each alone, and records its calls.
    pub fn run_cases(&self, rows: &[Arc<Row>]) -> Result<Vec<Judged>> {
        let (mut runs, mut budget) = (Vec::with_capacity(rows.len()), Duration::MAX);
        self.run(rows, Mode::Alone, true, &mut budget, |judged| {
            runs.push(judged);
            ControlFlow::Continue(())
        })?;
        Ok(runs)
    }

    pub fn run_one(&self, row: Arc<Row>) -> Result<Judged> {
        self.run_cases(&[row])?
            .pop()
            .ok_or_else(|| Error::Grader("a solver gave no record".to_owned()))
    }

    /// Gives `take` each run in turn, until it breaks or the budget is spent. The rows must be of one function.
    pub fn run(
        &self,
        rows: &[Arc<Row>],
        mode: Mode,
        calls: bool,
        budget: &mut Duration,
        mut take: impl FnMut(Judged) -> ControlFlow<()>,
    ) -> Result<()> {
        let Some(function) = rows.first().map(|row| row.input.function) else { return Ok(()) };
        if !self.wire.can_call(function) {
            let _ =
                rows.iter().try_for_each(|row| take(self.judge(row, Run::empty(Ending::Exited))));
            return Ok(());
        }
        let keep = Keep { calls, stdout: self.table.prints(function) };
        let inputs = Vec::from_iter(rows.iter().map(|row| self.wire.encode(&row.input, keep)));
        self.case_runner.run(&inputs, mode, budget, |at, run| take(self.judge(&rows[at], run)))
    }

    fn judge(&self, expected: &Arc<Row>, run: Run) -> Judged {
        let actual = self.wire.answer(&expected.input, &run);
        let differences = actual.as_ref().map(|actual| {
            self.setup.comparison.differences(&expected.input, &expected.answer, actual)
        });
        let verdict = Verdict::of(&run.ending, differences.as_ref().is_some_and(Vec::is_empty));
        // A constructor may have made other calls first.
        let name = &self.wire.side.functions[expected.input.function].name;
        let root = run
            .calls
            .as_ref()
            .and_then(|calls| calls.iter().rfind(|call| call.depth() == 0 && call.name() == name));
        Judged {
            root: root.map(|call| call.number),
            expected: Arc::clone(expected),
            run,
            actual,
            differences: differences.unwrap_or_default(),
            verdict,
        }
    }
}
