//! Looks for a *repair*: one small edit after which a submission passes everything.
//!
//! That proves the submission to be one slip from right, and gives the slip's line. The edit itself never
//! leaves this module, since showing it would do the student's work.
//!
//! | Part | Job |
//! |---|---|
//! | `expression`, `terms` | Takes expressions apart, and tells their types |
//! | `edits` | Lists the edits, with the likeliest first |
//! | `variants` | Puts many edits into one source |
//! | `screen` | Runs those on a few inputs, to find the edits that are worth the whole test |

mod edits;
mod expression;
mod screen;
mod terms;
#[cfg(test)]
mod tests;
mod variants;

use std::sync::Arc;

use itertools::Itertools;

use super::Verdict;
use super::examiner::{Examiner, Judged};
use crate::error::Result;
use crate::execute::CaseRunner;
use crate::record::{Calls, Mode};
use crate::scan::{Outline, Site, Source};
use crate::toolchain::Recording;
use crate::value::Value;
pub use edits::distance;
use edits::{Edit, Odds, edits};
use screen::Screen;

// The search is bounded by counts, here and in `screen.rs`, so that it ends alike on every machine.
/// How many edits each program holds. Most slips are undone by one in the first.
const BATCHES: [usize; 5] = [100, 300, 400, 400, 400];
/// How many edits are put to the whole test.
const MOST_CONFIRMED: u32 = 4;
/// A Java method must stay well below 64 KB of code.
const MOST_BYTES: usize = 24_000;
/// In tokens. It is many times any homework, and keeps the work small for any source.
const LONGEST_SOURCE: usize = 6000;

/// What the failing run suggests.
#[derive(Default)]
pub struct Clues {
    /// Its arguments, and its expected answer.
    pub values: Vec<Value>,
    /// Expected lines, each with what the solver wrote instead.
    pub texts: Vec<[String; 2]>,
    /// Each link that a node of the task has, after the name of its type.
    pub links: Vec<[String; 2]>,
    pub crash_line: Option<u32>,
    pub may_lack_base_case: bool,
    /// The line that is suspected, whose edits win over others that are as likely.
    pub line: Option<u32>,
}

pub struct Search<'a, J: Judged> {
    /// The functions that may have the slip, by their places in the outline.
    pub functions: Vec<usize>,
    /// The calls of the failing run. A function that it never entered is not edited.
    pub calls: &'a Calls,
    pub clues: Clues,
    pub failing: Arc<J::Expected>,
    /// The inputs that are best at telling a repair from luck come first.
    pub others: Vec<Arc<J::Expected>>,
    pub mode: Mode,
}

/// How an edited source fares on the whole test.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trial {
    Passes,
    Fails,
    /// Trying another would only take as long again.
    TimesOut,
}

impl Trial {
    /// For a test that was not passed. With no verdict, the time ran out before any input failed.
    pub fn failed(verdict: Option<Verdict>) -> Self {
        match verdict {
            Some(Verdict::Timeout) | None => Self::TimesOut,
            Some(_) => Self::Fails,
        }
    }
}

/// Builds the edited source as a submission, and has `test` try it.
pub fn try_copy(
    runner: &CaseRunner<'_>,
    copy: &Source,
    test: &impl Fn(&CaseRunner<'_>) -> Result<Trial>,
) -> Result<Trial> {
    match runner.built().build_copy(copy, Recording::IfPossible)? {
        Ok(built) => test(&CaseRunner::new(built)),
        Err(_) => Ok(Trial::Fails),
    }
}

/// The line of a repair, if one is found. `test` decides whether an edited source is right.
pub fn find<'source, J: Judged>(
    examiner: &impl Examiner<'source, J>,
    search: &Search<'_, J>,
    test: &impl Fn(&CaseRunner<'_>) -> Result<Trial>,
) -> Result<Option<u32>> {
    let runner = examiner.case_runner();
    let outline @ &Outline { source, .. } = runner.outline();
    if outline.tokens.len() > LONGEST_SOURCE {
        return Ok(None);
    }
    let (sites, gaps) = sites(outline, search);
    let all = edits(outline, &sites, &search.clues);
    let (mut left, mut tried, mut doubtful) = (all.iter().collect_vec(), 0, Vec::new());
    let mut screen = Screen::new(examiner, search, gaps);
    let line = |edit: &Edit| source.line_at(edit.in_source.0.start);
    let try_edit =
        |edit: &Edit| try_copy(runner, &source.edited(vec![edit.in_source.clone()]), test);
    for most in BATCHES {
        let mut promising = screen.promising(next_batch(&mut left, most))?;
        doubtful.extend(promising.extract_if(.., |(_, doubts)| *doubts > 0));
        // Of several repairs, the smallest is the likeliest to be on the student's own slip.
        promising.sort_by_key(|&(edit, _)| {
            (
                edit.odds.max(Odds::Occasional),
                edit.changes,
                edit.odds,
                Some(line(edit)) != search.clues.line,
            )
        });
        for (edit, _) in promising {
            tried += 1;
            match try_edit(edit)? {
                Trial::Passes => return Ok(Some(line(edit))),
                Trial::Fails if tried < MOST_CONFIRMED => {}
                Trial::Fails | Trial::TimesOut => return Ok(None),
            }
        }
    }
    // A solver that is right but takes many more steps than the reference runs out of fuel too.
    match doubtful.into_iter().min_by_key(|(_, doubts)| *doubts) {
        Some((edit, _)) => Ok((try_edit(edit)? == Trial::Passes).then(|| line(edit))),
        None => Ok(None),
    }
}

/// Takes the first edits that fit into one program.
fn next_batch<'e>(left: &mut Vec<&'e Edit>, most: usize) -> Vec<&'e Edit> {
    let (mut batch, mut bytes) = (Vec::<&Edit>::new(), 0);
    left.retain(|&edit| {
        let fits = batch.len() < most
            && bytes < MOST_BYTES
            && !batch.iter().any(|other| other.site.crosses(&edit.site));
        if fits {
            bytes += edit.text.len();
            batch.push(edit);
        }
        !fits
    });
    batch
}

/// Some of the inputs, such that any first few of them come from all over.
pub fn spread<T>(all: &[T]) -> impl Iterator<Item = &T> {
    let places = (0..=u8::MAX).map(|turn| usize::from(turn.reverse_bits()) * all.len() / 256);
    places.unique().filter_map(|at| all.get(at))
}

/// The sites to edit, and the gaps of all the functions that an edit could lead to.
fn sites<J: Judged>(outline: &Outline<'_>, search: &Search<'_, J>) -> (Vec<Site>, Vec<Site>) {
    let language = outline.source.language;
    let entered = search.calls.iter().map(|call| call.name()).unique().collect_vec();
    let (mut sites, mut gaps) = (Vec::new(), Vec::new());
    for (index, function) in outline.functions.iter().enumerate() {
        if function.parameters.is_some() && search.functions.contains(&index) {
            let own = language.sites(outline, function);
            gaps.extend(own.iter().filter(|site| site.tokens.is_empty()).cloned());
            if !search.calls.is_complete() || entered.contains(&function.name.as_str()) {
                sites.extend(own);
            }
        }
    }
    // A field keeps its first value for as long as its class is loaded.
    if search.mode == Mode::FreshState {
        sites.extend(language.sites_in_fields(outline));
    }
    (sites, gaps)
}
