//! Functions in Python.

mod authoring;
mod grading;
#[cfg(target_os = "linux")]
mod interpreter;
#[cfg(target_os = "linux")]
mod misbehaving;

use super::made_from;
use crate::harness::Desk;

const FIBONACCI: &str = "def fib(n: int, a=0, b=1) -> int:
    return a if n == 0 else fib(n - 1, b, a + b)
";

/// Its answers have up to 63 digits.
fn fibonacci() -> Desk {
    made_from("fib.py", FIBONACCI, "--input n=0..300")
}
