//! Measures gretel beside the ways of grading that it replaces, in one run, on the same cores.
//!
//! `cargo bench` runs everything; `cargo bench -- one slow watch class scale layouts java functions trees python too-slow slips` picks parts.

mod bench;
mod downloads;
mod python;
mod slips;
mod slow_paths;
mod submissions;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use bench::{Bench, median, peak_memory_mb, run, time, time_each};

fn main() {
    let chosen: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let bench = Bench(tempfile::tempdir().unwrap());
    // The slot and the Java runtime are built once for each compiler, and are not measured.
    bench.write("warm/a.rs", &submissions::rust(0));
    bench.write("warm/b.java", &submissions::java(0));
    run(&mut bench.gretel("grade warm --out warm-results"));
    run(&mut bench.gretel("init project"));
    let parts = [
        ("one", one as fn(&Bench)),
        ("slow", slow_paths::against_plain_solvers),
        ("watch", slow_paths::watch),
        ("class", class),
        ("scale", scale),
        ("layouts", layouts),
        ("java", java),
        ("functions", functions),
        ("trees", trees),
        ("python", python::against_pytest),
        ("too-slow", slips::too_slow),
        ("slips", slips::classes),
    ];
    for (name, part) in parts {
        if chosen.is_empty() || chosen.iter().any(|word| word == name) {
            part(&bench);
        }
    }
}

fn one(bench: &Bench) {
    let sysroot = Command::new("rustc").arg("--print=sysroot").output().unwrap().stdout;
    let rustc = Path::new(String::from_utf8_lossy(&sysroot).trim()).join("bin/rustc");
    let compile = |arguments: &str| run(bench.command(&rustc, arguments).arg("--edition=2024"));
    compile(
        "project/.gretel/mod.rs --crate-name=gretel --crate-type=rlib --cap-lints=allow --cfg=harness -O",
    );
    let main =
        "fn main() { gretel::harness::hansel_gretel(gretel::harness::take_step::<Solution>) }";
    let (mut ours, mut bare) = (Vec::new(), Vec::new());
    for number in 10_000..10_040 {
        bench.write("edited.rs", &(submissions::rust(number) + main));
        ours.push(time(|| run(&mut bench.gretel("check edited.rs"))));
        bare.push(time(|| compile("edited.rs --extern=gretel=libgretel.rlib")));
    }
    let (ours, bare) = (median(ours), median(bare));
    println!(
        "one edited submission: {ours:.0?}; bare rustc: {bare:.0?}; {:.2}x its time",
        ours.div_duration_f64(bare)
    );
}

fn class(bench: &Bench) {
    let grade =
        |name: &str| time(|| run(&mut bench.gretel(&format!("grade {name} --out {name}-out"))));
    bench.write_class("early", 20_000..20_200, "rs", submissions::rust);
    bench.write_class("late", 21_000..21_200, "rs", submissions::rust);
    let (early, again) = (grade("early"), grade("early"));
    let manifest = fs::read_to_string(bench.path("project/Cargo.toml")).unwrap();
    let manifest = manifest.replace("path = \".gretel\"", "path = \"../../project/.gretel\"");
    // This is the quickest way to use `cargo test`: it links one program, and looks for no doc tests.
    let manifest = manifest + "\n[lib]\nname = \"solution\"\ntest = false\ndoctest = false\n";
    let cargo = time_each(20_000..20_200, |number| {
        bench.write(&format!("cargo/{number}/Cargo.toml"), &manifest);
        bench.write(&format!("cargo/{number}/src/lib.rs"), &submissions::rust(number));
        bench.write(
            &format!("cargo/{number}/tests/one.rs"),
            "#[test] fn builds() { solution::Solution::default(); }",
        );
        run(&mut bench.command("cargo", &format!("test --offline --manifest-path cargo/{number}/Cargo.toml --target-dir cargo/{number}/target")));
        fs::remove_dir_all(bench.path(&format!("cargo/{number}"))).unwrap();
    });
    // A run before and a run after even out the machine's drift.
    let first = (early + grade("late")) / 2;
    println!(
        "200 submissions: {first:.1?}; cargo test for each: {cargo:.1?}; {:.1}x faster",
        cargo.div_duration_f64(first)
    );
    println!(
        "regrade, unchanged: {again:.0?}; {:.0}x faster than the first run",
        first.div_duration_f64(again)
    );
}

fn scale(bench: &Bench) {
    // A short run before and after the long one evens out the machine's drift.
    let classes = [("before", 30_000..30_200), ("many", 40_000..42_000), ("after", 31_000..31_200)];
    let [(before, few_mb), (many, many_mb), (after, _)] = classes.map(|(name, numbers)| {
        bench.write_class(name, numbers, "rs", submissions::rust);
        let mut peak_mb = 0;
        (
            time(|| {
                peak_mb =
                    peak_memory_mb(&mut bench.gretel(&format!("grade {name} --out {name}-results")))
            }),
            peak_mb,
        )
    });
    let few = (before + after) / 2;
    let ratio = many.div_duration_f64(few);
    println!(
        "2,000 submissions: {many:.1?}, {many_mb} MB; 200: {few:.1?}, {few_mb} MB; {ratio:.1}x the time"
    );
}

/// The submissions are rejected before they are compiled, which leaves the cost of the class itself.
fn layouts(bench: &Bench) {
    for layout in downloads::LAYOUTS {
        let [(few, _), (many, mb)] = [500, 5_000].map(|students| {
            downloads::write(layout, students, &bench.path("download.zip"));
            bench.write("roster.csv", &downloads::roster(students));
            let arguments = "grade download.zip --out all --no-cache --roster roster.csv --strict \
                --gradebook canvas --fill roster.csv --column Lab --hand-back";
            let mut peak_mb = 0;
            let took = time(|| peak_mb = peak_memory_mb(&mut bench.gretel(arguments)));
            fs::remove_dir_all(bench.path("all")).unwrap();
            (took, peak_mb)
        });
        println!(
            "{layout}: 5,000 students: {many:.1?}, {mb} MB; 500: {few:.1?}; {:.1}x the time",
            many.div_duration_f64(few)
        );
    }
}

fn java(bench: &Bench) {
    bench.write_class("java", 50_000..50_100, "java", submissions::java);
    let ours = time(|| run(&mut bench.gretel("grade java --out java-results")));
    run(&mut bench.gretel("init starter --lang java"));
    run(&mut bench.gretel("assignment new assignment"));
    let files = walkdir::WalkDir::new(bench.path("assignment"))
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let mazes: Vec<PathBuf> =
        files.filter(|path| path.extension().is_some_and(|ending| ending == "txt")).collect();
    let script = time_each(50_000..50_100, |number| {
        let folder = format!("script/{number}");
        bench.write(&format!("{folder}/HanselAndGretel.java"), &submissions::java(number));
        run(&mut bench.command(
            "javac",
            &format!(
                "-d {folder} {folder}/HanselAndGretel.java starter/StdIn.java starter/StdOut.java"
            ),
        ));
        for maze in &mazes {
            run(bench
                .command("java", &format!("-cp {folder} HanselAndGretel"))
                .arg(maze)
                .arg(format!("{folder}/out")));
        }
    });
    println!(
        "100 Java submissions: {ours:.1?}; javac, and java for each case: {script:.1?}; {:.1}x faster",
        script.div_duration_f64(ours)
    );
}

/// Each assignment is made from its reference, and then the reference is checked as a submission, in
/// turn with a right solution to a maze in the same language.
fn functions(bench: &Bench) {
    for (example, file, reference, flags) in submissions::REFERENCES {
        bench.write(file, reference);
        let making = time(|| {
            run(&mut bench.gretel(&format!("assignment new {example} --reference {file}{flags}")))
        });
        let (maze, text) = if file.ends_with(".rs") {
            ("maze.rs", submissions::rust(0))
        } else {
            ("maze.java", submissions::java(0))
        };
        bench.write(maze, &text);
        let check = |arguments: &str| {
            time(|| run(&mut bench.gretel(&format!("check --no-cache {arguments}"))))
        };
        let (ours, mazes): (Vec<Duration>, Vec<Duration>) = (0..21)
            .map(|_| (check(&format!("{file} --assignment {example}")), check(maze)))
            .unzip();
        let (ours, mazes) = (median(ours), median(mazes));
        println!(
            "{example}: new: {making:.1?}; one check: {ours:.0?}; a maze: {mazes:.0?}; {:.2}x its time",
            ours.div_duration_f64(mazes)
        );
    }
}

/// The search tree's reference is checked as a submission, in turn with a greatest common divisor.
fn trees(bench: &Bench) {
    let example = Path::new(env!("CARGO_MANIFEST_DIR")).join("cases/search-tree");
    for (tree, numbers, reference) in [
        ("search_tree.rs", "gcd.rs", submissions::RUST_GCD),
        ("SearchTree.java", "Gcd.java", submissions::JAVA_GCD),
    ] {
        bench.write(numbers, reference);
        run(&mut bench.gretel(&format!(
            "assignment new {numbers}-task --reference {numbers} --input a=0..1000 --input b=0..1000"
        )));
        let check = |file: &Path, assignment: &Path| {
            time(|| run(bench.gretel("check --no-cache --assignment").args([assignment, file])))
        };
        let (trees, gcds): (Vec<Duration>, Vec<Duration>) = (0..41)
            .map(|_| {
                (
                    check(&example.join("reference").join(tree), &example),
                    check(&bench.path(numbers), &bench.path(&format!("{numbers}-task"))),
                )
            })
            .unzip();
        let (trees, gcds) = (median(trees), median(gcds));
        println!(
            "{tree}: one check: {trees:.0?}; {numbers}: {gcds:.0?}; {:.2}x its time",
            trees.div_duration_f64(gcds)
        );
    }
}
