use super::grid::{Cell, Grid, Order};
use super::reference::{self, SolvedMaze, with_stack_for};
use super::{Backtrack, Kind};
use crate::error::Result;
use crate::exercise::Rule;
use crate::limits::Limits;

/// The settings that decide how a maze assignment is graded.
#[derive(Debug, Clone)]
pub struct Setup {
    pub kind: Kind,
    pub order: Order,
    pub backtrack: Backtrack,
    /// The rules that are enforced.
    pub rules: Vec<Rule>,
    pub limits: Limits,
}

impl Setup {
    /// Reads and solves the text of the maze file `name`. `start` overrides the file's own.
    pub fn read(&self, name: &str, text: &str, start: Option<Cell>) -> Result<SolvedMaze> {
        self.solve(Grid::read(self.kind, name, text, start)?)
    }

    /// Reads and solves a maze as a `gretel rerun` command gives it.
    pub fn read_argument(&self, argument: &str) -> Result<SolvedMaze> {
        let mut large = reference::large_mazes(self.kind, self.order)?.into_iter();
        match large.find(|solved| reference::large_maze_name(&solved.grid) == argument) {
            Some(solved) => Ok(solved),
            None => self.solve(Grid::from_one_line(self.kind, argument)?),
        }
    }

    pub(super) fn solve(&self, grid: Grid) -> Result<SolvedMaze> {
        with_stack_for(grid.size(), || SolvedMaze::new(grid, self.order, self.backtrack))
    }
}
