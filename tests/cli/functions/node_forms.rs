//! The ways in which textbooks and practice sites write their nodes.

use super::{assert_all_get, edited, made_from, report_on, without_trait};
use crate::harness::Desk;

/// Makes the assignment `task`. The reference must get full marks, and the report after the edit must say that.
#[track_caller]
fn java_is_graded(node: &str, methods: &str, flags: &str, edit: [&str; 2], report: &str) -> Desk {
    let (desk, reference) =
        (Desk::new(), format!("import java.util.*;\npublic class A {{\n{methods}\n}}"));
    desk.write("Node.java", node).write("A.java", &reference);
    desk.run(
        format!("assignment new task --seed 1 --reference A.java --given Node.java {flags}")
            .trim_end(),
    )
    .exits(0);
    assert_all_get(&desk, 40, "java", &[&reference]);
    report_on(&desk, "A.java", &edited(&reference, &[edit])).says(report);
    desk
}

#[track_caller]
fn rust_is_graded(types: &str, header: &str, body: &str, edit: [&str; 2], report: &str) {
    let reference = format!(
        "{types}\npub trait Task {{\n{header};\n}}\npub struct Solution;\nimpl Task for Solution {{\n{header} {{\n{body}\n}} }}"
    );
    let (desk, right) = (made_from("task.rs", &reference, ""), without_trait(&reference));
    desk.run("init handout --assignment task").exits(0);
    desk.edit("handout/src/lib.rs", "todo!()", body);
    desk.run("check handout").exits(0);
    report_on(&desk, "wrong.rs", &edited(&right, &[edit])).says(report);
}

#[test]
fn a_node_may_be_generic_private_and_in_a_package() {
    java_is_graded(
        "package course.lists;\npublic final class Node<E> { private static int made; private final E element; private Node<E> rest;
            public Node(E element, Node<E> rest, String why) { this.element = element; this.rest = rest; made++; }
            public E element() { return element; } public Node<E> rest() { return rest; } }",
        "public static String glue(Node<String> n) { return n == null ? \"\" : n.element() + glue(n.rest()); }",
        "",
        ["n.element() + glue(n.rest())", "glue(n.rest()) + n.element()"],
        "`glue(\"a\" -> \"b\" -> null)` returns \"ba\", but should return \"ab\".",
    );
}

#[test]
fn the_right_child_may_be_declared_first() {
    java_is_graded(
        "class Node { Node rightChild, leftChild; char letter; }",
        "public static String read(Node n) { return n == null ? \"\" : read(n.leftChild) + n.letter + read(n.rightChild); }",
        "",
        ["read(n.leftChild) + ", ""],
        "`read('a'('b', null))` returns \"a\", but should return \"ba\".",
    );
}

#[test]
fn a_list_of_children_makes_a_general_tree() {
    java_is_graded(
        "import java.util.*;\nclass Node { public int val; public List<Node> children; }",
        "public static int sum(Node n) { if (n == null) return 0; int all = n.val; for (Node child : n.children) all += sum(child); return all; }",
        "",
        ["n.children)", "n.children.subList(0, Math.min(2, n.children.size())))"],
        "Given n:\n      0\n   ┌──┼──┐\n   4  1  2\n",
    );
}

#[test]
fn a_node_s_size_agrees_with_its_tree_even_after_shrinking() {
    let desk = java_is_graded(
        "class Node { int key; Node left, right; int size; }",
        "public static int rank(Node n, int key) { return n == null ? 0 : key <= n.key ? rank(n.left, key) : 1 + (n.left == null ? 0 : n.left.size) + rank(n.right, key); }",
        "--input n=bst",
        ["n.left.size", "Math.min(7, n.left.size)"],
        "`rank((8, 9)((0, 8)(null, ",
    );
    let counting = "class A { int rank(Node n, int key) { return n == null ? 0 : (n.key < key ? 1 : 0) + rank(n.left, key) + rank(n.right, key); } }";
    desk.write("B.java", counting).run("check B.java --assignment task").exits(0);
}

#[test]
fn a_checker_takes_trees() {
    let checker = "class Checker {
        static String read(Node n) { return n == null ? \"\" : read(n.left()) + n.val() + \" \" + read(n.right()); }
        static int height(Node n) { return n == null ? 0 : 1 + Math.max(height(n.left()), height(n.right())); }
        static boolean build(int[] a, Node expected, Node actual) { return read(expected).equals(read(actual)) && height(expected) == height(actual); } }";
    let reference = "public class A { public static Node build(int[] a) { return of(a, 0, a.length - 1); }
        static Node of(int[] a, int low, int high) { if (low > high) return null; int middle = (low + high) / 2;
            return new Node(a[middle], of(a, low, middle - 1), of(a, middle + 1, high)); } }";
    let desk = Desk::new();
    desk.write("Node.java", "record Node(int val, Node left, Node right) {}")
        .write("A.java", reference)
        .write("Checker.java", checker);
    desk.run("assignment new task --reference A.java --given Node.java --checker Checker.java")
        .exits(0);
    assert_all_get(&desk, 40, "java", &[reference.replace("(low + high)", "(low + high + 1)")]);
    report_on(&desk, "A.java", &reference.replace("(low + high) / 2", "low"))
        .says("One right result:");
}

#[test]
fn a_node_that_gretel_cannot_build_is_refused_with_the_nearest_that_works() {
    let desk = Desk::new();
    desk.write(
        "A.java",
        "public class A {\npublic static int f(Node n) { return n == null ? 0 : 1; } }",
    );
    for (fields, cause) in [
        (
            "int v; Node prev, next;",
            "`Node` (Node.java:2) has the link `prev`, which leads back. The nearest that works is a node without it.",
        ),
        ("int v, height; Node left, right;", "has the field `height`"),
        (
            "int v; Node a, b, c;",
            "The nearest that works is a node with one field of its own type, two, or one list of them",
        ),
        ("BitSet v; Node next;", "It is the field `v` of `Node` (Node.java:2)."),
    ] {
        desk.write("Node.java", format!("import java.util.*;\nclass Node {{ {fields} }}"));
        desk.run("assignment new task --reference A.java --given Node.java")
            .exits(2)
            .says("A.java:2")
            .says(cause);
    }
    desk.write("Node.java", "class Node { int v; Node next;\nint f() { return w; } }");
    desk.run("assignment new task --reference A.java --given Node.java")
        .exits(2)
        .says("Node.java:2: cannot find symbol");
}

#[test]
fn an_enum_may_be_a_list() {
    rust_is_graded(
        "use List::{Cons, Nil};\nenum List { Cons(i32, Box<List>), Nil }",
        "fn doubled(&self, list: &List) -> List",
        "match list { List::Nil => List::Nil, List::Cons(item, rest) => List::Cons(item * 2, Box::new(self.doubled(rest))) }",
        ["item * 2", "item + 2"],
        "`doubled(0 -> null)` returns 2 -> null, but should return 0 -> null.",
    );
}

#[test]
fn an_enum_may_have_its_values_in_its_leaves() {
    rust_is_graded(
        "pub enum Nest { Item(u32), Group(Vec<Nest>) }",
        "fn depth(&self, nest: &Nest) -> usize",
        "match nest { Nest::Item(_) => 0, Nest::Group(all) => 1 + all.iter().map(|each| self.depth(each)).max().unwrap_or(0) }",
        [".max()", ".min()"],
        "`depth(*(*(2), 0))` returns 1, but should return 2.",
    );
}

#[test]
fn shared_nodes_may_make_a_cycle() {
    rust_is_graded(
        "use std::{cell::RefCell, rc::Rc};\n#[derive(Debug, PartialEq, Eq)]
        pub struct TreeNode { pub val: i32, pub left: Option<Rc<RefCell<TreeNode>>>, pub right: Option<Rc<RefCell<TreeNode>>> }",
        "fn invert(&self, root: Option<Rc<RefCell<TreeNode>>>) -> Option<Rc<RefCell<TreeNode>>>",
        "let node = root?; let (left, right) = (node.borrow().left.clone(), node.borrow().right.clone());
        node.borrow_mut().left = self.invert(right); node.borrow_mut().right = self.invert(left); Some(node)",
        ["self.invert(left)", "Some(node.clone())"],
        "`invert(0())` returns nodes that form a cycle",
    );
}

#[test]
fn a_tree_may_be_changed_in_place_behind_a_name_of_its_own() {
    rust_is_graded(
        "pub struct Tree<T>(Option<Box<Node<T>>>);\npub struct Node<T> { item: T, left: Tree<T>, right: Tree<T> }",
        "fn raise(&self, tree: &mut Tree<u8>)",
        "if let Some(node) = &mut tree.0 { node.item += 1; self.raise(&mut node.left); self.raise(&mut node.right); }",
        ["self.raise(&mut node.right);", ""],
        "`raise(1(null, 0))` leaves `tree` as 2(null, 0), but it should be 2(null, 1).",
    );
}
