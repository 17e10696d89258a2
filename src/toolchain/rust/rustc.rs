//! Finds `rustc`, and asks it where its parts are.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::toolchain::compilers::RustVersion;
use crate::toolchain::kit::{Installation, run_tool};

#[derive(Serialize, Deserialize)]
pub struct Rustc {
    /// The compiler itself, which starts sooner than rustup's proxy for it.
    pub path: PathBuf,
    pub version: String,
    /// Where `std` is.
    pub libraries: PathBuf,
    /// The folders of the compiler and the linker.
    pub tools: Vec<PathBuf>,
    pub linking: Linking,
    /// Whether its linker can gather a submission's statics, so that they can be reset.
    pub resets_statics: bool,
}

#[derive(Serialize, Deserialize)]
pub enum Linking {
    /// As `rustc` does by default.
    Plain,
    /// With the flags from [`Rustc::direct_link_flags`], which is the quickest.
    Direct(Vec<String>),
    /// With the C library built in, so that the program need not open any file in order to start.
    Static,
}

impl Linking {
    /// The flag that gives the linker this argument.
    pub fn argument(&self, argument: &str) -> String {
        let through_cc = if matches!(self, Self::Direct(_)) { "" } else { "-Wl," };
        format!("-Clink-arg={through_cc}{argument}")
    }

    pub fn flags(&self) -> Vec<String> {
        match self {
            Self::Plain => Vec::new(),
            Self::Direct(flags) => flags.clone(),
            Self::Static => vec!["-Ctarget-feature=+crt-static".to_owned()],
        }
    }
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
        Ok(Self { path, version, libraries, tools, linking: Linking::Plain, resets_statics: false })
    }

    /// Flags that link to `std` as a shared library, with Rust's own linker and no C compiler in
    /// between. That takes a third off the time of a compile.
    pub fn direct_link_flags(&self) -> Option<Vec<String>> {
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
            // The program is run a few times and thrown away, so making it smaller is wasted work.
            "-O0".to_owned(),
            "--no-gc-sections".to_owned(),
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
}
