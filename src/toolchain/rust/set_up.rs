//! Builds the slot, and settles on the best way of linking that works on this machine.

use std::path::Path;
use std::process::Command;

use super::compile::Compiler;
use super::program::start;
use super::rustc::{Linking, Rustc};
use crate::error::{Error, Result};
use crate::files;
use crate::limits::{LimitHits, Limits};
use crate::sandbox::{Protection, Sandbox};
use crate::toolchain::kit::run_tool;
use crate::toolchain::launch::Launched;
use crate::toolchain::run_control;

pub fn set_up(on_path: &Path, kit: &Path, root: &str, sandbox: &Sandbox) -> Result<Rustc> {
    let mut rustc = Rustc::ask(on_path, kit)?;
    let mut slot = Command::new(&rustc.path);
    slot.current_dir(kit).args([
        root,
        "--edition=2024",
        "--crate-name=gretel",
        "--crate-type=rlib",
        "--cfg=harness",
    ]);
    run_tool(slot.args([
        "-O",
        "-Ccodegen-units=1",
        "-Cembed-bitcode=no",
        "--cap-lints=allow",
        "--remap-path-prefix=src=gretel",
    ]))?;

    // Without Landlock, the only way to keep a solver from the cases is to let it open no file at all.
    let must_seal = sandbox.has(Protection::Seccomp) && !sandbox.has(Protection::Landlock);
    let preferred = if must_seal {
        Some(Linking::Static)
    } else {
        rustc.direct_link_flags().map(Linking::Direct)
    };
    if let Some(linking) = preferred {
        rustc.linking = linking;
        match prove(&rustc, kit, sandbox) {
            Err(Error::Grader(_)) => rustc.linking = Linking::Plain,
            proven => return proven.map(|()| rustc),
        }
    }
    prove(&rustc, kit, sandbox).map(|()| rustc)
}

/// Builds the control and starts it, both confined as a student's program would be.
fn prove(rustc: &Rustc, kit: &Path, sandbox: &Sandbox) -> Result<()> {
    let (scratch, limits) = (files::scratch()?, Limits::default());
    Compiler { rustc, kit, sandbox, limits: &limits, folder: scratch.path() }.build_control()?;
    let allowance = limits.allowance(0, LimitHits::default());
    match run_control(allowance, |job| start(rustc, sandbox, scratch.path(), job))? {
        Launched::NeverStarted(words) => Err(Error::Grader(format!(
            "cannot run a program in {}: {words}\nCheck that TMPDIR lets programs run, and look at `ulimit -a`",
            scratch.path().display()
        ))),
        Launched::Ran(_) | Launched::Printed => Ok(()),
    }
}
