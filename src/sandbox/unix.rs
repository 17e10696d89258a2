//! Processes and disks on Linux and macOS.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};

use rustix::process::{Pid, Signal, kill_process_group};

#[derive(Debug, PartialEq, Eq)]
pub enum Death {
    /// By something other than gretel, such as the kernel when memory runs out.
    Killed,
    FileTooLarge,
}

pub fn cause_of_death(status: ExitStatus) -> Option<Death> {
    match Signal::from_named_raw(status.signal()?)? {
        Signal::KILL | Signal::TERM => Some(Death::Killed),
        Signal::XFSZ => Some(Death::FileTooLarge),
        _ => None,
    }
}

pub fn make_leader(command: &mut Command) {
    command.process_group(0);
}

/// Ends the process and whatever it started.
pub fn kill(child: &mut Child) {
    let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
    let _ = child.kill();
}

pub fn free_bytes(folder: &Path) -> Option<u64> {
    let disk = rustix::fs::statvfs(folder).ok().filter(|disk| disk.f_blocks > 0)?;
    Some(disk.f_bavail.saturating_mul(disk.f_frsize))
}
