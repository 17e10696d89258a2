//! The edits of one operand: its names, its arguments and indexes, or its value if it is a literal.

use std::iter::repeat;
use std::ops::Range;

use itertools::Itertools;

use super::super::terms::{MOST_TOKENS, Term, Typed};
use super::literals::{respelt, with_other_holes};
use super::{Editor, MOST_SWAPPED, Odds};
use crate::lang::Kind;
use crate::scan::Role;

impl Editor<'_> {
    pub(super) fn operand(&mut self, operand: Range<usize>, typed: &Typed) {
        let (tokens, Range { start, end }) = (&self.outline.tokens, operand.clone());
        let text = self.text(&operand);
        let calls = operand.clone().any(|at| self.terms.callee(at).is_some());
        if self.is_literal(&operand) {
            for (odds, new) in self.other_literals(&operand, typed) {
                self.replace(odds, &operand, [new]);
            }
            let others = if self.is_format(&operand) { Vec::new() } else { self.others(typed) };
            return self.replace(Odds::Rare, &operand, others);
        } else if let Some(step) =
            ["++", "--"].into_iter().find(|step| text.starts_with(step) || text.ends_with(step))
        {
            let (name, other) =
                (text.trim_matches(['+', '-']), if step == "++" { "--" } else { "++" });
            let is_statement = tokens.is(end, ";") && self.site.tokens.start == start;
            let value = (!is_statement).then(|| format!("({name} {} 1)", &step[1..]));
            return self.replace(
                Odds::Common,
                &operand,
                value.into_iter().chain([format!("{name}{other}")]),
            );
        } else if matches!(tokens.text(start), "!" | "not" | "-") {
            self.replace(Odds::Common, &operand, [self.text(&(start + 1..end))]);
            return self.within(start + 1..end, typed);
        } else if tokens.is(start, "(") && tokens.partner(start) == end - 1 {
            self.forgotten_call(&operand, typed);
            return self.within(start + 1..end - 1, typed);
        } else if let Some(cast) = self.terms.cast(operand.clone()) {
            let value = if cast == start + 1 { start + 3..end } else { start..end - 2 };
            self.replace(
                Odds::Occasional,
                &operand,
                (cast == start + 1).then(|| self.text(&value)),
            );
            let inner = self.terms.type_of(value.clone()).or(&Typed::of_kind(typed.kind));
            return self.expression(value, &inner);
        }
        let is_statement = self.site.role == Role::Statement && self.site.tokens.start == start;
        if typed.kind == Kind::Truth && !is_statement {
            self.replace(
                Odds::Common,
                &operand,
                [format!("{}{text}", self.language().dialect().not)],
            );
        }
        if !calls && !is_statement {
            let odds = if typed.kind == Kind::Truth { Odds::Unlikely } else { Odds::Rare };
            self.replace(odds, &operand, self.constants(typed));
            if operand.len() > 1 && *typed != Typed::default() {
                self.replace(Odds::Rare, &operand, self.others(typed));
            }
        }
        for at in tokens.siblings(start).take_while(|&at| at < end) {
            self.name(at);
        }
        self.follow_links(&operand);
        self.brackets(&operand);
    }

    /// `n * (n - 1)` may lack the name of the function before its bracket.
    fn forgotten_call(&mut self, bracketed: &Range<usize>, typed: &Typed) {
        let Some(owner) = self.outline.owner(bracketed.start) else { return };
        let path = match self.outline.container(owner.at) {
            _ if self.outline.takes_self(owner) => "self.",
            Some(container) if container.needs_path => "Self::",
            _ => "",
        };
        if matches!(&self.terms.parameters(owner)[..], [only] if only.kind == typed.kind) {
            self.replace(
                Odds::Rare,
                bracketed,
                [format!("{path}{}{}", owner.name, self.text(bracketed))],
            );
        }
    }

    /// A variable, or the name of a function, may stand for another.
    fn name(&mut self, at: usize) {
        let (word, token) = (self.outline.tokens.text(at), at..at + 1);
        if let Some(typed) = self.terms.variable(at) {
            self.replace(Odds::Occasional, &token, self.fitting(typed));
        } else if let Some(callee) = self.terms.callee(at + 1) {
            let signature = |each| {
                (
                    self.terms.parameters(each),
                    self.terms.declared(each.at),
                    self.outline.takes_self(each),
                )
            };
            let alike = self
                .outline
                .functions
                .iter()
                .take(40)
                .filter(|other| signature(other) == signature(callee));
            self.replace(Odds::Occasional, &token, alike.map(|other| &other.name).collect_vec());
        } else {
            let pairs = self.outline.source.language.confused_names().iter();
            self.replace(Odds::Common, &token, pairs.filter(|pair| pair.contains(&word)).flatten());
        }
    }

    /// The operand's arguments and indexes.
    pub(super) fn brackets(&mut self, operand: &Range<usize>) {
        let tokens = &self.outline.tokens;
        let all = tokens.siblings(operand.start).take_while(|&at| at < operand.end);
        for open in all.filter(|&at| tokens.partner(at) > at) {
            let arguments = tokens.arguments(open);
            let stated = match self.terms.callee(open) {
                Some(callee) => self.terms.parameters(callee),
                None if tokens.is(open, "[") && tokens.follows_value(open) => {
                    vec![self.terms.index()]
                }
                None => Vec::new(),
            };
            let typed = |at: usize| {
                let stated = stated.get(at).cloned().unwrap_or_default();
                if stated.name.is_some() {
                    stated
                } else {
                    self.terms.type_of(arguments[at].clone()).or(&stated)
                }
            };
            let types = (0..arguments.len()).map(typed).collect_vec();
            for [first, second] in (0..arguments.len().min(MOST_SWAPPED)).array_combinations() {
                if types[first].fits(&types[second]) && !self.is_format(&arguments[first]) {
                    self.swap(Odds::Common, &arguments[first], &arguments[second]);
                }
            }
            self.throughout(&tokens.inside(open));
            self.replace(Odds::Rare, &tokens.inside(open), self.arguments_nearby(open));
            // `a.compareTo(b)` may be the wrong way round.
            if let ([argument], true) = (&arguments[..], tokens.before(open, 2) == ".") {
                let (object, argument) = (
                    operand.start..open - 2,
                    argument.start + usize::from(tokens.is(argument.start, "&"))..argument.end,
                );
                if self.terms.type_of(object.clone()).fits(&self.terms.type_of(argument.clone())) {
                    self.swap(Odds::Occasional, &object, &argument);
                }
            }
            let next = tokens.partner(open) + 1;
            // A slice such as `text[1:]` may lack its other end.
            for end in [open + 1, next - 1].into_iter().filter(|&end| {
                tokens.is(open, "[") && (tokens.is(end, ":") || tokens.before(end, 1) == ":")
            }) {
                self.replace(Odds::Occasional, &(end..end), ["1", "-1"]);
            }
            if tokens.is(open, "[") && tokens.is(next, "[") && next < operand.end {
                self.swap(Odds::Common, &tokens.inside(open), &tokens.inside(next));
            }
            arguments
                .into_iter()
                .zip(&types)
                .for_each(|(each, typed)| self.expression(each, typed));
        }
    }

    /// What the function's other calls are given, if that is as many arguments. A line that was copied may
    /// have kept those.
    fn arguments_nearby(&self, open: usize) -> Vec<String> {
        let tokens = &self.outline.tokens;
        let types = |open: usize| {
            tokens.arguments(open).into_iter().map(|each| self.terms.type_of(each)).collect_vec()
        };
        let own = types(open);
        let body = self.outline.owner(open).into_iter().flat_map(|owner| owner.body.clone());
        let others = body.filter(|&at| {
            tokens.is(at, "(")
                && own.len() > 1
                && tokens.inside(at).len() <= MOST_TOKENS / 5
                && types(at) == own
        });
        others
            .map(|at| self.text(&tokens.inside(at)))
            .unique()
            .take(MOST_SWAPPED)
            .map(str::to_owned)
            .collect()
    }

    /// What the literal may have been meant to be.
    pub(super) fn other_literals(
        &self,
        literal: &Range<usize>,
        typed: &Typed,
    ) -> Vec<(Odds, String)> {
        let (text, language) = (self.text(literal), self.outline.source.language);
        let (mut common, mut occasional, mut rare) = (Vec::new(), Vec::new(), Vec::new());
        match self.kind_of_literal(text) {
            Some(Kind::Whole) => {
                let digits =
                    text.trim_start_matches('-').find(|ch: char| !ch.is_ascii_digit() && ch != '_');
                let (number, ending) = text.split_at(
                    digits.map_or(text.len(), |at| at + usize::from(text.starts_with('-'))),
                );
                let Ok(old) = number.replace('_', "").parse::<i64>().map(i128::from) else {
                    return Vec::new();
                };
                let may_be_negative = self.constants(typed).len() > 2
                    && !["+", "-", "["].contains(&self.outline.tokens.before(literal.start, 1));
                let divides = ["/", "%"].contains(&self.outline.tokens.before(literal.start, 1));
                let spelt = |new: i128| {
                    (new > 0 || new == 0 && !divides || new < 0 && may_be_negative)
                        .then(|| format!("{new}{ending}"))
                };
                common.extend([old + 1, old - 1].into_iter().filter_map(spelt));
                let further = [0, 1, 2, 10, -old].into_iter().chain(self.clues.numbers());
                occasional.extend(further.filter_map(spelt));
            }
            Some(Kind::Truth) => common.extend(language.dialect().truths.map(str::to_owned)),
            Some(Kind::Text) => {
                common = respelt(text, self.is_format(literal), self.clues);
                let names = self.variables.iter().map(|each| each.text.as_str()).collect_vec();
                occasional = with_other_holes(text, language, &names);
                if !self.is_format(literal) {
                    rare.extend(self.clues.strings().chain(["\"\"".to_owned()]));
                }
            }
            Some(Kind::Letter) => {
                let nearby = self
                    .outline
                    .owner(literal.start)
                    .into_iter()
                    .flat_map(|owner| owner.body.clone());
                let own = nearby
                    .map(|at| self.text(&(at..at + 1)))
                    .filter(|text| self.kind_of_literal(text) == Some(Kind::Letter));
                occasional.extend(self.clues.letters());
                occasional.extend(own.unique().take(MOST_SWAPPED).map(str::to_owned));
            }
            _ => common.extend(["0.0", "1.0", "2.0", "0.5"].map(str::to_owned)),
        }
        let all = [(Odds::Common, common), (Odds::Occasional, occasional), (Odds::Rare, rare)];
        let all = all.into_iter().flat_map(|(odds, texts)| repeat(odds).zip(texts));
        all.filter(|(_, new)| new != text).collect()
    }

    pub(super) fn is_literal(&self, tokens: &Range<usize>) -> bool {
        tokens.len() <= 4 && self.kind_of_literal(self.text(tokens)).is_some()
    }

    /// The first argument of a macro must stay a literal.
    fn is_format(&self, argument: &Range<usize>) -> bool {
        self.outline.tokens.matches(argument.start.wrapping_sub(2), &["!", "("])
    }

    pub(super) fn fitting(&self, typed: &Typed) -> Vec<String> {
        let fitting = self.variables.iter().filter(|each| each.typed.fits(typed));
        fitting.map(|each| each.text.clone()).collect()
    }

    /// The variables, lengths, items and tests that could stand for a value of this type.
    pub(super) fn others(&self, typed: &Typed) -> Vec<String> {
        let (variables, language) = (&self.variables, self.outline.source.language);
        let lengths = self.terms.lengths(variables);
        let last_indexes = lengths
            .iter()
            .map(|length| Term { text: format!("({} - 1)", length.text), ..length.clone() });
        let all = [variables.clone(), last_indexes.collect(), lengths, self.terms.items(variables)];
        let spelt = |term: Term| match &typed.name {
            _ if term.typed.fits(typed) => Some(term.text),
            Some(name) if term.typed.kind == Kind::Whole && typed.kind == Kind::Whole => {
                Some(language.cast(&term.text, name))
            }
            _ => None,
        };
        let tests = (typed.kind == Kind::Truth).then(|| self.tests());
        let tests = tests.into_iter().flatten().map(|test| format!("({test})"));
        all.into_iter().flatten().filter_map(spelt).chain(tests).collect()
    }
}
