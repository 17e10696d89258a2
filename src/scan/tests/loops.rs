use super::*;

/// `body` is in the solving method, and `rest` beside it.
fn rust_loops(body: &str, rest: &str) -> usize {
    loop_count(
        Language::Rust,
        &format!("fn solve(&mut self, maze: &mut Maze) -> bool {{ {body} }}\n{rest}"),
    )
}

fn java_loops(body: &str, rest: &str) -> usize {
    loop_count(
        Language::Java,
        &format!("class A {{ static void solve(Maze m, int r, int c) {{ {body} }}\n{rest} }}"),
    )
}

#[test]
fn innocent_rust_has_no_loop() {
    for (body, rest) in [
        ("// for each\n/* while /* loop */ for x in y */", ""),
        (
            r####"let s = ("while", r#"" loop {} ""#, b"\" loop", '"', "loop", '\'', b'"', c"loop");"####,
            "",
        ),
        ("let forward = r#loop + r#while; 'a: { break 'a; }", ""),
        ("", "impl<'a> Tr for X<'a> {} fn f<F>(f: F) where F: for<'a> Fn(&'a u8) {}"),
        ("(0..n).contains(&i) && DIRS.contains(&d)", "const DIRS: [i32; 2] = [0, 1];"),
        (
            "Some(1).map(f).filter(g).flatten(); DIRS.get(i).map(f); DIRS.first().copied().map(f)",
            "const DIRS: [i32; 1] = [0];",
        ),
        ("cells[i].map(f); row.max(0).min(9); path.last(); text.find('a')", ""),
        (
            "self.find(1); self.all(2); self.any(3)",
            "fn find(&self) {} fn all(&self) {} fn any(&self) {}",
        ),
        ("let mut it = DIRS.iter(); it.next().map(f); \"a\".chars().next().map(f)", ""),
        ("let dirs = pick(); dirs.map(f)", "fn other(dirs: [i32; 4]) {}"),
        ("if let Some(dirs) = x { dirs.map(f) }", "fn other(dirs: [i32; 4]) {}"),
        ("self.position.0 + self.sum; self.path.extend(other)", ""),
        (
            "",
            "#[cfg(test)] mod tests { fn t() { for i in 0..3 {} } } #[test] fn u<A, B>() { loop {} }",
        ),
        ("", "mod tests { #![cfg(test)] fn t() { loop {} } }"),
        (
            "show(maze)",
            "fn show(m: &Maze) { for r in 0..m.height() { println!(\"{}\", count(m)); } } fn count(m: &Maze) -> usize { (0..3).count() }",
        ),
        (
            "println!(\"{}\", draw(maze))",
            "fn draw(m: &Maze) -> String { (0..3).map(|c| m.square(0, c)).collect() }",
        ),
        (
            "",
            "impl Display for X { fn fmt(&self, f: &mut Formatter) -> fmt::Result { for x in self.0 { write!(f, \"x\")?; } Ok(()) } }",
        ),
        (
            "dump(maze)",
            "fn dump(m: &Maze) -> Result<(), Box<dyn Error>> { for r in 0..3 { writeln!(stderr(), \"{r}\")?; } Ok(()) }",
        ),
        (
            "draw(&mut text);",
            "fn draw(text: &mut String) { for r in 0..3 { text.push_str(\"#\"); } }",
        ),
        ("dbg!(rows(maze));", "fn rows(m: &Maze) -> Vec<String> { (0..3).map(row).collect() }"),
        ("a.zip(b).map(f); Option::zip(a, b).map(f); slot.take().map(f)", ""),
        (
            "show!(maze)",
            "macro_rules! show { ($m:expr) => { for r in 0..3 { eprintln!(\"{r}\"); } } }",
        ),
    ] {
        assert_eq!(rust_loops(body, rest), 0, "{body} {rest}");
    }
}

#[test]
fn each_rust_loop_is_found_once() {
    for (body, rest) in [
        ("for (a, b) in DIRS {}", ""),
        ("for Step { a } in DIRS {}", ""),
        ("'outer: while let Some(x) = stack.pop() {}", ""),
        ("each!()", "macro_rules! each { () => { for d in DIRS {} } }"),
        ("DIRS.iter().any(|d| go(d))", ""),
        ("(0..4).for_each(|d| go(d));", ""),
        ("(0..4).rev().find(|d| go(d));", ""),
        ("DIRS.iter().map(f).filter(g).count();", ""),
        ("let it = DIRS.iter().copied(); it.find(f);", ""),
        ("let mut all = 0..4; all.find(f);", ""),
        ("[(0, 1), (1, 0)].map(|d| go(d));", ""),
        ("let dirs = [1, 2]; dirs.map(go);", ""),
        ("DIRS.map(go);", "const DIRS: [i32; 1] = [0];"),
        ("Self::DIRS.map(go);", "type Four = [i32; 4]; const DIRS: Four = [0; 4];"),
        ("self.dirs.map(go);", "struct Solution { dirs: [i32; 4] }"),
        ("around(1).find(go);", "fn around(r: i32) -> impl Iterator<Item = i32> { 0..r }"),
        ("Iterator::fold(it, 0, f);", ""),
        ("<_ as Iterator>::any(it, f);", ""),
        ("dirs.retain(|d| go(d));", ""),
        ("let x = it.collect::<Vec<_>>();", ""),
        ("std::iter::successors(Some(1), next).last();", ""),
        ("std::array::from_fn(|d| go(d));", ""),
        ("once(UP).chain(rest).find(go);", ""),
        ("std::iter::zip(rows, cols).find(go);", ""),
        ("IntoIterator::into_iter(dirs).find(go);", ""),
        ("unknown.enumerate().find(go);", ""),
        ("DIRS.iter().find(f);", "fn find(&self) {}"),
        (
            "next(maze)",
            "fn next(m: &Maze) -> Option<i32> { for d in DIRS { println!(\"{d}\"); return Some(d); } None }",
        ),
        (
            "walk(maze)",
            "fn walk(m: &mut Maze) { for d in DIRS { println!(\"{d}\"); mark(m); } } fn mark(m: &mut Maze) { m.set_explored(0, 0, true) }",
        ),
        ("show(); pick()", "fn show() { println!(\"{}\", pick()); } fn pick() -> i32 { loop {} }"),
        ("f()", "#[cfg(not(test))] fn f() -> i32 { loop {} }"),
    ] {
        assert_eq!(rust_loops(body, rest), 1, "{body} {rest}");
    }
}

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

/// `code` runs before a search that uses `row`, `col` and `self.path`.
fn rust_loops_before_search(code: &str, rest: &str) -> usize {
    let search = "if self.path.contains(&(row, col)) || !inside(maze, row, col) { return false; }
        maze.set_explored(row, col, true);
        self.solve(maze, row - 1, col)";
    loop_count(
        Language::Rust,
        &format!(
            "impl Escape for Solution {{
                fn solve(&mut self, maze: &mut Maze, mut row: i32, col: i32) -> bool {{ {code}\n{search} }}
            }}
            fn inside(maze: &Maze, row: i32, col: i32) -> bool {{ row < maze.height() && col < maze.width() }}
            {rest}"
        ),
    )
}

fn java_loops_before_search(code: &str, rest: &str) -> usize {
    let text = format!(
        "class A {{
            static int[] takeStep(boolean[][] maze, boolean[][] crumbs, int row, int col) {{ {code}
                if (open(maze, row, col + 1)) return takeStep(maze, crumbs, row, col + 1);
                return null;
            }}
            static boolean open(boolean[][] maze, int r, int c) {{ return c < maze.length && maze[r][c]; }}
            {rest} }}"
    );
    loops(&Outline::of(&source(Language::Java, &text)), Kind::HanselGretel).len()
}

#[test]
fn a_rust_loop_that_only_prints_is_free_wherever_it_stands() {
    for (code, rest) in [
        (
            "for row in 0..maze.height() { for col in 0..9 { print!(\"{}\", maze.square(row, col)); } println!() }",
            "",
        ),
        ("for r in 0..9 { if !inside(maze, r, 0) { continue; } eprint!(\"x\"); }", ""),
        (
            "'rows: for r in 0..9 { for c in 0..9 { if r == c { continue 'rows; } print!(\"x\"); } }",
            "",
        ),
        ("println!(\"{:?}\", self.path.iter().map(|cell| cell.0).collect::<Vec<_>>());", ""),
        ("println!(\"{}\", loop { break 1 });", ""),
        (
            "if DEBUG { maze.set_explored(0, 0, true); println!(\"{}\", self.path.iter().filter(f).count()) }",
            "",
        ),
        (
            "let line: String = (0..9).map(|c| maze.square(row, c)).collect(); println!(\"{line}\");",
            "",
        ),
        (
            "let mut line = String::new(); for c in 0..9 { line.push(maze.square(row, c)); } eprintln!(\"{}\", line);",
            "",
        ),
        ("let mut n = 0; while n < self.depth { print!(\" \"); n += 1; }", ""),
        (
            "let mut seen = 0; for cell in &self.path { seen += 1; } if seen > 3 { println!(\"deep\"); }",
            "",
        ),
        ("self.path.iter().for_each(|cell| println!(\"{cell:?}\"));", ""),
        (
            "match self.mode { Loud => for c in 0..9 { print!(\"x\") }, Quiet => { maze.set_square(0, 0, '.'); } }",
            "",
        ),
        ("#[cfg(debug_assertions)] for c in 0..9 { print!(\"x\"); }", ""),
        ("let show = |r: i32| println!(\"{r}\"); for r in 0..9 { show(r); }", ""),
        (
            "println!(\"{}\", open(maze));",
            "fn open(m: &Maze) -> i32 { let mut n = 0; for r in 0..9 { if inside(m, r, 0) { n += 1; } } n }",
        ),
        ("each(|r| print!(\"{r}\"));", "fn each(f: impl Fn(i32)) { for r in 0..9 { f(r); } }"),
        (
            "if row < 0 { return panic!(\"{}\", pad(3)); }",
            "fn pad(n: i32) -> String { (0..n).map(f).collect() }",
        ),
        (
            "walk(maze, &pad(3));",
            "fn walk(m: &mut Maze, indent: &str) { println!(\"{indent}\"); m.set_square(0, 0, '.'); } fn pad(n: i32) -> String { (0..n).map(f).collect() }",
        ),
        ("for c in 0..9 { self.log.push_str(\"x\"); }", ""),
        (
            "for c in 0..9 { show(&mut *maze, c); }",
            "fn show(m: &mut Maze, c: i32) { print!(\"{}\", m.square(0, c)); }",
        ),
        (
            "walk(maze, &mut log);",
            "fn walk(m: &mut Maze, log: &mut String) { draw(log); m.set_square(0, 0, '.'); walk(m, log); } fn draw(log: &mut String) { for c in 0..9 { log.push_str(\"x\"); } }",
        ),
    ] {
        assert_eq!(rust_loops_before_search(code, rest), 0, "{code} {rest}");
    }
}

#[test]
fn a_rust_loop_that_touches_the_search_is_never_free() {
    for (code, rest) in [
        ("for d in DIRS { println!(\"{d}\"); self.solve(maze, d, col); }", ""),
        ("for d in DIRS { println!(\"{d}\"); maze.set_square(d, col, '.'); }", ""),
        ("for d in DIRS { println!(\"{d}\"); if d == row { return true; } }", ""),
        ("for d in DIRS { println!(\"{d}\"); row = d; }", ""),
        (
            "self.solve(maze, pick() + 1, col);",
            "fn pick() -> i32 { let mut best = 0; for d in DIRS { println!(\"{d}\"); best = d; } best }",
        ),
        ("for d in DIRS { println!(\"{d}\"); (row, _) = (d, 0); }", ""),
        ("for d in DIRS { println!(\"{d}\"); self.path.push((d, d)); }", ""),
        ("let path = &mut self.path; for d in DIRS { println!(\"{d}\"); path.push((d, d)); }", ""),
        (
            "let mut best = 0; for d in DIRS { println!(\"{d}\"); best = d; } let row = best + 1;",
            "",
        ),
        ("println!(\"{}\", DIRS.iter().any(|d| self.solve(maze, d, col)));", ""),
        ("if dbg!(DIRS.iter().any(f)) { return false; }", ""),
        ("let row = if DEBUG { println!(\"x\"); DIRS.iter().sum() } else { 0 };", ""),
        (
            "let mut go = |d| self.solve(maze, d, col); for d in DIRS { println!(\"{d}\"); go(d); }",
            "",
        ),
        (
            "each(|d| { self.solve(maze, d, col); });",
            "fn each(f: impl Fn(i32)) { for d in DIRS { println!(\"{d}\"); f(d); } }",
        ),
        (
            "fill(&mut self.path);",
            "fn fill(out: &mut Vec<Cell>) { for d in DIRS { out.append(&mut vec![d]); } }",
        ),
        (
            "let mut ways = vec![]; fill(&mut ways); let row = ways[0];",
            "fn fill(out: &mut Vec<i32>) { for d in DIRS { println!(\"{d}\"); out.push(d); } }",
        ),
        (
            "if ways(maze).contains('u') { return true; }",
            "fn ways(m: &Maze) -> String { DIRS.iter().map(f).collect() }",
        ),
        (
            "self.plan();",
            "impl Solution { fn plan(&mut self) { for d in DIRS { println!(\"{d}\"); self.add(d); } } fn add(&mut self, d: i32) { self.path.push((d, d)); } }",
        ),
    ] {
        assert_eq!(rust_loops_before_search(code, rest), 1, "{code} {rest}");
    }
}

#[test]
fn a_java_loop_is_free_only_if_it_only_prints() {
    for (code, rest, expected) in [
        (
            "if (DEBUG) for (boolean[] line : crumbs) System.out.println(Arrays.toString(line));",
            "",
            0,
        ),
        (
            "if (DEBUG) for (int i = 0; i < row; i++) System.out.print(' '); else crumbs[0][0] = true;",
            "",
            0,
        ),
        (
            "if (row > 0) crumbs[0][0] = true; else for (int i = 0; i < 9; ++i) StdOut.print(open(maze, i, 0));",
            "",
            0,
        ),
        (
            "StringBuilder text = new StringBuilder(); for (boolean b : crumbs[row]) text.append(b); System.out.println(text);",
            "",
            0,
        ),
        (
            "String pad = \"\"; int i = 0; do { pad += \" \"; } while (++i < row); System.out.println(pad + row);",
            "",
            0,
        ),
        (
            "char[][] picture = new char[9][9]; for (char[] line : picture) Arrays.fill(line, 'x'); System.out.println(picture);",
            "",
            0,
        ),
        (
            "System.out.println(Arrays.stream(crumbs).map(Arrays::toString).collect(joining()));",
            "",
            0,
        ),
        (
            "Arrays.stream(crumbs).forEach(line -> { if (line == null) return; System.out.println(line); });",
            "",
            0,
        ),
        (
            "switch (row) { case 0: for (;;) System.out.print(1); default: crumbs[0][0] = true; }",
            "",
            0,
        ),
        (
            "System.out.println(count(crumbs));",
            "static int count(boolean[][] g) { int n = 0; for (boolean[] r : g) n++; return n; }",
            0,
        ),
        ("for (int d = 0; d < 4; d++) { System.out.print(d); crumbs[row][d] = true; }", "", 1),
        ("for (boolean[] line : crumbs) { System.out.print(1); line[0] = true; }", "", 1),
        ("for (boolean[] line : maze) { System.out.print(1); Arrays.fill(line, true); }", "", 1),
        ("while (open(maze, row, col + 1)) { System.out.print(col); col++; }", "", 1),
        ("for (int d = 0; d < 4; d++) { System.out.print(d); if (d == row) return null; }", "", 1),
        (
            "List<Integer> ways = new ArrayList<>(); fill(ways); row = ways.get(0);",
            "static void fill(List<Integer> out) { for (;;) { System.out.print(1); out.add(1); } }",
            1,
        ),
        (
            "StringBuilder ways = new StringBuilder(); fill(ways); row = ways.length();",
            "static void fill(StringBuilder out) { for (;;) out.append('u'); }",
            1,
        ),
        (
            "plan(); row = next;",
            "static int next; static void plan() { for (;;) { System.out.print(1); next = 1; } }",
            1,
        ),
        (
            "row = PICK.applyAsInt(row);",
            "static IntUnaryOperator PICK = r -> { while (r > 0) r--; return r; };",
            1,
        ),
        (
            "new Thread(new Runnable() { public void run() { for (;;) crumbs[0][0] = true; } }).start();",
            "",
            1,
        ),
    ] {
        assert_eq!(java_loops_before_search(code, rest), expected, "{code} {rest}");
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
fn looking_at_a_collection_is_no_loop() {
    for code in [
        "let Some(&(row, col)) = self.path.iter().last() else { return false };",
        "row = self.path.iter().rev().copied().last().map(|cell| cell.0).unwrap_or(0);",
        "row = self.path.iter().count() + name.chars().count();",
        "row = self.cursor.position() + self.grid.sum(1, 2) + flags.all();",
    ] {
        assert_eq!(rust_loops_before_search(code, ""), 0, "{code}");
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
