//! The edits of an expression as a whole, of its operators, and of the order of their operands.

use std::ops::Range;

use itertools::Itertools;

use super::super::expression::{Parts, parts};
use super::super::terms::Typed;
use super::{Editor, MOST_SWAPPED, Odds};
use crate::lang::Kind;
use crate::scan::{Operator, Role, Site};

/// Each operator, with those that it is commonly written for, and then the others that may be meant.
const OPERATORS: [(&str, &[&str], &[&str]); 27] = [
    ("<", &["<=", ">"], &[">=", "==", "!="]),
    ("<=", &["<", ">=", "=="], &[">"]),
    (">", &[">=", "<"], &["<=", "==", "!="]),
    (">=", &[">", "<=", "=="], &["<"]),
    ("==", &["<=", ">=", "!="], &["<", ">"]),
    ("!=", &["=="], &["<", ">", "<=", ">="]),
    ("&&", &["||"], &[]),
    ("||", &["&&"], &[]),
    ("and", &["or"], &[]),
    ("or", &["and"], &[]),
    ("in", &["not in"], &[]),
    ("not in", &["in"], &[]),
    ("is", &["is not"], &[]),
    ("is not", &["is"], &[]),
    ("//", &["%", "/"], &["*", "-", "+"]),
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

impl Editor<'_> {
    /// `expected` is what the place asks for.
    pub(super) fn expression(&mut self, whole: Range<usize>, expected: &Typed) {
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
        // The answer of a call, or a variable that is passed on, may lack a term.
        let calls = whole.clone().any(|at| self.terms.callee(at).is_some());
        let is_passed_on =
            whole.len() == 1 && matches!(self.outline.tokens.text(whole.end), ")" | "," | ";");
        let may_lack_term = calls && whole == self.site.tokens || is_passed_on && !adds_number;
        if may_lack_term && matches!(typed.kind, Kind::Whole | Kind::Float) {
            let terms = if calls { self.others(&typed) } else { self.fitting(&typed) };
            let patterns: &[&str] = if calls { &["+", "*"] } else { &["+", "-"] };
            let terms = terms.into_iter().filter(|term| term != text).cartesian_product(patterns);
            self.replace(
                Odds::Rare,
                &whole,
                terms.map(|(term, sign)| format!("(({text}) {sign} {term})")),
            );
        }
        self.within(whole, &typed);
    }

    /// The edits that do not treat the expression as a whole.
    pub(super) fn within(&mut self, whole: Range<usize>, typed: &Typed) {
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
        let is_ordered = ["<", "<=", ">", ">=", "-", "*", "/", "//", "%", "..", "..="]
            .contains(&operators[0].text);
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
        let (sign, both) = (operator.at..operator.end, left.start..right.end);
        let [left_text, right_text] = [left, right].map(|operand| self.text(operand));
        let is_number =
            matches!(shared.kind, Kind::Whole | Kind::Float | Kind::Letter) && !has_text;
        let divides_by_zero = |new: &str| ["/", "%"].contains(&new) && right_text == "0";
        let suits = |new: &&&str| match **new {
            "==" | "!=" | "=" | "&&" | "||" | "&" | "|" => true,
            word if word.starts_with(char::is_alphabetic) => true,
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
}
