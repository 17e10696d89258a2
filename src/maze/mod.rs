//! Grids, directions, the two file formats, and generators.

mod direction;
mod escape_file;
mod forest_file;
mod generate;
mod grid;
mod kind;
mod one_line;

pub use direction::{Cell, Direction, Order};
pub use forest_file::read_trail;
pub use generate::{MazeStyle, draw_at_random};
pub use grid::{BadMaze, Grid, MOST_CELLS, OPEN, TRAIL, WALL};
pub use kind::Kind;

#[cfg(test)]
pub mod tests;
