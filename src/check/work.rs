//! What one student handed in, sorted by the part that it is for.

use itertools::Itertools;

use crate::assignment::{Assignment, Homework, Part};
use crate::intake::{self, Item};
use crate::scan::Source;
use crate::text::listed;

#[derive(Default)]
pub struct Work {
    /// For each part, the files that could be its submission.
    pub sources: Vec<Vec<Source>>,
    /// Describes the other files, for a part that has none.
    pub other_files: Vec<String>,
    /// Where the instructor has named the file that counts, several candidates are refused.
    pub is_strict: bool,
}

impl Work {
    /// `name` gives what reports call an item.
    pub fn of(homework: &Homework, items: &[Item], name: impl Fn(&Item) -> String) -> Self {
        let (known, accepted) =
            (homework.known, |each: &Assignment| each.settings.submission.clone());
        let (candidates, other_files) = match homework.only() {
            Some(only) => (
                vec![intake::candidates(items, Some(only.contract()), known, &accepted(only))],
                intake::other_files(items),
            ),
            None => {
                let parts = homework.assignments().map(|each| (each.contract(), accepted(each)));
                intake::candidates_by_part(items, known, parts)
            }
        };
        let source = |item: &Item| Some(Source { name: name(item), ..item.source()?.clone() });
        let first_few = |items: Vec<&Item>| {
            items.into_iter().filter_map(source).take(intake::MOST_CANDIDATES).collect()
        };
        Self {
            sources: candidates.into_iter().map(first_few).collect(),
            other_files,
            is_strict: false,
        }
    }

    pub(super) fn refusal(&self, part: &Part, sources: &[Source]) -> Option<String> {
        let (file, count) = (part.assignment.settings.submission.file.as_ref()?, sources.len());
        (self.is_strict && count > 1).then(|| {
            format!("{count} files could be the submission. Hand in just one, named {file}")
        })
    }

    pub(super) fn why_missing(&self, Part { name, assignment }: &Part) -> String {
        if name.is_none() {
            return intake::no_solution(
                &self.other_files,
                assignment.settings.submission.allowed(),
            );
        }
        let (contract, languages) =
            (assignment.contract(), assignment.settings.submission.allowed());
        let names = languages.flat_map(|language| match contract.interface() {
            Some(all) => all.in_language(language).names().collect_vec(),
            None => vec![language.terms(contract).solvers[0]],
        });
        let names = listed(&names.unique().map(|name| format!("`{name}`")).collect_vec(), "or");
        let words = format!("no file was found for this part, since none defines {names}");
        match self.other_files.join(", ") {
            others if others.is_empty() => words,
            others => format!("{words}. These were not used: {others}"),
        }
    }
}
