use proptest::prelude::*;

use super::{CALLS, instrument};
use crate::scan::{Language, Outline, Source};
use crate::testing::seeded;

fn instrumented(text: &str) -> Option<String> {
    let source = Source { name: String::new(), language: Language::Rust, text: text.to_owned() };
    Some(instrument(&Outline::of(&source), false)?.replace(&format!("{CALLS}::"), ""))
}

#[test]
fn each_branch_returns_from_its_own_line() {
    assert_eq!(
        instrumented(
            "fn f(n: u32, v: &[u8]) -> bool {\nif n == 0 { true }\nelse { f(n - 1, v) } }"
        )
        .unwrap(),
        "fn f(n: u32, v: &[u8]) -> bool {let _gretel_is_on =enter(1,0,\"f\",&[&n,]);\n\
         if n == 0 { returning_bool(2,false,true) }\n\
         else { returning_bool(3,false,(if _gretel_is_on {calling(3,0)},f(n - 1, v)).1) } }"
    );
}

#[test]
fn a_closure_s_return_and_a_macro_s_arguments_are_left_alone() {
    let text =
        instrumented("fn f() -> u8 { let g = |x| { return x; }; assert!(f() > 0); 1 }").unwrap();
    assert!(text.contains("{ return x; }") && text.contains("assert!(f() > 0)"), "{text}");
}

#[test]
fn only_a_function_with_an_exit_that_is_not_recorded_gets_a_guard() {
    for (body, has_guard) in [
        ("match n { 0 => None, _ => { return Some(1); } }", false),
        ("Some(f(n)? + 1)", true),
        ("loop { break None; }", true),
        ("if n == 0 { None } else { dbg!(None) }", true),
    ] {
        let text = instrumented(&format!("fn f(n: u8) -> Option<u8> {{ {body} }}")).unwrap();
        assert_eq!(text.contains("Guard"), has_guard, "{text}");
    }
}

#[test]
fn a_function_that_a_macro_defines_rules_out_recording() {
    assert_eq!(instrumented("macro_rules! m { ($name:ident) => { fn $name() {} } }"), None);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_text_keeps_its_lines(
        words in prop::collection::vec(prop::sample::select(vec![
            "fn f(a: i32) -> i32 {", "fn", "f", "f(", "(", ")", "{", "}", "[", "]", "|", "=", ">", "-",
            "return", "if", "else", "match", ",", ";", ".", "::", "!", "$", "macro_rules", "é", "\n", "1",
        ]), 0..40),
    ) {
        let text = words.join(" ");
        if let Some(result) = instrumented(&text) {
            prop_assert_eq!(result.matches('\n').count(), text.matches('\n').count());
        }
    }
}
