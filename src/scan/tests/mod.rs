mod loops;

use proptest::prelude::*;

use super::*;
use crate::exercise::maze::Kind;
use crate::lang::Language;
use crate::testing::seeded;

fn source(language: Language, text: &str) -> Source {
    Source { name: "maze".to_owned(), language, text: text.to_owned() }
}

fn loop_count(language: Language, text: &str) -> usize {
    loops(&Outline::of(&source(language, text)), Kind::Escape.contract()).len()
}

#[test]
fn names_may_be_in_any_script_and_end_at_any_other_sign() {
    let words = |language: Language, text: &str| {
        Vec::from_iter(language.lex(text).into_iter().map(|token| token.text)).join("|")
    };
    for language in [Language::Rust, Language::Java] {
        assert_eq!(words(language, "größe=迷路+foré·1"), "größe|=|迷路|+|foré·1");
        assert_eq!(words(language, "for\u{2028}x\u{200e}y→·z 'é'"), "for|x|\u{200e}|y|→|·|z|");
    }
    assert_eq!(words(Language::Rust, "&'été r#é bar\"s\" br\"s\" a$"), "&||r#é|bar|||a|$");
    assert_eq!(words(Language::Java, "$é$ \\u00e9t\\u00e9"), "$é$|été");
}

#[test]
fn the_solver_is_told_from_its_drafts_and_helpers() {
    let method =
        |name: &str, body: &str| format!("boolean {name}(Maze m, int r, int c) {{ {body} }}");
    let (stub, real) =
        (method("solve", "return false;"), method("solve", "m.setSquare(r, c, '.');"));
    let wrapper = method("escapeMaze", "found = false; solve(m, r, c);");
    for (text, chosen, is_noted) in [
        (format!("class Draft {{ {stub} }} class Final {{ {real} }}"), "Final.solve", true),
        (format!("public class Starter {{ {stub} }} class Mine {{ {real} }}"), "Mine.solve", true),
        (format!("class Old {{ {real} }} public final class New {{ {real} }}"), "New.solve", true),
        (format!("class One {{ {real} }} class Two {{ {real} }}"), "One.solve", true),
        (format!("class A {{ {real} {wrapper} }}"), "A.escapeMaze", false),
        (format!("class A {{ void solve(Maze m, int[] r, int c) {{}} {stub} }}"), "A.solve", false),
    ] {
        let source = source(Language::Java, &text);
        let outline = Outline::of(&source);
        let solver = Solver::of(&outline, Kind::Escape.contract()).unwrap();
        assert_eq!(format!("{}.{}", solver.class().unwrap(), solver.name()), chosen);
        assert_eq!(solver.note().is_some(), is_noted, "{text}");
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
        assert_eq!(
            missing_call(&Outline::of(&source), Kind::HanselGretel.contract()).is_some(),
            missing,
            "{body}"
        );
    }
}

#[test]
fn forbidden_code_is_found_on_its_line() {
    let lines = |text: &str| -> Vec<_> {
        let source = source(Language::Rust, &format!("\n{text}"));
        forbidden_code(&Outline::of(&source)).into_iter().map(|error| error.line).collect()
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
        text in r##"(fn |solve|if |else |do |impl |class |println!|&mut |\+\+|->|\?|\||,|<|>|for |in |while|const |let |x|X|:|=|;|\.|\.map|\.extend|\.iter\(\)|unsafe|path|macro_rules!|#\[test\]|#!\[cfg\(test\)\]|boolean|r#|\\u00|22|/\*|\*/|//|[(){}\[\]'"\\#\n é\u{1F600}\x00]){0,40}"##,
    ) {
        for language in [Language::Rust, Language::Java] {
            let source = source(language, &text);
            let outline = Outline::of(&source);
            for at in 0..outline.tokens.len() {
                prop_assert!(text.get(outline.tokens.span(at, at)).is_some());
            }
            let solver = format!("fn solve(x: X) {{ {text} }} void solve(Maze x, int y, int z) {{ {text} }}");
            prop_assert!(loop_count(language, &solver) <= 10);
            for error in loops(&outline, Kind::Escape.contract()).into_iter().chain(forbidden_code(&outline)).chain(missing_call(&outline, Kind::HanselGretel.contract())) {
                prop_assert!(error.line.unwrap() as usize <= text.lines().count());
            }
        }
    }
}

#[test]
fn a_forbidden_word_counts_only_where_it_is_the_library_s() {
    let words = ["repeat", "HashMap", "Math.pow"].map(str::to_owned);
    for (language, text, uses) in [
        (
            Language::Java,
            "import java.util.HashMap; class A { String f() { return \"repeat\"; /* HashMap */ } }",
            0,
        ),
        (
            Language::Java,
            "class A { Object m = new HashMap<>(); int f(int pow) { return Math . pow(2, pow); } }",
            2,
        ),
        (
            Language::Java,
            "class A { String repeat(int n) { return this.repeat(n) + repeat(n) + A.repeat(n); } }",
            0,
        ),
        (
            Language::Java,
            "class A { String repeat(int n) { return \"#\".repeat(n); } void main() { \"\".repeat(1); } }",
            1,
        ),
        (
            Language::Rust,
            "use std::collections::HashMap as M; fn f(repeat: u8) -> u8 { repeat }",
            1,
        ),
        (
            Language::Rust,
            "fn f() { std::iter::repeat(1); str::repeat(\"a\", 2); } #[test] fn t() { HashMap::new(); }",
            2,
        ),
    ] {
        let source = source(language, text);
        assert_eq!(
            forbidden_words(&Outline::of(&source), Kind::Escape.contract(), &words, |_| true).len(),
            uses,
            "{text}"
        );
    }
}

#[test]
fn a_function_has_the_fields_that_it_names_and_no_others() {
    for (language, fields, has_field) in [
        (Language::Java, "static int count, other;", true),
        (Language::Java, "static int other = 1, count[] = {1};", true),
        (Language::Java, "static Map<Integer, Long> other;", false),
        (Language::Rust, "thread_local! { static count: Cell<u8> = Cell::new(0); }", true),
        (Language::Java, "static final int[] OTHER = {1};", false),
        (Language::Rust, "const OTHER: Integer = 1;", false),
    ] {
        let head = if language == Language::Rust { "fn" } else { "int" };
        let source = source(
            language,
            &format!("mod A {{ {fields} {head} f() {{ g(); }} {head} g() {{ Integer(count); }} }}"),
        );
        let outline = Outline::of(&source);
        let root = outline.named("f")[0];
        let has_early_token = part_of(&outline, root, &[])
            .iter()
            .any(|&at| outline.tokens.is(at, "static") || outline.tokens.is(at, "const"));
        assert_eq!([may_keep_state(&outline, root), has_early_token], [has_field; 2], "{fields}");
    }
}
