//! Python's syntax.

pub mod declarations;
mod lexer;
pub mod sites;

use std::collections::HashSet;
use std::ops::Range;

use declarations::begins_statement;

use super::Python;
use crate::contract::Contract;
use crate::lang::Support;
use crate::scan::lexer::Token;
use crate::scan::{
    Container, Function, Merits, Operator, Outline, SAFE_CODE, Shape, Syntax, Tokens, Variable,
    Variables,
};

/// What goes through a list for the student, and calls a function on each item.
const LOOPING: [&str; 3] = ["map", "filter", "reduce"];
const ITERTOOLS: [&str; 12] = [
    "accumulate",
    "combinations",
    "combinations_with_replacement",
    "compress",
    "dropwhile",
    "filterfalse",
    "groupby",
    "pairwise",
    "permutations",
    "product",
    "starmap",
    "takewhile",
];
const PRINTING: [&str; 7] = ["print", "pprint", "write", "append", "debug", "info", "warning"];

impl Syntax for Python {
    fn lex(&self, text: &str) -> Vec<Token> {
        lexer::lex(text)
    }

    /// A demonstration at the top level.
    fn end_of_test_code(&self, tokens: &Tokens, at: usize) -> Option<usize> {
        let is_demonstration = matches!(tokens.text(at), "print" | "assert")
            && tokens.opener(at).is_none()
            && begins_statement(tokens, at);
        is_demonstration.then(|| self.end_of_statement(tokens, at))
    }

    fn own_operators(&self) -> &'static [(&'static str, u8)] {
        &[
            ("//=", 1),
            ("**=", 1),
            ("//", 10),
            ("**", 10),
            ("or", 3),
            ("and", 4),
            ("not in", 5),
            ("is not", 5),
            ("in", 5),
            ("is", 5),
            ("not", Operator::UNARY),
        ]
    }

    fn functions(&self, tokens: &Tokens) -> Vec<Function> {
        declarations::functions(tokens)
    }

    fn container(&self, tokens: &Tokens, at: usize) -> Option<Container> {
        declarations::class(tokens, at)
    }

    fn parameter_names(&self, tokens: &Tokens, mut parameter: Range<usize>) -> Vec<usize> {
        Vec::from_iter(parameter.find(|&at| tokens.is_word(at)))
    }

    fn locals(&self, tokens: &Tokens, at: usize) -> Option<Vec<Variable>> {
        declarations::locals(tokens, at)
    }

    /// Only the `=` of a named argument, as in `f(x=1)`, is no assignment.
    fn is_declaration(&self, words_before: &[&str]) -> bool {
        let count = |bracket: &str| words_before.iter().filter(|word| **word == bracket).count();
        words_before.first() != Some(&":") && count("(") > count(")")
    }

    fn may_mean(
        &self,
        outline: &Outline<'_>,
        variables: &Variables<'_>,
        at: usize,
        function: &Function,
    ) -> bool {
        let tokens = &outline.tokens;
        let is_method = outline
            .container(function.at)
            .is_some_and(|class| tokens.opener(function.at) == Some(class.body.start - 1));
        match tokens.is_member(at) {
            true => is_method,
            false => !is_method && variables.at(at).is_none_or(|own| own.at == function.at),
        }
    }

    fn runs_nested_functions(&self) -> bool {
        false
    }

    fn end_of_statement(&self, tokens: &Tokens, start: usize) -> usize {
        let ends = |&at: &usize| match tokens.text(at) {
            "{" => !matches!(tokens.text(tokens.partner(at) + 1), "else" | "except" | "finally"),
            sign => sign == ";",
        };
        tokens.all_siblings(start).find(ends).map_or(tokens.len(), |last| tokens.partner(last) + 1)
    }

    fn begins_bare_body(&self, _: &Tokens, _: usize) -> bool {
        false
    }

    /// Only a lambda's body does.
    fn gives_value(&self, _: &Tokens, statement: &Shape<'_>) -> bool {
        !matches!(statement.last, ";" | "}")
    }

    fn is_loop_keyword(&self, tokens: &Tokens, at: usize) -> bool {
        matches!(tokens.text(at), "for" | "while")
    }

    fn looping_calls<'a>(&self, outline: &'a Outline<'a>) -> Box<dyn Fn(usize) -> bool + 'a> {
        let (tokens, variables) = (&outline.tokens, Variables::of(outline));
        let mut names = HashSet::from(LOOPING);
        names.extend(ITERTOOLS.into_iter().filter(|_| tokens.contains(&["itertools"])));
        let mut modules = HashSet::from(["builtins", "functools", "itertools"]);
        for at in (0..tokens.len()).filter(|&at| tokens.is(at, "as")) {
            for known in [&mut names, &mut modules] {
                known.extend(known.contains(tokens.before(at, 1)).then(|| tokens.text(at + 1)));
            }
        }
        Box::new(move |at| {
            let is_own = || outline.defines(tokens.text(at)) || variables.at(at).is_some();
            names.contains(tokens.text(at))
                && tokens.is(at + 1, "(")
                && if tokens.is_member(at) {
                    modules.contains(tokens.before(at, 2))
                } else {
                    !is_own()
                }
        })
    }

    fn prints(&self, outline: &Outline<'_>, at: usize) -> bool {
        let tokens = &outline.tokens;
        tokens.is(at, "assert")
            || !outline.defines(tokens.text(at)) && tokens.is_use_of(at, &PRINTING)
    }

    fn holds_printed_arguments(&self, tokens: &Tokens, open: usize) -> bool {
        tokens.before(open, 1) == "print" || tokens.before(open, 2) == "throw"
    }

    /// The code in an f-string has tokens of its own.
    fn names_in_literal<'a>(&self, _: &'a str) -> Vec<&'a str> {
        Vec::new()
    }

    fn leaves_function(&self, outline: &Outline<'_>, at: usize) -> bool {
        matches!(outline.tokens.text(at), "return" | "throw" | "yield")
    }

    fn forbidden(&self, outline: &Outline<'_>, at: usize) -> Option<(String, &'static str)> {
        let is_import = matches!(outline.tokens.before(at, 1), "import" | "from");
        (is_import && outline.tokens.is(at, "ctypes")).then(|| ("`ctypes`".to_owned(), SAFE_CODE))
    }

    fn is_solution(&self, tokens: &Tokens, contract: &Contract) -> bool {
        let terms = self.terms(contract);
        let classes = tokens.all_siblings(0).filter_map(|at| declarations::class(tokens, at));
        let given =
            Vec::from_iter(classes.filter(|class| terms.course_classes.contains(&class.name)));
        let is_defined = |at: usize| match tokens.before(at, 1) {
            "def" => !given.iter().any(|class| class.body.contains(&at)),
            _ => tokens.opener(at).is_none() && declarations::assigned_value(tokens, at).is_some(),
        };
        (0..tokens.len()).any(|at| terms.solvers.contains(&tokens.text(at)) && is_defined(at))
    }

    fn solver_candidates(&self, outline: &Outline<'_>, contract: &Contract) -> Vec<usize> {
        self.terms(contract).solvers.iter().flat_map(|name| outline.named(name)).copied().collect()
    }

    fn rank_solver(&self, _: &Outline<'_>, _: &Function, merits: Merits) -> [bool; 4] {
        [!merits.is_helper; 4]
    }

    fn ranking_decides_solver(&self) -> bool {
        false
    }
}
