//! Which of a source's functions call which.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use super::outline::Function;
use super::variables::Variables;
use super::{Language, Outline};

/// How many functions of one name are told apart, which keeps the rules linear.
const MOST_NAMESAKES: usize = 32;

/// Functions go by their indexes in the outline.
pub struct Calls {
    /// For each token that names a function, those that it may mean.
    targets: HashMap<usize, Vec<usize>>,
    callees: Vec<Vec<usize>>,
}

impl Calls {
    pub fn of(outline: &Outline<'_>, variables: &Variables<'_>) -> Self {
        let mut targets: HashMap<usize, Vec<usize>> = HashMap::new();
        let mut callees: Vec<Vec<usize>> = vec![Vec::new(); outline.functions.len()];
        for at in (0..outline.tokens.len()).filter(|&at| outline.defines(outline.tokens.text(at))) {
            if let Some(caller) = outline.owner_index(at) {
                let meant = resolve(outline, variables, at);
                callees[caller].extend(&meant);
                targets.insert(at, meant);
            }
        }
        Self { targets, callees }
    }

    /// The functions that the token may mean.
    pub fn targets(&self, at: usize) -> &[usize] {
        self.targets.get(&at).map_or(&[], Vec::as_slice)
    }

    /// The roots and all that they call, without entering a function that `stops`.
    pub fn reach(&self, roots: &[usize], stops: impl Fn(usize) -> bool) -> HashSet<usize> {
        reachable_from(roots.iter().copied(), |caller| {
            self.callees[caller].iter().copied().filter(|&callee| !stops(callee))
        })
    }

    /// The functions that have a token for which `holds`, or that reach one that has.
    pub fn reaching(&self, outline: &Outline<'_>, holds: impl Fn(usize) -> bool) -> HashSet<usize> {
        let mut callers: Vec<Vec<usize>> = vec![Vec::new(); self.callees.len()];
        for (caller, callees) in self.callees.iter().enumerate() {
            callees.iter().for_each(|&callee| callers[callee].push(caller));
        }
        let holding = (0..outline.tokens.len()).filter(|&at| holds(at));
        reachable_from(holding.filter_map(|at| outline.owner_index(at)), |callee| {
            callers[callee].iter().copied()
        })
    }
}

/// The roots, and all that `next` leads to from them.
pub fn reachable_from<T: Copy + Eq + Hash, Next: IntoIterator<Item = T>>(
    roots: impl IntoIterator<Item = T>,
    next: impl Fn(T) -> Next,
) -> HashSet<T> {
    let mut pending: Vec<T> = roots.into_iter().collect();
    let mut found = HashSet::new();
    while let Some(item) = pending.pop() {
        if found.insert(item) {
            pending.extend(next(item));
        }
    }
    found
}

/// Tokens have no types, so a method of an unknown object may be any method of that name.
fn resolve(outline: &Outline<'_>, variables: &Variables<'_>, at: usize) -> Vec<usize> {
    let tokens = &outline.tokens;
    let mut meant: Vec<usize> =
        outline.named(tokens.text(at)).iter().copied().take(MOST_NAMESAKES).collect();
    let function = |index: usize| &outline.functions[index];
    if let Some(&declared) = meant.iter().find(|&&index| function(index).at == at) {
        // The methods of an anonymous class are run by whatever it is handed to.
        return Vec::from_iter((outline.source.language == Language::Java).then_some(declared));
    }
    meant.retain(|&index| fits(outline, variables, at, function(index)));

    let is_path = tokens.ends_a_path(at);
    let qualifier = match (is_path, tokens.is_member(at)) {
        (true, _) => Some(tokens.before(at, 3)),
        (false, true) => Some(tokens.before(at, 2)),
        (false, false) => None,
    };
    let is_in =
        |name: Option<&str>, index: usize| outline.container_name(function(index).at) == name;
    let nearest: Vec<usize> = match qualifier {
        Some("self" | "Self" | "this") => meant
            .iter()
            .copied()
            .filter(|&index| is_in(outline.container_name(at), index))
            .collect(),
        Some(name) if is_library_type(outline, name) => return Vec::new(),
        Some(name) => meant.iter().copied().filter(|&index| is_in(Some(name), index)).collect(),
        None => in_innermost_scope(outline, at, &meant),
    };
    if nearest.is_empty() { meant } else { nearest }
}

/// Whether the way that the name is used at `at` suits the function.
fn fits(outline: &Outline<'_>, variables: &Variables<'_>, at: usize, function: &Function) -> bool {
    let tokens = &outline.tokens;
    let is_call = tokens.is_call(at);
    match (outline.source.language, &function.parameters) {
        (Language::Rust, _) if tokens.is_member(at) => is_call && outline.takes_self(function),
        (Language::Rust, None) if tokens.is(at + 1, "!") => true,
        (Language::Rust, Some(_)) if tokens.matches(at + 1, &["!", "("]) => false,
        (Language::Rust, _) if tokens.ends_a_path(at) => true,
        (Language::Rust, _) | (Language::Java, None) => {
            let is_field_name = tokens.is(at + 1, ":") && !is_call;
            variables.at(at).is_none() && !is_field_name
        }
        (Language::Java, Some(parameters)) if tokens.is(at + 1, "(") => {
            let takes_any_number = parameters
                .last()
                .is_some_and(|last| last.clone().any(|at| tokens.matches(at, &[".", "."])));
            // A comma within `<…>` is not between two arguments.
            let has_generics = || tokens.siblings(at + 2).any(|at| tokens.is(at, "<"));
            takes_any_number || tokens.arguments(at + 1).len() == parameters.len() || has_generics()
        }
        (Language::Java, Some(_)) => tokens.ends_a_path(at),
    }
}

/// Whether it is a name such as `Vec` or `Math`, and not a variable, a constant or a type parameter.
fn is_library_type(outline: &Outline<'_>, name: &str) -> bool {
    name.starts_with(char::is_uppercase)
        && name.contains(char::is_lowercase)
        && !outline.has_container(name)
}

/// Of the functions that a bare name can see, those that are declared closest around it.
fn in_innermost_scope(outline: &Outline<'_>, at: usize, functions: &[usize]) -> Vec<usize> {
    let tokens = &outline.tokens;
    let scope_start = |&index: &usize| {
        let name = outline.functions[index].at;
        let needs_path = outline.container(name).is_some_and(|container| {
            container.needs_path && tokens.opener(name) == Some(container.body.start - 1)
        });
        let start = tokens.opener(name).unwrap_or(0);
        (!needs_path && (start..tokens.end_of_group(name)).contains(&at)).then_some(start)
    };
    let innermost = functions.iter().filter_map(scope_start).max();
    functions
        .iter()
        .filter(|index| innermost.is_some() && scope_start(index) == innermost)
        .copied()
        .collect()
}
