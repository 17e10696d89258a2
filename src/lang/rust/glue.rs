//! The code that calls the functions of an instructor's own trait.
//!
//! All that depends on the types is in the crate `gretel`, so that it is compiled once. The `main`
//! that is added to a solution only hands over a closure for each function.

use itertools::Itertools;

use crate::contract::{Declaration, Declarations};

/// What `write` makes of each parameter's place and type.
fn each(function: &Declaration, write: impl Fn(usize, &str) -> String) -> String {
    function
        .parameters
        .iter()
        .enumerate()
        .map(|(at, each)| write(at, &each.typed.spelling))
        .collect()
}

/// The statements that read the arguments, and the list that passes them on.
fn arguments(function: &Declaration) -> [String; 2] {
    [
        each(function, |at, spelling| {
            format!("let mut a{at}: {} = WireForm::read(words);", owned(spelling))
        }),
        each(function, |at, spelling| format!("{}a{at},", borrow(spelling))),
    ]
}

pub fn crate_root(declarations: &Declarations) -> String {
    let (mut writers, mut pointers, mut arms) = (String::new(), String::new(), String::new());
    for (number, function) in declarations.functions.iter().enumerate() {
        let result = function.result.as_ref().map_or("()", |result| &result.spelling);
        writers += &format!(
            "pub fn write{number}(result: {result}) -> Vec<u32> {{ let mut out = Vec::new(); result.write(&mut out); out }}\n"
        );
        let types = each(function, |_, spelling| format!("{spelling},"));
        pointers += &format!("f{number}: fn({types}) -> Vec<u32>,");
        let [reads, passed] = arguments(function);
        let afterwards = each(function, |at, spelling| match borrow(spelling) {
            "&mut " => format!("out.push({at}); a{at}.write(&mut out);"),
            _ => String::new(),
        });
        arms += &format!(
            "{number} => {{ {reads} let mut out = f{number}({passed}); {afterwards} out }}\n"
        );
    }
    format!(
        "#[path = \"mod.rs\"] mod slot;\npub use slot::harness;\n{}\
         pub mod glue {{\nuse crate::slot::{{harness::functions, wire::WireForm}};\n{writers}\
         pub fn serve({pointers}) {{ functions::serve(move |function, words| match function {{\n{arms}_ => Vec::new()\n}}) }}\n}}\n",
        declarations.stub().text
    )
}

/// The body of `main`. `path` is that of the trait, and `new` makes a `Solution`.
pub fn main(declarations: &Declarations, path: &str, new: &str) -> String {
    let closure = |(number, function): (usize, &Declaration)| {
        let (name, names) = (&function.name, each(function, |at, _| format!("a{at},")));
        let receiver = function.receiver.map(|sign| format!("{sign}{new},")).unwrap_or_default();
        format!(
            "|{names}| ::gretel::glue::write{number}(<crate::Solution as {path}>::{name}({receiver}{names}))"
        )
    };
    format!(
        "::gretel::glue::serve({})",
        declarations.functions.iter().enumerate().map(closure).join(",")
    )
}

/// The body of a checker's `main`. The crate `gretel` knows nothing of a checker's types.
pub fn checker_main(Declarations { owner, functions, .. }: &Declarations) -> String {
    let path = if owner.is_empty() { "crate".to_owned() } else { format!("crate::{owner}") };
    let arm = |(number, function): (usize, &Declaration)| {
        let (name, [reads, passed]) = (&function.name, arguments(function));
        let receiver = function.receiver.map(|sign| format!("{sign}{path},")).unwrap_or_default();
        format!("{number} => {{ {reads} {path}::{name}({receiver}{passed}) }}")
    };
    format!(
        "use ::gretel::harness::functions::WireForm; ::gretel::harness::functions::serve(|function, words| {{ \
         let mut out = Vec::new(); WireForm::write(&match function {{ {} _ => false }}, &mut out); out }})",
        functions.iter().enumerate().map(arm).join(" ")
    )
}

fn borrow(spelling: &str) -> &'static str {
    ["&mut ", "&"].into_iter().find(|sign| spelling.starts_with(sign)).unwrap_or_default()
}

/// The type of the variable that an argument is borrowed from.
fn owned(spelling: &str) -> String {
    let target = &spelling[borrow(spelling).len()..];
    match target.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        Some(item) => format!("Vec<{item}>"),
        None if target == "str" => "String".to_owned(),
        None => target.to_owned(),
    }
}
