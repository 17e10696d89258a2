//! One confined process, with its shared log and its folder.
//!
//! Starting Python takes longer than a whole sweep. So its harness waits when a job is done, and is
//! held still until the next. It only ever moves on to inputs that students see less of.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::sync::{Mutex, PoisonError};

use tempfile::{NamedTempFile, TempDir};

use crate::record::{Job, Mode};
use crate::sandbox::Process;
use crate::slot::log::header;

pub struct Session {
    // It comes first, so that it has ended by the time that its files are removed.
    pub process: Process,
    pub log: Log,
    pub folder: TempDir,
    /// It has one if what it prints is graded.
    pub stdout: Option<File>,
}

pub struct Log {
    pub file: NamedTempFile,
    /// The process's standard input, which is kept at the end, so that a solver finds it empty.
    pub stdin: File,
    pub length: u64,
}

impl Log {
    /// Writes a job's `start`, and leaves zeros after it. `used` is how much an earlier job has written.
    pub fn fill(&mut self, start: &[u8], length: u64, used: usize) -> io::Result<()> {
        // A process that has the file mapped would die if it shrank.
        self.length = self.length.max(length);
        self.stdin.set_len(self.length)?;
        // A waiting harness goes on once its word of the header is cleared, so that comes last.
        let (head, rest) = start.split_at(4 * (header::IS_WAITING + 1));
        self.stdin.seek(SeekFrom::Start(head.len() as u64))?;
        self.stdin.write_all(rest)?;
        self.stdin.write_all(&vec![0; used.saturating_sub(start.len())])?;
        self.stdin.rewind()?;
        self.stdin.write_all(head)?;
        self.stdin.seek(SeekFrom::End(0)).map(drop)
    }
}

/// How much a student is shown of a job's runs, from most to least.
#[derive(PartialEq, PartialOrd)]
enum Secrecy {
    Shown,
    Swept,
    Hidden,
}

/// What decides whether a process that has run one job may run another.
struct Terms {
    secrecy: Secrecy,
    /// A process's limits, and where its stdout goes, are fixed when it starts.
    fixed: ([u32; 3], bool),
}

impl Terms {
    fn of(job: Job<'_>) -> Self {
        let secrecy = match job.mode {
            Mode::SharedState => Secrecy::Swept,
            _ if job.inputs.iter().all(|input| input.is_hidden) => Secrecy::Hidden,
            _ => Secrecy::Shown,
        };
        let allowed = job.largest_allowance();
        Self {
            secrecy,
            fixed: ([allowed.memory_mb, allowed.stack_mb, allowed.output_kb], job.keeps_stdout()),
        }
    }
}

/// A program's process that waits for a job, if there is one, with the bytes of its log that are in use.
#[derive(Default)]
pub struct Waiting(Mutex<Option<(Session, usize, Terms)>>);

impl Waiting {
    /// If the process may not run this job, it is ended.
    pub fn take(&self, job: Job<'_>) -> Option<(Session, usize)> {
        let (session, used, before) =
            self.0.lock().unwrap_or_else(PoisonError::into_inner).take()?;
        let next = Terms::of(job);
        (next.secrecy > before.secrecy && next.fixed == before.fixed).then_some((session, used))
    }

    /// `job` is the one that it has just done.
    pub fn keep(&self, session: Session, used: usize, job: Job<'_>) {
        let terms = Terms::of(job);
        if terms.secrecy < Secrecy::Hidden && session.process.hold(true) {
            *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some((session, used, terms));
        }
    }
}
