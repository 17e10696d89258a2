//! What `gretel_compiler.py` is asked, and the errors that it answers with.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::contract::{Author, Contract, Declarations, Definition, FieldKind, Subject, Typed};
use crate::lang::Language;
use crate::lang::python::editing::{END_OF_TEXT, PAUSE, VARIANT};
use crate::lang::python::{classes, hints};
use crate::scan::{Outline, Source, SourceError};
use crate::toolchain::Recording;
use crate::toolchain::server::parts_of_error;
use crate::value::Type;

fn declarations(contract: &Contract) -> Option<&'static Declarations> {
    contract.interface().map(|all| all.in_language(Language::Python))
}

pub fn given(contract: &Contract) -> &'static [Source] {
    declarations(contract).map_or(&[], |all| &all.own_types.given)
}

/// It has no `true`, `false` or `null`, so it is Python as well as JSON.
pub fn text(outline: &Outline<'_>, contract: &Contract, recording: Recording) -> String {
    let whole = &outline.source.text;
    let (source, list) = whole.split_once(END_OF_TEXT).unwrap_or((whole, ""));
    let listed = |start: &'static str| {
        let lines = (outline.source.line_at(source.len())..).zip(list.lines());
        lines.filter_map(move |(number, line)| Some((number, parsed(line.strip_prefix(start)?))))
    };
    let all = declarations(contract);
    let classes =
        all.iter().flat_map(|all| all.own_types.definitions.iter().map(|each| fields(all, each)));
    json!({
        "source": source,
        "variants": listed(VARIANT).collect_vec(),
        "pauses": listed(PAUSE).map(|(_, place)| place).collect_vec(),
        "records": u8::from(recording == Recording::IfPossible),
        "is_instructors": u8::from(matches!(contract.subject, Subject::Functions(_, Author::Instructor))),
        "functions": all.map_or(json!([["run", "", 1, [], []]]), |all| functions(all, outline)),
        "given": given(contract).iter().map(classes::module_of).collect_vec(),
        "fields": Value::from_iter(classes),
    })
    .to_string()
}

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or(json!([]))
}

/// Each function's name, its class if it has one, its line, and the types of its parameters and its result.
fn functions(all: &Declarations, outline: &Outline<'_>) -> Value {
    // A string may stand for the character of another language's reference.
    let typed = |typed: &Typed| match typed.kind.has(|kind| matches!(kind, Type::Character(_))) {
        true => parsed(&typed.spelling.replace("[\"str\"]", "[\"char\"]")),
        false => parsed(&typed.spelling),
    };
    let described = all.functions.iter().enumerate().map(|(function, declared)| {
        let at = all.locate(function, outline).map(|index| outline.functions[index].at);
        json!([
            declared.name,
            at.and_then(|at| outline.container_name(at)).unwrap_or_default(),
            at.map_or(0, |at| outline.line_of(at)),
            declared.parameters.iter().map(|each| typed(&each.typed)).collect_vec(),
            declared.result.as_ref().map_or(json!([]), typed),
        ])
    });
    described.collect()
}

/// A class's name, with its fields as `gretel_wire.py` keeps them.
fn fields(all: &Declarations, class: &Definition) -> (String, Value) {
    let (mut order, mut data, mut links, mut children) = (Vec::new(), Vec::new(), Vec::new(), "");
    for case in &class.alternatives {
        for ((name, spelling), kind) in
            case.fields.iter().zip(all.known_types().fields(class, case))
        {
            order.push(name);
            match kind {
                FieldKind::Data => {
                    data.push((name, hints::for_harness(spelling, &all.own_types.definitions)))
                }
                FieldKind::Link { .. } => links.push(name),
                FieldKind::Children => children = name,
            }
        }
    }
    links.sort_by_key(|name| *name == "r" || name.to_lowercase().contains("right"));
    (class.name.clone(), json!([order, data, links, children]))
}

/// The error's column is counted from 1, in characters.
pub fn error(error: &str, source: &Source) -> SourceError {
    let (line, column, message) = parts_of_error(error);
    let Some(span) = source.span_of_line(line.min(source.text.lines().count() as u32)) else {
        return SourceError::without_place(message);
    };
    let start = source.text[..span.start].rfind('\n').map_or(0, |end| end + 1);
    let offset = source.text[start..span.end].char_indices().nth(column.saturating_sub(1));
    let at = offset.map_or(span.end, |(offset, _)| start + offset);
    source.error_at(at..at, message, "")
}
