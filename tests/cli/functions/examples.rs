//! Each example of `cases/` goes from its reference to a graded class, and through both bundles.

use std::io::Read;

use super::{with_example, without_trait};
use crate::harness::zip;
use crate::platforms::{autolab_total, run_on_gradescope, run_on_tango};

struct Example {
    name: &'static str,
    reference: &'static str,
    flags: &'static str,
    /// A part of the reference's code, and what makes it wrong.
    edit: [&'static str; 2],
    smallest_failure: &'static str,
}

fn goes_all_the_way(
    Example { name, reference, flags, edit: [code, mistake], smallest_failure }: Example,
) {
    let desk = with_example(name);
    desk.run(&format!("assignment verify {name}")).exits(0).says("0 faults");
    desk.run(
        format!("assignment new task --reference {name}/reference/{reference} {flags}").trim_end(),
    )
    .exits(0);

    let mut right = desk.read(&format!("task/reference/{reference}"));
    let mut source = format!("handout/{reference}");
    if reference.ends_with(".rs") {
        (right, source) = (without_trait(&right), "handout/src/lib.rs".to_owned());
    }
    assert!(right.contains(code));
    let wrong = right.replace(code, mistake);

    desk.run("init handout --assignment task").exits(0);
    assert!(
        !desk.all_text("handout").contains(code) && !desk.path("handout/cases/hidden").exists()
    );
    let starter = desk.run("check handout --format json").exits(1).json();
    assert!(starter["status"] == "graded" && starter["score"] == 0, "{starter}");
    desk.write(&source, &right).run("check handout").exits(0);
    let own_check = desk.write(&source, &wrong).run("check handout --format json").exits(1).json();
    assert_eq!(own_check["sweep"]["counterexample"]["call"], smallest_failure);

    let names = [format!("right_1_1_{reference}"), format!("wrong_2_2_{reference}")];
    desk.write("class.zip", zip(&[(&names[0], right.as_bytes()), (&names[1], wrong.as_bytes())]));
    desk.run("grade class.zip --out results --assignment task --strict").exits(0);
    desk.run("grade --out results --strict").exits(0);
    let score = |student: &str| {
        desk.json(&format!("results/students/{student}/result.json"))["score"].as_f64().unwrap()
    };
    assert!(score("right") == 40.0 && score("wrong") <= 32.0);

    desk.run("assignment bundle task --for autolab --out bundle").exits(0);
    assert!(
        (autolab_total(&run_on_tango(&desk, "handin.txt", &wrong, true)) - score("wrong")).abs()
            < 1e-9
    );
    desk.run("assignment bundle task --for gradescope --out autograder.zip").exits(0);
    assert_eq!(run_on_gradescope(&desk, reference, &right, |command| command)["score"], 40);

    let mut packed = Vec::new();
    std::fs::File::open(desk.path("bundle/autograde.tar"))
        .unwrap()
        .read_to_end(&mut packed)
        .unwrap();
    assert!(
        !String::from_utf8_lossy(&packed).contains(code)
            && !desk.all_text("autograder/source").contains(code)
    );
}

#[test]
fn run_length_coding_returns_text() {
    goes_all_the_way(Example {
        name: "run-length",
        reference: "RunLength.java",
        flags: "",
        edit: ["1 + runLength(text.substring(1))", "2"],
        smallest_failure: "encode(\"aaa\")",
    });
}

#[test]
fn flood_fill_changes_a_grid() {
    goes_all_the_way(Example {
        name: "flood-fill",
        reference: "FloodFill.java",
        flags: "",
        edit: ["if (row > 0) flood(map, row - 1, col);", ""],
        smallest_failure: "flood([['.'], ['.']], 1, 0)",
    });
}

#[test]
fn subsets_prints_lines_in_any_order() {
    goes_all_the_way(Example {
        name: "subsets",
        reference: "subsets.rs",
        flags: "--any-order --input items=1..3 --input items.len=0..5",
        edit: ["chosen.pop();", ""],
        smallest_failure: "print_subsets([1, 1])",
    });
}

#[test]
fn stairs_needs_memoisation() {
    goes_all_the_way(Example {
        name: "stairs",
        reference: "stairs.rs",
        flags: "--input steps=0..60",
        edit: [" + self.count_ways(steps - 3)", ""],
        smallest_failure: "count_ways(3)",
    });
}

#[test]
fn binary_search_has_a_checker_and_a_budget() {
    goes_all_the_way(Example {
        name: "binary-search",
        reference: "BinarySearch.java",
        flags: "--input items=sorted --checker binary-search/checker/Checker.java --call-budget 4",
        edit: ["if (low > high) return -1;", "if (low >= high) return -1;"],
        smallest_failure: "find([0], 0)",
    });
    let desk = with_example("binary-search");
    let reference = desk.read("binary-search/reference/BinarySearch.java");
    desk.run("assignment bundle binary-search --for gradescope --out autograder.zip").exits(0);
    for (middle, score) in [("(low + high + 1) / 2", 40), ("high", 20)] {
        let source = reference.replace("(low + high) / 2", middle);
        assert_eq!(
            run_on_gradescope(&desk, "BinarySearch.java", &source, |command| command)["score"],
            score
        );
    }
}

#[test]
fn subset_sum_has_a_checker_and_a_panic() {
    goes_all_the_way(Example {
        name: "subset-sum",
        reference: "subset_sum.rs",
        flags: "--throws panic --checker subset-sum/checker/checker.rs --input items=1..9 --input target=-2..25",
        edit: ["if target <= 0 {", "if target < 0 {"],
        smallest_failure: "pick([], 0)",
    });
}

#[test]
fn a_linked_list_is_of_a_given_class() {
    goes_all_the_way(Example {
        name: "linked-list",
        reference: "Lists.java",
        flags: "--given linked-list/given/ListNode.java --input first=sorted --input second=sorted",
        edit: ["head.next.next = head;", ""],
        smallest_failure: "reverse(0 -> 1 -> null)",
    });
}

#[test]
fn a_search_tree_is_of_a_struct_beside_the_trait() {
    goes_all_the_way(Example {
        name: "search-tree",
        reference: "search_tree.rs",
        flags: "--input root=bst",
        edit: ["key > node.key", "key >= node.key"],
        smallest_failure: "insert(0(), 0)",
    });
}

#[test]
fn hanoi_prints_and_raises_in_python() {
    goes_all_the_way(Example {
        name: "hanoi",
        reference: "hanoi.py",
        flags: "--input disks=-1..10 --throws ValueError",
        edit: [
            "_move(disks - 1, spare, target, source)",
            "_move(disks - 1, spare, source, target)",
        ],
        smallest_failure: "hanoi(2)",
    });
}

#[test]
fn the_paths_of_a_given_python_tree_may_come_in_any_order() {
    goes_all_the_way(Example {
        name: "tree-paths",
        reference: "tree_paths.py",
        flags: "--given tree-paths/given/tree.py --any-order --input root.nodes=0..9",
        edit: ["below or [[]]", "below"],
        smallest_failure: "paths(0())",
    });
}
