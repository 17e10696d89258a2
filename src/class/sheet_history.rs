//! Tells the marks that gretel put into a gradebook from those that a person entered.
//!
//! A sheet does not say who wrote a cell. So gretel remembers each mark that it exports, and takes
//! any other for a person's.

use std::collections::BTreeMap;

use super::derive::Class;
use super::store::Scores;
use crate::points::Points;

/// Each student's marks, oldest first, under the student's label.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct SheetHistory(pub BTreeMap<String, Vec<SheetMark>>);

#[derive(Debug, Clone, PartialEq)]
pub struct SheetMark {
    /// The heading of its column. It is `None` for a gradebook file, which may be imported into any.
    pub column: Option<String>,
    pub points: Points,
    pub is_gretels: bool,
}

impl SheetHistory {
    /// For a folder from before the history was kept, which has only the scores it last exported.
    pub fn of_exported(scores: &Scores) -> Self {
        let mut history = Self::default();
        for (student, points) in scores.iter().filter_map(|(name, score)| Some((name, (*score)?))) {
            history.add(student, None, points);
        }
        history
    }

    /// Follows the students whose labels have changed, as one does with a first hand-in.
    pub fn relabel(&mut self, class: &Class<'_>) {
        for (old, marks) in std::mem::take(&mut self.0) {
            self.0.entry(class.label_of(&old, None).to_owned()).or_default().extend(marks);
        }
    }

    /// Notes a mark that gretel exports.
    pub fn add(&mut self, student: &str, column: Option<&str>, points: Points) {
        let marks = self.0.entry(student.to_owned()).or_default();
        let mark = SheetMark { column: column.map(str::to_owned), points, is_gretels: true };
        if marks.iter().rfind(|last| last.column == mark.column) != Some(&mark) {
            marks.push(mark);
        }
    }

    /// Notes a mark that a sheet holds, and says whether it is gretel's. The marks before it are
    /// forgotten: if one of them comes back, a person has entered it.
    pub fn see(&mut self, student: &str, column: &str, points: Points) -> bool {
        let marks = self.0.entry(student.to_owned()).or_default();
        let is_it = |mark: &SheetMark| {
            mark.points == points && mark.column.as_ref().is_none_or(|own| own == column)
        };
        match marks.iter().position(is_it) {
            Some(at) => drop(marks.drain(..at)),
            None => {
                *marks =
                    vec![SheetMark { column: Some(column.to_owned()), points, is_gretels: false }]
            }
        }
        marks[0].is_gretels
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `+20` is an export, and `20` a sheet. Gives whether the last sheet's mark is gretel's.
    fn is_gretels(events: &str) -> bool {
        let (mut history, mut last) = (SheetHistory::default(), false);
        for event in events.split(' ') {
            let points = Points::whole(event.parse().unwrap());
            match event.starts_with('+') {
                true => history.add("ann", Some("Lab"), points),
                false => last = history.see("ann", "Lab", points),
            }
        }
        last
    }

    #[test]
    fn a_mark_is_gretel_s_only_if_its_export_explains_it() {
        for events in ["+20 20", "+20 +40 20", "+20 +40 20 40", "28 +0 28 +10 0"] {
            assert!(is_gretels(events), "{events}");
        }
        for events in ["20", "+20 28", "+20 +40 40 20", "+20 28 20", "28 +28 +30 28"] {
            assert!(!is_gretels(events), "{events}");
        }
    }

    #[test]
    fn an_export_to_one_column_explains_nothing_in_another() {
        let mut history = SheetHistory::default();
        history.add("ann", Some("Lab 5"), Points::ZERO);
        assert!(!history.see("ann", "Lab 6", Points::ZERO));
    }
}
