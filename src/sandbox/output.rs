//! Drains what a process prints, keeping only its start and its end.

use std::io::{self, ErrorKind, PipeReader, Read};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// Enough for the last words of a dying runtime.
const END_BYTES: usize = 512;

#[derive(Debug, Default)]
pub struct Output {
    pub start: Vec<u8>,
    pub end: Vec<u8>,
    pub total: u64,
}

pub struct Drain {
    output: Arc<Mutex<Output>>,
    /// Its sender is dropped once the pipe has been read to its end.
    draining: Receiver<()>,
}

impl Drain {
    pub fn start(mut pipe: PipeReader, kept: usize) -> io::Result<Self> {
        let (hang_up, draining) = channel();
        let drain = Self { output: Arc::default(), draining };
        let output = Arc::clone(&drain.output);
        std::thread::Builder::new().spawn(move || {
            let _hang_up = hang_up;
            let mut buffer = vec![0; 64 << 10];
            loop {
                match pipe.read(&mut buffer) {
                    Ok(length @ 1..) => {
                        lock(&output).add(&buffer[..length], kept);
                        // If the reader woke for each tiny write, that would slow the writer down a
                        // great deal.
                        if length < 256 {
                            std::thread::sleep(Duration::from_micros(200));
                        }
                    }
                    Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
                    _ => break,
                }
            }
        })?;
        Ok(drain)
    }

    pub fn total(&self) -> u64 {
        lock(&self.output).total
    }

    /// Call this once the process has ended. The wait is limited, since an unconfined process may
    /// have left a child that holds the pipe open.
    pub fn finish(&self) -> Output {
        let _ = self.draining.recv_timeout(Duration::from_secs(5));
        std::mem::take(&mut lock(&self.output))
    }
}

fn lock(output: &Mutex<Output>) -> MutexGuard<'_, Output> {
    output.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Output {
    fn add(&mut self, bytes: &[u8], kept: usize) {
        self.total += bytes.len() as u64;
        self.start.extend(bytes.iter().take(kept - self.start.len()));
        self.end.extend(&bytes[bytes.len().saturating_sub(END_BYTES)..]);
        self.end.drain(..self.end.len().saturating_sub(END_BYTES));
    }

    pub fn mentions_at_end(&self, words: &str) -> bool {
        String::from_utf8_lossy(&self.end).contains(words)
    }
}
