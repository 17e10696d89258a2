//! Converts between the types that `class/` works with and the ones that it stores.

use super::folder::ClassFile;
use super::student_files::SavedResult;
use crate::class::decision::{Decision, HoldsFor, Ruling};
use crate::class::facts::Facts;
use crate::class::hand_in::{HandIn, Origin, OtherFile, SourceFile};
use crate::class::layout::Layout;
use crate::class::location::FileLocation;
use crate::class::mark::Mark;
use crate::class::people::{IdKind, Person, Roster};
use crate::class::sheet_history::{SheetHistory, SheetMark};
use crate::class::sheets::FillOptions;
use crate::class::stored::*;
use crate::class::summary::{GradeSummary, PartSummary};
use crate::class::tables::Gradebook;
use crate::intake::Fit;

/// Converts two enums that have the same variants into each other.
macro_rules! convert_variants {
    ($ours:ident, $stored:ident: $($variant:ident),*) => {
        impl From<$ours> for $stored {
            fn from(ours: $ours) -> Self {
                match ours { $($ours::$variant => Self::$variant),* }
            }
        }
        impl From<$stored> for $ours {
            fn from(stored: $stored) -> Self {
                match stored { $($stored::$variant => Self::$variant),* }
            }
        }
    };
}

convert_variants!(Gradebook, StoredGradebook: Autolab, Canvas);
convert_variants!(Fit, StoredFit: Supplied, Unknown, OtherAssignment, Likely, Solution);
convert_variants!(Layout, StoredLayout:
    Canvas, Autolab, Moodle, Gradescope, Blackboard, Brightspace, Folders);
convert_variants!(IdKind, StoredIdKind:
    Canvas, CanvasAnonymous, Moodle, Brightspace, Number, Email, Login, Github, Id, Label, Name,
    Squeezed, Alias, Group);

/// Converts two structs into each other. The `same` fields are moved as they are, and each of the
/// others goes through the function that is named beside it.
macro_rules! convert_fields {
    ($ours:ident, $stored:ident: same($($same:ident),*) $(, $field:ident: $convert:expr)*) => {
        impl From<$ours> for $stored {
            fn from(ours: $ours) -> Self {
                Self { $($same: ours.$same,)* $($field: $convert(ours.$field)),* }
            }
        }
        impl From<$stored> for $ours {
            fn from(stored: $stored) -> Self {
                Self { $($same: stored.$same,)* $($field: $convert(stored.$field)),* }
            }
        }
    };
}

convert_fields!(Facts, StoredFacts:
    same(), hand_ins: each, strays: each, roster: Into::into, decisions: each, decision_files: each,
    marks: each, mark_files: each);
convert_fields!(Mark, StoredMark: same(student, part, item, points, comment, made_for, file, line));
convert_fields!(FileLocation, StoredLocation: same(absolute, relative));
convert_fields!(HandIn, StoredHandIn:
    same(arrival, is_inherited, is_vouched_for, entries), origin: Into::into, sources: each, other_files: each);
convert_fields!(Origin, StoredOrigin:
    same(number, time, preferred_to, late, is_group, is_misnamed, name_ending),
    layout: Into::into, owners: each);
convert_fields!(SourceFile, StoredSource: same(name, own_name, language, digest), fit: Into::into);
convert_fields!(OtherFile, StoredOtherFile: same(name, reason, is_unread));
convert_fields!(Roster, StoredRoster: same(is_inherited), people: each, staff: each);
convert_fields!(Decision, StoredDecision:
    same(student, reason, note, made_for, file, line),
    id_kind: if_any, ruling: Into::into, holds_for: if_any);
convert_fields!(Ruling, StoredRuling:
    same(part, points, percent, score, excused, waives, waived_in, version, partner, hand_in));
convert_fields!(SavedResult, StoredResult: same(work, stamp), summary: Into::into);
convert_fields!(GradeSummary, StoredSummary:
    same(status, score, earned, max_score, problems, marked, file, copies, failed_cases, mistakes),
    parts: each);
convert_fields!(PartSummary, StoredPart: same(name, status, score));
convert_fields!(FillOptions, StoredFillOptions: same(scales, overwrites));
convert_fields!(SheetMark, StoredSheetMark: same(column, points, is_gretels));
convert_fields!(ClassFile, StoredClass:
    same(kind, fill_column, hand_back), fill_options: Into::into,
    assignment: if_any, gradebooks: each, facts: Into::into);

fn each<Old, New: From<Old>, All: FromIterator<New> + IntoIterator<Item = New>>(
    all: impl IntoIterator<Item = Old>,
) -> All {
    all.into_iter().map(New::from).collect()
}

fn if_any<Old, New: From<Old>>(value: Option<Old>) -> Option<New> {
    value.map(New::from)
}

impl From<Person> for StoredPerson {
    fn from(person: Person) -> Self {
        Self(person.all().map(|(kind, id)| (kind.into(), id.to_owned())).collect())
    }
}

impl From<StoredPerson> for Person {
    fn from(stored: StoredPerson) -> Self {
        stored
            .0
            .into_iter()
            .fold(Self::default(), |person, (kind, id)| person.with(kind.into(), &id))
    }
}

impl From<SheetHistory> for StoredSheetHistory {
    fn from(ours: SheetHistory) -> Self {
        Self(ours.0.into_iter().map(|(student, marks)| (student, each(marks))).collect())
    }
}

impl From<StoredSheetHistory> for SheetHistory {
    fn from(stored: StoredSheetHistory) -> Self {
        Self(stored.0.into_iter().map(|(student, marks)| (student, each(marks))).collect())
    }
}

impl From<HoldsFor> for StoredHoldsFor {
    fn from(ours: HoldsFor) -> Self {
        match ours {
            HoldsFor::Version(number) => Self::Version(number),
            HoldsFor::Any => Self::Any,
        }
    }
}

impl From<StoredHoldsFor> for HoldsFor {
    fn from(stored: StoredHoldsFor) -> Self {
        match stored {
            StoredHoldsFor::Version(number) => Self::Version(number),
            StoredHoldsFor::Any => Self::Any,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_released_class_file_is_written_again_byte_for_byte() {
        let path =
            concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/format-2/results/class.json");
        let released = std::fs::read_to_string(path).unwrap();
        let stored: Numbered<StoredClass> = serde_json::from_str(&released).unwrap();
        let content = StoredClass::from(ClassFile::from(stored.content));
        assert_eq!(serde_json::to_string(&Numbered { format: FORMAT, content }).unwrap(), released);
    }
}
