//! The functions of a source, and which of them name which.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::{Complaint, Language, Source, Tokens};

const JAVA_KEYWORDS: [&str; 9] =
    ["if", "for", "while", "switch", "catch", "synchronized", "try", "new", "return"];

/// A function, a macro, or a constant (which may hold a function).
pub struct Function {
    pub name: String,
    /// The index of its name.
    pub at: usize,
    /// The tokens of its return type.
    pub returns: Range<usize>,
    pub body: Range<usize>,
}

pub struct Outline<'a> {
    pub source: &'a Source,
    pub tokens: Tokens,
    pub functions: Vec<Function>,
    /// For each token, the innermost function that it is in.
    owners: Vec<Option<usize>>,
    /// For each function's name, the names of the functions that its bodies mention.
    mentions: HashMap<String, HashSet<String>>,
}

impl<'a> Outline<'a> {
    pub fn of(source: &'a Source) -> Self {
        let tokens = Tokens::of(source);
        let function_at = match source.language {
            Language::Rust => rust_function,
            Language::Java => java_method,
        };
        let functions: Vec<Function> =
            (0..tokens.len()).filter_map(|at| function_at(&tokens, at)).collect();
        let owners = owners(&functions, tokens.len());
        let mut mentions: HashMap<String, HashSet<String>> =
            functions.iter().map(|function| (function.name.clone(), HashSet::new())).collect();
        for (at, owner) in owners.iter().enumerate() {
            // Java has no functions as values, so there a bare name is a variable.
            let is_use = source.language == Language::Rust
                || tokens.is(at + 1, "(")
                || tokens.before(at, 1) == ":";
            if let Some(owner) = owner
                && is_use
                && tokens.before(at, 1) != "fn"
                && mentions.contains_key(tokens.text(at))
            {
                mentions
                    .entry(functions[*owner].name.clone())
                    .or_default()
                    .insert(tokens.text(at).to_owned());
            }
        }
        Self { source, tokens, functions, owners, mentions }
    }

    pub fn defines(&self, name: &str) -> bool {
        self.mentions.contains_key(name)
    }

    pub fn owner(&self, at: usize) -> Option<&Function> {
        self.owners.get(at)?.map(|owner| &self.functions[owner])
    }

    /// The name of the function that holds this line.
    pub fn function_on_line(&self, line: u32) -> Option<&str> {
        let span = self.source.span_of_line(line)?;
        let mut on_line =
            (0..self.tokens.len()).filter(|&at| span.contains(&self.tokens.span(at, at).start));
        on_line.find_map(|at| self.owner(at)).map(|function| function.name.as_str())
    }

    /// The roots and all that they reach, without entering a function that `stops`.
    pub fn reach<'b>(
        &'b self,
        roots: impl IntoIterator<Item = &'b str>,
        stops: impl Fn(&str) -> bool,
    ) -> HashSet<&'b str> {
        spread(roots, |name| {
            let mentioned = self.mentions.get(name).into_iter().flatten();
            mentioned.map(String::as_str).filter(|name| !stops(name)).collect()
        })
    }

    /// The functions that have a token for which `holds`, or that reach one that has.
    pub fn reaching(&self, holds: impl Fn(usize) -> bool) -> HashSet<&str> {
        let mut callers: HashMap<&str, Vec<&str>> = HashMap::new();
        for (caller, mentioned) in &self.mentions {
            mentioned.iter().for_each(|name| callers.entry(name).or_default().push(caller));
        }
        let direct = (0..self.tokens.len()).filter(|&at| holds(at)).filter_map(|at| self.owner(at));
        spread(direct.map(|function| function.name.as_str()), |name| {
            callers.get(name).cloned().unwrap_or_default()
        })
    }

    /// The `calls-backtrack` rule.
    pub fn missing_backtrack(&self) -> Option<Complaint> {
        let (step, back): (&str, &[&str]) = match self.source.language {
            Language::Rust => ("take_step", &["back_track"]),
            Language::Java => ("takeStep", &["backtrack", "backTrack"]),
        };
        let function = self.functions.iter().find(|function| function.name == step)?;
        // What a macro is handed, it may call.
        let calls = self.reaching(|at| {
            back.contains(&self.tokens.text(at)) && self.tokens.before(at, 1) != "fn"
        });
        (!calls.contains(step)).then(|| {
            let message = format!("`{step}` never calls `{}`", back[0]);
            self.source.complain(
                self.tokens.span(function.at, function.at),
                &message,
                "a dead end must be handed to it",
            )
        })
    }
}

fn spread<'a>(
    roots: impl IntoIterator<Item = &'a str>,
    next: impl Fn(&str) -> Vec<&'a str>,
) -> HashSet<&'a str> {
    let mut pending: Vec<&str> = roots.into_iter().collect();
    let mut found = HashSet::new();
    while let Some(name) = pending.pop() {
        if found.insert(name) {
            pending.extend(next(name));
        }
    }
    found
}

fn owners(functions: &[Function], tokens: usize) -> Vec<Option<usize>> {
    let starts: HashMap<usize, usize> = functions
        .iter()
        .enumerate()
        .map(|(index, function)| (function.body.start, index))
        .collect();
    let mut open: Vec<usize> = Vec::new();
    let owner = |at: usize| {
        open.extend(starts.get(&at));
        while open.pop_if(|index| functions[*index].body.end <= at).is_some() {}
        open.last().copied()
    };
    (0..tokens).map(owner).collect()
}

fn rust_function(tokens: &Tokens, at: usize) -> Option<Function> {
    let name = Some(tokens.text(at)).filter(|_| tokens.is_word(at))?.to_owned();
    let block = |open: usize| open + 1..tokens.partner(open);
    let (returns, body) = match (tokens.before(at, 2), tokens.before(at, 1)) {
        (_, "fn") => {
            let open = tokens.seek(at, &["{", ";"]).filter(|&open| tokens.is(open, "{"))?;
            (tokens.partner(tokens.seek(at, &["("])?) + 1..open, block(open))
        }
        ("macro_rules", "!") => (at..at, block(at + 1)),
        (_, "const" | "static") if tokens.is(at + 1, ":") => {
            let equals =
                tokens.seek(at, &["=", ";", "{"]).filter(|&equals| tokens.is(equals, "="))?;
            (at + 2..equals, equals + 1..tokens.seek(equals, &[";"])?)
        }
        _ => return None,
    };
    Some(Function { name, at, returns, body })
}

fn java_method(tokens: &Tokens, at: usize) -> Option<Function> {
    let is_named =
        tokens.is_word(at) && tokens.is(at + 1, "(") && !JAVA_KEYWORDS.contains(&tokens.text(at));
    if !is_named || matches!(tokens.before(at, 1), "new" | "." | "record") {
        return None;
    }
    let after = tokens.partner(at + 1) + 1;
    let open = match tokens.text(after) {
        "{" => after,
        "throws" | "[" => tokens.seek(after, &["{", ";"]).filter(|&open| tokens.is(open, "{"))?,
        _ => return None,
    };
    let (returns, body) = (at.saturating_sub(1)..at, open + 1..tokens.partner(open));
    Some(Function { name: tokens.text(at).to_owned(), at, returns, body })
}
