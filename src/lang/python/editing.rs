//! Python compiles so quickly that each variant is compiled by itself. So an edited source keeps its
//! text, and its edits are listed after it, for `toolchain/request.rs` to pass on.

use std::ops::Range;

use itertools::Itertools;

use super::Python;
use super::syntax::sites;
use crate::lang::{Editing, Kind, Variation};
use crate::scan::{Function, Outline, Site, Source};

/// It comes before such a list. No source has one, since its line ends are made alike when it is read.
pub const END_OF_TEXT: char = '\r';
pub const VARIANT: &str = "#variant ";
pub const PAUSE: &str = "#pause ";

fn with_list(source: &Source, mut lines: impl Iterator<Item = String>) -> Source {
    let text = format!("{}\n{END_OF_TEXT}{}", source.text, lines.join("\n"));
    Source { text, ..source.clone() }
}

/// What stands before this offset on its line.
fn before(source: &Source, offset: usize) -> &str {
    source.text[..offset].rsplit('\n').next().unwrap_or_default()
}

impl Editing for Python {
    fn sites(&self, outline: &Outline<'_>, function: &Function) -> Vec<Site> {
        sites::in_function(outline, function)
    }

    fn sites_in_fields(&self, _: &Outline<'_>) -> Vec<Site> {
        Vec::new()
    }

    fn type_of(&self, outline: &Outline<'_>, name: usize) -> Option<String> {
        sites::type_of(outline, name)
    }

    fn length_and_item(&self, typed: &str) -> Option<[&'static str; 2]> {
        matches!(typed, "str" | "list[int]").then_some([".__len__()", "[{}]"])
    }

    fn index_type(&self) -> &'static str {
        "int"
    }

    fn confused_names(&self) -> &'static [[&'static str; 2]] {
        &[
            ["min", "max"],
            ["append", "extend"],
            ["print", "return"],
            ["lower", "upper"],
            ["startswith", "endswith"],
            ["find", "rfind"],
            ["any", "all"],
            ["keys", "values"],
        ]
    }

    fn meant_by(&self, operator: &str, _: Kind, _: Option<&str>) -> Option<&'static str> {
        Some(match operator {
            "/" | "%" => "{0} // {1}",
            "^" => "{0} ** {1}",
            "is" => "{0} == {1}",
            "+" => "{0} + [{1}]",
            _ => return None,
        })
    }

    fn empty_value(&self, typed: &str) -> Option<&'static str> {
        match typed {
            "str" => Some("\"\""),
            "list[int]" => Some("[]"),
            _ => None,
        }
    }

    fn cast(&self, number: &str, _: &str) -> String {
        number.to_owned()
    }

    fn variation(&self) -> Variation {
        Variation::Listed(|source, edits| {
            let line = |(span, text): &(Range<usize>, String)| {
                format!("{VARIANT}{}", serde_json::json!([span.start, span.end, text]))
            };
            with_list(source, edits.iter().map(line))
        })
    }

    fn with_pauses(&self, source: &Source, spans: &[Range<usize>]) -> Source {
        let line = |span: &Range<usize>| {
            format!("{PAUSE}[{}, {}]", source.line_at(span.start), before(source, span.start).len())
        };
        with_list(source, spans.iter().map(line))
    }

    fn block(&self, statements: &[&str]) -> String {
        if statements.is_empty() { "pass".to_owned() } else { statements.join("; ") }
    }

    fn guard(&self, test: &str, statement: &str) -> String {
        format!("if {test}: {statement}")
    }

    fn put_before(&self, outline: &Outline<'_>, at: usize, statement: &str) -> String {
        match before(outline.source, outline.span_of(at..at).start) {
            indentation if indentation.trim().is_empty() => format!("{statement}\n{indentation}"),
            _ if outline.tokens.is(at, "}") => format!("; {statement}"),
            _ => format!("{statement}; "),
        }
    }

    fn asking_for_base_case(&self, arguments: &[&str], _: Option<&str>) -> String {
        let arguments = arguments.iter().filter(|name| **name != "self").join(", ");
        self.guard(
            &format!("(gretel_answer := __gretel__.base_case({arguments}))"),
            "return gretel_answer[0]",
        )
    }
}
