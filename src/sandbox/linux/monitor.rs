//! Measures what a running process is using.

use std::cell::Cell;
use std::collections::HashMap;
use std::fs;
use std::os::fd::OwnedFd;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{PidfdFlags, pidfd_open};

use super::Child;
use crate::files;
use crate::sandbox::Usage;

pub struct Monitor {
    pid: u32,
    /// Readable once the process has ended. Old kernels have none.
    ended: Option<OwnedFd>,
    cpu_at_last_look: Cell<Duration>,
}

impl Monitor {
    pub fn of(child: &Child) -> Self {
        Self {
            pid: child.id(),
            ended: pidfd_open(child.pid, PidfdFlags::empty()).ok(),
            cpu_at_last_look: Cell::default(),
        }
    }

    /// Waits that long at most, and less if the process ends.
    pub fn pause(&self, longest: Duration) {
        match (&self.ended, Timespec::try_from(longest)) {
            (Some(ended), Ok(longest)) => {
                let _ = poll(&mut [PollFd::new(ended, PollFlags::IN)], Some(&longest));
            }
            _ => std::thread::sleep(Duration::from_millis(1)),
        }
    }

    /// The size of each deleted file that the process holds open, or holds mapped from `folder`.
    /// The size of one that is only mapped cannot be seen, so it is taken to be `largest`.
    pub fn deleted_files(&self, folder: &Path, largest: u64) -> Vec<u64> {
        let descriptors =
            fs::read_dir(format!("/proc/{}/fd", self.pid)).into_iter().flatten().flatten();
        let open = descriptors.filter_map(|descriptor| fs::metadata(descriptor.path()).ok());
        let mut sizes: HashMap<u64, u64> = open
            .filter(|file| file.is_file() && file.nlink() == 0)
            .map(|file| (file.ino(), file.len()))
            .collect();
        let maps = fs::read(format!("/proc/{}/maps", self.pid)).unwrap_or_default();
        let within = format!("/{}/", files::name(folder));
        for line in String::from_utf8_lossy(&maps).lines() {
            let inode = || line.split_whitespace().nth(4)?.parse::<u64>().ok();
            if line.ends_with(" (deleted)")
                && line.contains(&within)
                && let Some(inode) = inode()
            {
                sizes.entry(inode).or_insert(largest);
            }
        }
        sizes.into_values().collect()
    }

    pub(in crate::sandbox) fn usage(&self) -> Option<Usage> {
        let folder = format!("/proc/{}", self.pid);
        let status = status_of(folder.as_ref())?;
        // Numbered as in proc_pid_stat(5).
        let field = |number: usize| status.split(' ').nth(number - 3)?.parse::<u64>().ok();
        let cpu =
            Duration::from_millis((field(14)? + field(15)?) * 1000 / clock_ticks_per_second());
        let has_worked = self.cpu_at_last_look.replace(cpu) != cpu;
        let threads = || fs::read_dir(format!("{folder}/task")).into_iter().flatten().flatten();
        let states = || threads().filter_map(|thread| status_of(&thread.path()));
        Some(Usage {
            cpu,
            resident_mb: (field(24)? * page_size() as u64) >> 20,
            threads: field(20)?,
            is_asleep: !has_worked && !states().any(|status| status.starts_with(['R', 'D', 'T'])),
        })
    }
}

/// The fields after the name, which the process chooses and may fill with any bytes.
fn status_of(folder: &Path) -> Option<String> {
    let bytes = fs::read(folder.join("stat")).ok()?;
    Some(String::from_utf8_lossy(&bytes).rsplit_once(") ")?.1.to_owned())
}
