//! One call of `rustc`, against a slot that is built once.

mod compile;
mod diagnostics;
mod features;
mod linking;
mod program;
mod rustc;
mod set_up;

use std::path::Path;

use compile::{Compiled, Compiler};
use features::Features;
use program::RustProgram;
use rustc::{Rustc, rustc_on_path};

use super::{RustVersion, SLOT, glue};
use crate::contract::Contract;
use crate::error::Result;
use crate::files;
use crate::limits::Limits;
use crate::sandbox::Sandbox;
use crate::scan::{Outline, SourceError};
use crate::toolchain::{Build, Host, Recording, Toolchain, kit};

pub fn find(Host { cache, sandbox, known, compilers, .. }: &Host) -> Result<Rustc> {
    let oldest = compilers.rust.unwrap_or(RustVersion::OLDEST);
    let (on_path, chosen) = (rustc_on_path(oldest)?, std::env::var("RUSTUP_TOOLCHAIN").ok());
    let identity = (on_path.to_string_lossy(), chosen, sandbox.protections(), oldest);
    let mut sources = kit::embedded_files(&SLOT);
    sources.insert(Path::new("link.sh"), include_str!("link.sh"));
    let root = glue::crate_root(*known, sources[Path::new("mod.rs")]);
    sources.insert(Path::new("root.rs"), &root);
    let set_up =
        |kit: &Path| set_up::set_up(Rustc::ask(&on_path, kit, oldest)?, "src/root.rs", sandbox);
    kit::prepare(cache, &identity, &sources, set_up).map(|(rustc, kit)| Rustc { kit, ..rustc })
}

impl Toolchain for Rustc {
    fn version(&self) -> &str {
        &self.version
    }

    fn build<'a>(
        &'a self,
        outline: &Outline<'_>,
        contract: &Contract,
        recording: Recording,
        limits: &Limits,
        sandbox: &'a Sandbox,
    ) -> Result<Build<'a>> {
        let (scratch, features) = (files::scratch()?, Features::of(outline.source, self));
        let compiler = Compiler { rustc: self, sandbox, limits, folder: scratch.path(), features };
        let compiled = match recording {
            Recording::IfPossible => compiler.recording_program(outline, contract)?,
            Recording::Off => compiler.program(outline.source, contract)?,
        };
        Ok(match compiled {
            Compiled::Done => {
                Build::Ready(Box::new(RustProgram::new(self, sandbox, scratch, features.state)))
            }
            Compiled::Errors(errors) => {
                Build::failed(diagnostics::source_errors(errors, outline.source))
            }
            Compiled::ReadOutside => Build::Rejected(SourceError::without_place(
                "a submission reads no other file, and not the environment",
            )),
            Compiled::Unexplained(words) => {
                Build::Unexplained(vec![SourceError::without_place(words)])
            }
        })
    }

    fn kit(&self) -> &Path {
        &self.kit
    }
}
