//! Java's types as they are spelt, and the fields of its classes and records.

use std::ops::Range;

use itertools::Itertools;

use super::reference::{after_modifiers, words};
use crate::contract::{Alternative, Declaration, Definition, OwnTypes, Spelling};
use crate::lang::Language;
use crate::scan::{Outline, Source, Tokens, body_after, parameters};

const LONGEST_TYPE: usize = 48;
/// Before generics, a node held its value as one of these.
const ANY_VALUE: [&str; 2] = ["Object", "Comparable"];

pub fn spelling(words: &[&str]) -> Option<Spelling> {
    match *words {
        _ if words.len() > LONGEST_TYPE => None,
        [ref item @ .., "[", "]"] => Some(Spelling::new("[]", vec![spelling(item)?])),
        [_, ".", ref rest @ ..] | ["?", "extends" | "super", ref rest @ ..] => spelling(rest),
        ["?"] => spelling(&["Integer"]),
        [name, "<", ref parts @ .., ">"] => {
            Some(Spelling::new(name, between_commas(parts).map(spelling).collect::<Option<_>>()?))
        }
        [name] => Some(Spelling::new(name, Vec::new())),
        _ => None,
    }
}

/// Splits at the commas that are in no angle brackets.
fn between_commas<'a, 'word>(words: &'a [&'word str]) -> impl Iterator<Item = &'a [&'word str]> {
    let mut depth = 0;
    words.split(move |&word| {
        depth += i32::from(word == "<") - i32::from(word == ">");
        word == "," && depth == 0
    })
}

/// The type variables in the angle brackets at `at`, if any are there, each with the class that reflection
/// gives for it. Then the place after those brackets.
pub fn type_variables(tokens: &Tokens, at: usize) -> (Vec<[String; 2]>, usize) {
    let mut depth = 0;
    let closes = |&next: &usize| {
        depth += i32::from(tokens.is(next, "<")) - i32::from(tokens.is(next, ">"));
        depth == 0
    };
    let Some(last) = (at..at + LONGEST_TYPE).find(closes).filter(|&last| last > at) else {
        return (Vec::new(), at);
    };
    let variable = |words: &[&str]| {
        Some([words.first()?, words.get(2).unwrap_or(&"Object")].map(|&word| word.to_owned()))
    };
    (between_commas(&words(tokens, at + 1..last)).filter_map(variable).collect(), last + 1)
}

/// The name and the type of a parameter, a record's component or the first of several fields.
pub fn variable(tokens: &Tokens, range: &Range<usize>) -> Option<(String, Spelling)> {
    let name = range.clone().rev().find(|&at| tokens.is_word(at))?;
    let mut spelled = words(tokens, after_modifiers(tokens, range.start)..name);
    if spelled.ends_with(&["."; 3]) {
        spelled.splice(spelled.len() - 3.., ["[", "]"]);
    }
    // The brackets of `int cells[]`.
    spelled.extend(words(tokens, name + 1..range.end));
    Some((tokens.text(name).to_owned(), spelling(&spelled)?))
}

pub fn instead_of(name: &str) -> String {
    let nearest = match name {
        "BigInteger" | "AtomicLong" => "`long`",
        "BigDecimal" | "Number" => "`double`",
        "Object" | "Comparable" | "AtomicInteger" => {
            "`Integer`, or a type variable of the method's own"
        }
        "CharSequence" | "Scanner" | "File" | "Path" => "`String`",
        "OptionalInt" | "OptionalLong" | "OptionalDouble" => {
            "`Optional` of a box, such as `Optional<Integer>`"
        }
        "Collection" | "Iterable" | "Iterator" | "ListIterator" | "Stream" | "IntStream" => {
            "`List`, or `Set` if the order is free"
        }
        "BitSet" | "EnumSet" => "`Set`",
        "Hashtable" | "Dictionary" | "EnumMap" | "ConcurrentHashMap" => "`Map`",
        "Entry" | "SimpleEntry" | "Point" => {
            "a record, such as `record Pair(int first, int second) {}`"
        }
        _ if ["Function", "Predicate", "Operator", "Comparator", "Consumer", "Supplier"]
            .iter()
            .any(|end| name.ends_with(end)) =>
        {
            "a number, a `char` or a `boolean` that chooses what to do"
        }
        _ => {
            "a record, or a class that extends no other. Put a class in a file of its own, and name that with --given. \
             In place of an enum, use `int`, `char` or `String`"
        }
    };
    format!("gretel cannot make or compare `{name}`. The nearest that works is {nearest}.")
}

pub fn of_given(given: &[Source]) -> OwnTypes {
    let mut own = OwnTypes { given: given.to_vec(), ..OwnTypes::default() };
    for outline in given.iter().map(Outline::of) {
        let top = outline
            .tokens
            .all_siblings(0)
            .filter_map(|at| Language::Java.container(&outline.tokens, at));
        own.given_classes.extend(top.map(|class| class.name));
        own.definitions.extend(definitions(&outline, true));
    }
    own
}

/// Those of the given files, and the records of the reference that the functions need.
pub fn own_types(outline: &Outline<'_>, given: &[Source], functions: &[Declaration]) -> OwnTypes {
    let (mut own, mut records) = (of_given(given), definitions(outline, false));
    records.retain(|record| !own.given_classes.contains(&record.name));
    let mut words =
        functions.iter().flat_map(|function| Language::Java.lex(&function.header)).collect_vec();
    while let Some(at) =
        records.iter().position(|record| words.iter().any(|word| word.text == record.name))
    {
        words.extend(Language::Java.lex(&records[at].text));
        own.definitions.push(records.remove(at));
    }
    own
}

/// What a source sees: the given definitions, and then its own records before the reference's.
pub fn seen_by(outline: &Outline<'_>, known: &[Definition]) -> Vec<Definition> {
    let (given, others): (Vec<_>, Vec<_>) =
        known.iter().cloned().partition(|each| each.text.is_empty());
    [given, definitions(outline, false), others].concat()
}

/// The source's records, and if it is a given one, its classes that extend no other.
pub fn definitions(outline: &Outline<'_>, is_given: bool) -> Vec<Definition> {
    let tokens = &outline.tokens;
    let definition = |at: usize| {
        let is_record = tokens.is(at, "record");
        let begins = (is_record || is_given && tokens.is(at, "class")) && tokens.is_word(at + 1);
        let (variables, after) = begins.then(|| type_variables(tokens, at + 2))?;
        let fields = match tokens.text(after) {
            "(" if is_record => parameters(tokens, after)
                .iter()
                .map(|each| variable(tokens, each))
                .collect::<Option<_>>()?,
            "{" | "implements" if !is_record => fields(tokens, body_after(tokens, after)?)?,
            _ => return None,
        };
        let header = outline.text_of(at..tokens.partner(after) + 1);
        Some(Definition {
            name: tokens.text(at + 1).to_owned(),
            variables: variables
                .into_iter()
                .map(|[name, _]| name)
                .chain(ANY_VALUE.map(str::to_owned))
                .collect(),
            alternatives: vec![Alternative { name: String::new(), fields }],
            is_alias: false,
            place: format!("{}:{}", outline.source.name, outline.line_of(at)),
            text: if !is_given { format!("public {header} {{}}") } else { String::new() },
        })
    };
    (0..tokens.len()).filter_map(definition).collect()
}

/// The fields in a class's body that are not static.
fn fields(tokens: &Tokens, body: Range<usize>) -> Option<Vec<(String, Spelling)>> {
    let (mut fields, mut start) = (Vec::new(), body.start);
    for end in tokens.all_siblings(body.start).filter(|&at| matches!(tokens.text(at), ";" | "{")) {
        let member = tokens
            .siblings(after_modifiers(tokens, start))
            .take_while(|&at| at <= end)
            .collect_vec();
        let head = member
            .iter()
            .take_while(|&&at| !tokens.is(at, "="))
            .map(|&at| tokens.text(at))
            .collect_vec();
        if tokens.is(end, "{") && head.len() < member.len() {
            // These braces are a part of a field's first value.
            continue;
        }
        let is_field = head.len() > 1 && !head.iter().any(|word| matches!(*word, "(" | "{"));
        if is_field && !(start..end).any(|at| tokens.is(at, "static")) {
            let first =
                between_commas(&head).next()?.iter().take_while(|&&word| word != ";").count();
            let (name, kind) = variable(tokens, &(start..member[first]))?;
            let is_name = |&&at: &&usize| {
                tokens.before(at, 1) == "," && matches!(tokens.text(at + 1), "=" | "," | ";")
            };
            let others =
                member[first..].iter().filter(is_name).map(|&at| tokens.text(at).to_owned());
            fields.extend([name].into_iter().chain(others).map(|name| (name, kind.clone())));
        }
        start = tokens.partner(end) + 1;
    }
    Some(fields)
}
