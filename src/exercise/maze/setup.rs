use super::grid::{Grid, Order};
use super::reference::{self, SolvedMaze, with_stack_for};
use super::{Backtrack, Kind};
use crate::error::Result;
use crate::exercise::{Given, Rule};
use crate::limits::Limits;

/// The settings that decide how a maze assignment is graded.
#[derive(Debug, Clone)]
pub struct Setup {
    pub kind: Kind,
    pub order: Order,
    pub backtrack: Backtrack,
    /// The rules that are enforced.
    pub rules: Vec<Rule>,
    pub forbid: Vec<String>,
    pub limits: Limits,
}

impl Setup {
    /// Reads and solves a maze.
    pub(super) fn read(&self, input: Given<'_>) -> Result<SolvedMaze> {
        match input {
            Given::File { name, text, start } => {
                self.solve(Grid::read(self.kind, name, text, start)?)
            }
            Given::Argument { text, .. } => {
                let mut large = reference::large_mazes(self.kind, self.order)?.into_iter();
                let named = large.find(|solved| reference::large_maze_name(&solved.grid) == text);
                named.map_or_else(|| self.solve(Grid::from_one_line(self.kind, text)?), Ok)
            }
        }
    }

    pub(super) fn solve(&self, grid: Grid) -> Result<SolvedMaze> {
        with_stack_for(grid.size(), || SolvedMaze::new(grid, self.order, self.backtrack))
    }
}
