//! The small edits that turn a reference into a wrong solver.

use std::ops::Range;

use crate::exercise::function::preconditions::throw_at;
use crate::scan::{Operator, Outline, Source, reached_from};
use crate::text::{one_line, shorten};

/// Each operator, with those that it may become.
const OPERATORS: [(&str, &[&str]); 31] = [
    ("..=", &[".."]),
    ("..", &["..="]),
    ("<<", &[">>"]),
    (">>", &["<<"]),
    ("<=", &["<", ">"]),
    (">=", &[">", "<"]),
    ("==", &["!=", "<=", ">="]),
    ("!=", &["=="]),
    ("&&", &["||"]),
    ("||", &["&&"]),
    ("++", &["--"]),
    ("--", &["++"]),
    ("+=", &["-=", "="]),
    ("-=", &["+="]),
    ("*=", &["+="]),
    ("/=", &["*="]),
    ("%=", &["/="]),
    ("<", &["<=", ">="]),
    (">", &[">=", "<="]),
    ("+", &["-"]),
    ("-", &["+"]),
    ("*", &["+"]),
    ("/", &["*"]),
    ("%", &["/"]),
    ("!", &[""]),
    ("not", &[""]),
    ("and", &["or"]),
    ("or", &["and"]),
    ("//", &["*"]),
    ("in", &["not in"]),
    ("not in", &["in"]),
];
const OPPOSITES: [(&str, &str); 6] = [
    ("true", "false"),
    ("false", "true"),
    ("True", "False"),
    ("False", "True"),
    ("min", "max"),
    ("max", "min"),
];

pub struct Edit {
    /// The first token that it changes.
    pub at: usize,
    pub span: Range<usize>,
    pub replacement: String,
    pub is_trap: bool,
}

impl Edit {
    pub fn apply(&self, source: &Source) -> Source {
        source.edited(vec![(self.span.clone(), self.replacement.clone())])
    }

    /// The end of "a solver that …".
    pub fn describe(&self, source: &Source) -> String {
        let what = match self.replacement.as_str() {
            new if new == source.language.dialect().nothing || new.is_empty() => {
                format!("lacks `{}`", self.old_text(source))
            }
            new => format!("has `{new}` for `{}`", self.old_text(source)),
        };
        format!("{what} on line {} of {}", source.line_at(self.span.start), source.name)
    }

    /// Like "line 7, `return 0;`".
    pub fn place(&self, source: &Source, names_file: bool) -> String {
        let file = if names_file { format!(" of {}", source.name) } else { String::new() };
        format!("line {}{file}, `{}`", source.line_at(self.span.start), self.old_text(source))
    }

    fn old_text(&self, source: &Source) -> String {
        one_line(&shorten(
            &Vec::from_iter(source.text[self.span.clone()].split_whitespace()).join(" "),
            50,
        ))
    }
}

/// The edits to the functions `roots`, and to all that they call. Some will not compile.
pub fn edits(outline: &Outline<'_>, roots: &[usize]) -> Vec<Edit> {
    let (tokens, is_reached) = (&outline.tokens, reached_from(outline, roots));
    let (mut edits, mut at, mut open_generics) = (Vec::new(), 0, 0);
    while at < tokens.len() {
        if !is_reached(at) {
            at += 1;
            continue;
        }
        if let Some(throw) = throw_at(tokens, at) {
            at = throw.end;
            continue;
        }
        if let Some(statement) = outline.statement_at(at) {
            open_generics = 0;
            edits.extend(dropped(outline, &statement));
        }
        let start = tokens.span(at, at).start;
        let operator = Operator::at(outline, at);
        let (old, new): (&str, Vec<String>) =
            match (tokens.text(at), operator.map(|operator| operator.text)) {
                ("<", _) if tokens.opens_generics(at) => {
                    open_generics += 1;
                    ("<", Vec::new())
                }
                (">", _) if open_generics > 0 => {
                    open_generics -= 1;
                    (">", Vec::new())
                }
                // Only a negation stands before a value. The others stand after one, or mean something else.
                (_, Some(old)) if matches!(old, "!" | "not") != tokens.follows_value(at) => {
                    let new =
                        OPERATORS.iter().filter(|(each, _)| *each == old).flat_map(|(_, new)| *new);
                    (old, new.map(|&new| new.to_owned()).collect())
                }
                (_, Some(old)) => (old, Vec::new()),
                _ => {
                    let old = &outline.source.text[tokens.span(at, at)];
                    (old, other_constants(old))
                }
            };
        edits.extend(new.into_iter().map(|replacement| Edit {
            at,
            span: start..start + old.len(),
            replacement,
            is_trap: false,
        }));
        at = operator.map_or(at + 1, |operator| operator.end);
    }
    edits
}

/// Without a declaration or a returned value, nothing would compile.
fn dropped(outline: &Outline<'_>, statement: &Range<usize>) -> Option<Edit> {
    let (tokens, nothing) = (&outline.tokens, outline.source.language.dialect().nothing);
    let (first, last) = (statement.start, statement.end - 1);
    let can_go = match tokens.text(first) {
        "if" => {
            let has_else =
                tokens.siblings(first).take_while(|&at| at < last).any(|at| tokens.is(at, "else"));
            let gives_value =
                statement.clone().any(|at| tokens.is(at, "return") && !tokens.is(at + 1, ";"))
                    || tokens.is(last, "}") && !matches!(tokens.before(last, 1), ";" | "}");
            !(has_else && gives_value && tokens.is(last + 1, "}"))
        }
        "return" => tokens.is(first + 1, ";"),
        word if word == nothing && !word.is_empty() => false,
        _ => {
            tokens.is(last, ";")
                && !tokens.is_word(first + 1)
                && !tokens.is(first + 1, "<")
                && !tokens.matches(first + 1, &["[", "]"])
                || tokens.is(first, "*")
        }
    };
    can_go.then(|| Edit {
        at: first,
        span: tokens.span(first, last),
        replacement: nothing.to_owned(),
        is_trap: false,
    })
}

fn other_constants(old: &str) -> Vec<String> {
    let digits = old.find(|ch: char| !ch.is_ascii_digit()).unwrap_or(old.len());
    if let Ok(number) = old[..digits].parse::<u64>() {
        let nearby = [number.checked_add(1), number.checked_sub(1)].into_iter().flatten();
        nearby.map(|other| format!("{other}{}", &old[digits..])).collect()
    } else if let Some(inside) = old.strip_prefix('"').filter(|inside| !inside.starts_with("\"\""))
    {
        vec![format!("\"x{inside}")]
    } else if old.len() > 2 && old.starts_with('\'') && old.ends_with('\'') {
        vec![if old == "'x'" { "'y'" } else { "'x'" }.to_owned()]
    } else {
        OPPOSITES
            .iter()
            .filter(|(word, _)| *word == old)
            .map(|(_, opposite)| (*opposite).to_owned())
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::exercise::function::mutants::{batch, traps::traps};
    use crate::lang::Language;
    use crate::testing::seeded;

    fn described(language: Language, text: &str) -> Vec<String> {
        let source = Source { name: "a".to_owned(), language, text: text.to_owned() };
        let outline = Outline::of(&source);
        let all = edits(&outline, outline.named("f"));
        all.iter().map(|edit| edit.describe(&source).replace(" on line 1 of a", "")).collect()
    }

    #[test]
    fn operators_constants_and_statements_are_edited_but_not_types_or_messages() {
        let java = "class A { int f(int n) { List<List<Integer>> a = g(); n++; return -n * 2; throw new Error(\"a\" + 1); } int unused() { return 1; } }";
        assert_eq!(
            described(Language::Java, java),
            [
                "lacks `n++;`",
                "has `--` for `++`",
                "has `+` for `*`",
                "has `3` for `2`",
                "has `1` for `2`"
            ]
        );
        let rust = "fn f(n: &u8) -> bool { let v = Vec::<u8>::new(); !v.is_empty() && *n <= m }";
        assert_eq!(
            described(Language::Rust, rust),
            ["lacks `!`", "has `||` for `&&`", "has `<` for `<=`", "has `>` for `<=`"]
        );
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn every_edit_changes_the_source(body in r#"([-+*<>=!;{}() .é1n]|if|case|not|\n  |=>|:|,|'x'|"é"){0,14}"#, language in proptest::sample::select(Vec::from_iter(Language::all()))) {
            let text = match language {
                Language::Rust => format!("fn f() {{ {body} }}"),
                Language::Java => format!("int f() {{ {body} }}"),
                Language::Python => format!("def f():\n {body}"),
            };
            let source = Source { name: String::new(), language, text };
            let outline = Outline::of(&source);
            let all = edits(&outline, outline.named("f")).into_iter().chain(traps(&outline, outline.named("f")));
            for set in batch::split(&outline, all.collect()) {
                prop_assert!(set.iter().all(|edit| edit.apply(&source) != source));
                prop_assert_ne!(&batch::combine(&outline, &Vec::from_iter(&set)).0, &source);
            }
        }
    }
}
