//! Linux: Landlock for files, seccomp for everything else, and resource limits. None needs root.

mod files;
mod monitor;
mod syscalls;

use std::fs::{self, Permissions};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};

use rustix::process::{self, DumpableBehavior, Resource, Rlimit, Signal};
use rustix::thread::{self, CapabilitySet, CapabilitySets};

pub use monitor::Monitor;

use super::{Policy, Role};

const NOBODY: u32 = 65534;

pub struct Sandbox {
    landlock: bool,
    seccomp: bool,
    runs_as_nobody: bool,
}

impl Sandbox {
    /// Tries each protection for real, on a thread that is then thrown away.
    pub fn detect() -> Self {
        let probe = || (files::is_enforced(), syscalls::is_enforced());
        let tried =
            std::thread::Builder::new().spawn(probe).ok().and_then(|probing| probing.join().ok());
        let (landlock, seccomp) = tried.unwrap_or_default();
        if !landlock {
            // Closes this process's memory and descriptors to others of the same user.
            let _ = process::set_dumpable_behavior(DumpableBehavior::NotDumpable);
        }
        Self { landlock, seccomp, runs_as_nobody: false }
    }

    pub(super) fn confinements(&self) -> Vec<&'static str> {
        let all = [
            (self.landlock, "landlock"),
            (self.seccomp, "seccomp"),
            (self.runs_as_nobody, "separate-user"),
            (true, "resource-limits"),
        ];
        all.into_iter().filter_map(|(holds, name)| holds.then_some(name)).collect()
    }

    /// If this is root: runs solvers as `nobody` from now on, and closes `secrets` to that user.
    pub fn switch_user(&mut self, secrets: &[&Path]) -> io::Result<bool> {
        self.runs_as_nobody = process::geteuid().is_root();
        for secret in secrets.iter().filter(|_| self.runs_as_nobody) {
            fs::set_permissions(secret, Permissions::from_mode(0o700))?;
        }
        Ok(self.runs_as_nobody)
    }

    /// Lets solvers pass through a private folder of the grader's, to what they may use in it.
    pub fn let_through(&self, folder: &Path) -> io::Result<()> {
        if self.runs_as_nobody {
            fs::set_permissions(folder, Permissions::from_mode(0o711))
        } else {
            Ok(())
        }
    }

    /// Lets solvers write to a folder or file of the grader's.
    pub fn share(&self, path: &Path) -> io::Result<()> {
        if self.runs_as_nobody {
            std::os::unix::fs::chown(path, Some(NOBODY), None)
        } else {
            Ok(())
        }
    }

    pub(super) fn spawn(&self, command: &mut Command, policy: &Policy<'_>) -> io::Result<Child> {
        if self.runs_as_nobody && policy.role != Role::Compiler {
            command.uid(NOBODY).gid(NOBODY);
        }
        let ruleset = self.landlock.then(|| files::ruleset(policy)).transpose()?;
        let filter = self.seccomp.then(|| syscalls::filter(policy.role)).transpose()?;
        let limits = [
            // Not 0, which a crash reporter's pipe ignores.
            (Resource::Core, Some(1)),
            (Resource::Nofile, Some(if policy.role == Role::Compiler { 1024 } else { 64 })),
            (Resource::Fsize, Some(u64::from(policy.file_kb) << 10)),
            (Resource::Data, policy.data_mb.map(|mb| u64::from(mb) << 20)),
        ];
        let confine = move || {
            limits.into_iter().try_for_each(|(resource, most)| lower_limit(resource, most))?;
            drop_privileges()?;
            restrict(ruleset.as_ref())?;
            filter.map_or(Ok(()), |filter| {
                seccompiler::apply_filter(filter).map_err(|_| io::Error::last_os_error())
            })
        };
        // SAFETY: confinement must fall between fork and exec. The closure only makes system
        // calls: it takes no lock and allocates nothing.
        unsafe { command.pre_exec(confine) }.spawn()
    }
}

fn lower_limit(resource: Resource, most: Option<u64>) -> io::Result<()> {
    let Some(most) = most else { return Ok(()) };
    let most = Some(process::getrlimit(resource).maximum.map_or(most, |ceiling| ceiling.min(most)));
    Ok(process::setrlimit(resource, Rlimit { current: most, maximum: most })?)
}

fn drop_privileges() -> io::Result<()> {
    // Root keeps only the right to read a toolchain in another user's home.
    let kept = thread::capabilities(None)?.permitted & CapabilitySet::DAC_READ_SEARCH;
    thread::set_capabilities(
        None,
        CapabilitySets { effective: kept, permitted: kept, inheritable: CapabilitySet::empty() },
    )?;
    thread::set_no_new_privs(true)?;
    Ok(process::set_parent_process_death_signal(Some(Signal::KILL))?)
}

fn restrict(ruleset: Option<&OwnedFd>) -> io::Result<()> {
    // SAFETY: both calls take only integers. They are made directly because `rustix` lacks the
    // first, and `landlock` may allocate around the second.
    let status = unsafe {
        // Descriptors that gretel itself inherited would lead past Landlock.
        libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC);
        ruleset.map_or(0, |ruleset| {
            libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0)
        })
    };
    if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}
