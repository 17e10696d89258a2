//! Wrong solvers that come close to full marks, and a right one that needs a word.

use super::{broken_rules, check, made_from};

fn rust_tri(before: &str) -> String {
    format!(
        "pub trait Tri {{ fn tri(&mut self, n: u64) -> u64; }} pub struct Solution;
        impl Tri for Solution {{ fn tri(&mut self, n: u64) -> u64 {{ {before} go(n) }} }}
        fn go(n: u64) -> u64 {{ if n == 0 {{ 0 }} else {{ n + go(n - 1) }} }}"
    )
}

#[test]
fn the_largest_whole_numbers_are_compared_exactly() {
    let reference = "pub trait Ones { fn ones(&mut self, n: u32) -> u128; } pub struct Solution;
        impl Ones for Solution { fn ones(&mut self, n: u32) -> u128 { if n == 0 { 0 } else { self.ones(n - 1) * 2 + 1 } } }";
    let desk = made_from("ones.rs", reference, "--input n=0..128");
    assert_eq!(check(&desk, "task", "a.rs", reference)["score"], 40);
    let wrong = check(&desk, "task", "a.rs", &reference.replace("+ 1", "+ u128::from(n < 128)"));
    assert_eq!(wrong["sweep"]["passed"], false);
}

#[test]
fn a_solver_that_is_right_only_the_first_time_is_told_so() {
    let java = |body: &str| {
        format!("public class A {{ static int s; public static int tri(int n) {{ {body} }} }}")
    };
    let by_java =
        made_from("A.java", &java("return n == 0 ? 0 : n + tri(n - 1);"), "--input n=0..20");
    let by_rust = made_from("tri.rs", &rust_tri(""), "--input n=0..20");
    let adds_up = "use std::sync::atomic::*; static S: AtomicU64 = AtomicU64::new(0);
        if n > 0 { return S.fetch_add(go(n), Ordering::Relaxed) + go(n); }";
    for grade in [
        check(
            &by_java,
            "task",
            "A.java",
            &java("if (n == 0) return s; s += n; return tri(n - 1);"),
        ),
        check(&by_rust, "task", "a.rs", &rust_tri(adds_up)),
    ] {
        let note = grade["notes"][0].as_str().unwrap();
        assert_eq!(grade["score"], 40);
        assert!(note.contains("a second call can give a wrong answer"), "{note}");
        assert!(note.contains("`tri(2)` returns 4, but should return 3."), "{note}");
    }
}

#[test]
fn an_unseen_recursion_frees_only_the_function_that_leads_to_it() {
    let both = |second: &str| {
        format!(
            "pub trait Two {{ fn a(n: u64) -> u64; fn b(n: u64) -> u64; }} pub struct Solution;
            impl Two for Solution {{ fn a(n: u64) -> u64 {{ go(n) }} fn b(n: u64) -> u64 {{ {second} }} }}
            const fn go(n: u64) -> u64 {{ if n == 0 {{ 0 }} else {{ n + go(n - 1) }} }}"
        )
    };
    let desk = made_from("two.rs", &both("go(n)").replace("const ", ""), "--input n=0..20");
    let grade = check(&desk, "task", "a.rs", &both("n * (n + 1) / 2"));
    assert_eq!((broken_rules(&grade), grade["score"].as_i64()), (vec!["must-recurse"], Some(30)));
}
