//! Processes and disks on Linux and macOS.

use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::ExitStatus;

use rustix::process::{Pid, Signal, kill_process_group};

use super::confinement::Child;

pub type Handle = std::os::fd::OwnedFd;

#[derive(Debug, PartialEq, Eq)]
pub enum Death {
    /// By something other than gretel, such as the kernel when memory runs out.
    Killed,
    FileTooLarge,
}

pub fn cause_of_death(status: ExitStatus) -> Option<Death> {
    match Signal::from_named_raw(status.signal()?) {
        Some(Signal::XFSZ) => Some(Death::FileTooLarge),
        // These are all that a process which may send no signal can bring upon itself.
        Some(
            Signal::ABORT | Signal::SEGV | Signal::BUS | Signal::ILL | Signal::FPE | Signal::TRAP,
        ) => None,
        _ => Some(Death::Killed),
    }
}

/// Ends the process and whatever it started.
pub fn kill(child: &mut Child) {
    let _ = Pid::from_raw(child.id() as i32).map(|group| kill_process_group(group, Signal::KILL));
    let _ = child.kill();
}

pub fn hold(child: &Child, is_held: bool) -> bool {
    let signal = if is_held { Signal::STOP } else { Signal::CONT };
    Pid::from_raw(child.id() as i32).is_some_and(|group| kill_process_group(group, signal).is_ok())
}

pub fn free_bytes(folder: &Path) -> Option<u64> {
    let disk = rustix::fs::statvfs(folder).ok().filter(|disk| disk.f_blocks > 0)?;
    Some(disk.f_bavail.saturating_mul(disk.f_frsize))
}
