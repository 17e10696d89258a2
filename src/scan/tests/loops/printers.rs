//! A loop that only prints is free.

use super::*;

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
        ("for (int i = 0; i < 9; i++) { int r = row, c = i; System.out.print(r + c); }", "", 0),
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
