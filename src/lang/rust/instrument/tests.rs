use proptest::prelude::*;

use super::{CALLS, instrument};
use crate::lang::Language;
use crate::scan::{Outline, Source};
use crate::testing::seeded;
use crate::toolchain::CONTROL;

fn instrumented(text: &str) -> Option<String> {
    let source = Source { name: String::new(), language: Language::Rust, text: text.to_owned() };
    Some(instrument(&Outline::of(&source), &CONTROL)?.replace(&format!("{CALLS}::"), ""))
}

#[test]
fn each_branch_returns_from_its_own_line() {
    assert_eq!(
        instrumented(
            "fn f(n: u32, v: &[u8]) -> bool {\nif n == 0 { true }\nelse { f(n - 1, v) } }"
        )
        .unwrap(),
        "fn f(n: u32, v: &[u8]) -> bool {let _gretel_is_on =enter(1,0,\"f\",&[&n,]);\n\
         if n == 0 { returning(2,false,true) }\n\
         else { returning(3,false,(if _gretel_is_on {calling(3,0)},f(n - 1, v)).1) } }"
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
fn the_record_stops_where_a_recursion_could_go_unseen() {
    for (unseen, is_cut) in [
        ("const fn g(n: u8) -> u8 { g(n) }", true),
        ("const extern \"C\" fn g(n: u8) -> u8 { g(n) }", true),
        ("const fn g(n: u8) -> u8 { h(n) } const fn h(n: u8) -> u8 { g(n) }", true),
        ("const fn g(n: u8) -> u8 { T } const T: u8 = h(); const fn h() -> u8 { h() }", true),
        ("macro_rules! m { () => { fn g(n: u8) -> u8 { g(n) } } } m!();", true),
        ("macro_rules! m { ($e:expr) => { fn g(n: u8) -> u8 { $e } } } m!(g(0));", true),
        ("const fn g(n: u8) -> u8 { h(n) } const fn h(n: u8) -> u8 { n }", false),
        ("fn g(n: u8) -> u8 { n } const fn unused(n: u8) -> u8 { unused(n) }", false),
        ("macro_rules! m { () => { fn g(n: u8) -> u8 { n.pow(2) } } } m!();", false),
        ("macro_rules! m { ($g:ident) => { fn $g(n: u8) -> u8 { n } } } m!(g);", false),
    ] {
        let text = instrumented(&format!("fn f() -> u8 {{ g(1) }} {unseen}")).unwrap();
        assert_eq!(text.contains("cut()"), is_cut, "{text}");
    }
    assert_eq!(instrumented("macro_rules! m { ($g:ident) => { fn $g() { $g() } } }"), None);
}

#[test]
fn a_call_in_a_macro_s_rule_is_on_the_line_that_uses_the_macro() {
    let text = instrumented("macro_rules! m { ($s:expr) => { $s.f(1) } } fn f() {}").unwrap();
    assert!(text.contains("{ (calling(::core::line!(),0),$s.f(1)).1 }"), "{text}");
}

#[test]
fn a_script_s_first_line_is_passed_over() {
    for start in ["#!/usr/bin/env rust-script\n", "#![allow(unused)]\n"] {
        let text = instrumented(&format!("{start}fn f() {{}}")).unwrap();
        assert!(
            text.starts_with(&format!("{start}fn f() {{let _gretel_is_on =enter(2,")),
            "{text}"
        );
    }
}

#[test]
fn no_nesting_fills_the_stack() {
    for (opening, closing) in [
        ("(", ")"),
        ("{", "}"),
        ("f(", ")"),
        ("[", "]"),
        ("!", ""),
        ("|a, b|", ""),
        ("return ", ""),
        ("a=", ""),
        ("", "+1"),
        ("", ".f()"),
        ("", "?"),
        ("if a {1} else {", "}"),
        ("f::<A<a, {", "}>>"),
    ] {
        let nested = |times: usize| {
            instrumented(&format!(
                "fn f() {{ {}1{} }}",
                opening.repeat(times),
                closing.repeat(times)
            ))
        };
        assert!(nested(100).is_some() && nested(5000).is_none(), "{opening}{closing}");
        let most = 3990 / (opening.len() + closing.len()).div_ceil(2);
        assert!(nested(most).is_none_or(|text| text.len() > most));
    }
    let table = format!("const T: [u8; 9000] = [{}]; fn f() {{}}", "1,".repeat(9000));
    assert!(instrumented(&table).is_some() && instrumented(&"fn f() {} ".repeat(2000)).is_some());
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
