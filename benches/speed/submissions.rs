//! Distinct Hansel and Gretel submissions, of which three in five are right; and some references.

macro_rules! styles {
    ($ending:literal) => {
        [
            include_str!(concat!("../../tests/corpus/right/forest_stack", $ending)),
            include_str!(concat!("../../tests/corpus/right/forest_neighbour", $ending)),
            include_str!(concat!("../../tests/corpus/wrong/forest_right_down_left_up", $ending)),
            include_str!(concat!("../../tests/corpus/right/forest_neighbour", $ending)),
            include_str!(concat!("../../tests/corpus/wrong/forest_not_erased", $ending)),
        ]
    };
}

// Each has a name of its own in it, so no two are the same.

pub fn rust(number: u32) -> String {
    let style = styles!(".rs")[number as usize % 5];
    style
        .replace("reaches", &format!("reaches_{number}"))
        .replace("free", &format!("free_{number}"))
}

pub fn java(number: u32) -> String {
    let style = styles!(".java")[number as usize % 5];
    style.replace("reaches", &format!("reaches{number}")).replace("last", &format!("last{number}"))
}

pub const RUST_GCD: &str = "pub trait Gcd { fn gcd(&self, a: u32, b: u32) -> u32; }
pub struct Solution;
impl Gcd for Solution {
    fn gcd(&self, a: u32, b: u32) -> u32 { if b == 0 { a } else { self.gcd(b, a % b) } }
}";

pub const JAVA_GCD: &str = "public class Gcd { public static int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); } }";

/// An assignment's name, its reference's file and text, and the flags that it is made with.
pub const REFERENCES: [(&str, &str, &str, &str); 8] = [
    ("gcd", "gcd.rs", RUST_GCD, " --input a=0..1000 --input b=0..1000"),
    (
        "stairs",
        "stairs.rs",
        include_str!("../../cases/stairs/reference/stairs.rs"),
        " --input steps=0..60",
    ),
    (
        "subsets",
        "subsets.rs",
        include_str!("../../cases/subsets/reference/subsets.rs"),
        " --any-order --input items=1..3 --input items.len=0..5",
    ),
    (
        "run-length",
        "RunLength.java",
        include_str!("../../cases/run-length/reference/RunLength.java"),
        "",
    ),
    (
        "flood-fill",
        "FloodFill.java",
        include_str!("../../cases/flood-fill/reference/FloodFill.java"),
        "",
    ),
    (
        "search",
        "BinarySearch.java",
        include_str!("../../cases/binary-search/reference/BinarySearch.java"),
        " --input items=sorted --call-budget 4",
    ),
    ("five-in-java", "Five.java", include_str!("Five.java"), " --throws IllegalArgumentException"),
    ("five-in-rust", "five.rs", include_str!("five.rs"), " --throws panic"),
];
