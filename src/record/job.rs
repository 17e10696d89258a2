//! The mazes that one process is asked to run.

use std::time::Duration;

use crate::maze::Grid;
use crate::slot::log::{KEPT_OUTPUT, header};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// As a case: nothing carries over from another maze, and prints are kept.
    Alone,
    /// As in the sweep: many mazes share a process and its statics, and prints are dropped.
    Shared,
}

/// What a solver may use on one maze.
#[derive(Debug, Clone, Copy)]
pub struct Allowance {
    pub time: Duration,
    pub accesses: u32,
    pub moves: u32,
    pub stack_mb: u32,
    pub memory_mb: u32,
    pub output_kb: u32,
}

#[derive(Clone, Copy)]
pub struct Job<'a> {
    /// Not empty.
    pub grids: &'a [&'a Grid],
    pub mode: Mode,
    pub allowance: &'a dyn Fn(&Grid) -> Allowance,
    /// The time for all of the mazes together.
    pub budget: Duration,
}

impl Job<'_> {
    /// The allowance of the largest maze, which sizes the process.
    pub fn largest_allowance(&self) -> Allowance {
        let largest = self.grids.iter().copied().max_by_key(|grid| grid.size());
        (self.allowance)(largest.unwrap_or(self.grids[0]))
    }

    /// The start of the sheet, and the length of all of it, in bytes.
    pub fn to_log(self) -> (Vec<u8>, u64) {
        let mut words = vec![0; header::LEN];
        let (mut most_room, mut usual_room) = (0, 0);
        for grid in self.grids {
            let allowed = (self.allowance)(grid);
            // Moves; prints of a byte each; the written output, twice; an ending.
            let room = 3 * allowed.moves + 4 * KEPT_OUTPUT as u32 + 8 * grid.size() as u32 + 8192;
            most_room = most_room.max(u64::from(room));
            usual_room += 12 * grid.size() as u64 + 6;
            let shape = [grid.rows, grid.cols, grid.start.row, grid.start.col];
            words.extend(shape.map(|number| number as u32));
            words.extend([allowed.accesses, allowed.moves, room]);
            words.extend(grid.squares.iter().map(|&square| u32::from(square)));
        }
        let largest = self.largest_allowance();
        words[header::END] = words.len() as u32;
        words[header::MAZES] = self.grids.len() as u32;
        words[header::SHARED] = u32::from(self.mode == Mode::Shared);
        words[header::STACK_MB] = largest.stack_mb;
        words[header::OUTPUT_KB] = largest.output_kb;
        if self.mode == Mode::Alone {
            // A sixteenth of the output limit is no flood, yet draws a 25×25 maze at every step, in
            // case the solver looks at the text.
            words[header::DRAWING_BYTES] = largest.output_kb.saturating_mul(1024 / 16);
        }
        // A process that finds no room for its next maze stops, and the rest go to another.
        let length = words.len() as u64 + most_room + usual_room.min(4 << 20);
        (words.into_iter().flat_map(u32::to_le_bytes).collect(), 4 * length)
    }
}
