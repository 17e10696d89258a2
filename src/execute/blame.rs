//! Decides whose fault a failure is, when it points at no line of the student's.
//!
//! It is the student's only if it happens twice running, and the control then gets through the same
//! stage under the same limits. Otherwise the work is tried again. If that never helps, the failure
//! becomes the grader's own error, which is never stored.

use std::sync::{OnceLock, PoisonError};
use std::time::Duration;

use crate::error::{Error, Result};
use crate::interrupt;
use crate::lang::Language;
use crate::limits::{Allowance, Limits};
use crate::record::Ending;
use crate::scan::Outline;
use crate::toolchain::{Build, CONTROL, Host, Program, Recording, control, kit, run_control};

const ADVICE: &str =
    "Check that TMPDIR lets programs run, and look at `ulimit -a` and the assignment's limits";
const MOST_TRIES: u32 = 5;
/// Each try after a fault of the machine's waits this much longer than the one before.
const PAUSE: Duration = Duration::from_millis(50);

/// The control, which is built when it is first needed.
pub struct Control<'a> {
    host: &'a Host,
    language: Language,
    limits: &'a Limits,
    program: OnceLock<Box<dyn Program + 'a>>,
}

impl<'a> Control<'a> {
    pub fn new(host: &'a Host, language: Language, limits: &'a Limits) -> Self {
        Self { host, language, limits, program: OnceLock::new() }
    }

    /// Does `work` until its result can be trusted. A result is trusted if it is not
    /// `is_unexplained`, or if it is the second unexplained one in a row and `control_passes`.
    ///
    /// `has_failed` says that the caller has already had the first unexplained result.
    pub fn settle<T>(
        &self,
        mut has_failed: bool,
        work: impl Fn() -> Result<T>,
        is_unexplained: impl Fn(&T) -> bool,
        control_passes: impl Fn() -> Result<()>,
    ) -> Result<T> {
        let mut trouble = "the machine fails now and then".to_owned();
        let mut pause = Duration::ZERO;
        for _ in 0..MOST_TRIES {
            std::thread::sleep(pause);
            interrupt::check()?;
            // Grading other submissions may be what overloaded the machine, so a second try has it
            // to itself.
            let (turns, is_first) = (&self.host.turns, !has_failed && pause.is_zero());
            let _shared = is_first.then(|| turns.read().unwrap_or_else(PoisonError::into_inner));
            let _alone = (!is_first).then(|| turns.write().unwrap_or_else(PoisonError::into_inner));
            let settled = match work() {
                Ok(result) if !is_unexplained(&result) => Ok(result),
                Ok(result) if has_failed => control_passes().map(|()| result),
                Ok(_) => {
                    has_failed = true;
                    continue;
                }
                Err(error) => Err(error),
            };
            match settled {
                Err(Error::Grader(cause)) => (trouble, has_failed) = (cause, false),
                settled => return settled,
            }
            pause += PAUSE;
        }
        Err(Error::Grader(trouble))
    }

    pub fn builds(&self) -> Result<Box<dyn Program + 'a>> {
        let toolchain = self.host.toolchain(self.language)?;
        let source = control(self.language, self.limits);
        let sandbox = &self.host.sandbox;
        let words = match toolchain.build(
            &Outline::of(&source),
            &CONTROL,
            Recording::Off,
            self.limits,
            sandbox,
        )? {
            Build::Ready(program) => return Ok(program),
            Build::Failed(errors) | Build::Unexplained(errors) => {
                errors.into_iter().map(|error| error.message).collect()
            }
            Build::Rejected(error) => error.message,
        };
        kit::discard(toolchain.kit());
        // What follows the first sentence is advice to a student.
        let words = words.split(". ").next().unwrap_or_default();
        Err(Error::Grader(format!(
            "a program that is known to be right cannot be built here: {words}\n{ADVICE}"
        )))
    }

    pub fn runs(&self, allowance: Allowance) -> Result<()> {
        let program = match self.program.get() {
            Some(program) => program,
            None => self.builds().map(|built| self.program.get_or_init(|| built))?,
        };
        let process = run_control(allowance, |job| program.launch(job))?;
        let words = match process.runs.first().map(|run| &run.ending) {
            Some(Ending::Finished) => return Ok(()),
            Some(Ending::Panicked { message, .. }) => message.clone(),
            Some(ending) if process.last_words.is_empty() => format!("{ending:?}"),
            _ => process.last_words,
        };
        Err(Error::Grader(format!(
            "a program that is known to be right cannot run here: {words}\n{ADVICE}"
        )))
    }
}
