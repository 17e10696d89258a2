//! These folders are embedded in the binary, and Cargo would not notice a file added to one.

fn main() {
    for folder in [
        "cases/escape",
        "cases/hansel-gretel",
        "student_template",
        "src/slot",
        "src/toolchain/java/runtime",
        "src/exercise/maze/java",
        "src/exercise/function/java",
    ] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
