//! macOS and Windows, where only time and output are limited.

use std::io;
use std::path::Path;
pub use std::process::Child;
use std::process::{Command, Stdio};
use std::time::Duration;

use super::{Policy, Protection, Role, Streams, Usage};
use crate::error::Result;

#[cfg(windows)]
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

pub struct Sandbox;

impl Sandbox {
    pub fn detect() -> Result<Self> {
        Ok(Self)
    }

    pub fn has(&self, protection: Protection) -> bool {
        matches!(protection, Protection::TimeLimit | Protection::OutputLimit)
    }

    pub fn switch_user(&mut self, _: &[&Path]) -> io::Result<bool> {
        Ok(false)
    }

    pub fn let_through(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    pub fn share(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    pub(super) fn spawn(
        &self,
        mut command: Command,
        streams: Streams,
        policy: &Policy<'_>,
    ) -> io::Result<Child> {
        // Linkers here find their SDK through the environment, and Windows itself needs this one.
        if policy.role == Role::Compiler {
            command.envs(std::env::vars_os());
        } else if let Some(root) = std::env::var_os("SystemRoot") {
            command.env("SystemRoot", root);
        }
        match streams.output {
            Some(pipe) => command.stdout(pipe.try_clone()?).stderr(pipe),
            None => command.stdout(Stdio::null()).stderr(Stdio::null()),
        };
        if let Some(file) = streams.redirects.stdout {
            command.stdout(file);
        }
        // In a group of its own, it does not get Ctrl-C, which would pass for a crash.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(
            &mut command,
            CREATE_NEW_PROCESS_GROUP,
        );
        command
            .stdin(streams.redirects.stdin.map_or(Stdio::null(), Stdio::from))
            .current_dir(policy.folder)
            .spawn()
    }
}

pub struct Monitor;

impl Monitor {
    pub fn of(_: &Child) -> Self {
        Self
    }

    pub fn pause(&self, _: Duration) {
        std::thread::sleep(Duration::from_millis(1));
    }

    pub fn deleted_files(&self, _: &Path, _: u64) -> Vec<u64> {
        Vec::new()
    }

    pub(super) fn usage(&self) -> Option<Usage> {
        None
    }
}
