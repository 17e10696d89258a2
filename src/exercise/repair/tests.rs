use proptest::prelude::*;

use super::edits::{Edit, edits};
use super::variants::Variants;
use super::{Clues, next_batch, spread};
use crate::lang::Language;
use crate::scan::{Outline, Site, Source};
use crate::testing::seeded;
use crate::value::Value;

fn clues() -> Clues {
    Clues {
        values: vec![Value::Integer(7), Value::Text("é\"".to_owned())],
        texts: vec![
            ["Move disk 1".to_owned(), "Move disc 1".to_owned()],
            ["{a}".to_owned(), "a".to_owned()],
        ],
        links: vec![["Node".to_owned(), "next".to_owned()]],
        crash_line: Some(1),
        may_lack_base_case: true,
        line: None,
    }
}

fn all_edits(outline: &Outline<'_>) -> (Vec<Site>, Vec<Edit>) {
    let language = outline.source.language;
    let sites = outline.functions.iter().flat_map(|function| language.sites(outline, function));
    let sites = Vec::from_iter(sites.chain(language.sites_in_fields(outline)));
    let edits = edits(outline, &sites, &clues());
    (sites, edits)
}

#[test]
fn each_kind_of_slip_has_an_edit_that_undoes_it() {
    let java = |body: &str| {
        (
            Language::Java,
            format!("class A {{ int f(int[] a, int i, int j, String s) {{ {body} }} }}"),
        )
    };
    let rust = |body: &str| {
        (Language::Rust, format!("fn f(a: &[i32], i: usize, s: &str) -> i32 {{ {body} }}"))
    };
    for ((language, text), repair) in [
        (java("return i < j ? 1 : 0;"), "i <= j ? 1 : 0"),
        (java("return f(a, j, i, s);"), "f(a, i, j, s)"),
        (java("return f(a, i++, j, s);"), "f(a, (i + 1), j, s)"),
        (java("return f(a, i + 2, j - 2, s);"), "f(a, i + 1, j - 1, s)"),
        (java("if (i > 0) f(a, i, j, s); return 0;"), "{ return f(a, i, j, s); }"),
        (java("int mid = i + j / 2; return mid;"), "(i + j) / 2"),
        (java("if (s == \"\") return 0; return 1;"), "java.util.Objects.equals(s, \"\")"),
        (java("return a[i];"), "if (i >= a.length) { return 0; } "),
        (
            java("System.out.println(\"Move disc \" + i); return 0;"),
            "System.out.println(\"Move disk \" + i);",
        ),
        (java("switch (i) { case 0: return 1; default: return 2; }"), "0"),
        (rust("let add = |sum: usize| sum - i; 0"), "sum + i"),
        (java("int r; r = i - j; return r;"), "r = i + j;"),
        (rust("const STEP: [i32; 2] = [1, -2]; STEP[i]"), "([1, -1])[i]"),
        (rust("println!(\"{s}\"); 0"), "println!(\"{{{s}}}\");"),
        (rust("match i { 0 => 0, _ => f(&a[2..], i, s) }"), "f(&a[1..], i, s)"),
        (rust("if a.len() == 1 { return 0; } 1"), "a[0]"),
    ] {
        let source = Source { name: String::new(), language, text };
        let (_, edits) = all_edits(&Outline::of(&source));
        assert!(edits.iter().any(|edit| edit.text == repair), "{}", source.text);
    }
}

#[test]
fn a_spread_has_each_input_once_and_begins_all_over() {
    let all = Vec::from_iter(0..8);
    assert_eq!(Vec::from_iter(spread(&all).copied()), [0, 4, 2, 6, 1, 5, 3, 7]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_source_has_variants_that_keep_all_of_its_text(
        body in r#"([-+*<>=!;{}()\[\].?|&é1n ]| if | else | let | return | match | for | int |f\(|=>|:|,|'x'|"é\{n\}"|"){0,24}"#,
        is_rust: bool,
    ) {
        let (language, head) = if is_rust { (Language::Rust, "fn f(n: u8) -> u8") } else { (Language::Java, "int f(int n)") };
        let source = Source { name: String::new(), language, text: format!("{head} {{ {body} }}") };
        let outline = Outline::of(&source);
        let (mut gaps, edits) = all_edits(&outline);
        gaps.retain(|site| site.tokens.is_empty());
        prop_assert!(edits.iter().all(|edit| edit.text != outline.text_of(edit.site.tokens.clone())));
        let variants = Variants::of(&outline, &next_batch(&mut edits.iter().collect(), 100), &gaps);
        let mut written = variants.source.text.chars();
        prop_assert!(source.text.chars().all(|own| written.any(|ch| ch == own)));
    }

    #[test]
    fn each_edit_of_any_python_source_can_be_made(
        body in r#"([-+*/<=!;{}()\[\].é1n :,]|if |elif |else| not | in | is |return |lambda |f\(|n\.next|\n |\n  |'x'|f'é\{n\}'|'|"""){0,24}"#,
    ) {
        let source = Source { name: String::new(), language: Language::Python, text: format!("def f(n, k=0):\n {body}") };
        let outline = Outline::of(&source);
        for edit in all_edits(&outline).1 {
            prop_assert!(source.edited(vec![edit.in_source]).text.starts_with("def f("));
        }
    }
}
