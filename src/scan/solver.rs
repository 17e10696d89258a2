//! Which function of a submission the grader calls.

use super::calls::Calls;
use super::outline::Function;
use super::variables::Variables;
use super::{Language, Outline};
use crate::maze::Kind;

/// The handout's name comes first. The other is that of the exercise it is based on.
pub const JAVA_ESCAPE_METHODS: [&str; 2] = ["solve", "escapeMaze"];
/// More candidates than this are not weighed, which keeps the choice quick.
const MOST_CANDIDATES: usize = 16;

pub struct Solver<'a> {
    outline: &'a Outline<'a>,
    /// Indexes in the outline: the function that is called, and others that could have been.
    pub(super) function: usize,
    passed_over: Vec<usize>,
}

impl<'a> Solver<'a> {
    /// A file may hold drafts beside the solution. The choice goes to a function that marks cells,
    /// then to one that no other candidate calls, then to one in the file's main class or type.
    pub fn of(outline: &'a Outline<'a>, kind: Kind) -> Option<Self> {
        let tokens = &outline.tokens;
        let candidates = candidates(outline, kind);
        if let [function] = candidates[..] {
            return Some(Self { outline, function, passed_over: Vec::new() });
        }
        let calls = Calls::of(outline, &Variables::of(outline));
        let marking = calls.reaching(outline, |at| {
            matches!(tokens.text(at), "setSquare" | "setExplored")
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
            let container = outline.container(function.at);
            let is_main = |&main: &usize| {
                outline.container_name(outline.functions[main].at)
                    == outline.container_name(function.at)
            };
            match outline.source.language {
                Language::Rust => [
                    container.is_some_and(|container| container.implements.is_some()),
                    container.is_some_and(|container| container.name == "Solution"),
                    !is_helper,
                    false,
                ],
                Language::Java => [
                    marking.contains(&index),
                    !is_helper,
                    container.is_none_or(|container| container.is_public),
                    outline.named("main").iter().any(is_main),
                ],
            }
        };
        // Of equals, the first is taken.
        let best = (0..candidates.len()).rev().max_by_key(merit)?;
        let passed_over = candidates.iter().copied().filter(|other| !reach[best].contains(other));
        Some(Self { outline, function: candidates[best], passed_over: passed_over.collect() })
    }

    /// `None` for a bare method.
    pub fn class(&self) -> Option<&str> {
        self.outline.container_name(self.outline.functions[self.function].at)
    }

    pub fn name(&self) -> &str {
        &self.outline.functions[self.function].name
    }

    pub fn parameter_count(&self) -> usize {
        self.outline.functions[self.function].parameters.as_ref().map_or(0, Vec::len)
    }

    /// Says which Java method ran, if there was a choice. In Rust the trait leaves none.
    pub fn note(&self) -> Option<String> {
        let Outline { source, tokens, functions, .. } = self.outline;
        let describe = |&index: &usize| {
            let Function { name, at, .. } = &functions[index];
            let class = self.outline.container_name(*at).map(|class| format!("{class}."));
            let line = source.line_at(tokens.span(*at, *at).start);
            format!("`{}{name}` (line {line})", class.unwrap_or_default())
        };
        let others: Vec<String> = self.passed_over.iter().map(describe).collect();
        (source.language == Language::Java && !others.is_empty()).then(|| {
            format!(
                "The file has more than one solver. gretel graded {}, and not {}.",
                describe(&self.function),
                others.join(" or ")
            )
        })
    }
}

fn candidates(outline: &Outline<'_>, kind: Kind) -> Vec<usize> {
    let names: &[&str] = match (outline.source.language, kind) {
        (Language::Rust, Kind::HanselGretel) => &["take_step"],
        (Language::Rust, Kind::Escape) => &["solve"],
        (Language::Java, Kind::HanselGretel) => &["takeStep"],
        (Language::Java, Kind::Escape) => &JAVA_ESCAPE_METHODS,
    };
    let named = names.iter().flat_map(|name| outline.named(name)).copied();
    let is_callable = |&index: &usize| {
        outline.source.language == Language::Rust
            || has_java_signature(outline, &outline.functions[index], kind)
    };
    named.filter(is_callable).take(MOST_CANDIDATES).collect()
}

/// The parameters may come in any order. Within `class Maze`, the maze may be `this`.
fn has_java_signature(outline: &Outline<'_>, function: &Function, kind: Kind) -> bool {
    let tokens = &outline.tokens;
    let parameters = function.parameters.as_deref().unwrap_or_default();
    let count = |element: &str, dimensions: usize| {
        let has_type = |parameter: &&std::ops::Range<usize>| {
            let words = || (*parameter).clone().map(|at| tokens.text(at));
            words().any(|word| word == element)
                && words().all(|word| word != "<")
                && words().filter(|&word| word == "[").count() == dimensions
        };
        parameters.iter().filter(has_type).count()
    };
    count("int", 0) == 2
        && match (kind, parameters.len()) {
            (Kind::HanselGretel, 4) => count("boolean", 2) == 2,
            (Kind::Escape, 3) => count("Maze", 0) == 1,
            (Kind::Escape, 2) => outline.container_name(function.at) == Some("Maze"),
            _ => false,
        }
}
