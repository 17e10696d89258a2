//! Looks for a *repair*: one small edit after which a submission passes everything.
//!
//! That proves the submission to be one slip from right, and gives the slip's line. The edit itself never
//! leaves this module, since showing it would do the student's work.
//!
//! | Part | Job |
//! |---|---|
//! | `expression`, `terms` | Takes expressions apart, and tells their types |
//! | `edits`, `expression_edits`, `literals` | Lists the edits, with the likeliest first |
//! | `variants` | Puts many edits into one source |

mod edits;
mod expression;
mod expression_edits;
mod literals;
mod terms;
#[cfg(test)]
mod tests;
mod variants;

use std::sync::Arc;
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::examiner::{Examiner, Judged};
use crate::error::Result;
use crate::execute::{Built, CaseRunner};
use crate::record::{Calls, Ending, Input, Mode};
use crate::scan::{Outline, Site, Source};
use crate::slot::log::OUT_OF_FUEL;
use crate::toolchain::Recording;
use crate::value::Value;
use edits::{Edit, edits};
pub use literals::distance;
use variants::Variants;

// The search is bounded by these counts, so that it ends alike on every machine.
/// How many edits each program holds. Most slips are undone by one in the first, which is quick to build.
const BATCHES: [usize; 5] = [100, 300, 400, 400, 400];
const MOST_BUILDS: u32 = 14;
/// How many processes the variants may bring down. One that hangs counts as five.
const MOST_DEATHS: u32 = 15;
/// How many edits are put to the whole test.
const MOST_CONFIRMED: u32 = 3;
/// A Java method must stay well below 64 KB of code.
const MOST_BYTES: usize = 24_000;
/// The variants that pass the failing input share about this many runs on others.
const OTHER_RUNS: usize = 1500;
/// No further batch is begun after this long. Only a source that is built to waste time gets there.
const LONGEST_SEARCH: Duration = Duration::from_secs(60);

/// What the failing run suggests.
#[derive(Default)]
pub struct Clues {
    /// Its arguments, and its expected answer.
    pub values: Vec<Value>,
    /// Expected lines, each with what the solver wrote instead.
    pub texts: Vec<[String; 2]>,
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
    let (outline, began) = (runner.outline(), Instant::now());
    let source = outline.source;
    let (sites, gaps) = sites(outline, search);
    let all = edits(outline, &sites, &search.clues);
    let (mut left, mut tried, mut doubtful) = (all.iter().collect_vec(), 0, Vec::new());
    let mut screen = Screen { examiner, search, gaps, builds: 0, deaths: 0 };
    let line = |edit: &Edit| source.line_at(edit.offset);
    let try_edit = |edit: &Edit| {
        let span = outline.span_of(edit.site.tokens.clone());
        try_copy(runner, &source.edited(vec![(span, edit.text.clone())]), test)
    };
    for most in BATCHES.into_iter().take_while(|_| began.elapsed() < LONGEST_SEARCH) {
        let mut promising = screen.promising(next_batch(&mut left, most))?;
        doubtful.extend(promising.extract_if(.., |(_, doubts)| *doubts > 0));
        promising.sort_by_key(|&(edit, _)| (edit.odds, Some(line(edit)) != search.clues.line));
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

/// Tries edits on a few inputs, to find those that are worth the whole test.
struct Screen<'a, E, J: Judged> {
    examiner: &'a E,
    search: &'a Search<'a, J>,
    gaps: Vec<Site>,
    builds: u32,
    deaths: u32,
}

impl<'source, J: Judged, E: Examiner<'source, J>> Screen<'_, E, J> {
    /// The edits that fail on no input that was tried, each with how often it ran out of fuel.
    fn promising<'e>(&mut self, mut edits: Vec<&'e Edit>) -> Result<Vec<(&'e Edit, usize)>> {
        let runner = self.examiner.case_runner();
        while !edits.is_empty() && self.builds < MOST_BUILDS && self.deaths < MOST_DEATHS {
            self.builds += 1;
            let variants = Variants::of(runner.outline(), &edits, &self.gaps);
            match runner.built().build_copy(&variants.source, Recording::Off)? {
                Ok(program) => {
                    let numbered = (0..edits.len()).map(|at| (edits[at], variants.number(at)));
                    return self.run_all(&program, numbered.collect());
                }
                Err(why) => {
                    let blamed =
                        why.errors().iter().flat_map(|error| variants.blamed(error)).collect_vec();
                    // An error elsewhere, such as a variable that is never set, comes from a bold edit.
                    let kept = if blamed.is_empty() { edits.len() / 2 } else { edits.len() };
                    edits =
                        (0..kept).filter(|at| !blamed.contains(at)).map(|at| edits[at]).collect();
                }
            }
        }
        Ok(Vec::new())
    }

    fn run_all<'e>(
        &mut self,
        program: &Built<'_>,
        variants: Vec<(&'e Edit, u32)>,
    ) -> Result<Vec<(&'e Edit, usize)>> {
        let Search { failing, others, .. } = self.search;
        let outcomes = self.run(program, &variants, std::slice::from_ref(failing))?;
        let passing = variants.into_iter().zip(outcomes).filter(|(_, doubts)| *doubts == Some(0));
        let passing = passing.map(|(variant, _)| variant).collect_vec();
        let each = (OTHER_RUNS / passing.len().max(1)).clamp(20, 150).min(others.len());
        let outcomes = self.run(program, &passing, &others[..each])?;
        Ok(passing
            .into_iter()
            .zip(outcomes)
            .filter_map(|((edit, _), doubts)| Some((edit, doubts?)))
            .collect())
    }

    /// For each variant, on how many inputs it ran out of fuel, or `None` if it failed on one.
    fn run(
        &mut self,
        program: &Built<'_>,
        variants: &[(&Edit, u32)],
        all: &[Arc<J::Expected>],
    ) -> Result<Vec<Option<usize>>> {
        let encoded = all.iter().filter_map(|expected| {
            let fuel = 1000 + 100 * self.examiner.steps(expected).min(10_000);
            Some((expected, Input { fuel, ..self.examiner.encode(expected, false)? }))
        });
        let encoded = encoded.collect_vec();
        let mut outcomes = vec![Some(0); variants.len()];
        let mut pending = (0..variants.len()).cartesian_product(&encoded).collect_vec();
        while !pending.is_empty() && self.deaths < MOST_DEATHS {
            let numbered = |(at, (_, input)): &(usize, &(_, Input))| Input {
                variant: variants[*at].1,
                ..input.clone()
            };
            let runs = program
                .try_variants(&pending.iter().map(numbered).collect_vec(), self.search.mode)?;
            self.deaths += match runs.last().map(|last| &last.ending) {
                None | Some(Ending::OutOfTime) => 5,
                Some(ending) => ending.is_fatal().into(),
            };
            let (mut owners, mut judged) = (Vec::new(), Vec::new());
            for ((at, (expected, _)), run) in pending.drain(..runs.len()).zip(runs) {
                if matches!(&run.ending, Ending::Panicked { message, .. } if message.ends_with(OUT_OF_FUEL))
                {
                    outcomes[at] = outcomes[at].map(|doubts| doubts + 1);
                } else {
                    owners.push(at);
                    judged.push(self.examiner.judge(Arc::clone(expected), run));
                }
            }
            self.examiner.settle(&mut judged)?;
            for (at, _) in owners.into_iter().zip(judged).filter(|(_, judged)| !judged.is_clean()) {
                outcomes[at] = None;
            }
            pending.retain(|(at, _)| outcomes[*at].is_some());
        }
        pending.into_iter().for_each(|(at, _)| outcomes[at] = None);
        Ok(outcomes)
    }
}
