//! Finds the first moment at which a run parts from the reference's, and the line to look at.
//!
//! This file finds the moment. The others put each sort of moment into a sentence.

mod ending;
mod marking;
mod steering;

use std::collections::HashSet;

use super::JudgedRun;
use super::call_guide::CallGuide;
use super::trace::BreachKind;
use crate::exercise::maze::grid::{Cell, Grid, TRAIL};
use crate::exercise::maze::java_main::UNCLEAR_MESSAGE;
use crate::exercise::maze::reference::{Board, Search};
use crate::record::{Call, Ending};
use crate::scan::Outline;
use crate::slot::recorder::{Change, Move};

pub struct Parting<'a> {
    pub message: String,
    pub line: Option<u32>,
    pub moment: Moment<'a>,
}

#[derive(Clone, Copy)]
pub enum Moment<'a> {
    /// The move with this index.
    Move(usize),
    /// This call returns, after that many moves.
    Return(Option<Call<'a>>, usize),
    /// The run crashes, or goes on without end.
    Ending,
}

/// An arrival at a cell: a step, or the first touch of an exit.
#[derive(Clone, Copy)]
struct Visit {
    /// The index of its move.
    at: usize,
    cell: usize,
}

/// The step that the reference takes next.
#[derive(Clone, Copy)]
struct Due {
    from: Cell,
    to: Cell,
}

/// A failed run, beside the right search that it follows for longest.
struct Comparison<'a> {
    judged: &'a JudgedRun,
    grid: &'a Grid,
    guide: CallGuide<'a>,
    outline: &'a Outline<'a>,
    visits: Vec<Visit>,
    right: &'a Search,
    right_visits: Vec<Visit>,
    /// The board that the student's moves leave.
    end: Board<'a>,
}

impl JudgedRun {
    /// `None` if the run is clean.
    pub fn parting<'a>(&'a self, outline: &'a Outline<'a>) -> Option<Parting<'a>> {
        if self.is_clean() {
            return None;
        }
        let grid = &self.solved.grid;
        let visits = visits_of(grid, &self.run.moves);
        let shared = |other: &[Visit]| {
            visits.iter().zip(other).take_while(|(ours, theirs)| ours.cell == theirs.cell).count()
        };
        let searches =
            self.solved.right_searches().map(|right| (right, visits_of(grid, &right.moves)));
        let (right, right_visits) =
            searches.min_by_key(|(_, other)| std::cmp::Reverse(shared(other)))?;
        let (guide, end) = (CallGuide::of(self), Board::after(grid, &self.run.moves));
        let comparison =
            Comparison { judged: self, grid, guide, outline, visits, right, right_visits, end };
        let mut parting =
            comparison.first_wrong_move().unwrap_or_else(|| comparison.after_last_move());
        // A line that is forged may be no line of the source.
        parting.line = parting.line.filter(|&line| outline.source.span_of_line(line).is_some());
        Some(parting)
    }
}

fn visits_of(grid: &Grid, moves: &[Move]) -> Vec<Visit> {
    let mut board = Board::new(grid);
    let mut is_touched = vec![false; grid.size()];
    is_touched[grid.start_index()] = true;
    let visit = |(at, made): (usize, &Move)| {
        let cell = made.cell as usize;
        let is_new = !std::mem::replace(&mut is_touched[cell], true);
        let is_exit = grid.kind.spec().has_exits_on_border && grid.is_goal(cell);
        (board.apply(made) || is_new && is_exit).then_some(Visit { at, cell })
    };
    moves.iter().enumerate().filter_map(visit).collect()
}

impl<'a> Comparison<'a> {
    fn first_wrong_move(&self) -> Option<Parting<'a>> {
        if self.judged.is_unclear {
            let solver = self.guide.solver();
            let line = solver.and_then(Call::declared_on);
            return Some(Parting {
                message: UNCLEAR_MESSAGE.to_owned(),
                line,
                moment: Moment::Return(solver, 0),
            });
        }
        let breach_at = |kind: BreachKind| {
            self.judged.breaches.iter().find(|breach| breach.kind == kind).map(|breach| breach.at)
        };
        if let Some(at) = breach_at(BreachKind::DotWithoutExploring) {
            return Some(self.dot_without_flag(at));
        }
        let (early_dot, erased_after) = (breach_at(BreachKind::DotTooEarly), self.erased_after());
        let left_over = self.first_left_over(&erased_after);
        let (mut board, mut done) = (Board::new(self.grid), 0);
        for (at, made) in self.judged.run.moves.iter().enumerate() {
            let cell = made.cell as usize;
            let is_visit = self.visits.get(done).is_some_and(|visit| visit.at == at);
            let ends_wrong = self.end.picture[cell] != self.right.picture[cell];
            let erases = board.picture[cell] == TRAIL && made.change == Change::Mark(false);
            if !self.grid.starts_open() && (is_visit || ends_wrong) {
                return Some(self.move_from_a_wall(at));
            } else if let Some((_, dead_end)) =
                left_over.filter(|&(due, _)| is_visit && due <= done)
            {
                return Some(self.dead_end_kept(dead_end, at));
            } else if is_visit && self.right_visits.get(done).is_none_or(|due| due.cell != cell) {
                return Some(self.wrong_visit(done, &board));
            } else if erases
                && self.grid.kind.spec().drops_crumbs
                && erased_after[cell] > done
                && (ends_wrong || cell != self.grid.start_index())
            {
                return Some(self.early_erase(at, done));
            } else if ends_wrong
                && made.change == Change::Square(self.end.picture[cell])
                && self.end.picture[cell] != self.grid.squares[cell]
            {
                return Some(self.wrong_dot(at));
            } else if early_dot == Some(at) {
                return Some(self.early_dot(at));
            }
            if erases && let Some(parting) = self.wrong_way_back(at, &board) {
                return Some(parting);
            }
            board.apply(made);
            done += usize::from(is_visit);
        }
        None
    }

    /// Every move was right, so the run stopped too soon, never stopped, or wrote the wrong file.
    fn after_last_move(&self) -> Parting<'a> {
        let moves = self.judged.run.moves.len();
        if self.judged.run.ending != Ending::Finished {
            self.bad_ending()
        } else if let Some(due) = self.due(self.visits.len()) {
            self.early_stop(due)
        } else if let Some((_, dead_end)) = self.first_left_over(&self.erased_after()) {
            self.dead_end_kept(dead_end, moves)
        } else {
            self.missing_dot().unwrap_or_else(|| self.wrong_file())
        }
    }

    /// The reference's step after this many visits, if it has one.
    fn due(&self, done: usize) -> Option<Due> {
        let Visit { at, cell } = *self.right_visits.get(done)?;
        let from = Board::after(self.grid, &self.right.moves[..at]).way_in(cell)?;
        Some(Due { from: self.grid.cell(from), to: self.grid.cell(cell) })
    }

    /// For each cell, how many visits the reference has made when it erases it, or else `usize::MAX`.
    fn erased_after(&self) -> Vec<usize> {
        let mut erased_after = vec![usize::MAX; self.grid.size()];
        for (at, made) in self.right.moves.iter().enumerate() {
            if made.change == Change::Mark(false) {
                erased_after[made.cell as usize] =
                    self.right_visits.partition_point(|visit| visit.at < at);
            }
        }
        erased_after
    }

    /// The first dead end that keeps its crumb, and the number of visits by which it should be gone.
    fn first_left_over(&self, erased_after: &[usize]) -> Option<(usize, Cell)> {
        let erased = |moves: &'a [Move]| {
            moves
                .iter()
                .filter(|made| made.change == Change::Mark(false))
                .map(|made| made.cell as usize)
        };
        let by_student: HashSet<usize> = erased(&self.judged.run.moves).collect();
        let cell = erased(&self.right.moves)
            .find(|cell| self.end.picture[*cell] == TRAIL && !by_student.contains(cell))?;
        Some((erased_after[cell], self.grid.cell(cell)))
    }

    fn cell_moved(&self, at: usize) -> Cell {
        self.grid.cell(self.judged.run.moves[at].cell as usize)
    }
}

/// " on line 7", or nothing.
fn on(line: Option<u32>) -> String {
    line.map(|line| format!(" on line {line}")).unwrap_or_default()
}

/// Such as "`solve(1, 2)` returns false on line 7".
fn returns(call: Call<'_>) -> String {
    let value = call.value().filter(|value| !matches!(*value, "" | "…" | "an array"));
    let value = value.map(|value| format!(" {}", crate::text::one_line(value))).unwrap_or_default();
    format!("`{call}` returns{value}{}", on(call.return_line()))
}

/// A parting at the return of `call`, which `message` describes.
fn at_return<'a>(message: String, call: Option<Call<'a>>, moves: usize) -> Parting<'a> {
    let line = call.and_then(|call| call.return_line().or(call.declared_on()));
    let moves = call.map_or(moves, |call| call.moves().end.min(moves));
    Parting { message, line, moment: Moment::Return(call, moves) }
}

fn at_move<'a>(message: String, line: Option<u32>, at: usize) -> Parting<'a> {
    Parting { message, line, moment: Moment::Move(at) }
}
