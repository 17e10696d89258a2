//! Linux: Landlock for files, seccomp for everything else, and resource limits. None needs root.

mod child;
mod files;
mod monitor;
mod syscalls;

use std::fs::{self, File, Permissions};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use rustix::io::Errno;
use rustix::process::{self, DumpableBehavior, Gid, Pid, Resource, Rlimit, Signal, Uid};
use rustix::stdio;
use rustix::thread::{self, CapabilitySet, CapabilitySets};

pub use child::Child;
pub use monitor::Monitor;

use super::{Policy, Protection, Redirects, Role, Streams};
use crate::error::{Context, Result};

const NOBODY: u32 = 65534;

pub struct Sandbox {
    landlock: bool,
    seccomp: bool,
    runs_as_nobody: bool,
}

impl Sandbox {
    /// Tries each protection for real, on a thread that is then thrown away.
    pub fn detect() -> Result<Self> {
        keep_descriptors_from_children()
            .or_grader("cannot hide gretel's open files from solvers")?;
        let probe = || (files::is_enforced(), syscalls::is_enforced());
        // Going on without a thread to try them on would leave solvers unconfined.
        let probing = std::thread::Builder::new().spawn(probe);
        let probing = probing.or_grader("cannot start a thread (look at `ulimit -u`)")?;
        let (landlock, seccomp) = probing.join().unwrap_or_default();
        if !landlock {
            // Keeps other processes of the same user from reading gretel's memory and open files.
            let _ = process::set_dumpable_behavior(DumpableBehavior::NotDumpable);
        }
        Ok(Self { landlock, seccomp, runs_as_nobody: false })
    }

    pub fn has(&self, protection: Protection) -> bool {
        match protection {
            Protection::Landlock => self.landlock,
            Protection::Seccomp => self.seccomp,
            Protection::SeparateUser => self.runs_as_nobody,
            Protection::ResourceLimits | Protection::TimeLimit | Protection::OutputLimit => true,
        }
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

    pub(super) fn spawn(
        &self,
        command: Command,
        streams: Streams,
        policy: &Policy<'_>,
    ) -> io::Result<Child> {
        let becomes_nobody = self.runs_as_nobody && policy.role != Role::Compiler;
        let folder = File::open(policy.folder)?;
        let output = streams
            .output
            .map_or_else(|| File::create("/dev/null").map(OwnedFd::from), |pipe| Ok(pipe.into()))?;
        let Redirects { stdin, stdout } = streams.redirects;
        let input = stdin.map_or_else(|| File::open("/dev/null").map(OwnedFd::from), Ok)?;
        let ruleset = self.landlock.then(|| files::ruleset(policy)).transpose()?;
        let filter = self.seccomp.then(|| syscalls::filter(policy.role)).transpose()?;
        let limits = [
            // No core dumps. The limit is 1, since a limit of 0 is ignored when dumps are piped to
            // a crash reporter.
            (Resource::Core, Some(1)),
            (Resource::Nofile, Some(if policy.role == Role::Compiler { 1024 } else { 64 })),
            (Resource::Fsize, Some(u64::from(policy.file_kb) << 10)),
            (Resource::Data, policy.data_mb.map(|mb| u64::from(mb) << 20)),
        ];
        let grader = process::getpid();
        let confine = || {
            process::setpgid(None, None)?;
            process::fchdir(&folder)?;
            stdio::dup2_stdin(&input)?;
            stdio::dup2_stdout(stdout.as_ref().unwrap_or(&output))?;
            stdio::dup2_stderr(&output)?;
            limits.into_iter().try_for_each(|(resource, most)| lower_limit(resource, most))?;
            drop_privileges(becomes_nobody)?;
            die_with(grader)?;
            restrict(ruleset.as_ref())?;
            filter.map_or(Ok(()), |filter| {
                seccompiler::apply_filter(filter).map_err(|_| io::Error::last_os_error())
            })
        };
        // SAFETY: the closure only makes system calls.
        unsafe { Child::spawn(&command, &confine) }
    }
}

fn lower_limit(resource: Resource, most: Option<u64>) -> io::Result<()> {
    let Some(most) = most else { return Ok(()) };
    let most = Some(process::getrlimit(resource).maximum.map_or(most, |ceiling| ceiling.min(most)));
    Ok(process::setrlimit(resource, Rlimit { current: most, maximum: most })?)
}

fn drop_privileges(becomes_nobody: bool) -> io::Result<()> {
    if becomes_nobody {
        thread::set_thread_groups(&[])?;
        thread::set_thread_gid(Gid::from_raw(NOBODY))?;
        thread::set_thread_uid(Uid::from_raw(NOBODY))?;
    }
    // Root keeps only the right to read a toolchain in another user's home.
    let kept = thread::capabilities(None)?.permitted & CapabilitySet::DAC_READ_SEARCH;
    thread::set_capabilities(
        None,
        CapabilitySets { effective: kept, permitted: kept, inheritable: CapabilitySet::empty() },
    )?;
    Ok(thread::set_no_new_privs(true)?)
}

/// Has the kernel end this process when its parent ends. Call it after any change of user, which
/// would undo it.
fn die_with(parent: Pid) -> io::Result<()> {
    process::set_parent_process_death_signal(Some(Signal::KILL))?;
    // If the parent died before that call, the signal will never come.
    if process::getppid() == Some(parent) { Ok(()) } else { Err(Errno::SRCH.into()) }
}

/// Landlock does not cover files that are open already, so a solver must not inherit any from
/// gretel. Those that gretel opens itself are closed on `exec` anyway.
fn keep_descriptors_from_children() -> io::Result<()> {
    // SAFETY: it takes only integers, and closes nothing. `rustix` lacks this call.
    if unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) } == 0
    {
        return Ok(());
    }
    // Kernels before 5.11, and some containers, refuse that call.
    for entry in fs::read_dir("/proc/self/fd")? {
        if let Ok(descriptor @ 3..) = entry?.file_name().to_string_lossy().parse::<RawFd>() {
            // SAFETY: it takes only integers, and fails harmlessly if the descriptor has been closed.
            unsafe { libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC) };
        }
    }
    Ok(())
}

fn restrict(ruleset: Option<&OwnedFd>) -> io::Result<()> {
    // SAFETY: it takes only integers. It is made directly because `landlock` may allocate around it.
    let status = ruleset.map_or(0, |ruleset| unsafe {
        libc::syscall(libc::SYS_landlock_restrict_self, ruleset.as_raw_fd(), 0)
    });
    if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_child_whose_parent_has_gone_does_not_start() {
        let start_as_child_of = |parent: Pid| {
            // SAFETY: `die_with` only makes system calls.
            unsafe { Child::spawn(&Command::new("/bin/true"), &|| die_with(parent)) }
        };
        let status = start_as_child_of(process::getpid()).unwrap().wait().unwrap();
        assert!(status.unwrap().success());
        // An orphan sees a parent other than the one that started it.
        let failure = start_as_child_of(process::getppid().unwrap_or(Pid::INIT)).err().unwrap();
        assert_eq!(failure.raw_os_error(), Some(libc::ESRCH));
    }
}
