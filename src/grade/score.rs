//! Scoring. It is done apart from the findings, so that changing a weight reruns nothing.

use std::collections::BTreeMap;

use super::{Adjustment, Grade, Status};
use crate::exercise::{Rule, RuleKind, Verdict};
use crate::points::Points;

/// What each part of an assignment is worth.
pub struct Scheme<'a> {
    pub title: &'a str,
    /// One for each case, in order.
    pub cases: Vec<Points>,
    pub sweep: Points,
    pub penalties: BTreeMap<Rule, Points>,
    /// The cases that a student's copy of the assignment lacks, and what they are worth.
    pub withheld_cases: usize,
    pub withheld_points: Points,
}

impl Scheme<'_> {
    pub fn max_score(&self) -> Points {
        self.cases.iter().copied().sum::<Points>() + self.sweep
    }
}

impl Grade {
    /// The names under which Autolab records the three parts of a score. Autolab's import takes its
    /// columns in alphabetical order, so these are in that order too.
    pub const PARTS: [&str; 3] = ["Adjustments", "Cases", "Sweep"];

    /// Fills in all the points, and the score.
    pub fn score(&mut self, scheme: &Scheme<'_>, adjustments: &[Adjustment]) {
        let earned = |passed: bool, points: Points| if passed { points } else { Points::ZERO };
        for (result, &points) in self.cases.iter_mut().zip(&scheme.cases) {
            result.max_score = points;
            result.score = earned(result.verdict == Verdict::Pass, points);
        }
        if let Some(sweep) = &mut self.sweep {
            sweep.max_score = scheme.sweep;
            sweep.score = earned(sweep.passed, sweep.max_score);
        }
        let mut is_trace_paid_for = false;
        for rule in &mut self.rules {
            let is_due = !rule.passed
                && match rule.id.kind() {
                    RuleKind::Source(_) => true,
                    RuleKind::Trace => !std::mem::replace(&mut is_trace_paid_for, true),
                };
            let is_waived = adjustments.iter().any(|adjustment| adjustment.waives == Some(rule.id));
            let penalty = scheme.penalties.get(&rule.id).copied().unwrap_or_default();
            rule.penalty = earned(is_due && !is_waived, penalty);
        }
        self.adjustments = priced(adjustments, self.earned());
        let added: Points = self.adjustments.iter().map(|adjustment| adjustment.points).sum();
        let is_excused = adjustments.iter().any(|adjustment| adjustment.excuses);
        let has_score = self.status != Status::GraderError && !is_excused;
        self.score = has_score.then_some((self.earned() + added).max(Points::ZERO));
        self.max_score = scheme.max_score();
        self.title = scheme.title.to_owned();
        self.withheld_cases = scheme.withheld_cases;
        self.withheld_points = scheme.withheld_points;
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exercise::Detail;
    use crate::exercise::maze::Kind;
    use crate::grade::{CaseResult, RuleResult, SweepResult};

    fn points(points: f64) -> Points {
        points.try_into().unwrap()
    }

    /// Cases of 10 and 22 points, and a sweep of 8. `passed` is for those three.
    fn scored(passed: [bool; 3], broken: &[Rule], adjustments: &[Adjustment]) -> Grade {
        let kind = Kind::HanselGretel;
        let mut grade = Grade::not_run(kind.contract(), Status::Graded, None, Vec::new());
        let (score, max_score) = (Points::ZERO, Points::ZERO);
        for passed in &passed[..2] {
            let verdict = if *passed { Verdict::Pass } else { Verdict::Crash };
            grade.cases.push(CaseResult {
                name: String::new(),
                hidden: false,
                verdict,
                score,
                max_score,
                detail: Detail::default(),
            });
        }
        grade.sweep = Some(SweepResult {
            passed: passed[2],
            mazes: 1,
            score,
            max_score,
            message: None,
            counterexample: None,
        });
        for &id in kind.rules() {
            grade.rules.push(RuleResult {
                id,
                passed: !broken.contains(&id),
                penalty: score,
                findings: Vec::new(),
            });
        }
        grade.score(&scheme(), adjustments);
        grade
    }

    fn scheme() -> Scheme<'static> {
        Scheme {
            title: "Lab",
            cases: vec![points(10.0), points(22.0)],
            sweep: points(8.0),
            penalties: Rule::all().map(|rule| (rule, rule.default_penalty())).collect(),
            withheld_cases: 0,
            withheld_points: Points::ZERO,
        }
    }

    fn score(passed: [bool; 3], broken: &[Rule], adjustments: &[Adjustment]) -> Option<f64> {
        scored(passed, broken, adjustments).score.map(Points::to_f64)
    }

    #[test]
    fn what_passes_earns_its_points() {
        assert!(scored([true; 3], &[], &[]).has_full_marks());
        assert_eq!(score([false, true, true], &[], &[]), Some(30.0));
        assert_eq!(score([true, true, false], &[], &[]), Some(32.0));
    }

    #[test]
    fn each_source_rule_is_paid_for_but_only_the_first_on_the_trace() {
        let broken = [Rule::NoLoops, Rule::CallsBacktrack, Rule::ExploreOnce, Rule::Order];
        let grade = scored([true; 3], &broken, &[]);
        let penalties = Vec::from_iter(grade.rules.iter().map(|rule| rule.penalty.to_f64()));
        assert_eq!(penalties, [20.0, 4.0, 0.0, 4.0, 0.0]);
        assert_eq!(grade.score, Some(points(12.0)));
    }

    #[test]
    fn a_waived_rule_does_not_pass_its_penalty_on_to_the_next() {
        let waiver = Adjustment { waives: Some(Rule::ExploreOnce), ..Adjustment::default() };
        assert_eq!(score([true; 3], &[Rule::ExploreOnce, Rule::Order], &[waiver]), Some(40.0));
    }

    #[test]
    fn penalties_stop_at_zero_and_do_not_eat_a_bonus() {
        let add = |amount: f64| [Adjustment { points: points(amount), ..Adjustment::default() }];
        assert_eq!(score([true, false, false], &[Rule::NoLoops], &[]), Some(0.0));
        assert_eq!(score([true, false, false], &[Rule::NoLoops], &add(3.0)), Some(3.0));
        assert_eq!(score([true, false, false], &[], &add(-15.0)), Some(0.0));
        assert_eq!(score([true; 3], &[], &add(2.0)), Some(42.0));
    }

    #[test]
    fn a_percentage_is_of_what_was_earned_and_a_set_score_overrides_all() {
        let bonus = Adjustment { points: points(5.0), ..Adjustment::default() };
        let late = Adjustment { percent: Some(points(-10.0)), ..Adjustment::default() };
        let set = Adjustment { sets: Some(points(17.0)), ..Adjustment::default() };
        assert_eq!(score([true, true, false], &[], &[bonus.clone(), late.clone()]), Some(33.8));
        assert_eq!(score([true, true, false], &[], &[set, bonus, late]), Some(17.0));
    }

    #[test]
    fn autolab_s_parts_add_up_to_the_score() {
        let grade = scored([true, false, false], &[Rule::NoLoops], &[]);
        assert_eq!(grade.parts(), Some([-10.0, 10.0, 0.0].map(points)));
    }

    #[test]
    fn an_excused_student_and_a_grader_error_have_no_score() {
        assert_eq!(
            score([true; 3], &[], &[Adjustment { excuses: true, ..Adjustment::default() }]),
            None
        );
        let mut grade =
            Grade::not_run(Kind::Escape.contract(), Status::GraderError, None, Vec::new());
        grade.score(&scheme(), &[]);
        assert_eq!((grade.score, grade.max_score), (None, points(40.0)));
    }
}
