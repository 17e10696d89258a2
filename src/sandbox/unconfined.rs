//! macOS and Windows, where only time and output are limited.

use std::io;
use std::path::Path;
use std::process::{Child, Command};
use std::time::Duration;

use super::{Policy, Role, Usage};

pub struct Sandbox;

impl Sandbox {
    pub fn detect() -> Self {
        Self
    }

    pub(super) fn confinements(&self) -> Vec<&'static str> {
        Vec::new()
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

    pub(super) fn spawn(&self, command: &mut Command, policy: &Policy<'_>) -> io::Result<Child> {
        // Linkers here find their SDK through the environment, and Windows itself needs this one.
        if policy.role == Role::Compiler {
            command.envs(std::env::vars_os());
        } else if let Some(root) = std::env::var_os("SystemRoot") {
            command.env("SystemRoot", root);
        }
        command.spawn()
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

    pub(super) fn usage(&self) -> Option<Usage> {
        None
    }
}
