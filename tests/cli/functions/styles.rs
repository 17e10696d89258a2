//! How a right solution declares its functions, prints, and computes a float costs no points.

use super::{assert_all_get, made_from};
use crate::harness::Desk;

/// `TRI(f)` stands for the recursive body of a function `f` of `n`.
fn with_bodies(source: &str, body: &str) -> String {
    let mut parts = source.split("TRI(");
    let first = parts.next().unwrap().to_owned();
    parts.fold(first, |text, part| {
        let (callee, rest) = part.split_once(");").unwrap();
        text + &body.replace("CALL", callee) + rest
    })
}

fn rust_tri(body: &str, items: &str) -> String {
    let source = format!(
        "use gretel::Tri;\n#[derive(Default)] pub struct Solution;\n\
         impl Tri for Solution {{ fn tri(&mut self, n: u64) -> u64 {{ {body} }} }}\n{items}"
    );
    with_bodies(&source, "if n == 0 { 0 } else { n + CALL(n - 1) }")
}

fn rust_tri_task() -> Desk {
    let reference =
        rust_tri("TRI(self.tri);", "pub trait Tri { fn tri(&mut self, n: u64) -> u64; }");
    made_from("tri.rs", &reference.replace("use gretel::Tri;", ""), "--input n=0..20")
}

#[test]
fn rust_may_declare_its_recursive_function_in_any_way() {
    let mut sources = [
        ("go(n)", "const fn go(n: u64) -> u64 { TRI(go); }"),
        ("const fn go(n: u64) -> u64 { TRI(go); } go(n)", ""),
        ("Self::go(n)", "impl Solution { pub(crate) const fn go(n: u64) -> u64 { TRI(Self::go); } }"),
        ("self.go(n)", "impl Solution { const fn go(&self, n: u64) -> u64 { TRI(self.go); } }"),
        ("if n < 5 { n * (n + 1) / 2 } else { far(n) }", "fn far(n: u64) -> u64 { m::a(n) } mod m { pub const fn a(n: u64) -> u64 { TRI(b); } const fn b(n: u64) -> u64 { a(n) } }"),
        ("other(n)", "use m::go as other; mod m { pub const fn go(n: u64) -> u64 { TRI(go); } }"),
        ("r#go(n)", "const fn go(n: u64) -> u64 { TRI(r#go); }"),
        ("GO(n)", "const GO: fn(u64) -> u64 = go; const fn go(n: u64) -> u64 { TRI(go); }"),
        ("go(n)", "const extern \"C\" fn go(n: u64) -> u64 { TRI(go); }"),
        ("go(n)", "#[inline(always)] extern \"C\" fn go(n: u64) -> u64 where u64: Copy { TRI(go); }"),
        ("go::<0>(n)", "const fn go<const K: u8>(n: u64) -> u64 { TRI(go::<K>); }"),
        ("go(n)", "macro_rules! m { () => { fn go(n: u64) -> u64 { TRI(go); } } } m!();"),
        ("go(n)", "macro_rules! m { ($f:ident) => { fn $f(n: u64) -> u64 { TRI($f); } } } m!(go);"),
        ("go(n)", "macro_rules! m { ($($all:item)*) => { $($all)* } } m! { fn go(n: u64) -> u64 { TRI(go); } }"),
        ("self.go(n)", "macro_rules! m { () => { fn go(&self, n: u64) -> u64 { TRI(self.go); } } } impl Solution { m!(); }"),
        ("macro_rules! again { ($k:expr) => { self.tri($k) } } TRI(again!);", ""),
        ("n.go()", "trait Go: Copy + Into<u64> { fn go(self) -> u64 { let n = self.into(); TRI(u64::go); } } impl Go for u64 {}"),
        ("GO(n)", "static GO: fn(u64) -> u64 = |n| TRI(GO);;"),
        ("go()(n)", "fn go() -> fn(u64) -> u64 { |n| TRI(go()); }"),
        ("GO.with(|go| go(n))", "thread_local!(static GO: fn(u64) -> u64 = |n| GO.with(|go| TRI(go);));"),
        ("fn fix(f: &dyn Fn(&dyn Fn(u64) -> u64, u64) -> u64, n: u64) -> u64 { f(&|k| fix(f, k), n) } fix(&|go, n| TRI(go);, n)", ""),
        ("(N(n) + ()).0", "struct N(u64); impl std::ops::Add<()> for N { type Output = N; fn add(self, _: ()) -> N { if self.0 == 0 { self } else { N(self.0 + (N(self.0 - 1) + ()).0) } } }"),
        ("let std::task::Poll::Ready(sum) = std::pin::pin!(go(n)).poll(&mut std::task::Context::from_waker(std::task::Waker::noop())) else { panic!() }; sum", "async fn go(n: u64) -> u64 { if n == 0 { 0 } else { n + Box::pin(go(n - 1)).await } }"),
    ]
    .map(|(body, items)| rust_tri(body, items))
    .to_vec();
    sources.push(
        "pub struct Solution; macro_rules! all { () => { impl gretel::Tri for Solution {
            fn tri(&mut self, n: u64) -> u64 { if n == 0 { 0 } else { id(n) + self.tri(n - 1) } } } } }
        all!(); fn id(n: u64) -> u64 { n }"
            .to_owned(),
    );
    assert_all_get(&rust_tri_task(), 40, "rs", &sources);
}

#[test]
fn a_formula_gains_nothing_from_a_function_that_is_not_recorded() {
    let sources = [
        ("n * (n + 1) / 2", "macro_rules! m { () => { fn unused() {} } } m!();"),
        ("n * (n + 1) / 2", "macro_rules! m { ($f:ident) => { fn $f() {} } } m!(unused);"),
        ("n * (n + 1) / 2", "const fn unused(n: u64) -> u64 { TRI(unused); }"),
        ("n * (n + 1) / TWO", "const TWO: u64 = two(); const fn two() -> u64 { 2 }"),
        (
            "go(n)",
            "const fn go(n: u64) -> u64 { half(n * (n + 1)) } const fn half(n: u64) -> u64 { n / 2 }",
        ),
        ("go(n)", "macro_rules! m { () => { fn go(n: u64) -> u64 { n * (n + 1) / 2 } } } m!();"),
    ];
    assert_all_get(&rust_tri_task(), 20, "rs", &sources.map(|(body, items)| rust_tri(body, items)));
}

#[test]
fn java_may_declare_its_recursive_method_in_any_way() {
    let java = |source: &str| with_bodies(source, "n == 0 ? 0 : n + CALL(n - 1)");
    let reference = java("public class A { public static long tri(int n) { return TRI(tri);; } }");
    let sources = [
        "class A { private final synchronized strictfp Long tri(final Integer n) throws Exception { return TRI(tri);; } }",
        "class A { @SuppressWarnings({\"a\", \"b\"}) static <T> long tri(@Deprecated long n) { return TRI(A.<String>tri);; } }",
        "class A { static long tri(int n) { return tri(n, 0); } static long tri(int n, long sum) { return n == 0 ? sum : tri(n - 1, sum + n); } }",
        "class A { private A(int unused) {} static class B { long tri(int n) { return TRI(this.tri);; } } }",
        "class A { class B { long tri(int n) { return TRI(tri);; } } }",
        "class B { long tri(int n) { return TRI(tri);; } } public class A extends B {}",
        "interface A { static long tri(int n) { return TRI(tri);; } }",
        "interface B { default long tri(int n) { return TRI(tri);; } } public class A implements B {}",
        "interface B { long tri(int n); } class A implements B { @Override public long tri(int n) { return TRI(tri);; } }",
        "abstract class B { long tri(int n) { return TRI(tri);; } } public class A extends B {}",
        "enum A { ONLY; long tri(int n) { return TRI(tri);; } }",
        "record A() { long tri(int n) { return TRI(tri);; } }",
        "class A { static java.util.function.IntToLongFunction go = n -> TRI(A.go.applyAsLong);; static long tri(int n) { return go.applyAsLong(n); } }",
        "class A { static long tri(int n) { java.util.function.IntToLongFunction go = A::tri; return TRI(go.applyAsLong);; } }",
        "class A { static long tri(int k) { return new Object() { long go(int n) { return TRI(go);; } }.go(k); } }",
        "class A { static long tri(int k) { class L { long sum; L(int n) { sum = n == 0 ? 0 : n + new L(n - 1).sum; } } return new L(k).sum; } }",
        "class A { static long tri(int n) { return switch (n) { case 0 -> 0; default -> { yield n + tri(n - 1); } }; } }",
        "class A { static long \\u0074ri(int n) { return TRI(tri);; } }",
    ];
    assert_all_get(
        &made_from("A.java", &reference, "--input n=0..20"),
        40,
        "java",
        &sources.map(java),
    );
}

#[test]
fn java_may_print_a_float_in_any_way() {
    let java = |(members, print): (&str, &str)| {
        format!(
            "import java.io.*; import static java.io.FileDescriptor.*; public class A {{ {members}
            public static void tenths(int n) throws Exception {{
                if (n == 0) return;
                tenths(n - 1); String line = n + \": \" + n * 0.1; {print} }} }}"
        )
    };
    let reference = java(("", "System.out.println(line);")).replace("n * 0.1", "n / 10.0");
    let desk = made_from("A.java", &reference, "--input n=0..12");
    let sources = [
        ("", "System.out.printf(\"%s%n\", line); System.err.println(\"debug\");"),
        ("", "System.out.write((line + \"\\r\\n\").getBytes());"),
        ("", "try (PrintWriter w = new PrintWriter(System.out)) { w.println(line); }"),
        ("static PrintWriter w = new PrintWriter(System.out);", "w.println(line);"),
        (
            "static Writer w = new BufferedWriter(new OutputStreamWriter(System.out));",
            "w.write(line + '\\n'); w.flush();",
        ),
        (
            "static PrintStream w = new PrintStream(new FileOutputStream(FileDescriptor.out));",
            "w.println(line);",
        ),
        (
            "static Writer w = new BufferedWriter(new FileWriter(java.io.FileDescriptor.out));",
            "w.write(line + '\\n');",
        ),
        ("", "new FileOutputStream(out).write(line.getBytes()); System.out.println();"),
        ("", "try (Writer w = new FileWriter(out)) { w.write(line + '\\n'); }"),
        (
            "",
            "new FileOutputStream(out).getChannel().write(java.nio.ByteBuffer.wrap((line + '\\n').getBytes()));",
        ),
        (
            "static { System.setOut(new PrintStream(new BufferedOutputStream(new FileOutputStream(out)))); }",
            "System.out.println(line);",
        ),
        ("", "try (PrintWriter w = new PrintWriter(\"/dev/stdout\")) { w.println(line); }"),
        ("", "try (Writer w = new FileWriter(\"/dev/stdout\")) { w.write(line + '\\n'); }"),
        ("", "new java.util.Formatter(System.out).format(\"%s%n\", line);"),
        ("", "StdOut.println(line);"),
        ("", "Thread t = new Thread(() -> System.out.println(line)); t.start(); t.join();"),
    ];
    assert_all_get(&desk, 40, "java", &sources.map(java));
    let wrong = [
        "System.out.println(line.replace(\".0\", \"\"));",
        "new FileOutputStream(err).write(line.getBytes());",
    ];
    for print in wrong {
        desk.write("A.java", java(("", print))).run("check A.java --assignment task").exits(1);
    }
}

#[test]
fn rust_may_print_a_float_in_any_way() {
    let rust = |(fields, print): (&str, &str)| {
        format!(
            "use std::io::{{self, Write}}; use gretel::Tenths; #[derive(Default)] pub struct Solution {{ {fields} }}
            impl Tenths for Solution {{ fn tenths(&mut self, n: u32) {{
                if n == 0 {{ return; }}
                self.tenths(n - 1); let line = format!(\"{{n}}: {{}}\", n as f32 * 0.1); {print}; }} }}"
        )
    };
    let reference = rust(("", "println!(\"{line}\")"))
        .replace("* 0.1", "/ 10.0")
        .replace("use gretel::Tenths;", "pub trait Tenths { fn tenths(&mut self, n: u32); }");
    let mut sources = vec![
        ("", "print!(\"{line}\"); dbg!(n); print!(\"\\n\")"),
        ("", "writeln!(io::stdout().lock(), \"{line}\").unwrap()"),
        ("", "io::BufWriter::new(io::stdout()).write_all((line + \"\\n\").as_bytes()).unwrap()"),
        (
            "out: Option<io::BufWriter<io::Stdout>>",
            "writeln!(self.out.get_or_insert_with(|| io::BufWriter::new(io::stdout())), \"{line}\").unwrap()",
        ),
        ("", "std::thread::spawn(move || println!(\"{line}\")).join().unwrap()"),
    ];
    if cfg!(unix) {
        sources.push(("", "use std::os::fd::AsFd; writeln!(std::fs::File::from(io::stdout().as_fd().try_clone_to_owned().unwrap()), \"{line}\").unwrap()"));
    }
    let desk = made_from("tenths.rs", &reference, "--input n=0..12");
    assert_all_get(&desk, 40, "rs", &Vec::from_iter(sources.into_iter().map(rust)));
}

#[test]
fn a_float_may_be_computed_in_any_order() {
    let java = |step: &str| {
        format!(
            "public class A {{
            public static double sum(int n) {{ return n == 0 ? 0 : {step}; }}
            public static String shown(int n) {{ return n == 0 ? \"\" : shown(n - 1) + \" (\" + (sum(n) - 1) + \")\"; }}
            public static void fill(double[] sums) {{ fill(sums, 0); }}
            static void fill(double[] sums, int at) {{ if (at < sums.length) {{ sums[at] = sum(at); fill(sums, at + 1); }} }} }}"
        )
    };
    let desk = made_from("A.java", &java("sum(n - 1) + 0.1"), "--input n=0..12 --input sums=0..0");
    let steps = [
        "(sum(n - 1) * 10 + 1) / 10",
        "Math.fma(sum(n - 1), 1, 1e-1)",
        "n == 1 ? 0.1 : sum(n / 2) + sum(n - n / 2)",
    ];
    assert_all_get(&desk, 40, "java", &steps.map(java));
    desk.write("A.java", java("sum(n - 1) + 0.10001"))
        .run("check A.java --assignment task")
        .exits(1);
}
