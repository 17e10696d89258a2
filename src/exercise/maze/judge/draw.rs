//! Makes the picture of a judged run's trail.

use super::JudgedRun;
use crate::exercise::maze::drawing::{View, Window};
use crate::exercise::maze::run::Misuse;

impl JudgedRun {
    pub fn view(&self) -> View {
        let grid = &self.solved.grid;
        let misstep = self.breaches.first().and_then(|breach| self.run.moves.get(breach.at));
        let misstep = misstep.map(|made| grid.cell(made.cell as usize));
        let focus = match self.run.misuse() {
            Some(Misuse::Outside(cell) | Misuse::OnWall(cell)) => cell,
            None => self
                .first_wrong_cell()
                .map(|cell| grid.cell(cell))
                .or(misstep)
                .unwrap_or(grid.start),
        };
        let window = Window::around(focus, grid);
        let expected = window.draw(grid, |cell| self.solved.expected.picture[cell]);
        View { expected, actual: window.draw(grid, |cell| self.picture()[cell]), misstep, window }
    }
}
