//! Random mazes. They may be unfair: `reference::generate` makes fair ones out of them.

use fastrand::Rng;

use super::{Cell, Direction, Grid, MOST_CELLS, OPEN, WALL};
use crate::exercise::maze::Kind;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum MazeStyle {
    /// One way between any two cells
    Perfect,
    /// Corridors that rejoin
    Cycles,
    /// Scattered walls
    Open,
    /// No way reaches FINISH or the border
    NoWayOut,
}

impl MazeStyle {
    pub const ALL: [Self; 4] = [Self::Perfect, Self::Cycles, Self::Open, Self::NoWayOut];
}

/// Reads `N` or `ROWSxCOLS` as the size of a maze to generate.
pub fn parse_size(text: &str) -> Result<(i32, i32), &'static str> {
    let (rows, cols) = text.split_once(['x', 'X', '×', ',']).unwrap_or((text, text));
    match (rows.trim().parse::<i32>(), cols.trim().parse::<i32>()) {
        (Ok(rows @ 3..), Ok(cols @ 3..))
            if i64::from(rows) * i64::from(cols) <= MOST_CELLS as i64 =>
        {
            Ok((rows, cols))
        }
        _ => Err("expected a size like 11 or 9x15, from 3x3 to 2000x2000"),
    }
}

/// Both sides must be at least 3.
pub fn draw_at_random(kind: Kind, rows: i32, cols: i32, style: MazeStyle, rng: &mut Rng) -> Grid {
    let mut grid = Grid::filled(kind, rows, cols, WALL);
    if kind.spec().starts_anywhere {
        grid.start = Cell { row: rng.i32(1..rows - 1), col: rng.i32(1..cols - 1) };
    }
    carve_corridors(&mut grid, rng);
    let openings_in_100 = match style {
        MazeStyle::Perfect | MazeStyle::NoWayOut => 0,
        MazeStyle::Cycles => 15,
        MazeStyle::Open => 60,
    };
    for cell in 0..grid.size() {
        if may_carve(&grid, cell) && rng.u8(..100) < openings_in_100 {
            grid.squares[cell] = OPEN;
        }
    }
    match (style, kind) {
        (MazeStyle::NoWayOut, Kind::Escape) => {}
        (MazeStyle::NoWayOut, Kind::HanselGretel) => cut_off_finish(&mut grid),
        (_, Kind::HanselGretel) => dig_in_from(grid.size() - 1, &mut grid),
        (_, Kind::Escape) => {
            for _ in 0..if style == MazeStyle::Perfect { 1 } else { 3 } {
                let (row, col) = (rng.i32(1..rows - 1), rng.i32(1..cols - 1));
                let sides = [(0, col), (rows - 1, col), (row, 0), (row, cols - 1)];
                let (row, col) = sides[usize::from(rng.u8(..4))];
                dig_in_from((row * cols + col) as usize, &mut grid);
            }
        }
    }
    grid
}

/// Where the border has the exits, it stays closed until they are dug.
fn may_carve(grid: &Grid, cell: usize) -> bool {
    !(grid.kind.spec().has_exits_on_border && grid.is_on_border(cell))
}

fn open_beside(grid: &Grid, cell: usize) -> usize {
    grid.beside(cell, Direction::ALL).filter(|&other| grid.is_open(other)).count()
}

/// Opens only cells that touch one open cell, so the corridors form a tree.
fn carve_corridors(grid: &mut Grid, rng: &mut Rng) {
    let mut pending = vec![grid.start_index()];
    while let Some(cell) = pending.pop() {
        if !grid.is_open(cell) && may_carve(grid, cell) && open_beside(grid, cell) <= 1 {
            grid.squares[cell] = OPEN;
            let mut order = Direction::ALL;
            order.rotate_left(usize::from(rng.u8(..4)));
            order.swap(usize::from(rng.u8(..4)), 3);
            pending.extend(grid.beside(cell, order));
        }
    }
}

/// Opens the cell, and a way from it towards the start until that meets the corridors.
fn dig_in_from(mut cell: usize, grid: &mut Grid) {
    let mut joined = vec![false; grid.size()];
    grid.reachable().into_iter().for_each(|cell| joined[cell] = true);
    while !joined[cell] {
        grid.squares[cell] = OPEN;
        let cost = |&other: &usize| {
            let Cell { row, col } = grid.cell(other);
            let distance = (row - grid.start.row).abs() + (col - grid.start.col).abs();
            (!joined[other], !may_carve(grid, other), distance)
        };
        cell = grid.beside(cell, Direction::ALL).min_by_key(cost).unwrap_or(cell);
    }
}

fn cut_off_finish(grid: &mut Grid) {
    let finish = grid.size() - 1;
    grid.squares[finish] = OPEN;
    grid.squares[finish - 1] = WALL;
    grid.squares[finish - grid.cols as usize] = WALL;
}
