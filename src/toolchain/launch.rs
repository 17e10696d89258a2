//! Runs one confined process on a job, whatever its language.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::session::{Log, Session, Waiting};
use super::{CLOCK_SLACK, ProcessRuns};
use crate::error::{Context, Result};
use crate::record::{self, Ending, Job, Mode, Run};
use crate::sandbox::{
    self, Death, Output, Policy, Process, ProcessEnd, Redirects, Role, Sandbox, Stage, Watch,
};
use crate::slot::log::{KEPT_OUTPUT, header};

/// How long a program may take to start, before its first input.
const STARTING_TIME: Duration = Duration::from_secs(4 * CLOCK_SLACK as u64);
/// Added to the memory limit, for the harness and the standard library.
const HARNESS_MB: u32 = 32;
const CONTEXT: &str = "cannot prepare the scratch folder";

/// What the programs of one language need in order to run.
pub struct Needs {
    pub role: Role,
    /// It opens the log by its path, and not as its standard input.
    pub opens_log_by_path: bool,
    /// It enforces the memory limit itself, and would not start under the system's limit.
    pub limits_own_heap: bool,
    /// Memory that it uses for itself, beyond what any program does.
    pub overhead_mb: u32,
    /// Its harness sends the solver's prints to the log. Whatever still comes through the pipe is the
    /// runtime's own, and is always worth keeping.
    pub prints_to_log: bool,
    /// A graded print goes to its real stdout, after a mark for each input.
    pub marks_stdout: bool,
    /// What its runtime prints before it aborts, and which ending that means. A solver that fakes
    /// these words only changes which failure it gets.
    pub last_words: &'static [(&'static str, Ending)],
}

pub struct Launch<'a> {
    pub sandbox: &'a Sandbox,
    pub needs: Needs,
    pub read: &'a [PathBuf],
    /// The submission's scratch folder.
    pub scratch: &'a Path,
    /// Stop at the first print. When several cases share a process, nothing shows which one printed.
    pub must_be_silent: bool,
    /// Where its process is kept, if its harness waits for another job.
    pub waiting: Option<&'a Waiting>,
}

pub enum Launched {
    Ran(ProcessRuns),
    /// It printed, though it had to be silent.
    Printed,
    /// It ended before the first input, with these words.
    NeverStarted(String),
}

impl Launched {
    /// For a process that need not be silent. If it gave no runs, it wiped the log or could not start.
    pub fn into_runs(self) -> ProcessRuns {
        match self {
            Self::Ran(process) => process,
            Self::NeverStarted(words) => ProcessRuns::unrecorded(Ending::Garbled, words),
            Self::Printed => ProcessRuns::unrecorded(Ending::Garbled, String::new()),
        }
    }
}

impl Launch<'_> {
    /// `command` is given the path of the shared log, which is also the process's standard input.
    pub fn run(&self, job: Job<'_>, command: impl FnOnce(&Path) -> Command) -> Result<Launched> {
        let (start, length) = job.to_log();
        let fill = |log: &mut Log, used: usize| {
            log.fill(&start, length, used).or_grader(format_args!(
                "cannot make a file of {} MB in the scratch folder (look at TMPDIR and `ulimit -f`)",
                length.div_ceil(1 << 20)
            ))
        };
        let session = match self.waiting.and_then(|waiting| waiting.take(job)) {
            Some((mut session, used)) => {
                fill(&mut session.log, used)?;
                let empty = |mut file: &File| file.set_len(0).and_then(|()| file.rewind());
                session.stdout.iter().try_for_each(empty).or_grader(CONTEXT)?;
                session.process.hold(false);
                session
            }
            None => {
                let file = tempfile::NamedTempFile::new_in(self.scratch).or_grader(CONTEXT)?;
                let mut log = Log { stdin: file.reopen().or_grader(CONTEXT)?, file, length };
                fill(&mut log, 0)?;
                let command = command(log.file.path());
                match self.start(job, log, command)? {
                    Ok(session) => session,
                    Err(cause) => return Ok(Launched::NeverStarted(cause.to_string())),
                }
            }
        };
        self.follow(session, job, start.len())
    }

    fn start(&self, job: Job<'_>, log: Log, command: Command) -> Result<io::Result<Session>> {
        let (needs, folder) = (&self.needs, tempfile::tempdir_in(self.scratch).or_grader(CONTEXT)?);
        self.sandbox.let_through(self.scratch).or_grader(CONTEXT)?;
        [folder.path(), log.file.path()]
            .iter()
            .try_for_each(|path| self.sandbox.share(path))
            .or_grader(CONTEXT)?;
        let policy = Policy {
            role: needs.role,
            read: self.read,
            folder: folder.path(),
            write: needs.opens_log_by_path.then_some(log.file.path()),
            data_mb: (!needs.limits_own_heap).then_some(memory_mb(job)),
            file_kb: file_kb(job),
        };
        let kept = (job.mode == Mode::FreshState || needs.prints_to_log).then_some(KEPT_OUTPUT + 1);
        let stdout =
            (needs.marks_stdout && job.keeps_stdout()).then(|| tempfile::tempfile_in(self.scratch));
        let stdout = stdout.transpose().or_grader(CONTEXT)?;
        let redirects = Redirects {
            stdin: Some(log.stdin.try_clone().or_grader(CONTEXT)?.into()),
            stdout: stdout
                .as_ref()
                .map(File::try_clone)
                .transpose()
                .or_grader(CONTEXT)?
                .map(Into::into),
        };
        let process = Process::start(self.sandbox, command, redirects, &policy, kept);
        Ok(process.map(|process| Session { process, log, folder, stdout }))
    }

    /// Watches the process on its job, whose events begin at the byte `start` of the log.
    fn follow(&self, mut session: Session, job: Job<'_>, start: usize) -> Result<Launched> {
        let Session { process, log, folder, stdout } = &mut session;
        let (needs, file_bytes) = (&self.needs, u64::from(file_kb(job)) << 10);
        let output_bytes = if self.must_be_silent {
            0
        } else {
            u64::from(job.largest_allowance().output_kb) << 10
        };
        let (exit, spent) = process.watch(&Watch {
            may_live_on: self.waiting.is_some(),
            stage: &|| stage(log.file.as_file(), job, self.waiting.is_some()),
            budget: job.budget,
            resident_mb: memory_mb(job) + (log.length >> 20) as u32 + needs.overhead_mb,
            output_bytes,
            folder: Some((folder.path(), file_bytes)),
        })?;
        let is_waiting = exit == ProcessEnd::Done && process.is_silent();
        let output = if is_waiting { Output::default() } else { process.finish() };
        sandbox::ensure_room(self.scratch)?;

        // What a runtime says as it dies does not break the silence.
        let has_only_died =
            self.must_be_silent && without_last_words(output.start.clone(), needs).is_empty();
        let said = said_at_end(&output, needs).filter(|_| has_only_died);
        let flooded = output.total > output_bytes && said.is_none();
        if flooded && self.must_be_silent {
            return Ok(Launched::Printed);
        }
        let failure = match said {
            None if flooded => Some(Ending::OutOfOutput),
            None => failure_of(exit, &output, needs)?,
            said => said,
        };
        let (head, events) = read_events(log.file.as_file(), start as u64, log.length)
            .or_grader("cannot read a record")?;
        let mut runs =
            record::decode(&head, &events, job.inputs, failure.as_ref().unwrap_or(&Ending::Exited));
        if let Some(file) = stdout {
            let printed =
                read_range(file, 0, file.metadata().map_or(0, |found| found.len()).min(file_bytes));
            record::add_stdout(&mut runs, &printed.or_grader("cannot read a record")?);
        }
        let is_only_run = runs.len() == 1;
        match runs.last_mut() {
            _ if exit == ProcessEnd::OutOfBudget => drop(runs.pop()),
            None => {
                return Ok(Launched::NeverStarted(format!(
                    "{} ({exit})",
                    String::from_utf8_lossy(&output.start).trim()
                )));
            }
            Some(last) => {
                // A run has not ended normally until its process has.
                if let Some(failure) = failure.filter(|_| flooded || !last.ending.is_fatal()) {
                    last.ending = failure;
                }
                if is_only_run && last.printed.is_empty() && job.mode == Mode::FreshState {
                    last.printed = without_last_words(output.start, needs);
                }
            }
        }
        runs.truncate(trusted(&runs, job.mode));
        let is_sound =
            runs.len() == job.inputs.len() && runs.iter().all(|run| !run.ending.is_fatal());
        if let Some(waiting) = self.waiting.filter(|_| is_waiting && is_sound) {
            waiting.keep(session, start + events.len(), job);
        }
        Ok(Launched::Ran(ProcessRuns { runs, spent, last_words: String::new() }))
    }
}

fn memory_mb(job: Job<'_>) -> u32 {
    let largest = job.largest_allowance();
    largest.memory_mb + largest.stack_mb + HARNESS_MB
}

/// The input and the answer may be files too, and must not count as output.
fn file_kb(job: Job<'_>) -> u32 {
    job.largest_allowance().output_kb + job.largest_size() as u32 / 64
}

/// How many of one process's runs cannot have been spoiled by those before them. The caller gives
/// the other inputs to a new process.
fn trusted(runs: &[Run], mode: Mode) -> usize {
    let mut has_run_away = false;
    let is_spoiled = |(at, run): (usize, &Run)| match run.ending {
        // The inputs before it used memory and output too.
        Ending::OutOfMemory | Ending::OutOfOutput => mode == Mode::FreshState && at > 0,
        // A runaway may be stopped while a library is being set up, and then any use of that throws.
        Ending::Panicked { .. } => has_run_away,
        _ => {
            has_run_away |= run.ending.is_runaway();
            false
        }
    };
    runs.iter().enumerate().position(is_spoiled).unwrap_or(runs.len())
}

/// `None` if the process ended normally.
fn failure_of(exit: ProcessEnd, output: &Output, needs: &Needs) -> Result<Option<Ending>> {
    Ok(Some(match exit {
        ProcessEnd::Done => return Ok(None),
        ProcessEnd::Ended(status) if status.success() => return Ok(None),
        ProcessEnd::Ended(status) => match sandbox::cause_of_death(status) {
            Some(Death::Killed) => return Err(sandbox::killed("the solver", status)),
            Some(Death::FileTooLarge) => Ending::OutOfOutput,
            None => said_at_end(output, needs).unwrap_or(Ending::Aborted),
        },
        ProcessEnd::OutOfMemory => Ending::OutOfMemory,
        ProcessEnd::OutOfOutput => Ending::OutOfOutput,
        ProcessEnd::OutOfTime | ProcessEnd::OutOfBudget => Ending::OutOfTime,
    }))
}

fn said_at_end(output: &Output, needs: &Needs) -> Option<Ending> {
    let said = needs.last_words.iter().find(|(words, _)| output.mentions_at_end(words));
    said.map(|(_, ending)| ending.clone())
}

/// What the runtime says as it dies is not something that the student printed.
fn without_last_words(mut printed: Vec<u8>, needs: &Needs) -> Vec<u8> {
    let is_runtimes = |line: &[u8]| {
        needs.last_words.iter().any(|(words, _)| String::from_utf8_lossy(line).contains(words))
    };
    let own = printed.split_inclusive(|&byte| byte == b'\n').take_while(|line| !is_runtimes(line));
    let length: usize = own.map(<[u8]>::len).sum();
    if length < printed.len() {
        printed.truncate(printed[..length].trim_ascii_end().len());
    }
    printed
}

fn read_range(mut log: &File, from: u64, to: u64) -> io::Result<Vec<u8>> {
    let length = to.saturating_sub(from);
    let mut bytes = Vec::with_capacity(length as usize);
    log.seek(SeekFrom::Start(from))?;
    log.take(length).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The header and the events. It reads no further than the log's own length, whatever the header
/// claims.
fn read_events(log: &File, from: u64, length: u64) -> io::Result<(Vec<u8>, Vec<u8>)> {
    let head = read_range(log, 0, 4 * header::HEADER_LEN as u64)?;
    let end = 4 * u64::from(record::word(&head, header::END).unwrap_or(0));
    Ok((head, read_range(log, from, end.min(length))?))
}

/// Reads from the log which input the solver is on, so that each input has its own time limit.
/// `None` once a harness that `may_wait` has done its job.
fn stage(log: &File, job: Job<'_>, may_wait: bool) -> Option<Stage> {
    let head = read_range(log, 0, 4 * header::RECENT as u64).unwrap_or_default();
    let word = |at: usize| record::word(&head, at).unwrap_or(0);
    let number = word(header::BEGUN).min(job.inputs.len() as u32);
    let time = number
        .checked_sub(1)
        .map_or(STARTING_TIME, |index| (job.allowance)(job.inputs[index as usize].size).time);
    let printed = u64::from(word(header::PRINTED_KB)) << 10;
    (!may_wait || word(header::IS_WAITING) == 0).then_some(Stage { number, time, printed })
}
