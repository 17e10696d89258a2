//! Which of a source's functions call which.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use itertools::Itertools;

use super::variables::Variables;
use super::{Function, Outline, Tokens};

/// Only this many functions of one name are told apart, so that no source makes the rules slow.
const MOST_NAMESAKES: usize = 32;
/// Any further functions are taken to recurse, for the same reason.
const MOST_FOLLOWED: usize = 200;

/// A function is known here by its index in the outline.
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

    /// The roots and all that they call, directly or not. A function for which `stops` is true is
    /// not entered.
    pub fn reach(&self, roots: &[usize], stops: impl Fn(usize) -> bool) -> HashSet<usize> {
        reachable_from(roots.iter().copied(), |caller| {
            self.callees[caller].iter().copied().filter(|&callee| !stops(callee))
        })
    }

    /// The functions that contain a token for which `holds` is true, and all that call them.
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

/// Tells whether a token is in one of the functions `roots`, or in one that they lead to.
pub fn reached_from<'a>(
    outline: &'a Outline<'a>,
    roots: &[usize],
) -> impl Fn(usize) -> bool + use<'a> {
    let reached = Calls::of(outline, &Variables::of(outline)).reach(roots, |_| false);
    move |at| outline.owner_index(at).is_some_and(|owner| reached.contains(&owner))
}

/// The tokens that belong to the function `root`: its own, its helpers', and those of the fields and
/// constants that these name. None of the `others` counts as a helper.
pub fn part_of(outline: &Outline<'_>, root: usize, others: &[usize]) -> HashSet<usize> {
    let Outline { tokens, functions, .. } = outline;
    let variables = Variables::of(outline);
    let reached = Calls::of(outline, &variables).reach(&[root], |callee| others.contains(&callee));
    let mut part: HashSet<usize> =
        reached.iter().flat_map(|&index| functions[index].at..functions[index].body.end).collect();
    let named: HashSet<&str> = part
        .iter()
        .filter(|&&at| tokens.is_word(at) && variables.at(at).is_none())
        .map(|&at| tokens.text(at))
        .collect();
    let outside = (0..tokens.len()).filter(|&at| outline.owner_index(at).is_none()).collect_vec();
    for declaration in outside.split_inclusive(|&at| matches!(tokens.text(at), ";" | "{" | "}")) {
        let is_named = declared_in(tokens, declaration).any(|name| named.contains(name));
        if is_named || declaration.iter().any(|at| part.contains(at) && !tokens.is(*at, "}")) {
            part.extend(declaration);
        }
    }
    part
}

/// The names of the fields or constants that these tokens declare, and perhaps a few other words.
fn declared_in<'a>(tokens: &'a Tokens, declaration: &'a [usize]) -> impl Iterator<Item = &'a str> {
    let has_type_after =
        |&at: &usize| tokens.is(at + 1, ":") && !tokens.is(at + 2, ":") && tokens.is_word(at);
    let is_rust =
        declaration.iter().any(has_type_after) && !declaration.iter().any(|&at| tokens.is(at, "?"));
    let ends_a_name = |at: usize| {
        (at + 1..).map(|next| tokens.text(next)).find(|text| !matches!(*text, "[" | "]"))
    };
    let declares = move |at: &&usize| match is_rust {
        true => has_type_after(at),
        false => {
            tokens.is_word(**at)
                && tokens.before(**at, 1) != "<"
                && matches!(ends_a_name(**at), Some("=" | ";" | ","))
                && !tokens.is_member(**at)
        }
    };
    declaration.iter().filter(declares).map(|&at| tokens.text(at))
}

/// Whether the function `root` or a helper names a field or a static, in which one call could leave
/// something for the next. A literal with a name in capitals is taken to be a constant.
pub fn may_keep_state(outline: &Outline<'_>, root: usize) -> bool {
    if !outline.source.language.dialect().declares_state {
        return true;
    }
    let (tokens, is_reached) = (&outline.tokens, reached_from(outline, &[root]));
    let methods = || outline.functions.iter().filter(|each| each.parameters.is_some());
    let outside = (0..tokens.len())
        .filter(|at| !methods().any(|each| (each.at..each.body.end).contains(at)))
        .collect_vec();
    let declarations = outside.split_inclusive(|&at| matches!(tokens.text(at), ";" | "{" | "}"));
    let variables = declarations.flat_map(|declaration| {
        let has = |word: &str| declaration.iter().any(|&at| tokens.is(at, word));
        let is_literal = has("=") && !has("new") && !has("(") && (has("final") || !has("static"));
        declared_in(tokens, declaration)
            .filter(move |name| !is_literal || name.contains(char::is_lowercase))
    });
    let names: HashSet<&str> = variables.chain(["static"]).collect();
    (0..tokens.len()).any(|at| names.contains(tokens.text(at)) && is_reached(at))
}

/// The members that may call themselves by way of members alone, each by the first token of its
/// body. A macro or a constant may be on that way, but does not itself recurse.
pub fn recursive_among(
    outline: &Outline<'_>,
    calls: &Calls,
    is_member: impl Fn(&Function) -> bool,
) -> Vec<usize> {
    let functions = &outline.functions;
    let members = functions.iter().positions(|each| each.parameters.is_some() && is_member(each));
    let callees = |caller: usize| {
        calls.callees[caller].iter().copied().filter(|&callee| is_member(&functions[callee]))
    };
    let recurses = |&(place, index): &(usize, usize)| {
        place >= MOST_FOLLOWED || reachable_from(callees(index), callees).contains(&index)
    };
    members.enumerate().filter(recurses).map(|(_, index)| functions[index].body.start).collect()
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

/// The functions that the name at `at` may mean. Tokens have no types, so a method of an unknown
/// object may be any method of that name.
fn resolve(outline: &Outline<'_>, variables: &Variables<'_>, at: usize) -> Vec<usize> {
    let tokens = &outline.tokens;
    let mut meant: Vec<usize> =
        outline.named(tokens.text(at)).iter().copied().take(MOST_NAMESAKES).collect();
    let function = |index: usize| &outline.functions[index];
    if let Some(&declared) = meant.iter().find(|&&index| function(index).at == at) {
        return Vec::from_iter(outline.syntax().runs_nested_functions().then_some(declared));
    }
    meant.retain(|&index| outline.syntax().may_mean(outline, variables, at, function(index)));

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
