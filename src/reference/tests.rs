use std::collections::HashSet;

use proptest::prelude::*;

use super::*;
use crate::maze::tests::{any_puzzle, seeded};
use crate::maze::{OPEN, Style, TRAIL, WALL};

/// A depth-first search with a stack of its own, which shares no code with the reference.
fn independent_trail(puzzle: &Puzzle, order: Order) -> HashSet<usize> {
    let mut path = Vec::from_iter(puzzle.starts_open().then(|| puzzle.start_index()));
    let mut seen = HashSet::from([puzzle.start_index()]);
    while let Some(&cell) = path.last().filter(|&&cell| !puzzle.is_goal(cell)) {
        match puzzle.beside(cell, order.0).find(|&next| puzzle.is_open(next) && seen.insert(next)) {
            Some(next) => path.push(next),
            None => drop(path.pop()),
        }
    }
    if puzzle.kind == Kind::HanselGretel && puzzle.starts_open() {
        path.push(0);
    }
    path.into_iter().collect()
}

fn forests(side: i32) -> impl Iterator<Item = Puzzle> {
    (0..1u32 << (side * side)).map(move |bits| Puzzle {
        squares: (0..side * side).map(|at| if bits >> at & 1 == 1 { OPEN } else { WALL }).collect(),
        ..Puzzle::filled(Kind::HanselGretel, side, side, OPEN)
    })
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_reference_agrees_with_an_independent_search(puzzle in any_puzzle(), order in 0..24usize) {
        let order = Order::all().nth(order).unwrap();
        let trial = Trial::new(puzzle.clone(), order, Backtrack::Stack);
        let trail = (0..puzzle.size()).filter(|&cell| trial.expected.picture[cell] == TRAIL);
        prop_assert_eq!(trail.collect::<HashSet<_>>(), independent_trail(&puzzle, order));
    }

    #[test]
    fn the_readings_make_the_same_moves_exactly_on_fair_mazes(puzzle in any_puzzle(), order in 0..24usize) {
        let puzzle = Puzzle { kind: Kind::HanselGretel, start: Cell::default(), ..puzzle };
        let order = Order::all().nth(order).unwrap();
        let trial = Trial::new(puzzle.clone(), order, Backtrack::Stack);
        let changes = |moves: &[Move]| moves.iter().map(|step| (step.cell, step.change)).collect::<Vec<_>>();
        let same = changes(&trial.expected.moves) == changes(&search_by_neighbour(&puzzle, order).0);
        prop_assert_eq!(same, trial.parting.is_none());
    }

    #[test]
    fn generated_mazes_are_fair_and_of_their_style(
        kind in 0..2usize, rows in 3..14, cols in 3..14, style in 0..4usize, seed in any::<u64>(),
    ) {
        let (kind, style) = (Kind::ALL[kind], Style::ALL[style]);
        let order = kind.facts().order;
        let puzzle = generate(kind, (rows, cols), style, &[order], &mut fastrand::Rng::with_seed(seed));
        let trial = Trial::new(puzzle, order, Backtrack::Either);
        prop_assert!(trial.parting.is_none());
        prop_assert_eq!(trial.expected.goal(&trial.puzzle).is_none(), style == Style::NoWayOut);
    }
}

#[test]
fn the_readings_differ_on_51_of_the_3828_solvable_4x4_mazes() {
    let order = Kind::HanselGretel.facts().order;
    let trials = forests(4).map(|puzzle| Trial::new(puzzle, order, Backtrack::Either));
    let solvable: Vec<Trial> =
        trials.filter(|trial| trial.expected.goal(&trial.puzzle).is_some()).collect();
    let differs = |trial: &&Trial| {
        trial.also_right.first().is_some_and(|other| other.picture != trial.expected.picture)
    };
    assert_eq!((solvable.iter().filter(differs).count(), solvable.len()), (51, 3828));
}

#[test]
fn the_sweep_has_each_fair_4x4_forest_once() {
    let order = Kind::HanselGretel.facts().order;
    let fair = forests(4)
        .filter(|puzzle| Trial::new(puzzle.clone(), order, Backtrack::Stack).parting.is_none());
    let distinct: HashSet<Vec<usize>> = fair.map(|puzzle| puzzle.reachable()).collect();
    let sweep = sweep(Kind::HanselGretel, order);
    let swept: Vec<_> = sweep
        .iter()
        .map(|trial| &trial.puzzle)
        .filter(|puzzle| (puzzle.rows, puzzle.cols) == (4, 4))
        .map(Puzzle::reachable)
        .collect();
    assert_eq!(swept.len(), distinct.len());
    assert_eq!(swept.into_iter().collect::<HashSet<_>>(), distinct);
}

#[test]
fn the_large_mazes_are_fair_in_every_order_and_one_has_a_trail_of_over_10_000_cells() {
    for (kind, order) in
        Kind::ALL.into_iter().flat_map(|kind| Order::all().map(move |order| (kind, order)))
    {
        let mazes = large_mazes(kind, order).unwrap();
        assert!(mazes.iter().all(|trial| trial.parting.is_none()));
        let trail = |trial: &Trial| {
            trial.expected.picture.iter().filter(|&&square| square == TRAIL).count()
        };
        assert!(mazes.iter().any(|trial| trail(trial) > 10_000
            && trial.puzzle.rows > 100
            && trial.puzzle.is_square()));
        assert_eq!(
            mazes.iter().filter(|trial| trial.expected.goal(&trial.puzzle).is_none()).count(),
            1
        );
    }
}
