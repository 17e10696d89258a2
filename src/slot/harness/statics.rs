//! Puts a submission's statics back as they began, which is far quicker than starting a new process.
//!
//! `toolchain/rust/statics.ld` gathers them into two ranges, apart from ours and those of `std`.

use std::os::unix::fs::MetadataExt;
use std::time::{Duration, Instant};
use std::{fs, ptr, thread};

use super::{RESET, Reset};

/// Clearing more than this takes about as long as starting a process.
const MOST_BYTES: usize = 4 << 20;
/// A thread that has been joined takes a moment more to be gone.
const LONGEST_WAIT: Duration = Duration::from_millis(50);

unsafe extern "C" {
    static mut gretel_data_start: u8;
    static mut gretel_data_end: u8;
    static mut gretel_zeroed_start: u8;
    static mut gretel_zeroed_end: u8;
}

/// Being inline, it names the ranges only in a program that calls it. Other programs have none.
#[inline]
pub fn reset_between_inputs(has_thread_locals: bool) {
    let data = [&raw mut gretel_data_start, &raw mut gretel_data_end];
    let zeroed = [&raw mut gretel_zeroed_start, &raw mut gretel_zeroed_end];
    remember([data, zeroed].map(|ends| ends.map(<*mut u8>::expose_provenance)), has_thread_locals);
}

fn remember(ranges: [[usize; 2]; 2], has_thread_locals: bool) {
    let [(data, data_bytes), (zeroed, zeroed_bytes)] =
        ranges.map(|[start, end]| (start, end - start));
    let at = ptr::with_exposed_provenance_mut::<u8>;
    // SAFETY: the range is mapped, and none of the submission's code has run yet.
    let copy = || unsafe { std::slice::from_raw_parts(at(data), data_bytes) }.to_vec();
    let first_values = (data_bytes + zeroed_bytes <= MOST_BYTES).then(copy);
    let statics = Box::new(move |own_threads: u64| {
        let Some(values) = first_values.as_ref().filter(|_| has_only(own_threads)) else {
            return false;
        };
        // SAFETY: both ranges are writable. The solver has returned, and has left no thread, so nothing
        // refers to them.
        unsafe {
            ptr::copy_nonoverlapping(values.as_ptr(), at(data), data_bytes);
            ptr::write_bytes(at(zeroed), 0, zeroed_bytes);
        }
        true
    });
    RESET.get_or_init(|| Reset { statics, has_thread_locals });
}

fn has_only(threads: u64) -> bool {
    // That folder has two links, and one more for each thread.
    let is_alone =
        || fs::metadata("/proc/self/task").is_ok_and(|folder| folder.nlink() == 2 + threads);
    let began = Instant::now();
    while !is_alone() {
        if began.elapsed() > LONGEST_WAIT {
            return false;
        }
        thread::yield_now();
    }
    true
}
