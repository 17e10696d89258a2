//! Runs a submission on inputs, and judges each run.

use std::collections::HashSet;
use std::sync::Arc;

use super::oracle::Oracle;
use crate::contract::Declaration;
use crate::execute::CaseRunner;
use crate::exercise::Verdict;
use crate::exercise::examiner::{Examiner, Judged};
use crate::exercise::function::answer::{Answer, Part};
use crate::exercise::function::wire::Wire;
use crate::exercise::function::{Row, Setup, Table};
use crate::record::{Call, Calls, Input, Run};

pub struct FunctionRunner<'a, 'source> {
    pub case_runner: &'a CaseRunner<'source>,
    pub setup: &'a Setup,
    pub table: &'a Table,
    pub wire: Wire,
    pub oracle: Oracle<'a>,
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
        Self { case_runner, setup, table, wire, oracle }
    }

    /// The row's function, as the submission's language declares it.
    pub fn declared(&self, row: &Row) -> &'static Declaration {
        &self.wire.declarations.functions[row.input.function]
    }
}

impl<'source> Examiner<'source, JudgedCall> for FunctionRunner<'_, 'source> {
    fn case_runner(&self) -> &CaseRunner<'source> {
        self.case_runner
    }

    fn encode(&self, row: &Arc<Row>, records_calls: bool) -> Option<Input> {
        let function = row.input.function;
        self.wire
            .can_call(function)
            .then(|| self.wire.encode(&row.input, records_calls, self.table.prints(function)))
    }

    fn judge(&self, expected: Arc<Row>, run: Run) -> JudgedCall {
        let actual = self.wire.answer(&expected.input, &run);
        let differences = actual.as_ref().map(|actual| {
            self.setup.of(&expected.input).comparison.differences(
                &expected.input,
                &expected.answer,
                actual,
            )
        });
        let verdict = Verdict::of(&run.ending, differences.as_ref().is_some_and(Vec::is_empty));
        // A constructor may have made other calls first.
        let name = &self.declared(&expected).name;
        let root = run
            .calls
            .as_ref()
            .and_then(|calls| calls.iter().rfind(|call| call.depth() == 0 && call.name() == name));
        JudgedCall {
            root: root.map(|call| call.number),
            expected,
            run,
            actual,
            differences: differences.unwrap_or_default(),
            verdict,
        }
    }
}
