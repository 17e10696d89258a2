//! Which function of a submission the grader calls.

use super::Outline;
use super::calls::Calls;
use super::outline::Function;
use super::variables::Variables;
use crate::contract::Contract;

/// More candidates than this are not weighed, which keeps the choice quick.
const MOST_CANDIDATES: usize = 16;

pub struct Solver<'a> {
    outline: &'a Outline<'a>,
    /// Indexes in the outline: the function that is called, and others that could have been.
    pub function: usize,
    passed_over: Vec<usize>,
}

/// What speaks for or against one candidate.
#[derive(Clone, Copy)]
pub struct Merits {
    /// It changes the input or an array, itself or through what it calls. An empty stub does not.
    pub changes_input: bool,
    /// Another candidate calls it, and is not called back.
    pub is_helper: bool,
}

impl<'a> Solver<'a> {
    /// A file may hold drafts beside the solution. The language ranks them, and the best is taken.
    pub fn of(outline: &'a Outline<'a>, contract: &Contract) -> Option<Self> {
        let (tokens, syntax) = (&outline.tokens, outline.syntax());
        let mut candidates = syntax.solver_candidates(outline, contract);
        candidates.truncate(MOST_CANDIDATES);
        if let [function] = candidates[..] {
            return Some(Self { outline, function, passed_over: Vec::new() });
        }
        let calls = Calls::of(outline, &Variables::of(outline));
        let changing = calls.reaching(outline, |at| {
            tokens.is_use_of(at, contract.changing_methods)
                || tokens.matches(at, &["]", "="]) && !tokens.is(at + 2, "=")
        });
        let reach: Vec<_> =
            candidates.iter().map(|&index| calls.reach(&[index], |_| false)).collect();
        let merit = |&place: &usize| {
            let (index, function) = (candidates[place], &outline.functions[candidates[place]]);
            let is_helper = candidates
                .iter()
                .zip(&reach)
                .any(|(other, reached)| reached.contains(&index) && !reach[place].contains(other));
            let merits = Merits { changes_input: changing.contains(&index), is_helper };
            syntax.rank_solver(outline, function, merits)
        };
        // Of equals, the first is taken.
        let best = (0..candidates.len()).rev().max_by_key(merit)?;
        let passed_over = candidates.iter().copied().filter(|other| !reach[best].contains(other));
        Some(Self { outline, function: candidates[best], passed_over: passed_over.collect() })
    }

    /// The class that it is in, or `None` for a method outside any class.
    pub fn class(&self) -> Option<&str> {
        self.outline.container_name(self.outline.functions[self.function].at)
    }

    pub fn name(&self) -> &str {
        &self.outline.functions[self.function].name
    }

    pub fn parameter_count(&self) -> usize {
        self.outline.functions[self.function].parameters.as_ref().map_or(0, Vec::len)
    }

    /// A sentence that says which function ran, if gretel had to choose.
    pub fn note(&self) -> Option<String> {
        let describe = |&index: &usize| {
            let Function { name, at, .. } = &self.outline.functions[index];
            let class = self.outline.container_name(*at).map(|class| format!("{class}."));
            let line = self.outline.line_of(*at);
            format!("`{}{name}` (line {line})", class.unwrap_or_default())
        };
        let others: Vec<String> = self.passed_over.iter().map(describe).collect();
        (self.outline.syntax().ranking_decides_solver() && !others.is_empty()).then(|| {
            format!(
                "The file has more than one solver. gretel graded {}, and not {}.",
                describe(&self.function),
                others.join(" or ")
            )
        })
    }
}
