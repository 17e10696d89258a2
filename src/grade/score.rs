//! Points. They are kept apart from the findings, so that a changed weight reruns nothing.

use super::{Adjustment, Grade, Status};
use crate::assignment::{Assignment, Points};
use crate::judge::Verdict;

impl Grade {
    /// The names under which platforms record the three parts of a score.
    pub const PARTS: [&str; 3] = ["Cases", "Sweep", "Adjustments"];

    /// Fills in every figure.
    pub fn score(&mut self, assignment: &Assignment, adjustments: &[Adjustment]) {
        let settings = &assignment.settings;
        let earned = |passed: bool, points: Points| if passed { points } else { Points::ZERO };
        for (result, case) in self.cases.iter_mut().zip(&assignment.cases) {
            result.max_score = case.points;
            result.score = earned(result.verdict == Verdict::Pass, case.points);
        }
        if let Some(sweep) = &mut self.sweep {
            sweep.max_score = assignment.sweep_points();
            sweep.score = earned(sweep.passed, sweep.max_score);
        }
        let paid_on_trace = self.broken_rules().map(|rule| rule.id).find(|rule| rule.is_on_trace());
        for rule in &mut self.rules {
            let is_due = !rule.passed && (!rule.id.is_on_trace() || paid_on_trace == Some(rule.id));
            let is_waived = adjustments.iter().any(|adjustment| adjustment.waives == Some(rule.id));
            rule.penalty =
                earned(is_due && !is_waived, settings.penalty(rule.id).unwrap_or_default());
        }
        let penalties: Points = self.rules.iter().map(|rule| rule.penalty).sum();
        let added: Points = adjustments.iter().map(|adjustment| adjustment.points).sum();
        let total =
            (self.case_points() + self.sweep_points() - penalties).max(Points::ZERO) + added;
        self.score = (self.status != Status::GraderError).then_some(total.max(Points::ZERO));
        self.max_score = assignment.max_score();
        self.adjustments = adjustments.to_vec();
        self.title = settings.title().to_owned();
        let handout = settings.handout.unwrap_or_default();
        (self.withheld_cases, self.withheld_points) = (handout.hidden_cases, handout.hidden_points);
    }

    /// The score in [`PARTS`](Self::PARTS). The last holds penalties and the instructor's changes.
    pub fn parts(&self) -> Option<[Points; 3]> {
        let (cases, sweep) = (self.case_points(), self.sweep_points());
        Some([cases, sweep, self.score? - cases - sweep])
    }

    fn case_points(&self) -> Points {
        self.cases.iter().map(|case| case.score).sum()
    }

    fn sweep_points(&self) -> Points {
        self.sweep.as_ref().map_or(Points::ZERO, |sweep| sweep.score)
    }
}
