//! Makes the replay of a judged run: both searches move by move, and the student's calls.

use std::collections::HashMap;

use super::JudgedRun;
use super::call_guide::CallGuide;
use super::parting::{Moment, Parting};
use crate::exercise::maze::Kind;
use crate::exercise::maze::drawing::{
    Action, EventKind, Replay, ShownCall, ShownEvent, ShownMove, Track, Window,
};
use crate::exercise::maze::grid::{Direction, Grid, TRAIL};
use crate::exercise::maze::reference::Board;
use crate::record::{Call, Ending};
use crate::scan::Source;
use crate::slot::recorder::{Change, Move};
use crate::text;

/// A replay keeps this many moves on each side of the first difference.
const MOVES_AROUND: usize = 200;
/// It keeps this many of the calls that are under way at each of them, from the innermost.
const CALLS_KEPT: usize = 12;

impl JudgedRun {
    pub fn replay(&self, parting: Option<&Parting<'_>>, source: &Source) -> Replay {
        let (grid, guide) = (&self.solved.grid, CallGuide::of(self));
        let (ours, theirs) = (&self.run.moves, &self.solved.expected.moves);
        let (student, reference) = (shown_moves(grid, ours), shown_moves(grid, theirs));
        let shown_before = |at: usize| student.partition_point(|&(other, _)| other < at);
        let difference = match parting.map(|parting| parting.moment) {
            None => 0,
            Some(Moment::Move(at) | Moment::Return(_, at)) => shown_before(at),
            Some(Moment::Ending) => student.len(),
        };
        let kept = difference.saturating_sub(MOVES_AROUND)..difference + MOVES_AROUND;
        let focus = student.get(difference).or(reference.get(difference)).or(student.last());
        let both = [&student, &reference].map(|shown| shown.iter().take(kept.end).skip(kept.start));
        let window = Window::around(focus.map_or(grid.start, |(_, made)| made.cell), grid)
            .holding(both.into_iter().flatten().map(|(_, made)| made.cell), grid);
        let track = |moves: &[Move], shown: &[(usize, ShownMove)]| {
            let before = shown.get(kept.start).map_or(moves.len(), |&(at, _)| at);
            let board = Board::after(grid, &moves[..before]);
            let earlier = shown
                .iter()
                .take(kept.start)
                .filter_map(|(_, made)| Some((grid.index(made.cell)?, made.way?)));
            let ways: HashMap<usize, Direction> = earlier.collect();
            Track {
                squares: window.draw(grid, |cell| replay_square(&board, cell)),
                ways: window.draw(grid, |cell| ways.get(&cell).map_or(' ', |way| way.arrow())),
                moves: shown
                    .iter()
                    .take(kept.end)
                    .skip(kept.start)
                    .map(|&(_, made)| made)
                    .collect(),
                goes_on: shown.len() > kept.end,
            }
        };

        let mut calls = ShownCalls::default();
        let mut student_track = track(ours, &student);
        for (made, &(at, _)) in student_track.moves.iter_mut().zip(student.iter().skip(kept.start))
        {
            let is_step = matches!(made.action, Action::Crumb | Action::Flag);
            made.line = if is_step { guide.chooser_of(at) } else { guide.line_of(at) }.unwrap_or(0);
            made.call = calls.add(guide.calls.mover(at));
        }
        let mut events = Vec::new();
        if let Some(&Parting { line, moment, .. }) = parting {
            let (after, line) = (difference - kept.start, line.unwrap_or(0));
            let is_shown =
                |at: usize| student.get(difference).is_some_and(|&(other, _)| other == at);
            let call = match moment {
                Moment::Move(at) if is_shown(at) => {
                    student_track.moves[after].line = line;
                    None
                }
                // Flagging an exit is a move that is not shown.
                Moment::Move(at) => Some(guide.calls.mover(at)),
                Moment::Return(call, _) => Some(call),
                Moment::Ending => None,
            };
            events.extend(call.map(|call| {
                let cell = call.and_then(|call| guide.cell_of(call));
                ShownEvent { after, kind: EventKind::Call, cell, line, call: calls.add(call) }
            }));
        }
        if self.run.ending != Ending::Finished && !student_track.goes_on {
            events.extend(self.last_events(&guide, student_track.moves.len(), parting, &mut calls));
        }

        let lines: Vec<&str> = source.text.lines().collect();
        let code = student_track.moves.iter().filter_map(|made| {
            let line = lines.get((made.line as usize).checked_sub(1)?)?;
            Some((made.line.to_string(), text::one_line(&text::shorten(line.trim(), 160))))
        });
        let cells = window
            .rows
            .clone()
            .flat_map(|row| window.cols.clone().map(move |col| (row * grid.cols + col) as usize));
        Replay {
            code: code.collect(),
            start: grid.start,
            drops_crumbs: grid.kind.spec().drops_crumbs,
            goals: cells.filter(|&cell| grid.is_goal(cell)).map(|cell| grid.cell(cell)).collect(),
            skipped: kept.start,
            opens_at: if parting.is_some() { difference - kept.start + 1 } else { 0 },
            student: student_track,
            reference: track(theirs, &reference),
            events,
            calls: calls.shown,
            window,
        }
    }

    /// How a run ended that did not finish: a crash, or a round of the calls that never end.
    fn last_events(
        &self,
        guide: &CallGuide<'_>,
        after: usize,
        parting: Option<&Parting<'_>>,
        calls: &mut ShownCalls,
    ) -> Vec<ShownEvent> {
        let mut event = |kind: EventKind, call: Option<Call<'_>>, line: Option<u32>| {
            let cell = self
                .run
                .cell_outside()
                .or(self.run.wall_written())
                .or(call.and_then(|call| guide.cell_of(call)));
            ShownEvent { after, kind, cell, line: line.unwrap_or(0), call: calls.add(call) }
        };
        let mut cycle = if self.run.runs_away() { guide.calls.cycle() } else { Vec::new() };
        if !cycle.is_empty() {
            // The round begins with the call that the first difference names.
            let blamed = cycle
                .iter()
                .position(|call| Some(call.line()) == parting.map(|parting| parting.line));
            cycle.rotate_left(blamed.unwrap_or(0));
            return cycle
                .into_iter()
                .map(|call| event(EventKind::Circle, Some(call), call.line()))
                .collect();
        }
        let call = guide.calls.unfinished().filter(|_| guide.calls.is_complete());
        let kind =
            if self.run.cell_outside().is_some() { EventKind::Outside } else { EventKind::Crash };
        vec![event(kind, call, self.run.ending.line().or(call.and_then(Call::declared_on)))]
    }
}

#[derive(Default)]
struct ShownCalls {
    shown: Vec<ShownCall>,
    /// The index in `shown` of each call that is there, by its number.
    indexes: HashMap<usize, usize>,
}

impl ShownCalls {
    /// Adds the call and its nearest callers, and gives its index.
    fn add(&mut self, call: Option<Call<'_>>) -> Option<usize> {
        let stack = Vec::from_iter(call?.stack().take(CALLS_KEPT));
        stack.into_iter().rev().fold(None, |caller, call| {
            let index = *self.indexes.entry(call.number).or_insert(self.shown.len());
            match self.shown.get_mut(index) {
                Some(shown) => shown.caller = shown.caller.or(caller),
                None => {
                    let (text, line) = (call.to_string(), call.line().unwrap_or(0));
                    self.shown.push(ShownCall { text, line, depth: call.depth(), caller });
                }
            }
            Some(index)
        })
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
        let (index, cell) = (made.cell as usize, grid.cell(made.cell as usize));
        let (had_trail, came_from) = (board.picture[index] == TRAIL, board.way_in(index));
        let explored = board.apply(made);
        let action = match (grid.kind, had_trail, board.picture[index] == TRAIL) {
            (Kind::HanselGretel, false, true) => Action::Crumb,
            (Kind::HanselGretel, true, false) => Action::Erase,
            (Kind::Escape, false, true) => Action::Dot,
            (Kind::Escape, true, false) => Action::Undot,
            (Kind::Escape, ..) if explored => Action::Flag,
            (Kind::Escape, ..) if made.change == Change::Mark(false) => Action::Unflag,
            (Kind::HanselGretel | Kind::Escape, ..) => return None,
        };
        let arrives = explored || action == Action::Dot && grid.is_goal(index);
        let way = came_from.filter(|_| arrives).and_then(|from| grid.cell(from).direction_to(cell));
        Some((at, ShownMove { cell, action, line: 0, step: board.explored.len(), way, call: None }))
    };
    moves.iter().enumerate().filter_map(shown).collect()
}
