//! The system calls that a confined process may make.
//!
//! Any other fails with ENOSYS. That also makes the C library use `clone` in place of `clone3`,
//! whose flags a filter cannot see.

use std::collections::BTreeMap;
use std::io;
use std::sync::OnceLock;

use libc::*;
use seccompiler::SeccompCmpOp::{Eq, MaskedEq};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};

use crate::sandbox::Role;

/// Memory, threads, clocks, and descriptors that are open already.
const BASIC: &[c_long] = &[
    SYS_read,
    SYS_readv,
    SYS_pread64,
    SYS_write,
    SYS_writev,
    SYS_pwrite64,
    SYS_lseek,
    SYS_close,
    SYS_dup,
    SYS_dup3,
    SYS_fstat,
    SYS_newfstatat,
    SYS_statx,
    SYS_ppoll,
    SYS_pselect6,
    SYS_brk,
    SYS_mmap,
    SYS_munmap,
    SYS_mremap,
    SYS_mprotect,
    SYS_madvise,
    SYS_futex,
    SYS_set_robust_list,
    SYS_set_tid_address,
    SYS_rseq,
    SYS_sched_yield,
    SYS_sched_getaffinity,
    SYS_rt_sigaction,
    SYS_rt_sigprocmask,
    SYS_rt_sigreturn,
    SYS_sigaltstack,
    SYS_restart_syscall,
    SYS_clock_gettime,
    SYS_clock_getres,
    SYS_clock_nanosleep,
    SYS_nanosleep,
    SYS_gettimeofday,
    SYS_getrandom,
    SYS_getpid,
    SYS_getppid,
    SYS_gettid,
    SYS_getuid,
    SYS_geteuid,
    SYS_getgid,
    SYS_getegid,
    SYS_getrusage,
    SYS_times,
    SYS_getcpu,
    SYS_getcwd,
    SYS_uname,
    SYS_sysinfo,
    SYS_readlinkat,
    SYS_execve,
    SYS_exit,
    SYS_exit_group,
];
/// Files by name, which Landlock then checks.
const FILES: &[c_long] = &[
    SYS_getdents64,
    SYS_faccessat,
    SYS_faccessat2,
    SYS_ftruncate,
    SYS_fsync,
    SYS_fdatasync,
    SYS_mkdirat,
    SYS_unlinkat,
    SYS_renameat2,
    SYS_statfs,
    SYS_fstatfs,
    SYS_chdir,
    SYS_fchdir,
];
const BUILDING: &[c_long] = &[
    SYS_clone,
    SYS_wait4,
    SYS_waitid,
    SYS_pipe2,
    SYS_recvfrom,
    SYS_linkat,
    SYS_fchmod,
    SYS_fchmodat,
    SYS_umask,
    SYS_fallocate,
    SYS_msync,
    SYS_flock,
];

/// Older forms of the calls in those three lists, which only x86 still has.
#[cfg(target_arch = "x86_64")]
const OLDER: [&[c_long]; 3] = [
    &[SYS_arch_prctl, SYS_poll, SYS_select, SYS_dup2, SYS_stat, SYS_lstat, SYS_readlink, SYS_time],
    &[SYS_access, SYS_mkdir, SYS_unlink, SYS_rename, SYS_renameat],
    &[SYS_vfork, SYS_fork, SYS_pipe, SYS_rmdir, SYS_chmod],
];
#[cfg(not(target_arch = "x86_64"))]
const OLDER: [&[c_long]; 3] = [&[], &[], &[]];

/// The calls that open a file, each with the place of its flags.
const OPENING: &[(c_long, u8)] = &[
    (SYS_openat, 2),
    #[cfg(target_arch = "x86_64")]
    (SYS_open, 1),
];

/// Tests seccomp by confining the calling thread, which cannot be undone.
pub fn is_enforced() -> bool {
    filter(Role::Compiler).is_ok_and(|filter| seccompiler::apply_filter(filter).is_ok())
}

pub fn filter(role: Role) -> io::Result<&'static BpfProgram> {
    static FILTERS: [OnceLock<Option<BpfProgram>>; 4] = [const { OnceLock::new() }; 4];
    let filter = FILTERS[role as usize].get_or_init(|| build(role).ok());
    filter.as_ref().ok_or_else(|| io::Error::other("cannot build the seccomp filter"))
}

fn build(role: Role) -> Result<BpfProgram, BackendError> {
    let rule = |argument: u8, test: SeccompCmpOp, value: u64| {
        SeccompRule::new(vec![SeccompCondition::new(
            argument,
            SeccompCmpArgLen::Dword,
            test,
            value,
        )?])
    };
    let one_of = |argument: u8, values: &[c_int]| -> Result<Vec<SeccompRule>, BackendError> {
        values.iter().map(|&value| rule(argument, Eq, value as u64)).collect()
    };
    let masked = |argument: u8, mask: c_int, value: c_int| {
        rule(argument, MaskedEq(mask as u64), value as u64)
    };
    let is_zero = |argument: u8| SeccompCondition::new(argument, SeccompCmpArgLen::Qword, Eq, 0);

    let mut allowed: BTreeMap<c_long, Vec<SeccompRule>> = BTreeMap::from([
        (SYS_clone, vec![masked(0, CLONE_THREAD, CLONE_THREAD)?]),
        // Not F_SETOWN or FIOSETOWN, which would have the kernel send a signal on its behalf.
        (SYS_fcntl, one_of(1, &[F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL])?),
        (SYS_ioctl, one_of(1, &[FIONREAD as c_int, FIONBIO as c_int, FIOCLEX as c_int])?),
        (SYS_prctl, one_of(0, &[PR_SET_NAME, PR_GET_NAME])?),
        // It may read a limit, but not set one.
        (SYS_prlimit64, vec![SeccompRule::new(vec![is_zero(2)?])?]),
    ]);
    let mut unconditional = vec![BASIC, OLDER[0]];
    if role != Role::Sealed {
        unconditional.extend([FILES, OLDER[1]]);
        // Early Landlock lets a read-only open truncate the file.
        for &(call, flags) in OPENING {
            allowed.insert(
                call,
                vec![
                    masked(flags, O_TRUNC, 0)?,
                    masked(flags, O_ACCMODE, O_WRONLY)?,
                    masked(flags, O_ACCMODE, O_RDWR)?,
                ],
            );
        }
    }
    if matches!(role, Role::Compiler | Role::Jvm) {
        // Compilers and JVMs use a socket pair internally. The two ends of a stream pair can reach
        // only each other.
        allowed.insert(
            SYS_socketpair,
            vec![masked(1, 0xf, SOCK_STREAM)?, masked(1, 0xf, SOCK_SEQPACKET)?],
        );
    }
    if role == Role::Compiler {
        unconditional.extend([BUILDING, OLDER[2]]);
    }
    allowed.extend(unconditional.concat().into_iter().map(|call| (call, Vec::new())));
    let architecture = std::env::consts::ARCH.try_into()?;
    SeccompFilter::new(
        allowed,
        SeccompAction::Errno(ENOSYS as u32),
        SeccompAction::Allow,
        architecture,
    )?
    .try_into()
}
