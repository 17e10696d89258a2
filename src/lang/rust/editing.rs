use std::ops::Range;

use super::Rust;
use super::syntax::sites;
use crate::lang::editing::surrounded;
use crate::lang::{Choice, Editing, Kind, Variation};
use crate::scan::{Function, Outline, Role, Site, Source};

/// A lint would cost another compile, and the student's file may deny any.
const ALLOW: &str =
    "#[allow(warnings, unused, arithmetic_overflow, unconditional_panic, overflowing_literals)]";

impl Editing for Rust {
    fn sites(&self, outline: &Outline<'_>, function: &Function) -> Vec<Site> {
        sites::in_function(outline, function)
    }

    /// A constant or a static gets its value before any variant is chosen.
    fn sites_in_fields(&self, _: &Outline<'_>) -> Vec<Site> {
        Vec::new()
    }

    fn type_of(&self, outline: &Outline<'_>, name: usize) -> Option<String> {
        sites::type_of(outline, name)
    }

    fn length_and_item(&self, typed: &str) -> Option<[&'static str; 2]> {
        let owned = typed.trim_start_matches('&').trim_start_matches("mut ");
        let has_length = ["[", "Vec", "str", "String"].iter().any(|start| owned.starts_with(start));
        has_length.then_some([".len()", "[{}]"])
    }

    fn index_type(&self) -> &'static str {
        "usize"
    }

    fn confused_names(&self) -> &'static [[&'static str; 2]] {
        &[
            ["min", "max"],
            ["MIN", "MAX"],
            ["width", "height"],
            ["rows", "cols"],
            ["print", "println"],
            ["first", "last"],
            ["split_first", "split_last"],
            ["next", "next_back"],
            ["starts_with", "ends_with"],
            ["starts_with", "contains"],
            ["to_lowercase", "to_uppercase"],
            ["is_some", "is_none"],
        ]
    }

    fn meant_by(&self, _: &str, _: Kind, _: Option<&str>) -> Option<&'static str> {
        None
    }

    fn empty_value(&self, typed: &str) -> Option<&'static str> {
        match typed.split('<').next()? {
            "String" => Some("String::new()"),
            "Vec" => Some("Vec::new()"),
            "Option" => Some("None"),
            _ => None,
        }
    }

    fn cast(&self, number: &str, typed: &str) -> String {
        format!("({number} as {typed})")
    }

    fn variation(&self) -> Variation {
        Variation::Chosen { choice, if_variant: "if ::gretel::harness::variants::variant() == {}" }
    }

    fn with_pauses(&self, source: &Source, statements: &[Range<usize>]) -> Source {
        surrounded(
            source,
            statements,
            [" ::gretel::harness::calls::pause();", "; ::gretel::harness::calls::resume();"],
        )
    }

    fn asking_for_base_case(&self, arguments: &[&str], _: Option<&str>) -> String {
        let writes = arguments.iter().map(|name| format!("{name}.write(&mut gretel_key);"));
        format!(
            "{{use ::gretel::harness::functions::{{WireForm as _, base_case}}; let mut gretel_key = Vec::new(); {} \
             if let Some(answer) = base_case(&gretel_key) {{ return answer; }}}}",
            String::from_iter(writes)
        )
    }
}

/// Of the arms that give a `match` a wrong type, `rustc` reports only the first. So each arm
/// assigns its value, and one compile finds them all.
fn choice(role: &Role, first: usize, count: usize) -> Choice {
    let choosing =
        format!("{ALLOW} match ::gretel::harness::variants::choose({first},{count}){{0=>");
    let typed = match role {
        Role::Statement => {
            let before = format!("{{{choosing}{{");
            return Choice { before, variant: ";}{0}=>{{1}", after: ";}_=>loop{}}}" };
        }
        Role::Condition => "bool",
        Role::Value(typed) => typed.as_deref().unwrap_or("_"),
    };
    Choice {
        before: format!("{{let gretel_value:{typed};{choosing}gretel_value="),
        variant: ",{0}=>gretel_value={1}",
        after: ",_=>loop{}}gretel_value}",
    }
}
