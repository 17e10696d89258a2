//! Shows on stderr how far a long piece of work has come.

use std::io::Write;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

/// Where there is no terminal to draw a bar on, a line is written this often.
const BETWEEN_LINES: Duration = Duration::from_secs(3);

pub struct Progress {
    bar: ProgressBar,
    last_line: Mutex<Instant>,
}

impl Progress {
    /// `what` follows the count, as in "12/40 wrong solvers tried".
    pub fn start(steps: usize, what: &str) -> Self {
        let style = ProgressStyle::with_template("{bar:40} {pos}/{len} {msg}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::new(steps as u64).with_style(style).with_message(what.to_owned());
        bar.tick();
        Self { bar, last_line: Mutex::new(Instant::now()) }
    }

    pub fn advance(&self) {
        self.bar.inc(1);
        let mut last_line = self.last_line.lock().unwrap_or_else(PoisonError::into_inner);
        let (done, all) = (self.bar.position(), self.bar.length().unwrap_or_default());
        if self.bar.is_hidden() && done < all && last_line.elapsed() > BETWEEN_LINES {
            *last_line = Instant::now();
            let _ = writeln!(std::io::stderr(), "{done}/{all} {}", self.bar.message());
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
