//! Which files a confined process may touch.

use std::io;
use std::os::fd::OwnedFd;
use std::path::Path;

use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr, RulesetError,
    RulesetStatus, path_beneath_rules,
};

use crate::sandbox::{Policy, Role};

/// An older kernel drops the rights that it lacks, and seccomp denies those calls instead.
const WANTED: ABI = ABI::V5;

const LIBRARIES: [&str; 8] = [
    "/lib",
    "/lib64",
    "/usr/lib",
    "/usr/lib64",
    "/nix/store",
    "/etc/ld.so.cache",
    "/dev/urandom",
    "/dev/random",
];
const PROGRAMS: [&str; 3] = ["/bin", "/usr/bin", "/usr/libexec"];

fn deny_all() -> Result<RulesetCreated, RulesetError> {
    Ruleset::default().handle_access(AccessFs::from_all(WANTED))?.create()
}

/// Tests Landlock by confining the calling thread, which cannot be undone.
pub fn is_enforced() -> bool {
    deny_all()
        .and_then(RulesetCreated::restrict_self)
        .is_ok_and(|status| status.ruleset != RulesetStatus::NotEnforced)
}

pub fn ruleset(policy: &Policy<'_>) -> io::Result<OwnedFd> {
    let is_compiler = policy.role == Role::Compiler;
    let system = LIBRARIES.iter().chain(PROGRAMS.iter().filter(|_| is_compiler)).map(Path::new);
    let read = system.chain(policy.read.iter().map(|path| path.as_path()));
    let write = [policy.folder, Path::new("/dev/null")].into_iter().chain(policy.write);
    // A solver may make no subfolders, so that its folder's size is quick to measure.
    let flat = AccessFs::ReadFile
        | AccessFs::ReadDir
        | AccessFs::WriteFile
        | AccessFs::Truncate
        | AccessFs::MakeReg
        | AccessFs::RemoveFile;
    let writing = if is_compiler {
        flat | AccessFs::MakeDir | AccessFs::RemoveDir | AccessFs::Refer
    } else {
        flat
    };
    let ruleset = deny_all()
        .and_then(|ruleset| {
            ruleset.add_rules(path_beneath_rules(read, AccessFs::from_read(WANTED)))
        })
        .and_then(|ruleset| ruleset.add_rules(path_beneath_rules(write, writing)))
        .map_err(io::Error::other)?;
    Option::from(ruleset).ok_or_else(|| io::Error::other("Landlock is no longer available"))
}
