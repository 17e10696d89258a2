//! The score: what was earned, with what people add to it.

use super::{Adjustment, Grade, MarkResult, Status};
use crate::points::Points;

impl Grade {
    /// The names under which Autolab records what gretel works out. Autolab's import takes its
    /// columns in alphabetical order, so these are in that order too.
    pub const PROBLEMS: [&str; 3] = ["Adjustments", "Cases", "Sweep"];
    /// The problem for what a person marks. In that order, it comes before the last.
    pub const MARKS_PROBLEM: &str = "Marks";

    /// Adds what people gave, and fills in the score.
    pub fn add_up(&mut self, marks: Vec<MarkResult>, adjustments: &[Adjustment]) {
        self.max_score = self.max_score + marks.iter().map(|mark| mark.max_score).sum();
        self.marks = marks;
        self.adjustments = priced(adjustments, self.earned());
        let added: Points = self.adjustments.iter().map(|adjustment| adjustment.points).sum();
        let is_excused = adjustments.iter().any(|adjustment| adjustment.excuses);
        let has_score = self.status != Status::GraderError && !is_excused;
        self.score = has_score.then_some((self.earned() + added).max(Points::ZERO));
    }

    /// The score before the instructor adds or takes off any points.
    pub fn earned(&self) -> Points {
        let marks = self.marks.iter().filter_map(|mark| mark.score);
        let parts = self.parts.iter().filter_map(|part| part.score);
        self.balance().max(Points::ZERO) + marks.chain(parts).sum()
    }

    /// The score without the marks, as [`PROBLEMS`](Self::PROBLEMS). The first holds all but the cases
    /// and the sweep.
    pub fn problems(&self) -> Option<[Points; 3]> {
        let [cases, sweep] = [Self::case_points, Self::sweep_points]
            .map(|points| self.sections().iter().map(points).sum());
        Some([self.score? - self.marked_points().unwrap_or_default() - cases - sweep, cases, sweep])
    }

    /// `None` if there is nothing for a person to mark.
    pub fn marked_points(&self) -> Option<Points> {
        self.all_marks().next().map(|_| self.all_marks().filter_map(|mark| mark.score).sum())
    }

    pub fn unmarked_points(&self) -> Points {
        self.all_marks().filter(|mark| mark.score.is_none()).map(|mark| mark.max_score).sum()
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
    use crate::exercise::Rule;
    use crate::grade::score::tests::{points, scheme, score, scored};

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
    fn autolab_s_problems_add_up_to_the_score() {
        let grade = scored([true, false, false], &[Rule::NoLoops], &[]);
        assert_eq!(grade.problems(), Some([-10.0, 10.0, 0.0].map(points)));
    }

    #[test]
    fn an_excused_student_and_a_grader_error_have_no_score() {
        assert_eq!(
            score([true; 3], &[], &[Adjustment { excuses: true, ..Adjustment::default() }]),
            None
        );
        let mut grade = Grade::not_run("escape", Status::GraderError, None, Vec::new());
        grade.score(&scheme(), &[]);
        grade.add_up(Vec::new(), &[]);
        assert_eq!((grade.score, grade.max_score), (None, points(40.0)));
    }
}
