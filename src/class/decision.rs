//! One row of an `--adjust` file.

use super::people::IdKind;
use crate::exercise::Rule;
use crate::grade::Adjustment;
use crate::points::Points;

/// Written in place of a student's name, this means the whole class.
pub const EVERYONE: &str = "*";

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Decision {
    /// The student, as the instructor named them.
    pub student: String,
    /// What kind of identifier that is, if its heading says.
    pub id_kind: Option<IdKind>,
    pub ruling: Ruling,
    /// Shown to the student.
    pub reason: String,
    /// Shown only to staff.
    pub note: String,
    pub holds_for: Option<HoldsFor>,
    /// A digest of what the student had handed in when the row was first given. It is empty if they
    /// had handed in nothing.
    pub made_for: Option<String>,
    /// The file that it came from, as an index into `Facts::decision_files`.
    pub file: usize,
    pub line: u64,
}

/// What a decision does.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Ruling {
    /// The one part that it is about.
    pub part: Option<String>,
    pub points: Option<Points>,
    pub percent: Option<Points>,
    pub score: Option<Points>,
    pub excused: bool,
    pub waives: Option<Rule>,
    /// The one function that the rule is waived in.
    pub waived_in: Option<String>,
    pub version: Option<u64>,
    pub partner: Option<String>,
    pub hand_in: Option<String>,
}

/// The instructor's word that a decision still holds, though the student has handed in again.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum HoldsFor {
    Version(u64),
    Any,
}

impl Ruling {
    pub fn changes_points(&self) -> bool {
        self.points.is_some()
            || self.percent.is_some()
            || self.score.is_some()
            || self.waives.is_some()
    }

    /// Whether it says whose a hand-in is.
    pub fn is_about_owners(&self) -> bool {
        self.partner.is_some() || self.hand_in.is_some()
    }

    /// Like "+4 points, no-loops waived".
    pub fn describe(&self) -> String {
        let words = [
            self.points.map(|points| format!("{points:+} points")),
            self.percent.map(|percent| format!("{percent:+}%")),
            self.score.map(|score| format!("a score of {score}")),
            self.excused.then(|| "excused".to_owned()),
            self.waives.map(|rule| rule.waived(self.waived_in.as_deref())),
            self.version.map(|version| format!("version {version} counts")),
            self.partner.as_ref().map(|partner| format!("partner of {partner}")),
            self.hand_in.as_ref().map(|hand_in| format!("the hand-in {hand_in}")),
        ];
        let part = self.part.as_ref().map(|part| format!(" for {part}")).unwrap_or_default();
        Vec::from_iter(words.into_iter().flatten()).join(", ") + &part
    }
}

impl Decision {
    pub fn is_for_everyone(&self) -> bool {
        self.student == EVERYONE
    }

    /// Like "ann, +8 points (style)".
    pub fn describe(&self) -> String {
        let ruling = Some(self.ruling.describe()).filter(|words| !words.is_empty());
        let why = [&self.reason, &self.note].into_iter().find(|words| !words.is_empty());
        let why = why.map(|words| format!(" ({words})")).unwrap_or_default();
        format!("{}, {}{why}", self.student, ruling.as_deref().unwrap_or("a note"))
    }

    /// What it does to a grade, if anything.
    pub fn adjustment(&self) -> Option<Adjustment> {
        let Ruling { points, percent, score, excused, waives, .. } = self.ruling;
        (self.ruling.changes_points() || excused).then(|| Adjustment {
            part: self.ruling.part.clone(),
            points: points.unwrap_or_default(),
            waives,
            waived_in: self.ruling.waived_in.clone(),
            reason: self.reason.clone(),
            percent,
            sets: score,
            excuses: excused,
        })
    }
}
