//! Random, fair mazes for `assignment new` and `assignment generate`.

use clap::ValueEnum;
use fastrand::Rng;

use super::grid::{MazeStyle, Order};
use super::reference::{self, with_stack_for};
use super::setup::Setup;
use crate::error::Result;
use crate::exercise::NewCase;

pub struct Recipe {
    pub count: usize,
    /// Rows and columns.
    pub size: (i32, i32),
    pub style: MazeStyle,
    pub seed: u64,
}

impl Setup {
    /// The hidden cases of a new assignment. They are fair in every order, so that the instructor can
    /// still change it.
    pub fn first_hidden_cases(&self, seed: u64) -> Result<Vec<NewCase>> {
        let (orders, mut rng) = (Vec::from_iter(Order::all()), Rng::with_seed(seed));
        let plans = [
            ("many-branches", 13, MazeStyle::Perfect),
            ("rejoining-paths", 11, MazeStyle::Cycles),
            ("large-maze", 17, MazeStyle::Perfect),
        ];
        let draw = |(name, side, style): (&str, i32, MazeStyle)| {
            self.draw(name.to_owned(), (side, side), style, &orders, &mut rng)
        };
        plans.into_iter().map(draw).collect()
    }

    /// Cases under names that are not `taken`. A name says nothing of the seed, since students see it.
    pub fn generate_cases(&self, recipe: &Recipe, taken: &[&str]) -> Result<Vec<NewCase>> {
        let Recipe { count, size, style, seed } = *recipe;
        let style_name =
            style.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default();
        let names = (1..).map(|number| format!("{style_name}-{}x{}-{number}", size.0, size.1));
        let free = names.filter(|name| !taken.contains(&name.as_str())).take(count);
        let mut rng = Rng::with_seed(seed);
        free.map(|name| self.draw(name, size, style, &[self.order], &mut rng)).collect()
    }

    fn draw(
        &self,
        name: String,
        size: (i32, i32),
        style: MazeStyle,
        orders: &[Order],
        rng: &mut Rng,
    ) -> Result<NewCase> {
        let cells = (size.0 * size.1) as usize;
        let grid =
            with_stack_for(cells, || reference::generate(self.kind, size, style, orders, rng))?;
        let solved = self.solve(grid)?;
        Ok(NewCase { name, input: solved.grid.to_file(), out: solved.expected_out() })
    }
}
