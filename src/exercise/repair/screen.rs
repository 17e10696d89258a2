//! Tries edits on a few inputs, to find those that are worth the whole test.
//!
//! Many edits make a recursion endless. Fuel stops those after a fixed number of steps, and at little cost.

use std::sync::Arc;
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::Search;
use super::edits::Edit;
use super::variants::Variants;
use crate::error::Result;
use crate::execute::Built;
use crate::exercise::examiner::{Examiner, Judged};
use crate::record::{Ending, Input};
use crate::scan::Site;
use crate::slot::log::OUT_OF_FUEL;
use crate::toolchain::Recording;

const MOST_BUILDS: u32 = 14;
/// How many processes the variants may bring down.
const MOST_DEATHS: u32 = 15;
const DEATHS_FOR_A_HANG: u32 = 5;
/// A variant gets this much for each of the reference's steps, besides the least.
const FUEL_FOR_A_STEP: u32 = 100;
const LEAST_FUEL: u32 = 1000;
/// The variants that pass the failing input share about this many runs on others.
const OTHER_RUNS: usize = 1500;
/// Only a source that is built to waste the grader's time gets this far.
const LONGEST_SEARCH: Duration = Duration::from_secs(60);

pub struct Screen<'a, E, J: Judged> {
    examiner: &'a E,
    search: &'a Search<'a, J>,
    gaps: Vec<Site>,
    builds: u32,
    deaths: u32,
    began: Instant,
}

impl<'a, 'source, J: Judged, E: Examiner<'source, J>> Screen<'a, E, J> {
    pub fn new(examiner: &'a E, search: &'a Search<'a, J>, gaps: Vec<Site>) -> Self {
        Self { examiner, search, gaps, builds: 0, deaths: 0, began: Instant::now() }
    }

    fn may_go_on(&self) -> bool {
        self.deaths < MOST_DEATHS && self.began.elapsed() < LONGEST_SEARCH
    }

    /// The edits that fail on no input that was tried, each with how often it ran out of fuel.
    pub fn promising<'e>(&mut self, mut edits: Vec<&'e Edit>) -> Result<Vec<(&'e Edit, usize)>> {
        let runner = self.examiner.case_runner();
        while !edits.is_empty() && self.builds < MOST_BUILDS && self.may_go_on() {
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
                    // An error may be far from its edit, as when a variable is never set. The rarer edits then go.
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
            let fuel =
                FUEL_FOR_A_STEP * self.examiner.steps(expected).clamp(1, 10_000) + LEAST_FUEL;
            Some((expected, Input { fuel, ..self.examiner.encode(expected, false)? }))
        });
        let encoded = encoded.collect_vec();
        let mut outcomes = vec![Some(0); variants.len()];
        let mut pending = (0..variants.len()).cartesian_product(&encoded).collect_vec();
        while !pending.is_empty() && self.may_go_on() {
            let numbered = |(at, (_, input)): &(usize, &(_, Input))| Input {
                variant: variants[*at].1,
                ..input.clone()
            };
            let runs = program
                .try_variants(&pending.iter().map(numbered).collect_vec(), self.search.mode)?;
            self.deaths += match runs.last().map(|last| &last.ending) {
                None | Some(Ending::OutOfTime) => DEATHS_FOR_A_HANG,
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
