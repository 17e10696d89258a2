//! Builds the slot, and settles on the best way of linking that works on this machine.

use std::path::Path;
use std::process::Command;

use super::compile::{Compiler, control};
use super::program::start;
use super::rustc::{Linking, Rustc};
use super::state::{COUNTING_CONTROL, State};
use crate::error::{Error, Result};
use crate::files;
use crate::limits::{LimitHits, Limits};
use crate::record::{Ending, Input, Job};
use crate::sandbox::{Protection, Sandbox};
use crate::scan::Source;
use crate::toolchain::kit::run_tool;
use crate::toolchain::launch::Launched;
use crate::toolchain::run_control;

pub fn set_up(mut rustc: Rustc, kit: &Path, root: &str, sandbox: &Sandbox) -> Result<Rustc> {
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
    rustc.linking = preferred.unwrap_or(Linking::Plain);
    match prove_linking(&rustc, kit, sandbox) {
        Err(Error::Grader(_)) if !matches!(rustc.linking, Linking::Plain) => {
            rustc.linking = Linking::Plain;
            prove_linking(&rustc, kit, sandbox)?;
        }
        proven => proven?,
    }
    rustc.resets_statics = cfg!(target_os = "linux") && resets_statics(&rustc, kit, sandbox)?;
    Ok(rustc)
}

fn prove_linking(rustc: &Rustc, kit: &Path, sandbox: &Sandbox) -> Result<()> {
    try_control(rustc, kit, sandbox, &control(&Limits::default()), State::Stateless).map(drop)
}

fn resets_statics(rustc: &Rustc, kit: &Path, sandbox: &Sandbox) -> Result<bool> {
    let source = Source { text: COUNTING_CONTROL.to_owned(), ..control(&Limits::default()) };
    match try_control(rustc, kit, sandbox, &source, State::Resettable) {
        Err(Error::Grader(_)) => Ok(false),
        endings => Ok(endings? == [Ending::Finished, Ending::Finished]),
    }
}

/// Builds it and runs it on two inputs, both confined as a student's program would be.
fn try_control(
    rustc: &Rustc,
    kit: &Path,
    sandbox: &Sandbox,
    source: &Source,
    state: State,
) -> Result<Vec<Ending>> {
    let (scratch, limits) = (files::scratch()?, Limits::default());
    let folder = scratch.path();
    Compiler { rustc, kit, sandbox, limits: &limits, folder, state }.build_control(source)?;
    let inputs = &[Input::default(), Input::default()];
    let launch = |job: Job<'_>| start(rustc, sandbox, folder, Job { inputs, ..job });
    match run_control(limits.allowance(0, LimitHits::default()), launch)? {
        Launched::NeverStarted(words) => Err(Error::Grader(format!(
            "cannot run a program in {}: {words}\nCheck that TMPDIR lets programs run, and look at `ulimit -a`",
            folder.display()
        ))),
        Launched::Ran(process) => Ok(process.runs.into_iter().map(|run| run.ending).collect()),
        Launched::Printed => Ok(Vec::new()),
    }
}
