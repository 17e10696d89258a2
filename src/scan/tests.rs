use proptest::prelude::*;

use super::*;
use crate::maze::tests::seeded;

fn source(language: Language, text: &str) -> Source {
    Source { name: "maze".to_owned(), language, text: text.to_owned() }
}

fn loop_count(language: Language, text: &str) -> usize {
    loops(&Outline::of(&source(language, text))).len()
}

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
            "draw(&mut text)",
            "fn draw(text: &mut String) { for r in 0..3 { text.push_str(\"#\"); } }",
        ),
        ("dbg!(rows(maze))", "fn rows(m: &Maze) -> Vec<String> { (0..3).map(row).collect() }"),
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
        ("println!(\"{}\", loop { break 1 });", ""),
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
            "fn next(m: &Maze) -> Option<i32> { for d in DIRS { println!(\"{d}\"); } None }",
        ),
        (
            "walk(maze)",
            "fn walk(m: &mut Maze) { for d in DIRS { println!(\"{d}\"); mark(m); } } fn mark(m: &mut Maze) { m.set_explored(0, 0, true) }",
        ),
        ("show(); pick()", "fn show() { println!(\"{}\", pick()); } fn pick() -> i32 { loop {} }"),
        ("", "#[cfg(not(test))] fn f() -> i32 { loop {} }"),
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
            "wipe(b);",
            "void wipe(boolean b[][]) { for (;;) { b[0][0] = false; System.out.print(1); } }",
            1,
        ),
    ] {
        assert_eq!(java_loops(&format!("{body}\n"), rest), expected, "{body} {rest}");
    }
}

#[test]
fn back_track_may_be_reached_through_functions_and_macros() {
    for (body, rest, missing) in [
        ("self.back_track()", "", false),
        (
            "give_up(self)",
            "fn give_up(s: &mut S) { retreat!(s) } macro_rules! retreat { ($s:expr) => { $s.back_track() } }",
            false,
        ),
        ("BACK(self)", "const BACK: fn(&mut S) = S::back_track;", false),
        (
            "/* self.back_track() */ other()",
            "fn other() {} fn unused(s: S) { s.back_track() }",
            true,
        ),
    ] {
        let source = source(
            Language::Rust,
            &format!("fn take_step() {{ {body} }} fn back_track() {{}} {rest}"),
        );
        assert_eq!(Outline::of(&source).missing_backtrack().is_some(), missing, "{body}");
    }
}

#[test]
fn forbidden_code_is_found_on_its_line() {
    let lines = |text: &str| -> Vec<_> {
        let source = source(Language::Rust, &format!("\n{text}"));
        forbidden_code(&Outline::of(&source)).into_iter().map(|complaint| complaint.line).collect()
    };
    for text in [
        "unsafe {}",
        "extern \"C\" {}",
        "std::arch::asm!(\"\")",
        "include_str!(\"x\")",
        "r#include! {\"x\"}",
        "env!(\"A\")",
        "use std::include_bytes as grab;",
        "#[path = \"x\"] mod a {}",
        "#[cfg_attr(all(), path = \"x\")] mod a {}",
        "mod a;",
    ] {
        assert_eq!(lines(text), [Some(2)], "{text}");
    }
    for text in [
        "#![forbid(unsafe_code)] // unsafe",
        "#[inline] fn f() { let path = 1; }",
        "if env != (1) {}",
        "use std::env as e;",
        "mod a {}",
        "extern crate std;",
        "#[cfg(test)] mod tests;",
        "let r#unsafe = include;",
    ] {
        assert_eq!(lines(text), [], "{text}");
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_text_scans_to_places_within_it(
        text in r##"(fn |solve|for |in |while|const |let |x|X|:|=|;|\.|\.map|\.extend|\.iter\(\)|unsafe|path|macro_rules!|#\[test\]|#!\[cfg\(test\)\]|boolean|r#|\\u00|22|/\*|\*/|//|[(){}\[\]'"\\#\n é\u{1F600}\x00]){0,40}"##,
    ) {
        for language in [Language::Rust, Language::Java] {
            let source = source(language, &text);
            let outline = Outline::of(&source);
            for at in 0..outline.tokens.len() {
                prop_assert!(text.get(outline.tokens.span(at, at)).is_some());
            }
            for complaint in loops(&outline).into_iter().chain(forbidden_code(&outline)).chain(outline.missing_backtrack()) {
                prop_assert!(complaint.line.unwrap() as usize <= text.lines().count());
            }
        }
    }
}
