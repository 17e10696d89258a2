//! From a maze and a record to a verdict and its reasons. No processes, files or printing.

mod diagnosis;
mod drawing;
mod explain;
mod mutant;
mod output;
mod trace;

use std::collections::HashSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use diagnosis::{Diagnosis, diagnose, diagnose_size};
pub use drawing::{Replay, View};
pub use mutant::Mutant;
pub use output::{diff, first_difference};
pub use trace::Breach;

use crate::assignment::{Rule, Settings};
use crate::maze::read_trail;
use crate::record::{Ending, Run};
use crate::reference::{Board, Search, SolvedMaze};

/// A search that goes in circles in a corridor touches no more cells than this in its last steps.
const MOST_CIRCLED_CELLS: usize = 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Pass,
    WrongOutput,
    Crash,
    StackOverflow,
    Timeout,
    MemoryLimit,
    OutputLimit,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::WrongOutput => "wrong-output",
            Self::Crash => "crash",
            Self::StackOverflow => "stack-overflow",
            Self::Timeout => "timeout",
            Self::MemoryLimit => "memory-limit",
            Self::OutputLimit => "output-limit",
        }
    }

    fn of(ending: &Ending, output_is_right: bool) -> Self {
        match ending {
            Ending::Finished if output_is_right => Self::Pass,
            Ending::Finished => Self::WrongOutput,
            Ending::Panicked { .. }
            | Ending::Outside { .. }
            | Ending::OnWall { .. }
            | Ending::Exited
            | Ending::Aborted
            | Ending::Garbled => Self::Crash,
            Ending::OutOfAccesses | Ending::OutOfTime => Self::Timeout,
            Ending::OutOfStack => Self::StackOverflow,
            Ending::OutOfMemory => Self::MemoryLimit,
            Ending::OutOfOutput => Self::OutputLimit,
        }
    }
}

/// One run on one maze, judged.
#[derive(Debug, Clone)]
pub struct JudgedRun {
    pub solved: Arc<SolvedMaze>,
    pub run: Run,
    pub verdict: Verdict,
    /// The enforced rules that it breaks, in their order of precedence.
    pub breaches: Vec<Breach>,
    /// The squares at the end, with a dot on each one of its trail.
    pub picture: Vec<char>,
    /// Its moves seem to break a rule, but did not make its output. So they may not be its search.
    pub is_unclear: bool,
}

impl JudgedRun {
    pub fn judge(solved: Arc<SolvedMaze>, run: Run, settings: &Settings) -> Self {
        let (board, mut breaches) = trace::follow(&solved, &run);
        breaches.retain(|breach| settings.enforces(breach.rule));
        let is_right = solved.right_searches().any(|right| output_is(right, &board, &run));
        let written = run
            .written
            .last()
            .and_then(|bytes| read_trail(&solved.grid, &output::written(&solved.grid, bytes)));
        let is_unclear =
            !breaches.is_empty() && written.as_ref().is_some_and(|trail| *trail != board.picture);
        if is_unclear {
            breaches.clear();
        }
        let picture = written.filter(|_| !is_right || is_unclear).unwrap_or(board.picture);
        let verdict = Verdict::of(&run.ending, is_right);
        Self { verdict, breaches, picture, is_unclear, run, solved }
    }

    pub fn is_clean(&self) -> bool {
        self.verdict == Verdict::Pass && self.breaches.is_empty() && !self.is_unclear
    }

    /// Whether it met a limit on one of the sweep's large mazes before it made any wrong move. A
    /// right solver that draws or copies the maze at every step does that.
    pub fn is_inconclusive(&self) -> bool {
        // Drawing takes so many steps that it passes for running away, but it covers more cells.
        let is_drawing = |breach: &Breach| {
            let cells: HashSet<&u32> = self.run.last_touched.iter().collect();
            breach.kind == trace::BreachKind::RunsAway && cells.len() > MOST_CIRCLED_CELLS
        };
        self.solved.is_large
            && match self.run.ending {
                Ending::OutOfAccesses => self.breaches.iter().all(is_drawing),
                Ending::OutOfTime
                | Ending::OutOfMemory
                | Ending::OutOfStack
                | Ending::OutOfOutput => self.breaches.is_empty(),
                _ => false,
            }
    }

    pub fn breach(&self, rule: Rule) -> Option<&Breach> {
        self.breaches.iter().find(|breach| breach.rule == rule)
    }

    /// The student's `.out`.
    pub fn out(&self) -> String {
        let grid = &self.solved.grid;
        let expected = || self.solved.expected_out();
        let mut written = self.run.written.iter().rev().map(|bytes| output::written(grid, bytes));
        let right = written.clone().find(|text| first_difference(&expected(), text).is_none());
        right.or_else(|| written.next()).unwrap_or_else(|| grid.out(&self.picture))
    }
}

fn output_is(right: &Search, board: &Board<'_>, run: &Run) -> bool {
    let grid = board.grid;
    let is_same = |out: &str| first_difference(&grid.out(&right.picture), out).is_none();
    if run.written.is_empty() {
        // Different pictures can be the same text, but only by white space at the end of a row.
        let is_blank = |(ours, theirs): (&char, &char)| {
            ours == theirs || ours.is_whitespace() && theirs.is_whitespace()
        };
        return board.picture == right.picture
            || right.picture.iter().zip(&board.picture).all(is_blank)
                && is_same(&grid.out(&board.picture));
    }
    let was_dropped = |cell: usize| {
        right.picture[cell] == grid.squares[cell] || board.states[cell].explored_at > 0
    };
    (0..grid.size()).all(was_dropped)
        && run.written.iter().any(|bytes| is_same(&output::written(grid, bytes)))
}
