//! The questions that the rules ask about a language. Each language answers them in its own folder.

use std::ops::Range;

use super::lexer::Token;
use super::outline::{Container, Function};
use super::solver::Merits;
use super::statements::Shape;
use super::variables::{Variable, Variables};
use super::{Outline, Tokens};
use crate::contract::Contract;

/// Throughout, `at` is the index of a token.
pub trait Syntax {
    // Tokens.

    fn lex(&self, text: &str) -> Vec<Token>;

    /// If test code begins at `at`, the index of the first token after it.
    fn end_of_test_code(&self, tokens: &Tokens, at: usize) -> Option<usize>;

    /// Operators that no other language has, as `scan/operators.rs` lists the shared ones.
    fn own_operators(&self) -> &'static [(&'static str, u8)] {
        &[]
    }

    // Declarations.

    fn functions(&self, tokens: &Tokens) -> Vec<Function>;

    /// The container whose declaration begins at `at`, if one does.
    fn container(&self, tokens: &Tokens, at: usize) -> Option<Container>;

    /// The tokens that are the names which one parameter declares.
    fn parameter_names(&self, tokens: &Tokens, parameter: Range<usize>) -> Vec<usize>;

    /// The local variables whose declaration begins at `at`, if one does.
    fn locals(&self, tokens: &Tokens, at: usize) -> Option<Vec<Variable>>;

    /// Whether the `=` that follows these words of a statement is part of a declaration.
    fn is_declaration(&self, words_before: &[&str]) -> bool;

    // Calls.

    /// Whether the name at `at` is used in a way that could mean this function.
    fn may_mean(
        &self,
        outline: &Outline<'_>,
        variables: &Variables<'_>,
        at: usize,
        function: &Function,
    ) -> bool;

    /// Whether a function that is declared inside another may run without being called by name.
    fn runs_nested_functions(&self) -> bool;

    // Statements.

    /// The index of the first token after the statement that begins at `start`.
    fn end_of_statement(&self, tokens: &Tokens, start: usize) -> usize;

    /// Whether the body of an `if`, an `else` or a loop begins at `at` without a brace.
    fn begins_bare_body(&self, tokens: &Tokens, at: usize) -> bool;

    /// Whether the statement's value becomes the value of its block.
    fn gives_value(&self, tokens: &Tokens, statement: &Shape<'_>) -> bool;

    // What a token does.

    fn is_loop_keyword(&self, tokens: &Tokens, at: usize) -> bool;

    /// Gives a test for whether the word at an index is a call that does a loop's work.
    fn looping_calls<'a>(&self, outline: &'a Outline<'a>) -> Box<dyn Fn(usize) -> bool + 'a>;

    /// Whether the token prints, or adds to a text that may be printed later.
    fn prints(&self, outline: &Outline<'_>, at: usize) -> bool;

    /// Whether the bracket at `open` holds arguments that can only be printed, or become the
    /// message of a crash.
    fn holds_printed_arguments(&self, tokens: &Tokens, open: usize) -> bool;

    /// The variables that a literal reads, as Rust's `"{row}"` does.
    fn names_in_literal<'a>(&self, literal: &'a str) -> Vec<&'a str>;

    /// Whether the token returns from its function, or throws.
    fn leaves_function(&self, outline: &Outline<'_>, at: usize) -> bool;

    /// If the token is forbidden: what to call it, and why it is not allowed.
    fn forbidden(&self, outline: &Outline<'_>, at: usize) -> Option<(String, &'static str)>;

    // The contract.

    /// Whether the source plainly is a solution to the contract.
    fn is_solution(&self, tokens: &Tokens, contract: &Contract) -> bool;

    /// The functions that could be the one that the grader calls, by their indexes in the outline.
    fn solver_candidates(&self, outline: &Outline<'_>, contract: &Contract) -> Vec<usize>;

    /// Ranks a candidate against the others. The first `true` that another lacks wins.
    fn rank_solver(&self, outline: &Outline<'_>, function: &Function, merits: Merits) -> [bool; 4];

    /// Whether that ranking decides which function runs, so that the student should be told.
    fn ranking_decides_solver(&self) -> bool;
}
