//! Sorts a download's files into hand-ins.

mod top;

use std::collections::{BTreeMap, HashMap, HashSet};

pub use top::list;

use super::hand_in::{HandIn, OtherFile, SourceFile};
use super::layout::{self, Content, Entry, Layout, ParsedName};
use crate::assignment::{Homework, SETTINGS_FILE};
use crate::contract::{Contract, Contracts};
use crate::error::{Result, refuse};
use crate::exercise::BUILT_IN;
use crate::exercise::function::TABLE_FILE;
use crate::intake::{self, Body, Fit, Item};
use crate::scan::Source;
use top::{is_work, top, wrapping_folders};

/// Of each hand-in, this many sources are stored, and this many other files are listed.
const MOST_FILES: usize = 20;
const TYPED: &str = "text or a link that was typed in, which gretel does not read";
/// What a starter project has beside the solution, apart from dotfiles and the supplied classes.
const STARTER: [&str; 6] =
    [SETTINGS_FILE, TABLE_FILE, "README.md", "Cargo.toml", "Cargo.lock", "cases"];

pub struct Download<'a> {
    pub layout: Layout,
    pub hand_ins: Vec<HandIn>,
    /// The files that belong to no student.
    pub strays: Vec<OtherFile>,
    /// The hand-ins' sources, by their digests.
    pub texts: HashMap<String, &'a Source>,
}

/// The assignment that most of the download's sources are for.
pub fn commonest_contract(items: &[Item]) -> Option<&'static Contract> {
    let found =
        Vec::from_iter(items.iter().filter_map(|item| item.source()?.contract(BUILT_IN)).take(200));
    found.iter().copied().max_by_key(|one| found.iter().filter(|other| *other == one).count())
}

impl<'a> Download<'a> {
    /// `items` are in order of their paths. `earlier` are the hand-ins that are stored already.
    pub fn sort_out(
        items: &'a [Item],
        is_archive: bool,
        homework: &Homework,
        asked: Option<Layout>,
        earlier: &[HandIn],
    ) -> Result<Self> {
        let depth = wrapping_folders(items, is_archive, homework.known);
        let top = top(items, depth, homework.known);
        let choice = layout::choose(&top, is_work, asked, earlier)?;
        let mut download = Self {
            layout: choice.layout,
            hand_ins: Vec::new(),
            strays: Vec::new(),
            texts: HashMap::new(),
        };
        let mut groups: BTreeMap<(Layout, String), Vec<(&Entry<'a>, ParsedName)>> = BTreeMap::new();
        for (entry, parsed) in top.entries.iter().zip(choice.parsed_names) {
            let misnamed = || {
                let mut parsed = Layout::Folders.read_name(entry.name)?;
                parsed.origin.is_misnamed = true;
                Some(parsed)
            };
            let parsed = parsed.or_else(misnamed);
            match parsed.filter(|parsed| parsed.origin.layout != Layout::Folders || is_work(entry))
            {
                Some(parsed) => {
                    groups
                        .entry((parsed.origin.layout, parsed.key.clone()))
                        .or_default()
                        .push((entry, parsed));
                }
                None => download
                    .strays
                    .extend(entry.items.iter().filter_map(|item| other_file(item, depth))),
            }
        }
        for group in groups.values() {
            let hand_in = download.hand_in(group, depth, homework);
            download.hand_ins.push(hand_in);
        }
        Ok(download)
    }

    fn hand_in(
        &mut self,
        group: &[(&Entry<'a>, ParsedName)],
        depth: usize,
        homework: &Homework,
    ) -> HandIn {
        let mut hand_in = HandIn { origin: group[0].1.origin.clone(), ..HandIn::default() };
        let mut sources = Vec::new();
        let has_files = group.iter().any(|(_, parsed)| parsed.content == Content::Files);
        for (entry, parsed) in group {
            let origin = &mut hand_in.origin;
            origin.number = origin.number.max(parsed.origin.number);
            origin.late |= parsed.origin.late;
            origin.owners.iter_mut().take(1).for_each(|owner| owner.learn_from(&parsed.owner()));
            hand_in.entries.push(entry.name.to_owned());
            let is_from_starter = starter_files(entry.items, homework.known);
            for item in entry.items {
                match item.source().map(|source| (source, best_fit(source, homework))) {
                    Some((_, Fit::Supplied)) | None if is_from_starter(item) => {}
                    Some((source, fit)) => {
                        sources.push((stored(item, source, fit, parsed, depth), source))
                    }
                    None if parsed.content == Content::Receipt && group.len() > 1 => {}
                    None => {
                        let mut file = other_file(item, depth);
                        if let Some(file) =
                            file.as_mut().filter(|_| parsed.content != Content::Files)
                        {
                            // Beside files, typed text is a comment. Alone, it may be the solution.
                            (file.reason, file.is_unread) = (TYPED.to_owned(), !has_files);
                        }
                        hand_in.other_files.extend(file);
                    }
                }
            }
        }
        sources.sort_by_key(|(stored, _)| {
            (std::cmp::Reverse(stored.fit), stored.name.matches('/').count())
        });
        for (stored, source) in sources {
            if hand_in.sources.len() < MOST_FILES {
                self.texts.insert(stored.digest.clone(), source);
                hand_in.sources.push(stored);
            } else {
                let reason = "another file is the solution".to_owned();
                hand_in.other_files.push(OtherFile { name: stored.name, reason, is_unread: false });
            }
        }
        hand_in.other_files.sort_by_key(|file| !file.is_unread);
        if hand_in.other_files.len() > MOST_FILES {
            let reason =
                format!("{} more files are not listed", hand_in.other_files.len() - MOST_FILES);
            hand_in.other_files.truncate(MOST_FILES);
            hand_in.other_files.push(OtherFile {
                name: hand_in.entries[0].clone(),
                reason,
                is_unread: false,
            });
            hand_in.other_files.shrink_to_fit();
        }
        hand_in
    }

    /// Refuses a download that is for another assignment. Taking it in would give everyone a newer
    /// version that is worth nothing.
    pub fn refuse_unless_for(&self, title: &str, earlier: &[HandIn]) -> Result<()> {
        let with =
            |fit: Fit| self.hand_ins.iter().filter(|new| new.best_fit() == Some(fit)).count();
        let (ours, others) = (with(Fit::Solution) + with(Fit::Likely), with(Fit::OtherAssignment));
        let known: HashSet<blake3::Hash> = earlier.iter().map(HandIn::identity).collect();
        let is_news = |new: &&HandIn| {
            new.unread().is_none() && !new.is_empty() && !known.contains(&new.identity())
        };
        // One or two students may well hand in no solution. If a whole download has none, it is the
        // wrong download.
        let has_none = ours == 0
            && self.hand_ins.iter().filter(is_news).count() > 2
            && earlier.iter().any(HandIn::has_solution);
        let is_first_and_alone = others == 1 && earlier.is_empty();
        if others > ours && !is_first_and_alone || has_none {
            refuse!(
                "this download is of another assignment: {ours} of its {} hand-ins look like solutions to {title}. \
                 Nothing was written; give it an --out and an --assignment of its own",
                self.hand_ins.len()
            );
        }
        Ok(())
    }
}

fn best_fit(source: &Source, homework: &Homework) -> Fit {
    match homework.only() {
        Some(only) => Fit::of(source, Some(only.contract()), homework.known),
        None => intake::fits(source, homework.known).into_iter().max().unwrap_or(Fit::Unknown),
    }
}

/// Tells the files that came with a starter project from those that its student added.
fn starter_files(items: &[Item], known: Contracts) -> impl Fn(&Item) -> bool {
    let paths = items.iter().filter_map(|item| item.path.split_last());
    let projects: HashSet<&[String]> =
        paths.filter(|(name, _)| *name == SETTINGS_FILE).map(|(_, folder)| folder).collect();
    move |item| {
        let within = (0..item.path.len()).filter(|&at| projects.contains(&item.path[..at]));
        within.map(|at| &item.path[at]).any(|name| {
            STARTER.contains(&name.as_str())
                || known.supplies(name)
                || matches!(item.body, Body::Clutter)
        })
    }
}

fn stored(item: &Item, source: &Source, fit: Fit, parsed: &ParsedName, depth: usize) -> SourceFile {
    let own_name = parsed.own_name.clone().filter(|_| item.path.len() == depth + 1);
    SourceFile::of(source, item.path[depth..].join("/"), own_name, fit)
}

fn other_file(item: &Item, depth: usize) -> Option<OtherFile> {
    let is_linked_entry = matches!(item.body, Body::Link) && item.path.len() == depth + 1;
    Some(OtherFile {
        name: item.path[depth..].join("/"),
        reason: item.reason_not_read()?.to_owned(),
        is_unread: is_linked_entry || matches!(item.body, Body::Unopened(_) | Body::Unreadable(_)),
    })
}
