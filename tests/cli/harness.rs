use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

pub const GRETEL: &str = env!("CARGO_BIN_EXE_gretel");

pub const TIGHT_LIMITS: &str =
    "cpu_seconds = 2\nmemory_mb = 64\nstack_mb = 64\ncompile_seconds = 5\n";

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn sample(name: &str) -> String {
    fs::read_to_string(project("tests/corpus").join(name)).unwrap()
}

/// A right solution to the example `stairs`. `file` is `stairs.rs` or `Stairs.java`.
pub fn stairs(file: &str) -> String {
    fs::read_to_string(project("cases/stairs/reference").join(file)).unwrap()
}

/// A right escape solver that first runs `code` in every call.
pub fn rust_that(code: &str) -> String {
    sample("right/escape_chain.rs").replacen(
        "        if maze.square",
        &format!("{code}\n        if maze.square"),
        1,
    )
}

pub fn java_that(code: &str) -> String {
    sample("right/escape_chain.java").replacen(
        ") {\n",
        &format!(") throws Exception {{\n{code}\n"),
        1,
    )
}

/// Waits for something that another process does. The bound is only there to end a broken test.
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    for _ in 0..12_000 {
        if holds() {
            return;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    panic!("it never happened that {what}");
}

pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    /// Also checks that all output is UTF-8.
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(
            self.stdout.contains(words) || self.stderr.contains(words),
            "no {words:?} in:\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("{}{}", self.stdout, self.stderr))
    }
}

/// A folder to work in.
pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// Has `small/`, an escape assignment of three cases with tight limits. Its hidden maze has walls of `Ж`.
    pub fn with_small_assignment() -> Self {
        Self::with_small_assignment_limited_to(TIGHT_LIMITS)
    }

    /// `limits` are the lines under `[limits]` in its `gretel.toml`.
    pub fn with_small_assignment_limited_to(limits: &str) -> Self {
        let desk = Self::new();
        desk.write(
            "small/gretel.toml",
            format!("format = 1\nkind = \"escape\"\n[limits]\n{limits}"),
        );
        desk.write("small/handout.txt", fs::read(project("cases/escape/handout.txt")).unwrap());
        desk.write("small/left.txt", "1 3\n#####\n    #\n#####\n");
        desk.write(
            "small/hidden/secret.txt",
            "1 13\nЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖ\nЖЖЖЖЖЖЖЖЖЖЖ      \nЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖ\n",
        );
        desk.write("small/handout.out", fs::read(project("cases/escape/handout.out")).unwrap());
        desk.write("small/left.out", "#####\n....#\n#####\n");
        desk.write(
            "small/hidden/secret.out",
            "ЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖ\nЖЖЖЖЖЖЖЖЖЖЖ  ....\nЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖ\n",
        );
        desk
    }

    /// Has `hw/`, a homework of the example `stairs` and of `small`, with 10 points for style.
    pub fn with_homework() -> Self {
        let desk = Self::with_small_assignment();
        desk.copy_example("stairs")
            .run("assignment new hw --part ./stairs --part ./small")
            .exits(0);
        desk.edit("hw/gretel.toml", "# [manual]\n# style", "[manual]\nstyle");
        desk
    }

    /// Copies a folder of `cases/` here.
    pub fn copy_example(&self, name: &str) -> &Self {
        let files = walkdir::WalkDir::new(project("cases").join(name)).into_iter().flatten();
        for file in files.filter(|entry| entry.file_type().is_file()) {
            let path = file.path().strip_prefix(project("cases")).unwrap();
            self.write(path.to_str().unwrap(), fs::read(file.path()).unwrap());
        }
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    /// Writes a shell script that can be run by its name.
    #[cfg(target_os = "linux")]
    pub fn script(&self, name: &str, commands: &str) -> &Self {
        // A file that this process had open for writing could be "busy" when another thread runs it.
        self.write(&format!("{name}.text"), format!("#!/bin/sh\n{commands}\n"));
        Ran::of(self.program("install").args([&format!("{name}.text"), name])).exits(0);
        self
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|cause| panic!("{name}: {cause}"))
    }

    #[track_caller]
    pub fn edit(&self, name: &str, from: &str, to: &str) {
        assert!(self.read(name).contains(from), "no {from:?} in {name}");
        self.write(name, self.read(name).replace(from, to));
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// A program that starts here, with a cache that all tests share.
    pub fn program(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env("GRETEL_CACHE_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
        command.env_remove("GITHUB_STEP_SUMMARY").env_remove("CLICOLOR_FORCE");
        command
    }

    /// `arguments` are split at spaces. Results of earlier test runs are not used.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(GRETEL);
        command.arg("--no-cache").args(arguments.split(' '));
        if arguments.starts_with("grade") && !cfg!(target_os = "linux") {
            command.arg("--no-sandbox");
        }
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    /// Every file under the folder, as one text.
    pub fn all_text(&self, folder: &str) -> String {
        let files = walkdir::WalkDir::new(self.path(folder))
            .into_iter()
            .flatten()
            .filter(|entry| entry.file_type().is_file());
        files
            .map(|file| String::from_utf8_lossy(&fs::read(file.path()).unwrap()).into_owned())
            .collect()
    }
}

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
