//! Records the calls of the student's functions. `lang/rust/instrument/` puts uses of these
//! functions into the student's source.

use std::io::Write;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use super::super::log::{LONGEST_VALUES, SharedLog, header, tag};
use super::super::wire::{PACKED, ROOM, WireForm};

/// The text of a call, or of a value, is cut at this many bytes.
const LONGEST_TEXT: usize = 400;

/// A longer string is cut. That leaves room for several in one call.
const LONGEST_STRING: usize = 100;

pub(super) static LOG: OnceLock<SharedLog> = OnceLock::new();

/// Most runs record no calls, and this is the quickest way to learn that.
static IS_ON: AtomicBool = AtomicBool::new(false);

/// How often each function has been called on this input, whether or not calls are recorded.
static COUNTS: [AtomicU32; 256] = [const { AtomicU32::new(0) }; 256];
static PAUSES: AtomicU32 = AtomicU32::new(0);

/// The count of the function that was called most, since the last time that this was asked.
pub(super) fn take_count() -> u32 {
    let used = COUNTS.iter().filter(|count| count.load(Relaxed) > 0);
    used.map(|count| count.swap(0, Relaxed)).max().unwrap_or(0)
}

/// This and [`resume`] stand around a reference's precondition, whose calls are no part of its work.
pub fn pause() {
    PAUSES.fetch_add(1, Relaxed);
}

pub fn resume() {
    PAUSES.fetch_sub(1, Relaxed);
}

/// Records the calls on the next input, in at most this many words.
pub(super) fn begin(log: SharedLog, words: u32) {
    PAUSES.store(0, Relaxed);
    LOG.get_or_init(|| log);
    log.set(header::CALL_WORDS_LEFT, words);
    IS_ON.store(words > 0, Relaxed);
}

#[inline(always)]
fn recording() -> Option<SharedLog> {
    if IS_ON.load(Relaxed) && PAUSES.load(Relaxed) == 0 { LOG.get().copied() } else { None }
}

// Each function that the student's code calls is kept out of line, so that it is compiled once, and
// not again for each submission.

#[inline(never)]
pub fn calling(line: u32, name: u32) {
    if let Some(log) = recording() {
        push_event(log, tag::CALLING, line, name, &[]);
    }
}

/// Says whether calls are recorded. If not, the function can skip its uses of [`calling`].
#[inline(never)]
pub fn enter(line: u32, name: u32, spelling: &str, arguments: &[&dyn Simple]) -> bool {
    if PAUSES.load(Relaxed) == 0 {
        let count = &COUNTS[name as usize % COUNTS.len()];
        count.store(count.load(Relaxed).saturating_add(1), Relaxed);
    }
    recording().map(|log| push_entry(log, line, name, spelling, arguments)).is_some()
}

#[inline(never)]
fn push_entry(log: SharedLog, line: u32, name: u32, spelling: &str, arguments: &[&dyn Simple]) {
    push(log, tag::ENTERED, line, name, &|text| {
        text.add(spelling);
        text.add_list(arguments);
    });
}

/// Ends the record, since it would miss some of the calls that follow.
#[inline(never)]
pub fn cut() {
    if let Some(log) = recording() {
        let _alone = log.lock();
        end_record(log);
    }
}

/// The log must be locked.
fn end_record(log: SharedLog) {
    log.write([tag::CALLS_CUT, 0, 0], &[]);
    log.set(header::CALL_WORDS_LEFT, 0);
    IS_ON.store(false, Relaxed);
}

/// Records the end of a call when it is dropped, however the function is left.
pub struct Guard;

impl Drop for Guard {
    #[inline(never)]
    fn drop(&mut self) {
        if let Some(log) = recording() {
            push_event(log, tag::LEFT, 0, 0, &[]);
        }
    }
}

/// In a function that has no [`Guard`], the return ends the call too.
pub fn returning<T: Simple>(line: u32, has_guard: bool, value: T) -> T {
    push_return(line, has_guard, &value);
    value
}

pub fn returning_packed<T: WireForm>(line: u32, has_guard: bool, value: T) -> T {
    push_return(line, has_guard, &Packed(&value));
    value
}

/// For a value that is not [`Simple`], and has no wire form.
pub fn returning_other<T>(line: u32, has_guard: bool, value: T) -> T {
    push_return(line, has_guard, &Other);
    value
}

#[inline(never)]
fn push_return(line: u32, has_guard: bool, value: &dyn Simple) {
    if let Some(log) = recording() {
        push(log, tag::RETURNING, line, 0, &|text| value.show(text));
        if !has_guard {
            push_event(log, tag::LEFT, 0, 0, &[]);
        }
    }
}

fn push(log: SharedLog, tag: u32, line: u32, name: u32, write: &dyn Fn(&mut Text<'_>)) {
    let mut bytes = [0; LONGEST_TEXT];
    let mut text = Text { room: &mut bytes };
    write(&mut text);
    let length = LONGEST_TEXT - text.room.len();
    if length == LONGEST_TEXT {
        bytes[LONGEST_TEXT - '…'.len_utf8()..].copy_from_slice("…".as_bytes());
    }
    push_event(log, tag, line, name, &bytes[..length]);
}

#[inline(never)]
fn push_event(log: SharedLog, tag: u32, line: u32, name: u32, text: &[u8]) {
    let _alone = log.lock();
    let (left, needed) = (log.get(header::CALL_WORDS_LEFT), 3 + text.len().div_ceil(4) as u32);
    if left > needed {
        log.write([tag | line << 8, name, text.len() as u32], text);
        log.set(header::CALL_WORDS_LEFT, left - needed);
    } else if left > 0 {
        end_record(log);
    }
}

/// Whatever does not fit is dropped.
pub struct Text<'a> {
    room: &'a mut [u8],
}

impl Text<'_> {
    fn add(&mut self, words: &str) {
        let _ = Write::write(&mut self.room, words.as_bytes());
    }

    fn add_list(&mut self, values: &[&dyn Simple]) {
        self.add("(");
        for (at, value) in values.iter().enumerate() {
            self.add(if at > 0 { ", " } else { "" });
            value.show(self);
        }
        self.add(")");
    }

    #[inline(never)]
    fn add_items(&mut self, length: usize, add_item: &dyn Fn(usize, &mut Self)) {
        self.add("[");
        for at in 0..length {
            if self.room.is_empty() {
                break;
            }
            self.add(if at > 0 { ", " } else { "" });
            add_item(at, self);
        }
        self.add("]");
    }
}

/// A value that can be shown quickly, and without running any of the student's code.
pub trait Simple {
    fn show(&self, text: &mut Text<'_>);
}

macro_rules! shown_as_debug {
    ($($type:ty),*) => {$(
        impl Simple for $type {
            fn show(&self, text: &mut Text<'_>) {
                let _ = write!(text.room, "{self:?}");
            }
        }
    )*};
}
shown_as_debug!(bool, char, f32, f64);
shown_as_debug!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);

/// Shows a value by its wire form.
pub struct Packed<'a>(pub &'a dyn WireForm);

impl Simple for Packed<'_> {
    fn show(&self, text: &mut Text<'_>) {
        let (mut words, mut packed) = (Vec::new(), String::from(PACKED));
        ROOM.store(LONGEST_TEXT, Relaxed);
        self.0.write(&mut words);
        ROOM.store(LONGEST_VALUES, Relaxed);
        for word in words.into_iter().take(LONGEST_TEXT) {
            let digit = |at: u32| {
                char::from((word >> (4 * at) & 15) as u8 + if at > 0 { b'A' } else { b'a' })
            };
            packed.extend((0..=word.checked_ilog(16).unwrap_or(0)).rev().map(digit));
        }
        packed.push(PACKED);
        text.add(if packed.len() < text.room.len() { &packed } else { "…" });
    }
}

struct Other;

impl Simple for Other {
    fn show(&self, text: &mut Text<'_>) {
        text.add("…");
    }
}

/// Stands for an argument that is not [`Simple`].
pub struct Omitted;

impl Simple for Omitted {
    fn show(&self, text: &mut Text<'_>) {
        text.add("_");
    }
}

impl Simple for () {
    fn show(&self, _: &mut Text<'_>) {}
}

impl Simple for str {
    fn show(&self, text: &mut Text<'_>) {
        let end = self.char_indices().nth(LONGEST_STRING).map_or(self.len(), |(at, _)| at);
        let _ = write!(text.room, "{:?}", &self[..end]);
        text.add(if end < self.len() { "…" } else { "" });
    }
}

impl Simple for String {
    fn show(&self, text: &mut Text<'_>) {
        self.as_str().show(text);
    }
}

impl<T: Simple> Simple for [T] {
    fn show(&self, text: &mut Text<'_>) {
        text.add_items(self.len(), &|at, text| self[at].show(text));
    }
}

impl<T: Simple> Simple for Vec<T> {
    fn show(&self, text: &mut Text<'_>) {
        <[T]>::show(self, text);
    }
}

impl<T: Simple + ?Sized> Simple for &T {
    fn show(&self, text: &mut Text<'_>) {
        T::show(self, text);
    }
}

impl<T: Simple + ?Sized> Simple for &mut T {
    fn show(&self, text: &mut Text<'_>) {
        T::show(self, text);
    }
}

impl<T: Simple> Simple for Option<T> {
    fn show(&self, text: &mut Text<'_>) {
        let Some(value) = self else { return text.add("None") };
        text.add("Some");
        text.add_list(&[value]);
    }
}

impl<A: Simple, B: Simple> Simple for (A, B) {
    fn show(&self, text: &mut Text<'_>) {
        text.add_list(&[&self.0, &self.1]);
    }
}

impl<A: Simple, B: Simple, C: Simple> Simple for (A, B, C) {
    fn show(&self, text: &mut Text<'_>) {
        text.add_list(&[&self.0, &self.1, &self.2]);
    }
}
