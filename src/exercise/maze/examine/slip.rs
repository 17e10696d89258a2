//! Looks for the one slip behind a solver's failures.

use std::sync::Arc;

use itertools::Itertools;

use super::runner::MazeRunner;
use super::sweep::{self, Swept};
use super::write_up::WriteUp;
use crate::error::Result;
use crate::execute::CaseRunner;
use crate::exercise::examiner::{Examiner, Judged};
use crate::exercise::maze::{JudgedRun, SolvedMaze};
use crate::exercise::repair::{self, Clues, Search, Trial};
use crate::exercise::{Diagnosis, Mistake, Mistakes, Rule};
use crate::record::Mode;
use crate::scan::{Solver, may_keep_state, reached_from};
use crate::value::Value;

/// Hundreds of variants are run on the failing maze, which would take too long on a larger one.
const LARGEST_FAILING: usize = 2500;
/// No larger maze is used to tell a repair from luck.
const LARGEST_TRIED: usize = 200;

/// Whether these mistakes have a price of their own.
fn are_priced(mistakes: &Mistakes) -> bool {
    mistakes.explain_all && mistakes.named.iter().all(|named| named.id.default_price().is_some())
}

/// Some mistakes are mended by moving or adding code, so a search for a slip would only cost time.
pub fn may_explain(mistakes: &Mistakes) -> bool {
    use Mistake::*;
    let needs_more = |named: &Diagnosis| {
        matches!(
            named.id,
            WrongOrder | DeadEndsNotErased | DeadEndsNotBlocked | OutputMissing | FailsOnLargeMazes
        )
    };
    !(are_priced(mistakes) && mistakes.named.iter().any(needs_more))
}

/// Mistakes that have a price keep it, and gain the line. Other names may be only of what the slip leads to.
pub fn added_to(mut mistakes: Mistakes, line: u32) -> Mistakes {
    if !are_priced(&mistakes) {
        return Mistakes { named: vec![Diagnosis::slip("your solver", line)], explain_all: true };
    }
    if let Some(last) = mistakes.named.last_mut() {
        last.hint += &format!(" A small change at line {line} is all that it takes.");
        last.line = Some(line);
    }
    mistakes
}

/// The slip's line. `found` is all that is known of the solver, and `mazes` are the sweep's.
pub fn find(
    runner: &MazeRunner<'_, '_>,
    found: &WriteUp<'_>,
    swept: &Swept,
    mazes: &[Arc<SolvedMaze>],
) -> Result<Option<u32>> {
    let (outline, cases) = (found.outline, || found.cases.iter().map(|(_, judged)| judged));
    let solver = Solver::of(outline, runner.setup.kind.contract()).map(|solver| solver.function);
    let failure = swept.smallest.iter().chain(cases()).find(|judged| !judged.is_clean());
    let failure = failure.filter(|judged| judged.solved.grid.size() <= LARGEST_FAILING);
    let (Some(solver), Some(failure)) = (solver, failure) else { return Ok(None) };

    // Java's `main` makes each run slow. It is needed only if the search alone is right, or relies on it.
    let is_in_search =
        !swept.failures.is_empty() && runner.can_run(Mode::SharedState)(&failure.solved.grid);
    let is_reached = reached_from(outline, &[solver]);
    let is_suspect = |start: usize| is_reached(start) || !is_in_search;
    let mode = if is_in_search && !may_keep_state(outline, solver) {
        Mode::SharedState
    } else {
        Mode::FreshState
    };
    let can_run = runner.can_run(mode);
    let known = swept.failures.iter().chain(cases()).sorted_by_key(|judged| judged.is_clean());
    let others = known.map(Judged::expected).chain(repair::spread(mazes).cloned());
    let search = Search {
        functions: outline.functions.iter().positions(|each| is_suspect(each.body.start)).collect(),
        calls: failure.run.calls(),
        clues: Clues {
            values: vec![Value::Text(" .#".to_owned())],
            crash_line: failure.run.ending.line(),
            line: failure.parting(outline).and_then(|parting| parting.line),
            ..Clues::default()
        },
        failing: failure.expected(),
        others: others
            .filter(|maze| maze.grid.size() <= LARGEST_TRIED && can_run(&maze.grid))
            .collect(),
        mode,
    };
    let broken = found.broken_rules().filter(|rule| !rule.is_on_trace()).collect_vec();
    let test = |copy: &CaseRunner<'_>| {
        whole_test(&MazeRunner { case_runner: copy, ..*runner }, found, mazes, &broken)
    };
    repair::find(runner, &search, &test)
}

/// Whether the copy passes every case and the sweep, and breaks no rules but those that are `broken`.
fn whole_test(
    copy: &MazeRunner<'_, '_>,
    found: &WriteUp<'_>,
    mazes: &[Arc<SolvedMaze>],
    broken: &[Rule],
) -> Result<Trial> {
    let (cases, all): (Vec<_>, Vec<_>) =
        found.cases.iter().map(|(case, judged)| (*case, judged.expected())).unzip();
    let runs = copy.run(&all, Mode::FreshState, None, |judged| !judged.is_clean())?;
    let failed = |judged: Option<&JudgedRun>| Trial::failed(judged.map(|judged| judged.verdict));
    if !runs.iter().all(JudgedRun::is_clean) {
        return Ok(failed(runs.last()));
    }
    let swept = sweep::run(copy, mazes, &runs)?;
    if !swept.failures.is_empty() || !swept.is_complete {
        return Ok(failed(swept.failures.first()));
    }
    let outline = copy.case_runner.outline();
    let again =
        WriteUp { outline, cases: cases.into_iter().zip(runs).collect(), sweep: None, ..*found };
    Ok(if again.broken_rules().all(|rule| broken.contains(&rule)) {
        Trial::Passes
    } else {
        Trial::Fails
    })
}
