//! `index.html`: the whole class on one page that works offline.

use std::collections::{BTreeMap, BTreeSet};

use askama::Template;

use super::{Skipped, StudentRow};
use crate::VERSION;
use crate::assignment::{Homework, Part};
use crate::class::derive::Doubt;
use crate::error::{Context, Result};
use crate::grade::Status;
use crate::text::count;

const BINS: usize = 10;
const MOST_MISTAKES: usize = 12;
const MOST_DOUBTS: usize = 200;
const MOST_SKIPPED: usize = 500;

#[derive(Template)]
#[template(path = "class.html", config = "src/report/askama.toml")]
struct ClassPage<'a> {
    title: &'a str,
    parts: Vec<&'a str>,
    has_marks: bool,
    overview: String,
    histogram: Vec<Bar>,
    pass_rates: Vec<Bar>,
    mistakes: Vec<Bar>,
    statuses: BTreeSet<&'static str>,
    doubts: Vec<(&'a StudentRow, &'a Doubt)>,
    rows: &'a [StudentRow],
    skipped: &'a [Skipped],
}

struct Bar {
    label: String,
    count: usize,
    percent: usize,
}

impl Bar {
    fn new(label: String, count: usize, of: usize) -> Self {
        Self { label, count, percent: (100 * count + of / 2) / of.max(1) }
    }
}

pub fn class_page(homework: &Homework, rows: &[StudentRow], skipped: &[Skipped]) -> Result<String> {
    let most = homework.max_score().to_f64();
    let mut scores: Vec<f64> =
        rows.iter().filter_map(|row| Some(row.score_so_far()?.to_f64())).collect();
    scores.sort_by(f64::total_cmp);
    let mut overview = count(rows.len(), "student");
    if !scores.is_empty() {
        let mean = scores.iter().sum::<f64>() / scores.len() as f64;
        let median = (scores[(scores.len() - 1) / 2] + scores[scores.len() / 2]) / 2.0;
        overview += &format!(" · mean {mean:.1} · median {median:.1} · out of {most}");
        if rows.iter().any(|row| row.score() != row.score_so_far()) {
            overview += ", with marks still to come";
        }
    }
    let page = ClassPage {
        title: &homework.title,
        parts: homework.part_names(),
        has_marks: !homework.items.is_empty(),
        overview,
        histogram: histogram(&scores, most),
        pass_rates: homework.parts.iter().flat_map(|part| pass_rates(part, rows)).collect(),
        mistakes: mistakes(rows),
        statuses: rows.iter().map(StudentRow::status).collect(),
        doubts: StudentRow::doubts_of(rows),
        rows,
        skipped,
    };
    page.render().or_grader("cannot write the page")
}

/// Full marks have a bar of their own.
fn histogram(scores: &[f64], most: f64) -> Vec<Bar> {
    let mut counts = [0; BINS + 1];
    scores.iter().for_each(|score| counts[((score * BINS as f64 / most) as usize).min(BINS)] += 1);
    let tallest = counts.into_iter().max().unwrap_or(0);
    let label = |bin: usize| {
        format!(
            "{}{}",
            (most * bin as f64).round() / BINS as f64,
            if bin < BINS { "+" } else { "" }
        )
    };
    counts
        .into_iter()
        .enumerate()
        .map(|(bin, count)| Bar::new(label(bin), count, tallest))
        .collect()
}

fn pass_rates(part: &Part, rows: &[StudentRow]) -> Vec<Bar> {
    let status = |row: &StudentRow| match &part.name {
        Some(name) => Some(row.summary.part(name)?.status),
        None => Some(row.summary.status),
    };
    let graded = Vec::from_iter(rows.iter().filter(|row| status(row) == Some(Status::Graded)));
    let bars = part.assignment.cases.iter().map(|case| {
        let name = part.qualified(&case.name);
        let passes = graded.iter().filter(|row| !row.summary.failed_cases.contains(&name)).count();
        Bar::new(
            format!("{name}{}", if case.hidden { " (hidden)" } else { "" }),
            passes,
            graded.len(),
        )
    });
    let mut bars: Vec<Bar> = bars.collect();
    bars.sort_by_key(|bar| bar.count);
    bars
}

fn mistakes(rows: &[StudentRow]) -> Vec<Bar> {
    let mut counts: BTreeMap<&String, usize> = BTreeMap::new();
    rows.iter()
        .flat_map(StudentRow::mistakes)
        .for_each(|mistake| *counts.entry(mistake).or_default() += 1);
    let mut bars: Vec<Bar> = counts
        .into_iter()
        .map(|(mistake, count)| Bar::new(mistake.clone(), count, rows.len()))
        .collect();
    bars.sort_by_key(|bar| std::cmp::Reverse(bar.count));

    bars
}
