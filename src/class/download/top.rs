//! Finds the top of a download: the level at which each name is one student's.

use std::collections::HashSet;
use std::path::Path;

use itertools::Itertools;

use crate::class::layout::{DownloadTop, Entry, Layout};
use crate::contract::Contracts;
use crate::error::{Result, refuse};
use crate::exercise::BUILT_IN;
use crate::intake::{self, Archive, Body, Item, METADATA_FILE};

/// Lists the download at `path`, and refuses one that cannot be read as a whole.
pub fn list(path: &Path, out: &Path, known: Contracts) -> Result<Vec<Item>> {
    let items = intake::list_class(path, out.canonicalize().ok().as_deref(), known)?;
    let depth = wrapping_folders(&items, path.is_file(), known);
    let files = || items.iter().filter(|item| !matches!(item.body, Body::Folder | Body::Clutter));
    let is_all_locked = files().all(|item| matches!(item.body, Body::Unreadable(_)));
    let is_itself = |item: &Item| path.is_file() && item.path == [crate::files::name(path)];
    let spoils_all = |item: &&Item| match item.body {
        Body::Unopened(_) => item.path.len() <= depth || is_itself(item),
        Body::Unreadable(_) => {
            is_all_locked || item.path.len() <= depth || item.path[depth..] == [METADATA_FILE]
        }
        _ => false,
    };
    if let Some(item) = files().find(spoils_all) {
        let which = if is_itself(item) { "it".to_owned() } else { item.shown() };
        let reason = item.reason_not_read().unwrap_or_default();
        let verb = if reason.starts_with("an ") { "is " } else { "" };
        refuse!(
            "cannot read {}, as {which} {verb}{reason}. Download it again, or unpack it and give the folder",
            path.display()
        );
    }
    Ok(items)
}

/// `depth` is as [`wrapping_folders`] gives it.
pub fn top(items: &[Item], depth: usize, known: Contracts) -> DownloadTop<'_> {
    let mut top = DownloadTop { known, ..DownloadTop::default() };
    for items in items.chunk_by(|one, other| one.path.get(..=depth) == other.path.get(..=depth)) {
        match (items[0].path.get(depth), &items[0].body) {
            (None, _) => {}
            (Some(_), Body::Metadata(metadata)) if items[0].path.len() == depth + 1 => {
                top.metadata = Some(metadata)
            }
            (Some(name), body) => {
                let has_files = items.iter().any(|item| item.path.len() > depth + 1);
                let is_folder = (has_files || matches!(body, Body::Folder)) && !name.contains('.');
                top.entries.push(Entry { name, is_folder, items });
            }
        }
    }
    top
}

/// Whether an entry could be a student's work. A README, a roster or another loose document could
/// not.
pub fn is_work(entry: &Entry<'_>) -> bool {
    let is_within = |item: &Item| item.path.last().is_some_and(|last| last != entry.name);
    let is_document =
        |item: &Item| matches!(item.body, Body::Other(_) | Body::Receipt(_) | Body::Clutter);
    entry.name != ".."
        && entry
            .items
            .iter()
            .any(|item| is_within(item) || !is_document(item) || intake::is_program(item))
}

/// How many folders are wrapped around the students' entries, as when the class's folder was itself
/// zipped.
pub fn wrapping_folders(items: &[Item], is_archive: bool, known: Contracts) -> usize {
    let useful = || items.iter().filter(|item| !matches!(item.body, Body::Clutter));
    let is_wrapped = |depth: &usize| {
        let names = |depth: usize| -> HashSet<&str> {
            useful().filter_map(|item| item.path.get(depth)).map(String::as_str).collect()
        };
        let [only] = Vec::from_iter(names(*depth))[..] else { return false };
        let within = names(depth + 1);
        let is_packed = is_archive || Archive::stem(only).is_some();
        let sources = useful().filter(|item| is_packed || item.path.len() > depth + 2);
        let sources = sources.filter_map(|item| Some((item.path.get(depth + 1)?, item.source()?)));
        // One student has a file for each part, so only two for the same part show two students.
        let claims = sources.flat_map(|(name, source)| {
            intake::parts_of(source, known).into_iter().map(move |part| (name, part))
        });
        let has_several = || !claims.unique().map(|(_, part)| part).all_unique();
        let is_project = within
            .iter()
            .any(|&name| matches!(name, "Cargo.toml" | "src") || BUILT_IN.supplies(name));
        let has_platform_names = within.iter().any(|name| Layout::is_platform_name(name));
        !Layout::is_platform_name(only) && (has_platform_names || !is_project && has_several())
    };
    (0..3).take_while(is_wrapped).count()
}
