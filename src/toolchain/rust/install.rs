//! Finds `rustc`, builds the slot, and settles on the quickest way of linking that works here.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::compile::Compiler;
use crate::assignment::{LimitHits, Limits};
use crate::error::{Error, Result};
use crate::files;
use crate::maze::{Grid, Kind, OPEN};
use crate::record::{Job, Mode};
use crate::sandbox::{Role, Sandbox};
use crate::toolchain::kit::{Installation, run_tool};
use crate::toolchain::launch::Launched;

/// The first with edition 2024.
const OLDEST: (u32, u32) = (1, 85);
const GET_RUST: &str = "install Rust 1.85 or later from https://rustup.rs";
const STATIC: &str = "-Ctarget-feature=+crt-static";

#[derive(Serialize, Deserialize)]
pub struct Rustc {
    /// The compiler itself, which starts sooner than rustup's proxy for it.
    pub rustc: PathBuf,
    pub version: String,
    /// Where `std` is.
    pub libraries: PathBuf,
    /// The folders of the compiler and the linker.
    pub tools: Vec<PathBuf>,
    pub link_flags: Vec<String>,
}

impl Installation for Rustc {
    fn compiler(&self) -> &Path {
        &self.rustc
    }
}

pub fn rustc_on_path() -> Result<PathBuf> {
    which::which("rustc")
        .ok()
        .and_then(|path| std::path::absolute(path).ok())
        .ok_or_else(|| Error::Grader(format!("`rustc` was not found on the PATH; {GET_RUST}")))
}

impl Rustc {
    pub fn set_up(on_path: &Path, kit: &Path, sandbox: &Sandbox) -> Result<Self> {
        let mut install = Self::ask(on_path, kit)?;
        let mut slot = Command::new(&install.rustc);
        slot.current_dir(kit).args([
            "src/mod.rs",
            "--edition=2024",
            "--crate-name=gretel",
            "--crate-type=rlib",
            "--cfg=harness",
        ]);
        run_tool(slot.args([
            "-O",
            "-Ccodegen-units=1",
            "--cap-lints=allow",
            "--remap-path-prefix=src=gretel",
        ]))?;

        let is_sealable = sandbox.filters_calls() && !sandbox.hides_files();
        let preferred =
            if is_sealable { Some(vec![STATIC.to_owned()]) } else { install.direct_link_flags() };
        if let Some(flags) = preferred {
            install.link_flags = flags;
            match install.prove(kit, sandbox) {
                Err(Error::Grader(_)) => install.link_flags.clear(),
                proven => return proven.map(|()| install),
            }
        }
        install.prove(kit, sandbox).map(|()| install)
    }

    /// Asks from within the kit, where no submission's `rust-toolchain.toml` has a say.
    fn ask(on_path: &Path, kit: &Path) -> Result<Self> {
        let ask = |question: &[&str]| {
            let answer = run_tool(Command::new(on_path).current_dir(kit).args(question));
            answer.map_err(|cause| cause.advising(GET_RUST))
        };
        let version = ask(&["-vV"])?;
        let name = version.lines().find(|line| line.starts_with("rustc ")).unwrap_or("this rustc");
        let mut numbers =
            name.split([' ', '.']).skip(1).map(|number| number.parse::<u32>().unwrap_or(0));
        if (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0)) < OLDEST {
            return Err(Error::Grader(format!(
                "{name} is too old; run `rustup update`, or {GET_RUST}"
            )));
        }
        let answers = ask(&["--print=sysroot", "--print=target-libdir"])?;
        let mut paths = answers.lines().map(PathBuf::from);
        let (sysroot, libraries) =
            (paths.next().unwrap_or_default(), paths.next().unwrap_or_default());
        let real = sysroot.join("bin").join(format!("rustc{}", std::env::consts::EXE_SUFFIX));
        let rustc = if real.is_file() { real } else { on_path.to_owned() };

        let prefix_of = |tool: &str| {
            Some(which::which(tool).ok()?.canonicalize().ok()?.parent()?.parent()?.to_owned())
        };
        let prefixes = [Some(sysroot), prefix_of("cc"), prefix_of("ld")].into_iter().flatten();
        let tools = prefixes
            .flat_map(|prefix| ["bin", "lib", "lib64", "libexec"].map(|part| prefix.join(part)))
            .collect();
        Ok(Self { rustc, version, libraries, tools, link_flags: Vec::new() })
    }

    /// Links to `std` as a shared library, with Rust's own linker and no C compiler in between.
    /// That takes a third off the compile.
    fn direct_link_flags(&self) -> Option<Vec<String>> {
        let loader = match (std::env::consts::OS, std::env::consts::ARCH) {
            ("linux", "x86_64") => "/lib64/ld-linux-x86-64.so.2",
            ("linux", "aarch64") => "/lib/ld-linux-aarch64.so.1",
            _ => return None,
        };
        let locate = |file: &str| {
            let path = run_tool(Command::new("cc").arg(format!("-print-file-name={file}"))).ok()?;
            Path::new(path.trim()).canonicalize().ok()
        };
        let folder_of = |file: &str| Some(format!("-L{}", locate(file)?.parent()?.to_str()?));
        let object = |file: &str| Some(locate(file)?.to_str()?.to_owned());
        let linker = self.libraries.parent()?.join("bin/rust-lld");
        let arguments = [
            folder_of("libc.so")?,
            folder_of("libgcc.a")?,
            object("Scrt1.o")?,
            object("crti.o")?,
            object("crtn.o")?,
            format!("--dynamic-linker={loader}"),
            format!("--rpath={}", self.libraries.to_str()?),
            "--threads=1".to_owned(),
        ];
        let flags = [
            "-Cprefer-dynamic".to_owned(),
            "-Clinker-flavor=ld.lld".to_owned(),
            format!("-Clinker={}", linker.to_str()?),
        ];
        Some(
            flags
                .into_iter()
                .chain(arguments.map(|argument| format!("-Clink-arg={argument}")))
                .collect(),
        )
    }

    /// Builds a known program and runs it, both confined as a student's would be.
    fn prove(&self, kit: &Path, sandbox: &Sandbox) -> Result<()> {
        let (scratch, limits) = (files::scratch()?, Limits::default());
        Compiler { install: self, kit, sandbox, limits: &limits, folder: scratch.path() }
            .build_control()?;
        let grid = Grid::filled(Kind::Escape, 1, 1, OPEN);
        let allowance = |grid: &Grid| limits.allowance(grid, LimitHits::default());
        let job = Job {
            grids: &[&grid],
            mode: Mode::Alone,
            allowance: &allowance,
            budget: Duration::MAX,
        };
        match super::start(self, sandbox, scratch.path(), job)? {
            Launched::NeverStarted(words) => Err(Error::Grader(format!(
                "cannot run a program in {}: {words}\nCheck that TMPDIR lets programs run, and look at `ulimit -a`",
                scratch.path().display()
            ))),
            _ => Ok(()),
        }
    }

    pub fn role(&self) -> Role {
        if self.link_flags.iter().any(|flag| flag == STATIC) { Role::Sealed } else { Role::Native }
    }
}
