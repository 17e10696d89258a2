//! The ways in which the file that `main` writes can differ from the trail that the search left.

use super::MainRun;
use crate::exercise::maze::grid::TRAIL;
use crate::exercise::maze::reference::Board;
use crate::exercise::{Diagnosis, Mistake, first_difference};
use crate::record::Call;
use crate::scan::Outline;
use crate::slot::log::KEPT_OUTPUT;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OutputSlip {
    OtherFile,
    Console,
    Nothing,
    StartMissing,
    /// The values are right, and their spelling or spacing is not.
    Format,
    Transposed,
    Maze,
    /// The file holds an array that the search never touched.
    Blank,
}

impl OutputSlip {
    /// Where a file fits several, the first is taken.
    pub const ALL: [Self; 8] = [
        Self::OtherFile,
        Self::Console,
        Self::Nothing,
        Self::Format,
        Self::StartMissing,
        Self::Transposed,
        Self::Maze,
        Self::Blank,
    ];

    pub fn diagnosis(self) -> Diagnosis {
        let where_to = "Write to the file that `args[1]` names: give that name to `StdOut.setFile`, and then print with `StdOut`.";
        let layout = "Write a line for each row, with `true ` or `false ` for each of its cells.";
        let which = "Hand the writer the same array of crumbs that `takeStep` was given.";
        let (id, message, hint) = match self {
            Self::OtherFile => (
                Mistake::OutputMisplaced,
                "You write the crumbs to another file than the one you are given.",
                where_to,
            ),
            Self::Console => (
                Mistake::OutputMisplaced,
                "You print the crumbs on the console, and not in the output file.",
                where_to,
            ),
            Self::Nothing => (Mistake::OutputMissing, "Nothing reaches the output file.", where_to),
            Self::StartMissing => (
                Mistake::StartNotMarked,
                "START gets no crumb.",
                "`main` drops START's crumb before it calls `takeStep`, unless START is a wall.",
            ),
            Self::Format => (
                Mistake::WrongOutputFormat,
                "Your file has the right crumbs, but in another format.",
                layout,
            ),
            Self::Transposed => (
                Mistake::WrongOutputFormat,
                "Your file has a line for each column, and not for each row.",
                layout,
            ),
            Self::Maze => (
                Mistake::WrongArrayWritten,
                "You write the maze to the output file, and not the crumbs.",
                which,
            ),
            Self::Blank => (
                Mistake::WrongArrayWritten,
                "You write an array that has none of the search's crumbs.",
                which,
            ),
        };
        Diagnosis::new(id, message, hint)
    }
}

impl MainRun {
    /// Whether the output is the trail on the board, with this slip or with none.
    pub fn is_written_with(
        &self,
        slip: Option<OutputSlip>,
        board: &Board<'_>,
        printed: &[u8],
    ) -> bool {
        let grid = board.grid;
        let crumbs = Vec::from_iter(board.picture.iter().map(|&square| square == TRAIL));
        let right = grid.out(&board.picture);
        let is_right = |text: &str| first_difference(&right, text).is_none();
        let holds = |wanted: &dyn Fn(usize) -> bool| {
            self.texts(grid).any(|text| values(&text).into_iter().eq((0..grid.size()).map(wanted)))
        };
        let is_empty = self.texts(grid).all(|text| text.trim().is_empty());
        let side = grid.cols as usize;
        match slip {
            None => self.texts(grid).any(|text| is_right(&text)),
            Some(OutputSlip::OtherFile) => {
                is_empty && values(&String::from_utf8_lossy(&self.other_file)).ends_with(&crumbs)
            }
            Some(OutputSlip::Console) => {
                let (text, wanted) = (String::from_utf8_lossy(printed), squeezed(&right));
                is_empty && (squeezed(&text).contains(&wanted) || printed.len() > KEPT_OUTPUT)
            }
            Some(OutputSlip::Nothing) => is_empty,
            Some(OutputSlip::Format) => holds(&|cell| crumbs[cell]),
            Some(OutputSlip::StartMissing) => holds(&|cell| cell > 0 && crumbs[cell]),
            Some(OutputSlip::Transposed) => {
                grid.is_square() && holds(&|cell| crumbs[cell % side * side + cell / side])
            }
            Some(OutputSlip::Maze) => {
                holds(&|cell| grid.is_open(cell) && !board.states[cell].blocked)
                    || holds(&|cell| grid.is_open(cell))
            }
            Some(OutputSlip::Blank) => holds(&|_| false) || holds(&|cell| cell == 0),
        }
    }
}

/// The booleans in a text, however they are spelled and spaced.
fn values(text: &str) -> Vec<bool> {
    let short = text.to_lowercase().replace("true", "t").replace("false", "f");
    let value = |ch: char| matches!(ch, 't' | '1' | 'f' | '0').then_some(matches!(ch, 't' | '1'));
    short.chars().filter_map(value).collect()
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}

/// The line to look at. `writer` is the last call that `main` made after the search.
pub fn line_of_slip(
    outline: &Outline<'_>,
    slip: Option<OutputSlip>,
    writer: Option<Call<'_>>,
    main: &MainRun,
) -> Option<u32> {
    let first_with = |words: &str, from: u32| {
        let mut lines = (1..).zip(outline.source.text.lines()).skip_while(|&(line, _)| line < from);
        lines
            .find(|(_, text)| text.split("//").next().is_some_and(|code| code.contains(words)))
            .map(|(line, _)| line)
    };
    let declared_on = writer.and_then(Call::declared_on);
    match slip {
        Some(OutputSlip::OtherFile) => {
            first_with(main.wrote_elsewhere.as_deref()?, 1).or(writer?.line())
        }
        Some(OutputSlip::Console) => {
            let line = first_with("System.out", declared_on?);
            line.filter(|&line| outline.function_on_line(line) == writer.map(Call::name))
                .or(declared_on)
        }
        Some(OutputSlip::Maze | OutputSlip::Blank) => writer?.line(),
        Some(OutputSlip::StartMissing) => None,
        Some(OutputSlip::Nothing | OutputSlip::Format | OutputSlip::Transposed) | None => {
            declared_on
        }
    }
}
