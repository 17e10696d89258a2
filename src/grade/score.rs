//! Points. They are kept apart from the findings, so that a changed weight reruns nothing.

use super::{Adjustment, Grade, Status};
use crate::assignment::{Assignment, Points};
use crate::judge::Verdict;

impl Grade {
    /// The names under which Autolab records the three parts of a score. They are in alphabetical
    /// order because the columns of its import are, whatever the order of entry.
    pub const PARTS: [&str; 3] = ["Adjustments", "Cases", "Sweep"];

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
        self.adjustments = priced(adjustments, self.earned());
        let added: Points = self.adjustments.iter().map(|adjustment| adjustment.points).sum();
        let is_excused = adjustments.iter().any(|adjustment| adjustment.excuses);
        let has_score = self.status != Status::GraderError && !is_excused;
        self.score = has_score.then_some((self.earned() + added).max(Points::ZERO));
        self.max_score = assignment.max_score();
        self.title = settings.title().to_owned();
        let handout = settings.handout.unwrap_or_default();
        (self.withheld_cases, self.withheld_points) = (handout.hidden_cases, handout.hidden_points);
    }

    /// The score before the instructor adds or takes off any points.
    pub fn earned(&self) -> Points {
        let penalties: Points = self.rules.iter().map(|rule| rule.penalty).sum();
        (self.case_points() + self.sweep_points() - penalties).max(Points::ZERO)
    }

    /// The score in [`PARTS`](Self::PARTS). The first holds penalties and the instructor's changes.
    pub fn parts(&self) -> Option<[Points; 3]> {
        let (cases, sweep) = (self.case_points(), self.sweep_points());
        Some([self.score? - cases - sweep, cases, sweep])
    }

    fn case_points(&self) -> Points {
        self.cases.iter().map(|case| case.score).sum()
    }

    fn sweep_points(&self) -> Points {
        self.sweep.as_ref().map_or(Points::ZERO, |sweep| sweep.score)
    }
}

/// Works out the points that each percentage and set score comes to.
fn priced(adjustments: &[Adjustment], earned: Points) -> Vec<Adjustment> {
    let mut priced = adjustments.to_vec();
    priced.sort_by_key(|adjustment| adjustment.sets.is_some());
    let mut total = earned;
    for adjustment in &mut priced {
        if let Some(percent) = adjustment.percent {
            adjustment.points = earned.percent(percent);
        }
        if let Some(score) = adjustment.sets {
            adjustment.points = score - total;
        }
        total = total + adjustment.points;
    }
    priced
}
