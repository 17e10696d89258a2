//! The public methods of a Java class.

use std::ops::Range;

use super::{
    Declaration, Found, Parameter, Side, Typed, doc_of, start_of_declaration, text_of, unsupported,
};
use crate::error::{Error, Result};
use crate::exercise::function::value::Type;
use crate::scan::{Function, Outline, Tokens};
use crate::toolchain::WRAPPER;

const SUPPORTED: &str = "byte, short, int, long, float, double, boolean, char, their boxes such as Integer, and String; \
    an array or a List of any of those, or a grid such as int[][] or List<List<Integer>>; and void as a result";
const MODIFIERS: [&str; 7] =
    ["public", "protected", "private", "static", "final", "synchronized", "strictfp"];

/// The name of the class, and its public methods other than `main`.
pub fn functions(outline: &Outline<'_>) -> Result<(String, Vec<Found>)> {
    let tokens = &outline.tokens;
    let graded = outline.functions.iter().filter_map(|function| {
        let class = outline.container(function.at)?;
        let is_member_of_top_class = tokens.opener(function.at) == Some(class.body.start - 1)
            && tokens.opener(class.body.start - 1).is_none();
        let is_public = (start_of_declaration(outline, function.at)..function.at)
            .any(|at| tokens.is(at, "public"));
        let is_method =
            function.parameters.is_some() && function.name != class.name && function.name != "main";
        (is_member_of_top_class && is_public && is_method).then_some((class, function))
    });
    let mut graded = Vec::from_iter(graded);
    if graded.iter().any(|(class, _)| class.is_public) {
        graded.retain(|(class, _)| class.is_public);
    }
    let name = &outline.source.name;
    let Some((class, _)) = graded.first() else {
        return Err(Error::Input(format!(
            "{name} has nothing to grade: expected a class with a public method other than `main`"
        )));
    };
    if let Some((other, _)) = graded.iter().find(|(other, _)| other.name != class.name) {
        return Err(Error::Input(format!(
            "{name} has public methods in both `{}` and `{}`; make the class to grade public",
            class.name, other.name
        )));
    }
    let found =
        graded.iter().map(|(_, function)| (function.name.clone(), declaration(outline, function)));
    Ok((class.name.clone(), found.collect()))
}

fn declaration(outline: &Outline<'_>, function: &Function) -> Result<Declaration> {
    let tokens = &outline.tokens;
    let refuse = |range: &Range<usize>| unsupported(outline, &function.name, range, SUPPORTED);
    let start = start_of_declaration(outline, function.at);
    let returns = after_modifiers(tokens, start)..function.at;
    let result = match words(tokens, returns.clone())[..] {
        ["void"] => None,
        ref words => Some(typed(words).ok_or_else(|| refuse(&returns))?),
    };
    let parameters = function
        .parameters
        .iter()
        .flatten()
        .map(|range| parameter(tokens, range).ok_or_else(|| refuse(range)));
    let is_static = (start..function.at).any(|at| tokens.is(at, "static"));
    let rest = text_of(outline, &(returns.start..tokens.partner(function.at + 1) + 1));
    Ok(Declaration {
        name: function.name.clone(),
        doc: doc_of(outline, function.at),
        header: format!("public {}{rest}", if is_static { "static " } else { "" }),
        receiver: String::new(),
        parameters: parameters.collect::<Result<_>>()?,
        result,
    })
}

fn after_modifiers(tokens: &Tokens, mut at: usize) -> usize {
    loop {
        at = match tokens.text(at) {
            "@" if tokens.is(at + 2, "(") => tokens.inside(at + 2).end + 1,
            "@" => at + 2,
            word if MODIFIERS.contains(&word) => at + 1,
            _ => return at,
        };
    }
}

fn words(tokens: &Tokens, range: Range<usize>) -> Vec<&str> {
    range.map(|at| tokens.text(at)).collect()
}

fn parameter(tokens: &Tokens, range: &Range<usize>) -> Option<Parameter> {
    let name = range.clone().rev().find(|&at| tokens.is_word(at))?;
    let mut spelled = words(tokens, after_modifiers(tokens, range.start)..name);
    if spelled.ends_with(&["."; 3]) {
        spelled.splice(spelled.len() - 3.., ["[", "]"]);
    }
    // The brackets of `int cells[]`.
    spelled.extend(words(tokens, name + 1..range.end));
    Some(Parameter { name: tokens.text(name).to_owned(), typed: typed(&spelled)? })
}

fn typed(words: &[&str]) -> Option<Typed> {
    const LONGEST_TYPE: usize = 32;
    let (kind, spelling) = match words {
        _ if words.len() > LONGEST_TYPE => return None,
        [item @ .., "[", "]"] => {
            let item = typed(item)?;
            (item.kind.list()?, format!("{}[]", item.spelling))
        }
        ["java", ".", "util" | "lang", ".", rest @ ..] => return typed(rest),
        [list @ ("List" | "ArrayList" | "LinkedList"), "<", item @ .., ">"] => {
            (typed(item)?.kind.list()?, (*list).to_owned())
        }
        [word] => (simple_type(word)?, (*word).to_owned()),
        _ => return None,
    };
    Some(Typed { kind, spelling })
}

fn simple_type(word: &str) -> Option<Type> {
    Some(match word {
        "byte" | "Byte" => Type::signed(8),
        "short" | "Short" => Type::signed(16),
        "int" | "Integer" => Type::signed(32),
        "long" | "Long" => Type::signed(64),
        "float" | "Float" => Type::Float { is_single: true },
        "double" | "Double" => Type::Float { is_single: false },
        "boolean" | "Boolean" => Type::Boolean,
        "char" | "Character" => Type::Character,
        "String" => Type::Text,
        _ => return None,
    })
}

/// The starter's class.
pub fn stub(side: &Side) -> String {
    let body =
        " {\n        throw new UnsupportedOperationException(\"not yet implemented\");\n    }";
    let methods =
        Vec::from_iter(side.functions.iter().map(|function| function.written(body))).join("\n");
    let library =
        if side.uses_library { "// StdOut and System.out print to the same place.\n" } else { "" };
    format!("import java.util.*;\n\n{library}public class {} {{\n{methods}}}\n", side.owner)
}

/// A method of a submission that can stand for one of the reference's.
pub struct JavaMethod {
    /// Its index in the outline.
    pub index: usize,
    /// How `GretelFunctionHarness` finds it.
    pub target: String,
}

impl JavaMethod {
    /// The class may have any name, the method need not be public or static, and `long` may stand for `int`.
    pub fn locate(side: &Side, function: usize, outline: &Outline<'_>) -> Option<Self> {
        let wanted = &side.functions[function];
        let spellings = |parameters: &[Parameter]| {
            Vec::from_iter(parameters.iter().map(|each| each.typed.spelling.clone())).join(",")
        };
        let candidate = |&index: &usize| {
            let function = &outline.functions[index];
            let parameters: Vec<Parameter> = function
                .parameters
                .as_ref()?
                .iter()
                .map(|range| parameter(&outline.tokens, range))
                .collect::<Option<_>>()?;
            let (class, types) = (outline.container(function.at), spellings(&parameters));
            let rank = (
                class.is_some_and(|class| class.name == side.owner),
                class.is_none_or(|class| class.is_public),
                types == spellings(&wanted.parameters),
            );
            let target =
                format!("{} {} {types}", class.map_or(WRAPPER, |class| &class.name), wanted.name);
            Declaration { parameters, ..wanted.clone() }
                .takes_the_same_as(wanted)
                .then_some((rank, Self { index, target }))
        };
        let candidates = outline.named(&wanted.name).iter().rev().filter_map(candidate);
        candidates.max_by_key(|(rank, _)| *rank).map(|(_, method)| method)
    }
}
