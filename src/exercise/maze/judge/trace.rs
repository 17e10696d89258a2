//! The rules on the trace, which is the list of a run's moves. A run is judged at the first step
//! where it explores another cell than the reference does.

use crate::exercise::Rule;
use crate::exercise::maze::grid::TRAIL;
use crate::exercise::maze::reference::{Board, Search, SolvedMaze};
use crate::exercise::maze::run::MazeRun;
use crate::record::Ending;
use crate::slot::recorder::Change;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Breach {
    pub rule: Rule,
    pub kind: BreachKind,
    /// The index of the move that breaks the rule. For a runaway, it is the number of moves.
    pub at: usize,
    /// The step of that move, or the last step before it, counting from 1.
    pub step: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BreachKind {
    IntoWall,
    IntoBlocked,
    OffTrail,
    /// `first` is the step that explored the cell before, or 0 if the cell is the start.
    Again {
        first: usize,
    },
    RunsAway,
    DotWithoutExploring,
    /// The reference goes to `next` instead, from `from`.
    OutOfOrder {
        from: usize,
        next: usize,
    },
    AfterGoal,
    NothingLeft,
    DotTooEarly,
}

impl BreachKind {
    fn rule(self) -> Rule {
        match self {
            Self::IntoWall | Self::IntoBlocked | Self::OffTrail => Rule::LegalMoves,
            Self::Again { .. } | Self::RunsAway | Self::DotWithoutExploring => Rule::ExploreOnce,
            Self::OutOfOrder { .. } | Self::AfterGoal | Self::NothingLeft => Rule::Order,
            Self::DotTooEarly => Rule::DotsLast,
        }
    }
}

/// Replays the run. Gives the board at its end, and at most one breach of each rule.
pub fn follow<'a>(solved: &'a SolvedMaze, run: &MazeRun) -> (Board<'a>, Vec<Breach>) {
    let grid = &solved.grid;
    let breach =
        |kind: BreachKind, at: usize, step: usize| Breach { rule: kind.rule(), kind, at, step };
    let dots_come_last = !grid.kind.spec().drops_crumbs;

    // After the two readings have parted, a student may follow either of them, or a mix.
    let judged_steps = solved
        .divergence
        .filter(|_| !solved.also_right.is_empty())
        .map_or(usize::MAX, |divergence| divergence.shared);

    let mut board = Board::new(grid);
    let mut exit_in_sight = !dots_come_last || grid.sees_goal(grid.start_index());
    let (mut difference, mut early_dot) = (None, None);
    for (at, made) in run.moves.iter().enumerate() {
        let (cell, done) = (made.cell as usize, board.explored.len());
        let differs = done < judged_steps
            && solved.expected.explored.get(done) != Some(&made.cell)
            && board.explores(made);
        if differs && difference.is_none() {
            difference =
                Some(breach(name_difference(&board, &solved.expected, run, at), at, done + 1));
        }
        let explored = board.apply(made);
        exit_in_sight = exit_in_sight || explored && grid.sees_goal(cell);
        let is_flagged =
            |cell: usize| board.states[cell].marked || board.states[cell].explored_at > 1;
        // The dot may come before the flag, or after it.
        if !exit_in_sight && early_dot.is_none() && board.picture[cell] == TRAIL && is_flagged(cell)
        {
            early_dot = Some(breach(BreachKind::DotTooEarly, at, board.explored.len()));
        }
    }

    let runs_away = matches!(run.ending, Ending::OutOfAccesses | Ending::OutOfStack)
        && !run.last_accessed.is_empty();
    let unexplored_dot = || {
        run.moves.iter().position(|made| {
            let cell = made.cell as usize;
            made.change == Change::Square(TRAIL) && !board.is_on_trail(cell) && !grid.is_goal(cell)
        })
    };
    if difference.is_none() && runs_away {
        difference = Some(breach(BreachKind::RunsAway, run.moves.len(), board.explored.len()));
    } else if difference.is_none() && dots_come_last {
        difference = unexplored_dot()
            .map(|at| breach(BreachKind::DotWithoutExploring, at, board.explored.len()));
    }
    let breaches = difference.into_iter().chain(early_dot).collect();
    (board, breaches)
}

/// Why no search may explore this cell now, in whatever order it goes.
pub fn forbidden_step(board: &Board<'_>, cell: usize) -> Option<BreachKind> {
    let state = board.states[cell];
    if !board.grid.is_open(cell) {
        Some(BreachKind::IntoWall)
    } else if state.blocked {
        Some(BreachKind::IntoBlocked)
    } else if board.way_in(cell).is_none() {
        Some(BreachKind::OffTrail)
    } else {
        (state.explored_at as usize).checked_sub(1).map(|first| BreachKind::Again { first })
    }
}

/// `board` is as it stands before the move at `at`.
fn name_difference(board: &Board<'_>, expected: &Search, run: &MazeRun, at: usize) -> BreachKind {
    let grid = board.grid;
    if let Some(kind) = forbidden_step(board, run.moves[at].cell as usize) {
        return kind;
    }
    let goal = expected.goal(grid);
    let was_touched = |goal: &usize| {
        *goal == grid.start_index()
            || run.moves[..at].iter().any(|made| made.cell as usize == *goal)
    };
    let next = expected.explored.get(board.explored.len()).map(|&next| next as usize);
    let Some(next) = next.or(goal.filter(|goal| !was_touched(goal))) else {
        return if goal.is_some() { BreachKind::AfterGoal } else { BreachKind::NothingLeft };
    };
    let before_next =
        expected.moves.iter().position(|made| made.cell as usize == next).unwrap_or(0);
    let from = Board::after(grid, &expected.moves[..before_next]).way_in(next);
    from.map_or(BreachKind::NothingLeft, |from| BreachKind::OutOfOrder { from, next })
}
