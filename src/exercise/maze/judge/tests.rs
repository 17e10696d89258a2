//! The rules on the trace, on moves that are written out; and the diagnoses, on the mutants.

use std::collections::BTreeSet;
use std::sync::Arc;

use clap::ValueEnum;

use super::mutant::Style;
use super::trace::BreachKind::{self, *};
use super::{Evidence, JudgedRun, Mutant, Plan, diagnose};
use crate::exercise::maze::grid::Direction::{Down, Left, Right, Up};
use crate::exercise::maze::grid::Order;
use crate::exercise::maze::grid::tests::read;
use crate::exercise::maze::reference::{self, SolvedMaze};
use crate::exercise::maze::run::MazeRun;
use crate::exercise::maze::{Backtrack, Kind, Setup};
use crate::exercise::{Mistake, Mistakes, Rule, Verdict};
use crate::limits::Limits;
use crate::record::Ending;
use crate::slot::recorder::{Change, Move};

/// The cells are numbered row by row. The reference backs out of the dead ends 2 and 3, and its
/// trail is 0, 1, 4, 7, 8.
const FOREST: &str = "3\n1 1 1\n1 1 0\n0 1 1\n";
/// From 8, the reference flags the dead end 7, and then 9 and 10. The exit is 11.
const CORRIDOR: &str = "1 2\n######\n#     \n######\n";

fn solved(text: &str) -> Arc<SolvedMaze> {
    let grid = read(text);
    let order = grid.kind.default_order();
    SolvedMaze::new(grid, order, Backtrack::Either).into()
}

/// Each move is a cell's index after a sign: `+` marks it, `-` erases that, `#` blocks it, `.` dots it.
fn run(moves: &str) -> MazeRun {
    let moves = moves.split_whitespace().map(|word| {
        let change = match &word[..1] {
            "+" => Change::Mark(true),
            "-" => Change::Mark(false),
            "#" => Change::Block(true),
            _ => Change::Square('.'),
        };
        Move { cell: word[1..].parse().unwrap(), change, line: 0 }
    });
    MazeRun::new(moves.collect(), Ending::Finished)
}

fn judge(maze: &str, run: MazeRun) -> JudgedRun {
    let solved = solved(maze);
    let rules = solved.grid.kind.rules();
    JudgedRun::judge(solved, run, rules)
}

/// Each breach, with its step.
fn breaches(maze: &str, moves: &str) -> Vec<(BreachKind, usize)> {
    judge(maze, run(moves)).breaches.iter().map(|breach| (breach.kind, breach.step)).collect()
}

#[test]
fn a_right_search_is_clean_in_any_style() {
    for (maze, moves) in [
        (FOREST, "+1 +2 -2 #2 +4 +3 -3 #3 +7 +8"),
        // It marks START and marks twice, and blocks a dead end before it erases it.
        (FOREST, "+0 +1 +1 +2 #2 -2 +4 +3 #3 -3 +7 +8"),
        (CORRIDOR, "+8 +7 +9 +10 +11 .11 .10 .9 .8"),
        // It flags neither the start nor the exit, but does flag a wall.
        (CORRIDOR, "+2 +7 +9 +10 .11 .10 .9 .8"),
    ] {
        assert!(judge(maze, run(moves)).is_clean(), "{moves}");
    }
}

#[test]
fn the_first_wrong_step_is_the_breach() {
    for (moves, expected) in [
        ("+1 +2 +5", (IntoWall, 3)),
        ("+1 +2 -2 #2 +2", (IntoBlocked, 3)),
        ("+1 +8", (OffTrail, 2)),
        ("+1 +2 -2 +2", (Again { first: 2 }, 3)),
        ("+3 +6 +8", (OutOfOrder { from: 0, next: 1 }, 1)),
        ("+1 +2 -2 #2 +4 +7", (OutOfOrder { from: 4, next: 3 }, 4)),
    ] {
        assert_eq!(breaches(FOREST, moves), [expected], "{moves}");
    }
    assert_eq!(breaches("2\n1 1\n1 1\n", "+1 +3 +2"), [(AfterGoal, 3)]);
}

#[test]
fn stopping_early_is_a_wrong_output_and_breaks_no_rule() {
    let judged = judge(FOREST, run("+1 +2"));
    assert_eq!((judged.verdict, judged.breaches.len()), (Verdict::WrongOutput, 0));
}

#[test]
fn a_dot_must_wait_for_the_exit_and_follow_a_flag() {
    assert_eq!(breaches(CORRIDOR, "+8 .8 +7 +9 .9 +10 .10 .11"), [(DotTooEarly, 0)]);
    assert_eq!(breaches(CORRIDOR, ".11 .10 .9 .8"), [(DotWithoutExploring, 0)]);
}

#[test]
fn only_a_search_that_goes_in_circles_runs_away() {
    let breaches = |last_accessed: Vec<u32>| {
        let mut run = run("+1");
        (run.ending, run.last_accessed) = (Ending::OutOfStack, last_accessed);
        Vec::from_iter(judge(FOREST, run).breaches.iter().map(|breach| breach.kind))
    };
    assert_eq!(breaches(vec![0, 1]), [RunsAway]);
    assert_eq!(breaches(Vec::new()), []);
}

#[test]
fn a_rule_that_is_switched_off_is_not_broken() {
    let judged = JudgedRun::judge(solved(FOREST), run("+3 +4 +7 +8"), &[Rule::ExploreOnce]);
    assert_eq!(judged.breaches, []);
}

/// What is named for a solver that has these mutants, going by a part of the sweep.
fn diagnosed(
    kind: Kind,
    style: Style,
    mutants: &[Mutant],
    sweep: &[Arc<SolvedMaze>],
) -> Option<Mistakes> {
    let plan = Plan::new(kind.default_order(), style, mutants);
    let part = sweep
        .iter()
        .enumerate()
        .filter(|(at, solved)| at % 16 == 0 || !(10..=25).contains(&solved.grid.size()));
    let judge = |(_, solved): (usize, &Arc<SolvedMaze>)| {
        JudgedRun::judge(Arc::clone(solved), plan.run(&solved.grid), kind.rules())
    };
    named(kind, &Vec::from_iter(part.map(judge)))
}

/// `None` if no run fails.
fn named(kind: Kind, runs: &[JudgedRun]) -> Option<Mistakes> {
    let setup = setup(kind);
    let smallest = runs
        .iter()
        .filter(|judged| !judged.is_clean())
        .min_by_key(|judged| judged.solved.grid.size())?;
    Some(diagnose(&Evidence {
        setup: &setup,
        smallest,
        shown: runs.iter().collect(),
        hidden: Vec::new(),
    }))
}

fn setup(kind: Kind) -> Setup {
    let (order, rules) = (kind.default_order(), kind.rules().to_vec());
    Setup {
        kind,
        order,
        backtrack: Backtrack::Either,
        rules,
        forbid: Vec::new(),
        limits: Limits::default(),
    }
}

fn ids(mistakes: &Mistakes) -> Vec<Mistake> {
    mistakes.named.iter().map(|found| found.id).collect()
}

#[test]
fn each_rule_on_the_trace_can_be_broken() {
    let broken = [(FOREST, "+8"), (FOREST, "+1 -1 +1"), (FOREST, "+3"), (CORRIDOR, "+8 .8")]
        .map(|(maze, moves)| judge(maze, run(moves)).breaches[0].rule);
    let on_trace = Rule::all().filter(|rule| rule.is_on_trace());
    assert_eq!(Vec::from_iter(on_trace), broken, "add a run that breaks the new rule");
}

#[test]
fn no_mutant_is_given_another_s_mistake_and_each_mistake_can_be_named() {
    for &kind in Kind::value_variants() {
        let order = kind.default_order();
        let sweep = reference::sweep(kind, order);
        let (mut unnamed, mut wrong) = (BTreeSet::new(), Vec::new());
        let mutants = Mutant::all(kind, order).into_iter().filter(|mutant| mutant.claims() <= 2);
        unnamed.extend(mutants.clone().map(Mutant::mistake));
        for mutant in mutants {
            let style = match mutant {
                Mutant::WayBack(..) => Style::Neighbour { in_own_order: false },
                _ => Style::Stack,
            };
            match diagnosed(kind, style, &[mutant], &sweep).as_ref().map(ids).as_deref() {
                Some(&[id]) if id == mutant.mistake() => drop(unnamed.remove(&id)),
                None | Some([]) => {}
                Some(other) => wrong.push((mutant, other.to_vec())),
            }
        }
        assert_eq!((wrong, unnamed), (Vec::new(), BTreeSet::new()), "{kind:?}");
    }
}

#[test]
fn two_mistakes_are_both_named() {
    let kind = Kind::HanselGretel;
    let mutants = [Mutant::Order(Order([Right, Down, Left, Up])), Mutant::GoalNotMarked];
    let found =
        diagnosed(kind, Style::Stack, &mutants, &reference::sweep(kind, kind.default_order()))
            .unwrap();
    assert_eq!(
        (ids(&found), found.explain_all),
        (vec![Mistake::WrongOrder, Mistake::FinishNotMarked], true)
    );
}

#[test]
fn a_hidden_case_that_fails_in_another_way_is_not_explained() {
    let kind = Kind::HanselGretel;
    let setup = setup(kind);
    let shown = judge(FOREST, run("+1 +2 -2 #2 +4 +3 -3 #3 +7"));
    let sweep = reference::sweep(kind, setup.order);
    let plan = Plan::of(setup.order, &Mutant::GoalNotMarked);
    let runs =
        Vec::from_iter(sweep.iter().step_by(9).map(|solved| {
            JudgedRun::judge(Arc::clone(solved), plan.run(&solved.grid), kind.rules())
        }));
    for (hidden, is_explained) in [(&shown, true), (&judge(FOREST, run("+1 +4")), false)] {
        let found = diagnose(&Evidence {
            setup: &setup,
            smallest: &shown,
            shown: runs.iter().collect(),
            hidden: vec![hidden],
        });
        assert_eq!(
            (ids(&found), found.explain_all),
            (vec![Mistake::FinishNotMarked], is_explained)
        );
    }
}

#[test]
fn failures_that_fit_no_mistake_get_no_name() {
    let runs =
        [judge(FOREST, run("+1 +2 -2 #2")), judge(FOREST, run("+1 +2 -2 #2 +4 +3 -3 #3 +7 +8"))];
    assert_eq!(named(Kind::HanselGretel, &runs), Some(Mistakes::default()));
}
