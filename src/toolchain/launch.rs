//! Runs one confined process on a job, whatever its language.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::{CLOCK_SLACK, ProcessRuns};
use crate::error::{Context, Result};
use crate::record::{self, Ending, Job, Mode, Run};
use crate::sandbox::{
    self, Death, Output, Policy, Process, ProcessEnd, Redirects, Role, Sandbox, Stage, TICK, Watch,
};
use crate::slot::log::{KEPT_OUTPUT, header};

/// How long a program may take to start, before its first input.
const STARTING_TIME: Duration = Duration::from_secs(4 * CLOCK_SLACK as u64);
/// Added to the memory limit, for the harness and the standard library.
const HARNESS_MB: u32 = 32;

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
}

pub enum Launched {
    Ran(ProcessRuns),
    /// It printed, though it had to be silent.
    Printed,
    /// It ended before the first input, with these words.
    NeverStarted(String),
}

impl Launch<'_> {
    /// `command` is given the path of the shared log, which is also the process's standard input.
    pub fn run(&self, job: Job<'_>, command: impl FnOnce(&Path) -> Command) -> Result<Launched> {
        let context = "cannot prepare the scratch folder";
        let folder = tempfile::tempdir_in(self.scratch).or_grader(context)?;
        let log = tempfile::NamedTempFile::new_in(self.scratch).or_grader(context)?;
        let (start, length) = job.to_log();
        let stdin = fill(log.path(), &start, length).or_grader(format_args!(
            "cannot make a file of {} MB in the scratch folder (look at TMPDIR and `ulimit -f`)",
            length.div_ceil(1 << 20)
        ))?;
        self.sandbox.let_through(self.scratch).or_grader(context)?;
        [folder.path(), log.path()]
            .iter()
            .try_for_each(|path| self.sandbox.share(path))
            .or_grader(context)?;

        let largest = job.largest_allowance();
        let needs = &self.needs;
        let memory_mb = largest.memory_mb + largest.stack_mb + HARNESS_MB;
        let policy = Policy {
            role: needs.role,
            read: self.read,
            folder: folder.path(),
            write: needs.opens_log_by_path.then_some(log.path()),
            data_mb: (!needs.limits_own_heap).then_some(memory_mb),
            // The input and the answer may be files too, and must not count as output.
            file_kb: largest.output_kb + job.largest_size() as u32 / 64,
        };
        let kept = (job.mode == Mode::FreshState || needs.prints_to_log).then_some(KEPT_OUTPUT + 1);
        let keeps_stdout = needs.marks_stdout && job.inputs.iter().any(|input| input.keeps_stdout);
        let stdout = keeps_stdout
            .then(|| tempfile::tempfile_in(self.scratch))
            .transpose()
            .or_grader(context)?;
        let copy = stdout.as_ref().map(File::try_clone).transpose().or_grader(context)?;
        let mut process = match Process::start(
            self.sandbox,
            command(log.path()),
            Redirects { stdin: Some(stdin.into()), stdout: copy.map(Into::into) },
            &policy,
            kept,
        ) {
            Ok(process) => process,
            Err(cause) => return Ok(Launched::NeverStarted(cause.to_string())),
        };
        let output_bytes = if self.must_be_silent { 0 } else { u64::from(largest.output_kb) << 10 };
        let (exit, spent) = process.watch(&Watch {
            tick: TICK,
            stage: &|| Some(stage(log.as_file(), job)),
            budget: job.budget,
            resident_mb: memory_mb + (length >> 20) as u32 + needs.overhead_mb,
            output_bytes,
            folder: Some((folder.path(), u64::from(policy.file_kb) << 10)),
        })?;
        let output = process.finish();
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
        let (head, events) = read_events(log.as_file(), start.len() as u64, length)
            .or_grader("cannot read a record")?;
        let mut runs =
            record::decode(&head, &events, job.inputs, failure.as_ref().unwrap_or(&Ending::Exited));
        if let Some(file) = &stdout {
            let printed = read_range(
                file,
                0,
                file.metadata().map_or(0, |found| found.len()).min(u64::from(policy.file_kb) << 10),
            );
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
        Ok(Launched::Ran(ProcessRuns { runs, spent, last_words: String::new() }))
    }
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
        ProcessEnd::Ended(status) if status.success() => return Ok(None),
        ProcessEnd::Ended(status) => match sandbox::cause_of_death(status) {
            Some(Death::Killed) => return Err(sandbox::killed("the solver", status)),
            Some(Death::FileTooLarge) => Ending::OutOfOutput,
            None => said_at_end(output, needs).unwrap_or(Ending::Aborted),
        },
        ProcessEnd::OutOfMemory => Ending::OutOfMemory,
        ProcessEnd::OutOfOutput => Ending::OutOfOutput,
        ProcessEnd::OutOfTime | ProcessEnd::OutOfBudget | ProcessEnd::Done => Ending::OutOfTime,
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

/// Gives a handle at the end of the file, so that a solver that reads stdin finds it empty.
fn fill(path: &Path, start: &[u8], length: u64) -> io::Result<File> {
    let mut file = fs::OpenOptions::new().read(true).write(true).open(path)?;
    file.write_all(start)?;
    file.set_len(length)?;
    file.seek(SeekFrom::End(0))?;
    Ok(file)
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
fn stage(log: &File, job: Job<'_>) -> Stage {
    let head = read_range(log, 0, 4 * header::RECENT as u64).unwrap_or_default();
    let word = |at: usize| record::word(&head, at).unwrap_or(0);
    let number = word(header::BEGUN).min(job.inputs.len() as u32);
    let time = number
        .checked_sub(1)
        .map_or(STARTING_TIME, |index| (job.allowance)(job.inputs[index as usize].size).time);
    Stage { number, time, printed: u64::from(word(header::PRINTED_KB)) << 10 }
}
