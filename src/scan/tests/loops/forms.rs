//! What is a loop, and what only looks like one.

use super::*;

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
