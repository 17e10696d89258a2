//! Finds the functions and closures whose calls are recorded, and their simple arguments.

use std::ops::Range;

use super::expression_from;
use crate::scan::{Function, Outline, Tokens};

/// The types that `Simple` is implemented for in `slot/harness/calls.rs`, and their punctuation.
/// A lifetime is an empty token.
const SIMPLE: [&str; 27] = [
    "bool", "char", "f32", "f64", "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32",
    "u64", "u128", "usize", "str", "String", "Option", "&", "mut", "", "<", ">", "(", ")", ",",
];

pub struct Body<'a> {
    pub name: &'a str,
    /// The token that declares it.
    pub at: usize,
    /// The names of the arguments that are shown. `None` is one that shows as `_`.
    pub arguments: Vec<Option<&'a str>>,
    pub tokens: Range<usize>,
    /// A closure's body may be a bare expression.
    pub has_braces: bool,
    pub result: ResultType,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ResultType {
    Nothing,
    Bool,
    /// `(i32, i32)`.
    Pair,
    Simple,
    Other,
    /// A closure's type is inferred, so its returns are left as they are.
    Unknown,
}

/// In the order of the source.
pub fn find<'a>(
    outline: &'a Outline<'_>,
    is_verbatim: &[bool],
    every_argument: bool,
) -> Vec<Body<'a>> {
    let tokens = &outline.tokens;
    let types = Types::of(tokens, every_argument);
    let functions =
        outline.functions.iter().filter(|function| is_recorded(tokens, function, is_verbatim));
    let functions = functions.map(|function| Body {
        name: &function.name,
        at: function.at,
        arguments: types.simple_names(function.parameters.iter().flatten().cloned()),
        tokens: function.body.clone(),
        has_braces: true,
        result: types.result(function.returns.clone()),
    });
    let closures = (0..tokens.len()).filter(|&at| !is_verbatim[at]);
    let mut bodies = Vec::from_iter(functions.chain(closures.filter_map(|at| closure(&types, at))));
    bodies.sort_by_key(|body| body.at);
    bodies
}

pub fn is_recorded(tokens: &Tokens, function: &Function, is_verbatim: &[bool]) -> bool {
    runs(tokens, function) && !is_verbatim[function.at]
}

/// Whether it is a function that never runs while compiling, when nothing could be recorded.
pub fn runs(tokens: &Tokens, function: &Function) -> bool {
    function.parameters.is_some() && tokens.before(function.at, 2) != "const"
}

pub fn begins_closure(tokens: &Tokens, at: usize) -> bool {
    let may_begin_value = matches!(
        tokens.before(at, 1),
        "(" | "[" | "{" | "," | ";" | "=" | ":" | "&" | "mut" | "move" | "return"
    );
    tokens.is(at, "|") && (may_begin_value || tokens.matches(at.wrapping_sub(2), &["=", ">"]))
}

fn closure<'a>(types: &Types<'a>, at: usize) -> Option<Body<'a>> {
    let tokens = types.tokens;
    if !begins_closure(tokens, at) {
        return None;
    }
    let bar = tokens.seek(at + 1, &["|"])?;
    let has_braces = tokens.matches(bar + 1, &["-", ">"]);
    let body = if has_braces {
        tokens.inside(tokens.seek(bar, &["{"])?)
    } else {
        expression_from(tokens, bar + 1)
    };
    let equals = at.wrapping_sub(if tokens.before(at, 1) == "move" { 2 } else { 1 });
    let is_named = tokens.is(equals, "=") && matches!(tokens.before(equals, 2), "let" | "mut");
    let ends = tokens.siblings(at + 1).take_while(|&end| end <= bar);
    let mut start = at + 1;
    let parameters = ends
        .filter(|&end| matches!(tokens.text(end), "," | "|"))
        .map(|end| std::mem::replace(&mut start, end + 1)..end);
    Some(Body {
        name: if is_named { tokens.before(equals, 1) } else { "closure" },
        at,
        arguments: types.simple_names(parameters),
        tokens: body,
        has_braces,
        result: ResultType::Unknown,
    })
}

struct Types<'a> {
    tokens: &'a Tokens,
    /// The names that `type` gives to simple types.
    aliases: Vec<&'a str>,
    every_argument: bool,
}

impl<'a> Types<'a> {
    fn of(tokens: &'a Tokens, every_argument: bool) -> Self {
        let mut types = Self { tokens, aliases: Vec::new(), every_argument };
        for at in (0..tokens.len()).filter(|&at| tokens.is(at, "type") && tokens.is(at + 2, "=")) {
            let end = tokens.seek(at, &[";"]).unwrap_or(at);
            if types.aliases.len() < 32 && types.is_simple(at + 3..end) {
                types.aliases.push(tokens.text(at + 1));
            }
        }
        types
    }

    fn is_simple(&self, mut type_tokens: Range<usize>) -> bool {
        let tokens = self.tokens;
        !type_tokens.is_empty()
            && type_tokens.all(|at| match tokens.text(at) {
                "(" => matches!(tokens.arguments(at).len(), 0 | 2 | 3),
                "Vec" | "[" | "]" => self.every_argument,
                word => SIMPLE.contains(&word) || self.aliases.contains(&word),
            })
    }

    /// `after_parameters` is all that stands between a function's parameters and its body.
    fn result(&self, after_parameters: Range<usize>) -> ResultType {
        let Range { start, end } = after_parameters;
        let end = (start..end).find(|&at| self.tokens.is(at, "where")).unwrap_or(end);
        let is = |words: &[&str]| {
            start + 2 + words.len() == end && self.tokens.matches(start + 2, words)
        };
        if start == end {
            ResultType::Nothing
        } else if is(&["bool"]) {
            ResultType::Bool
        } else if is(&["(", "i32", ",", "i32", ")"]) {
            ResultType::Pair
        } else if self.is_simple(start + 2..end) {
            ResultType::Simple
        } else if is(&["!"]) {
            ResultType::Unknown
        } else {
            ResultType::Other
        }
    }

    /// The names that the parameters of simple types bind.
    fn simple_names(&self, parameters: impl Iterator<Item = Range<usize>>) -> Vec<Option<&'a str>> {
        let tokens = self.tokens;
        let names = |parameter: Range<usize>| {
            let colon = parameter.clone().find(|&at| tokens.is(at, ":"));
            let simple = colon.filter(|colon| self.is_simple(colon + 1..parameter.end));
            let pattern = simple.map_or(0..0, |colon| parameter.start..colon);
            let words = pattern.filter(|&at| tokens.is_word(at)).map(|at| tokens.text(at));
            let mut names = Vec::from_iter(
                words.filter(|word| !matches!(*word, "mut" | "ref" | "_")).map(Some),
            );
            let is_receiver = parameter.clone().any(|at| tokens.is(at, "self"));
            if self.every_argument && names.is_empty() && !is_receiver && !parameter.is_empty() {
                names.push(None);
            }
            names
        };
        parameters.flat_map(names).collect()
    }
}
