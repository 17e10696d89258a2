//! Rust's syntax.

mod declarations;
mod forbidden;
mod iterators;
mod lexer;
pub mod sites;

use std::ops::Range;

use iterators::Iterators;

use super::Rust;
use crate::contract::Contract;
use crate::lang::Support;
use crate::scan::lexer::Token;
use crate::scan::{
    Container, Function, Merits, Outline, Shape, Syntax, Tokens, Variable, Variables, after_labels,
};

const PRINTING_MACROS: [&str; 7] =
    ["print", "println", "eprint", "eprintln", "dbg", "write", "writeln"];
const PRINTING_METHODS: [&str; 5] = ["write", "write_all", "write_str", "write_fmt", "push_str"];
/// Macros whose arguments can only be printed, or become the message of a crash.
const MESSAGE_MACROS: [&str; 9] = [
    "print",
    "println",
    "eprint",
    "eprintln",
    "panic",
    "unreachable",
    "assert",
    "assert_eq",
    "debug_assert",
];
/// Statements that begin with these end at a closing brace, with no semicolon.
const ENDS_AT_A_BRACE: [&str; 11] =
    ["if", "match", "for", "while", "loop", "{", "fn", "impl", "struct", "enum", "macro_rules"];

impl Syntax for Rust {
    fn lex(&self, text: &str) -> Vec<Token> {
        lexer::lex(text)
    }

    fn end_of_test_code(&self, tokens: &Tokens, at: usize) -> Option<usize> {
        let is_test_attribute = |open: usize| {
            tokens.matches(open, &["[", "cfg", "(", "all", "("])
                && tokens.seek(open + 5, &["test"]).is_some()
                || tokens.matches(open, &["[", "cfg", "(", "test", ")"])
                || tokens.matches(open, &["[", "test", "]"])
        };
        if tokens.is(at, "#") && is_test_attribute(at + 1) {
            tokens.end_of_item(tokens.partner(at + 1) + 1, &["fn", "impl", "struct", "enum"])
        } else if tokens.matches(at, &["#", "!"]) && is_test_attribute(at + 2) {
            // An inner attribute covers the rest of its module.
            tokens.all_siblings(at).last().map(|last| tokens.partner(last) + 1)
        } else {
            None
        }
    }

    fn functions(&self, tokens: &Tokens) -> Vec<Function> {
        (0..tokens.len()).filter_map(|at| declarations::function(tokens, at)).collect()
    }

    fn container(&self, tokens: &Tokens, at: usize) -> Option<Container> {
        declarations::container(tokens, at)
    }

    fn parameter_names(&self, tokens: &Tokens, parameter: Range<usize>) -> Vec<usize> {
        declarations::bound_names(tokens, parameter)
    }

    fn locals(&self, tokens: &Tokens, at: usize) -> Option<Vec<Variable>> {
        declarations::locals(tokens, at)
    }

    fn is_declaration(&self, words_before: &[&str]) -> bool {
        words_before.contains(&"let")
    }

    fn may_mean(
        &self,
        outline: &Outline<'_>,
        variables: &Variables<'_>,
        at: usize,
        function: &Function,
    ) -> bool {
        let tokens = &outline.tokens;
        match function.parameters {
            _ if tokens.is_member(at) => tokens.is_call(at) && outline.takes_self(function),
            // A `!` calls a macro, and never a function of the same name.
            None if tokens.is(at + 1, "!") => true,
            Some(_) if tokens.matches(at + 1, &["!", "("]) => false,
            _ => tokens.ends_a_path(at) || variables.is_free_name(at),
        }
    }

    fn runs_nested_functions(&self) -> bool {
        false
    }

    /// A match arm, and a field of a struct literal, count as statements too.
    fn end_of_statement(&self, tokens: &Tokens, start: usize) -> usize {
        let head = tokens.text(after_labels(tokens, start));
        let is_last = |&at: &usize| match tokens.text(at) {
            ";" => true,
            "," => !matches!(head, "let" | "fn" | "impl" | "const" | "static"),
            "{" => {
                (ENDS_AT_A_BRACE.contains(&head) || tokens.matches(at.wrapping_sub(2), &["=", ">"]))
                    && !matches!(
                        tokens.text(tokens.partner(at) + 1),
                        "else" | "in" | "=" | "." | ";"
                    )
            }
            _ => false,
        };
        tokens.all_siblings(start).find(is_last).map_or(usize::MAX, |last| tokens.partner(last) + 1)
    }

    fn begins_bare_body(&self, _: &Tokens, _: usize) -> bool {
        false
    }

    fn gives_value(&self, tokens: &Tokens, statement: &Shape<'_>) -> bool {
        let is_arm = statement.own.iter().any(|&at| tokens.matches(at, &["=", ">"]));
        statement.last != ";"
            && !matches!(statement.head, "for" | "while")
            && (statement.ends_its_block || statement.last == "," || is_arm)
    }

    fn is_loop_keyword(&self, tokens: &Tokens, at: usize) -> bool {
        match tokens.text(at) {
            // In a macro, `$loop` is only a name.
            _ if tokens.before(at, 1) == "$" => false,
            // `impl X for Y` and `for<'a>` have no `in`.
            "for" => tokens
                .seek(at + 1, &["in", "for", "fn", ";"])
                .is_some_and(|found| tokens.is(found, "in")),
            word => matches!(word, "while" | "loop"),
        }
    }

    fn looping_calls<'a>(&self, outline: &'a Outline<'a>) -> Box<dyn Fn(usize) -> bool + 'a> {
        let iterators = Iterators::of(outline);
        Box::new(move |at| iterators.loops_at(at))
    }

    fn prints(&self, outline: &Outline<'_>, at: usize) -> bool {
        let (tokens, name) = (&outline.tokens, outline.tokens.text(at));
        if tokens.is(at + 1, "!") {
            return PRINTING_MACROS.contains(&name);
        }
        (tokens.is_member(at) || !outline.defines(name)) && tokens.is_use_of(at, &PRINTING_METHODS)
    }

    fn holds_printed_arguments(&self, tokens: &Tokens, open: usize) -> bool {
        match (tokens.before(open, 2), tokens.before(open, 1)) {
            (name, "!") => MESSAGE_MACROS.contains(&name),
            words => words == (".", "expect"),
        }
    }

    fn names_in_literal<'a>(&self, literal: &'a str) -> Vec<&'a str> {
        literal.split('{').skip(1).filter_map(|rest| rest.split(['}', ':']).next()).collect()
    }

    fn leaves_function(&self, outline: &Outline<'_>, at: usize) -> bool {
        let tokens = &outline.tokens;
        match tokens.text(at) {
            // The `?` in `writeln!(…)?` passes on a failed print, which does not steer the search.
            "?" => {
                let open = tokens.partner(at.wrapping_sub(1));
                ![1, 2].into_iter().any(|back| self.prints(outline, open.wrapping_sub(back)))
            }
            word => word == "return",
        }
    }

    fn forbidden(&self, outline: &Outline<'_>, at: usize) -> Option<(String, &'static str)> {
        forbidden::forbidden(outline, at)
    }

    fn is_solution(&self, tokens: &Tokens, contract: &Contract) -> bool {
        let terms = self.terms(contract);
        tokens.contains(&[terms.owner, "for"])
            || tokens.contains(&["fn", terms.solvers[0]])
                && contract.telltale_type.is_none_or(|name| tokens.contains(&[name]))
    }

    fn solver_candidates(&self, outline: &Outline<'_>, contract: &Contract) -> Vec<usize> {
        outline.named(self.terms(contract).solvers[0]).to_vec()
    }

    /// The one that runs is in `impl … for Solution`.
    fn rank_solver(&self, outline: &Outline<'_>, function: &Function, merits: Merits) -> [bool; 4] {
        let container = outline.container(function.at);
        [
            container.is_some_and(|container| container.implements.is_some()),
            container.is_some_and(|container| container.name == "Solution"),
            !merits.is_helper,
            false,
        ]
    }

    fn ranking_decides_solver(&self) -> bool {
        false
    }
}
