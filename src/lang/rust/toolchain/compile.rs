//! One confined call of `rustc`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::diagnostics::{self, Diagnostic, FILE};
use super::features::{Features, State};
use super::linking::Linking;
use super::rustc::Rustc;
use crate::contract::{Author, Contract, Subject, Terms};
use crate::error::{Context, Error, Result};
use crate::lang::rust::glue;
use crate::lang::rust::instrument::instrument;
use crate::lang::rust::own_types::beside_own_types;
use crate::limits::Limits;
use crate::sandbox::{self, Death, Policy, Process, ProcessEnd, Protection, Redirects, Sandbox};
use crate::scan::{Outline, Source, Tokens};
use crate::text;
use crate::toolchain::CONTROL;
use crate::toolchain::compiling::{compile_stage, compile_watch, compiler_limit};

/// What the compiler or the linker says when the machine, and not the source, made it fail.
const MACHINE_TROUBLE: [&str; 8] = [
    "Resource temporarily unavailable",
    "Too many open files",
    "No space left",
    "(SIGKILL)",
    "(SIGTERM)",
    "(SIGHUP)",
    "(SIGINT)",
    "(SIGQUIT)",
];

const CANNOT_WRITE: &str = "cannot write to the scratch folder";
const GET_LINKER: &str = "Rust needs a linker: install gcc (build-essential on Debian and Ubuntu), \
    Xcode's command line tools on macOS, or the Visual Studio C++ build tools on Windows";

pub fn executable(folder: &Path) -> PathBuf {
    folder.join(format!("submission{}", std::env::consts::EXE_SUFFIX))
}

pub enum Compiled {
    Done,
    /// Errors that each have a place in the source.
    Errors(Vec<Diagnostic>),
    /// It read another file, or the environment.
    ReadOutside,
    /// It failed with these words, and with no place in the source.
    Unexplained(String),
}

pub struct Compiler<'a> {
    pub rustc: &'a Rustc,
    pub sandbox: &'a Sandbox,
    pub limits: &'a Limits,
    pub folder: &'a Path,
    pub features: Features,
}

impl Compiler<'_> {
    /// Builds it so that it records its calls. If that fails, it is built as it stands, so that any
    /// errors are those of the student's own text.
    pub fn recording_program(
        &self,
        outline: &Outline<'_>,
        contract: &Contract,
    ) -> Result<Compiled> {
        let Some(text) = instrument(outline, contract) else {
            return self.program(outline.source, contract);
        };
        let mut flags = self.link_flags()?;
        // The added text could raise a lint that the file denies, or hide one.
        if self.features.denies_lints {
            match self.program(outline.source, contract)? {
                Compiled::Done => flags.push("--cap-lints=allow".to_owned()),
                failed => return Ok(failed),
            }
        }
        let source = Source { text, ..outline.source.clone() };
        match self.run(&self.with_main(&source, contract), &flags)? {
            Compiled::Done => Ok(Compiled::Done),
            _ => self.program(outline.source, contract),
        }
    }

    fn link_flags(&self) -> Result<Vec<String>> {
        let linking = match &self.rustc.linking {
            // `rustc` compiles a program's thread-locals in a way that a shared object cannot have.
            Linking::Quick(_) if self.features.has_thread_locals => &Linking::Plain,
            linking => linking,
        };
        let mut flags = vec!["--emit=link,dep-info".to_owned(), "-Cstrip=symbols".to_owned()];
        flags.extend(linking.flags());
        if self.features.state == State::Resettable {
            fs::write(self.folder.join("statics.ld"), include_str!("statics.ld"))
                .or_grader(CANNOT_WRITE)?;
            flags.push(linking.argument("--script=statics.ld"));
            flags.push(linking.argument("--wrap=__cxa_thread_atexit_impl"));
        }
        Ok(flags)
    }

    pub fn program(&self, source: &Source, contract: &Contract) -> Result<Compiled> {
        let trait_name = source.language.terms(contract).owner;
        let lines = source.text.split('\n').count() as u32;
        let error = match self.run(&self.with_main(source, contract), &self.link_flags()?)? {
            Compiled::Errors(mut errors)
                if errors.iter().any(|error| error.reaches_past(lines)) =>
            {
                errors.swap_remove(0)
            }
            compiled => return Ok(compiled),
        };
        // The error involves the added `main`, which the student should not see. The file is
        // compiled again without it, to show any errors of its own.
        let alone = ["--crate-type=lib", "--emit=metadata,dep-info"].map(str::to_owned);
        let text = with_own_types(source, contract);
        Ok(match self.run(text.as_ref().unwrap_or(&source.text), &alone)? {
            Compiled::Done => Compiled::Unexplained(format!(
                "{} must define `pub struct Solution`, with `#[derive(Default)]` and `impl {trait_name} for Solution`: {}",
                source.name, error.message
            )),
            compiled => compiled,
        })
    }

    /// Builds a control, to test the installation.
    pub fn build_control(&self, source: &Source) -> Result<()> {
        let words = match self.program(source, &CONTROL)? {
            Compiled::Done => return Ok(()),
            Compiled::Errors(errors) => errors.into_iter().map(|error| error.message).collect(),
            Compiled::ReadOutside => "it read other files".to_owned(),
            Compiled::Unexplained(words) => words,
        };
        let advice =
            if words.contains("link") { GET_LINKER } else { "Check the Rust installation" };
        Err(Error::Grader(format!(
            "rustc cannot build a program that is known to be right: {words}\n{advice}"
        )))
    }

    fn run(&self, text: &str, flags: &[String]) -> Result<Compiled> {
        let dependencies = self.folder.join("submission.d");
        let _ = fs::remove_file(&dependencies);
        fs::write(self.folder.join(FILE), text).or_grader(CANNOT_WRITE)?;
        let read = [&self.rustc.tools[..], &[self.rustc.kit.clone(), self.rustc.libraries.clone()]]
            .concat();
        let data_mb = Some(2 * self.limits.compile_memory_mb + 1024);
        let policy = Policy::for_compiler(&read, self.folder, data_mb);
        let mut process = Process::start(
            self.sandbox,
            self.command(flags),
            Redirects::default(),
            &policy,
            Some(1 << 20),
        )
        .or_grader("cannot start rustc")?;
        let (exit, _) =
            process.watch(&compile_watch(&|| Some(compile_stage(self.limits)), self.limits))?;
        let output = process.finish();
        sandbox::ensure_room(self.folder)?;

        let printed = String::from_utf8_lossy(&output.start);
        let read_others =
            fs::read_to_string(dependencies).map(|rules| rules.lines().any(names_other_input));
        let limit = match exit {
            ProcessEnd::Ended(status) => match sandbox::cause_of_death(status) {
                Some(Death::Killed) => return Err(sandbox::killed("rustc", status)),
                Some(Death::FileTooLarge) => ProcessEnd::OutOfOutput,
                None if status.code().is_none()
                    && (output.mentions_at_end("out of memory")
                        || output.mentions_at_end("allocation")) =>
                {
                    ProcessEnd::OutOfMemory
                }
                None if status.code().is_none() => {
                    let words = "the compiler crashed. Look for brackets, types or macros that nest very deeply";
                    return Ok(Compiled::Unexplained(words.to_owned()));
                }
                None => exit,
            },
            _ => exit,
        };
        if let Some(error) = compiler_limit(limit) {
            return Ok(Compiled::Unexplained(error.message));
        }
        let errors = diagnostics::placed_errors(&printed);
        let has_succeeded = matches!(exit, ProcessEnd::Ended(status) if status.success());
        if let Err(words) = &errors
            && !has_succeeded
            && MACHINE_TROUBLE.iter().any(|sign| words.contains(sign))
        {
            return Err(Error::Grader(format!(
                "rustc could not do its work: {}",
                text::shorten(words, 600)
            )));
        }
        // A compile that stopped early does not list the files that it read, but its errors could
        // still quote one.
        let may_quote_others = || {
            cfg!(target_os = "linux")
                && !self.sandbox.has(Protection::Landlock)
                && (self.features.includes_files || errors.is_err() && self.features.has_modules)
        };
        Ok(if read_others.unwrap_or_else(|_| may_quote_others()) {
            Compiled::ReadOutside
        } else if has_succeeded {
            Compiled::Done
        } else {
            errors.map_or_else(
                |words| Compiled::Unexplained(text::shorten(&words, 600)),
                Compiled::Errors,
            )
        })
    }

    /// The student's file is the crate's root, so `crate::` and `#![…]` work. A `main` is added below
    /// it, and one that the student keeps for trying things out is renamed.
    fn with_main(&self, source: &Source, contract: &Contract) -> String {
        let (tokens, mut text) = (Tokens::of(source), source.text.clone());
        if tokens.all_siblings(0).any(|at| tokens.matches(at, &["fn", "main"])) {
            for at in (0..tokens.len()).rev().filter(|&at| tokens.is(at, "main")) {
                text.replace_range(tokens.span(at, at), "main_");
            }
        }
        let with_types = with_own_types(&Source { text: text.clone(), ..source.clone() }, contract);
        let root = if with_types.is_some() { "crate::gretel" } else { "::gretel" };
        let text = with_types.unwrap_or(text);
        // A reference declares the trait itself, and a student may have pasted it in.
        let Terms { owner: name, harness, .. } = source.language.terms(contract);
        let owner = if tokens.contains(&["trait", name]) { "crate" } else { root };
        let new = if tokens.contains(&["struct", "Solution", ";"]) {
            "crate::Solution"
        } else {
            "<crate::Solution as ::core::default::Default>::default()"
        };
        let main = match contract.subject {
            Subject::Functions(interface, Author::Checker) => {
                glue::checker_main(&interface.by_language[0])
            }
            Subject::Functions(interface, _) => glue::main(
                interface.in_language(source.language),
                root,
                &format!("{owner}::{name}"),
                new,
            ),
            _ => harness.to_owned(),
        };
        let reset = match self.features.state {
            State::Resettable => "::gretel::harness::statics::reset_between_inputs();",
            State::Stateless | State::Lasting => "",
        };
        format!("{text}\nfn main() {{ {reset}{main} }}\n")
    }

    fn command(&self, flags: &[String]) -> Command {
        let mut slot = std::ffi::OsString::from("--extern=gretel=");
        slot.push(self.rustc.kit.join("libgretel.rlib"));
        let mut command = Command::new(&self.rustc.path);
        command
            .env_clear()
            .env("TMPDIR", self.folder)
            // Its threads take turns, so they can share their memory, and touch fewer new pages.
            .env("MALLOC_CONF", "narenas:1")
            .envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        command.args([
            FILE,
            "--edition=2024",
            "--error-format=json",
            "-Funsafe-code",
            "-Ccodegen-units=1",
        ]);
        if self.features.denies_lints {
            // It must not fail for being built as a program, not a library.
            command.args([
                "--force-warn=dead_code",
                "--force-warn=unused_imports",
                "--force-warn=missing_docs",
            ]);
        } else {
            // Warnings are never shown, and take time to write.
            command.arg("-Awarnings");
        }
        command.arg(slot).args(flags);
        command
    }
}

/// The source with the course's own types after it, if it cannot use those of the crate `gretel`.
fn with_own_types(source: &Source, contract: &Contract) -> Option<String> {
    let Subject::Functions(interface, author) = contract.subject else { return None };
    let is_checker = author == Author::Checker;
    beside_own_types(source, interface.in_language(source.language), is_checker, |own| {
        match is_checker {
            true => glue::types_and(own, "::gretel", ""),
            false => glue::module(own, "::gretel"),
        }
    })
}

/// Whether this line of `rustc`'s dependency file names an environment variable or another file.
/// Each file that was read has a line `FILE:` of its own.
fn names_other_input(rule: &str) -> bool {
    rule.starts_with("# env-dep:") || rule.strip_suffix(':').is_some_and(|file| file != FILE)
}
