//! Grades a class: who handed in what, what is kept between runs, and the batch.

mod adjustments;
mod batch;
mod download;
mod enrolment;
mod ledger;
mod names;
mod results_folder;
mod roster;
mod table;

use std::path::Path;

pub use batch::{Batch, Change};
pub use ledger::Ledger;
pub use results_folder::{CLASS_PAGE, GRADES, SKIPPED, refuse_overwriting};

use crate::assignment::Assignment;
use crate::error::Result;
use crate::files;
use crate::intake::Item;
use crate::maze::Kind;
use crate::report::{self, Row, Skipped};

/// The assignment that most of the download's sources are for.
pub fn commonest_kind(items: &[Item]) -> Option<Kind> {
    let kinds: Vec<Kind> =
        items.iter().filter_map(|item| item.source()?.kind()).take(200).collect();
    kinds.iter().copied().max_by_key(|kind| kinds.iter().filter(|other| *other == kind).count())
}

/// What the instructor brings to one run.
pub struct Inputs<'a> {
    pub items: Vec<Item>,
    /// Whether the download is an archive, and not a folder.
    pub is_archive: bool,
    pub roster: Option<&'a Path>,
    pub adjust: Option<&'a Path>,
}

/// Brings the ledger up to date, in memory. Gives the files that will not be graded.
pub fn take_in(ledger: &mut Ledger, inputs: Inputs<'_>, kind: Kind) -> Result<Vec<Skipped>> {
    let roster = inputs.roster.map(roster::read).transpose()?.unwrap_or_default();
    let known: Vec<&str> =
        roster.iter().chain(ledger.people()).map(|person| person.email.as_str()).collect();
    let (hand_ins, mut skipped) =
        download::sort_out(&inputs.items, inputs.is_archive, kind, &known);
    skipped.extend(ledger.merge(hand_ins));
    ledger.enrol(roster);
    if let Some(path) = inputs.adjust {
        adjustments::apply(path, ledger)?;
    }
    Ok(skipped)
}

/// Writes the files that are about the whole class.
pub fn publish(
    ledger: &Ledger,
    assignment: &Assignment,
    rows: &[Row],
    skipped: &[Skipped],
) -> Result<()> {
    let write = |name: &str, content: Vec<u8>| files::write(&ledger.out.join(name), content);
    write(GRADES, report::grades_csv(rows)?)?;
    write(SKIPPED, report::skipped_csv(skipped)?)?;
    for gradebook in &ledger.class.gradebooks {
        write(gradebook.file_name(), gradebook.csv(rows, assignment.settings.title())?)?;
    }
    write(CLASS_PAGE, report::class_page(assignment, rows, skipped)?.into_bytes())
}
