//! The calls that do a loop's work without a loop's keyword.

use std::collections::HashMap;

use crate::scan::{Outline, Tokens};

/// Methods that run a closure on each item of an iterator or a collection.
const RUNS_A_CLOSURE: &[&str] = &[
    "for_each",
    "try_for_each",
    "any",
    "all",
    "fold",
    "try_fold",
    "rfold",
    "try_rfold",
    "reduce",
    "find_map",
    "filter_map",
    "flat_map",
    "map_while",
    "skip_while",
    "take_while",
    "position",
    "rposition",
    "partition",
    "min_by_key",
    "max_by_key",
    "retain",
    "retain_mut",
    "fill_with",
    "resize_with",
];
/// Methods that gather all of an iterator's items. They take no argument.
const GATHERS: &[&str] = &["collect", "sum", "product"];
/// Functions whose iterator runs a closure again and again, however it is then used up.
const GENERATORS: &[&str] = &["successors", "from_fn", "repeat_with"];
/// Methods that loop only when they are called on an iterator, since `Option`, `str` or a number
/// has them too. `last` and `count` are left out. On their own they only look at a collection, and
/// a closure earlier in the chain is reported anyway.
const ON_AN_ITERATOR: &[&str] = &[
    "map", "filter", "find", "rfind", "min", "max", "min_by", "max_by", "flatten", "inspect",
    "scan", "unzip",
];
const MAKES_AN_ITERATOR: &[&str] = &[
    "iter",
    "iter_mut",
    "into_iter",
    "chars",
    "char_indices",
    "bytes",
    "lines",
    "split",
    "split_whitespace",
    "windows",
    "chunks",
    "drain",
    "keys",
    "values",
    "rev",
    "enumerate",
    "skip",
    "chain",
    "peekable",
    "step_by",
    "cycle",
    "fuse",
];
const KEEPS_AN_ITERATOR: &[&str] = &[
    "map", "filter", "flatten", "inspect", "scan", "copied", "cloned", "clone", "zip", "take",
    "by_ref",
];
const ITERATOR_FUNCTIONS: &[&str] = &[
    "from_fn",
    "successors",
    "repeat",
    "repeat_n",
    "repeat_with",
    "once",
    "zip",
    "chain",
    "into_iter",
];

/// How many calls and names are followed back from a method to learn what it is called on.
const MOST_FOLLOWED: usize = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Evident {
    Iterator,
    Array,
    Other,
}

pub struct Iterators<'a> {
    outline: &'a Outline<'a>,
    tokens: &'a Tokens,
    /// Where each name is declared: before a `:`, or after a `let`.
    declarations: HashMap<&'a str, Vec<usize>>,
}

impl<'a> Iterators<'a> {
    pub fn of(outline: &'a Outline<'a>) -> Self {
        let tokens = &outline.tokens;
        let mut declarations: HashMap<&str, Vec<usize>> = HashMap::new();
        for at in (0..tokens.len()).filter(|&at| tokens.is_word(at)) {
            let is_typed = tokens.is(at + 1, ":") && !tokens.is(at + 2, ":");
            if is_typed
                || matches!(tokens.before(at, 1), "let" | "mut" | "type") && tokens.is(at + 1, "=")
            {
                declarations.entry(tokens.text(at)).or_default().push(at);
            }
        }
        Self { outline, tokens, declarations }
    }

    /// Whether the word at `at` is a call that loops.
    pub fn loops_at(&self, at: usize) -> bool {
        let (tokens, name) = (self.tokens, self.tokens.text(at));
        let is_own = self.outline.defines(name);
        let is_method = tokens.is_member(at);
        let is_call = tokens.is_call(at);

        // The arguments tell `Iterator::position(test)` from `Cursor::position()`.
        let is_empty = tokens.matches(at + 1, &["(", ")"]);
        let always_loops = RUNS_A_CLOSURE.contains(&name) && !is_empty
            || GATHERS.contains(&name) && (is_empty || !is_method || tokens.is(at + 1, ":"));
        let runs_through = always_loops || ON_AN_ITERATOR.contains(&name);
        if !is_call {
            false
        } else if !is_own && !is_method && GENERATORS.contains(&name) {
            matches!(tokens.before(at, 3), "iter" | "array") || tokens.before(at, 1) != ":"
        } else if tokens.ends_a_path(at) {
            let owner = tokens.before(at, if tokens.before(at, 3) == ">" { 4 } else { 3 });
            runs_through && owner.ends_with("Iterator")
                || !is_own && matches!((owner, name), ("Vec", "retain") | (_, "from_iter"))
        } else if is_method && name == "extend" {
            self.value_ending_at(tokens.partner(at + 1) - 1, MOST_FOLLOWED) == Evident::Iterator
        } else if is_method && runs_through {
            always_loops && !is_own
                || match self.value_ending_at(at.wrapping_sub(2), MOST_FOLLOWED) {
                    Evident::Iterator => true,
                    Evident::Array => name == "map",
                    Evident::Other => false,
                }
        } else {
            false
        }
    }

    /// What the expression whose last token is `last` evidently is.
    fn value_ending_at(&self, last: usize, depth_left: usize) -> Evident {
        let (tokens, open) = (self.tokens, self.tokens.partner(last));
        let follows_a_value = || {
            let is_keyword = matches!(
                tokens.before(open, 1),
                "return" | "in" | "if" | "match" | "else" | "mut" | "break"
            );
            tokens.is_word(open.wrapping_sub(1)) && !is_keyword
                || matches!(tokens.before(open, 1), ")" | "]" | "?")
        };
        match tokens.text(last) {
            _ if depth_left == 0 => Evident::Other,
            "]" if follows_a_value() || tokens.before(open, 2) == "vec" => Evident::Other,
            "]" => Evident::Array,
            ")" if follows_a_value() => self.value_of_call(open - 1, depth_left - 1),
            ")" if self.is_range(open + 1, last) => Evident::Iterator,
            ")" => self.value_ending_at(last.wrapping_sub(1), depth_left - 1),
            _ if tokens.is_word(last) => self.value_of_name(last, depth_left - 1),
            _ => Evident::Other,
        }
    }

    fn is_range(&self, first: usize, end: usize) -> bool {
        self.tokens
            .siblings(first)
            .take_while(|&at| at < end)
            .any(|at| self.tokens.matches(at, &[".", "."]))
    }

    fn value_of_call(&self, at: usize, depth_left: usize) -> Evident {
        let (tokens, name) = (self.tokens, self.tokens.text(at));
        let is_method = tokens.before(at, 1) == ".";
        let is_on_option = tokens.before(at, 3) == "Option";
        let makers = if is_method || is_on_option { MAKES_AN_ITERATOR } else { ITERATOR_FUNCTIONS };
        if self.outline.defines(name) {
            let function = self.outline.functions.iter().find(|function| function.name == name);
            // The return type begins with an arrow.
            function.map_or(Evident::Other, |function| {
                self.value_of_type(function.returns.start + 2, depth_left)
            })
        } else if makers.contains(&name) {
            Evident::Iterator
        } else if is_method && (KEEPS_AN_ITERATOR.contains(&name) || name == "each_ref") {
            self.value_ending_at(at.wrapping_sub(2), depth_left)
        } else {
            Evident::Other
        }
    }

    /// What a variable evidently holds. It goes by the nearest declaration above it in the same
    /// function, or else by one outside any function.
    fn value_of_name(&self, at: usize, depth_left: usize) -> Evident {
        let tokens = self.tokens;
        let declared = self.declarations.get(tokens.text(at)).map_or(&[][..], Vec::as_slice);
        let is_member = matches!(tokens.before(at, 1), "." | ":");
        let function =
            self.outline.owner(at).filter(|_| !is_member).map_or(at, |function| function.at);
        let above = &declared[..declared.partition_point(|&other| other < at)];
        let local = above.last().filter(|&&other| other > function);
        let is_constant = tokens.text(at).starts_with(char::is_uppercase);
        let is_global =
            |other: &&usize| is_constant || is_member && self.outline.owner(**other).is_none();
        let Some(&name) = local.or(declared.iter().take(MOST_FOLLOWED).find(is_global)) else {
            return Evident::Other;
        };
        match tokens.seek(name, &[";"]) {
            _ if tokens.is(name + 1, ":") || tokens.before(name, 1) == "type" => {
                self.value_of_type(name + 2, depth_left)
            }
            Some(end) if self.is_range(name, end) => Evident::Iterator,
            Some(end) => self.value_ending_at(end - 1, depth_left),
            None => Evident::Other,
        }
    }

    fn value_of_type(&self, at: usize, depth_left: usize) -> Evident {
        match self.tokens.text(at) {
            _ if depth_left == 0 => Evident::Other,
            "&" | "mut" | "impl" | "dyn" | "" => self.value_of_type(at + 1, depth_left - 1),
            "[" => Evident::Array,
            "Iterator" | "Range" => Evident::Iterator,
            name if name.starts_with(char::is_uppercase) => self.value_of_name(at, depth_left - 1),
            _ => Evident::Other,
        }
    }
}
