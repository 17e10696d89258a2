//! A submission's result, as data. Every format is made from this, so none can disagree with
//! another.
//!
//! These types are the published JSON, so the names of their fields are a promise.

mod parts;
mod score;
mod student;
mod total;

use serde::{Deserialize, Serialize};

pub use parts::qualified;
pub use score::Scheme;
pub use student::StudentGrade;

use crate::VERSION;
use crate::contract::Contract;
use crate::execute::NotBuilt;
use crate::exercise::{
    Case, CaseFindings, Counterexample, Detail, Diagnosis, Finding, Findings, Mistake, Rule,
    SweepFindings, Verdict,
};
use crate::points::Points;
use crate::scan::{Source, SourceError};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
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
        self.into()
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Grade {
    pub schema: u32,
    pub assignment: String,
    pub title: String,
    /// Its name, if this is the grade of one part of a homework.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub part: Option<String>,
    pub status: Status,
    /// `None` for a grader error, an excused student, and a score that awaits the instructor.
    pub score: Option<Points>,
    pub max_score: Points,
    /// Why it was not graded.
    pub errors: Vec<Finding>,
    pub rules: Vec<RuleResult>,
    pub cases: Vec<CaseResult>,
    pub sweep: Option<SweepResult>,
    /// What each function earned. A maze has none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub functions: Vec<FunctionResult>,
    /// The first of the `mistakes`.
    pub diagnosis: Option<Diagnosis>,
    #[serde(default)]
    pub mistakes: Vec<MistakeResult>,
    /// Whether they account for every failure, on the hidden cases too.
    #[serde(default)]
    pub mistakes_explain_all: bool,
    /// The points that are given back, so that the mistakes cost no more than their prices.
    #[serde(default)]
    pub given_back: Points,
    /// The points that are taken off, so that a function which is not nearly right costs its price.
    #[serde(default)]
    pub taken_off: Points,
    /// What else the student should know of how it was graded. None of it costs points.
    #[serde(default)]
    pub notes: Vec<String>,
    /// If there are any, the rules, the cases and the source are theirs.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parts: Vec<Grade>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<MarkResult>,
    pub adjustments: Vec<Adjustment>,
    /// The cases that a student's copy of the assignment lacks, and what they are worth.
    pub withheld_cases: usize,
    pub withheld_points: Points,
    /// It was graded by a student's copy that lacks the sweep's larger inputs.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub lacks_larger_inputs: bool,
    pub protections: Vec<String>,
    pub gretel: String,
    pub source: Option<Source>,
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
pub struct MistakeResult {
    #[serde(flatten)]
    pub diagnosis: Diagnosis,
    /// The most that it may cost, if the assignment says.
    pub price: Option<Points>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct CaseResult {
    pub name: String,
    pub hidden: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub function: Option<String>,
    pub verdict: Verdict,
    pub score: Points,
    pub max_score: Points,
    #[serde(flatten)]
    pub detail: Detail,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SweepResult {
    pub passed: bool,
    /// How many inputs were run, whether or not they are mazes.
    pub mazes: usize,
    pub score: Points,
    pub max_score: Points,
    /// Why it did not pass, if no input failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// The smallest failure, whether it came from the sweep or from a visible case.
    pub counterexample: Option<Counterexample>,
}

impl From<SweepFindings> for SweepResult {
    fn from(SweepFindings { passed, inputs, message, counterexample }: SweepFindings) -> Self {
        Self {
            passed,
            mazes: inputs,
            score: Points::ZERO,
            max_score: Points::ZERO,
            message,
            counterexample,
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct FunctionResult {
    pub name: String,
    /// The name in the submission's language, where that is another.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spelling: Option<String>,
    /// For its cases and its part of the sweep, before any penalty.
    pub score: Points,
    pub max_score: Points,
    pub sweep: Option<SweepResult>,
    pub diagnosis: Option<Diagnosis>,
    /// What is proved to lie behind all of its failures.
    #[serde(default)]
    pub proof: Option<Diagnosis>,
    /// The mistake whose price it pays, if it is wrong on some input.
    #[serde(default)]
    pub priced_as: Option<Mistake>,
    /// What that price adds to its `score`. It is below 0 if points are taken off.
    #[serde(default)]
    pub given_back: Points,
}

impl FunctionResult {
    /// Its name as the student spells it.
    pub fn spelt(&self) -> &str {
        self.spelling.as_ref().unwrap_or(&self.name)
    }

    pub fn diagnoses(&self) -> Vec<&Diagnosis> {
        self.diagnosis.iter().chain(&self.proof).collect()
    }
}

/// What a person gave for one item of `[manual]`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct MarkResult {
    pub item: String,
    /// `None` until it is marked.
    pub score: Option<Points>,
    pub max_score: Points,
    pub comment: String,
}

/// An instructor's decision.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Adjustment {
    /// The one part that it is about.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub part: Option<String>,
    /// What it adds. Scoring works this out for a percentage and for a set score.
    pub points: Points,
    pub waives: Option<Rule>,
    /// The one function that the rule is waived in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub waived_in: Option<String>,
    pub reason: String,
    /// A percentage of what the submission earned.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub percent: Option<Points>,
    /// A score that replaces whatever was earned or added.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sets: Option<Points>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub excuses: bool,
}

impl Adjustment {
    /// Whether it is about that part, or about the whole.
    pub fn covers(&self, part: Option<&String>) -> bool {
        self.part.is_none() || self.part.as_ref() == part
    }
}

impl Grade {
    /// The grade of a source that was run. It has no points until it is [scored](Self::score).
    pub fn examined(
        contract: &Contract,
        source: &Source,
        cases: &[Case],
        findings: Findings,
    ) -> Self {
        let rules = findings.rules.into_iter().map(|(id, findings)| RuleResult {
            id,
            passed: findings.is_empty(),
            penalty: Points::ZERO,
            findings,
        });
        let cases =
            cases.iter().zip(findings.cases).map(|(case, CaseFindings { verdict, detail, .. })| {
                CaseResult {
                    name: case.name.clone(),
                    hidden: case.hidden,
                    function: case.expected.function.as_ref().map(|(_, name)| name.clone()),
                    verdict,
                    score: Points::ZERO,
                    max_score: Points::ZERO,
                    detail,
                }
            });
        let functions = findings.functions.into_iter().map(|function| FunctionResult {
            spelling: Some(function.spelling).filter(|spelling| *spelling != function.name),
            name: function.name,
            score: Points::ZERO,
            max_score: Points::ZERO,
            sweep: function.sweep.map(SweepResult::from),
            diagnosis: function.diagnosis,
            priced_as: function
                .goes_wrong
                .then(|| function.proof.as_ref().map_or(Mistake::Unexplained, |proof| proof.id)),
            proof: function.proof,
            given_back: Points::ZERO,
        });
        let mistakes = findings
            .mistakes
            .named
            .iter()
            .map(|found| MistakeResult { diagnosis: found.clone(), price: None });
        Self {
            rules: rules.collect(),
            cases: cases.collect(),
            sweep: findings.sweep.map(SweepResult::from),
            functions: functions.collect(),
            diagnosis: findings.mistakes.named.first().cloned(),
            mistakes: mistakes.collect(),
            mistakes_explain_all: findings.mistakes.explain_all,
            notes: findings.notes,
            ..Self::not_run(contract.name, Status::Graded, Some(source), Vec::new())
        }
    }

    pub fn not_built(contract: &Contract, source: &Source, why: NotBuilt) -> Self {
        let (status, errors) = match why {
            NotBuilt::Rejected(errors) => (Status::Rejected, errors),
            NotBuilt::CompileError(errors) => (Status::CompileError, errors),
        };
        Self::not_run(contract.name, status, Some(source), errors)
    }

    /// A grade with no results. `errors` say why there are none.
    pub fn not_run(
        assignment: &str,
        status: Status,
        source: Option<&Source>,
        errors: Vec<SourceError>,
    ) -> Self {
        Self {
            schema: 1,
            assignment: assignment.to_owned(),
            title: String::new(),
            part: None,
            status,
            score: None,
            max_score: Points::ZERO,
            errors: errors.into_iter().map(Finding::from).collect(),
            rules: Vec::new(),
            cases: Vec::new(),
            sweep: None,
            functions: Vec::new(),
            diagnosis: None,
            mistakes: Vec::new(),
            mistakes_explain_all: false,
            given_back: Points::ZERO,
            taken_off: Points::ZERO,
            notes: Vec::new(),
            parts: Vec::new(),
            marks: Vec::new(),
            adjustments: Vec::new(),
            withheld_cases: 0,
            withheld_points: Points::ZERO,
            lacks_larger_inputs: false,
            protections: Vec::new(),
            gretel: VERSION.to_owned(),
            source: source.cloned(),
        }
    }

    /// The points that await a person's mark are left out.
    pub fn has_full_marks(&self) -> bool {
        self.sections().iter().all(|section| section.status == Status::Graded)
            && self.score >= Some(self.max_score - self.unmarked_points())
    }

    pub fn source_text(&self) -> &str {
        self.source.as_ref().map_or("", |source| &source.text)
    }

    pub fn file(&self) -> &str {
        self.source.as_ref().map_or("", |source| &source.name)
    }

    pub fn counterexample(&self) -> Option<&Counterexample> {
        self.sweep.as_ref()?.counterexample.as_ref()
    }

    /// What reports call one input.
    pub fn input_noun(&self) -> &'static str {
        if self.functions.is_empty() { "maze" } else { "input" }
    }

    /// Makes each command that runs a function again name the assignment, as `argument` does.
    pub fn name_assignment_in_commands(&mut self, argument: &str) {
        let sweeps = self
            .functions
            .iter_mut()
            .map(|function| &mut function.sweep)
            .chain([&mut self.sweep])
            .flatten();
        for found in
            sweeps.flat_map(|sweep| &mut sweep.counterexample).filter(|found| found.call.is_some())
        {
            found.command += &format!(" --assignment {argument}");
        }
    }

    pub fn broken_rules(&self) -> impl Iterator<Item = &RuleResult> {
        self.rules.iter().filter(|rule| !rule.passed)
    }
}
