//! Finds the machine's CPython, and starts it apart from all of its user's settings.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde::{Deserialize, Serialize};

use super::PythonVersion;
use crate::error::{Error, Result};
use crate::toolchain::kit::{Installation, run_tool};

/// It prints one fact on each line, after a mark. A virtual environment is only a link to its real Python.
const QUESTION: &str = "import sys
facts = [sys.implementation.name, sys.version.split()[0], getattr(sys, '_base_executable', sys.executable)]
for fact in facts + [sys.base_prefix + '/lib'] + sys.path: print('gretel:' + fact)";

#[derive(Clone, Serialize, Deserialize)]
pub struct CPython {
    pub executable: PathBuf,
    /// Such as `3.11.7`.
    pub version: String,
    /// All that it must read: itself, its standard library, and the libraries that those link to.
    pub folders: Vec<PathBuf>,
}

impl Installation for CPython {
    fn compiler(&self) -> &Path {
        &self.executable
    }
}

impl CPython {
    pub fn find(oldest: PythonVersion) -> Result<Self> {
        let mut first_trouble = None;
        for launcher in ["python3", "python"].iter().filter_map(|name| which::which(name).ok()) {
            match Self::behind(&launcher, oldest) {
                Err(Error::Grader(trouble)) => _ = first_trouble.get_or_insert(trouble),
                found => return found,
            }
        }
        Err(Error::Grader(format!(
            "{}; install Python {oldest} or later (python3 on Debian and Ubuntu, or https://www.python.org), and put it on the PATH",
            first_trouble.as_deref().unwrap_or("`python3` was not found on the PATH")
        )))
    }

    /// A launcher such as pyenv's must be asked each time, since it stays the same file when the version
    /// is switched. It is asked in the root folder, where no file of a student's can tell it what to start.
    fn behind(launcher: &Path, oldest: PythonVersion) -> Result<Self> {
        let mut command =
            Command::new(std::path::absolute(launcher).as_deref().unwrap_or(launcher));
        let printed =
            run_tool(command.args(["-I", "-S", "-X", "utf8", "-c", QUESTION]).current_dir("/"))?;
        let facts = Vec::from_iter(printed.lines().filter_map(|line| line.strip_prefix("gretel:")));
        let trouble = |what: &str| Err(Error::Grader(format!("{} is {what}", launcher.display())));
        let ["cpython", version, executable, ref folders @ ..] = facts[..] else {
            return trouble("not CPython");
        };
        if PythonVersion::read(version).is_none_or(|found| found < oldest) {
            return trouble(&format!("Python {version}, which is too old"));
        }
        let Ok(executable) = dunce::canonicalize(executable) else {
            return trouble("a Python that does not know its own path");
        };
        let folders = folders.iter().map(PathBuf::from).chain([executable.clone()]);
        let folders = folders.filter(|path| path.is_absolute() && path.exists()).collect();
        Ok(Self { executable, version: version.to_owned(), folders })
    }

    /// This is all that `-I` does. That flag would also ignore the variable that fixes the order of sets.
    pub fn command(&self, program: &Path) -> Command {
        let mut command = Command::new(&self.executable);
        command.env_clear().envs(std::env::vars_os().filter(|(name, _)| name == "SystemRoot"));
        command.env("PYTHONHASHSEED", "0").args(["-S", "-s", "-B", "-X", "utf8"]).arg(program);
        command
    }
}
