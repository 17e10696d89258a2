//! A folder to work in, and ways to run and time a command there.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use rayon::prelude::*;
use tempfile::TempDir;

const GRETEL: &str = env!("CARGO_BIN_EXE_gretel");

pub struct Bench(pub TempDir);

impl Bench {
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn write_class(
        &self,
        folder: &str,
        numbers: std::ops::Range<u32>,
        ending: &str,
        source: fn(u32) -> String,
    ) {
        numbers.for_each(|number| {
            self.write(&format!("{folder}/s{number}.{ending}"), &source(number))
        });
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments.split(' '))
            .current_dir(self.0.path())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        // Cargo sets this for its benchmarks, and it slows the start of every program.
        command.env_remove("LD_LIBRARY_PATH").env("GRETEL_CACHE_DIR", self.path("cache"));
        command
    }

    pub fn gretel(&self, arguments: &str) -> Command {
        self.command(GRETEL, arguments)
    }
}

/// Only gretel may exit 1, which is its way to say that a submission is wrong.
pub fn run(command: &mut Command) {
    let code = command.status().unwrap().code();
    assert!(code == Some(0) || code == Some(1) && command.get_program() == GRETEL, "{command:?}");
}

pub fn time(work: impl FnOnce()) -> Duration {
    let began = Instant::now();
    work();
    began.elapsed()
}

/// On all cores, as gretel runs.
pub fn time_each(numbers: std::ops::Range<u32>, work: impl Fn(u32) + Sync + Send) -> Duration {
    time(|| numbers.into_par_iter().with_max_len(1).for_each(work))
}

pub fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

/// Of the process itself, without the compilers that it starts. 0 where there is no `/proc`.
pub fn peak_memory_mb(command: &mut Command) -> u64 {
    let mut child = command.spawn().unwrap();
    let mut peak_kb = 0;
    while child.try_wait().unwrap().is_none() {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let high_water = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
        peak_kb = high_water.unwrap_or(peak_kb);
        std::thread::sleep(Duration::from_millis(10));
    }
    assert!(child.wait().unwrap().success());
    peak_kb >> 10
}
