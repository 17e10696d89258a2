//! Java's syntax.

mod declarations;
mod lexer;
pub mod sites;
mod statements;

use std::ops::Range;

use super::Java;
use crate::contract::{Contract, Signature};
use crate::lang::Support;
use crate::scan::lexer::Token;
use crate::scan::{
    Container, Function, Merits, Outline, SAFE_CODE, Shape, Syntax, Tokens, Variable, Variables,
    follows_arrow,
};

const PRINTING_METHODS: [&str; 10] =
    ["print", "println", "printf", "format", "write", "append", "log", "info", "fine", "warning"];
const LOOPING_METHODS: [&str; 12] = [
    "stream",
    "parallelStream",
    "forEach",
    "forEachOrdered",
    "forEachRemaining",
    "removeIf",
    "setAll",
    "anyMatch",
    "allMatch",
    "noneMatch",
    "findFirst",
    "findAny",
];
const STREAM_CLASSES: [&str; 4] = ["Stream", "IntStream", "LongStream", "DoubleStream"];

impl Syntax for Java {
    fn lex(&self, text: &str) -> Vec<Token> {
        lexer::lex(text)
    }

    fn end_of_test_code(&self, tokens: &Tokens, at: usize) -> Option<usize> {
        if tokens.matches(at, &["@", "Test"]) {
            tokens.end_of_item(at + 2, &["void"])
        } else {
            None
        }
    }

    fn functions(&self, tokens: &Tokens) -> Vec<Function> {
        declarations::functions(tokens)
    }

    fn container(&self, tokens: &Tokens, at: usize) -> Option<Container> {
        declarations::class(tokens, at)
    }

    fn parameter_names(&self, tokens: &Tokens, parameter: Range<usize>) -> Vec<usize> {
        Vec::from_iter(parameter.rev().find(|&at| tokens.is_word(at)))
    }

    fn locals(&self, tokens: &Tokens, at: usize) -> Option<Vec<Variable>> {
        declarations::locals(tokens, at)
    }

    /// The `=` of `int row = 0` is read as an assignment to `row`, which does no harm.
    fn is_declaration(&self, _: &[&str]) -> bool {
        false
    }

    fn may_mean(
        &self,
        outline: &Outline<'_>,
        variables: &Variables<'_>,
        at: usize,
        function: &Function,
    ) -> bool {
        let tokens = &outline.tokens;
        match &function.parameters {
            None => variables.is_free_name(at),
            Some(parameters) if tokens.is(at + 1, "(") => {
                let takes_any_number = parameters
                    .last()
                    .is_some_and(|last| last.clone().any(|at| tokens.matches(at, &[".", "."])));
                // A comma within `<…>` looks like one between arguments, and spoils the count.
                let has_generics = || tokens.siblings(at + 2).any(|at| tokens.is(at, "<"));
                takes_any_number
                    || tokens.arguments(at + 1).len() == parameters.len()
                    || has_generics()
            }
            Some(_) => tokens.ends_a_path(at),
        }
    }

    /// The methods of an anonymous class are run by whatever the object is handed to.
    fn runs_nested_functions(&self) -> bool {
        true
    }

    fn end_of_statement(&self, tokens: &Tokens, start: usize) -> usize {
        statements::end_of_statement(tokens, start)
    }

    fn begins_bare_body(&self, tokens: &Tokens, at: usize) -> bool {
        statements::follows_header(tokens, at)
    }

    fn gives_value(&self, tokens: &Tokens, statement: &Shape<'_>) -> bool {
        statement.head == "yield"
            || follows_arrow(tokens, statement.start)
            || !matches!(statement.last, ";" | "}")
    }

    fn is_loop_keyword(&self, tokens: &Tokens, at: usize) -> bool {
        match tokens.text(at) {
            "while" => {
                let closes_do =
                    tokens.before(at, 1) == "}" && tokens.before(tokens.partner(at - 1), 1) == "do";
                !closes_do
            }
            word => matches!(word, "for" | "do"),
        }
    }

    fn looping_calls<'a>(&self, outline: &'a Outline<'a>) -> Box<dyn Fn(usize) -> bool + 'a> {
        Box::new(|at| {
            let (tokens, name) = (&outline.tokens, outline.tokens.text(at));
            let opens_stream = STREAM_CLASSES.contains(&name) && tokens.is(at + 1, ".");
            let is_looping_method =
                LOOPING_METHODS.contains(&name) && tokens.is_member(at) && tokens.is_call(at);
            (opens_stream || is_looping_method) && !outline.defines(name)
        })
    }

    fn prints(&self, outline: &Outline<'_>, at: usize) -> bool {
        let name = outline.tokens.text(at);
        let is_own = outline.defines(name) && !name.starts_with("print");
        !is_own && outline.tokens.is_use_of(at, &PRINTING_METHODS)
    }

    fn holds_printed_arguments(&self, tokens: &Tokens, open: usize) -> bool {
        matches!(
            [3, 2, 1].map(|back| tokens.before(open, back)),
            ["out" | "err" | "StdOut", _, "print" | "println" | "printf"] | ["throw", "new", _]
        )
    }

    fn names_in_literal<'a>(&self, _: &'a str) -> Vec<&'a str> {
        Vec::new()
    }

    fn leaves_function(&self, outline: &Outline<'_>, at: usize) -> bool {
        matches!(outline.tokens.text(at), "return" | "throw")
    }

    fn forbidden(&self, outline: &Outline<'_>, at: usize) -> Option<(String, &'static str)> {
        if outline.tokens.is(at, "native") {
            Some(("a `native` method".to_owned(), SAFE_CODE))
        } else if outline.tokens.matches(at, &["misc", ".", "Unsafe"]) {
            Some(("`Unsafe`".to_owned(), SAFE_CODE))
        } else {
            None
        }
    }

    fn is_solution(&self, tokens: &Tokens, contract: &Contract) -> bool {
        let terms = self.terms(contract);
        let classes = tokens.all_siblings(0).filter_map(|at| declarations::class(tokens, at));
        let given =
            Vec::from_iter(classes.filter(|class| terms.course_classes.contains(&class.name)));
        let is_own = |at: &usize| !given.iter().any(|class| class.body.contains(at));
        let declares = |&name: &&str| {
            (1..tokens.len()).any(|at| {
                tokens.matches(at, &[name, "("]) && !tokens.is(at - 1, ".") && is_own(&at)
            })
        };
        terms.solvers.iter().any(declares)
            && contract.telltale_type.is_none_or(|name| tokens.contains(&[name]))
    }

    fn solver_candidates(&self, outline: &Outline<'_>, contract: &Contract) -> Vec<usize> {
        let terms = self.terms(contract);
        let named = terms.solvers.iter().flat_map(|name| outline.named(name)).copied();
        let is_callable = |&index: &usize| {
            let mut signatures = terms.signatures.iter();
            signatures.any(|signature| has_signature(outline, &outline.functions[index], signature))
        };
        named.filter(is_callable).collect()
    }

    fn rank_solver(&self, outline: &Outline<'_>, function: &Function, merits: Merits) -> [bool; 4] {
        let is_beside_it = |&main: &usize| {
            outline.container_name(outline.functions[main].at)
                == outline.container_name(function.at)
        };
        [
            merits.changes_input,
            !merits.is_helper,
            outline.container(function.at).is_none_or(|container| container.is_public),
            outline.named("main").iter().any(is_beside_it),
        ]
    }

    fn ranking_decides_solver(&self) -> bool {
        true
    }
}

/// Whether the method's parameters have the signature's types, in any order.
fn has_signature(outline: &Outline<'_>, function: &Function, signature: &Signature) -> bool {
    let parameters = function.parameters.as_deref().unwrap_or_default();
    let has_type = |parameter: &Range<usize>, wanted: &str| {
        let words = || parameter.clone().map(|at| outline.tokens.text(at));
        words().any(|word| word == wanted.trim_end_matches("[]"))
            && words().all(|word| word != "<")
            && words().filter(|&word| word == "[").count() == wanted.matches("[]").count()
    };
    let has_as_many = |wanted: &&str| {
        parameters.iter().filter(|parameter| has_type(parameter, wanted)).count()
            == signature.types.iter().filter(|each| *each == wanted).count()
    };
    parameters.len() == signature.types.len()
        && signature.types.iter().all(has_as_many)
        && signature.only_in.is_none_or(|class| outline.container_name(function.at) == Some(class))
}
