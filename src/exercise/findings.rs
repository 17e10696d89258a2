//! What an exercise finds out about one submission. None of it is in points yet.
//!
//! The types that have `Serialize` are part of the published JSON, so their fields are a promise.

use serde::{Deserialize, Serialize};

use super::function::{CallTree, DrawnGrid, DrawnNodes, SideBySide};
use super::maze::{Replay, View};
use super::{Mistake, Rule};
use crate::record::Ending;
use crate::scan::SourceError;
use crate::slot::log::KEPT_OUTPUT;
use crate::text;

pub struct Findings {
    /// Each rule that is enforced, with where it is broken. An empty list means that it is kept.
    pub rules: Vec<(Rule, Vec<Finding>)>,
    /// One for each case, in order.
    pub cases: Vec<CaseFindings>,
    pub sweep: Option<SweepFindings>,
    /// The sweep again, for each function. A maze has none.
    pub functions: Vec<FunctionFindings>,
    pub mistakes: Mistakes,
    pub notes: Vec<String>,
}

pub struct CaseFindings {
    pub verdict: Verdict,
    pub detail: Detail,
    /// The student's `.out`.
    pub out: String,
}

pub struct FunctionFindings {
    pub name: String,
    pub sweep: Option<SweepFindings>,
    /// The name in the submission's language.
    pub spelling: String,
    /// What its smallest failure shows.
    pub diagnosis: Option<Diagnosis>,
    /// What is proved to lie behind all of its failures.
    pub proof: Option<Diagnosis>,
    /// It is wrong on some input, and not merely too slow for the whole sweep.
    pub goes_wrong: bool,
}

/// One run on one input, for `solve --with` and `rerun`.
pub struct Single {
    pub verdict: Verdict,
    /// It would cost no points.
    pub is_clean: bool,
    /// If not, the right answer is unknown, and the verdict means nothing.
    pub is_checked: bool,
    pub detail: Detail,
    /// The `.out`, if the run ended normally.
    pub out: Option<String>,
}

#[derive(Clone)]
pub struct SweepFindings {
    pub passed: bool,
    /// How many inputs were run.
    pub inputs: usize,
    /// Why it did not pass, if no input failed.
    pub message: Option<String>,
    pub counterexample: Option<Counterexample>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Pass,
    WrongOutput,
    Crash,
    StackOverflow,
    Timeout,
    MemoryLimit,
    OutputLimit,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn of(ending: &Ending, output_is_right: bool) -> Self {
        match ending {
            Ending::Finished if output_is_right => Self::Pass,
            Ending::Finished => Self::WrongOutput,
            Ending::Panicked { .. }
            | Ending::Misused(_)
            | Ending::Exited
            | Ending::Aborted
            | Ending::Garbled => Self::Crash,
            Ending::OutOfAccesses | Ending::OutOfTime => Self::Timeout,
            Ending::OutOfStack => Self::StackOverflow,
            Ending::OutOfMemory => Self::MemoryLimit,
            Ending::OutOfOutput => Self::OutputLimit,
        }
    }
}

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Mistakes {
    pub named: Vec<Diagnosis>,
    /// They account for every failure, on the hidden cases too.
    pub explain_all: bool,
}

/// A named mistake.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnosis {
    pub id: Mistake,
    pub message: String,
    pub hint: String,
    /// Where the mistake is, if that is known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
}

impl Diagnosis {
    pub fn new(id: Mistake, message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { id, message: message.into(), hint: hint.into(), line: None }
    }

    /// `subject` is what a repair on this line makes right.
    pub fn slip(subject: &str, line: u32) -> Self {
        let message = format!(
            "You are one slip from right: a small change at line {line} makes {subject} pass every case and the whole sweep."
        );
        let hint = "Trace a failing input by hand, and watch what that line does.";
        Self { line: Some(line), ..Self::new(Mistake::Slip, message, hint) }
    }
}

/// The first moment at which a run parts from the reference's.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct FirstDifference {
    pub message: String,
    pub line: Option<u32>,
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
    /// The function whose points it bears on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub function: Option<String>,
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

/// What happened on one input.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Detail {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_difference: Option<FirstDifference>,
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
    /// Each part of a function's answer that is wrong.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sides: Vec<SideBySide>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tree: Option<CallTree>,
    /// The grids among a function's arguments and answers.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub grids: Vec<DrawnGrid>,
    /// The same for linked lists and trees.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub nodes: Vec<DrawnNodes>,
}

impl Detail {
    /// Whether its linked lists and trees show all that its sides do.
    pub fn is_told_by_nodes(&self) -> bool {
        self.nodes.iter().filter(|drawn| drawn.has_difference()).count() == 2 * self.sides.len()
    }

    /// Makes its first difference, if it has one, point at this line.
    pub fn point_at(&mut self, line: u32) {
        self.first_difference.iter_mut().for_each(|first| first.line = Some(line));
    }

    /// It has nothing but the start of what was printed.
    pub fn with_prints(printed: &[u8]) -> Self {
        let kept = String::from_utf8_lossy(&printed[..printed.len().min(KEPT_OUTPUT)]);
        Self {
            printed: text::printable(&kept.replace("\r\n", "\n")),
            printed_was_cut: printed.len() > KEPT_OUTPUT,
            ..Self::default()
        }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Counterexample {
    /// The text of its maze file, if it is a maze.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub maze: String,
    /// The call, such as `fib(3)`, if it is for a function.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub call: Option<String>,
    /// It is a large input, and was not shrunk.
    #[serde(default)]
    pub is_large: bool,
    /// Every smaller input of the sweep was run, and passed.
    #[serde(default)]
    pub is_smallest: bool,
    pub verdict: Verdict,
    /// The shell command that runs the submission on it.
    pub command: String,
    #[serde(flatten)]
    pub detail: Detail,
}
