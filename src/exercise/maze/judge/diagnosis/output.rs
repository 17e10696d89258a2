//! Mistakes in the file that Java's `main` writes.

use std::borrow::Cow;

use crate::exercise::maze::grid::TRAIL;
use crate::exercise::maze::java_main::OutputSlip;
use crate::exercise::maze::judge::JudgedRun;
use crate::exercise::maze::reference::Board;
use crate::record::Ending;

impl JudgedRun {
    /// The trail that its search left, whatever `main` then wrote.
    pub fn searched_picture(&self) -> Cow<'_, [char]> {
        let grid = &self.solved.grid;
        // A crumb that `main` drops on a blocked START shows only in the file.
        let marks_wall_start = !grid.starts_open()
            && self.picture()[grid.start_index()] == TRAIL
            && self.picture().iter().filter(|&&square| square == TRAIL).count() == 1;
        if self.run.main.has_output() && !marks_wall_start {
            Board::after(grid, &self.run.moves).picture.into()
        } else {
            self.picture().into()
        }
    }

    /// The first slip that would turn its search into the file that it wrote.
    pub fn output_slip(&self) -> Option<OutputSlip> {
        OutputSlip::ALL.into_iter().find(|&slip| self.has_output_with(Some(slip)))
    }

    /// Whether its file is its search, with this slip or with none.
    fn has_output_with(&self, slip: Option<OutputSlip>) -> bool {
        let (grid, run) = (&self.solved.grid, &self.run);
        let board =
            Board { picture: self.searched_picture().into(), ..Board::after(grid, &run.moves) };
        run.main.is_written_with(slip, &board, &run.printed)
    }
}

/// The slip that is in every file, if a file is wrong at all.
pub fn slip_in_all(runs: &[&JudgedRun]) -> Option<OutputSlip> {
    // If the search marks nothing, almost any file fits some slip.
    let has_searched =
        |judged: &&JudgedRun| judged.solved.grid.starts_open() && !judged.explored().is_empty();
    if explains(None, runs.iter()) || !runs.iter().any(has_searched) {
        return None;
    }
    OutputSlip::ALL.into_iter().find(|&slip| explains(Some(slip), runs.iter()))
}

pub fn explains<'a>(
    slip: Option<OutputSlip>,
    runs: impl Iterator<Item = &'a &'a JudgedRun>,
) -> bool {
    runs.filter(|judged| judged.run.main.has_output() && judged.run.ending == Ending::Finished).all(
        |judged| {
            // A search that comes back to START drops the crumb that `main` left out.
            let may_lack_slip = judged.is_clean() || slip == Some(OutputSlip::StartMissing);
            judged.has_output_with(slip) || may_lack_slip && judged.has_output_with(None)
        },
    )
}
