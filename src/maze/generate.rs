//! Seeded mazes. Making them fair takes the reference: see `reference::generate`.

use fastrand::Rng;

use super::{Cell, Direction, Kind, OPEN, Puzzle, WALL};

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Style {
    /// One way between any two cells
    Perfect,
    /// Corridors that rejoin
    Cycles,
    /// Scattered walls
    Open,
    /// No way reaches FINISH or the border
    NoWayOut,
}

impl Style {
    pub const ALL: [Self; 4] = [Self::Perfect, Self::Cycles, Self::Open, Self::NoWayOut];
}

/// Both sides must be at least 3.
pub fn draw_at_random(kind: Kind, rows: i32, cols: i32, style: Style, rng: &mut Rng) -> Puzzle {
    let mut puzzle = Puzzle::filled(kind, rows, cols, WALL);
    if kind == Kind::Escape {
        puzzle.start = Cell { row: rng.i32(1..rows - 1), col: rng.i32(1..cols - 1) };
    }
    carve_corridors(&mut puzzle, rng);
    let openings_in_100 = match style {
        Style::Perfect | Style::NoWayOut => 0,
        Style::Cycles => 15,
        Style::Open => 60,
    };
    for cell in 0..puzzle.size() {
        if may_carve(&puzzle, cell) && rng.u8(..100) < openings_in_100 {
            puzzle.squares[cell] = OPEN;
        }
    }
    match (style, kind) {
        (Style::NoWayOut, Kind::Escape) => {}
        (Style::NoWayOut, Kind::HanselGretel) => cut_off_finish(&mut puzzle),
        (_, Kind::HanselGretel) => dig_in_from(puzzle.size() - 1, &mut puzzle),
        (_, Kind::Escape) => {
            for _ in 0..if style == Style::Perfect { 1 } else { 3 } {
                let (row, col) = (rng.i32(1..rows - 1), rng.i32(1..cols - 1));
                let sides = [(0, col), (rows - 1, col), (row, 0), (row, cols - 1)];
                let (row, col) = sides[usize::from(rng.u8(..4))];
                dig_in_from((row * cols + col) as usize, &mut puzzle);
            }
        }
    }
    puzzle
}

fn may_carve(puzzle: &Puzzle, cell: usize) -> bool {
    puzzle.kind == Kind::HanselGretel || !puzzle.is_on_border(cell)
}

fn open_beside(puzzle: &Puzzle, cell: usize) -> usize {
    puzzle.beside(cell, Direction::ALL).filter(|&other| puzzle.is_open(other)).count()
}

/// Opens only cells that touch one open cell, so the corridors form a tree.
fn carve_corridors(puzzle: &mut Puzzle, rng: &mut Rng) {
    let mut pending = vec![puzzle.start_index()];
    while let Some(cell) = pending.pop() {
        if !puzzle.is_open(cell) && may_carve(puzzle, cell) && open_beside(puzzle, cell) <= 1 {
            puzzle.squares[cell] = OPEN;
            let mut order = Direction::ALL;
            order.rotate_left(usize::from(rng.u8(..4)));
            order.swap(usize::from(rng.u8(..4)), 3);
            pending.extend(puzzle.beside(cell, order));
        }
    }
}

/// Opens the cell, and a way from it towards the start until that meets the corridors.
fn dig_in_from(mut cell: usize, puzzle: &mut Puzzle) {
    let mut joined = vec![false; puzzle.size()];
    puzzle.reachable().into_iter().for_each(|cell| joined[cell] = true);
    while !joined[cell] {
        puzzle.squares[cell] = OPEN;
        let cost = |&other: &usize| {
            let Cell { row, col } = puzzle.cell(other);
            let distance = (row - puzzle.start.row).abs() + (col - puzzle.start.col).abs();
            (!joined[other], !may_carve(puzzle, other), distance)
        };
        cell = puzzle.beside(cell, Direction::ALL).min_by_key(cost).unwrap_or(cell);
    }
}

fn cut_off_finish(puzzle: &mut Puzzle) {
    let finish = puzzle.size() - 1;
    puzzle.squares[finish] = OPEN;
    puzzle.squares[finish - 1] = WALL;
    puzzle.squares[finish - puzzle.cols as usize] = WALL;
}
