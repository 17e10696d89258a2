//! A compiler that stays warm, to compile one submission after another. It never runs any of them.
//!
//! It reads a request from its folder when a line comes on its input, and then writes the file `reply`.
//! That begins with `C` before a compiled program, or with `E` before errors that each end in a zero byte.

use std::fs;
use std::io::{PipeWriter, Write};
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Mutex, PoisonError};

use tempfile::TempDir;

use super::compiling::{compile_stage, compile_watch, compiler_limit, out_of};
use crate::error::{Context, Result};
use crate::limits::Limits;
use crate::sandbox::{self, Policy, Process, ProcessEnd, Redirects, Sandbox, Watch};
use crate::scan::SourceError;

const CONTEXT: &str = "cannot talk to the compiler";

pub struct Server {
    process: Process,
    requests: PipeWriter,
    folder: TempDir,
}

pub struct Request<'a> {
    /// The name and the text of each file.
    pub files: &'a [(&'a str, &'a str)],
    pub line: &'a str,
}

pub enum Reply {
    Program(Vec<u8>),
    /// Each is a line, a column and a message, with spaces between them.
    Errors(Vec<String>),
    /// The compiler ran into a limit.
    Limit(SourceError),
    /// How it ended, and its last words.
    Died(String),
}

/// The servers that are idle.
#[derive(Default)]
pub struct Servers(Mutex<Vec<Server>>);

impl Servers {
    pub fn compile(
        &self,
        request: &Request<'_>,
        limits: &Limits,
        start: impl Fn() -> Result<Server>,
    ) -> Result<Reply> {
        let idle = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let compile = |server: Server| {
            let (reply, server) = server.compile(request, limits)?;
            idle().extend(server);
            Ok(reply)
        };
        let spare = idle().pop();
        // A warm server may have died while idle, or reached a limit through earlier sources.
        match spare.map(compile).transpose()? {
            None | Some(Reply::Limit(_) | Reply::Died(_)) => compile(start()?),
            Some(reply) => Ok(reply),
        }
    }
}

impl Server {
    /// The server is ended by the system when the thread that started it ends.
    pub fn start(
        command: Command,
        folder: TempDir,
        read: &[PathBuf],
        sandbox: &Sandbox,
    ) -> Result<Self> {
        let context = format!("cannot start {}", command.get_program().display());
        let (input, requests) = std::io::pipe().or_grader(&context)?;
        let redirects = Redirects { stdin: Some(input.into()), stdout: None };
        let policy = Policy::for_compiler(read, folder.path(), None);
        let process = Process::start(sandbox, command, redirects, &policy, Some(2000));
        Ok(Self { process: process.or_grader(&context)?, requests, folder })
    }

    /// Gives the reply, and the server too if it can be used again.
    fn compile(mut self, request: &Request<'_>, limits: &Limits) -> Result<(Reply, Option<Self>)> {
        let reply = self.folder.path().join("reply");
        for (name, text) in request.files {
            fs::write(self.folder.path().join(name), text).or_grader(CONTEXT)?;
        }
        // If it has died, the watch finds out why.
        let _ = writeln!(self.requests, "{}", request.line);
        let stage = || (!reply.exists()).then(|| compile_stage(limits));
        let watch = Watch { may_live_on: true, ..compile_watch(&stage, limits) };
        let (exit, _) = self.process.watch(&watch)?;
        sandbox::ensure_room(self.folder.path())?;
        if let Some(error) = compiler_limit(exit) {
            return Ok((Reply::Limit(error), None));
        }
        if exit != ProcessEnd::Done {
            let words = String::from_utf8_lossy(&self.process.finish().start).into_owned();
            return Ok((Reply::Died(format!("({exit}): {}", words.trim())), None));
        }
        let bytes = fs::read(&reply).and_then(|bytes| fs::remove_file(&reply).map(|()| bytes));
        Ok(match bytes.or_grader(CONTEXT)?.split_first() {
            Some((b'C', program)) => (Reply::Program(program.to_vec()), Some(self)),
            Some((b'E', errors)) => {
                let errors = String::from_utf8_lossy(errors);
                let errors = errors.split_terminator('\0').map(str::to_owned);
                (Reply::Errors(errors.collect()), Some(self))
            }
            _ => (Reply::Limit(out_of("memory")), None),
        })
    }
}

/// The line, the column and the message of one of a reply's errors.
pub fn parts_of_error(error: &str) -> (u32, usize, &str) {
    let mut parts = error.splitn(3, ' ');
    let mut number = || parts.next().and_then(|number| number.parse::<u32>().ok()).unwrap_or(0);
    (number(), number() as usize, parts.next().unwrap_or_default())
}
