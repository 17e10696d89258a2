//! Ctrl-C. It becomes an error, so that processes and scratch folders are cleaned up on the way out.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::signal;
use signal_hook::flag;

use crate::error::{Error, Result};

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Call it before making anything that needs cleaning up. Until then, Ctrl-C just ends the process.
pub fn catch() {
    for signal in [
        signal::SIGINT,
        signal::SIGTERM,
        #[cfg(unix)]
        signal::SIGHUP,
    ] {
        // It fails only for a signal that cannot be caught.
        let _ = flag::register(signal, Arc::clone(&INTERRUPTED));
    }
}

/// A write past `ulimit -f` would end the process without a word. After this, the write just fails.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = flag::register(signal::SIGXFSZ, Arc::default());
}

pub fn check() -> Result<()> {
    if INTERRUPTED.load(Relaxed) { Err(Error::Interrupted) } else { Ok(()) }
}
