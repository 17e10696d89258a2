//! A submission's result, as data. Every format is drawn from this, so none can disagree.

mod score;
mod student;

use serde::{Deserialize, Serialize};

pub use student::StudentGrade;

use crate::assignment::{Assignment, Points, Rule};
use crate::judge::{Diagnosis, Replay, Verdict, View};
use crate::maze::Kind;
use crate::scan::{Source, SourceError};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Graded,
    CompileError,
    Rejected,
    Missing,
    GraderError,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Graded => "graded",
            Self::CompileError => "compile-error",
            Self::Rejected => "rejected",
            Self::Missing => "missing",
            Self::GraderError => "grader-error",
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Grade {
    pub schema: u32,
    pub assignment: Kind,
    pub title: String,
    pub status: Status,
    /// `None` for a grader error, an excused student, and a score that awaits the instructor.
    pub score: Option<Points>,
    pub max_score: Points,
    /// Why it was not graded.
    pub errors: Vec<Finding>,
    pub rules: Vec<RuleResult>,
    pub cases: Vec<CaseResult>,
    pub sweep: Option<SweepResult>,
    pub diagnosis: Option<Diagnosis>,
    /// What else the student should know of how it was graded. None of it costs points.
    #[serde(default)]
    pub notes: Vec<String>,
    pub adjustments: Vec<Adjustment>,
    /// The cases that a student's copy of the assignment lacks, and what they are worth.
    pub withheld_cases: usize,
    pub withheld_points: Points,
    pub protections: Vec<String>,
    pub gretel: String,
    pub source: Option<Source>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Finding {
    pub message: String,
    pub line: Option<u32>,
    /// The message over an excerpt of the source.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shown: Option<String>,
    /// The case that it was seen on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub case: Option<String>,
    /// The maze file that it was seen on, if that is not a case.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub maze: Option<String>,
}

impl From<SourceError> for Finding {
    fn from(error: SourceError) -> Self {
        Self {
            message: error.message,
            line: error.line,
            shown: Some(error.shown),
            ..Self::default()
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct RuleResult {
    pub id: Rule,
    pub passed: bool,
    /// What it costs this submission.
    pub penalty: Points,
    pub findings: Vec<Finding>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct CaseResult {
    pub name: String,
    pub hidden: bool,
    pub verdict: Verdict,
    pub score: Points,
    pub max_score: Points,
    #[serde(flatten)]
    pub detail: Detail,
}

/// What happened on one maze.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Detail {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// The first step that breaks a rule.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub breach: Option<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub printed: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub printed_was_cut: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diff: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub view: Option<View>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replay: Option<Replay>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SweepResult {
    pub passed: bool,
    /// How many were run.
    pub mazes: usize,
    pub score: Points,
    pub max_score: Points,
    /// Why it did not pass, if no maze failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// The smallest failure, whether it came from the sweep or from a visible case.
    pub counterexample: Option<Counterexample>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Counterexample {
    /// The text of its maze file.
    pub maze: String,
    /// It is one of the sweep's large mazes, as it stands.
    #[serde(default)]
    pub is_large: bool,
    pub verdict: Verdict,
    /// The shell command that runs the submission on it.
    pub command: String,
    #[serde(flatten)]
    pub detail: Detail,
}

/// An instructor's decision.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Adjustment {
    /// What it adds. Scoring works this out for a percentage and for a set score.
    pub points: Points,
    pub waives: Option<Rule>,
    pub reason: String,
    /// Of what the submission earned.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub percent: Option<Points>,
    /// The score, whatever was earned or added.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sets: Option<Points>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub excuses: bool,
}

impl Grade {
    /// With no results yet, and no points: see [`score`](Self::score).
    pub fn new(
        assignment: &Assignment,
        status: Status,
        source: Option<&Source>,
        errors: Vec<SourceError>,
    ) -> Self {
        Self {
            schema: 1,
            assignment: assignment.kind(),
            title: String::new(),
            status,
            score: None,
            max_score: Points::ZERO,
            errors: errors.into_iter().map(Finding::from).collect(),
            rules: Vec::new(),
            cases: Vec::new(),
            sweep: None,
            diagnosis: None,
            notes: Vec::new(),
            adjustments: Vec::new(),
            withheld_cases: 0,
            withheld_points: Points::ZERO,
            protections: Vec::new(),
            gretel: VERSION.to_owned(),
            source: source.cloned(),
        }
    }

    pub fn has_full_marks(&self) -> bool {
        self.status == Status::Graded && self.score >= Some(self.max_score)
    }

    pub fn file(&self) -> &str {
        self.source.as_ref().map_or("", |source| &source.name)
    }

    pub fn counterexample(&self) -> Option<&Counterexample> {
        self.sweep.as_ref()?.counterexample.as_ref()
    }

    pub fn broken_rules(&self) -> impl Iterator<Item = &RuleResult> {
        self.rules.iter().filter(|rule| !rule.passed)
    }
}
