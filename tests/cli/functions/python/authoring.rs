//! An instructor's own Python files.

use super::super::{assert_all_get, edited, made_from, report_on};
use super::FIBONACCI;
use crate::harness::Desk;

#[test]
fn a_reference_that_cannot_be_read_is_refused_with_its_line_and_an_example() {
    let desk = Desk::new();
    for (reference, place, advice) in [
        ("import math\ndef f(n) -> int:\n    return n", "a.py:2", "as in `def f(n: int):`"),
        ("def f(n: int):\n    return n", "a.py:1", "as in `def f(n: int) -> int:`"),
        ("def f(\n  items: list) -> int:\n    return 0", "a.py:2", "such as `list[int]`"),
        ("def f(n: int | str) -> int:\n    return 0", "a.py:1", "several types"),
        ("class Node: pass\ndef f(n: Node) -> int:\n    return 0", "a.py:2", "--given"),
        (
            "def _f(n: int) -> int:\n    return n\ndef main(): pass",
            "a.py has nothing to grade",
            "`_`",
        ),
        ("def f(n: int) -> int:\n    return n +", "a.py:2", "SyntaxError"),
        ("def f(n: int) -> int:\n    return n / 2", "type `float`", "should be `int`"),
    ] {
        desk.write("a.py", reference)
            .run("assignment new task --reference a.py")
            .exits(2)
            .says(place)
            .says(advice);
    }
}

#[test]
fn the_starter_has_the_docstring_and_no_helper_or_default() {
    let doc = "    r\"\"\"The nth number, or \"\\none\".\n\n    >>> fib(3)\n    2\n    \"\"\"\n    return";
    let reference = edited(FIBONACCI, &[["    return", doc]]) + "def _secret(): pass\n";
    let desk = Desk::new();
    desk.write("fib.py", reference)
        .run("assignment new task --reference fib.py")
        .says("`a` has a default, so it is no input");
    desk.run("init handout --assignment task").exits(0);
    let body = doc.replace("return", "raise NotImplementedError(\"not yet implemented\")\n");
    assert_eq!(desk.read("handout/fib.py"), format!("def fib(n: int) -> int:\n{body}"));
    assert!(desk.read("handout/README.md").contains("The nth number"));
    desk.run("check handout").exits(1).says("placeholder").says("Score: 0/");
}

#[test]
fn verify_names_the_mutants_that_weak_cases_let_through_and_the_lines_that_nothing_reaches() {
    let reference = "def sign(n: int) -> int:
    if n > 99999: return 7
    elif n > 5 and not n == 9:
        return sign(n - 6) + 1
    return 0
";
    let desk = made_from("sign.py", reference, "--input n=0..40");
    for case in std::fs::read_dir(desk.path("task"))
        .unwrap()
        .chain(std::fs::read_dir(desk.path("task/hidden")).unwrap())
    {
        let path = case.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap();
        if name.starts_with("sign-") && !name.starts_with("sign-01") {
            std::fs::remove_file(&path).unwrap();
        }
    }
    desk.run("assignment verify task")
        .exits(1)
        .says("has `-` for `+` on line 4")
        .says("lacks `not` on line 3")
        .says("no input reaches line 2, `return 7`");
    desk.run("assignment verify task --fix");
    desk.run("assignment verify task").exits(0);
}

#[test]
fn a_precondition_sets_the_inputs_and_its_calls_are_free() {
    let reference = "def find(items: list[int], wanted: int) -> int:
    if not _is_sorted(items):
        raise ValueError('not sorted')
    return _find(items, wanted, 0, len(items))

def _is_sorted(items):
    return len(items) < 2 or items[0] <= items[1] and _is_sorted(items[1:])

def _find(items, wanted, low, high):
    if low == high:
        return -1
    middle = (low + high) // 2
    if items[middle] == wanted:
        return middle
    return _find(items, wanted, low, middle) if items[middle] > wanted else _find(items, wanted, middle + 1, high)
";
    let checker = "def find(items: list[int], wanted: int, expected: int, actual: int) -> bool:
    return actual == -1 if expected == -1 else 0 <= actual < len(items) and items[actual] == wanted
";
    let desk = Desk::new();
    desk.write("find.py", reference).write("checker.py", checker);
    desk.run(
        "assignment new task --seed 1 --reference find.py --checker checker.py --call-budget 2",
    )
    .exits(0)
    .says("items=sorted items.len=0..64")
    .says("--throws ValueError");
    assert_all_get(
        &desk,
        40,
        "py",
        &[edited(reference, &[["(low + high) // 2", "(low + high - 1) // 2"]])],
    );
    assert_all_get(&desk, 20, "py", &[edited(reference, &[["(low + high) // 2", "low"]])]);
    report_on(&desk, "a.py", &edited(reference, &[["return middle", "return low"]]))
        .says("which is not right");
}

#[test]
fn it_may_stand_beside_java_and_rust() {
    let python = "def first_of(text: str, letter: str, start: int) -> int | None:
    if start < 0:
        raise ValueError
    if start >= len(text):
        return None
    return start if text[start] == letter else first_of(text, letter, start + 1)
";
    let java = "import java.util.*; public class First {
    public static Optional<Integer> firstOf(String text, char letter, int start) {
        if (start < 0) throw new IllegalArgumentException();
        if (start >= text.length()) return Optional.empty();
        return text.charAt(start) == letter ? Optional.of(start) : firstOf(text, letter, start + 1);
    } }";
    let rust = "pub trait First { fn first_of(text: &str, letter: char, start: i32) -> Option<i32>; }
    pub struct Solution;
    impl First for Solution { fn first_of(text: &str, letter: char, start: i32) -> Option<i32> {
        if start < 0 { panic!() }
        if text.chars().nth(start as usize)? == letter { Some(start) } else { Self::first_of(text, letter, start + 1) }
    } }";
    let desk = Desk::new();
    desk.write("first.py", python).write("First.java", java).write("first.rs", rust);
    desk.run("assignment new task --seed 1 --reference first.py --reference First.java --reference first.rs --throws ValueError --input start=-1..4 --input text.len=0..4").exits(0);
    desk.run("init handout --assignment task --lang java").exits(0);
    assert!(desk.read("handout/README.md").contains("throw `IllegalArgumentException`"));
    for file in ["first.py", "First.java"] {
        desk.run(&format!("check {file} --assignment task")).exits(0);
        desk.run(&format!("check {file} --assignment handout")).exits(0);
    }
    report_on(&desk, "a.py", &edited(python, &[["raise ValueError", "return None"]]))
        .says("should raise `ValueError`");
}

#[test]
fn the_mazes_have_no_python() {
    let desk = Desk::with_small_assignment();
    desk.run("init handout --lang python").exits(2).says("takes only Rust and Java");
    desk.edit("small/gretel.toml", "[limits]", "[submission]\nlanguages = [\"python\"]\n[limits]");
    desk.run("assignment verify small").exits(2).says("a maze cannot be solved in Python");
}

#[test]
fn a_mutant_that_fills_the_stack_does_not_spoil_the_prints_of_the_next() {
    let reference = "def count(n: int):
    if n > 0:
        count(n - 1)
        print(n)
    if n > 50:
        print('many')
";
    let desk = made_from("count.py", reference, "--input n=0..9");
    desk.run("assignment verify task").exits(0).says("no input reaches line 6");
}
