//! Processes and disks on Windows.

use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};

#[derive(Debug, PartialEq, Eq)]
#[allow(dead_code, reason = "Windows has no signals to tell these by")]
pub enum Death {
    Killed,
    FileTooLarge,
}

pub fn cause_of_death(_: ExitStatus) -> Option<Death> {
    None
}

/// Keeps Ctrl-C from reaching the child, whose death would pass for a crash.
pub fn make_leader(command: &mut Command) {
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
}

pub fn kill(child: &mut Child) {
    let _ = child.kill();
}

/// Unknown, and not needed: the sheet takes its room when it is made, so a full disk shows there.
pub fn free_bytes(_: &Path) -> Option<u64> {
    None
}
