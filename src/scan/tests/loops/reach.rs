//! A loop counts only where the search reaches it.

use super::*;

#[test]
fn java_loops_count_only_where_the_search_reaches() {
    for (body, rest, expected) in [
        (
            "/* /* for */ String s = \"\"\"\n while \\\"\"\" do \"\"\"; char q = '\"'; int loop; // for",
            "",
            0,
        ),
        ("// \\\\u000a for (;;) {}\n", "", 0),
        (
            "",
            "public static void main(String[] a) { for (;;) {} } void unused() { while (true) {} }",
            0,
        ),
        (
            "show(m);",
            "void show(boolean[][] b) { char[] line; for (;;) { line[0] = 'x'; if (b[0][0] == true) System.out.print(1); } }",
            0,
        ),
        ("show();", "void show() { for (;;) { LOGGER.info(\"x\"); } }", 0),
        ("draw(text);", "void draw(StringBuilder text) { for (;;) { text.append('#'); } }", 0),
        ("writeVisitedMaze();", "void writeVisitedMaze() throws IOException { for (;;) {} }", 0),
        ("forEach(1); this.forEach(2);", "void forEach(int x) {}", 0),
        ("do { } while (x);", "", 1),
        ("\\u0066or (;;) {}", "", 1),
        ("// \\u000a while (x) {}\n", "", 1),
        ("IntStream.range(0, 4).anyMatch(d -> go(d));", "", 1),
        ("List.of(1).forEach(A::go);", "", 1),
        ("run(A::go);", "static int go(int d) { for (;;) {} }", 1),
        (
            "wipe(b); if (b[r][c]) solve(m, r, c);",
            "void wipe(boolean b[][]) { for (;;) { b[0][0] = false; System.out.print(1); } }",
            1,
        ),
    ] {
        assert_eq!(java_loops(&format!("{body}\n"), rest), expected, "{body} {rest}");
    }
}

#[test]
fn code_that_the_solver_never_reaches_may_loop() {
    for (code, rest) in [
        ("", "fn main() { for row in 0..3 { Solution.solve(maze, row, 0); } }"),
        (
            "let count = 1; self.old = count;",
            "fn count() -> i32 { loop {} } fn old() -> i32 { loop {} }",
        ),
        ("let row = self.path.len();", "fn len(maze: &Maze) -> i32 { loop {} }"),
        ("self.path = Vec::new();", "impl Old { fn new() -> Self { loop {} } }"),
        ("", "impl Escape for Old { fn solve(&mut self) -> bool { loop {} } }"),
        ("", "mod old { fn inside() -> bool { loop {} } fn solve() -> bool { loop {} } }"),
        (
            "",
            "impl Default for Solution { fn default() -> Self { Self { seen: (0..9).map(f).collect() } } }",
        ),
    ] {
        assert_eq!(rust_loops_before_search(code, rest), 0, "{code} {rest}");
    }
    for rest in [
        "static boolean open(boolean[][] maze) { for (;;) {} }",
        "static class Old { static boolean open(boolean[][] m, int r, int c) { for (;;) {} } }",
        "A() { for (;;) {} } static { for (;;) {} }",
    ] {
        assert_eq!(java_loops_before_search("", rest), 0, "{rest}");
    }
}

#[test]
fn in_a_copy_of_maze_only_the_search_s_loops_count() {
    for (helper, expected) in [
        ("boolean go(int r) { return getSquare(r, 0) == ' ' && !\"x\".equals(toString()); }", 0),
        ("boolean go(int r) { for (;;) solve(r, 0); }", 1),
    ] {
        let text = format!(
            "class Maze {{
                Maze(String text) {{ for (;;) setSquare(0, 0, ' '); }}
                char getSquare(int r, int c) {{ while (true) {{}} }}
                public boolean equals(Object other) {{ for (;;) {{}} }}
                public String toString() {{ for (;;) {{}} }}
                boolean solve(int r, int c) {{ return go(r); }} {helper} }}"
        );
        assert_eq!(loop_count(Language::Java, &text), expected, "{helper}");
    }
}
