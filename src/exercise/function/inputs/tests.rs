use std::collections::HashSet;

use super::*;
use crate::exercise::function::Setup;
use crate::lang::Language;
use crate::scan::Source;

fn setup(parameters: &str, ranges: &[&str]) -> Result<Setup, String> {
    let nodes = "record Link(int item, Link next) {} record Fork(int item, Fork left, Fork right) {} \
                 record Bush(int item, List<Bush> children) {}";
    let text =
        format!("public class A {{ public static int f({parameters}) {{ return 0; }} {nodes} }}");
    let source = Source { name: "A.java".to_owned(), language: Language::Java, text };
    let mut setup = Setup::new("a", "A", &[source], &[], &[]).unwrap();
    ranges.iter().try_for_each(|range| setup.narrow(range, None)).map(|()| setup)
}

fn domains(parameters: &str, ranges: &[&str]) -> Result<Ranges, String> {
    setup(parameters, ranges).map(|mut setup| setup.functions.remove(0).inputs)
}

fn small(parameters: &str, ranges: &[&str]) -> (Vec<String>, bool) {
    let (all, is_all) = domains(parameters, ranges).unwrap().small_inputs();
    (all.iter().map(|arguments| joined(arguments)).collect(), is_all)
}

#[test]
fn small_inputs_come_smallest_first_with_both_ends() {
    assert_eq!(
        small("int n", &["n=-1..3"]),
        (["0", "1", "-1", "2", "3"].map(String::from).into(), true)
    );
    assert_eq!(
        small("int a, int b", &["a=5..6", "f.b=-3..-2"]).0,
        ["5, -2", "5, -3", "6, -2", "6, -3"]
    );
    assert_eq!(
        small("String s", &["s=[a#]", "s.len=1..2"]).0.join(" "),
        r###""a" "#" "aa" "a#" "#a" "##""###
    );
    assert_eq!(small("double x", &["x=0..1"]).0, ["0.0", "0.25", "0.5", "0.75", "1.0"]);
    assert_eq!(small("", &[]), (vec![String::new()], true));
}

#[test]
fn a_range_that_is_covered_has_each_input_once() {
    for (parameters, ranges, count) in [
        ("int[] a, boolean b", &["a=0..5", "a.len=0..3"][..], 2 * (1 + 6 + 36 + 216)),
        ("char[][] g", &["g=[.#]", "g.rows=1..2", "g.cols=2..3"], 4 + 8 + 16 + 64),
        ("int[] a", &["a=0..9", "a=sorted", "a.len=0..3"], 1 + 10 + 55 + 220),
        ("int[] a", &["a=distinct", "a=0..9", "a.len=0..3"], 1 + 10 + 90 + 720),
        ("int[] a", &["a=0..9,sorted,distinct", "a.len=2..4"], 45 + 120 + 210),
        ("String s", &["s=distinct", "s.len=0..5"], 1 + 3 + 6 + 6),
        ("int i, int[] a", &["a=0..1", "a.len=0..3", "i=0..a.len-1"], 2 + 2 * 4 + 3 * 8),
        ("int[] a, int[] b", &["a=0..1", "b=0..1", "a.len=0..2", "b.len=a.len"], 1 + 4 + 16),
        ("int n, int k", &["n=0..4", "k=0..n"], 15),
        ("List<String> w", &["w=[a-b]", "w.len=0..2", "w.item.len=0..1"], 1 + 3 + 9),
    ] {
        let (all, is_all) = small(parameters, ranges);
        assert_eq!(
            (all.len(), HashSet::<&String>::from_iter(&all).len(), is_all),
            (count, count, true),
            "{parameters}"
        );
    }
}

#[test]
fn every_input_that_is_made_is_within_the_ranges() {
    for (parameters, ranges) in [
        ("long n, float x", &["n=-9223372036854775808..9223372036854775807", "x=-0.3..0.01"][..]),
        ("int[][] g, int row, char c", &["g.len=0..6", "c=[\\-\\\\]]"]),
        ("String[] w, List<Integer> a", &["a=7", "a.len=40..50"]),
        (
            "int[] a, int low, int high",
            &["a=sorted", "a=0..99", "a.len=0..60", "high=low..a.len", "low=0..a.len"],
        ),
    ] {
        let domains = domains(parameters, ranges).unwrap();
        let larger = domains.larger_inputs(400, &[Value::Integer(11)], &mut Rng::with_seed(7));
        let smaller = domains.smaller_inputs(larger.last().unwrap());
        assert!(
            !smaller.is_empty()
                && smaller
                    .iter()
                    .all(|each| Value::size_of(each) <= Value::size_of(larger.last().unwrap()))
        );
        for arguments in [domains.small_inputs().0, larger, smaller].concat() {
            assert!(domains.hold(&arguments), "{}", joined(&arguments));
        }
    }
}

#[test]
fn ranges_are_read_as_they_are_written() {
    let parameters = "int[][] g, String[] w, double x";
    let ranges = [
        "g=-2..2",
        "g.cols=3",
        "w=[]\\n\\- 0-2]",
        "w.item.len=2..4",
        "x=0.25..=1e3",
        "w=sorted",
        "w.len=1..g.rows + 1",
    ];
    let written = setup(parameters, &ranges).unwrap().ranges(0);
    let again = domains(parameters, &Vec::from_iter(written.iter().map(String::as_str)));
    assert_eq!(again, domains(parameters, &ranges));
}

#[test]
fn a_wrong_range_is_refused_with_its_cause() {
    for (range, cause) in [
        ("n", "expected a range"),
        ("m=1..2", "no such parameter in f(n, s)"),
        ("n=5..1", "smaller end"),
        ("n=0.5..2", "whole numbers"),
        ("n=0..200", "from -128 to 127"),
        ("n.len=1", "no `.len`"),
        ("s=0..8", "NAME.len"),
        ("s=[]", "square brackets"),
        ("s=[z-a]", "backwards"),
        ("n=0..t.len", "no parameter `t`"),
        ("n=0..s", "no whole number"),
        ("s.len=0..s.len", "depend on itself"),
        ("s.len=0..5000", "at most 1000"),
    ] {
        assert!(domains("byte n, String s", &[range]).unwrap_err().contains(cause), "{range}");
    }
}

#[test]
fn small_trees_have_every_shape_smallest_first() {
    for (parameters, shapes) in
        [("Fork root", [1, 1, 2, 5, 14, 42, 132, 429]), ("Bush root", [1, 1, 1, 2, 5, 14, 42, 132])]
    {
        let (all, _) = domains(parameters, &[]).unwrap().small_inputs();
        assert!(all.is_sorted_by_key(|arguments| Value::length_of(arguments)));
        let shapes_of = |nodes: usize| {
            let trees = all.iter().filter(|arguments| Value::length_of(arguments) == nodes);
            trees.map(|tree| joined(tree).replace(char::is_numeric, "0")).unique().count()
        };
        assert_eq!(std::array::from_fn(shapes_of), shapes, "{parameters}");
    }
}

#[test]
fn search_trees_and_sorted_lists_are_in_order_and_long_chains_are_among_them() {
    fn in_order(tree: &Value) -> Vec<f64> {
        match tree.as_node() {
            Some((item, [left, right])) => {
                [in_order(left), vec![item.number()], in_order(right)].concat()
            }
            Some((item, _)) => vec![item.number()],
            None => Vec::new(),
        }
    }
    fn height(tree: &Value) -> usize {
        tree.as_node().map_or(0, |(_, children)| 1 + children.iter().map(height).max().unwrap_or(0))
    }
    let ranges = ["root=bst", "root=1..50", "root.nodes=0..20", "head=sorted"];
    let domains = domains("Fork root, Link head", &ranges).unwrap();
    let larger = domains.larger_inputs(300, &[], &mut Rng::with_seed(1));
    assert!(larger.iter().any(|arguments| height(&arguments[0]) == 20));
    let shrunk = domains.smaller_inputs(larger.last().unwrap());
    for arguments in [domains.small_inputs().0, larger, shrunk].concat() {
        let keys = in_order(&arguments[0]);
        assert!(keys.is_sorted_by(|one, next| one < next), "{}", arguments[0]);
        assert!(keys.iter().all(|key| (1.0..=50.0).contains(key)));
        assert!(arguments[1].parts().is_sorted_by_key(|item| item.number()), "{}", arguments[1]);
    }
}
