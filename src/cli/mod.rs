//! Arguments and exit codes. There is one thin file for each command.

mod assignment;
mod check;
mod grade;
mod init;
mod job;
mod one_input;
mod outputs;
mod rerun;
mod solve;
mod submission;
mod watch;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::error::{Context, Error, Result};
use crate::interrupt;
use crate::text::printable;

const EXAMPLES: &str = "\
Examples:
  gretel init my-maze --assignment escape     start a project
  gretel check my-maze                        grade it
  gretel grade submissions.zip --out results  grade a class
  gretel assignment new ladder --reference Ladder.java
                                              make an assignment from your own solution

Exit codes: 0 done; 1 less than full marks, or doubts under --strict; 2 a wrong call or input; 3 the grader failed";

/// An autograder for recursion assignments, in Rust, Java and Python
#[derive(Parser)]
#[command(name = "gretel", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Ignore stored results
    #[arg(long, global = true)]
    no_cache: bool,
}

#[derive(Subcommand)]
enum Command {
    Check(check::CheckCommand),
    Grade(grade::GradeCommand),
    Solve(solve::SolveCommand),
    Rerun(rerun::RerunCommand),
    Init(init::InitCommand),
    /// Make, verify and bundle an assignment of your own
    #[command(subcommand)]
    Assignment(assignment::AssignmentCommand),
    #[command(hide = true)]
    Job(job::JobCommand),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Exit {
    Done = 0,
    FellShort = 1,
    BadInput = 2,
    GraderFailed = 3,
    Interrupted = 130,
}

impl Exit {
    fn done_if(all_is_well: bool) -> Self {
        if all_is_well { Self::Done } else { Self::FellShort }
    }
}

pub fn run_command_line() -> ExitCode {
    #[cfg(windows)]
    let _ = colored::control::set_virtual_terminal(true);
    interrupt::survive_file_size_limit();
    let Arguments { command, no_cache } = Arguments::parse();
    let exit = match command {
        Command::Check(check) => check.run(!no_cache),
        Command::Grade(grade) => grade.run(!no_cache),
        Command::Solve(solve) => solve.run(),
        Command::Rerun(rerun) => rerun.run(),
        Command::Init(init) => init.run(),
        Command::Assignment(command) => command.run(),
        Command::Job(job) => job.run(),
    };
    ExitCode::from(exit.unwrap_or_else(|error| error_to_stderr(&error)) as u8)
}

fn error_to_stderr(error: &Error) -> Exit {
    line_to_stderr(&format!("gretel: {error}"));
    match error {
        Error::Input(_) => Exit::BadInput,
        Error::Grader(_) => Exit::GraderFailed,
        Error::Interrupted => Exit::Interrupted,
    }
}

/// Writes the text unchanged. It is no error if the reader has gone, as `head` does early.
fn write_stdout(text: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(cause) if cause.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.or_grader("cannot write the output"),
    }
}

fn line_to_stdout(line: &str) -> Result<()> {
    write_stdout(&format!("{}\n", printable(line)))
}

fn line_to_stderr(line: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(line));
}
