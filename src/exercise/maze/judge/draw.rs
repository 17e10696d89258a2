//! Makes the pictures of a judged run.

use super::JudgedRun;
use crate::exercise::maze::Kind;
use crate::exercise::maze::drawing::{Action, Replay, ShownMove, Track, View, Window};
use crate::exercise::maze::grid::{Grid, TRAIL};
use crate::exercise::maze::reference::Board;
use crate::exercise::maze::run::Misuse;
use crate::scan::Source;
use crate::slot::recorder::{Change, Move};
use crate::text;

/// A replay keeps this many moves on each side of the first difference.
const MOVES_AROUND: usize = 200;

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
        View { expected, actual: window.draw(grid, |cell| self.picture[cell]), misstep, window }
    }

    pub fn replay(&self, source: &Source) -> Replay {
        let grid = &self.solved.grid;
        let (ours, theirs) = (&self.run.moves, &self.solved.expected.moves);
        let (student, reference) = (shown_moves(grid, ours), shown_moves(grid, theirs));
        let pairs = student.iter().zip(&reference);
        let alike = pairs
            .take_while(|((_, one), (_, other))| {
                (one.cell, one.action) == (other.cell, other.action)
            })
            .count();
        let difference = if self.is_clean() { 0 } else { alike };
        let focus = student.get(difference).or(reference.get(difference)).or(student.last());
        let window = Window::around(focus.map_or(grid.start, |(_, made)| made.cell), grid);
        let kept = difference.saturating_sub(MOVES_AROUND)..difference + MOVES_AROUND;
        let track = |moves: &[Move], shown: &[(usize, ShownMove)]| {
            let before = shown.get(kept.start).map_or(moves.len(), |&(at, _)| at);
            let board = Board::after(grid, &moves[..before]);
            Track {
                squares: window.draw(grid, |cell| replay_square(&board, cell)),
                moves: shown
                    .iter()
                    .skip(kept.start)
                    .take(kept.len())
                    .map(|&(_, made)| made)
                    .collect(),
                goes_on: shown.len() > kept.end,
            }
        };
        let student = track(ours, &student);
        let mut reference = track(theirs, &reference);
        reference.moves.iter_mut().for_each(|made| made.line = 0);
        let lines: Vec<&str> = source.text.lines().collect();
        let code = student.moves.iter().filter_map(|made| {
            let line = lines.get((made.line as usize).checked_sub(1)?)?;
            Some((made.line.to_string(), text::one_line(&text::shorten(line.trim(), 160))))
        });
        Replay {
            code: code.collect(),
            start: grid.start,
            skipped: kept.start,
            opens_at: if self.is_clean() { 0 } else { difference - kept.start + 1 },
            student,
            reference,
            window,
        }
    }
}

fn replay_square(board: &Board<'_>, cell: usize) -> char {
    match (board.picture[cell], board.grid.is_open(cell)) {
        (_, false) => '#',
        (TRAIL, _) => TRAIL,
        _ if board.states[cell].explored_at > 0 => '-',
        _ => ' ',
    }
}

/// The moves that a replay shows, with their indexes. Moves that depend on a solver's style are
/// left out, so that two right searches show the same.
fn shown_moves(grid: &Grid, moves: &[Move]) -> Vec<(usize, ShownMove)> {
    let mut board = Board::new(grid);
    let shown = |(at, made): (usize, &Move)| {
        let cell = made.cell as usize;
        let had_trail = board.picture[cell] == TRAIL;
        let explored = board.apply(made);
        let action = match (grid.kind, had_trail, board.picture[cell] == TRAIL) {
            (Kind::HanselGretel, false, true) => Action::Crumb,
            (Kind::HanselGretel, true, false) => Action::Erase,
            (Kind::Escape, false, true) => Action::Dot,
            (Kind::Escape, true, false) => Action::Undot,
            (Kind::Escape, ..) if explored => Action::Flag,
            (Kind::Escape, ..) if made.change == Change::Mark(false) => Action::Unflag,
            (Kind::HanselGretel | Kind::Escape, ..) => return None,
        };
        Some((at, ShownMove { cell: grid.cell(cell), action, line: made.line }))
    };
    moves.iter().enumerate().filter_map(shown).collect()
}
