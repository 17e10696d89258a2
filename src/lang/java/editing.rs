use std::ops::Range;

use super::Java;
use super::syntax::sites;
use crate::lang::editing::surrounded;
use crate::lang::{Choice, Editing, Kind, Variation};
use crate::scan::{Function, Outline, Role, Site, Source};

impl Editing for Java {
    fn sites(&self, outline: &Outline<'_>, function: &Function) -> Vec<Site> {
        sites::in_method(outline, function)
    }

    fn sites_in_fields(&self, outline: &Outline<'_>) -> Vec<Site> {
        sites::in_fields(outline)
    }

    fn type_of(&self, outline: &Outline<'_>, name: usize) -> Option<String> {
        sites::type_of(outline, name).filter(|typed| typed != "void")
    }

    fn length_and_item(&self, typed: &str) -> Option<[&'static str; 2]> {
        match typed {
            "String" | "StringBuilder" => Some([".length()", ".charAt({})"]),
            _ if typed.ends_with(']') => Some([".length", "[{}]"]),
            _ => typed.contains("List<").then_some([".size()", ".get({})"]),
        }
    }

    fn index_type(&self) -> &'static str {
        "int"
    }

    fn confused_names(&self) -> &'static [[&'static str; 2]] {
        &[
            ["min", "max"],
            ["MIN_VALUE", "MAX_VALUE"],
            ["getWidth", "getHeight"],
            ["print", "println"],
            ["toLowerCase", "toUpperCase"],
            ["indexOf", "lastIndexOf"],
            ["startsWith", "endsWith"],
            ["startsWith", "contains"],
            ["equals", "equalsIgnoreCase"],
            ["removeFirst", "removeLast"],
            ["addFirst", "addLast"],
            ["getLeft", "getRight"],
        ]
    }

    fn meant_by(
        &self,
        operator: &str,
        operands: Kind,
        result: Option<&str>,
    ) -> Option<&'static str> {
        Some(match (operator, operands, result) {
            ("==", Kind::Text | Kind::Other, _) => "java.util.Objects.equals({0}, {1})",
            ("!=", Kind::Text | Kind::Other, _) => "!java.util.Objects.equals({0}, {1})",
            ("*", Kind::Whole, Some("long")) => "(long) {0} * {1}",
            ("/", Kind::Whole | Kind::Float, Some("double")) => "(double) {0} / {1}",
            ("+", Kind::Letter, Some("String")) => "\"\" + {0} + {1}",
            _ => return None,
        })
    }

    fn empty_value(&self, typed: &str) -> Option<&'static str> {
        match typed.split('<').next()? {
            "String" => Some("\"\""),
            "List" | "ArrayList" => Some("new java.util.ArrayList<>()"),
            _ => None,
        }
    }

    fn cast(&self, number: &str, typed: &str) -> String {
        format!("(({typed}) {number})")
    }

    fn variation(&self) -> Variation {
        Variation::Chosen { choice, if_variant: "if (GretelVariants.variant == {})" }
    }

    fn with_pauses(&self, source: &Source, statements: &[Range<usize>]) -> Source {
        surrounded(source, statements, ["GretelCalls.pause();", "GretelCalls.resume();"])
    }

    fn asking_for_base_case(&self, arguments: &[&str], result: Option<&str>) -> String {
        format!(
            "if (GretelBaseCases.answers(new java.lang.Object[] {{{}}})) return {}",
            arguments.join(", "),
            if result.is_some() { "GretelBaseCases.result()" } else { "" }
        )
    }
}

fn choice(role: &Role, first: usize, count: usize) -> Choice {
    let switch = format!("switch(GretelVariants.choose({first},{count})){{default->");
    match role {
        Role::Statement => {
            Choice { before: format!("{{{switch}{{"), variant: "}case {0}->{{1}", after: "}}}" }
        }
        _ => Choice { before: format!("({switch}"), variant: ";case {0}->{1}", after: ";})" },
    }
}
