//! Grades one part: builds its submission, has the exercise examine it, and scores what was found.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::Outcome;
use crate::assignment::Assignment;
use crate::contract::Declarations;
use crate::error::Result;
use crate::execute::{CaseRunner, build};
use crate::exercise::Scope;
use crate::grade::{Adjustment, Grade, Status};
use crate::scan::{Source, SourceError};
use crate::toolchain::Host;
use crate::{VERSION, cache};

/// About what the runs of a sweep take.
const SWEEP_BYTES: usize = 12 << 20;

pub struct PartGrader<'a> {
    pub assignment: &'a Assignment,
    pub host: Host,
    scope: Scope,
    /// A digest of all that an outcome depends on, except for the source and its compiler.
    identity: String,
    has_begun_sweep: AtomicBool,
}

impl<'a> PartGrader<'a> {
    pub fn new(assignment: &'a Assignment, host: Host, scope: Scope) -> Self {
        keep_freed_memory();
        let settings = &assignment.settings;
        let cases =
            assignment.cases.iter().map(|case| (&case.name, case.hidden, &case.expected.input));
        // Two builds of one version may grade differently.
        let build = std::env::current_exe().ok().and_then(|path| cache::stamp(&path));
        let other_parts = host.known.parts.iter().map(|part| {
            let declarations = part.interface().into_iter().flat_map(|all| &all.by_language);
            (part.title, Vec::from_iter(declarations.map(Declarations::stub)))
        });
        let identity = cache::key(&(
            (VERSION, build, host.sandbox.protections()),
            (assignment.exercise.identity(), settings.limits, &settings.submission.languages),
            (Vec::from_iter(cases), scope, Vec::from_iter(other_parts)),
        ));
        Self {
            assignment,
            host,
            scope,
            identity: identity.to_string(),
            has_begun_sweep: AtomicBool::new(false),
        }
    }

    /// It is asked after the compile, since it waits for the sweep's inputs.
    fn ensure_sound(&self) -> Result<()> {
        // One case alone need not add up, so `keep_only` has checked the whole assignment.
        if self.scope == Scope::Everything { self.assignment.ensure_sound() } else { Ok(()) }
    }

    /// Two sources that have the same key have the same outcome.
    pub fn key(&self, source: &Source) -> Result<blake3::Hash> {
        // A language that is not allowed is never compiled, so its compiler need not be there.
        let is_allowed = self.assignment.settings.submission.allows(source.language);
        let toolchain = is_allowed.then(|| self.host.toolchain(source.language)).transpose()?;
        Ok(cache::key(&(&self.identity, toolchain.map(|toolchain| toolchain.version()), source)))
    }

    /// Grades each file that could be the submission, and gives the best outcome, with its points.
    pub fn best_of(
        &self,
        sources: &[Source],
        waivers: &[Adjustment],
        use_stored: bool,
    ) -> Result<Option<Outcome>> {
        let outcomes = sources.iter().map(|source| self.outcome(source, use_stored)).collect();
        let mut outcomes: Vec<Outcome> = self.ensure_sound().and(outcomes)?;
        let scheme = self.assignment.scheme();
        outcomes.iter_mut().for_each(|outcome| outcome.grade.score(&scheme, waivers));
        Ok(outcomes
            .into_iter()
            .rev()
            .max_by_key(|outcome| (outcome.grade.earned(), outcome.grade.status == Status::Graded)))
    }

    /// An outcome for when no source was graded.
    pub fn ungraded(&self, status: Status, reason: &str) -> Outcome {
        let errors = vec![SourceError::without_place(reason)];
        let mut grade = Grade::not_run(self.assignment.contract().name, status, None, errors);
        grade.score(&self.assignment.scheme(), &[]);
        grade.protections = self.host.sandbox.protections();
        Outcome { grade, outs: Vec::new() }
    }

    fn outcome(&self, source: &Source, use_stored: bool) -> Result<Outcome> {
        let key = self.key(source)?;
        if use_stored && let Some(outcome) = self.host.cache.get(key) {
            return Ok(outcome);
        }
        let mut outcome = std::thread::scope(|scope| {
            // The sweep's inputs are made while the first submission compiles, which hides their cost.
            if self.scope == Scope::Everything && !self.has_begun_sweep.swap(true, Relaxed) {
                let room = Vec::with_capacity(SWEEP_BYTES);
                let prepare = || {
                    self.assignment.exercise.prepare_sweep();
                    touch_and_free(room);
                };
                let _ = std::thread::Builder::new().spawn_scoped(scope, prepare);
            }
            self.examine(source)
        })?;
        outcome.grade.protections = self.host.sandbox.protections();
        self.host.cache.put(key, &outcome);
        Ok(outcome)
    }

    fn examine(&self, source: &Source) -> Result<Outcome> {
        let Assignment { exercise, cases, .. } = self.assignment;
        let contract = exercise.contract();
        let runner = match build(source, self.assignment.requirements(), &self.host)? {
            Ok(built) => CaseRunner::new(built),
            Err(why) => {
                return Ok(Outcome {
                    grade: Grade::not_built(contract, source, why),
                    outs: Vec::new(),
                });
            }
        };
        self.ensure_sound()?;
        let mut findings = exercise.examine(&runner, cases, self.scope)?;
        let outs = findings.cases.iter_mut().map(|case| std::mem::take(&mut case.out)).collect();
        Ok(Outcome { grade: Grade::examined(contract, source, cases, findings), outs })
    }
}

/// Each step of grading frees some megabytes that the next one needs again, and glibc would hand them
/// back to the system every time. Once it has seen one larger block freed, it keeps them: see
/// `M_MMAP_THRESHOLD` in mallopt(3). The block is never touched, so it takes no memory.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(16 << 20)));
}

/// The first use of each page of memory is slow. Freed, this block goes back to the thread that
/// reserved it, whose sweep then finds the pages ready.
fn touch_and_free(mut block: Vec<u8>) {
    block.resize(block.capacity(), 1);
    drop(std::hint::black_box(block));
}
