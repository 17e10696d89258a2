//! Runs things as an ordinary user, and as on a kernel that has no Landlock.

use std::collections::BTreeMap;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use crate::harness::{Desk, GRETEL, Ran};

/// Not `nobody`, whom gretel itself may switch to.
const USER: u32 = 54321;

pub fn sysroot() -> PathBuf {
    Ran::of(Command::new("rustc").arg("--print=sysroot")).stdout.trim().into()
}

/// Hands the desk to an ordinary user, with `tools/bin` for a PATH, since root's home may be closed.
/// A user who is not root stays who they are.
pub fn as_ordinary_user(desk: &Desk, program: &str) -> Command {
    let mut command = desk.program(program);
    command.env_clear().env("HOME", "/nonexistent").env(
        "PATH",
        format!("{}:{}", desk.path("tools/bin").display(), std::env::var("PATH").unwrap()),
    );
    if !desk.path("tools").exists() {
        // Hard links cost nothing, where they can be made.
        let script = r#"mkdir tools && { cp -al "$1/bin" "$1/lib" tools 2>/dev/null || cp -an "$1/bin" "$1/lib" tools; } && cp "$2" tools/bin"#;
        Ran::of(desk.program("sh").args(["-c", script, "sh"]).arg(sysroot()).arg(GRETEL)).exits(0);
    }
    if rustix::process::geteuid().is_root() {
        Ran::of(desk.program("find").args([
            ".",
            "-path",
            "./tools",
            "-prune",
            "-o",
            "-exec",
            "chown",
            &USER.to_string(),
            "{}",
            "+",
        ]))
        .exits(0);
        command.uid(USER).gid(USER);
    }
    command
}

pub fn without_landlock(command: &mut Command) -> &mut Command {
    without_call(command, libc::SYS_landlock_create_ruleset)
}

pub fn without_call(command: &mut Command, call: libc::c_long) -> &mut Command {
    let calls = BTreeMap::from([(call, Vec::new())]);
    let filter = SeccompFilter::new(
        calls,
        SeccompAction::Allow,
        SeccompAction::Errno(libc::ENOSYS as u32),
        std::env::consts::ARCH.try_into().unwrap(),
    );
    let program: BpfProgram = filter.unwrap().try_into().unwrap();
    // SAFETY: it only makes system calls.
    unsafe {
        command.pre_exec(move || {
            seccompiler::apply_filter(&program).map_err(|_| std::io::Error::last_os_error())
        })
    }
}
