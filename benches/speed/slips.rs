//! What it costs to grade solvers that are too slow, and solvers that have a slip.

use std::fs;

use crate::bench::{Bench, median, run, time};

const CORPUS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/corpus");
const STUDENTS: usize = 60;
const NO_MEMO: &str = "use gretel::Stairs; pub struct Solution; impl Stairs for Solution {
    fn count_ways(&mut self, n: u32) -> u64 {
        if n < 3 { n.max(1).into() } else { self.count_ways(n - 1) + self.count_ways(n - 2) + self.count_ways(n - 3) }
    }
}";

/// Makes the assignment of a folder of `labelled/`, and gives its name.
fn make(bench: &Bench, folder: &str, reference: &str) -> String {
    let (path, name) = (format!("{CORPUS}/labelled/{folder}"), folder.replace('/', "-"));
    let flags = fs::read_to_string(format!("{path}/flags")).unwrap().replace('\'', "");
    let mut command = bench.gretel(&format!("assignment new {name} --seed 1 --reference"));
    run(command.arg(format!("{path}/{reference}")).args(flags.split_whitespace()));
    name
}

pub fn too_slow(bench: &Bench) {
    bench.write("no_memo.rs", NO_MEMO);
    for ending in ["rs", "java"] {
        let spins = fs::read_to_string(format!("{CORPUS}/misbehaving/spins.{ending}")).unwrap();
        let returns =
            spins.replace("System.exit(1);", "").replace("std::process::exit(1)", "false");
        bench.write(&format!("hangs.{ending}"), &returns);
    }
    let in_java = make(bench, "first/functions/stairs", "Stairs.java");
    for (file, assignment) in [
        ("no_memo.rs".to_owned(), format!("{CORPUS}/../../cases/stairs")),
        (format!("{CORPUS}/labelled/first/functions/stairs/less_no_memo.java"), in_java),
        ("hangs.rs".to_owned(), "escape".to_owned()),
        ("hangs.java".to_owned(), "escape".to_owned()),
    ] {
        let check =
            || run(bench.gretel("check --no-cache --assignment").args([&assignment, &file]));
        let took = median((0..3).map(|_| time(check)).collect());
        println!("{}: {took:.1?}", file.rsplit('/').next().unwrap());
    }
}

pub fn classes(bench: &Bench) {
    for (folder, reference, right) in [
        (
            "first/functions/digit-sum",
            "digits.rs",
            "labelled/first/functions/digit-sum/full_const_helper.rs",
        ),
        (
            "second/functions/largest",
            "largest.rs",
            "labelled/second/functions/largest/full_halves.rs",
        ),
        (
            "first/functions/palindrome",
            "Palindrome.java",
            "labelled/first/functions/palindrome/full_two_indexes.java",
        ),
        ("second/escape", "", "right/escape_chain.rs"),
        ("first/hansel-gretel", "", "right/forest_stack.java"),
    ] {
        let assignment = match reference {
            "" => folder.rsplit('/').next().unwrap().to_owned(),
            _ => make(bench, folder, reference),
        };
        let ending = right.rsplit('.').next().unwrap();
        let files = fs::read_dir(format!("{CORPUS}/labelled/{folder}"))
            .unwrap()
            .map(|file| file.unwrap().path());
        let slips = files.filter(|file| file.extension().is_some_and(|own| own == ending));
        let mut slips = Vec::from_iter(slips.map(|file| fs::read_to_string(file).unwrap()));
        slips.retain(|text| text.starts_with("// expect: slip"));
        let right = fs::read_to_string(format!("{CORPUS}/{right}")).unwrap();
        let [all_right, half_right] = [false, true].map(|has_slips| {
            let class = format!("{}-{has_slips}", folder.replace('/', "-"));
            for number in 0..STUDENTS {
                let text = if has_slips && number % 2 == 1 {
                    &slips[number / 2 % slips.len()]
                } else {
                    &right
                };
                bench.write(
                    &format!("{class}/s{number}.{ending}"),
                    &format!("{text}// {class} {number}\n"),
                );
            }
            time(|| {
                run(&mut bench
                    .gretel(&format!("grade {class} --out {class}-out --assignment {assignment}")))
            })
        });
        let ratio = half_right.div_duration_f64(all_right);
        println!(
            "{folder}: half with a slip: {half_right:.1?}; all right: {all_right:.1?}; {ratio:.1}x its time"
        );
    }
}
