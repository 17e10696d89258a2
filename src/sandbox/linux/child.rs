//! Starts a process without copying the grader's address space.
//!
//! `std` runs code before `exec` only after a full `fork`, whose cost grows with the grader's memory.
//! `docs/performance.md` has what that would add to a class.

use std::ffi::{CString, OsStr, c_char, c_int, c_void};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus};

use rustix::io::retry_on_intr;
use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};

const STACK_BYTES: usize = 128 << 10;

pub struct Child {
    pub pid: Pid,
    status: Option<ExitStatus>,
}

/// What the new process needs, and where it says why it failed.
struct Plan<'a> {
    prepare: &'a dyn Fn() -> io::Result<()>,
    arguments: Vec<*const c_char>,
    environment: Vec<*const c_char>,
    /// The signals that were blocked before all of them were.
    blocked: libc::sigset_t,
    failure: Option<io::Error>,
}

impl Child {
    /// Takes only the program, arguments and variables of `command`; the program is not searched for.
    ///
    /// # Safety
    ///
    /// `prepare` runs in the new process, in this one's memory. It may only make system calls: it
    /// must not allocate, lock or panic.
    pub unsafe fn spawn(
        command: &Command,
        prepare: &dyn Fn() -> io::Result<()>,
    ) -> io::Result<Self> {
        let words = [command.get_program()].into_iter().chain(command.get_args());
        let arguments: Vec<CString> =
            words.map(|word| CString::new(word.as_bytes())).collect::<Result<_, _>>()?;
        let assign = |(name, value): (&OsStr, Option<&OsStr>)| {
            Some(CString::new([name.as_bytes(), b"=", value?.as_bytes()].concat()))
        };
        let environment: Vec<CString> =
            command.get_envs().filter_map(assign).collect::<Result<_, _>>()?;
        let pointers = |strings: &[CString]| {
            strings.iter().map(|string| string.as_ptr()).chain([std::ptr::null()]).collect()
        };
        let mut plan = Plan {
            prepare,
            arguments: pointers(&arguments),
            environment: pointers(&environment),
            blocked: block_signals(),
            failure: None,
        };
        let mut stack: Vec<u128> = Vec::with_capacity(STACK_BYTES / size_of::<u128>());
        let top = stack.spare_capacity_mut().as_mut_ptr_range().end;
        // SAFETY: CLONE_VFORK suspends this thread until the child has exec'd or exited, so the
        // child has the plan and the stack to itself for as long as it uses them.
        let pid = unsafe {
            libc::clone(
                start,
                top.cast(),
                libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD,
                (&raw mut plan).cast(),
            )
        };
        let pid = Pid::from_raw(pid.max(0)).ok_or_else(io::Error::last_os_error);
        set_blocked_signals(&plan.blocked);
        let mut child = Self { pid: pid?, status: None };
        match plan.failure {
            Some(failure) => child.wait().and(Err(failure)),
            None => Ok(child),
        }
    }

    pub fn id(&self) -> u32 {
        self.pid.as_raw_nonzero().get() as u32
    }

    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.reap(WaitOptions::NOHANG)
    }

    pub fn wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.reap(WaitOptions::empty())
    }

    pub fn kill(&mut self) -> io::Result<()> {
        // Once it has been waited for, its process ID may belong to another process.
        if self.status.is_none() { Ok(kill_process(self.pid, Signal::KILL)?) } else { Ok(()) }
    }

    fn reap(&mut self, options: WaitOptions) -> io::Result<Option<ExitStatus>> {
        if self.status.is_none() {
            let ended = retry_on_intr(|| waitpid(Some(self.pid), options))?;
            self.status = ended.map(|(_, status)| ExitStatus::from_raw(status.as_raw()));
        }
        Ok(self.status)
    }
}

/// A handler of the grader's must not run in the new process, which shares the grader's memory. Gives
/// the signals that were blocked before.
fn block_signals() -> libc::sigset_t {
    // SAFETY: a set of signals is plain data, for which all zeroes is a value.
    unsafe {
        let [mut all, mut before]: [libc::sigset_t; 2] = std::mem::zeroed();
        libc::sigfillset(&raw mut all);
        libc::pthread_sigmask(libc::SIG_SETMASK, &raw const all, &raw mut before);
        before
    }
}

fn set_blocked_signals(blocked: &libc::sigset_t) {
    // SAFETY: the set is only read.
    unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, blocked, std::ptr::null_mut()) };
}

extern "C" fn start(plan: *mut c_void) -> c_int {
    // SAFETY: `spawn` passes a plan, and waits. Both of its lists end in a null pointer.
    unsafe {
        let plan = &mut *plan.cast::<Plan<'_>>();
        plan.failure = Some((plan.prepare)().err().unwrap_or_else(|| {
            // The new process has its own table of handlers, so the grader keeps its own.
            for signal in 1..32 {
                libc::signal(signal, libc::SIG_DFL);
            }
            set_blocked_signals(&plan.blocked);
            libc::execve(plan.arguments[0], plan.arguments.as_ptr(), plan.environment.as_ptr());
            io::Error::last_os_error()
        }));
    }
    127
}
