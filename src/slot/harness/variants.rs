//! One program may hold many variants of a source, and each input says which of them is to run.
//! `GretelVariants.java` does the same in Java.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::super::log::OUT_OF_FUEL;

static VARIANT: AtomicU32 = AtomicU32::new(0);
static FUEL: AtomicU32 = AtomicU32::new(0);

pub(super) fn begin(variant: u32, fuel: u32) {
    VARIANT.store(variant, Relaxed);
    FUEL.store(fuel, Relaxed);
}

pub fn variant() -> u32 {
    VARIANT.load(Relaxed)
}

/// Where the variant stands among the `count` that begin with `first`, from 1. It is 0 for any other.
#[inline(never)]
pub fn choose(first: u32, count: u32) -> u32 {
    match FUEL.load(Relaxed).checked_sub(1) {
        Some(left) => FUEL.store(left, Relaxed),
        None => panic!("{OUT_OF_FUEL}"),
    }
    variant().checked_sub(first).filter(|&place| place < count).map_or(0, |place| place + 1)
}
