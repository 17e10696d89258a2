//! Grades one submission.

mod blame;
mod build;
mod command;
mod faults;
mod outcome;
mod runner;
mod shrink;
mod single;
mod sweep;

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

pub use faults::faults;
pub use single::{Single, run_once};

use build::build;
use runner::MazeRunner;

use crate::assignment::{Assignment, Rule};
use crate::cache;
use crate::error::{Error, Result};
use crate::grade::{Adjustment, Grade, Status, VERSION};
use crate::intake;
use crate::reference::{self, SolvedMaze};
use crate::scan::{Source, SourceError};
use crate::toolchain::Host;

/// A grade, and each case's `.out`. It is stored without its points.
#[derive(Serialize, Deserialize)]
pub struct Outcome {
    pub grade: Grade,
    pub outs: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Scope {
    Everything,
    /// No sweep, and all detail even for a pass.
    CasesInFull,
}

pub struct Grader<'a> {
    pub assignment: &'a Assignment,
    host: &'a Host,
    scope: Scope,
    /// A digest of all that an outcome depends on, but for the source and its toolchain.
    identity: String,
    sweep: OnceLock<Result<Vec<Arc<SolvedMaze>>>>,
}

impl<'a> Grader<'a> {
    /// Refuses an assignment on which a right solution could lose points.
    pub fn new(assignment: &'a Assignment, host: &'a Host, scope: Scope) -> Result<Self> {
        if let Some(fault) = faults(assignment).into_iter().next() {
            return Err(Error::Input(fault));
        }
        let settings = &assignment.settings;
        let cases: Vec<_> = assignment
            .cases
            .iter()
            .map(|case| (&case.name, case.hidden, case.solved.grid.to_file()))
            .collect();
        let rules: Vec<Rule> = settings.rules().collect();
        // Two builds of one version may grade differently.
        let build = std::env::current_exe().ok().and_then(|path| cache::stamp(&path));
        let setting =
            (settings.kind, settings.order(), settings.backtrack, settings.limits, rules, scope);
        let languages = &settings.submission.languages;
        let identity =
            cache::key(&(VERSION, build, setting, languages, cases, host.sandbox.protections()))
                .to_string();
        Ok(Self { assignment, host, scope, identity, sweep: OnceLock::new() })
    }

    /// The same for two sources only if their outcomes are.
    pub fn key(&self, source: &Source) -> Result<blake3::Hash> {
        // A language that is not allowed is never compiled, so its compiler need not be there.
        let is_allowed = self.assignment.settings.submission.allows(source.language);
        let toolchain = is_allowed.then(|| self.host.toolchain(source.language)).transpose()?;
        Ok(cache::key(&(&self.identity, toolchain.map(|toolchain| toolchain.version()), source)))
    }

    /// Where several files could be the submission, the best one counts. Gives it with its points.
    /// `other_files` describes what else was handed in, for when there is no source.
    pub fn best_of(
        &self,
        sources: &[Source],
        other_files: &[String],
        adjustments: &[Adjustment],
        use_stored: bool,
    ) -> Result<Outcome> {
        let mut outcomes: Vec<Outcome> =
            sources.iter().map(|source| self.outcome(source, use_stored)).collect::<Result<_>>()?;
        outcomes.iter_mut().for_each(|outcome| outcome.grade.score(self.assignment, adjustments));
        let best = outcomes
            .into_iter()
            .rev()
            .max_by_key(|outcome| (outcome.grade.earned(), outcome.grade.status == Status::Graded));
        Ok(best.unwrap_or_else(|| {
            self.ungraded(Status::Missing, &intake::no_solution(other_files), adjustments)
        }))
    }

    /// Turns the grader's own failure into a result that says so.
    pub fn or_grader_error(&self, outcome: Result<Outcome>) -> Result<Outcome> {
        match outcome {
            Err(Error::Grader(cause)) => Ok(self.ungraded(Status::GraderError, &cause, &[])),
            other => other,
        }
    }

    /// A result with no source to it.
    pub fn ungraded(&self, status: Status, reason: &str, adjustments: &[Adjustment]) -> Outcome {
        let mut grade =
            Grade::new(self.assignment, status, None, vec![SourceError::without_place(reason)]);
        grade.score(self.assignment, adjustments);
        grade.protections = self.host.sandbox.protections();
        Outcome { grade, outs: Vec::new() }
    }

    fn outcome(&self, source: &Source, use_stored: bool) -> Result<Outcome> {
        let key = self.key(source)?;
        if use_stored && let Some(outcome) = self.host.cache.get(key) {
            return Ok(outcome);
        }
        let mut outcome = std::thread::scope(|scope| {
            // The first submission's compile hides the cost of this.
            if self.scope == Scope::Everything && self.sweep.get().is_none() {
                let _ = std::thread::Builder::new().spawn_scoped(scope, || self.sweep());
            }
            self.examine(source)
        })?;
        outcome.grade.protections = self.host.sandbox.protections();
        self.host.cache.put(key, &outcome);
        Ok(outcome)
    }

    fn sweep(&self) -> Result<&[Arc<SolvedMaze>]> {
        let mazes = self.sweep.get_or_init(|| {
            let (kind, order) = (self.assignment.kind(), self.assignment.settings.order());
            let mut mazes = reference::sweep(kind, order);
            mazes.extend(reference::large_mazes(kind, order)?.into_iter().map(Arc::new));
            Ok(mazes)
        });
        mazes.as_deref().map_err(Clone::clone)
    }

    fn examine(&self, source: &Source) -> Result<Outcome> {
        let built = match build(source, &self.assignment.settings, self.host)? {
            Ok(built) => built,
            Err((status, errors)) => {
                return Ok(Outcome {
                    grade: Grade::new(self.assignment, status, Some(source), errors),
                    outs: Vec::new(),
                });
            }
        };
        let runner = MazeRunner::new(&built, &self.assignment.settings);
        // Hidden cases come last, in processes of their own, so that they affect nothing shown.
        let cases = |hidden: bool| {
            let group = self.assignment.cases.iter().filter(|case| case.hidden == hidden);
            runner.run_cases(group.map(|case| &case.solved))
        };
        let visible = cases(false)?;
        let sweep = (self.scope == Scope::Everything)
            .then(|| sweep::run(&runner, self.sweep()?, &visible))
            .transpose()?;
        let runs = [visible, cases(true)?].into_iter().flatten().collect();
        Ok(outcome::Results { assignment: self.assignment, outline: &built.outline, runs, sweep }
            .into_outcome())
    }
}
