//! Turns a submission's judged runs into findings.

use super::sweep::Swept;
use crate::exercise::maze::judge::{JudgedRun, idle_backtrack, missing_recursion};
use crate::exercise::maze::reference::{Backtrack, SolvedMaze, large_maze_name};
use crate::exercise::maze::setup::Setup;
use crate::exercise::output::diff;
use crate::exercise::{
    BUILT_IN_PREFIX, Case, CaseFindings, Counterexample, Detail, Finding, Findings,
    FirstDifference, Mistakes, Rule, RuleKind, SweepFindings, Verdict,
};
use crate::scan::{Outline, Solver, forbidden_words};
use crate::{shell, text};

/// How many failures are drawn and replayed among the visible cases, and again among the hidden ones.
const MOST_DRAWN: usize = 3;
/// A counterexample that could not be shrunk to this many cells is no help, and is not shown.
const LARGEST_COUNTEREXAMPLE: usize = 2500;
/// A right solver is shown the replay of the case that comes nearest to this many moves.
const MOVES_WORTH_WATCHING: usize = 50;

pub struct WriteUp<'a> {
    pub setup: &'a Setup,
    pub outline: &'a Outline<'a>,
    pub cases: Vec<(&'a Case, JudgedRun)>,
    pub sweep: Option<Swept>,
}

impl WriteUp<'_> {
    pub fn findings(self, mistakes: Mistakes) -> Findings {
        let (mut cases, mut sweep) =
            (self.cases(), self.sweep.as_ref().map(|sweep| self.sweep(sweep)));
        if let Some(line) = mistakes.named.iter().find_map(|named| named.line) {
            let smallest = sweep
                .iter_mut()
                .flat_map(|sweep| &mut sweep.counterexample)
                .map(|found| &mut found.detail);
            smallest
                .chain(cases.iter_mut().map(|case| &mut case.detail))
                .for_each(|detail| detail.point_at(line));
        }
        Findings {
            rules: self.setup.rules.iter().map(|&rule| (rule, self.breaches_of(rule))).collect(),
            cases,
            sweep,
            functions: Vec::new(),
            notes: self.notes(),
            mistakes,
        }
    }

    pub fn broken_rules(&self) -> impl Iterator<Item = Rule> {
        self.setup.rules.iter().copied().filter(|&rule| !self.breaches_of(rule).is_empty())
    }

    fn cases(&self) -> Vec<CaseFindings> {
        let drawn = self.drawn_cases();
        let findings = self.cases.iter().enumerate().map(|(at, (_, judged))| CaseFindings {
            verdict: judged.verdict,
            detail: detail(judged, self.outline, drawn.contains(&at)),
            out: judged.out(),
        });
        findings.collect()
    }

    /// The indexes of the cases that get pictures.
    fn drawn_cases(&self) -> Vec<usize> {
        let group = |hidden: bool| {
            let all = self.cases.iter().enumerate();
            all.filter(move |(_, (case, _))| case.hidden == hidden)
                .map(|(at, (_, judged))| (at, judged))
        };
        let failing = |hidden: bool| {
            let mut failing =
                Vec::from_iter(group(hidden).filter(|(_, judged)| !judged.is_clean()));
            failing.sort_by_key(|(_, judged)| judged.verdict == Verdict::Pass);
            failing.into_iter().take(MOST_DRAWN).map(|(at, _)| at)
        };
        let mut drawn: Vec<usize> = failing(false).collect();
        if drawn.is_empty() {
            let best = group(false)
                .min_by_key(|(_, judged)| judged.run.moves.len().abs_diff(MOVES_WORTH_WATCHING));
            drawn.extend(best.map(|(at, _)| at));
        }
        drawn.extend(failing(true));
        drawn
    }

    fn breaches_of(&self, rule: Rule) -> Vec<Finding> {
        let mut errors = match rule.kind() {
            RuleKind::Source(check) => check(self.outline, self.setup.kind.contract()),
            RuleKind::Words => forbidden_words(
                self.outline,
                self.setup.kind.contract(),
                &self.setup.forbid,
                |_| true,
            ),
            RuleKind::Calls => Vec::new(),
            RuleKind::Trace => return Vec::from_iter(self.trace_finding(rule)),
        };
        let (runs, source) =
            (Vec::from_iter(self.cases.iter().map(|(_, judged)| judged)), self.outline.source);
        errors.extend(match rule {
            Rule::MustRecurse => missing_recursion(&runs, source),
            Rule::CallsBacktrack if errors.is_empty() => idle_backtrack(&runs, source),
            _ => None,
        });
        errors.into_iter().map(Finding::from).collect()
    }

    /// One breach of the rule. It is from a maze that the student may see, if there is one.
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
            let mut cases = self.cases.iter().filter(|(case, _)| case.hidden == hidden);
            cases.find_map(|(case, judged)| {
                Some(Finding { case: Some(case.name.clone()), ..finding(judged)? })
            })
        };
        let in_sweep = || {
            let sweep = self.sweep.as_ref()?;
            // A shrunk maze may break a rule that no maze of the sweep did. That is not charged.
            let found = sweep.failures.iter().find(|judged| judged.breach(rule).is_some())?;
            sweep.smallest.iter().chain([found]).find_map(|judged| {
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

    fn sweep(&self, sweep: &Swept) -> SweepFindings {
        let is_clean = sweep.failures.is_empty();
        let smallest = sweep.smallest.as_ref().filter(|judged| {
            judged.solved.is_large || judged.picture().len() <= LARGEST_COUNTEREXAMPLE
        });
        let counterexample = smallest.map(|judged| Counterexample {
            command: rerun_command(
                &self.outline.source.name,
                &judged.solved,
                sweep.is_without_main,
                self.setup,
            ),
            maze: judged.solved.grid.to_file(),
            call: None,
            is_large: judged.solved.is_large,
            is_smallest: sweep.is_smallest,
            verdict: judged.verdict,
            detail: detail(judged, self.outline, true),
        });
        SweepFindings {
            passed: is_clean && sweep.is_complete,
            inputs: sweep.runs.len(),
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
            Solver::of(self.outline, self.setup.kind.contract()).and_then(|solver| solver.note());
        on_choice.into_iter().chain(on_large_mazes).collect()
    }
}

pub fn detail(judged: &JudgedRun, outline: &Outline<'_>, is_drawn: bool) -> Detail {
    let (printed, breach) = (&judged.run.printed, judged.breaches.first());
    let has_diff = is_drawn && judged.verdict == Verdict::WrongOutput;
    let parting = judged.parting(outline);
    Detail {
        message: judged.explain(outline),
        line: judged.run.ending.line().or(breach.and_then(|breach| judged.line_of(breach))),
        breach: breach.map(|breach| judged.explain_breach(breach)),
        diff: has_diff.then(|| diff(&judged.solved.expected_out(), &judged.out())).flatten(),
        view: is_drawn.then(|| judged.view()),
        replay: is_drawn.then(|| judged.replay(parting.as_ref(), outline.source)),
        first_difference: parting
            .map(|parting| FirstDifference { message: parting.message, line: parting.line }),
        ..Detail::with_prints(printed)
    }
}

/// The command that a report gives under a failure. It spells out the maze and each setting that
/// could matter, so it needs no assignment folder.
fn rerun_command(file: &str, solved: &SolvedMaze, without_main: bool, setup: &Setup) -> String {
    let maze =
        if solved.is_large { large_maze_name(&solved.grid) } else { solved.grid.to_one_line() };
    let mut words = vec!["gretel rerun".to_owned(), shell::path(file), shell::quote(&maze)];
    words.push(format!("--assignment {BUILT_IN_PREFIX}{}", setup.kind.contract().name));
    if setup.order != setup.kind.default_order() {
        words.push(format!("--order {}", shell::quote(&setup.order.to_string().replace(' ', ""))));
    }
    match setup.backtrack {
        Backtrack::Either => {}
        Backtrack::Stack => words.push("--backtrack stack".to_owned()),
        Backtrack::Neighbour => words.push("--backtrack neighbour".to_owned()),
    }
    words.extend(setup.limits.changes().iter().map(|limit| format!("--limit {limit}")));
    words.extend(without_main.then(|| "--without-main".to_owned()));
    words.join(" ")
}
