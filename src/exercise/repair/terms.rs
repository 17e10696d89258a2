//! What can be told of an expression's type, and the simple expressions that could stand for it.
//!
//! The compiler has the last word. Knowing the types only saves it from edits that make no sense.

use std::collections::HashMap;
use std::ops::Range;

use itertools::Itertools;

use super::expression::{Parts, parts};
use crate::lang::{Dialect, Kind};
use crate::scan::{Function, Outline, Variables};
use crate::value::Type;

/// No longer expression is taken apart.
pub const MOST_TOKENS: usize = 150;
/// Of the variables that are in scope, only the latest are tried.
const MOST_IN_SCOPE: usize = 12;
/// The methods and fields that give a length or an index, a maze's sides, and a truth.
const LENGTHS: [&str; 5] = ["len", "length", "size", "count", "indexOf"];
const SIDES: [&str; 6] = ["width", "height", "getWidth", "getHeight", "rows", "cols"];
const TESTS: [&str; 4] = ["isEmpty", "is_empty", "equals", "contains"];

/// The default is a type of which nothing is known.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Typed {
    pub kind: Kind,
    pub name: Option<String>,
}

impl Typed {
    pub const fn of_kind(kind: Kind) -> Self {
        Self { kind, name: None }
    }

    pub fn fits(&self, other: &Self) -> bool {
        match (&self.name, &other.name) {
            (None, _) | (_, None) if self.kind != Kind::Other => self.kind == other.kind,
            _ => self == other,
        }
    }

    /// This type, unless `other` says more of it.
    pub fn or(self, other: &Self) -> Self {
        let says_more = self.name.is_none() && [Kind::Other, other.kind].contains(&self.kind);
        if says_more { other.clone() } else { self }
    }
}

#[derive(Clone)]
pub struct Term {
    pub text: String,
    pub typed: Typed,
}

pub struct Terms<'a> {
    outline: &'a Outline<'a>,
    variables: Variables<'a>,
    /// The type of each variable, by the place of its declaration.
    types: HashMap<usize, Typed>,
    constants: HashMap<&'a str, Range<usize>>,
}

impl<'a> Terms<'a> {
    pub fn of(outline: &'a Outline<'a>) -> Self {
        let (variables, constants) = (Variables::of(outline), constants(outline).collect());
        let mut terms = Self { outline, variables, types: HashMap::new(), constants };
        let declared = terms.variables.all().map(|each| (each.at, each.value.clone()));
        for (at, value) in declared.sorted_by_key(|(at, _)| *at) {
            let is_whole_value = outline.tokens.is(at + 1, "=") && value.len() <= MOST_TOKENS;
            let typed = match terms.declared(at) {
                Typed { name: None, .. } if is_whole_value => terms.type_of(value),
                stated => stated,
            };
            terms.types.insert(at, typed);
        }
        terms
    }

    pub fn named(&self, name: Option<String>) -> Typed {
        let language = self.outline.source.language;
        let kind = match name.as_deref().and_then(|name| Type::spelled(language, name, &[])) {
            Some(Type::Integer(_)) => Kind::Whole,
            Some(Type::Float(_)) => Kind::Float,
            Some(Type::Boolean(_)) => Kind::Truth,
            Some(Type::Character(_)) => Kind::Letter,
            Some(Type::Text(_)) => Kind::Text,
            _ => Kind::Other,
        };
        Typed { kind, name }
    }

    /// The stated type of the variable, or of the result of the function, that is declared here.
    pub fn declared(&self, at: usize) -> Typed {
        self.named(self.outline.source.language.type_of(self.outline, at))
    }

    /// The type of the variable that this token names, if it names one.
    pub fn variable(&self, at: usize) -> Option<&Typed> {
        self.types.get(&self.variables.at(at)?.at)
    }

    /// The value of the constant that has this name.
    pub fn constant(&self, name: &str) -> Option<Range<usize>> {
        self.constants.get(name).cloned()
    }

    /// Whether the token names a local variable that was declared with no value.
    pub fn starts_unset(&self, at: usize) -> bool {
        self.variables.at(at).is_some_and(|each| each.parameter.is_none() && each.value.is_empty())
    }

    /// The student's own function whose arguments the bracket at `open` holds.
    pub fn callee(&self, open: usize) -> Option<&'a Function> {
        let Outline { tokens, functions, .. } = self.outline;
        let count = tokens.arguments(open).len();
        let mut named = self.outline.named(tokens.before(open, 1)).iter().map(|&at| &functions[at]);
        named.find(|each| tokens.is(open, "(") && self.parameters(each).len() == count)
    }

    /// The types of its parameters, without `self`.
    pub fn parameters(&self, function: &Function) -> Vec<Typed> {
        let all = function.parameters.iter().flatten().cloned();
        let typed = |mut tokens: Range<usize>| tokens.find_map(|at| self.types.get(&at)).cloned();
        let own = all.skip(self.outline.takes_self(function).into());
        own.map(|tokens| typed(tokens).unwrap_or_default()).collect()
    }

    pub fn type_of(&self, whole: Range<usize>) -> Typed {
        match parts(self.outline, whole.clone()) {
            Parts::Separate(pieces) => {
                pieces.last().map(|last| self.type_of(last.clone())).unwrap_or_default()
            }
            Parts::Chain(operands, operators) => {
                let types = || operands.iter().map(|operand| self.type_of(operand.clone()));
                let rank = |typed: &Typed| match typed.kind {
                    Kind::Text => (3, false),
                    Kind::Float => (2, typed.name.is_some()),
                    Kind::Whole => (1, typed.name.is_some()),
                    _ => (0, false),
                };
                match operators[0].precedence {
                    ..=2 => Typed::default(),
                    3..=5 => Typed::of_kind(Kind::Truth),
                    _ => types().max_by_key(rank).unwrap_or_default(),
                }
            }
            Parts::Operand if whole.is_empty() => Typed::default(),
            Parts::Operand => self.type_of_operand(whole),
        }
    }

    fn type_of_operand(&self, operand: Range<usize>) -> Typed {
        let (tokens, Range { start, end }) = (&self.outline.tokens, operand.clone());
        let (text, open) = (self.outline.text_of(operand.clone()), tokens.partner(end - 1));
        let last_word = tokens.text(if open < end - 1 { open.wrapping_sub(1) } else { end - 1 });
        let is_member = operand.len() > 1 && !tokens.is(open, "[");
        if let Some(kind) = kind_of_literal(text, self.outline.source.language.dialect())
            .filter(|_| operand.len() <= 4)
        {
            Typed::of_kind(kind)
        } else if let Some(cast) = self.cast(operand.clone()) {
            self.named(Some(tokens.text(cast).to_owned()))
        } else if matches!(tokens.text(start), "!" | "not") {
            Typed::of_kind(Kind::Truth)
        } else if open == start && tokens.arguments(open).len() > 1 {
            Typed::default()
        } else if tokens.is(start, "-") || open == start && tokens.is(start, "(") {
            self.type_of(start + 1..end - usize::from(open == start))
        } else if let Some(callee) = self.callee(open) {
            self.declared(callee.at)
        } else if is_member && LENGTHS.contains(&last_word) {
            self.index()
        } else if is_member && SIDES.contains(&last_word) {
            Typed::of_kind(Kind::Whole)
        } else if is_member && TESTS.contains(&last_word) {
            Typed::of_kind(Kind::Truth)
        } else if last_word == "charAt" {
            Typed::of_kind(Kind::Letter)
        } else {
            let typed = self.variable(start).cloned().unwrap_or_default();
            let mut indexes = tokens.siblings(start + 1).take_while(|&at| at < end);
            let item = |typed: Typed, at: usize| {
                let is_index = tokens.is(at, "[")
                    && tokens.seek(at + 1, &["."]).is_none_or(|dot| !tokens.is(dot + 1, "."));
                is_index.then(|| self.item_of(&typed))
            };
            indexes.try_fold(typed, item).unwrap_or_default()
        }
    }

    /// The token that names the type, if the operand is cast to a simple one.
    pub fn cast(&self, Range { start, end }: Range<usize>) -> Option<usize> {
        let tokens = &self.outline.tokens;
        let is_prefix = tokens.is(start, "(") && tokens.is(start + 2, ")") && end > start + 3;
        let at = if is_prefix { start + 1 } else { end - 1 };
        let is_simple = self.named(Some(tokens.text(at).to_owned())).kind != Kind::Other;
        (is_simple && (is_prefix || end > start + 2 && tokens.before(at, 1) == "as")).then_some(at)
    }

    /// The items of `int[]`, of `&[u8]` or of `Vec<u8>`.
    fn item_of(&self, list: &Typed) -> Typed {
        let item = list.name.as_deref().and_then(|name| {
            let within = || name.get(name.find(['[', '<'])? + 1..name.len() - 1);
            name.strip_suffix("[]").or_else(within)
        });
        self.named(item.map(str::to_owned))
    }

    /// The variables that are in scope at this token, and have their first values.
    pub fn variables_at(&self, at: usize) -> Vec<Term> {
        let tokens = &self.outline.tokens;
        let declared = self.types.iter().filter(|&(&place, _)| {
            self.variables.find(tokens.text(place), at).is_some_and(|found| {
                found.at == place && found.value.end <= at && !tokens.is(place + 1, ";")
            })
        });
        let latest = declared.k_largest_by_key(MOST_IN_SCOPE, |(place, _)| **place).rev();
        let term = |(&place, typed): (&usize, &Typed)| Term {
            text: tokens.text(place).to_owned(),
            typed: typed.clone(),
        };
        latest.map(term).collect()
    }

    pub fn index(&self) -> Typed {
        self.named(Some(self.outline.source.language.index_type().to_owned()))
    }

    fn length_and_item(&self, list: &Term) -> Option<[&'static str; 2]> {
        self.outline.source.language.length_and_item(list.typed.name.as_ref()?)
    }

    fn item(&self, list: &Term, index: &str) -> Option<Term> {
        let [_, ending] = self.length_and_item(list)?;
        Some(Term {
            text: list.text.clone() + &ending.replace("{}", index),
            typed: self.item_of(&list.typed),
        })
    }

    /// The length of each list, and of a grid's rows.
    pub fn lengths(&self, variables: &[Term]) -> Vec<Term> {
        let first_row =
            |grid: &Term| self.item(grid, "0").filter(|row| row.typed.kind == Kind::Other);
        let length = |list: Term| {
            let [ending, _] = self.length_and_item(&list)?;
            Some(Term { text: list.text + ending, typed: self.index() })
        };
        variables
            .iter()
            .flat_map(|each| [Some(each.clone()), first_row(each)])
            .flatten()
            .filter_map(length)
            .collect()
    }

    /// The first item of each list, and the items that the numbers among the variables stand for.
    pub fn items(&self, variables: &[Term]) -> Vec<Term> {
        let indexes = variables.iter().filter(|each| each.typed.fits(&self.index()));
        let indexes = indexes.map(|index| index.text.as_str()).chain(["0"]).collect_vec();
        let items = variables
            .iter()
            .cartesian_product(indexes)
            .filter_map(|(list, at)| self.item(list, at));
        items.filter(|item| item.typed.kind != Kind::Other).collect()
    }

    /// The tests that a base case usually makes of these variables.
    pub fn tests(&self, variables: &[Term]) -> Vec<String> {
        let (numbers, lengths) = (
            variables.iter().filter(|each| each.typed.kind == Kind::Whole),
            self.lengths(variables),
        );
        let mut tests = Vec::new();
        for Term { text, .. } in &lengths {
            tests.extend(["== 0", "<= 1"].map(|test| format!("{text} {test}")));
        }
        for Term { text, typed } in numbers.clone() {
            tests.extend(["== 0", "< 0", "<= 1"].map(|test| format!("{text} {test}")));
            let others = numbers.clone().chain(&lengths);
            for other in others.filter(|other| other.text != *text && other.typed.fits(typed)) {
                tests.extend([">=", ">"].map(|sign| format!("{text} {sign} {}", other.text)));
            }
        }
        tests
    }
}

/// Each name that gets a short value outside any function or after `const`, and that value. An array that
/// is built anew for each use would be another array, so it does not count.
fn constants<'a>(outline: &'a Outline<'a>) -> impl Iterator<Item = (&'a str, Range<usize>)> {
    let tokens = &outline.tokens;
    (0..tokens.len()).filter_map(move |name| {
        let is_declared = match tokens.before(name, 1) {
            "const" | "static" if tokens.is(name + 1, ":") => true,
            ":" | "&" => false,
            _ => tokens.is(name + 1, "=") && outline.owner(name).is_none(),
        };
        let start = tokens.seek(Some(name).filter(|_| is_declared)?, &["="])? + 1;
        let value = start..tokens.seek(start, &[",", ";"])?;
        let is_plain = value.len() <= MOST_TOKENS && !matches!(tokens.text(start), "{" | "new");
        (is_plain && tokens.is_word(name)).then(|| (tokens.text(name), value))
    })
}

pub fn kind_of_literal(text: &str, dialect: &Dialect) -> Option<Kind> {
    let is_number = text.trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit());
    match text {
        _ if dialect.truths.contains(&text) => Some(Kind::Truth),
        _ if text.len() > 1
            && text.starts_with('\'')
            && text.ends_with('\'')
            && !dialect.has_characters =>
        {
            Some(Kind::Text)
        }
        _ if text.len() > 1 && text.starts_with('"') && text.ends_with('"') => Some(Kind::Text),
        _ if text.len() > 2 && text.starts_with('\'') && text.ends_with('\'') => Some(Kind::Letter),
        _ if is_number && text.contains('.') => text.parse::<f64>().ok().map(|_| Kind::Float),
        _ => (is_number && !text.contains(' ')).then_some(Kind::Whole),
    }
}
