//! What a student should fix, with the dearest first.

use crate::exercise::{Counterexample, Detail, Diagnosis, Verdict};
use crate::grade::{FunctionResult, Grade, RuleResult};
use crate::points::Points;
use crate::text;

/// An excerpt has this many lines on each side of the one that matters.
const LINES_AROUND: usize = 2;

pub enum Fix<'a> {
    /// A rule on the source or on the calls.
    Rule(&'a RuleResult),
    /// The search goes wrong, as on this input.
    Search(Failure<'a>),
    /// It goes wrong, but on no input that can be shown. These words say so.
    Unseen(String, Vec<&'a Diagnosis>),
}

pub struct Failure<'a> {
    /// Such as "On the case cycles".
    pub place: String,
    pub detail: &'a Detail,
    /// The command that runs it again.
    pub command: Option<&'a str>,
    pub diagnoses: Vec<&'a Diagnosis>,
}

impl<'a> Failure<'a> {
    fn of(found: &'a Counterexample, noun: &str, diagnoses: Vec<&'a Diagnosis>) -> Self {
        Self {
            place: format!("On {} {noun} where it goes wrong", size_of(found)),
            detail: &found.detail,
            command: Some(&found.command),
            diagnoses,
        }
    }
}

/// The words before "maze" or "input".
pub fn size_of(found: &Counterexample) -> &'static str {
    match found {
        Counterexample { is_large: true, .. } => "a large",
        Counterexample { is_smallest: true, .. } => "the smallest",
        _ => "one",
    }
}

/// Each comes with its heading.
pub fn fixes(grade: &Grade) -> Vec<(&'static str, Fix<'_>)> {
    let own_rules = || grade.broken_rules().filter(|rule| !rule.id.is_on_trace());
    let mut all = Vec::from_iter(own_rules().map(|rule| (rule.penalty, Fix::Rule(rule))));
    let manual: Points = grade.marks.iter().map(|mark| mark.max_score).sum();
    let lost = grade.max_score
        - manual
        - grade.balance()
        - own_rules().map(|rule| rule.penalty).sum::<Points>();
    let of_functions = Vec::from_iter(grade.functions.iter().filter_map(|function| {
        Some((function.max_score - function.score - function.given_back, function_fix(function)?))
    }));
    if of_functions.is_empty() {
        all.extend(search_fix(grade).map(|fix| (lost, fix)));
    }
    all.extend(of_functions);
    all.sort_by_key(|&(cost, _)| -cost);
    let headings = ["Fix this first"].into_iter().chain(std::iter::repeat("Then fix this"));
    headings.zip(all.into_iter().map(|(_, fix)| fix)).collect()
}

fn function_fix(function: &FunctionResult) -> Option<Fix<'_>> {
    let sweep = function.sweep.as_ref()?;
    match &sweep.counterexample {
        Some(found) => Some(Fix::Search(Failure::of(found, "input", function.diagnoses()))),
        None => {
            let hidden = function.priced_as.map(|_| "It goes wrong only on a hidden case.");
            let message = sweep.message.as_deref().or(hidden)?;
            Some(Fix::Unseen(format!("`{}`: {message}", function.spelt()), function.diagnoses()))
        }
    }
}

fn search_fix(grade: &Grade) -> Option<Fix<'_>> {
    let diagnoses = grade.mistakes.iter().map(|found| &found.diagnosis).collect();
    if let Some(found) = grade.counterexample() {
        return Some(Fix::Search(Failure::of(found, grade.input_noun(), diagnoses)));
    }
    let differing = grade.cases.iter().filter(|case| case.detail.first_difference.is_some());
    if let Some(case) = differing.min_by_key(|case| (case.hidden, case.detail.view.is_none())) {
        let place = format!("On the case {}", case.name);
        return Some(Fix::Search(Failure {
            place,
            detail: &case.detail,
            command: None,
            diagnoses,
        }));
    }
    let fails_unseen = grade.cases.iter().any(|case| case.verdict != Verdict::Pass)
        || grade.broken_rules().any(|rule| rule.id.is_on_trace());
    let advice = format!(
        "Your solver goes wrong only on {0}s that you cannot see. Try it on {0}s of your own, of other sizes and shapes.",
        grade.input_noun()
    );
    let too_slow = grade.sweep.as_ref().and_then(|sweep| sweep.message.clone());
    too_slow.or(fails_unseen.then_some(advice)).map(|words| Fix::Unseen(words, diagnoses))
}

/// The lines around `line`, with their numbers, and with `>` before that one.
pub fn excerpt(source: &str, line: Option<u32>) -> Option<String> {
    let line = line? as usize;
    let around = (1..).zip(source.lines()).skip(line.saturating_sub(1 + LINES_AROUND));
    let lines: Vec<(usize, String)> = around
        .take_while(|&(number, _)| number <= line + LINES_AROUND)
        .map(|(number, text)| (number, text.replace('\t', "    ")))
        .collect();
    let filled = lines.iter().filter(|(_, text)| !text.trim().is_empty());
    let margin = filled.map(|(_, text)| text.len() - text.trim_start_matches(' ').len()).min()?;
    let width = lines.last()?.0.to_string().len();
    let shown = lines.iter().map(|(number, text)| {
        let code = text::one_line(&text::shorten(text.get(margin..).unwrap_or_default(), 160));
        format!("{} {number:width$} | {code}", if *number == line { '>' } else { ' ' })
    });
    Some(Vec::from_iter(shown).join("\n"))
}
