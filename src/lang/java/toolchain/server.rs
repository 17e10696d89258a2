//! A JVM that stays warm to compile one submission after another. It never runs any of them.

use std::fs;
use std::io::{PipeWriter, Write};
use std::path::Path;

use tempfile::TempDir;

use super::jdk::{Jdk, copy_runtime};
use super::without_package;
use crate::contract::{GivenClass, OwnTypes};
use crate::error::{Context, Error, Result};
use crate::files;
use crate::limits::Limits;
use crate::sandbox::{self, Policy, Process, ProcessEnd, Redirects, Sandbox};
use crate::scan::{Outline, Source, SourceError};
use crate::toolchain::compiling::{compile_stage, compile_watch, compiler_limit, out_of};

/// The end of the advice on an error that concerns one of the course's classes.
pub const AS_GIVEN: &str = "counts as your instructor wrote it, whatever your own copy has.";

pub struct Server {
    process: Process,
    requests: PipeWriter,
    folder: TempDir,
}

pub struct Request<'a> {
    /// The source as it was handed in, for showing errors.
    pub source: &'a Source,
    /// The text that is compiled.
    pub text: &'a str,
    /// Says how to rewrite the text, and which method is the solver.
    pub line: &'a str,
    pub given_class: Option<&'a GivenClass>,
    pub course: &'a OwnTypes,
}

pub enum Reply {
    Classes(Vec<u8>),
    Errors(Vec<SourceError>),
    /// The compiler ran into a limit.
    Limit(SourceError),
}

impl Server {
    /// The server is ended by the system when the thread that started it ends.
    pub fn start(jdk: &Jdk, kit: &Path, limits: &Limits, sandbox: &Sandbox) -> Result<Self> {
        let folder = files::scratch()?;
        copy_runtime(kit, folder.path()).or_grader("cannot write to the scratch folder")?;
        let policy = Policy::for_compiler(&jdk.folders, folder.path(), None);
        let mut command = jdk.java(".".as_ref(), limits.compile_memory_mb / 2);
        command.arg("GretelCompiler");
        let (input, requests) = std::io::pipe().or_grader("cannot start Java")?;
        let redirects = Redirects { stdin: Some(input.into()), stdout: None };
        let process = Process::start(sandbox, command, redirects, &policy, Some(2000))
            .or_grader("cannot start Java")?;
        Ok(Self { process, requests, folder })
    }

    /// Gives the reply, and the server too if it can be used again.
    pub fn compile(
        mut self,
        request: &Request<'_>,
        limits: &Limits,
    ) -> Result<(Reply, Option<Self>)> {
        let context = "cannot talk to the Java compiler";
        let reply = self.folder.path().join("reply");
        fs::write(self.folder.path().join("source"), request.text).or_grader(context)?;
        let given =
            request.course.given.iter().map(|file| {
                format!("{}\0{}\0", file.name, without_package(file).replace('\0', " "))
            });
        fs::write(self.folder.path().join("given"), String::from_iter(given)).or_grader(context)?;
        // If it has died, the watch finds out why.
        let _ = writeln!(self.requests, "{}", request.line);
        let (exit, _) = self
            .process
            .watch(&compile_watch(&|| (!reply.exists()).then(|| compile_stage(limits)), limits))?;
        sandbox::ensure_room(self.folder.path())?;
        if let Some(error) = compiler_limit(exit) {
            return Ok((Reply::Limit(error), None));
        }
        if exit != ProcessEnd::Done {
            let words = String::from_utf8_lossy(&self.process.finish().start).into_owned();
            return Err(Error::Grader(format!(
                "the Java compiler failed ({exit}): {}",
                words.trim()
            )));
        }
        let bytes = fs::read(&reply)
            .and_then(|bytes| fs::remove_file(&reply).map(|()| bytes))
            .or_grader(context)?;
        Ok(match bytes.split_first() {
            Some((b'C', classes)) => (Reply::Classes(classes.to_vec()), Some(self)),
            Some((b'E', errors)) => {
                let errors = String::from_utf8_lossy(errors);
                (
                    Reply::Errors(
                        errors
                            .split_terminator('\0')
                            .map(|error| source_error(error, request))
                            .collect(),
                    ),
                    Some(self),
                )
            }
            _ => (Reply::Limit(out_of("memory")), None),
        })
    }
}

/// Reads one error of a reply. It has three parts, split by spaces: the line, the column counted
/// from the line's end, and the message.
fn source_error(error: &str, request: &Request<'_>) -> SourceError {
    let source = request.source;
    let mut parts = error.splitn(3, ' ');
    let mut number = || parts.next().and_then(|number| number.parse::<u32>().ok()).unwrap_or(0);
    let (line, from_end) = (number(), number());
    let words = parts.next().unwrap_or_default();
    let (message, notes) = words.split_once('\n').unwrap_or((words, ""));
    let Some(span) = source.span_of_line(line.min(source.text.lines().count() as u32)) else {
        return SourceError::without_place(words);
    };
    let from_right = source.text[span.clone()].char_indices().rev().take(from_end as usize).last();
    let at = from_right.map_or(span.end, |(offset, _)| span.start + offset);
    let mut error = source.error_at(at..at, message, "");
    error.shown.extend(notes.lines().map(|note| format!("\n{note}")));
    if let Some(advice) = advice_on_other_files(message, notes, request) {
        error.advise(&advice);
    }
    error
}

/// A missing class may be in another file of the student's, which their own `javac` finds.
fn advice_on_other_files(message: &str, notes: &str, request: &Request<'_>) -> Option<String> {
    let source = request.source;
    let note = |label: &str| notes.lines().find_map(|line| line.trim().strip_prefix(label));
    let only = format!("Only one file is graded, {}.", files::name(source.name.as_ref()));
    let is_about = |class: &str| {
        let names_it = |text: &str| {
            text.split(|ch: char| !ch.is_alphanumeric() && ch != '_').any(|word| word == class)
        };
        ["constructor", "private access", "cannot infer", "final variable"]
            .iter()
            .any(|words| message.contains(words))
            && names_it(message)
            || note("location:").is_some_and(names_it)
    };
    if let Some(name) = request.course.given_classes.iter().find(|name| is_about(name)) {
        return Some(format!("`{name}` {AS_GIVEN}"));
    } else if let Some(GivenClass { name, .. }) = request.given_class
        && is_about(name)
        && !Outline::of(source).has_container(name)
    {
        return Some(format!(
            "{only} It gets gretel's own `{name}`, with the handout's methods. To use yours, move it into this file."
        ));
    }
    let package =
        message.strip_prefix("package ").and_then(|rest| rest.strip_suffix(" does not exist"));
    let name = package.or(note("symbol:").and_then(|symbol| symbol.split_whitespace().nth(1)))?;
    let is_class_name = name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase);
    (is_class_name || package.is_some())
        .then(|| format!("{only} If `{name}` is in another file of yours, move it into this one. If it is one of Java's, import it."))
}
