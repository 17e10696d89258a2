//! The grader's own copy of a maze, on which moves are replayed.

use crate::maze::{Direction, Kind, OPEN, Puzzle, TRAIL};
use crate::record::{Change, Move};

#[derive(Clone, Copy, Default)]
pub struct State {
    /// The crumb, or the explored flag.
    pub marked: bool,
    pub blocked: bool,
    /// When it was last explored: 1 for the start, 2 for the next, and 0 for never.
    pub explored_at: u32,
}

pub struct Board<'a> {
    pub puzzle: &'a Puzzle,
    pub states: Vec<State>,
    /// The squares, with a dot on each one of the trail.
    pub picture: Vec<char>,
    /// How many explorations there have been.
    pub explorations: usize,
}

impl<'a> Board<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let states = vec![State::default(); puzzle.size()];
        let mut board = Self { puzzle, states, picture: puzzle.squares.clone(), explorations: 0 };
        let start = puzzle.start_index();
        if puzzle.starts_open() {
            board.states[start].explored_at = 1;
            if puzzle.kind == Kind::HanselGretel {
                board.states[start].marked = true;
                board.picture[start] = TRAIL;
            }
        }
        board
    }

    pub fn after(puzzle: &'a Puzzle, moves: &[Move]) -> Self {
        let mut board = Self::new(puzzle);
        moves.iter().for_each(|step| _ = board.apply(step));
        board
    }

    /// Whether making this move now would explore its cell.
    pub fn explores(&self, step: &Move) -> bool {
        let cell = step.cell as usize;
        let is_start = cell == self.puzzle.start_index();
        step.change == Change::Mark(true)
            && !self.states[cell].marked
            && match self.puzzle.kind {
                Kind::HanselGretel => !is_start,
                // The start counts as explored already, so flagging it later explores it again.
                Kind::Escape => {
                    self.puzzle.is_open(cell)
                        && !self.puzzle.is_on_border(cell)
                        && !(is_start && self.explorations == 0)
                }
            }
    }

    /// Makes the move, and says whether it explored its cell.
    pub fn apply(&mut self, step: &Move) -> bool {
        let cell = step.cell as usize;
        let explores = self.explores(step);
        if explores {
            self.explorations += 1;
            self.states[cell].explored_at = self.explorations as u32 + 1;
        }
        match (step.change, self.puzzle.kind) {
            (Change::Mark(on), Kind::HanselGretel) => {
                self.states[cell].marked = on;
                self.picture[cell] = if on { TRAIL } else { self.puzzle.squares[cell] };
            }
            (Change::Mark(on), Kind::Escape) => self.states[cell].marked = on,
            (Change::Block(on), Kind::HanselGretel) => self.states[cell].blocked = on,
            (Change::Square(square), Kind::Escape)
                if matches!(self.picture[cell], OPEN | TRAIL) =>
            {
                self.picture[cell] = square;
            }
            // The slot never records these, so they are forged, and earn nothing.
            (Change::Block(_) | Change::Square(_), _) => {}
        }
        explores
    }

    /// The crumbs; in escape, the squares explored so far.
    pub fn is_on_trail(&self, cell: usize) -> bool {
        match self.puzzle.kind {
            Kind::HanselGretel => self.states[cell].marked,
            Kind::Escape => self.states[cell].explored_at > 0,
        }
    }

    /// The newest cell of the trail that is beside this one.
    pub fn way_in(&self, cell: usize) -> Option<usize> {
        let trail =
            self.puzzle.beside(cell, Direction::ALL).filter(|&other| self.is_on_trail(other));
        trail.max_by_key(|&other| self.states[other].explored_at)
    }
}
