//! What the harness needs from Linux and macOS. `std` has no way to map a file into memory.

use std::ffi::{c_int, c_long, c_void};
use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::sync::atomic::AtomicU32;

unsafe extern "C" {
    fn mmap(
        at: *mut c_void,
        len: usize,
        prot: c_int,
        flags: c_int,
        fd: c_int,
        offset: c_long,
    ) -> *mut c_void;
}

pub fn map_stdin() -> io::Result<&'static [AtomicU32]> {
    const READ_WRITE: c_int = 3;
    const SHARED: c_int = 1;
    let bytes = File::from(io::stdin().as_fd().try_clone_to_owned()?).metadata()?.len() as usize;
    // SAFETY: asks for a new mapping, at an address of the system's choosing.
    let start = unsafe { mmap(std::ptr::null_mut(), bytes, READ_WRITE, SHARED, 0, 0) };
    if start as isize == -1 {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the mapping is page-aligned, `bytes` long and never unmapped.
    Ok(unsafe { std::slice::from_raw_parts(start.cast(), bytes / 4) })
}

// A right solver that pauses to animate its search would sleep through the sweep for hours. These
// two take the place of the C library's, and return at once from any sleep under ten seconds.

#[cfg_attr(harness, unsafe(no_mangle))]
extern "C" fn nanosleep(seconds: &c_long, _left: *mut c_void) -> c_int {
    if *seconds >= 10 {
        loop {
            std::thread::park();
        }
    }
    0
}

#[cfg_attr(harness, unsafe(no_mangle))]
extern "C" fn clock_nanosleep(
    _clock: c_int,
    absolute: c_int,
    seconds: &c_long,
    left: *mut c_void,
) -> c_int {
    if absolute == 0 { nanosleep(seconds, left) } else { 0 }
}
