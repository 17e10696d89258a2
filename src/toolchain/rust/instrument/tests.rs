use proptest::prelude::*;

use super::{CALLS, instrument};
use crate::scan::{Language, Outline, Source};
use crate::testing::seeded;

fn instrumented(text: &str) -> Option<String> {
    let source = Source { name: String::new(), language: Language::Rust, text: text.to_owned() };
    Some(instrument(&Outline::of(&source))?.replace(&format!("{CALLS}::"), ""))
}

#[test]
fn each_branch_returns_from_its_own_line() {
    assert_eq!(
        instrumented(
            "fn f(n: u32, v: &[u8]) -> bool {\nif n == 0 { true }\nelse { f(n - 1, v) } }"
        )
        .unwrap(),
        "fn f(n: u32, v: &[u8]) -> bool {let _gretel =enter(1,0,\"f\",&[&n,]);\n\
         if n == 0 { returning(2,true) }\n\
         else { returning(3,(calling(3,0),f(n - 1, v)).1) } }"
    );
}

#[test]
fn a_closure_s_return_and_a_macro_s_arguments_are_left_alone() {
    let text =
        instrumented("fn f() -> u8 { let g = |x| { return x; }; assert!(f() > 0); 1 }").unwrap();
    assert!(text.contains("{ return x; }") && text.contains("assert!(f() > 0)"), "{text}");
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
