//! The loops that every exercise examines a submission with: run, confirm and shrink.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use crate::error::{Error, Result};
use crate::execute::CaseRunner;
use crate::record::{Ending, Input, Mode, Run};

/// A sweep may take as long as this many cases.
const SWEEP_BUDGET: f64 = 20.0;

/// One run on one input, judged.
pub trait Judged: Clone {
    /// An input, with what is expected on it.
    type Expected;

    fn expected(&self) -> Arc<Self::Expected>;

    /// Whether it would cost no points.
    fn is_clean(&self) -> bool;
}

/// An exercise says how an input is sent and how a run is judged, and gets the rest.
pub trait Examiner<'source, J: Judged> {
    fn case_runner(&self) -> &CaseRunner<'source>;

    /// `None` if the submission lacks the function to call.
    fn encode(&self, expected: &Arc<J::Expected>, records_calls: bool) -> Option<Input>;

    fn judge(&self, expected: Arc<J::Expected>, run: Run) -> J;

    /// Finishes judging runs that another program must look at.
    fn settle(&self, _runs: &mut [J]) -> Result<()> {
        Ok(())
    }

    /// About how many steps the reference takes on this input.
    fn steps(&self, expected: &J::Expected) -> u32;

    /// Runs the inputs in order, until a run `is_last` or the budget is spent. With a budget, the
    /// runs are too many to be shown, so their calls are not recorded.
    fn run(
        &self,
        all: &[Arc<J::Expected>],
        mode: Mode,
        budget: Option<&mut Duration>,
        is_last: impl Fn(&J) -> bool,
    ) -> Result<Vec<J>> {
        self.run_until(all, mode, budget, is_last)
    }

    /// The same, with only the verdicts of [`judge`](Self::judge). An exercise that needs another
    /// program to judge a run builds its own `run` on this.
    fn run_until(
        &self,
        all: &[Arc<J::Expected>],
        mode: Mode,
        budget: Option<&mut Duration>,
        mut is_last: impl FnMut(&J) -> bool,
    ) -> Result<Vec<J>> {
        let inputs: Option<Vec<Input>> =
            all.iter().map(|each| self.encode(each, budget.is_none())).collect();
        let mut runs = Vec::with_capacity(all.len());
        let mut take = |at: usize, run: Run| {
            runs.push(self.judge(Arc::clone(&all[at]), run));
            if is_last(&runs[at]) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        match inputs {
            Some(inputs) => self.case_runner().run(
                &inputs,
                mode,
                budget.unwrap_or(&mut { Duration::MAX }),
                take,
            )?,
            None => _ = (0..all.len()).try_for_each(|at| take(at, Run::empty(Ending::Exited))),
        }
        Ok(runs)
    }

    /// Runs the visible cases or the hidden ones. Each has a time limit of its own.
    fn run_cases(
        &self,
        cases: &[(&super::Case, Arc<J::Expected>)],
        hidden: bool,
    ) -> Result<Vec<J>> {
        let group = cases.iter().filter(|(case, _)| case.hidden == hidden);
        let all = Vec::from_iter(group.map(|(_, expected)| Arc::clone(expected)));
        self.run(&all, Mode::FreshState, None, |_| false)
    }

    /// Runs one input in a new process.
    fn run_one(&self, expected: Arc<J::Expected>, mode: Mode) -> Result<J> {
        let run = self.run(&[expected], mode, None, |_| false)?.pop();
        run.ok_or_else(|| Error::Grader("a solver gave no record".to_owned()))
    }

    /// Makes a `pass` over the sweep with shared state, which is quick. If a failure then goes away in
    /// a new process, the solver keeps state from one input to the next. That pass proves nothing, and
    /// is made again with fresh state.
    fn sweep(
        &self,
        mut pass: impl FnMut(Mode, &mut Duration) -> Result<Pass<J>>,
    ) -> Result<Pass<J>> {
        let mut budget = self.case_runner().budget(SWEEP_BUDGET);
        match pass(Mode::SharedState, &mut budget)? {
            Pass { spoiled: spoiled @ Some(_), .. } => {
                Ok(Pass { spoiled, ..pass(Mode::FreshState, &mut budget)? })
            }
            shared => Ok(shared),
        }
    }

    /// Moves on to the first of the `smaller` inputs that still `fails`, for as long as there is one.
    /// Gives the last of those, if it fails again as a case, and otherwise the failure itself.
    fn shrink(
        &self,
        failure: &J,
        Shrinking { mode, rounds, mut budget }: Shrinking,
        smaller: impl Fn(&J) -> Result<Vec<Arc<J::Expected>>>,
        fails: impl Fn(&J) -> bool,
    ) -> Result<J> {
        let mut smallest: Option<J> = None;
        for _ in 0..rounds {
            let inputs = smaller(smallest.as_ref().unwrap_or(failure))?;
            match self.run(&inputs, mode, Some(&mut budget), &fails)?.pop_if(|last| fails(last)) {
                Some(found) => smallest = Some(found),
                None => break,
            }
        }
        let again = smallest.map(|smallest| self.run_one(smallest.expected(), Mode::FreshState));
        Ok(again.transpose()?.filter(|again| !again.is_clean()).unwrap_or_else(|| failure.clone()))
    }
}

pub struct Shrinking {
    pub mode: Mode,
    pub rounds: usize,
    pub budget: Duration,
}

/// One pass over the sweep.
pub struct Pass<J> {
    pub runs: Vec<J>,
    /// The failures that were run again, each as that second run if it failed too.
    pub failures: Vec<J>,
    /// A failure that did not happen again.
    pub spoiled: Option<J>,
}

impl<J: Judged> Pass<J> {
    /// Runs each of the failures that `choose` picks `again`.
    pub fn confirming(
        runs: Vec<J>,
        choose: impl Fn(&[J]) -> Vec<&J>,
        again: impl Fn(&J) -> Result<J>,
    ) -> Result<Self> {
        let (mut failures, mut spoiled) = (Vec::new(), None);
        for first in choose(&runs) {
            let second = again(first)?;
            if second.is_clean() {
                spoiled = Some(first.clone());
                failures.push(first.clone());
            } else {
                failures.push(second);
            }
        }
        Ok(Self { runs, failures, spoiled })
    }
}
