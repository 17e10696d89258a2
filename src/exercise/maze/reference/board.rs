//! The grader's own copy of a maze, on which moves are replayed.

use crate::exercise::maze::Kind;
use crate::exercise::maze::grid::{Direction, Grid, OPEN, TRAIL};
use crate::slot::recorder::{Change, Move};

#[derive(Clone, Copy, Default)]
pub struct CellState {
    /// The crumb, or the explored flag.
    pub marked: bool,
    pub blocked: bool,
    /// When it was last explored: 1 for the start, 2 for the next cell, and so on. It is 0 if it
    /// never was.
    pub explored_at: u32,
}

pub struct Board<'a> {
    pub grid: &'a Grid,
    pub states: Vec<CellState>,
    /// The squares, with a dot on each one of the trail.
    pub picture: Vec<char>,
    /// The cells, in the order they were explored.
    pub explored: Vec<u32>,
}

impl<'a> Board<'a> {
    pub fn new(grid: &'a Grid) -> Self {
        let states = vec![CellState::default(); grid.size()];
        let explored = Vec::with_capacity(grid.size());
        let mut board = Self { grid, states, picture: grid.squares.clone(), explored };
        let start = grid.start_index();
        if grid.starts_open() {
            board.states[start].explored_at = 1;
            if grid.kind.spec().drops_crumbs {
                board.states[start].marked = true;
                board.picture[start] = TRAIL;
            }
        }
        board
    }

    pub fn after(grid: &'a Grid, moves: &[Move]) -> Self {
        let mut board = Self::new(grid);
        moves.iter().for_each(|made| _ = board.apply(made));
        board
    }

    /// Whether making this move now would explore its cell.
    #[inline(always)]
    pub fn explores(&self, made: &Move) -> bool {
        let cell = made.cell as usize;
        let is_start = cell == self.grid.start_index();
        made.change == Change::Mark(true)
            && !self.states[cell].marked
            && match self.grid.kind {
                Kind::HanselGretel => !is_start,
                // The start counts as explored from the outset. Flagging it is nothing new at
                // first, but is a second exploration once the search has moved on.
                Kind::Escape => {
                    self.grid.is_open(cell)
                        && !self.grid.is_on_border(cell)
                        && !(is_start && self.explored.is_empty())
                }
            }
    }

    /// Makes the move, and says whether it explored its cell.
    #[inline(always)]
    pub fn apply(&mut self, made: &Move) -> bool {
        let cell = made.cell as usize;
        let explores = self.explores(made);
        if explores {
            self.explored.push(made.cell);
            self.states[cell].explored_at = self.explored.len() as u32 + 1;
        }
        match (made.change, self.grid.kind) {
            (Change::Mark(on), Kind::HanselGretel) => {
                self.states[cell].marked = on;
                self.picture[cell] = if on { TRAIL } else { self.grid.squares[cell] };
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

    /// Whether the cell has a crumb or, in escape, has been explored.
    pub fn is_on_trail(&self, cell: usize) -> bool {
        match self.grid.kind {
            Kind::HanselGretel => self.states[cell].marked,
            Kind::Escape => self.states[cell].explored_at > 0,
        }
    }

    /// The newest cell of the trail that is beside this one.
    pub fn way_in(&self, cell: usize) -> Option<usize> {
        let trail = self.grid.beside(cell, Direction::ALL).filter(|&other| self.is_on_trail(other));
        trail.max_by_key(|&other| self.states[other].explored_at)
    }
}
