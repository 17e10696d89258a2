//! Sorts a download's files out by student.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::{Deserialize, Serialize};
use serde_norway::Value;

use super::names::{Label, Reader, plain_label};
use crate::intake::{self, Archive, Body, Item, MOST_CANDIDATES};
use crate::maze::Kind;
use crate::report::{Person, Skipped};
use crate::scan::Source;
use crate::text;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct HandIn {
    pub person: Person,
    pub version: Option<u64>,
    pub late: bool,
    /// Each could be the submission.
    pub sources: Vec<Source>,
    /// What there was instead, if there is no source.
    #[serde(default)]
    pub other_files: Vec<String>,
    pub notes: Vec<String>,
}

/// One name at the top of the download, and all that is under it.
struct Upload<'a> {
    label: Label,
    items: &'a [Item],
}

/// `items` are in order of their paths.
pub fn sort_out(
    items: &[Item],
    is_archive: bool,
    kind: Kind,
    known: &[&str],
) -> (Vec<HandIn>, Vec<Skipped>) {
    let depth = wrapping_folders(items, is_archive);
    let name = |item: &Item| item.path.get(..=depth).map(<[String]>::to_vec);
    let groups: Vec<&[Item]> = items
        .chunk_by(|one, other| name(one) == name(other))
        .filter(|group| group[0].path.len() > depth)
        .collect();
    let names: Vec<&str> = groups.iter().map(|group| group[0].path[depth].as_str()).collect();
    let reader = Reader { all: &names, known };
    let submitters = submitters(items, depth);

    let mut skipped: Vec<Skipped> = Vec::new();
    let mut by_student: BTreeMap<(String, String), Vec<Upload<'_>>> = BTreeMap::new();
    for (items, name) in groups.into_iter().zip(&names) {
        let is_loose = items.iter().all(|item| {
            item.path.len() == depth + 1 && !matches!(item.body, Body::Source(_) | Body::Folder)
        });
        let is_stray = is_loose
            && (matches!(items[0].body, Body::Clutter)
                || plain_label(name).person.student == *name);
        let label = reader
            .platform_label(name)
            .filter(|_| !matches!(items[0].body, Body::Clutter) || !is_loose);
        let Some(label) = label.or_else(|| (!is_stray && *name != "..").then(|| plain_label(name)))
        else {
            skipped.extend(items.iter().filter_map(|item| skip(item, "")));
            continue;
        };
        for person in submitters.get(*name).cloned().unwrap_or_else(|| vec![label.person.clone()]) {
            let key = (person.student.clone(), person.id.clone());
            by_student
                .entry(key)
                .or_default()
                .push(Upload { label: Label { person, ..label.clone() }, items });
        }
    }
    let hand_ins = by_student
        .into_values()
        .map(|uploads| hand_in(&uploads, depth, kind, &mut skipped))
        .collect();
    (hand_ins, skipped)
}

/// How many folders stand around the students, as when the class's folder was itself zipped.
fn wrapping_folders(items: &[Item], is_archive: bool) -> usize {
    let reader = Reader { all: &[], known: &[] };
    let useful: Vec<&Item> =
        items.iter().filter(|item| !matches!(item.body, Body::Clutter)).collect();
    let is_wrapped = |depth: &usize| {
        let names = |depth: usize| {
            useful
                .iter()
                .filter_map(|item| item.path.get(depth))
                .map(String::as_str)
                .collect::<HashSet<_>>()
        };
        let [only] = Vec::from_iter(names(*depth))[..] else { return false };
        let within = names(depth + 1);
        let is_packed = is_archive || Archive::is_named(&only.to_lowercase());
        let sources = useful
            .iter()
            .filter(|item| item.source().is_some() && (is_packed || item.path.len() > depth + 2));
        let has_several =
            sources.filter_map(|item| item.path.get(depth + 1)).collect::<HashSet<_>>().len() > 1;
        let is_project = ["Cargo.toml", "src", "StdIn.java", "Maze.java"]
            .iter()
            .any(|name| within.contains(name));
        let has_platform_names = within.iter().any(|name| reader.platform_label(name).is_some());
        reader.platform_label(only).is_none() && (has_platform_names || has_several && !is_project)
    };
    (0..3).take_while(is_wrapped).count()
}

/// Who handed in each folder of a Gradescope export.
fn submitters(items: &[Item], depth: usize) -> HashMap<String, Vec<Person>> {
    // Deeper down, it would be a file of a student's own.
    let metadata = items.iter().filter(|item| item.path.len() == depth + 1).find_map(|item| {
        match &item.body {
            Body::Metadata(yaml) => serde_norway::from_str::<HashMap<String, Value>>(yaml).ok(),
            _ => None,
        }
    });
    let person = |submitter: &Value| {
        let field = |name: &str| match &submitter[name] {
            Value::Number(number) => number.to_string(),
            other => text::one_line(other.as_str().unwrap_or_default().trim()),
        };
        let (name, id, email) = (field(":name"), field(":sid"), field(":email"));
        let student = [&email, &id, &name].into_iter().find(|field| !field.is_empty())?.clone();
        Some(Person { student, name, id, email })
    };
    let folders = metadata.into_iter().flatten().filter_map(|(folder, facts)| {
        let people: Vec<Person> =
            facts[":submitters"].as_sequence()?.iter().filter_map(person).collect();
        (!people.is_empty()).then_some((folder, people))
    });
    folders.collect()
}

fn hand_in(uploads: &[Upload<'_>], depth: usize, kind: Kind, skipped: &mut Vec<Skipped>) -> HandIn {
    let is_replaced = |upload: &&Upload<'_>| {
        uploads.iter().any(|other| {
            other.label.slot == upload.label.slot && other.label.version > upload.label.version
        })
    };
    let (replaced, current): (Vec<&Upload<'_>>, Vec<&Upload<'_>>) =
        uploads.iter().partition(is_replaced);
    let items = || current.iter().flat_map(|upload| upload.items);
    let mut chosen = intake::candidates(items(), Some(kind));
    let mut notes: Vec<String> =
        current.iter().filter_map(|upload| upload.label.note.clone()).collect();
    chosen.sort_by_key(|item| item.path.len());
    let name = |item: &Item| item.path[depth..].join("/");
    if chosen.len() > 1 {
        let names: Vec<String> =
            chosen.iter().take(MOST_CANDIDATES).map(|item| name(item)).collect();
        notes.push(format!(
            "{} files could be the submission; the best of these counts: {}",
            chosen.len(),
            names.join(", ")
        ));
        chosen.truncate(MOST_CANDIDATES);
    }
    let others = items().filter(|item| !chosen.iter().any(|chosen| std::ptr::eq(*chosen, *item)));
    let others: Vec<Skipped> =
        others.filter_map(|item| skip(item, "another file is the solution")).collect();
    if let (true, Some(first)) = (chosen.is_empty(), others.first()) {
        notes.push(format!("{}: {}", first.file, first.reason));
    }
    skipped.extend(others);
    skipped.extend(
        replaced
            .iter()
            .flat_map(|upload| upload.items)
            .filter_map(|item| skip(item, "a later version was handed in")),
    );

    let holds_source = |upload: &&&Upload<'_>| {
        upload.items.iter().any(|item| chosen.iter().any(|chosen| std::ptr::eq(*chosen, item)))
    };
    let latest = current.iter().max_by_key(|upload| (holds_source(upload), upload.label.version));
    let Label { person, version, late, .. } =
        latest.map(|upload| upload.label.clone()).unwrap_or_default();
    let sources = chosen
        .iter()
        .filter_map(|item| Some(Source { name: name(item), ..item.source()?.clone() }))
        .collect();
    let other_files = if chosen.is_empty() { intake::other_files(items()) } else { Vec::new() };
    HandIn { person, version, late, sources, other_files, notes }
}

fn skip(item: &Item, reason_for_source: &str) -> Option<Skipped> {
    let reason = match &item.body {
        Body::Folder | Body::Metadata(_) => return None,
        Body::Source(_) => reason_for_source,
        Body::Clutter => "clutter",
        Body::Unread(reason) => reason,
    };
    Some(Skipped { file: item.shown(), reason: reason.to_owned() })
}
