//! A maze together with what is expected on it.

use serde::{Deserialize, Serialize};

use super::fairness::{Divergence, divergences};
use super::{Board, search, search_by_neighbour};
use crate::exercise::maze::grid::{Grid, Order};
use crate::slot::recorder::{Change, Move};

/// How a dead end is left, in Hansel and Gretel.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Backtrack {
    /// Both readings pass; `solve` uses stack
    #[default]
    Either,
    /// Return to the cell the search came from
    Stack,
    /// Step to the first adjacent crumb
    #[serde(alias = "neighbor")]
    #[value(alias = "neighbor")]
    Neighbour,
}

/// One right way through a maze.
#[derive(Debug, Clone)]
pub struct Search {
    pub moves: Vec<Move>,
    /// The cells, in the order they are explored.
    pub explored: Vec<u32>,
    /// The squares at the end, with a dot on each one of the trail.
    pub picture: Vec<char>,
}

impl Search {
    pub fn of(grid: &Grid, moves: Vec<Move>) -> Self {
        let Board { explored, picture, .. } = Board::after(grid, &moves);
        Self { moves, explored, picture }
    }

    /// FINISH, or the exit, if the search reaches it.
    pub fn goal(&self, grid: &Grid) -> Option<usize> {
        let mut cells =
            self.moves.iter().map(|made| made.cell as usize).chain([grid.start_index()]);
        cells.find(|&cell| grid.is_goal(cell))
    }
}

#[derive(Debug, Clone)]
pub struct SolvedMaze {
    pub grid: Grid,
    pub expected: Search,
    /// Other searches that pass. There are some only on an unfair maze, when both readings are
    /// accepted.
    pub also_right: Vec<Search>,
    /// Where the readings first part, on an unfair maze.
    pub divergence: Option<Divergence>,
    /// If *neighbour* is the expected reading and fails on this maze, a sentence that says how.
    pub astray: Option<String>,
    /// It is one of the sweep's large mazes.
    pub is_large: bool,
}

impl SolvedMaze {
    /// This recurses once for each cell, so call it within
    /// [`with_stack_for`](super::with_stack_for).
    pub fn new(grid: Grid, order: Order, backtrack: Backtrack) -> Self {
        let moves = search(&grid, order);
        let divergence = divergences(&grid, order, &moves).first().copied();
        let expected = Search::of(&grid, moves);
        let mut solved = Self {
            grid,
            expected,
            also_right: Vec::new(),
            divergence,
            astray: None,
            is_large: false,
        };
        if divergence.is_some() && backtrack != Backtrack::Stack {
            solved.add_neighbour_reading(order, backtrack);
        }
        solved
    }

    fn add_neighbour_reading(&mut self, order: Order, backtrack: Backtrack) {
        let grid = &self.grid;
        let (moves, stop) = search_by_neighbour(grid, order);
        let erases = |cell: usize| Move { cell: cell as u32, change: Change::Mark(false), line: 0 };
        let start_erased =
            moves.iter().position(|made| made.cell == 0 && made.change == Change::Mark(false));
        let stranded = grid.index(stop).filter(|&cell| cell != 0 && !grid.is_goal(cell));
        if backtrack == Backtrack::Neighbour {
            self.astray = match (start_erased, stranded) {
                (Some(_), _) => Some(
                    "the neighbour reading goes astray: it erases START's crumb, at (0, 0)"
                        .to_owned(),
                ),
                (None, Some(_)) => Some(format!(
                    "the neighbour reading goes astray: it is stranded at {stop}, with no crumb beside it"
                )),
                (None, None) => None,
            };
            self.expected = Search::of(grid, moves);
            return;
        }
        // The handout does not say what to do when this reading fails, so each natural way to stop
        // passes.
        let stops_at_start = start_erased.map(|at| moves[..at].to_vec());
        let erases_last = stranded.map(|cell| [&moves[..], &[erases(cell)]].concat());
        let endings = [Some(moves), stops_at_start, erases_last].into_iter().flatten();
        self.also_right = endings.map(|moves| Search::of(grid, moves)).collect();
    }

    pub fn right_searches(&self) -> impl Iterator<Item = &Search> {
        std::iter::once(&self.expected).chain(&self.also_right)
    }

    pub fn expected_out(&self) -> String {
        self.grid.out(&self.expected.picture)
    }
}
