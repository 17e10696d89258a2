//! What the harness needs from Windows. `std` has no way to map a file into memory.

use std::ffi::c_void;
use std::fs::File;
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, RawHandle};
use std::ptr;
use std::sync::atomic::AtomicU32;

#[link(name = "kernel32")]
unsafe extern "system" {
    fn CreateFileMappingW(
        file: RawHandle,
        security: *const c_void,
        protect: u32,
        size_high: u32,
        size_low: u32,
        name: *const u16,
    ) -> RawHandle;
    fn MapViewOfFile(
        mapping: RawHandle,
        access: u32,
        offset_high: u32,
        offset_low: u32,
        len: usize,
    ) -> *mut c_void;
}

pub fn map_stdin() -> io::Result<&'static [AtomicU32]> {
    const PAGE_READWRITE: u32 = 4;
    const FILE_MAP_WRITE: u32 = 2;
    let file = File::from(io::stdin().as_handle().try_clone_to_owned()?);
    let bytes = file.metadata()?.len() as usize;
    // SAFETY: maps the whole of an open file. A null mapping only makes the second call fail.
    let start = unsafe {
        let handle = file.as_raw_handle();
        let mapping = CreateFileMappingW(handle, ptr::null(), PAGE_READWRITE, 0, 0, ptr::null());
        MapViewOfFile(mapping, FILE_MAP_WRITE, 0, 0, 0)
    };
    if start.is_null() {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the view is page-aligned, `bytes` long and never unmapped.
    Ok(unsafe { std::slice::from_raw_parts(start.cast(), bytes / 4) })
}
