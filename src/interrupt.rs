//! Ctrl-C. It becomes an error, so that processes and scratch folders are cleaned up on the way out.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::error::{Error, Result};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Call it before making anything that needs cleaning up. Until then, Ctrl-C just ends the process.
pub fn catch() {
    // It fails only if a handler is in place already.
    let _ = ctrlc::set_handler(|| INTERRUPTED.store(true, Relaxed));
}

pub fn check() -> Result<()> {
    if INTERRUPTED.load(Relaxed) { Err(Error::Interrupted) } else { Ok(()) }
}
