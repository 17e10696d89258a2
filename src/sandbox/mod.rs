//! Limits and confinement for the processes that touch a student's code.

#[cfg_attr(
    all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")),
    path = "linux/mod.rs"
)]
#[cfg_attr(
    not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))),
    path = "unconfined.rs"
)]
mod confinement;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod os;
mod output;
mod process;

use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::Duration;

pub use confinement::Sandbox;
pub use os::{Death, cause_of_death};
pub use output::Output;
pub use process::{Process, ProcessEnd, Stage, Watch};

use crate::error::{Error, Result};

/// What kind of process it is, which decides the system calls that it may make.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// May start other programs, such as a linker.
    Compiler,
    Jvm,
    Native,
    /// A static executable, which need not open any file, and may not.
    Sealed,
}

#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub struct Policy<'a> {
    pub role: Role,
    /// What it may read and run, besides the system's libraries.
    pub read: &'a [PathBuf],
    /// The folder where it starts, and in which it may write.
    pub folder: &'a Path,
    /// One more file that it may write.
    pub write: Option<&'a Path>,
    /// The limit on its heap and its threads' stacks together.
    pub data_mb: Option<u32>,
    pub file_kb: u32,
}

impl<'a> Policy<'a> {
    pub fn for_compiler(read: &'a [PathBuf], folder: &'a Path, data_mb: Option<u32>) -> Self {
        Self { role: Role::Compiler, read, folder, write: None, data_mb, file_kb: 128 << 10 }
    }
}

/// What a process has in place of the usual streams.
#[derive(Default)]
pub struct Redirects {
    /// Without this, it reads the null device.
    pub stdin: Option<os::Handle>,
    /// Without this, its stdout goes where its stderr does.
    pub stdout: Option<os::Handle>,
}

struct Streams {
    redirects: Redirects,
    /// Takes what it prints. `None` is the null device.
    output: Option<std::io::PipeWriter>,
}

/// What a running process has used so far.
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
struct Usage {
    cpu: Duration,
    resident_mb: u64,
    threads: u64,
    is_asleep: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Protection {
    /// Confines which files a process may use.
    Landlock,
    /// Confines which system calls it may make.
    Seccomp,
    SeparateUser,
    ResourceLimits,
    TimeLimit,
    OutputLimit,
}

impl Sandbox {
    /// The names of the protections that hold on this machine, as results record them.
    pub fn protections(&self) -> Vec<String> {
        let held =
            <Protection as strum::VariantArray>::VARIANTS.iter().filter(|&&each| self.has(each));
        held.map(Protection::to_string).collect()
    }
}

/// The error for a process that something other than gretel ended.
pub fn killed(process: &str, status: ExitStatus) -> Error {
    Error::Grader(format!(
        "{process} was ended from outside ({status}); is the machine out of memory, or shutting down?"
    ))
}

/// Fails if the disk is full. A full disk can make a right solver fail in many ways, and none of
/// them is its fault.
pub fn ensure_room(folder: &Path) -> Result<()> {
    match os::free_bytes(folder) {
        Some(free) if free < 1 << 20 => Err(Error::Grader(format!(
            "the disk that holds {} is full; free some space, or set TMPDIR",
            folder.display()
        ))),
        _ => Ok(()),
    }
}
