//! Builds the slot, and settles on the best way of linking that works on this machine.

use std::process::Command;

use super::compile::Compiler;
use super::features::{Features, State};
use super::linking::Linking;
use super::program::start;
use super::rustc::Rustc;
use crate::error::{Error, Result};
use crate::lang::Language;
use crate::limits::{LimitHits, Limits};
use crate::record::{Ending, Input, Job};
use crate::sandbox::{Protection, Sandbox};
use crate::scan::Source;
use crate::toolchain::kit::run_tool;
use crate::toolchain::launch::Launched;
use crate::toolchain::{control, run_control};
use crate::{files, interrupt};

/// Each fails on its second input unless its statics are reset. They may be linked in different ways.
const COUNTING_CONTROLS: [&str; 2] = [
    "use std::sync::atomic::{AtomicU8 as N, Ordering::Relaxed};
    static ZERO: N = N::new(0);
    static ONE: N = N::new(1);
    fn run() { assert!(ZERO.swap(9, Relaxed) == 0 && ONE.swap(9, Relaxed) == 1) }",
    "use std::sync::atomic::{AtomicU8 as N, Ordering::Relaxed};
    static ZERO: N = N::new(0);
    static ONE: N = N::new(1);
    thread_local!(static TWO: std::cell::Cell<Vec<u8>> = vec![2].into());
    fn run() { assert!(ZERO.swap(9, Relaxed) == 0 && ONE.swap(9, Relaxed) == 1 && TWO.replace(vec![9]) == [2]) }",
];

pub fn set_up(mut rustc: Rustc, root: &str, sandbox: &Sandbox) -> Result<Rustc> {
    let mut slot = Command::new(&rustc.path);
    slot.current_dir(&rustc.kit).args([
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
        Linking::quick(&rustc.kit, &rustc.libraries)
    };
    rustc.linking = preferred.unwrap_or(Linking::Plain);
    match prove_linking(&rustc, sandbox) {
        Err(Error::Grader(_)) if !matches!(rustc.linking, Linking::Plain) => {
            rustc.linking = Linking::Plain;
            prove_linking(&rustc, sandbox)?;
        }
        proven => proven?,
    }
    rustc.resets_statics = cfg!(target_os = "linux")
        && COUNTING_CONTROLS.iter().all(|text| starts_afresh(text, &rustc, sandbox));
    // An interrupted control proves nothing, and must not be remembered.
    interrupt::check()?;
    Ok(rustc)
}

fn prove_linking(rustc: &Rustc, sandbox: &Sandbox) -> Result<()> {
    try_control(rustc, sandbox, &control(Language::Rust, &Limits::default()), State::Stateless)
        .map(drop)
}

fn starts_afresh(text: &str, rustc: &Rustc, sandbox: &Sandbox) -> bool {
    let source = Source { text: text.to_owned(), ..control(Language::Rust, &Limits::default()) };
    try_control(rustc, sandbox, &source, State::Resettable)
        .is_ok_and(|endings| endings == [Ending::Finished, Ending::Finished])
}

/// Builds it and runs it on two inputs, both confined as a student's program would be.
fn try_control(
    rustc: &Rustc,
    sandbox: &Sandbox,
    source: &Source,
    state: State,
) -> Result<Vec<Ending>> {
    let (scratch, limits) = (files::scratch()?, Limits::default());
    let (folder, features) = (scratch.path(), Features { state, ..Features::of(source, rustc) });
    Compiler { rustc, sandbox, limits: &limits, folder, features }.build_control(source)?;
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
