//! Judges a run on a maze: its verdict, the rules that it breaks, and the mistake behind it.
//!
//! Nothing here starts a process, touches a file or prints.

mod call_guide;
mod call_rules;
mod diagnosis;
mod draw;
mod explain;
mod mutant;
mod parting;
mod replay;
#[cfg(test)]
mod tests;
mod trace;

use std::collections::HashSet;
use std::sync::Arc;

pub use call_rules::{idle_backtrack, missing_recursion};
pub use diagnosis::{Evidence, diagnose, diagnose_size};
pub use mutant::{Mutant, Plan};
pub use trace::Breach;

use super::reference::{Board, Search, SolvedMaze};
use super::run::MazeRun;
use crate::exercise::{Rule, Verdict, first_difference};
use crate::record::Ending;

/// The last accesses of a search that goes in circles in a corridor cover no more cells than this.
const MOST_CIRCLED_CELLS: usize = 20;

/// One run on one maze, judged.
#[derive(Debug, Clone)]
pub struct JudgedRun {
    pub solved: Arc<SolvedMaze>,
    pub run: MazeRun,
    pub verdict: Verdict,
    /// Where it breaks the enforced rules. A wrong exploration comes before an early dot.
    pub breaches: Vec<Breach>,
    /// These two are kept only if they are not the expected ones, since the sweep has thousands of runs.
    explored: Option<Vec<u32>>,
    picture: Option<Vec<char>>,
    /// Its moves seem to break a rule, but they did not make the output that `main` wrote. The real
    /// search may have happened where gretel could not see it, so no rule is charged.
    pub is_unclear: bool,
}

impl JudgedRun {
    pub fn judge(solved: Arc<SolvedMaze>, run: MazeRun, rules: &[Rule]) -> Self {
        let (board, mut breaches) = trace::follow(&solved, &run);
        breaches.retain(|breach| rules.contains(&breach.rule));
        let is_right = solved.right_searches().any(|right| output_is(right, &board, &run));
        let written = run.main.picture(&solved.grid);
        let is_unclear =
            !breaches.is_empty() && written.as_ref().is_some_and(|trail| *trail != board.picture);
        if is_unclear {
            breaches.clear();
        }
        let picture = written.filter(|_| !is_right || is_unclear).unwrap_or(board.picture);
        let verdict = Verdict::of(&run.ending, is_right);
        let explored =
            Some(board.explored).filter(|explored| *explored != solved.expected.explored);
        let picture = Some(picture).filter(|picture| *picture != solved.expected.picture);
        Self { verdict, breaches, explored, picture, is_unclear, run, solved }
    }

    /// The cells, in the order it explored them.
    pub fn explored(&self) -> &[u32] {
        self.explored.as_ref().unwrap_or(&self.solved.expected.explored)
    }

    /// The squares at the end, with a dot on each one of its trail.
    pub fn picture(&self) -> &[char] {
        self.picture.as_ref().unwrap_or(&self.solved.expected.picture)
    }

    pub fn is_clean(&self) -> bool {
        self.verdict == Verdict::Pass && self.breaches.is_empty() && !self.is_unclear
    }

    /// Whether it reached a limit on one of the sweep's large mazes before it made any wrong move.
    /// A right solver that draws or copies the maze at every step does that too.
    pub fn is_inconclusive(&self) -> bool {
        // Drawing the maze takes so many accesses that it looks like running away. But it covers
        // more cells.
        let is_drawing = |breach: &Breach| {
            let cells: HashSet<&u32> = self.run.last_accessed.iter().collect();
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
        self.run.main.out(&self.solved).unwrap_or_else(|| self.solved.grid.out(self.picture()))
    }
}

fn output_is(right: &Search, board: &Board<'_>, run: &MazeRun) -> bool {
    if run.main.has_output() {
        return run.main.wrote(right, board);
    }
    // Two pictures that differ can still give the same `.out`, but only in white space at a row's end.
    let is_alike = |(ours, theirs): (&char, &char)| {
        ours == theirs || ours.is_whitespace() && theirs.is_whitespace()
    };
    let out = |picture: &[char]| board.grid.out(picture);
    board.picture == right.picture
        || right.picture.iter().zip(&board.picture).all(is_alike)
            && first_difference(&out(&right.picture), &out(&board.picture)).is_none()
}
