use std::path::Path;
use std::process::Command;

fn main() {
    // These folders are embedded in the binary, and Cargo would not notice a file added to one.
    for folder in [
        "cases/escape",
        "cases/hansel-gretel",
        "student_template",
        "src/slot",
        "src/lang/java/harness",
        "src/lang/python/harness",
    ] {
        println!("cargo::rerun-if-changed={folder}");
    }
    // A student's workflow builds this commit when gretel has no release.
    println!("cargo::rustc-env=GRETEL_COMMIT={}", ask_git(&["HEAD"]).unwrap_or_default());
    let history = ask_git(&["--git-path", "logs/HEAD"]);
    if let Some(history) = history.filter(|path| Path::new(path).exists()) {
        println!("cargo::rerun-if-changed={history}");
    }
}

/// Naming `.git` keeps git from answering for some other repository that holds this folder.
fn ask_git(question: &[&str]) -> Option<String> {
    let answer =
        Command::new("git").args(["--git-dir=.git", "rev-parse"]).args(question).output().ok()?;
    answer.status.success().then(|| String::from_utf8_lossy(&answer.stdout).trim().to_owned())
}
