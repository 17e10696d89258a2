//! Chooses a download's one layout, from all of its entries together.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;

use super::{DownloadTop, Entry, Layout, ParsedName, canvas};
use crate::class::hand_in::HandIn;
use crate::class::people::fold;
use crate::error::{Error, Result};
use crate::intake::{self, Item};
use crate::text::{count, shorten};

/// A layout, and what it makes of each entry.
pub struct LayoutChoice {
    pub layout: Layout,
    pub parsed_names: Vec<Option<ParsedName>>,
}

/// `is_work` tells an entry that could be a student's work from one such as a README.
pub fn choose(
    top: &DownloadTop<'_>,
    is_work: impl Fn(&Entry<'_>) -> bool,
    asked: Option<Layout>,
    earlier: &[HandIn],
) -> Result<LayoutChoice> {
    let read = |layout: Layout| LayoutChoice { layout, parsed_names: layout.read(top) };
    if let Some(layout) = asked {
        let choice = read(layout);
        let cause = match choice.pairs(top).next() {
            None if !top.entries.is_empty() => Some("none of its names has that form".to_owned()),
            _ => choice.contradiction(),
        };
        let refuse =
            |cause| format!("--layout {} does not fit this download: {cause}", layout.flag());
        return cause.map_or(Ok(choice), |cause| Err(Error::Input(refuse(cause))));
    }
    // How many more entries a layout can parse than it cannot. `None` means that it does not fit.
    let margin = |choice: &LayoutChoice| {
        let read = choice.parsed_names.iter().flatten().count();
        let unread =
            top.entries.iter().zip(&choice.parsed_names).filter(|(_, parsed)| parsed.is_none());
        read.checked_sub(unread.filter(|(entry, _)| is_work(entry)).count()).filter(|_| read > 0)
    };
    let mut fitting = Vec::from_iter(
        Layout::platforms()
            .map(read)
            .filter(|choice| margin(choice).is_some() && choice.contradiction().is_none()),
    );
    let is_remembered = |choice: &LayoutChoice| {
        earlier.iter().any(|old| old.origin.layout == choice.layout && !old.is_inherited)
    };
    if fitting.iter().any(is_remembered) {
        fitting.retain(is_remembered);
    } else {
        fitting.retain(|choice| !was_passed_over(choice.layout, earlier));
        let has_marked = fitting.iter().any(|choice| choice.layout.is_marked());
        fitting.retain(|choice| {
            let plausible =
                choice.pairs(top).filter(|(entry, parsed)| canvas::is_plausible(entry, parsed));
            choice.layout != Layout::Canvas
                || !has_marked && plausible.count() * 2 > choice.pairs(top).count()
        });
        let is_weak = |choice: &LayoutChoice| {
            choice.layout == Layout::Canvas
                && (margin(choice) == Some(0) || choice.merges_students(top))
        };
        if fitting.is_empty() || fitting.iter().any(is_weak) {
            let mut plain = read(Layout::Folders);
            let others = plain
                .parsed_names
                .iter_mut()
                .zip(&top.entries)
                .filter(|(_, entry)| !is_work(entry));
            others.for_each(|(parsed, _)| *parsed = None);
            fitting.push(plain);
        }
    }
    if fitting.iter().any(|choice| choice.students() != fitting[0].students()) {
        return Err(ambiguity(&fitting));
    }
    Ok(fitting.swap_remove(0))
}

/// Whether an earlier download had names of this layout's form, and was read as plain folders all
/// the same.
fn was_passed_over(layout: Layout, earlier: &[HandIn]) -> bool {
    let plain =
        earlier.iter().filter(|old| old.origin.layout == Layout::Folders && !old.is_inherited);
    let names = Vec::from_iter(plain.flat_map(|old| &old.entries));
    names.iter().filter(|name| layout.read_name(name).is_some()).count() * 2 > names.len()
}

fn ambiguity(choices: &[LayoutChoice]) -> Error {
    let lines = choices.iter().map(|choice| {
        let students = choice.students();
        let names =
            Vec::from_iter(students.iter().take(10).map(|(label, _)| label.as_str())).join(", ");
        let (flag, number) = (choice.layout.flag(), count(students.len(), "student"));
        let more = if students.len() > 10 { ", …" } else { "" };
        format!("\n  --layout {flag} gives {number}: {}{more}", shorten(&names, 400))
    });
    Error::Input(format!(
        "this download can be read in more than one way, so nothing was written. Say which is right:{}",
        String::from_iter(lines)
    ))
}

impl LayoutChoice {
    fn pairs<'a>(
        &'a self,
        top: &'a DownloadTop<'a>,
    ) -> impl Iterator<Item = (&'a Entry<'a>, &'a ParsedName)> {
        top.entries
            .iter()
            .zip(&self.parsed_names)
            .filter_map(|(entry, parsed)| Some((entry, parsed.as_ref()?)))
    }

    /// The label and the ID of each student that this layout finds.
    fn students(&self) -> BTreeSet<(String, String)> {
        let owners = self.parsed_names.iter().flatten().flat_map(|parsed| &parsed.origin.owners);
        owners.map(|owner| (owner.label().to_owned(), owner.id().to_owned())).collect()
    }

    /// Describes an ID that has two names, which no platform would write.
    fn contradiction(&self) -> Option<String> {
        if matches!(self.layout, Layout::Gradescope | Layout::Folders) {
            return None;
        }
        let mut names: HashMap<String, String> = HashMap::new();
        self.students().into_iter().filter(|(_, id)| !id.is_empty()).find_map(|(name, id)| {
            let other = names
                .insert(id.clone(), name.clone())
                .filter(|other| fold(other) != fold(&name))?;
            Some(format!("the ID {id} would belong to both {other} and {name}"))
        })
    }

    /// Whether this layout seems to take several students for one. Among the solutions to one part
    /// there are three signs: the students have two each on average; some have several, and all the
    /// files begin with the same word; or one has two files of the same name.
    fn merges_students(&self, top: &DownloadTop<'_>) -> bool {
        let students = self.students().len();
        if self.pairs(top).count() == students {
            return false;
        }
        let solved = self.pairs(top).flat_map(|pair| {
            let sources = pair.0.items.iter().filter_map(Item::source);
            let solutions = sources.filter(|source| source.contract(top.known).is_some());
            let parts = solutions.flat_map(|source| intake::parts_of(source, top.known));
            parts.unique().map(move |part| (part, pair))
        });
        solved.into_group_map().values().any(|solutions| {
            let mut first_words = solutions.iter().map(|(entry, _)| entry.name.split('_').next());
            let mut files = solutions.iter().map(|(entry, parsed)| {
                let attachment = format!("_{}_", parsed.origin.number.unwrap_or(0));
                (&parsed.key, entry.name.split_once(&attachment).map(|(_, file)| file))
            });
            solutions.len() >= 2 * students
                || solutions.len() > students && first_words.all_equal()
                || !files.all_unique()
        })
    }
}
