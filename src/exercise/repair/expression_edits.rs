//! The edits within an expression: of its operators, its operands and their order.

use std::ops::Range;

use itertools::Itertools;

use super::edits::{Editor, Odds};
use super::expression::{Parts, parts};
use super::literals::{respelt, with_other_holes};
use super::terms::{Term, Typed, kind_of_literal};
use crate::lang::Kind;
use crate::scan::{Operator, Role, Site};

/// Each operator, with those that it is commonly written for, and then the others that may be meant.
const OPERATORS: [(&str, &[&str], &[&str]); 20] = [
    ("<", &["<=", ">"], &[">=", "==", "!="]),
    ("<=", &["<", ">=", "=="], &[">"]),
    (">", &[">=", "<"], &["<=", "==", "!="]),
    (">=", &[">", "<=", "=="], &["<"]),
    ("==", &["<=", ">=", "!="], &["<", ">"]),
    ("!=", &["=="], &["<", ">", "<=", ">="]),
    ("&&", &["||"], &[]),
    ("||", &["&&"], &[]),
    ("&", &["|"], &["&&"]),
    ("|", &["&"], &["||"]),
    ("+", &["-", "*"], &["/", "%"]),
    ("-", &["+"], &["*", "/", "%"]),
    ("*", &["+"], &["-", "/", "%"]),
    ("/", &["%"], &["*", "-", "+"]),
    ("%", &["/"], &["*", "-", "+"]),
    ("=", &[], &["+="]),
    ("+=", &["="], &["-=", "*="]),
    ("-=", &["+="], &["="]),
    ("*=", &["+="], &["="]),
    ("<<", &[">>"], &[]),
];
/// Of more arguments or operands, only the first are swapped.
const MOST_SWAPPED: usize = 7;

impl Editor<'_> {
    /// `expected` is what the place asks for.
    pub fn expression(&mut self, whole: Range<usize>, expected: &Typed) {
        let typed = self.terms.type_of(whole.clone()).or(expected);
        let adds_number = match parts(self.outline, whole.clone()) {
            Parts::Separate(pieces) => return self.separate(&pieces, expected),
            Parts::Chain(operands, operators) if operators[0].precedence <= 2 => {
                return self.chain(&operands, &operators, expected);
            }
            Parts::Chain(operands, operators) => {
                let ends_in_number = operands.last().is_some_and(|last| self.is_literal(last));
                operators[0].precedence == 9 && ends_in_number
            }
            Parts::Operand if whole.is_empty() => return,
            Parts::Operand => self.is_literal(&whole),
        };
        let text = self.text(&whole);
        if typed.kind == Kind::Whole && !adds_number {
            self.replace(
                Odds::Occasional,
                &whole,
                ["+", "-"].map(|sign| format!("({text} {sign} 1)")),
            );
        }
        // What a call does with the answer of the next one may lack a term.
        let calls = whole.clone().any(|at| self.terms.callee(at).is_some());
        if calls && whole == self.site.tokens && matches!(typed.kind, Kind::Whole | Kind::Float) {
            let terms = self.others(&typed).into_iter().cartesian_product(["+", "*"]);
            self.replace(
                Odds::Rare,
                &whole,
                terms.map(|(term, sign)| format!("{term} {sign} ({text})")),
            );
        }
        self.within(whole, &typed);
    }

    /// The edits that do not treat the expression as a whole.
    fn within(&mut self, whole: Range<usize>, typed: &Typed) {
        match parts(self.outline, whole.clone()) {
            Parts::Separate(pieces) => self.separate(&pieces, typed),
            Parts::Chain(operands, operators) => self.chain(&operands, &operators, typed),
            Parts::Operand if whole.is_empty() => {}
            Parts::Operand => self.operand(whole, typed),
        }
    }

    fn separate(&mut self, pieces: &[Range<usize>], expected: &Typed) {
        let tokens = &self.outline.tokens;
        for piece in pieces {
            let is_test = tokens.is(piece.end, "?") || tokens.before(piece.start, 1) == "if";
            let is_branch = matches!(tokens.before(piece.start, 1), "?" | ":" | "{")
                && !tokens.is(piece.end, ";");
            let unknown = Typed::of_kind(if is_test { Kind::Truth } else { Kind::Other });
            self.expression(piece.clone(), if is_branch && !is_test { expected } else { &unknown });
        }
    }

    fn chain(&mut self, operands: &[Range<usize>], operators: &[Operator], typed: &Typed) {
        let types = operands.iter().map(|each| self.terms.type_of(each.clone())).collect_vec();
        let is_ordered =
            ["<", "<=", ">", ">=", "-", "*", "/", "%", "..", "..="].contains(&operators[0].text);
        let usual = Typed::of_kind(if is_ordered { Kind::Whole } else { Kind::Other });
        let shared = match operators[0].precedence {
            3 | 4 => Typed::of_kind(Kind::Truth),
            _ if typed.kind == Kind::Text => Typed::default(),
            1 | 5 => types.iter().fold(Typed::default(), Typed::or).or(&usual),
            _ => types.iter().fold(typed.clone(), Typed::or).or(&usual),
        };
        let has_text = types.iter().chain([typed]).any(|each| each.kind == Kind::Text);
        for (operator, (left, right)) in operators.iter().zip(operands.iter().tuple_windows()) {
            self.operator(*operator, [left, right], &shared, has_text);
        }
        let precedence = operators[0].precedence;
        let is_free_of_order = shared.kind == Kind::Whole
            && operators.iter().all(|each| ["+", "*"].contains(&each.text));
        if matches!(precedence, 3 | 4 | 9 | 10) && !is_free_of_order {
            for [first, second] in operands.iter().take(MOST_SWAPPED).array_combinations() {
                self.swap(Odds::Occasional, first, second);
            }
        }
        for (at, (operand, own)) in operands.iter().zip(types).enumerate() {
            let own = own.or(&shared);
            match precedence {
                1 if at == 0 => self.brackets(operand),
                3 | 4 => {
                    let site = Site { tokens: operand.clone(), role: Role::Condition };
                    let outer = std::mem::replace(&mut self.site, site);
                    self.expression(operand.clone(), &own);
                    self.site = outer;
                }
                // To add 1 to the whole does the same as to add it to one of its terms, or to its other side.
                9 => self.within(operand.clone(), &own),
                5 if at == 0 => self.within(operand.clone(), &own),
                _ => self.expression(operand.clone(), &own),
            }
        }
    }

    /// `shared` is the type of both operands, as far as that is known.
    fn operator(
        &mut self,
        operator: Operator,
        [left, right]: [&Range<usize>; 2],
        shared: &Typed,
        has_text: bool,
    ) {
        let (sign, both) = (operator.at..operator.end(), left.start..right.end);
        let [left_text, right_text] = [left, right].map(|operand| self.text(operand));
        let is_number =
            matches!(shared.kind, Kind::Whole | Kind::Float | Kind::Letter) && !has_text;
        let divides_by_zero = |new: &str| ["/", "%"].contains(&new) && right_text == "0";
        let suits = |new: &&&str| match **new {
            "==" | "!=" | "=" | "&&" | "||" | "&" | "|" => true,
            "+=" => is_number || has_text,
            new => (is_number || *shared == Typed::default() && !has_text) && !divides_by_zero(new),
        };
        for (_, common, others) in OPERATORS.iter().filter(|(old, ..)| *old == operator.text) {
            self.replace(Odds::Common, &sign, common.iter().filter(suits));
            self.replace(Odds::Occasional, &sign, others.iter().filter(suits));
        }
        let result = if let Role::Value(name) = &self.site.role { name.as_deref() } else { None };
        let kind = self.terms.type_of(left.clone()).or(shared).kind;
        let meant = self.outline.source.language.meant_by(operator.text, kind, result);
        self.replace(
            Odds::Common,
            &both,
            meant.map(|text| text.replace("{0}", left_text).replace("{1}", right_text)),
        );
        if matches!(operator.precedence, 3 | 4 | 9 | 10) {
            let keeps_type = |kept: &&Range<usize>| {
                !has_text || self.terms.type_of((*kept).clone()).kind != Kind::Letter
            };
            let kept = [left, right].into_iter().filter(keeps_type).map(|kept| self.text(kept));
            self.replace(Odds::Occasional, &both, kept.collect_vec());
        }
        // Brackets may be missing around the looser operator, as in `low + high / 2`.
        let tighter = |operand: &Range<usize>| match parts(self.outline, operand.clone()) {
            Parts::Chain(inner, signs) if signs[0].precedence == operator.precedence + 1 => inner,
            _ => Vec::new(),
        };
        let groups = [
            tighter(right).first().map(|first| left.start..first.end),
            tighter(left).last().map(|last| last.start..right.end),
        ];
        for group in groups
            .into_iter()
            .flatten()
            .filter(|_| matches!(operator.precedence, 3 | 9) && !has_text)
        {
            self.replace(Odds::Occasional, &group, [format!("({})", self.text(&group))]);
        }
    }

    fn operand(&mut self, operand: Range<usize>, typed: &Typed) {
        let (tokens, Range { start, end }) = (&self.outline.tokens, operand.clone());
        let text = self.text(&operand);
        let calls = operand.clone().any(|at| self.terms.callee(at).is_some());
        if self.is_literal(&operand) {
            return self.literal(&operand, typed);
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
        } else if matches!(tokens.text(start), "!" | "-") {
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
            self.replace(Odds::Common, &operand, [format!("!{text}")]);
        }
        if !calls && !is_statement {
            self.replace(Odds::Rare, &operand, self.constants(typed));
            if operand.len() > 1 && *typed != Typed::default() {
                self.replace(Odds::Rare, &operand, self.others(typed));
            }
        }
        for at in tokens.siblings(start).take_while(|&at| at < end) {
            self.name(at);
        }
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
    fn brackets(&mut self, operand: &Range<usize>) {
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
            let next = tokens.partner(open) + 1;
            if tokens.is(open, "[") && tokens.is(next, "[") && next < operand.end {
                self.swap(Odds::Common, &tokens.inside(open), &tokens.inside(next));
            }
            arguments
                .into_iter()
                .zip(&types)
                .for_each(|(each, typed)| self.expression(each, typed));
        }
    }

    fn literal(&mut self, literal: &Range<usize>, typed: &Typed) {
        let (text, language) = (self.text(literal), self.outline.source.language);
        let mut others = self.others(typed);
        match kind_of_literal(text) {
            Some(Kind::Whole) => {
                let digits =
                    text.trim_start_matches('-').find(|ch: char| !ch.is_ascii_digit() && ch != '_');
                let (number, ending) = text.split_at(
                    digits.map_or(text.len(), |at| at + usize::from(text.starts_with('-'))),
                );
                let Ok(old) = number.replace('_', "").parse::<i64>().map(i128::from) else {
                    return;
                };
                let may_be_negative = self.constants(typed).len() > 2
                    && !["+", "-", "["].contains(&self.outline.tokens.before(literal.start, 1));
                let divides = ["/", "%"].contains(&self.outline.tokens.before(literal.start, 1));
                let spelt = |new: i128| {
                    (new > 0 || new == 0 && !divides || new < 0 && may_be_negative)
                        .then(|| format!("{new}{ending}"))
                };
                self.replace(
                    Odds::Common,
                    literal,
                    [old + 1, old - 1].into_iter().filter_map(spelt),
                );
                let further = [0, 1, 2, 10, -old].into_iter().chain(self.clues.numbers());
                self.replace(Odds::Occasional, literal, further.filter_map(spelt).collect_vec());
            }
            Some(Kind::Truth) => {
                self.replace(Odds::Common, literal, ["true", "false"]);
                others.extend(self.terms.tests(&self.variables));
            }
            Some(Kind::Text) => {
                self.replace(
                    Odds::Common,
                    literal,
                    respelt(text, self.is_format(literal), self.clues),
                );
                let names = self.variables.iter().map(|each| each.text.as_str()).collect_vec();
                self.replace(Odds::Occasional, literal, with_other_holes(text, language, &names));
                if self.is_format(literal) {
                    return;
                }
                others.extend(self.clues.strings().chain(["\"\"".to_owned()]));
            }
            Some(Kind::Letter) => {
                let nearby = self
                    .outline
                    .owner(literal.start)
                    .into_iter()
                    .flat_map(|owner| owner.body.clone());
                let own = nearby
                    .map(|at| self.text(&(at..at + 1)))
                    .filter(|text| kind_of_literal(text) == Some(Kind::Letter));
                let letters =
                    self.clues.letters().chain(own.unique().take(MOST_SWAPPED).map(str::to_owned));
                self.replace(Odds::Occasional, literal, letters.collect_vec());
            }
            _ => self.replace(Odds::Common, literal, ["0.0", "1.0", "2.0", "0.5"]),
        }
        self.replace(Odds::Rare, literal, others);
    }

    fn is_literal(&self, tokens: &Range<usize>) -> bool {
        tokens.len() <= 4 && kind_of_literal(self.text(tokens)).is_some()
    }

    /// The first argument of a macro must stay a literal.
    fn is_format(&self, argument: &Range<usize>) -> bool {
        self.outline.tokens.matches(argument.start.wrapping_sub(2), &["!", "("])
    }

    fn fitting(&self, typed: &Typed) -> Vec<String> {
        let fitting = self.variables.iter().filter(|each| each.typed.fits(typed));
        fitting.map(|each| each.text.clone()).collect()
    }

    /// The variables, lengths and items that could stand for a value of this type.
    fn others(&self, typed: &Typed) -> Vec<String> {
        let (variables, language) = (&self.variables, self.outline.source.language);
        let all = [variables.clone(), self.terms.lengths(variables), self.terms.items(variables)];
        let spelt = |term: Term| match &typed.name {
            _ if term.typed.fits(typed) => Some(term.text),
            Some(name) if term.typed.kind == Kind::Whole && typed.kind == Kind::Whole => {
                Some(language.cast(&term.text, name))
            }
            _ => None,
        };
        all.into_iter().flatten().filter_map(spelt).collect()
    }
}
