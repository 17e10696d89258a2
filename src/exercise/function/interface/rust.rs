//! The functions of a Rust trait, and the code that calls them.

use std::ops::Range;

use super::{Declaration, Found, Parameter, Side, Typed, doc_of, text_of, unsupported};
use crate::error::{Error, Result};
use crate::exercise::function::value::Type;
use crate::scan::{Outline, parameters};

const SUPPORTED: &str = "the integer types, f32, f64, bool, char, &str and String; a slice or a Vec of any of those, \
    or a grid such as &[Vec<char>]; each of these behind & or &mut; and no result at all";

/// The name of the trait, and its functions.
pub fn functions(outline: &Outline<'_>) -> Result<(String, Vec<Found>)> {
    let (tokens, file) = (&outline.tokens, &outline.source.name);
    let mut traits = Vec::from_iter(
        tokens.all_siblings(0).filter(|&at| tokens.matches(at, &["pub", "trait"])).map(|at| at + 2),
    );
    if traits.len() > 1 {
        traits.retain(|&name| tokens.contains(&[tokens.text(name), "for", "Solution"]));
    }
    let body = traits.first().and_then(|&name| tokens.seek(name, &["{"]));
    let names = Vec::from_iter(
        body.into_iter()
            .flat_map(|open| tokens.all_siblings(open + 1))
            .filter(|&at| tokens.before(at, 1) == "fn"),
    );
    if traits.len() != 1 || names.is_empty() {
        return Err(Error::Input(format!(
            "{file} must have one `pub trait` that declares the functions to grade, and a `pub struct Solution` that implements it"
        )));
    }
    let found = names.into_iter().map(|at| (tokens.text(at).to_owned(), declaration(outline, at)));
    Ok((tokens.text(traits[0]).to_owned(), found.collect()))
}

fn declaration(outline: &Outline<'_>, at: usize) -> Result<Declaration> {
    let (tokens, name) = (&outline.tokens, outline.tokens.text(at));
    let open = tokens.seek(at, &["("]).unwrap_or(at);
    let end = tokens.seek(open, &[";", "{"]).unwrap_or(open + 1);
    // A lifetime is an empty token.
    let words = |range: Range<usize>| {
        Vec::from_iter(range.map(|at| tokens.text(at)).filter(|word| !word.is_empty()))
    };
    let refuse = |range: &Range<usize>| unsupported(outline, name, range, SUPPORTED);
    let (mut receiver, mut found) = (String::new(), Vec::new());
    for range in parameters(tokens, open) {
        match words(range.clone())[..] {
            ref all @ [.., "self"] => receiver = spelling(all),
            [name, ":", ref kind @ ..] | ["mut", name, ":", ref kind @ ..] => {
                found.push(Parameter {
                    name: name.to_owned(),
                    typed: typed(kind).ok_or_else(|| refuse(&range))?,
                });
            }
            _ => return Err(refuse(&range)),
        }
    }
    let returns = tokens.partner(open) + 1..end;
    let result = match words(returns.clone())[..] {
        [] | ["-", ">", "(", ")"] => None,
        ["-", ">", ref kind @ ..] => Some(typed(kind).ok_or_else(|| refuse(&returns))?),
        _ => return Err(refuse(&returns)),
    };
    // The comment may stand in the trait, or where the function is written.
    let written = outline.named(name).iter().map(|&index| outline.functions[index].at);
    let written = written.filter(|&at| {
        outline.container(at).is_some_and(|container| container.implements.is_some())
    });
    let doc =
        [at].into_iter().chain(written).map(|at| doc_of(outline, at)).find(|doc| !doc.is_empty());
    Ok(Declaration {
        name: name.to_owned(),
        doc: doc.unwrap_or_default(),
        header: text_of(outline, &(at - 1..end)).to_owned(),
        receiver,
        parameters: found,
        result,
    })
}

fn spelling(words: &[&str]) -> String {
    words.iter().map(|&word| if word == "mut" { "mut " } else { word }).collect()
}

fn typed(words: &[&str]) -> Option<Typed> {
    const LONGEST_TYPE: usize = 32;
    let kind = match words {
        _ if words.len() > LONGEST_TYPE => None,
        ["&", "mut", owned @ ..] | ["&", owned @ ..] => {
            item_type(words).or_else(|| item_type(owned))
        }
        _ => item_type(words),
    };
    Some(Typed { kind: kind?, spelling: spelling(words) })
}

/// The types that have `Argument` in `slot/harness/functions.rs`.
fn item_type(words: &[&str]) -> Option<Type> {
    Some(match words {
        ["Vec", "<", item @ .., ">"]
        | ["&", "[", item @ .., "]"]
        | ["&", "mut", "[", item @ .., "]"] => item_type(item)?.list()?,
        ["String"] | ["&", "str"] => Type::Text,
        ["bool"] => Type::Boolean,
        ["char"] => Type::Character,
        [float @ ("f32" | "f64")] => Type::Float { is_single: *float == "f32" },
        ["isize"] => Type::signed(64),
        ["usize"] => Type::unsigned(64),
        [signed @ ("i8" | "i16" | "i32" | "i64" | "i128")] => {
            Type::signed(signed[1..].parse().ok()?)
        }
        [unsigned @ ("u8" | "u16" | "u32" | "u64" | "u128")] => {
            Type::unsigned(unsigned[1..].parse().ok()?)
        }
        _ => return None,
    })
}

pub fn locate(side: &Side, wanted: &Declaration, outline: &Outline<'_>) -> Option<usize> {
    let rank = |&index: &usize| {
        let container = outline.container(outline.functions[index].at);
        container.map(|container| {
            (container.implements.as_ref() == Some(&side.owner), container.name == "Solution")
        })
    };
    outline.named(&wanted.name).iter().copied().max_by_key(rank)
}

/// The trait.
pub fn stub(side: &Side) -> String {
    let functions = Vec::from_iter(side.functions.iter().map(|function| function.written(";")));
    format!("pub trait {} {{\n{}}}\n", side.owner, functions.join("\n"))
}

/// The inside of the starter's `impl`.
pub fn starter_methods(side: &Side) -> String {
    let functions =
        side.functions.iter().map(|function| function.written(" {\n        todo!()\n    }"));
    Vec::from_iter(functions).join("\n").trim_end().to_owned()
}

/// The root of the crate `gretel`, and the body of the `main` that is added to a solution.
///
/// All that depends on the types is in the crate, so that it is compiled once. `main` only hands
/// over a closure for each function.
pub fn glue(side: &Side) -> (String, String) {
    let (mut shows, mut pointers, mut arms, mut closures) =
        (String::new(), String::new(), String::new(), String::new());
    for (number, function) in side.functions.iter().enumerate() {
        let each = |write: fn(usize, &str) -> String| -> String {
            function
                .parameters
                .iter()
                .enumerate()
                .map(|(at, parameter)| write(at, &parameter.typed.spelling))
                .collect()
        };
        let names = each(|at, _| format!("a{at},"));
        let reads = each(|at, spelling| {
            format!("let mut a{at}: {} = Argument::read(words);", owned(spelling))
        });
        let passed = each(|at, spelling| format!("{}a{at},", borrow(spelling)));
        let after =
            each(
                |at, spelling| {
                    if borrow(spelling) == "&mut " { format!("&a{at},") } else { "&(),".to_owned() }
                },
            );
        let result = function.result.as_ref().map_or("()", |result| &result.spelling);
        let receiver = match function.receiver.as_str() {
            "" => String::new(),
            receiver => format!("{}$new,", borrow(receiver)),
        };
        shows +=
            &format!("pub fn show{number}(result: {result}) -> Shown {{ Shown::of(&result) }}\n");
        pointers +=
            &format!("f{number}: fn({}) -> Shown,", each(|_, spelling| format!("{spelling},")));
        arms += &format!(
            "{number} => {{ {reads} let result = f{number}({passed}); report(&[&result, {after}]) }}\n"
        );
        closures += &format!(
            "|{names}| ::gretel::glue::show{number}(<crate::Solution as $Trait>::{}({receiver}{names})),",
            function.name
        );
    }
    let root = format!(
        "#[path = \"mod.rs\"] mod slot;\npub use slot::harness;\n{}\
         pub mod glue {{\nuse crate::harness::functions::{{self, Argument, Shown}};\n{shows}\
         pub fn serve({pointers}) {{ functions::serve(move |function, words, report| match function {{\n{arms}_ => {{}}\n}}) }}\n}}\n",
        stub(side)
    );
    (root, format!("::gretel::glue::serve({closures})"))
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
