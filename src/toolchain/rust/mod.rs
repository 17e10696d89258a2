//! Rust: one call of `rustc`, against a slot that is built once.

mod compile;
mod diagnostics;
mod instrument;
mod linking;
mod program;
mod rustc;
mod set_up;
mod split;
mod state;

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use compile::{Compiled, Compiler};
use program::RustProgram;
use rustc::{Rustc, rustc_on_path};
use set_up::set_up;
use state::State;

use super::{Build, Compilers, Recording, Toolchain, kit};
use crate::cache::Cache;
use crate::contract::{Contract, Contracts};
use crate::error::Result;
use crate::files;
use crate::limits::Limits;
use crate::sandbox::Sandbox;
use crate::scan::{Outline, Source, SourceError};

/// The source of the crate that a submission links to.
pub static SLOT: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/slot");

pub struct Rust {
    rustc: Rustc,
    /// Holds the slot.
    kit: PathBuf,
}

impl Rust {
    pub fn find(
        cache: &Cache,
        sandbox: &Sandbox,
        known: Contracts,
        compilers: Compilers,
    ) -> Result<Self> {
        let oldest = compilers.oldest_rust();
        let on_path = rustc_on_path(oldest)?;
        let identity = (
            on_path.to_string_lossy(),
            std::env::var("RUSTUP_TOOLCHAIN").ok(),
            sandbox.protections(),
            oldest,
        );
        let mut sources = kit::embedded_files(&SLOT);
        sources.insert(Path::new("link.sh"), include_str!("link.sh"));
        let own_root = known.own.and_then(|contract| contract.rust.crate_root);
        sources.extend(own_root.map(|text| (Path::new("own.rs"), text)));
        let root = if own_root.is_some() { "src/own.rs" } else { "src/mod.rs" };
        let (rustc, kit) = kit::prepare(cache, &identity, &sources, |kit| {
            set_up(Rustc::ask(&on_path, kit, oldest)?, kit, root, sandbox)
        })?;
        Ok(Self { rustc, kit })
    }
}

impl Toolchain for Rust {
    fn version(&self) -> &str {
        &self.rustc.version
    }

    fn build<'a>(
        &'a self,
        outline: &Outline<'_>,
        contract: &Contract,
        recording: Recording,
        limits: &Limits,
        sandbox: &'a Sandbox,
    ) -> Result<Build<'a>> {
        let scratch = files::scratch()?;
        let state = State::of(outline.source, &self.rustc);
        let compiler = Compiler {
            state,
            rustc: &self.rustc,
            kit: &self.kit,
            sandbox,
            limits,
            folder: scratch.path(),
        };
        let compiled = match recording {
            Recording::IfPossible => compiler.recording_program(outline, contract)?,
            Recording::Off => compiler.program(outline, contract)?,
        };
        Ok(match compiled {
            Compiled::Done => Build::Ready(Box::new(RustProgram::new(
                &self.rustc,
                &self.kit,
                sandbox,
                scratch,
                state,
            ))),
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

    fn control(&self, limits: &Limits) -> Source {
        compile::control(limits)
    }

    fn discard_kit(&self) {
        kit::discard(&self.kit);
    }
}
