//! Calls a maze's solver on an input from the log.

use super::super::log::SharedLog;
use super::super::recorder::Recorder;
use super::super::{Escape, Forest, HanselAndGretel, Maze};
use super::serve;

// These two take plain functions, and not type parameters, so that they are compiled once and not
// again for each submission.

pub fn hansel_gretel(solve: fn(&mut Forest)) {
    serve(Box::leak(Box::new(move |input: &[u32], log| {
        let (squares, recorder, _) = decode(input, log);
        solve(&mut Forest::new(&squares, recorder));
    })));
}

pub fn escape(solve: fn(&mut Maze, i32, i32)) {
    serve(Box::leak(Box::new(move |input: &[u32], log| {
        let (squares, recorder, (row, col)) = decode(input, log);
        solve(&mut Maze::new(&squares, recorder), row, col);
    })));
}

pub fn take_step<S: Default + HanselAndGretel>(forest: &mut Forest) {
    S::default().take_step(forest, 0, 0);
}

pub fn solve<S: Default + Escape>(maze: &mut Maze, row: i32, col: i32) {
    S::default().solve(maze, row, col);
}

/// A maze is its rows, its columns, the start's row and column, and then a character for each cell.
fn decode(input: &[u32], log: SharedLog) -> (Vec<char>, Recorder, (i32, i32)) {
    let [rows, cols, row, col] = std::array::from_fn(|at| input[at] as i32);
    let squares = input[4..].iter().map(|&word| char::from_u32(word).unwrap_or('#')).collect();
    (squares, Recorder::new(rows, cols, Some(log)), (row, col))
}
