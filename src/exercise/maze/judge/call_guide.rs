//! Relates a run's calls to the cells of its maze.
//!
//! A call is taken to be about the cell that its first two numbers name. Every question here may go
//! unanswered, since a solver may keep its place in some other way.

use std::collections::HashSet;

use super::JudgedRun;
use crate::exercise::maze::grid::{Cell, Direction};
use crate::record::{Call, Calls};
use crate::slot::recorder::{Change, Move};

/// A call for a cell that was just marked comes within this many calls of the mark.
const NEXT_CALLS: usize = 8;

pub struct CallGuide<'a> {
    judged: &'a JudgedRun,
    pub calls: &'a Calls,
    /// The functions that do the search, by their names. The others only answer questions.
    searchers: HashSet<&'a str>,
    /// The student writes the column before the row.
    has_column_first: bool,
    /// One line marks every cell, so that line does not choose among them.
    marks_on_one_line: bool,
}

impl<'a> CallGuide<'a> {
    pub fn of(judged: &'a JudgedRun) -> Self {
        let (grid, calls) = (&judged.solved.grid, judged.run.calls());
        // The moves of a Java search in a copy are recorded after its calls have ended.
        let is_apart = !judged.explored().is_empty()
            && (0..judged.run.moves.len()).all(|at| calls.mover(at).is_none());
        let calls = if is_apart { Calls::NONE } else { calls };
        let mut searchers =
            HashSet::from_iter(grid.kind.contract().solving_methods.iter().copied());
        let (mut row_first, mut column_first) = (0, 0);
        for (at, made) in judged.run.moves.iter().enumerate() {
            let Some(mover) = calls.mover(at) else { continue };
            searchers.extend(mover.stack().take(3).map(Call::name));
            let Cell { row, col } = grid.cell(made.cell as usize);
            let named = first_cell(mover.arguments());
            row_first += usize::from(named == Some(Cell { row, col }));
            column_first += usize::from(named == Some(Cell { row: col, col: row }));
        }
        let marks = judged.run.moves.iter().filter(|made| made.change == Change::Mark(true));
        let lines = Vec::from_iter(marks.map(|made| made.line));
        let marks_on_one_line = lines.len() > 1 && lines.iter().all(|&line| line == lines[0]);
        Self {
            judged,
            calls,
            searchers,
            has_column_first: column_first > row_first,
            marks_on_one_line,
        }
    }

    /// The cell that a text such as `1, 2` or `[1, 2]` names.
    pub fn cell_in(&self, text: &str) -> Option<Cell> {
        let Cell { row, col } = first_cell(text)?;
        Some(if self.has_column_first { Cell { row: col, col: row } } else { Cell { row, col } })
    }

    pub fn cell_of(&self, call: Call<'_>) -> Option<Cell> {
        self.cell_in(call.arguments())
    }

    pub fn searches(&self, call: Call<'_>) -> bool {
        self.searchers.contains(call.name())
    }

    pub fn backtracks(&self, call: Call<'_>) -> bool {
        self.judged.solved.grid.kind.contract().required_names().contains(&call.name())
    }

    /// The first call of the function that the grader calls.
    pub fn solver(&self) -> Option<Call<'a>> {
        let names = self.judged.solved.grid.kind.contract().solver_names();
        self.calls.iter().find(|call| names.contains(&call.name()))
    }

    /// The line on which the move with this index was made.
    pub fn line_of(&self, at: usize) -> Option<u32> {
        self.judged.run.moves.get(at).map(|made| made.line).filter(|&line| line > 0)
    }

    /// The line that chose the cell which this move marks. The move itself is often made on a line
    /// that serves all four directions.
    pub fn chooser_of(&self, at: usize) -> Option<u32> {
        let cell = self.cell_moved(self.judged.run.moves.get(at)?);
        let is_for_cell = |call: &Call<'_>| self.is_sent_to(*call, cell);
        let mover = self.calls.mover(at);
        let sent = mover.into_iter().flat_map(Call::stack).take(NEXT_CALLS).take_while(is_for_cell);
        let sends = || {
            let mut next = self.calls.begun_after(at + 1).take(NEXT_CALLS);
            next.find(|call| {
                call.moves().start == at + 1 && self.searches(*call) && is_for_cell(call)
            })
        };
        let has_no_cell =
            |mover: &Call<'_>| self.marks_on_one_line && self.cell_of(*mover).is_none();
        let call = sent.filter(|call| call.line().is_some()).last();
        call.or_else(sends).or(mover.filter(has_no_cell)).and_then(Call::line).or(self.line_of(at))
    }

    /// The call that was last in charge of the cell, before the move with the index `before`. A call
    /// that only bounces off it, because it is marked already, does not count.
    pub fn in_charge_of(&self, cell: Cell, before: usize) -> Option<Call<'a>> {
        let was_just_marked = |call: Call<'_>| match call.moves().start.checked_sub(1) {
            Some(at) => self.judged.run.moves.get(at).is_some_and(|made| {
                made.change == Change::Mark(true)
                    && self.cell_moved(made) == cell
                    && self.calls.mover(at).is_some_and(|mover| self.cell_of(mover) != Some(cell))
            }),
            None => call.caller().is_none_or(|caller| self.cell_of(caller).is_none()),
        };
        self.calls.iter().rev().filter(|call| call.moves().start <= before).find(|&call| {
            self.searches(call)
                && self.cell_of(call) == Some(cell)
                && (self.backtracks(call) || !call.moves().is_empty() || was_just_marked(call))
        })
    }

    /// If the call only passes on what its last call returned, that call; and so on inwards.
    pub fn source_of_value(
        &self,
        call: Call<'a>,
        may_enter: impl Fn(Call<'a>) -> bool,
    ) -> Call<'a> {
        // The last call within it has each last callee on its stack.
        let within =
            self.calls.iter().skip(call.number + 1).take_while(|each| each.depth() > call.depth());
        let mut chain = Vec::from_iter(within.last().into_iter().flat_map(Call::stack));
        chain.retain(|each| each.depth() > call.depth());
        let mut source = call;
        for callee in chain.into_iter().rev() {
            let is_passed_on =
                callee.line() == source.return_line() && callee.value() == source.value();
            let is_last_act = source.value() == Some("") && self.backtracks(callee);
            if !(is_passed_on || is_last_act) || !self.searches(callee) || !may_enter(callee) {
                break;
            }
            source = callee;
        }
        source
    }

    /// Whether the call is for the cell, or is one like `try_way(row, col, down, right)` from beside it.
    pub fn is_sent_to(&self, call: Call<'_>, cell: Cell) -> bool {
        let Some(from) = self.cell_of(call) else { return false };
        let offset = Vec::from_iter(numbers(call.arguments()).skip(2));
        let way = cell.direction_to(from).map(Direction::offset);
        from == cell
            || way.is_some_and(|(up, left)| offset == [-up, -left] || offset == [-left, -up])
    }

    fn cell_moved(&self, made: &Move) -> Cell {
        self.judged.solved.grid.cell(made.cell as usize)
    }
}

fn numbers(text: &str) -> impl Iterator<Item = i32> {
    text.split([',', ' ', '(', ')', '[', ']']).filter_map(|word| word.parse().ok())
}

fn first_cell(text: &str) -> Option<Cell> {
    let mut numbers = numbers(text);
    Some(Cell { row: numbers.next()?, col: numbers.next()? })
}
