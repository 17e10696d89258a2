//! The pictures of a run, as the JSON has them: the two answers, and the tree of calls.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::answer::{Answer, Comparison, Part};
use super::table::Row;
use crate::contract::Declaration;
use crate::record::Call;
use crate::text::{one_line, shorten};
use crate::value::Value;

const MOST_LINES: usize = 14;
const WIDEST: usize = 56;
const MOST_CALLS: usize = 120;
const DEEPEST: usize = 12;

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
                    lines_of(results.map(|result| comparison.in_order(&result).unwrap_or(result))),
                )
            }
            Part::Thrown => Self::around_difference(
                "What it does".to_owned(),
                answers.map(|answer| answer.to_file(declared).lines().map(one_line).collect()),
            ),
            Part::Argument(at) => Self::around_difference(
                format!("`{}` afterwards", declared.parameters[at].name),
                lines_of(answers.map(|answer| answer.argument(at, &row.input).clone())),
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
fn lines_of(values: [Value; 2]) -> [Vec<String>; 2] {
    let is_tall =
        values.iter().any(|value| value.rows().is_some() || value.to_string().len() > WIDEST);
    values.map(|value| match &value {
        Value::Text(text) if text.contains('\n') => {
            text.split_inclusive('\n').map(|line| format!("{line:?}")).collect()
        }
        Value::List(items) if is_tall && !items.is_empty() => {
            items.iter().map(Value::to_string).collect()
        }
        _ => vec![value.to_string()],
    })
}

/// The student's calls, in the order in which they began.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct CallTree {
    pub calls: Vec<TreeCall>,
    /// There were more calls than these.
    pub is_cut: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct TreeCall {
    /// Such as `fib(3)`. An argument that was not recorded is `_`.
    pub text: String,
    /// How many of these calls it is within.
    pub depth: usize,
    /// The line that made it.
    pub line: Option<u32>,
    pub returned: Option<String>,
    /// `None` if it was not checked.
    pub mark: Option<Mark>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    Right,
    Wrong,
    /// The call in which things first go wrong.
    Cause,
    /// The same call was worked out before.
    Repeated,
    /// The calls below it go on without end.
    Endless,
}

impl CallTree {
    /// The calls nearest to `root`, and those that have a mark. `marks` go by the calls' numbers.
    pub(super) fn of<'a>(root: Call<'a>, marks: &HashMap<usize, Mark>) -> Self {
        let all = Vec::from_iter([root].into_iter().chain(root.descendants()));
        let depth = |call: &Call<'_>| call.depth() - root.depth();
        let fits =
            |&levels: &usize| all.iter().filter(|call| depth(call) <= levels).count() <= MOST_CALLS;
        let levels = (1..=DEEPEST).take_while(fits).last().unwrap_or(1);
        let mut is_shown = vec![false; all.len()];
        for call in
            all.iter().filter(|call| depth(call) <= levels || marks.contains_key(&call.number))
        {
            let within_root = call.stack().take(depth(call) + 1);
            within_root.for_each(|outer| is_shown[outer.number - root.number] = true);
        }
        let shown =
            all.iter().filter(|call| is_shown[call.number - root.number]).take(3 * MOST_CALLS);
        let calls = Vec::from_iter(shown.map(|call| {
            TreeCall {
                text: shorten(&call.to_string(), 100),
                depth: depth(call),
                line: call.line(),
                returned: call
                    .value()
                    .filter(|value| !value.is_empty())
                    .map(|value| one_line(&shorten(value, 40))),
                mark: marks.get(&call.number).copied(),
            }
        }));
        Self { is_cut: calls.len() < all.len(), calls }
    }

    /// Each call, with the branches that are drawn before it.
    pub fn branches(&self) -> Vec<(String, &TreeCall)> {
        // Going from the last call up, this says for each depth whether a branch goes on below.
        let mut goes_on: Vec<bool> = Vec::new();
        let mut lines = Vec::from_iter(self.calls.iter().rev().map(|call| {
            goes_on.resize(call.depth + 1, false);
            let above: String = goes_on[..call.depth]
                .iter()
                .skip(1)
                .map(|&is_open| if is_open { "│  " } else { "   " })
                .collect();
            let own = match std::mem::replace(&mut goes_on[call.depth], true) {
                _ if call.depth == 0 => "",
                true => "├─ ",
                false => "└─ ",
            };
            (above + own, call)
        }));
        lines.reverse();
        lines
    }
}

impl TreeCall {
    /// The call, what it returned, and its mark in words.
    pub fn label(&self) -> String {
        let returned =
            self.returned.as_ref().map(|value| format!(" → {value}")).unwrap_or_default();
        let mark = match self.mark {
            None => "",
            Some(Mark::Right) => "  ✓",
            Some(Mark::Wrong) => "  ✗",
            Some(Mark::Cause) => "  ✗ it goes wrong here",
            Some(Mark::Repeated) => "  ↻ again",
            Some(Mark::Endless) => "  ✗ it never returns",
        };
        format!("{}{returned}{mark}", self.text)
    }
}
