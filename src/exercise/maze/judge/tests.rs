//! The rules on the trace, on moves that are written out; and the diagnoses, on the mutants.

use std::sync::Arc;

use clap::ValueEnum;

use super::trace::BreachKind::{self, *};
use super::{JudgedRun, Mutant, diagnose};
use crate::exercise::maze::grid::Direction::{Down, Left, Right, Up};
use crate::exercise::maze::grid::tests::read;
use crate::exercise::maze::reference::{self, SolvedMaze};
use crate::exercise::maze::run::MazeRun;
use crate::exercise::maze::{Backtrack, Kind};
use crate::exercise::{Rule, RuleKind, Verdict};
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
        let run = MazeRun { ending: Ending::OutOfStack, last_accessed, ..run("+1") };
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

/// The mutant's runs on a part of the sweep, which has enough of every shape.
fn runs_of(mutant: &Mutant, kind: Kind, sweep: &[Arc<SolvedMaze>]) -> Vec<JudgedRun> {
    let judge = |solved: &Arc<SolvedMaze>| {
        let run = mutant.run(&solved.grid, kind.default_order());
        JudgedRun::judge(Arc::clone(solved), run, kind.rules())
    };
    sweep
        .iter()
        .enumerate()
        .filter(|(at, solved)| at % 5 == 0 || solved.grid.size() <= 9)
        .map(|(_, solved)| judge(solved))
        .collect()
}

#[test]
fn each_rule_on_the_trace_can_be_broken() {
    let broken = [(FOREST, "+8"), (FOREST, "+1 -1 +1"), (FOREST, "+3"), (CORRIDOR, "+8 .8")]
        .map(|(maze, moves)| judge(maze, run(moves)).breaches[0].rule);
    let on_trace = Rule::all().filter(|rule| matches!(rule.kind(), RuleKind::Trace));
    assert_eq!(Vec::from_iter(on_trace), broken, "add a run that breaks the new rule");
}

#[test]
fn each_mutant_is_given_its_own_mistake() {
    let expected = |mutant: &Mutant| match mutant {
        Mutant::Tries(directions) if directions.len() == 4 => "wrong-order",
        Mutant::Tries(_) => "direction-never-tried",
        Mutant::NoBoundsCheck(_) => "missing-bounds-check",
        Mutant::Transposed => "rows-and-columns-swapped",
        Mutant::NotErased => "dead-ends-not-erased",
        Mutant::NotBlocked => "dead-ends-not-blocked",
        Mutant::WrongCellErased => "wrong-cell-erased",
        Mutant::GoalNotMarked => "finish-not-marked",
        Mutant::WallStartIgnored => "blocked-start-ignored",
        Mutant::PastGoal => "searches-past-exit",
        Mutant::FlagsCleared => "flags-cleared",
        Mutant::OnlyHashIsWall => "only-hash-is-wall",
        Mutant::DotsEarly => "dots-too-early",
    };
    let mut wrong = Vec::new();
    for &kind in Kind::value_variants() {
        let order = kind.default_order();
        let sweep = reference::sweep(kind, order);
        // One other order stands for all 23.
        let is_left_out = |mutant: &Mutant| matches!(mutant, Mutant::Tries(all) if all.len() == 4 && *all != [Right, Down, Left, Up]);
        for mutant in Mutant::all(kind, order).into_iter().filter(|mutant| !is_left_out(mutant)) {
            let runs = runs_of(&mutant, kind, &sweep);
            let failures = runs.iter().filter(|judged| !judged.is_clean());
            let smallest = failures.min_by_key(|judged| judged.solved.grid.size()).unwrap();
            let found = diagnose(smallest, &Vec::from_iter(&runs), order).map(|found| found.id);
            if found.as_deref() != Some(expected(&mutant)) {
                wrong.push((kind, mutant, found));
            }
        }
    }
    assert_eq!(wrong, []);
}

#[test]
fn a_failure_that_fits_no_mistake_gets_no_name() {
    let stops_early = judge(FOREST, run("+1 +2 -2 #2"));
    let right = judge("2\n1 1\n1 1\n", run("+1 +3"));
    let order = Kind::HanselGretel.default_order();
    assert_eq!(diagnose(&stops_early, &[&stops_early, &right], order), None);
}
