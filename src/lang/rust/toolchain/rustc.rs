//! Finds `rustc`, and asks it where its parts are.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde::{Deserialize, Serialize};

use super::linking::Linking;
use crate::error::{Error, Result};
use crate::lang::rust::RustVersion;
use crate::toolchain::kit::{Installation, run_tool};

#[derive(Serialize, Deserialize)]
pub struct Rustc {
    /// The compiler itself, which starts sooner than rustup's proxy for it.
    pub path: PathBuf,
    pub version: String,
    /// Holds the slot.
    #[serde(skip)]
    pub kit: PathBuf,
    /// Where `std` is.
    pub libraries: PathBuf,
    /// The folders of the compiler and the linker.
    pub tools: Vec<PathBuf>,
    pub linking: Linking,
    /// Whether its linker can gather a submission's statics, so that they can be reset.
    pub resets_statics: bool,
}

impl Installation for Rustc {
    fn compiler(&self) -> &Path {
        &self.path
    }
}

pub fn rustc_on_path(oldest: RustVersion) -> Result<PathBuf> {
    which::which("rustc").ok().and_then(|path| std::path::absolute(path).ok()).ok_or_else(|| {
        Error::Grader(format!("`rustc` was not found on the PATH; {}", get_rust(oldest)))
    })
}

fn get_rust(oldest: RustVersion) -> String {
    format!("install Rust {oldest} or later from https://rustup.rs")
}

impl Rustc {
    /// `rustc` is run in the kit's folder, so that a submission's `rust-toolchain.toml` cannot
    /// choose the compiler.
    pub fn ask(on_path: &Path, kit: &Path, oldest: RustVersion) -> Result<Self> {
        let ask = |question: &[&str]| {
            let answer = run_tool(Command::new(on_path).current_dir(kit).args(question));
            answer.map_err(|cause| cause.advising(&get_rust(oldest)))
        };
        let version = ask(&["-vV"])?;
        let name = version.lines().find(|line| line.starts_with("rustc ")).unwrap_or("this rustc");
        if name.split(' ').find_map(RustVersion::read) < Some(oldest) {
            return Err(Error::Grader(format!(
                "{name} is too old; run `rustup update`, or {}",
                get_rust(oldest)
            )));
        }
        let answers = ask(&["--print=sysroot", "--print=target-libdir"])?;
        let mut paths = answers.lines().map(PathBuf::from);
        let (sysroot, libraries) =
            (paths.next().unwrap_or_default(), paths.next().unwrap_or_default());
        let real = sysroot.join("bin").join(format!("rustc{}", std::env::consts::EXE_SUFFIX));
        let path = if real.is_file() { real } else { on_path.to_owned() };

        let prefix_of = |tool: &str| {
            Some(which::which(tool).ok()?.canonicalize().ok()?.parent()?.parent()?.to_owned())
        };
        let prefixes = [Some(sysroot), prefix_of("cc"), prefix_of("ld")].into_iter().flatten();
        let tools = prefixes
            .flat_map(|prefix| ["bin", "lib", "lib64", "libexec"].map(|part| prefix.join(part)))
            .collect();
        let (kit, linking) = (kit.to_owned(), Linking::Plain);
        Ok(Self { path, version, kit, libraries, tools, linking, resets_statics: false })
    }
}
