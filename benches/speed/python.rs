//! Python functions, beside `pytest` on their cases alone. `pytest` must be on the `PATH`.

use std::time::Duration;

use crate::bench::{Bench, median, run, time, time_each};

const LADDER: &str = "def ladder(n: int) -> None:
    if n > 0:
        ladder(n - 1)
        print('#' * n)
";
const GCD: &str = "def gcd(a: int, b: int) -> int:
    return a if b == 0 else gcd(b, a % b)
";
const BACKWARDS: &str = "def backwards(items: list[int]) -> list[int]:
    return backwards(items[1:]) + items[:1] if items else []
";
const HEIGHT: &str = "from node import Node
def height(root: 'Node | None') -> int:
    return 0 if root is None else 1 + max(height(root.left), height(root.right))
";
const NODE: &str = "class Node:
    def __init__(self, value, left=None, right=None):
        self.value, self.left, self.right = value, left, right
";

/// What an instructor would write: a test for each case. The cases follow it.
const TESTS: &str = "import re
from solution import *

def check(call, out, capsys):
    if call.startswith('height'):
        call = re.sub(r'\\d+\\(|\\d+', lambda node: f'Node({node[0][:-1]}, ' if '(' in node[0] else f'Node({node[0]})', call)
    result = eval(call)
    assert out == (f'returns {result}\\n' if result is not None else 'prints\\n' + capsys.readouterr().out)
";

pub fn against_pytest(bench: &Bench) {
    bench.write("node.py", NODE);
    for (name, reference, flags) in [
        ("ladder", LADDER, " --input n=1..15"),
        ("gcd", GCD, " --input a=0..1000 --input b=0..1000"),
        ("backwards", BACKWARDS, ""),
        ("height", HEIGHT, " --given node.py"),
    ] {
        bench.write(&format!("{name}.py"), reference);
        run(&mut bench
            .gretel(&format!("assignment new {name}-py --reference {name}.py --seed 1{flags}")));
        let tests = tests_for(bench, name);
        let source = |number: u32| format!("{reference}\nprint('student {number}')\n");
        let pytest = |number: u32| {
            bench.write(&format!("pytest-{name}/{number}/solution.py"), &source(number));
            bench.write(&format!("pytest-{name}/{number}/test_cases.py"), &tests);
            bench.write(&format!("pytest-{name}/{number}/node.py"), NODE);
            let mut command = bench.command("pytest", "-q -p no:cacheprovider");
            run(command.current_dir(bench.path(&format!("pytest-{name}/{number}"))));
        };
        let check = |number: u32| {
            bench.write("edited.py", &source(number));
            let mut command = bench.gretel(&format!("check edited.py --assignment {name}-py"));
            assert!(command.status().unwrap().success());
        };
        let (ours, theirs): (Vec<Duration>, Vec<Duration>) =
            (0..21).map(|number| (time(|| check(number)), time(|| pytest(number)))).unzip();
        println!("{name}: one check: {:.0?}; pytest: {:.0?}", median(ours), median(theirs));

        let grade = |class: u32| {
            for number in class..class + 200 {
                bench.write(&format!("{name}{class}/s{number}.py"), &source(number));
            }
            time(|| {
                run(&mut bench.gretel(&format!(
                    "grade {name}{class} --out {name}{class}-out --assignment {name}-py"
                )))
            })
        };
        // A run before and a run after even out the machine's drift.
        let (early, theirs) = (grade(1000), time_each(1000..1200, pytest));
        let ours = (early + grade(2000)) / 2;
        println!(
            "{name}: 200 students: {ours:.1?}; pytest for each: {theirs:.1?}; {:.1}x faster",
            theirs.div_duration_f64(ours)
        );
    }
}

fn tests_for(bench: &Bench, name: &str) -> String {
    let files = walkdir::WalkDir::new(bench.path(&format!("{name}-py"))).into_iter().flatten();
    let cases = files
        .map(|file| file.into_path())
        .filter(|path| path.extension().is_some_and(|end| end == "txt"));
    let tests = cases.enumerate().map(|(number, case)| {
        let [call, out] =
            ["txt", "out"].map(|end| std::fs::read_to_string(case.with_extension(end)).unwrap());
        format!("\ndef test_{number}(capsys):\n    check({call:?}, {out:?}, capsys)\n")
    });
    TESTS.to_owned() + &String::from_iter(tests)
}
