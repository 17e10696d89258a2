use crate::execute::scripted::{Turn, with_runner};
use crate::exercise::maze::reference::with_stack_for;
use crate::exercise::maze::{Backtrack, Cell, Grid, Kind, MazeExercise, Setup, SolvedMaze};
use crate::exercise::{Exercise, Findings, Scope};
use crate::limits::Limits;
use crate::record::{Ending, Event, Mode, Run};
use crate::slot::recorder::{Change, Move, tag};

const KIND: Kind = Kind::HanselGretel;

/// What the reference does on the turn's maze.
fn right(turn: &Turn<'_>) -> Run {
    let (shape, squares) = turn.input.words.split_at(4);
    let (rows, cols, start) = (shape[0] as i32, shape[1] as i32, Cell { row: 0, col: 0 });
    let squares = squares.iter().filter_map(|&word| char::from_u32(word)).collect();
    let grid = Grid { kind: KIND, rows, cols, squares, start };
    let solve = || SolvedMaze::new(grid, KIND.default_order(), Backtrack::Stack);
    let solved =
        if turn.input.is_large { with_stack_for(turn.input.size, solve).unwrap() } else { solve() };
    let event = |Move { cell: first, change, line }: Move| match change {
        Change::Mark(is_set) => Event { tag: tag::MARK, line, first, second: is_set.into() },
        Change::Block(is_set) => Event { tag: tag::BLOCK, line, first, second: is_set.into() },
        Change::Square(square) => Event { tag: tag::SQUARE, line, first, second: square.into() },
    };
    Run {
        moves: solved.expected.moves.into_iter().map(event).collect(),
        ..Run::empty(Ending::Finished)
    }
}

fn right_unless(turn: &Turn<'_>, goes_wrong: bool, ending: Ending) -> Run {
    if goes_wrong { Run::empty(ending) } else { right(turn) }
}

fn findings(script: fn(&Turn<'_>) -> Run) -> Findings {
    let (order, rules, limits) = (KIND.default_order(), Vec::new(), Limits::default());
    let exercise = MazeExercise::new(Setup {
        kind: KIND,
        order,
        backtrack: Backtrack::Either,
        rules,
        forbid: Vec::new(),
        limits,
    });
    with_runner(KIND.contract(), script, |runner| exercise.examine(runner, &[], Scope::Everything))
        .unwrap()
}

#[test]
fn a_failure_that_shared_state_causes_costs_nothing() {
    let sweep = findings(|turn| {
        let is_spoiled = turn.job.mode == Mode::SharedState && turn.earlier_inputs > 0;
        right_unless(turn, is_spoiled, Ending::Finished)
    });
    assert!(sweep.sweep.is_some_and(|sweep| sweep.passed && sweep.counterexample.is_none()));
}

#[test]
fn a_failure_is_shrunk_to_the_smallest_maze_that_has_it() {
    let sweep = findings(|turn| right_unless(turn, turn.input.words[0] > 5, Ending::Finished))
        .sweep
        .unwrap();
    assert!(!sweep.passed);
    assert_eq!(sweep.counterexample.unwrap().detail.view.unwrap().expected.len(), 6);
}

#[test]
fn on_a_large_maze_a_limit_costs_nothing_but_a_wrong_answer_does() {
    let slow = findings(|turn| right_unless(turn, turn.input.is_large, Ending::OutOfTime));
    assert!(slow.sweep.unwrap().passed && slow.notes[0].contains("5 large mazes"));
    let wrong =
        findings(|turn| right_unless(turn, turn.input.is_large, Ending::Finished)).sweep.unwrap();
    assert!(!wrong.passed && wrong.counterexample.unwrap().is_large);
}
