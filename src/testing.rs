//! What the unit tests of several modules share.

use std::collections::BTreeMap;

use proptest::test_runner::{Config, RngSeed};

/// Property tests try the same cases on every run.
pub fn seeded() -> Config {
    Config {
        rng_seed: RngSeed::Fixed(1812),
        cases: 2000,
        failure_persistence: None,
        ..Config::default()
    }
}

/// The names and values of some Rust constants, to compare with [`java_constants`].
macro_rules! rust_constants {
    ($($name:ident),* $(,)?) => {
        std::collections::BTreeMap::from([$((stringify!($name), $name as usize)),*])
    };
}
pub(crate) use rust_constants;

/// The constants that a Java source declares on lines such as `static final int A = 1, B = 2;`.
pub fn java_constants(source: &str) -> BTreeMap<&str, usize> {
    let lists = source.lines().filter_map(|line| line.trim().strip_prefix("static final int "));
    let pairs = lists.flat_map(|list| list.trim_end_matches(';').split(", "));
    let constants = pairs.map(|pair| pair.split_once(" = ").unwrap());
    constants.map(|(name, value)| (name, value.parse().unwrap())).collect()
}
