//! The pictures of a run's answers, as the JSON has them.

use serde::{Deserialize, Serialize};

use super::answer::{Answer, Comparison, Part};
use super::table::Row;
use crate::contract::Declaration;
use crate::lang::Language;
use crate::text::{one_line, shorten};
use crate::value::{Value, in_notation};

const MOST_LINES: usize = 14;
const WIDEST: usize = 56;
/// No grid with a longer side is drawn.
const LONGEST_SIDE: usize = 30;

/// One part of the expected answer, beside the student's.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SideBySide {
    /// Such as "What it returns".
    pub part: String,
    /// A line that is too long is cut, and so are lines far from the first difference.
    pub expected: Vec<String>,
    pub actual: Vec<String>,
    /// The task has a checker, so other answers than `expected` may be right too.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_one_of_many: bool,
}

impl SideBySide {
    pub(super) fn of(
        part: Part,
        row: &Row,
        actual: &Answer,
        declared: &Declaration,
        comparison: Comparison,
    ) -> Self {
        let sorted = if comparison.any_order { ", sorted" } else { "" };
        let answers = [&row.answer, actual];
        match part {
            Part::Result => {
                let results = answers.map(|answer| answer.result.clone().unwrap_or(Value::Null));
                let sorted = if comparison.in_order(&results[0]).is_some() { sorted } else { "" };
                Self::around_difference(
                    format!("What it returns{sorted}"),
                    lines_of(
                        results.map(|result| comparison.in_order(&result).unwrap_or(result)),
                        declared.language,
                    ),
                )
            }
            Part::Thrown => Self::around_difference(
                "What it does".to_owned(),
                answers.map(|answer| answer.to_file(declared).lines().map(one_line).collect()),
            ),
            Part::Argument(at) => Self::around_difference(
                format!("`{}` afterwards", declared.parameters[at].name),
                lines_of(
                    answers.map(|answer| answer.argument(at, &row.input).clone()),
                    declared.language,
                ),
            ),
            Part::Printed => {
                let lines = comparison.printed_lines(&row.answer.printed, &actual.printed);
                let shown = |line: &&str| {
                    if line.is_empty() { "(a blank line)".to_owned() } else { one_line(line) }
                };
                Self::around_difference(
                    format!("What it prints{sorted}"),
                    lines.map(|lines| lines.iter().map(shown).collect()),
                )
            }
        }
    }

    fn around_difference(part: String, [expected, actual]: [Vec<String>; 2]) -> Self {
        let line = expected.iter().zip(&actual).take_while(|(ours, theirs)| ours == theirs).count();
        let column = expected.get(line).zip(actual.get(line)).map_or(0, |(ours, theirs)| {
            ours.chars().zip(theirs.chars()).take_while(|(ours, theirs)| ours == theirs).count()
        });
        let top = if line + 2 < MOST_LINES { 0 } else { line - 3 };
        let left = if column + 6 < WIDEST { 0 } else { column - WIDEST / 2 };
        let excerpt = |lines: Vec<String>| {
            let cut = |line: &String| {
                shorten(
                    &format!(
                        "{}{}",
                        if left > 0 { "…" } else { "" },
                        String::from_iter(line.chars().skip(left))
                    ),
                    WIDEST,
                )
            };
            let gap = |is_cut: bool| is_cut.then(|| "…".to_owned());
            gap(top > 0)
                .into_iter()
                .chain(lines.iter().skip(top).take(MOST_LINES).map(cut))
                .chain(gap(lines.len() > top + MOST_LINES))
                .collect()
        };
        Self { part, expected: excerpt(expected), actual: excerpt(actual), is_one_of_many: false }
    }

    /// Each line of both sides, and whether they differ. A side that has ended is empty.
    pub fn lines(&self) -> impl Iterator<Item = (&str, &str, bool)> {
        (0..self.expected.len().max(self.actual.len())).map(|at| {
            let (ours, theirs) = (self.expected.get(at), self.actual.get(at));
            (ours.map_or("", String::as_str), theirs.map_or("", String::as_str), ours != theirs)
        })
    }

    pub fn to_text(&self) -> String {
        let heading = if self.is_one_of_many { "one right answer" } else { "expected" };
        let width = self
            .expected
            .iter()
            .map(|line| line.chars().count())
            .max()
            .unwrap_or(0)
            .max(heading.len());
        let lines = self.lines().map(|(ours, theirs, differs)| {
            format!("\n  {ours:width$}  {}  {theirs}", if differs { '≠' } else { ' ' })
        });
        format!("{}:\n  {heading:width$}     yours{}", self.part, String::from_iter(lines))
    }
}

/// A text gets a line for each of its own, and a grid or a long list one for each item.
fn lines_of(values: [Value; 2], language: Language) -> [Vec<String>; 2] {
    let is_tall =
        values.iter().any(|value| value.rows().is_some() || value.to_string().len() > WIDEST);
    values.map(|value| match &value {
        Value::Text(text) if text.contains('\n') => {
            text.split_inclusive('\n').map(|line| format!("{line:?}")).collect()
        }
        Value::List(items) if is_tall && !items.is_empty() => {
            items.iter().map(|item| in_notation(language, item)).collect()
        }
        _ => vec![in_notation(language, &value)],
    })
}

/// A grid that a function was given, or should have given, or gave.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct DrawnGrid {
    pub title: String,
    /// Each cell's text, and whether the expected grid and the student's differ there.
    pub rows: Vec<Vec<(String, bool)>>,
}

impl DrawnGrid {
    /// The grids among the arguments, and both sides of each wrong part that is a grid.
    pub(super) fn all(
        row: &Row,
        actual: Option<&Answer>,
        wrong: &[Part],
        declared: &Declaration,
    ) -> Vec<Self> {
        let given = declared.parameters.iter().zip(&row.input.arguments);
        let mut grids = Vec::from_iter(
            given.filter_map(|(each, grid)| Self::of(format!("Given {}", each.name), grid, grid)),
        );
        // Lists of lists are answers of many kinds. Beside a grid, they are grids too.
        for (&part, actual) in
            wrong.iter().filter_map(|part| Some((part, actual?))).take(3 * grids.len())
        {
            let [ours, theirs] = [&row.answer, actual].map(|answer| answer.part(part, &row.input));
            let name = if let Part::Argument(at) = part {
                &declared.parameters[at].name
            } else {
                "result"
            };
            let both = Self::of(format!("Expected {name}"), &ours, &theirs).zip(Self::of(
                format!("Your {name}"),
                &theirs,
                &ours,
            ));
            grids.extend(both.into_iter().flat_map(<[Self; 2]>::from));
        }
        for (text, _) in grids.iter_mut().flat_map(|grid| grid.rows.iter_mut().flatten()) {
            *text = in_notation(declared.language, &text);
        }
        grids
    }

    fn of(title: String, grid: &Value, other: &Value) -> Option<Self> {
        let is_drawable = |list: &Value| (1..=LONGEST_SIDE).contains(&list.items().len());
        let cell = |row: usize, (col, value): (usize, &Value)| {
            let text = if let Value::Character(letter) = value {
                letter.to_string()
            } else {
                value.to_string()
            };
            (
                one_line(&shorten(&text, 12)),
                other.items().get(row).and_then(|row| row.items().get(col)) != Some(value),
            )
        };
        let row = |(at, row): (usize, &Value)| {
            row.items().iter().enumerate().map(|each| cell(at, each)).collect()
        };
        (is_drawable(grid) && grid.items().iter().all(is_drawable))
            .then(|| Self { title, rows: grid.items().iter().enumerate().map(row).collect() })
    }

    pub fn has_difference(&self) -> bool {
        self.rows.iter().flatten().any(|(_, differs)| *differs)
    }
}
