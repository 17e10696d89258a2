//! Processes and disks on Windows.

use std::path::Path;
use std::process::{Child, ExitStatus};

pub type Handle = std::os::windows::io::OwnedHandle;

#[derive(Debug, PartialEq, Eq)]
#[allow(dead_code, reason = "Windows has no signals to tell these by")]
pub enum Death {
    Killed,
    FileTooLarge,
}

pub fn cause_of_death(_: ExitStatus) -> Option<Death> {
    None
}

pub fn kill(child: &mut Child) {
    let _ = child.kill();
}

pub fn hold(_: &Child, _: bool) -> bool {
    false
}

/// This is not needed on Windows. The shared log takes its disk space when it is made, so a full
/// disk shows then.
pub fn free_bytes(_: &Path) -> Option<u64> {
    None
}
