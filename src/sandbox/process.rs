//! A confined process, and the watch that is kept on it.

use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};
use std::{fmt, io};

use super::confinement::{Child, Monitor};
use super::output::{Drain, Output};
use super::{Policy, Redirects, Sandbox, Streams, Usage, os};
use crate::error::{Context, Error, Result};
use crate::interrupt;

const TICK: Duration = Duration::from_millis(10);
/// A process that lives on gives no signal when it is done, so its stage is read this often.
const SHORT_TICK: Duration = Duration::from_micros(500);
const MOST_THREADS: u64 = 80;
const MOST_FILES: usize = 100;
/// If a stage takes this many times its limit by the clock, and a minute more, the machine is too
/// busy to run it.
const STARVED: u32 = 100;

/// When this is dropped, the process is ended, and so is all that it started.
pub struct Process {
    child: Child,
    monitor: Monitor,
    drain: Option<Drain>,
    is_reaped: bool,
}

pub struct Watch<'a> {
    pub may_live_on: bool,
    /// Called at each tick, to learn the current stage. `None` means that the work is done,
    /// although the process lives on.
    pub stage: &'a dyn Fn() -> Option<Stage>,
    /// The time for all stages together.
    pub budget: Duration,
    pub resident_mb: u32,
    /// The most that it may print.
    pub output_bytes: u64,
    /// A folder to watch, and the most bytes that the files in it may have.
    pub folder: Option<(&'a Path, u64)>,
}

/// A part of a process's work that has a time limit of its own.
#[derive(Clone, Copy)]
pub struct Stage {
    pub number: u32,
    pub time: Duration,
    /// How much the process says that it has printed to the shared log.
    pub printed: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ProcessEnd {
    Ended(ExitStatus),
    Done,
    OutOfTime,
    OutOfBudget,
    OutOfMemory,
    OutOfOutput,
}

impl fmt::Display for ProcessEnd {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ended(status) => status.fmt(out),
            Self::Done => out.write_str("still running"),
            Self::OutOfTime | Self::OutOfBudget => out.write_str("out of time"),
            Self::OutOfMemory => out.write_str("out of memory"),
            Self::OutOfOutput => out.write_str("too much output"),
        }
    }
}

impl Process {
    /// Keeps the first `kept` bytes that it prints; with `None`, prints go nowhere. Its only
    /// variables are those set on `command`.
    pub fn start(
        sandbox: &Sandbox,
        command: Command,
        redirects: Redirects,
        policy: &Policy<'_>,
        kept: Option<usize>,
    ) -> io::Result<Self> {
        let (mut drain, mut output) = (None, None);
        if let Some(kept) = kept {
            let (reader, writer) = io::pipe()?;
            (drain, output) = (Some(Drain::start(reader, kept)?), Some(writer));
        }
        let child = sandbox.spawn(command, Streams { redirects, output }, policy)?;
        Ok(Self { monitor: Monitor::of(&child), child, drain, is_reaped: false })
    }

    /// Waits for the process, or for a limit. Also gives the time that it was charged.
    pub fn watch(&mut self, watch: &Watch<'_>) -> Result<(ProcessEnd, Duration)> {
        let mut meter = Meter::new(self.monitor.usage().map(|usage| usage.cpu));
        let (mut number, mut stage_began, mut stage_clock) = (0, Duration::ZERO, Instant::now());
        let mut printed_by_half_time = 0;
        let exit = loop {
            self.monitor.pause(if watch.may_live_on { SHORT_TICK } else { TICK });
            interrupt::check()?;
            if let Some(status) = self.child.try_wait().or_grader("cannot wait for a process")? {
                break ProcessEnd::Ended(status);
            }
            let Some(stage) = (watch.stage)() else { break ProcessEnd::Done };
            if watch.may_live_on && meter.last_look.elapsed() < TICK {
                continue;
            }
            let usage = self.monitor.usage();
            let spent = meter.advance(usage.as_ref());
            if stage.number > number {
                (number, stage_began, stage_clock) = (stage.number, spent, Instant::now());
            }
            let piped = self.drain.as_ref().map_or(0, Drain::total);
            let in_stage = spent.saturating_sub(stage_began);
            if in_stage < stage.time / 2 {
                printed_by_half_time = piped + stage.printed;
            }
            if piped > watch.output_bytes
                || watch.folder.is_some_and(|(folder, most)| self.is_overfull(folder, most))
            {
                break ProcessEnd::OutOfOutput;
            } else if usage.is_some_and(|usage| {
                usage.resident_mb > watch.resident_mb.into() || usage.threads > MOST_THREADS
            }) {
                break ProcessEnd::OutOfMemory;
            } else if in_stage > stage.time {
                // A solver that prints short lines without end runs out of time long before it
                // reaches the output limit. If it is still printing, the prints are the better
                // thing to tell its student about.
                break if piped + stage.printed > printed_by_half_time + 4096 {
                    ProcessEnd::OutOfOutput
                } else {
                    ProcessEnd::OutOfTime
                };
            } else if spent > watch.budget {
                break ProcessEnd::OutOfBudget;
            } else if stage_clock.elapsed() > stage.time * STARVED + Duration::from_secs(60) {
                return Err(Error::Grader(
                    "the machine is too busy to run the submission; try fewer --jobs".to_owned(),
                ));
            }
        };
        Ok((exit, meter.spent()))
    }

    pub fn is_silent(&self) -> bool {
        self.drain.as_ref().is_none_or(|drain| drain.total() == 0)
    }

    /// Holds it still while nobody watches it, or lets it go on. Says whether that could be done.
    pub fn hold(&self, is_held: bool) -> bool {
        os::hold(&self.child, is_held)
    }

    /// A file that was deleted takes room for as long as the process holds it.
    fn is_overfull(&self, folder: &Path, most_bytes: u64) -> bool {
        let entries =
            std::fs::read_dir(folder).into_iter().flatten().flatten().take(MOST_FILES + 1);
        let listed = entries.map(|entry| entry.metadata().map_or(0, |found| found.len()));
        let sizes: Vec<u64> =
            listed.chain(self.monitor.deleted_files(folder, most_bytes)).collect();
        sizes.len() > MOST_FILES || sizes.into_iter().fold(0, u64::saturating_add) > most_bytes
    }

    /// Ends it, and gives what it printed.
    pub fn finish(&mut self) -> Output {
        self.end();
        self.drain.as_ref().map(Drain::finish).unwrap_or_default()
    }

    fn end(&mut self) {
        if !std::mem::replace(&mut self.is_reaped, true) {
            os::kill(&mut self.child);
            let _ = self.child.wait();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

/// Measures the time that a process is charged: its CPU time and its sleep. Waiting for a core is
/// free, so that a busy machine changes no verdict.
struct Meter {
    cpu_before: Duration,
    cpu: Duration,
    asleep: Duration,
    last_look: Instant,
}

impl Meter {
    fn new(cpu_before: Option<Duration>) -> Self {
        let cpu_before = cpu_before.unwrap_or_default();
        Self { cpu_before, cpu: cpu_before, asleep: Duration::ZERO, last_look: Instant::now() }
    }

    /// Where the process's usage cannot be seen, all the time that has passed is charged.
    fn advance(&mut self, usage: Option<&Usage>) -> Duration {
        let passed = std::mem::replace(&mut self.last_look, Instant::now()).elapsed();
        if usage.is_none_or(|usage| usage.is_asleep) {
            // The grader itself may have been held up, or stopped, since its last look.
            self.asleep += passed.min(4 * TICK);
        }
        self.cpu = usage.map_or(self.cpu, |usage| usage.cpu);
        self.spent()
    }

    fn spent(&self) -> Duration {
        self.cpu.saturating_sub(self.cpu_before) + self.asleep
    }
}
