//! Grids, directions, the two file formats, and generators.

mod direction;
mod escape_file;
mod forest_file;
mod generate;
mod kind;
mod one_line;
mod puzzle;

pub use direction::{Cell, Direction, Order};
pub use forest_file::read_trail;
pub use generate::{Style, draw_at_random};
pub use kind::Kind;
pub use puzzle::{BadMaze, MOST_CELLS, OPEN, Puzzle, TRAIL, WALL};

#[cfg(test)]
pub mod tests;
