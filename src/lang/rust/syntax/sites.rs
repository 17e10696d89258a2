//! Where a Rust program could choose among several texts.

use std::ops::Range;

use crate::scan::{Function, Outline, Role, Site, Tokens};

/// What is nested more deeply has no sites.
const DEEPEST: usize = 40;
/// These begin an item, or something that has no value to change.
const NO_SITES: [&str; 17] = [
    "fn",
    "use",
    "const",
    "static",
    "struct",
    "enum",
    "impl",
    "type",
    "macro_rules",
    "#",
    "break",
    "continue",
    "panic",
    "todo",
    "unreachable",
    "unimplemented",
    "assert",
];

pub fn in_function(outline: &Outline<'_>, function: &Function) -> Vec<Site> {
    let result = match type_of(outline, function.at) {
        _ if function.returns.is_empty() => Role::Statement,
        typed => Role::Value(typed),
    };
    let mut finder = Finder { outline, result: &result, sites: Vec::new(), depth: 0 };
    // A `const fn` cannot ask which variant is to run.
    if outline.tokens.before(function.at, 2) != "const" {
        finder.sites.push(Site::gap(function.body.start));
        finder.block(function.body.clone(), &result);
    }
    finder.sites
}

pub fn type_of(outline: &Outline<'_>, name: usize) -> Option<String> {
    let tokens = &outline.tokens;
    let typed = match outline.functions.iter().find(|function| function.at == name) {
        Some(function) => function.returns.start + 2..function.returns.end,
        None if tokens.is(name + 1, ":") => name + 2..end_of_type(tokens, name + 2),
        None => return None,
    };
    let is_plain = !typed.is_empty() && !typed.clone().any(|at| tokens.is(at, "impl"));
    is_plain.then(|| outline.text_of(typed).to_owned())
}

fn end_of_type(tokens: &Tokens, start: usize) -> usize {
    let mut depth = 0;
    let is_end = |&at: &usize| {
        depth += i32::from(tokens.is(at, "<")) - i32::from(tokens.is(at, ">"));
        depth <= 0 && matches!(tokens.text(at), "," | "=" | ";" | "|")
    };
    tokens.siblings(start).find(is_end).unwrap_or(tokens.end_of_group(start))
}

struct Finder<'a> {
    outline: &'a Outline<'a>,
    /// The role of what the function returns.
    result: &'a Role,
    sites: Vec<Site>,
    depth: usize,
}

impl Finder<'_> {
    /// The block's value has the role `last`.
    fn block(&mut self, block: Range<usize>, last: &Role) {
        let (tokens, mut start) = (&self.outline.tokens, block.start);
        while start < block.end {
            let end = self.outline.statement_from(start).end;
            if tokens.is(start, "let") {
                let sign = tokens.seek(start, &["=", ";"]).filter(|&at| tokens.is(at, "="));
                let name = tokens.seek(start, &[":", "="]).map_or(start, |colon| colon - 1);
                let role = Role::Value(type_of(self.outline, name));
                sign.into_iter().for_each(|sign| self.expression(sign + 1..end - 1, &role));
            } else {
                let is_value = end >= block.end && !tokens.is(end - 1, ";");
                self.expression(start..end, if is_value { last } else { &Role::Statement });
            }
            start = end;
        }
    }

    fn expression(&mut self, whole: Range<usize>, role: &Role) {
        let (tokens, Range { start, end }) = (&self.outline.tokens, whole.clone());
        let head = tokens.text(start);
        if whole.is_empty() || self.depth >= DEEPEST || NO_SITES.contains(&head) || head == ";" {
            return;
        }
        let end = end - usize::from(tokens.is(end - 1, ";"));
        let open = tokens.seek(start, &["{"]).filter(|&open| open < end && tokens.is(end - 1, "}"));
        self.depth += 1;
        match (head, open) {
            ("return", _) => self.expression(start + 1..end, self.result),
            ("{", Some(open)) => self.block(tokens.inside(open), role),
            ("if", Some(open)) => {
                self.header(start + 1..open);
                self.block(tokens.inside(open), role);
                self.expression(tokens.partner(open) + 2..end, role);
            }
            ("match", Some(open)) => {
                self.subject(start + 1..open);
                self.arms(tokens.inside(open), role);
            }
            ("while" | "for" | "loop", Some(open)) => {
                self.header(start + 1..open);
                self.sites.push(Site::gap(open + 1));
                self.block(tokens.inside(open), &Role::Statement);
            }
            // No two closures have one type, so the choice must stand inside.
            ("|" | "move", _) => {
                let mut bars = tokens.siblings(start).filter(|&at| tokens.is(at, "|"));
                let body =
                    bars.nth(1).map(|bar| bar + 1).filter(|&at| !tokens.matches(at, &["-", ">"]));
                body.or(open)
                    .into_iter()
                    .for_each(|body| self.expression(body..end, &Role::Value(None)));
            }
            // The `else` of a `let`.
            _ if tokens.seek(start, &["else"]).is_some_and(|at| at < end)
                && tokens.seek(start, &["if"]).is_none_or(|at| at >= end) => {}
            _ => self.sites.push(Site { tokens: whole, role: role.clone() }),
        }
        self.depth -= 1;
    }

    /// What follows an `if`, a `while` or a `for`.
    fn header(&mut self, header: Range<usize>) {
        let tokens = &self.outline.tokens;
        let find = |word: &str| tokens.seek(header.start, &[word]).filter(|&at| at < header.end);
        match (find("let"), find("in")) {
            (None, None) => self.expression(header, &Role::Condition),
            (None, Some(at)) => self.subject(at + 1..header.end),
            (Some(_), _) => {
                let sign = find("=").filter(|_| find("&").is_none());
                sign.into_iter().for_each(|at| self.subject(at + 1..header.end));
            }
        }
    }

    /// What is matched or looped over. A choice would move a mere variable.
    fn subject(&mut self, subject: Range<usize>) {
        if subject.len() > 2 {
            self.expression(subject, &Role::Value(None));
        }
    }

    fn arms(&mut self, arms: Range<usize>, role: &Role) {
        let (tokens, mut start) = (&self.outline.tokens, arms.start);
        while let Some(arrow) = tokens.siblings(start).find(|&at| tokens.matches(at, &["=", ">"])) {
            if let Some(guard) = tokens.seek(start, &["if"]).filter(|&at| at < arrow) {
                self.header(guard + 1..arrow);
            }
            let end = self.outline.statement_from(arrow + 2).end;
            self.expression(arrow + 2..end - usize::from(tokens.is(end - 1, ",")), role);
            start = end + usize::from(tokens.is(end, ","));
        }
    }
}
