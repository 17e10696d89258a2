//! The JSON of a results folder of format 2, and nothing else.
//!
//! **No name or order in this JSON may change.** Existing folders must still open, and some digests
//! that they hold were made from it. A new field needs a default, and any other change needs a new
//! format. The rest of `class/` works with types of its own, and `store/convert.rs` joins the two.
//!
//! The types from other modules that appear here are published anyway, in `gretel.toml` or in
//! results.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::exercise::Rule;
use crate::grade::Status;
use crate::lang::Language;
use crate::points::Points;

pub const FORMAT: u32 = 2;

/// `class.json`: the number of its format, and then the fields of that format.
#[derive(Serialize, Deserialize)]
pub struct Numbered<T> {
    pub format: u32,
    #[serde(flatten)]
    pub content: T,
}

#[derive(Serialize, Deserialize)]
pub struct StoredClass {
    pub kind: Option<String>,
    pub assignment: Option<StoredLocation>,
    pub gradebooks: Vec<StoredGradebook>,
    pub fill_column: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fill_options: StoredFillOptions,
    pub hand_back: bool,
    pub facts: StoredFacts,
}

/// A field that was added later is left out while it has its default, so that no digest changes.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct StoredFillOptions {
    pub scales: bool,
    pub overwrites: bool,
}

#[derive(Serialize, Deserialize)]
pub struct StoredFacts {
    pub hand_ins: Vec<StoredHandIn>,
    pub strays: Vec<StoredOtherFile>,
    pub roster: StoredRoster,
    pub decisions: Vec<StoredDecision>,
    pub decision_files: Vec<StoredLocation>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<StoredMark>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub mark_files: Vec<StoredLocation>,
}

#[derive(Serialize, Deserialize)]
pub struct StoredLocation {
    pub absolute: String,
    pub relative: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StoredGradebook {
    Autolab,
    Canvas,
}

#[derive(Serialize, Deserialize)]
pub struct StoredHandIn {
    #[serde(flatten)]
    pub origin: StoredOrigin,
    pub arrival: u64,
    #[serde(default)]
    pub is_inherited: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_vouched_for: bool,
    pub entries: Vec<String>,
    pub sources: Vec<StoredSource>,
    pub other_files: Vec<StoredOtherFile>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct StoredOrigin {
    pub layout: StoredLayout,
    pub owners: Vec<StoredPerson>,
    pub number: Option<u64>,
    pub time: Option<String>,
    pub preferred_to: Option<String>,
    pub late: bool,
    pub is_group: bool,
    pub is_misnamed: bool,
    pub name_ending: Option<String>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StoredLayout {
    Canvas,
    Autolab,
    Moodle,
    Gradescope,
    Blackboard,
    Brightspace,
    #[default]
    Folders,
}

#[derive(Serialize, Deserialize)]
pub struct StoredSource {
    pub name: String,
    pub own_name: String,
    pub language: Language,
    pub fit: StoredFit,
    pub digest: String,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StoredFit {
    Supplied,
    Unknown,
    OtherAssignment,
    Likely,
    Solution,
}

#[derive(Serialize, Deserialize)]
pub struct StoredOtherFile {
    pub name: String,
    pub reason: String,
    #[serde(default)]
    pub is_unread: bool,
}

#[derive(Serialize, Deserialize)]
pub struct StoredRoster {
    pub people: Vec<StoredPerson>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub staff: Vec<StoredPerson>,
    #[serde(default)]
    pub is_inherited: bool,
}

#[derive(Serialize, Deserialize)]
pub struct StoredPerson(pub BTreeMap<StoredIdKind, String>);

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StoredIdKind {
    Canvas,
    CanvasAnonymous,
    Moodle,
    Brightspace,
    Number,
    Email,
    Login,
    Github,
    Id,
    Label,
    Name,
    Squeezed,
    Alias,
    Group,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct StoredDecision {
    pub student: String,
    #[serde(rename = "system")]
    pub id_kind: Option<StoredIdKind>,
    pub ruling: StoredRuling,
    pub reason: String,
    pub note: String,
    pub holds_for: Option<StoredHoldsFor>,
    pub made_for: Option<String>,
    pub file: usize,
    pub line: u64,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct StoredRuling {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part: Option<String>,
    pub points: Option<Points>,
    pub percent: Option<Points>,
    pub score: Option<Points>,
    pub excused: bool,
    pub waives: Option<Rule>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waived_in: Option<String>,
    pub version: Option<u64>,
    pub partner: Option<String>,
    pub hand_in: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StoredHoldsFor {
    Version(u64),
    Any,
}

#[derive(Serialize, Deserialize)]
pub struct StoredMark {
    pub student: String,
    pub part: Option<String>,
    pub item: String,
    pub points: Points,
    pub comment: String,
    pub made_for: String,
    pub file: usize,
    pub line: u64,
}

/// `store/marks.json`.
#[derive(Serialize, Deserialize)]
pub struct StoredSheetHistory(pub BTreeMap<String, Vec<StoredSheetMark>>);

#[derive(Serialize, Deserialize)]
pub struct StoredSheetMark {
    pub column: Option<String>,
    pub points: Points,
    pub is_gretels: bool,
}

/// `students/ID/summary.json`.
#[derive(Serialize, Deserialize)]
pub struct StoredResult {
    pub summary: StoredSummary,
    pub work: String,
    pub stamp: String,
}

#[derive(Serialize, Deserialize)]
pub struct StoredSummary {
    pub status: Status,
    pub score: Option<Points>,
    #[serde(default)]
    pub earned: Points,
    pub max_score: Points,
    #[serde(rename = "parts")]
    pub problems: Option<[Points; 3]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub marked: Option<Points>,
    #[serde(default, rename = "homework_parts", skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<StoredPart>,
    pub file: String,
    #[serde(default)]
    pub copies: Vec<String>,
    pub failed_cases: Vec<String>,
    pub mistakes: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct StoredPart {
    pub name: String,
    pub status: Status,
    pub score: Option<Points>,
}
