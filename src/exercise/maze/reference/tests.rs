use std::collections::HashSet;

use clap::ValueEnum;
use proptest::prelude::*;

use super::*;
use crate::exercise::maze::grid::tests::any_grid;
use crate::exercise::maze::grid::{MazeStyle, OPEN, TRAIL, WALL};
use crate::testing::seeded;

/// A depth-first search with a stack of its own, which shares no code with the reference.
fn independent_trail(grid: &Grid, order: Order) -> HashSet<usize> {
    let mut path = Vec::from_iter(grid.starts_open().then(|| grid.start_index()));
    let mut seen = HashSet::from([grid.start_index()]);
    while let Some(&cell) = path.last().filter(|&&cell| !grid.is_goal(cell)) {
        match grid.beside(cell, order.0).find(|&next| grid.is_open(next) && seen.insert(next)) {
            Some(next) => path.push(next),
            None => drop(path.pop()),
        }
    }
    if grid.kind.spec().drops_crumbs && grid.starts_open() {
        path.push(0);
    }
    path.into_iter().collect()
}

fn forests(side: i32) -> impl Iterator<Item = Grid> {
    (0..1u32 << (side * side)).map(move |bits| Grid {
        squares: (0..side * side).map(|at| if bits >> at & 1 == 1 { OPEN } else { WALL }).collect(),
        ..Grid::filled(Kind::HanselGretel, side, side, OPEN)
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_reference_agrees_with_an_independent_search(grid in any_grid(), order in 0..24usize) {
        let order = Order::all().nth(order).unwrap();
        let solved = SolvedMaze::new(grid.clone(), order, Backtrack::Stack);
        let trail = (0..grid.size()).filter(|&cell| solved.expected.picture[cell] == TRAIL);
        prop_assert_eq!(trail.collect::<HashSet<_>>(), independent_trail(&grid, order));
    }

    #[test]
    fn the_readings_make_the_same_moves_exactly_on_fair_mazes(grid in any_grid(), order in 0..24usize) {
        let grid = Grid { kind: Kind::HanselGretel, start: Cell::default(), ..grid };
        let order = Order::all().nth(order).unwrap();
        let solved = SolvedMaze::new(grid.clone(), order, Backtrack::Stack);
        let changes = |moves: &[Move]| moves.iter().map(|made| (made.cell, made.change)).collect::<Vec<_>>();
        let same = changes(&solved.expected.moves) == changes(&search_by_neighbour(&grid, order).0);
        prop_assert_eq!(same, solved.divergence.is_none());
    }

    #[test]
    fn generated_mazes_are_fair_and_of_their_style(
        kind in 0..2usize, rows in 3..14, cols in 3..14, style in 0..4usize, seed in any::<u64>(),
    ) {
        let (kind, style) = (Kind::value_variants()[kind], MazeStyle::ALL[style]);
        let order = kind.spec().order;
        let grid = generate(kind, (rows, cols), style, &[order], &mut fastrand::Rng::with_seed(seed));
        let solved = SolvedMaze::new(grid, order, Backtrack::Either);
        prop_assert!(solved.divergence.is_none());
        prop_assert_eq!(solved.expected.goal(&solved.grid).is_none(), style == MazeStyle::NoWayOut);
    }
}

#[test]
fn the_readings_differ_on_51_of_the_3828_solvable_4x4_mazes() {
    let order = Kind::HanselGretel.spec().order;
    let mazes = forests(4).map(|grid| SolvedMaze::new(grid, order, Backtrack::Either));
    let solvable: Vec<SolvedMaze> =
        mazes.filter(|solved| solved.expected.goal(&solved.grid).is_some()).collect();
    let differs = |solved: &&SolvedMaze| {
        solved.also_right.first().is_some_and(|other| other.picture != solved.expected.picture)
    };
    assert_eq!((solvable.iter().filter(differs).count(), solvable.len()), (51, 3828));
}

#[test]
fn the_sweep_has_each_fair_4x4_forest_once() {
    let order = Kind::HanselGretel.spec().order;
    let fair = forests(4)
        .filter(|grid| SolvedMaze::new(grid.clone(), order, Backtrack::Stack).divergence.is_none());
    let distinct: HashSet<Vec<usize>> = fair.map(|grid| grid.reachable()).collect();
    let sweep = sweep(Kind::HanselGretel, order);
    let swept: Vec<_> = sweep
        .iter()
        .map(|solved| &solved.grid)
        .filter(|grid| (grid.rows, grid.cols) == (4, 4))
        .map(Grid::reachable)
        .collect();
    assert_eq!(swept.len(), distinct.len());
    assert_eq!(swept.into_iter().collect::<HashSet<_>>(), distinct);
}

#[test]
fn the_large_mazes_are_fair_in_every_order_and_one_has_a_trail_of_over_10_000_cells() {
    for (kind, order) in Kind::value_variants()
        .iter()
        .copied()
        .flat_map(|kind| Order::all().map(move |order| (kind, order)))
    {
        let mazes = large_mazes(kind, order).unwrap();
        assert!(mazes.iter().all(|solved| solved.divergence.is_none()));
        let trail = |solved: &SolvedMaze| {
            solved.expected.picture.iter().filter(|&&square| square == TRAIL).count()
        };
        assert!(mazes.iter().any(|solved| trail(solved) > 10_000
            && solved.grid.rows > 100
            && solved.grid.is_square()));
        assert_eq!(
            mazes.iter().filter(|solved| solved.expected.goal(&solved.grid).is_none()).count(),
            1
        );
    }
}
