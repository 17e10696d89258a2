//! Scoring. It is done apart from the findings, so that changing a weight reruns nothing.

use std::collections::BTreeMap;

use super::{Adjustment, Grade, RuleResult};
use crate::contract::position_of;
use crate::exercise::{Mistake, Rule, Verdict};
use crate::points::Points;

/// What each thing in an assignment is worth.
pub struct Scheme<'a> {
    pub title: &'a str,
    /// One for each case, in order.
    pub cases: Vec<Points>,
    pub sweep: Points,
    /// Each function's name and weight. They share the sweep's points, and the penalties for their loops.
    pub functions: Vec<(&'a str, f64)>,
    /// If so, they share the penalty for forbidden words too.
    pub forbids_by_function: bool,
    pub penalties: BTreeMap<Rule, Points>,
    pub prices: BTreeMap<Mistake, Points>,
    /// The cases that a student's copy of the assignment lacks, and what they are worth.
    pub withheld_cases: usize,
    pub withheld_points: Points,
    pub lacks_larger_inputs: bool,
}

impl Scheme<'_> {
    pub fn max_score(&self) -> Points {
        self.cases.iter().copied().sum::<Points>() + self.sweep
    }

    /// The part of these points that falls to the functions which are `chosen`.
    fn share_of(&self, points: Points, chosen: impl Fn(&str) -> bool) -> Points {
        let shares =
            points.share(&Vec::from_iter(self.functions.iter().map(|(_, weight)| *weight)));
        self.functions
            .iter()
            .zip(shares)
            .filter(|((name, _), _)| chosen(name))
            .map(|(_, share)| share)
            .sum()
    }

    /// A rule that is broken in some functions costs their part of its penalty. Otherwise solving one
    /// with a loop would cost more than leaving it out. Those that are `waived` cost nothing.
    fn penalty(&self, rule: &RuleResult, waived: &[&str]) -> Points {
        let whole = self.penalties.get(&rule.id).copied().unwrap_or_default();
        let functions = rule.findings.iter().map(|finding| finding.function.as_deref());
        let is_shared = rule.id != Rule::ForbiddenWords || self.forbids_by_function;
        match functions.collect::<Option<Vec<&str>>>().filter(|names| !names.is_empty()) {
            Some(names) if is_shared || names.iter().all(|name| waived.contains(name)) => {
                self.share_of(whole, |name| names.contains(&name) && !waived.contains(&name))
            }
            _ => whole,
        }
    }
}

impl Grade {
    /// Fills in the points of all that was found. Of the adjustments, only the waivers count here.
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
        self.score_functions(scheme);
        self.max_score = scheme.max_score();
        self.charge_rules(scheme, adjustments);
        self.price_mistakes(scheme);
        self.title = scheme.title.to_owned();
        self.withheld_cases = scheme.withheld_cases;
        self.withheld_points = scheme.withheld_points;
        self.lacks_larger_inputs = scheme.lacks_larger_inputs;
    }

    /// Each function earns its own part of the sweep.
    fn score_functions(&mut self, scheme: &Scheme<'_>) {
        for function in &mut self.functions {
            let cases =
                || self.cases.iter().filter(|case| case.function.as_ref() == Some(&function.name));
            (function.score, function.max_score) =
                (cases().map(|case| case.score).sum(), cases().map(|case| case.max_score).sum());
            if let Some(sweep) = &mut function.sweep {
                sweep.max_score = scheme.share_of(scheme.sweep, |name| name == function.name);
                sweep.score = if sweep.passed { sweep.max_score } else { Points::ZERO };
                (function.score, function.max_score) =
                    (function.score + sweep.score, function.max_score + sweep.max_score);
            }
        }
        if let Some(sweep) = self.sweep.as_mut().filter(|_| !self.functions.is_empty()) {
            sweep.score = self
                .functions
                .iter()
                .flat_map(|function| &function.sweep)
                .map(|own| own.score)
                .sum();
        }
    }

    /// A rule that is waived does not pass its penalty on to another.
    fn charge_rules(&mut self, scheme: &Scheme<'_>, adjustments: &[Adjustment]) {
        let costs =
            BTreeMap::from_iter(self.rules.iter().map(|rule| (rule.id, scheme.penalty(rule, &[]))));
        let penalty = |rule: Rule| costs[&rule];
        let broken = Vec::from_iter(self.broken_rules().map(|rule| rule.id));
        let first_on_trace = broken.iter().copied().find(|rule| rule.is_on_trace());
        let is_about_recursion = |rule: &Rule| matches!(rule, Rule::NoLoops | Rule::MustRecurse);
        let dearer = broken
            .iter()
            .copied()
            .filter(is_about_recursion)
            .rev()
            .max_by_key(|&rule| penalty(rule));
        let in_one_function = adjustments.iter().filter_map(|adjustment| {
            let names = scheme.functions.iter().map(|(name, _)| *name);
            let (name, _) = scheme.functions[position_of(names, adjustment.waived_in.as_ref()?)?];
            let rule = self.rules.iter().find(|rule| adjustment.waives == Some(rule.id))?;
            rule.findings
                .iter()
                .any(|found| found.function.as_deref() == Some(name))
                .then_some((rule.id, name))
        });
        let in_one_function = Vec::from_iter(in_one_function);
        for rule in &mut self.rules {
            let has_rival = rule.id.is_on_trace() || is_about_recursion(&rule.id);
            let is_due =
                !rule.passed && (!has_rival || [first_on_trace, dearer].contains(&Some(rule.id)));
            let is_waived = adjustments
                .iter()
                .any(|each| each.waives == Some(rule.id) && each.waived_in.is_none());
            let waived = in_one_function.iter().filter(|(waived, _)| {
                *waived == rule.id || [*waived, rule.id].iter().all(is_about_recursion)
            });
            let waived = Vec::from_iter(waived.map(|(_, name)| *name));
            rule.penalty =
                if is_due && !is_waived { scheme.penalty(rule, &waived) } else { Points::ZERO };
        }
    }

    /// One mistake may fail the cases and the sweep, and break a rule on the trace too. What all of
    /// that costs beyond the mistakes' prices is given back.
    fn price_mistakes(&mut self, scheme: &Scheme<'_>) {
        for mistake in &mut self.mistakes {
            mistake.price = scheme.prices.get(&mistake.diagnosis.id).copied();
        }
        if !self.functions.is_empty() {
            return self.price_functions(scheme);
        }
        let on_trace =
            self.rules.iter().filter(|rule| rule.id.is_on_trace()).map(|rule| rule.penalty);
        let lost = self.max_score - self.case_points() - self.sweep_points() + on_trace.sum();
        self.given_back =
            self.price().map_or(Points::ZERO, |price| (lost - price).max(Points::ZERO));
    }

    /// Each function that goes wrong pays its share of one price.
    fn price_functions(&mut self, scheme: &Scheme<'_>) {
        // One case alone proves nothing of the function.
        for function in self.functions.iter_mut().filter(|function| function.sweep.is_some()) {
            let price = function.priced_as.and_then(|id| Some((id, *scheme.prices.get(&id)?)));
            function.given_back = price.map_or(Points::ZERO, |(id, price)| {
                let price = scheme.share_of(price, |name| name == function.name);
                let due = (function.max_score - price).max(Points::ZERO);
                let score = if id.costs_at_least() {
                    function.score.min(due)
                } else {
                    function.score.max(due)
                };
                score - function.score
            });
        }
        let each = || self.functions.iter().map(|function| function.given_back);
        self.given_back = each().map(|points| points.max(Points::ZERO)).sum();
        self.taken_off = self.given_back - each().sum();
    }

    /// The most that a maze's mistakes may cost together, if they explain all and each has a price.
    pub fn price(&self) -> Option<Points> {
        let prices = self.mistakes.iter().map(|mistake| mistake.price);
        prices.sum::<Option<Points>>().filter(|_| self.mistakes_explain_all)
    }

    /// What the cases, the sweep, the rules and the prices add up to. It may be below 0.
    pub fn balance(&self) -> Points {
        let penalties: Points = self.rules.iter().map(|rule| rule.penalty).sum();
        self.case_points() + self.sweep_points() - penalties + self.given_back - self.taken_off
    }

    pub fn case_points(&self) -> Points {
        self.cases.iter().map(|case| case.score).sum()
    }

    pub(super) fn sweep_points(&self) -> Points {
        self.sweep.as_ref().map_or(Points::ZERO, |sweep| sweep.score)
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use crate::exercise::maze::Kind;
    use crate::exercise::{Detail, Diagnosis};
    use crate::grade::{CaseResult, MistakeResult, RuleResult, Status, SweepResult};

    pub fn points(points: f64) -> Points {
        points.try_into().unwrap()
    }

    /// Cases of 10 and 22 points, and a sweep of 8. `passed` is for those three.
    pub fn scored(passed: [bool; 3], broken: &[Rule], adjustments: &[Adjustment]) -> Grade {
        let kind = Kind::HanselGretel;
        let mut grade = Grade::not_run(kind.contract().name, Status::Graded, None, Vec::new());
        let (score, max_score) = (Points::ZERO, Points::ZERO);
        for passed in &passed[..2] {
            let verdict = if *passed { Verdict::Pass } else { Verdict::Crash };
            grade.cases.push(CaseResult {
                name: String::new(),
                hidden: false,
                function: None,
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
        grade.add_up(Vec::new(), adjustments);
        grade
    }

    pub fn scheme() -> Scheme<'static> {
        Scheme {
            title: "Lab",
            cases: vec![points(10.0), points(22.0)],
            sweep: points(8.0),
            functions: Vec::new(),
            forbids_by_function: false,
            penalties: Rule::all().map(|rule| (rule, rule.default_penalty())).collect(),
            prices: [(Mistake::WrongOrder, points(10.0)), (Mistake::WrongMark, points(6.0))].into(),
            withheld_cases: 0,
            withheld_points: Points::ZERO,
            lacks_larger_inputs: false,
        }
    }

    pub fn score(passed: [bool; 3], broken: &[Rule], adjustments: &[Adjustment]) -> Option<f64> {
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
        assert_eq!(penalties, [20.0, 4.0, 0.0, 4.0, 0.0, 0.0]);
        assert_eq!(grade.score, Some(points(12.0)));
    }

    #[test]
    fn a_loop_and_a_lack_of_recursion_are_paid_for_once() {
        assert_eq!(score([true; 3], &[Rule::NoLoops, Rule::MustRecurse], &[]), Some(20.0));
        assert_eq!(score([true; 3], &[Rule::MustRecurse], &[]), Some(20.0));
    }

    #[test]
    fn mistakes_that_explain_all_cost_at_most_their_prices() {
        let score = |passed: [bool; 3], broken: &[Rule], named: &[Mistake], explain_all: bool| {
            let mut grade = scored(passed, broken, &[]);
            let result = |&id: &Mistake| MistakeResult {
                diagnosis: Diagnosis::new(id, "", ""),
                price: None,
            };
            (grade.mistakes, grade.mistakes_explain_all) =
                (named.iter().map(result).collect(), explain_all);
            grade.score(&scheme(), &[]);
            grade.earned().to_f64()
        };
        let (order, mark) = (Mistake::WrongOrder, Mistake::WrongMark);
        assert_eq!(score([false; 3], &[Rule::Order], &[order], true), 30.0);
        assert_eq!(score([false; 3], &[Rule::Order, Rule::NoLoops], &[order, mark], true), 4.0);
        assert_eq!(score([true, true, false], &[], &[order], true), 32.0);
        assert_eq!(score([false; 3], &[], &[order], false), 0.0);
        assert_eq!(score([false; 3], &[], &[order, Mistake::WallsIgnored], true), 0.0);
    }

    #[test]
    fn a_waived_rule_does_not_pass_its_penalty_on_to_the_next() {
        let waiver = Adjustment { waives: Some(Rule::ExploreOnce), ..Adjustment::default() };
        assert_eq!(score([true; 3], &[Rule::ExploreOnce, Rule::Order], &[waiver]), Some(40.0));
    }
}
