//! Puts a submission's statics back as they began, which is far quicker than starting a new process.
//!
//! `lang/rust/toolchain/statics.ld` gathers them into two ranges, apart from ours and those of `std`. Its
//! thread-locals are a third range.

use std::ffi::{c_int, c_void};
use std::ops::Range;
use std::os::unix::fs::MetadataExt;
use std::time::{Duration, Instant};
use std::{fs, ptr, thread};

use super::{PREPARE_RESET, Reset};

/// Copying more than this takes about as long as starting a process.
const MOST_BYTES: usize = 4 << 20;
/// A thread that has been joined takes a moment more to be gone.
const LONGEST_WAIT: Duration = Duration::from_millis(50);

/// `dl_phdr_info` of dl_iterate_phdr(3).
#[repr(C)]
struct LoadedFile {
    _address_and_name: [usize; 2],
    segments: *const Segment,
    segment_count: u16,
    _counts_and_id: [u64; 3],
    thread_locals: *mut u8,
}

/// `Elf64_Phdr` of elf(5).
#[repr(C)]
struct Segment {
    kind: u32,
    _places: [u64; 4],
    bytes: usize,
    _alignment: u64,
}

type Visit = extern "C" fn(&LoadedFile, usize, &mut [usize; 2]) -> c_int;

unsafe extern "C" {
    static mut gretel_data_start: u8;
    static mut gretel_data_end: u8;
    static mut gretel_zeroed_start: u8;
    static mut gretel_zeroed_end: u8;
    fn dl_iterate_phdr(visit: Visit, found: &mut [usize; 2]) -> c_int;
}

/// Being inline, it names the ranges only in a program that calls it. Other programs have none.
#[inline]
pub fn reset_between_inputs() {
    remember([
        [&raw mut gretel_data_start, &raw mut gretel_data_end],
        [&raw mut gretel_zeroed_start, &raw mut gretel_zeroed_end],
    ]);
}

fn remember(ends: [[*mut u8; 2]; 2]) {
    let ranges = ends.map(|[start, end]| start.expose_provenance()..end.addr());
    PREPARE_RESET.get_or_init(|| Box::new(move || prepare(&ranges)));
}

fn prepare(statics: &[Range<usize>]) -> Reset {
    let ranges = Vec::from_iter(
        statics.iter().cloned().chain([thread_locals()]).filter(|range| !range.is_empty()),
    );
    if ranges.iter().map(Range::len).sum::<usize>() > MOST_BYTES {
        return Box::new(|| false);
    }
    let copies = Vec::from_iter(ranges.into_iter().map(|range| {
        let (place, mut copy) =
            (ptr::with_exposed_provenance_mut::<u8>(range.start), vec![0; range.len()]);
        // SAFETY: the range is mapped, and none of the submission's code has run yet.
        unsafe { place.copy_to(copy.as_mut_ptr(), copy.len()) };
        (place, copy)
    }));
    Box::new(move || {
        let is_safe = has_no_other_thread();
        for (place, copy) in copies.iter().filter(|_| is_safe) {
            // SAFETY: the range is writable. The solver has returned, and has left no thread, so
            // nothing refers to it.
            unsafe { place.copy_from(copy.as_ptr(), copy.len()) };
        }
        is_safe
    })
}

/// Those of the program itself, for the calling thread.
fn thread_locals() -> Range<usize> {
    const PT_TLS: u32 = 7;
    extern "C" fn first(program: &LoadedFile, _: usize, found: &mut [usize; 2]) -> c_int {
        // SAFETY: the C library gives that many segments.
        let segments =
            unsafe { std::slice::from_raw_parts(program.segments, program.segment_count.into()) };
        if let Some(segment) = segments.iter().find(|segment| segment.kind == PT_TLS) {
            let start = program.thread_locals.expose_provenance();
            *found = [start, start + segment.bytes];
        }
        1
    }
    let mut found = [0, 0];
    // SAFETY: it only calls `first`, with `found`.
    unsafe { dl_iterate_phdr(first, &mut found) };
    found[0]..found[1]
}

/// The linker sends here each request to drop a thread-local when its thread ends. One that has been
/// reset would ask again, and be dropped twice. So none is dropped.
#[cfg_attr(harness, unsafe(export_name = "__wrap___cxa_thread_atexit_impl"))]
extern "C" fn never_drop(_drop: *mut c_void, _value: *mut c_void, _file: *mut c_void) -> c_int {
    0
}

/// Besides the main thread and the solver's.
fn has_no_other_thread() -> bool {
    let began = Instant::now();
    // That folder has two links, and one more for each thread.
    while !fs::metadata("/proc/self/task").is_ok_and(|folder| folder.nlink() == 4) {
        if began.elapsed() > LONGEST_WAIT {
            return false;
        }
        thread::yield_now();
    }
    true
}
