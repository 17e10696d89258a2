//! Linked lists and trees, through the two examples.

use super::{assert_all_get, check, edited, report_on, without_trait};
use crate::harness::Desk;

const LISTS: &str = include_str!("../../../cases/linked-list/reference/Lists.java");
const JAVA_TREE: &str = include_str!("../../../cases/search-tree/reference/SearchTree.java");
const RUST_TREE: &str = include_str!("../../../cases/search-tree/reference/search_tree.rs");

/// A desk with that example as the assignment `task`.
fn task(example: &str) -> Desk {
    let desk = super::with_example(example);
    std::fs::rename(desk.path(example), desk.path("task")).unwrap();
    desk
}

#[test]
fn a_right_answer_may_be_made_of_new_nodes_or_of_the_old_ones() {
    let anew = "class Lists {
        static ListNode reverse(ListNode head) { return onto(head, null); }
        static ListNode onto(ListNode head, ListNode done) { return head == null ? done : onto(head.next, new ListNode(head.value, done)); }
        static ListNode merge(ListNode a, ListNode b) {
            if (a == null || b == null) return a == null ? b : a;
            return b.value < a.value ? merge(b, a) : new ListNode(a.value, merge(a.next, b));
        } }";
    assert_all_get(&task("linked-list"), 40, "java", &[anew, &LISTS.replace("<=", "<")]);
}

#[test]
fn a_student_s_own_copy_of_the_class_gives_way_to_the_instructor_s() {
    let desk = task("search-tree");
    let copy = "class TreeNode { int key; TreeNode left, right; int extra; TreeNode(int k) { key = k + 1; } }";
    let within = |member: &str| {
        edited(JAVA_TREE, &[["class SearchTree {", &format!("class SearchTree {{ {member}")]])
    };
    let main =
        "public static void main(String[] words) { System.out.println(new TreeNode(1).extra); }";
    let sources = [
        format!("{JAVA_TREE}{copy}"),
        within(&format!("static {copy}")),
        format!("{}{copy}", within(main)),
    ];
    assert_all_get(&desk, 40, "java", &sources);

    desk.write("hand-in/SearchTree.java", JAVA_TREE).write("hand-in/TreeNode.java", copy);
    desk.run("check hand-in --assignment task").exits(0);

    report_on(
        &desk,
        "A.java",
        &(edited(JAVA_TREE, &[["return root;", "root.extra++; return root;"]]) + copy),
    )
    .says("`TreeNode` counts as your instructor wrote it, whatever your own copy has.");

    let solution = &RUST_TREE[RUST_TREE.find("#[derive(Default)]").unwrap()..];
    let with_method = "impl Node { fn leaf(key: i32) -> Tree { Some(Box::new(Node { key, left: None, right: None })) } }";
    let new_leaf = "Some(Box::new(Node { key, left: None, right: None }))";
    let uses_method = edited(solution, &[[new_leaf, "Node::leaf(key)"]]);
    let sources = [
        format!("use gretel::*;\n{solution}"),
        format!("use gretel::{{Node, SearchTree, Tree}};\n{with_method}\n{uses_method}"),
        without_trait(RUST_TREE),
        // Each of these adds to its copy in a way that the crate's own types would not allow.
        format!(
            "{}\ntype Own = Node;\n{}",
            edited(RUST_TREE, &[[new_leaf, "Own::leaf(key)"]]),
            with_method.replace("impl Node", "impl Own")
        ),
        edited(RUST_TREE, &[["PartialEq)]", "PartialEq, Eq)]"]])
            + "fn same<T: Eq>() {} fn unused() { same::<Node>() }",
    ];
    assert_all_get(&desk, 40, "rs", &sources);
}

#[test]
fn a_cycle_is_a_wrong_answer_that_is_named_and_drawn() {
    report_on(&task("linked-list"), "A.java", &edited(LISTS, &[["head.next = null;", ""]]))
        .says("a small change at line 8")
        .says("returns nodes that form a cycle: the node 0 links back to the node 1")
        .says("Your result:      1 -> 0 -> «back to 1»");
    report_on(
        &task("search-tree"),
        "A.java",
        &edited(JAVA_TREE, &[["return root;", "root.left = root; return root;"]]),
    )
    .says("«back to 0»");
}

#[test]
fn the_smallest_tree_is_drawn_with_marks_where_the_answers_differ() {
    let desk = task("search-tree");
    let wrong =
        edited(JAVA_TREE, &[["root.right = insert(root.right, key)", "insert(root.right, key)"]]);
    report_on(&desk, "A.java", &wrong).says("a small change at line 6").says(
        "
  Given root:    Expected result:    Your result:
   0              0                   0
                  └─┐                 └───┐
                   «1»                 «null»
",
    );
    desk.run("check A.java --assignment task --html page.html");
    let page = desk.read("page.html");
    for drawing in
        ["Given root: 0\"", "Expected result: 0 1 (differs)", "Your result: 0 null (differs)"]
    {
        assert!(page.contains(&format!("aria-label=\"{drawing}")), "{drawing}");
    }
    let grade = check(&desk, "task", "A.java", &wrong);
    assert_eq!(grade["score"], 32);
    assert_eq!(
        grade["sweep"]["counterexample"]["nodes"][1]["nodes"][1]["differs"], true,
        "{grade}"
    );
}

#[test]
fn a_loop_over_the_links_breaks_the_rules() {
    let looping = edited(
        JAVA_TREE,
        &[[
            "if (key < root.key)",
            "for (TreeNode at = root; at != null; at = key < at.key ? at.left : at.right) if (at.key == key) return root;\nif (key < root.key)",
        ]],
    );
    let grade = check(&task("search-tree"), "task", "A.java", &looping);
    assert_eq!((super::broken_rules(&grade), &grade["score"]), (vec!["no-loops"], &20.into()));
}

#[test]
fn a_case_holds_a_tree_as_a_person_types_it() {
    let desk = task("search-tree");
    let typed = [
        ("a", "root = 5(3,\r\n   8(null, 9))\r\nkey = 4", "5(3(null, 4), 8(null, 9))"),
        ("b", "[5, 3, 8, null, null, null, 9], 4", "5(3(null, 4), 8(null, 9))"),
        ("c", "insert(None, 4)", "4()"),
        ("d", "insert(5, 4)", "5(4, null)"),
    ];
    typed.iter().for_each(|(name, text, _)| _ = desk.write(&format!("task/{name}.txt"), text));
    desk.run("assignment expect task").exits(0);
    for (name, _, answer) in typed {
        assert_eq!(desk.read(&format!("task/{name}.out")), format!("returns {answer}\n"));
    }
    for (text, cause) in [
        ("5(3), 1", "two children, as in 5(3, null)"),
        ("5(3, 8, 1", "a closing ) is missing"),
        ("[5, null, null, 7], 1", "7 has no parent"),
        ("5(\"a\", null), 1", "a whole number"),
        (&"1(".repeat(5000), "nested too deeply"),
    ] {
        desk.write("task/e.txt", text)
            .run("assignment expect task")
            .exits(2)
            .says("e.txt")
            .says(cause);
    }
}

#[test]
fn a_given_file_is_handed_out_and_a_change_to_it_makes_the_answers_stale() {
    let desk = task("linked-list");
    desk.run("init handout --assignment task").exits(0);
    assert_eq!(desk.read("handout/ListNode.java"), desk.read("task/given/ListNode.java"));
    desk.write("handout/ListNode.java", "broken").write("handout/Lists.java", LISTS);
    desk.run("check handout").exits(0);

    desk.edit("task/given/ListNode.java", "this.value = value", "this.value = 0");
    desk.run("check handout/Lists.java --assignment task").exits(2).says("stale");
}
