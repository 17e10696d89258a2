//! What right and wrong solutions get, and are told.

use super::super::{
    assert_all_get, broken_rules, check, edited, made_from, report_on, with_example,
};
use super::{FIBONACCI, fibonacci};
use crate::harness::{Ran, zip};

#[test]
fn files_as_students_write_them_get_full_marks() {
    let desk = fibonacci();
    desk.edit("task/gretel.toml", "forbid = []", "forbid = [\"sum\"]");
    let sources = include_str!("fibonacci.txt").split("###").skip(1);
    assert_all_get(&desk, 40, "py", &Vec::from_iter(sources));
}

#[test]
fn a_default_that_keeps_state_gets_a_note_and_costs_nothing() {
    let source = "def fib(n, seen=[0, 1]):
    if n == 0:
        return seen[-2]
    seen.append(seen[-1] + seen[-2])
    return fib(n - 1, seen)";
    let grade = check(&fibonacci(), "task", "a.py", source);
    assert_eq!(grade["score"], 40);
    assert!(grade["notes"][0].as_str().unwrap().contains("a parameter's default"));
}

#[test]
fn a_failure_is_told_in_pythons_own_words() {
    let desk = fibonacci();
    for (source, words) in [
        ("def fib(n):\n    if n < 2:\n    return n", "compile-error|IndentationError|a.py:3:"),
        ("def fib(n):\n    return n\nprint 'é'", "compile-error|SyntaxError|a.py:3:"),
        ("def fib(n): return n == 1", "`fib(0)` returns False, but should return 0."),
        ("def fib(n): return iter([n])", "type `list_iterator` where the type should be `int`"),
        ("def fib(n, memo): return n", "Your file has no function `def fib(n: int) -> int`."),
        ("import absent\ndef fib(n): return absent.fib(n)", "fails on line 1: ModuleNotFoundError"),
        (
            "def fib(n, a=0, b=1):\n    if n == 0:\n        return a\n    fib(n - 1, b, a + b)",
            "`fib(1)` returns None|the end of `fib` with no `return`|a small change at line 4",
        ),
        (
            "def fib(n):\n    if n == 0: return 0\n    if n > 1: return fib(n - 1) + fib(n - 2)",
            "The call `fib(1)` gives `None` because",
        ),
        // The last of its 63 digits is wrong.
        (&edited(FIBONACCI, &[["return a", "return a + (a > 10**62)"]]), "hidden|Score: "),
    ] {
        words.split('|').fold(report_on(&desk, "a.py", source), Ran::says);
    }
}

#[test]
fn each_rule_holds() {
    let desk = fibonacci();
    desk.edit(
        "task/gretel.toml",
        "forbid = []",
        "forbid = [\"math.prod\", \"[::-1]\"]\ncall_budget = 2",
    );
    let before =
        |code: &str| FIBONACCI.replace("    return a", &format!("    {code}\n    return a"));
    let twice = "def fib(n):\n    return go(n, 0, 1) + 0 * go(n, 0, 1) * go(n, 0, 1)\n";
    for (source, rules) in [
        (before("b += len(f'{[k for k in ()]}') - 2"), &["no-loops"][..]),
        (before("b += len(list(map(abs, ())))"), &["no-loops"]),
        (before("b = [b][::-1][0]"), &["forbidden-words"]),
("from math import prod\n".to_owned() + &before("b = prod([b])"), &["forbidden-words"]),
("import math as m\n".to_owned() + &before("b = m.prod([b])"), &["forbidden-words"]),
        (
            "def same(f):\n def wrapper(n): return f(n)\n return wrapper\n@same\ndef fib(n):\n k = 2 << n\n return pow(k, n + 1, k * k - k - 1) % k".to_owned(),
            &["must-recurse"],
        ),
        (twice.to_owned() + &FIBONACCI.replace("fib", "go"), &["too-many-calls"]),
        (
            "def fib(n):\n a, b = 0, 1\n while n:\n  a, b, n = b, a + b, n - 1\n  print(a)\n return a".to_owned(),
            &["no-loops", "must-recurse"],
        ),
    ] {
        assert_eq!(broken_rules(&check(&desk, "task", "a.py", &source)), rules, "{source}");
    }
}

#[test]
fn a_slip_or_a_wrong_base_case_has_its_price() {
    let reference = "def is_mirror(text: str) -> bool:
    if len(text) <= 1:
        return True
    return text[0] == text[-1] and is_mirror(text[1:-1])
";
    let desk = made_from("mirror.py", reference, "");
    for (edit, id, line) in [
        (["<= 1", "== 1"], "slip", Some(2)),
        ([" and ", " or "], "slip", Some(4)),
        (["1:-1", "1:"], "slip", Some(4)),
        (["return text", "text"], "slip", Some(4)),
        (["return True", "return 1"], "wrong-base-case", None),
    ] {
        let grade = check(&desk, "task", "a.py", &edited(reference, &[edit]));
        let mistake = grade["mistakes"].as_array().unwrap().last().unwrap();
        assert_eq!(
            (mistake["id"].as_str(), mistake["line"].as_u64()),
            (Some(id), line),
            "{edit:?}"
        );
        assert!(grade["score"].as_f64().unwrap() >= 32.0);
    }
}

#[test]
fn each_type_goes_in_and_comes_back_as_itself() {
    let reference = "from typing import Dict, List, Optional
Grid = List[List[int]]

def find(items: list[int], wanted: int) -> Optional[int]:
    return items.index(wanted) if wanted in items else None

def lengths(words: set[str]) -> Dict[str, int]:
    return {word: len(word) for word in words}

def swap(pair: tuple[float, bool]) -> tuple[bool, float]:
    return pair[1], 1 if pair[0] == 0 else pair[0] / 3

def twice(items: tuple[int, ...], last: 'int | None') -> tuple[int, ...]:
    return items * 2 + (() if last is None else (-last,))

def flip(grid: Grid):
    grid.reverse()
";
    let desk = made_from("kinds.py", reference, "");
    let right = edited(
        reference,
        &[
            ["1 if pair", "1.0 if pair"],
            [
                "{word: len(word) for word in words}",
                "__import__('collections').OrderedDict((word, len(word)) for word in words)",
            ],
        ],
    );
    assert_all_get(&desk, 40, "py", &[right]);
    for (edit, words) in [
        (["else None", "else -1"], "`find([], 0)` returns -1, but should return None."),
        (
            ["{word: len(word) for word in words}", "set()"],
            "type `set` where the type should be `dict`",
        ),
        (
            ["return pair[1],", "return int(pair[1]),"],
            "`swap((0.0, False))` returns (0, 1.0), but should return (False, 1.0).",
        ),
        (
            ["items * 2 + (() if last is None else (-last,))", "[]"],
            "type `list` where the type should be `tuple`",
        ),
        (["grid.reverse()", "grid = grid[::-1]"], "leaves `grid` as it was"),
    ] {
        report_on(&desk, "a.py", &edited(reference, &[edit])).says(words);
    }
    desk.run("rerun kinds.py twice([1],None) --assignment task").exits(0);
    desk.run("rerun kinds.py swap((2,True)) --assignment task").exits(0);
    desk.run("rerun kinds.py lengths({'a','bc'}) --assignment task").exits(0);
}

#[test]
fn a_given_class_may_be_imported_copied_or_taken_for_granted() {
    let desk = with_example("tree-paths");
    std::fs::rename(desk.path("tree-paths"), desk.path("task")).unwrap();
    let (class, reference) =
        (desk.read("task/given/tree.py"), desk.read("task/reference/tree_paths.py"));
    let right = edited(&reference, &[["if root is None", "if not isinstance(root, Tree)"]]);
    let import = "from tree import Tree";
    let sources =
        [import, &class, "", "from trees import Tree"].map(|start| right.replace(import, start));
    assert_all_get(&desk, 40, "py", &sources);
    let swap = "    root.left, root.right = root.right, root.left\n    below =";
    report_on(&desk, "a.py", &edited(&reference, &[["    below =", swap]])).says("changes `root`");
    report_on(&desk, "a.py", &edited(&reference, &[[" + paths(root.right)", ""]]))
        .says("(None, ")
        .says("Your calls:");
}

#[test]
fn a_linked_list_with_a_cycle_is_a_wrong_answer() {
    let desk = crate::harness::Desk::new();
    let node = "from dataclasses import dataclass\n@dataclass\nclass Node:\n    item: str\n    rest: 'Node | None' = None\n";
    let reference = "def reverse(head: Node | None) -> Node | None:
    if head is None or head.rest is None:
        return head
    last = reverse(head.rest)
    head.rest.rest = head
    head.rest = None
    return last
";
    desk.write("node.py", node).write("lists.py", reference);
    desk.run("assignment new task --reference lists.py --given node.py --seed 1").exits(0);
    report_on(&desk, "a.py", &edited(reference, &[["    head.rest = None\n", ""]]))
        .says("form a cycle")
        .says("-> None)`")
        .says("one slip from right");
}

#[test]
fn every_way_of_printing_counts_and_stderr_is_free() {
    let reference =
        "def ladder(n: int):\n    if n:\n        ladder(n - 1)\n        print('é' * n)\n";
    let desk = made_from("ladder.py", reference, "--input n=1..15");
    let with = |start: &str, code: &str| {
        format!(
            "import io, os, sys\n{start}\n{}\nladder(3)",
            reference.replace("print('é' * n)", code)
        )
    };
    let sources = [
        with("write = sys.stdout.write", "write('é' * n + '\\n')"),
        with("", "sys.stdout.buffer.write(('é' * n + '\\n').encode())"),
        with("", "os.write(1, ('é' * n + '\\n').encode())"),
        with(
            "sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8')",
            "print('é' * n)",
        ),
        with("print('Welcome')", "print(n, file=sys.stderr); print('é' * n, flush=True)"),
    ];
    assert_all_get(&desk, 40, "py", &sources);
}

#[test]
fn a_python_file_is_a_source_only_where_python_is_offered() {
    let desk = fibonacci();
    desk.copy_example("stairs");
    let files = [
        ("ann_1_1_fib.py", FIBONACCI.as_bytes()),
        ("bob_2_2_answer.txt", FIBONACCI.as_bytes()),
        ("cy_3_3_a.pdf", b"%PDF"),
    ];
    desk.write("class.zip", zip(&files));
    desk.run("grade class.zip --out python --assignment task").exits(0).says("2 with full marks");
    let told = desk.read("python/students/cy/feedback.txt");
    assert!(
        told.contains("no Python solution")
            && told.contains("a document, not a .rs, .java or .py file"),
        "{told}"
    );
    desk.run("grade class.zip --out other --assignment stairs").exits(0).says("3 missing");
    assert!(
        desk.read("other/students/ann/feedback.txt").contains("(Python, not a .rs or .java file)")
    );
}

#[test]
fn a_homework_may_have_a_part_in_python() {
    let desk = fibonacci();
    desk.copy_example("stairs").run("assignment new hw --part ./task --part ./stairs").exits(0);
    desk.run("init handout --assignment hw").exits(0).says("fib.py");
    assert!(desk.read("handout/.github/workflows/gretel.yml").contains("setup-python"));
    desk.write("work/one.py", FIBONACCI)
        .write("work/Two.java", crate::harness::stairs("Stairs.java"));
    desk.write("work/venv/lib/a.py", FIBONACCI)
        .write("work/test_fib.py", "from one import fib\nassert fib(1) == 1");
    desk.run("check work --assignment task").exits(0);
    desk.run("check work --assignment hw").exits(0).says("80/80");
}
