//! Writes up a submission's attempts as a grade.

use super::Outcome;
use super::command::rerun_command;
use super::sweep::Swept;
use crate::assignment::{Assignment, Points, Rule};
use crate::grade::{
    CaseResult, Counterexample, Detail, Finding, Grade, RuleResult, Status, SweepResult,
};
use crate::judge::{JudgedRun, Verdict, diff};
use crate::scan::{self, Outline, Solver};
use crate::slot::log::KEPT_OUTPUT;
use crate::text;

/// How many failures are drawn and replayed, among the visible cases and among the hidden ones.
const MOST_DRAWN: usize = 3;
/// A maze that stays larger than this, in cells, says no more than the case it came from.
const LARGEST_COUNTEREXAMPLE: usize = 2500;

pub struct Results<'a> {
    pub assignment: &'a Assignment,
    pub outline: &'a Outline<'a>,
    /// One for each case.
    pub runs: Vec<JudgedRun>,
    pub sweep: Option<Swept>,
}

impl Results<'_> {
    pub fn into_outcome(self) -> Outcome {
        let mut grade =
            Grade::new(self.assignment, Status::Graded, Some(self.outline.source), Vec::new());
        grade.rules = self.assignment.settings.rules().map(|rule| self.rule(rule)).collect();
        grade.cases = self.cases();
        grade.sweep = self.sweep.as_ref().map(|sweep| self.sweep(sweep));
        grade.notes = self.notes();
        grade.diagnosis = self.sweep.and_then(|sweep| sweep.diagnosis);
        Outcome { grade, outs: self.runs.iter().map(JudgedRun::out).collect() }
    }

    fn cases(&self) -> Vec<CaseResult> {
        let all = || self.assignment.cases.iter().zip(&self.runs).enumerate();
        let failing = |hidden: bool| {
            let mut failing: Vec<_> = all()
                .filter(|(_, (case, judged))| case.hidden == hidden && !judged.is_clean())
                .collect();
            failing.sort_by_key(|(_, (_, judged))| judged.verdict == Verdict::Pass);
            failing.into_iter().take(MOST_DRAWN).map(|(at, _)| at)
        };
        let mut drawn: Vec<usize> = failing(false).collect();
        if drawn.is_empty() {
            // A right solver gets to watch one search of a good length.
            let visible = all().filter(|(_, (case, _))| !case.hidden);
            drawn.extend(
                visible
                    .min_by_key(|(_, (_, judged))| judged.run.moves.len().abs_diff(50))
                    .map(|(at, _)| at),
            );
        }
        drawn.extend(failing(true));
        let results = all().map(|(at, (case, judged))| CaseResult {
            name: case.name.clone(),
            hidden: case.hidden,
            verdict: judged.verdict,
            score: Points::ZERO,
            max_score: Points::ZERO,
            detail: detail(judged, self.outline, drawn.contains(&at)),
        });
        results.collect()
    }

    fn rule(&self, rule: Rule) -> RuleResult {
        let findings: Vec<Finding> = match rule {
            Rule::NoLoops => scan::loops(self.outline, self.assignment.kind())
                .into_iter()
                .map(Finding::from)
                .collect(),
            Rule::CallsBacktrack => {
                scan::missing_backtrack(self.outline).into_iter().map(Finding::from).collect()
            }
            _ => self.trace_finding(rule).into_iter().collect(),
        };
        RuleResult { id: rule, passed: findings.is_empty(), penalty: Points::ZERO, findings }
    }

    /// From a maze that the student can see, if there is one.
    fn trace_finding(&self, rule: Rule) -> Option<Finding> {
        let finding = |judged: &JudgedRun| {
            let breach = judged.breach(rule)?;
            Some(Finding {
                message: judged.explain_breach(breach),
                line: judged.line_of(breach),
                ..Finding::default()
            })
        };
        let on_case = |hidden: bool| {
            let mut cases = self
                .assignment
                .cases
                .iter()
                .zip(&self.runs)
                .filter(|(case, _)| case.hidden == hidden);
            cases.find_map(|(case, judged)| {
                Some(Finding { case: Some(case.name.clone()), ..finding(judged)? })
            })
        };
        let in_sweep = || {
            let sweep = self.sweep.as_ref()?;
            // Shrinking can turn up a new fault, but only what the sweep itself found is charged.
            let found = sweep.failures.iter().find(|judged| judged.breach(rule).is_some())?;
            let mut smallest_failures = sweep.smallest.iter().chain([found]);
            smallest_failures.find_map(|judged| {
                let mut finding = finding(judged)?;
                if judged.solved.is_large {
                    finding.message += ", on a large maze of the sweep";
                } else {
                    finding.maze = Some(judged.solved.grid.to_file());
                }
                Some(finding)
            })
        };
        on_case(false).or_else(in_sweep).or_else(|| on_case(true))
    }

    fn sweep(&self, sweep: &Swept) -> SweepResult {
        let is_clean = sweep.failures.is_empty();
        let smallest = sweep.smallest.as_ref().filter(|judged| {
            judged.solved.is_large || judged.picture.len() <= LARGEST_COUNTEREXAMPLE
        });
        let counterexample = smallest.map(|judged| Counterexample {
            command: rerun_command(
                &self.outline.source.name,
                &judged.solved,
                sweep.is_without_main,
                &self.assignment.settings,
            ),
            maze: judged.solved.grid.to_file(),
            is_large: judged.solved.is_large,
            verdict: judged.verdict,
            detail: detail(judged, self.outline, true),
        });
        SweepResult {
            passed: is_clean && sweep.is_complete,
            mazes: sweep.mazes,
            score: Points::ZERO,
            max_score: Points::ZERO,
            message: (is_clean && !sweep.is_complete)
                .then(|| "Your solver is too slow to get through the sweep in time.".to_owned()),
            counterexample,
        }
    }

    fn notes(&self) -> Vec<String> {
        let left_out = self.sweep.as_ref().map_or(0, |sweep| sweep.left_out);
        let on_large_mazes = (left_out > 0).then(|| {
            format!(
                "The sweep left out {}, where your solver needs more time, memory or printing than the limits allow. That costs no points. A common cause is drawing or copying the maze at every step.",
                text::count(left_out, "large maze")
            )
        });
        let on_choice =
            Solver::of(self.outline, self.assignment.kind()).and_then(|solver| solver.note());
        on_choice.into_iter().chain(on_large_mazes).collect()
    }
}

pub fn detail(judged: &JudgedRun, outline: &Outline<'_>, is_drawn: bool) -> Detail {
    let (printed, breach) = (&judged.run.printed, judged.breaches.first());
    let has_diff = is_drawn && judged.verdict == Verdict::WrongOutput;
    Detail {
        message: judged.explain(outline),
        line: judged.run.ending.line().or(breach.and_then(|breach| judged.line_of(breach))),
        breach: breach.map(|breach| judged.explain_breach(breach)),
        printed: text::printable(
            &String::from_utf8_lossy(&printed[..printed.len().min(KEPT_OUTPUT)])
                .replace("\r\n", "\n"),
        ),
        printed_was_cut: printed.len() > KEPT_OUTPUT,
        diff: has_diff.then(|| diff(&judged.solved.expected_out(), &judged.out())).flatten(),
        view: is_drawn.then(|| judged.view()),
        replay: is_drawn.then(|| judged.replay(outline.source)),
    }
}
