//! What a function did on an input, and when two such answers count as the same.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};

use super::input::{FunctionInput, in_rows};
use crate::contract::Declaration;
use crate::value::{Value, is_close_text};

/// What `throws` calls a failure of Rust's, which has no type.
pub const PANIC: &str = "panic";

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Answer {
    /// `None` if the function has no result.
    pub result: Option<Value>,
    /// The arguments that it changed, by their places, as it left them.
    pub changed: BTreeMap<usize, Value>,
    /// Empty unless printing is part of the task.
    pub printed: String,
    /// The type that it threw, as `throws` names it. Such an answer has no other part.
    pub thrown: Option<String>,
}

impl Answer {
    pub fn argument<'a>(&'a self, at: usize, input: &'a FunctionInput) -> &'a Value {
        self.changed.get(&at).unwrap_or(&input.arguments[at])
    }

    /// Any part but [`Part::Thrown`].
    pub fn part(&self, part: Part, input: &FunctionInput) -> Value {
        match part {
            Part::Argument(at) => self.argument(at, input).clone(),
            Part::Printed => Value::Text(self.printed.clone()),
            Part::Result | Part::Thrown => self.result.clone().unwrap_or(Value::Null),
        }
    }

    pub fn values(&self) -> impl Iterator<Item = &Value> {
        self.result.iter().chain(self.changed.values())
    }

    /// The length of its values in print, or else that of what it printed, if that is longer.
    pub fn length(&self) -> usize {
        self.values().map(|value| value.to_string().len()).sum::<usize>().max(self.printed.len())
    }

    /// The text of a case's `.out`.
    pub fn to_file(&self, declared: &Declaration) -> String {
        match self.thrown.as_deref() {
            Some(PANIC) => return "panics\n".to_owned(),
            Some(name) => {
                let dialect = declared.language.dialect();
                return format!("{}s {}\n", dialect.throw, dialect.exception(name));
            }
            None => {}
        }
        let result = self.result.iter().map(|value| in_rows("returns ", value, declared.language));
        let changed = self.changed.iter().map(|(&at, value)| {
            in_rows(&format!("{} becomes ", declared.parameters[at].name), value, declared.language)
        });
        let printed = (!self.printed.is_empty()).then(|| {
            format!("prints\n{}", self.printed.strip_suffix('\n').unwrap_or(&self.printed))
        });
        let lines: String = result.chain(changed).chain(printed).map(|line| line + "\n").collect();
        if lines.is_empty() { "does nothing\n".to_owned() } else { lines.replace('\r', "") }
    }
}

/// The `[compare]` table of `gretel.toml`.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Comparison {
    /// Printed lines, the lines of a returned text, and the items of a returned list may come in any
    /// order.
    pub any_order: bool,
    /// How far a float may be off: by this much, or by this share of a number above 1.
    pub tolerance: Tolerance,
    /// Whether the arguments are compared after the call.
    pub arguments: bool,
}

impl Default for Comparison {
    fn default() -> Self {
        Self { any_order: false, tolerance: Tolerance(1e-9), arguments: true }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Tolerance(pub f64);

impl TryFrom<f64> for Tolerance {
    type Error = &'static str;

    fn try_from(tolerance: f64) -> Result<Self, Self::Error> {
        let is_sound = (0.0..1.0).contains(&tolerance);
        is_sound.then_some(Self(tolerance)).ok_or("expected a tolerance of at least 0, and below 1")
    }
}

/// A part of an answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Part {
    Result,
    Argument(usize),
    Printed,
    Thrown,
}

impl Comparison {
    /// The parts in which `actual` is wrong.
    pub fn differences(
        &self,
        input: &FunctionInput,
        expected: &Answer,
        actual: &Answer,
    ) -> Vec<Part> {
        match [&expected.thrown, &actual.thrown].map(Option::as_deref) {
            [None, None] => {}
            [Some(PANIC), Some(_)] | [Some(_), Some(PANIC)] => return Vec::new(),
            [ours, theirs] => return Vec::from_iter((ours != theirs).then_some(Part::Thrown)),
        }
        let result = match (&expected.result, &actual.result) {
            (Some(expected), Some(actual)) => self.is_same_result(expected, actual),
            (expected, _) => expected.is_none(),
        };
        let is_changed = |&at: &usize| {
            let either_changed =
                expected.changed.contains_key(&at) || actual.changed.contains_key(&at);
            self.arguments
                && either_changed
                && !self.is_same(expected.argument(at, input), actual.argument(at, input))
        };
        let arguments = (0..input.arguments.len()).filter(is_changed).map(Part::Argument);
        let [ours, theirs] = self.printed_lines(&expected.printed, &actual.printed);
        (!result)
            .then_some(Part::Result)
            .into_iter()
            .chain(arguments)
            .chain((ours != theirs).then_some(Part::Printed))
            .collect()
    }

    pub fn is_same_result(&self, expected: &Value, actual: &Value) -> bool {
        match (self.in_order(expected), self.in_order(actual)) {
            (Some(Value::List(ours)), Some(Value::List(theirs))) => {
                let partners = partners(&ours, &theirs, |ours, theirs| self.is_same(ours, theirs));
                ours.len() == theirs.len() && partners.iter().all(Option::is_some)
            }
            (Some(Value::Text(ours)), Some(Value::Text(theirs))) => {
                let [ours, theirs] =
                    self.evened([&ours, &theirs].map(|text| text.lines().collect()));
                ours == theirs
            }
            _ => self.is_same(expected, actual),
        }
    }

    /// A result with its items or lines sorted, if their order is free.
    pub fn in_order(&self, result: &Value) -> Option<Value> {
        match result {
            Value::List(_) | Value::Chain(_) if self.any_order => {
                let mut items = result.parts().to_vec();
                items.sort_by(Value::order);
                Some(Value::List(items))
            }
            Value::Text(text) if self.any_order => {
                let mut lines = Vec::from_iter(text.lines().map(|line| format!("{line}\n")));
                lines.sort();
                Some(Value::Text(lines.concat()))
            }
            _ => None,
        }
    }

    fn is_same(&self, expected: &Value, actual: &Value) -> bool {
        expected.accepts(actual, self.tolerance.0)
    }

    fn is_same_text(&self, expected: &str, actual: &str) -> bool {
        is_close_text(expected, actual, self.tolerance.0)
    }

    /// Replaces each actual line that is right by the expected one, so that only wrong lines differ.
    /// Lines in any order must be sorted.
    fn evened<'a>(&self, [expected, mut actual]: [Vec<&'a str>; 2]) -> [Vec<&'a str>; 2] {
        if self.any_order {
            let partners =
                partners(&expected, &actual, |ours, theirs| self.is_same_text(ours, theirs));
            for (theirs, ours) in actual.iter_mut().zip(partners) {
                *theirs = *ours.unwrap_or(theirs);
            }
            actual.sort_unstable();
        } else {
            let pairs = expected.iter().zip(&mut actual);
            pairs
                .filter(|(ours, theirs)| self.is_same_text(ours, theirs))
                .for_each(|(ours, theirs)| *theirs = ours);
        }
        [expected, actual]
    }

    /// The lines to compare. White space at a line's end never matters, nor do blank lines at the
    /// very end, unless they are among lines in any order.
    pub fn printed_lines<'a>(&self, expected: &'a str, actual: &'a str) -> [Vec<&'a str>; 2] {
        let lines = |text: &'a str, fewest: usize| {
            let mut lines = Vec::from_iter(text.lines().map(str::trim_end));
            while lines.len() > fewest && lines.last() == Some(&"") {
                lines.pop();
            }
            if self.any_order {
                lines.sort_unstable();
            }
            lines
        };
        let fewest = if self.any_order { expected.lines().count() } else { 0 };
        self.evened([lines(expected, fewest), lines(actual, fewest)])
    }
}

/// For each actual item, an expected one that is the same and that no other has taken.
///
/// Both are sorted, so a right item's partner is at the front, or as near it as rounding leaves it.
/// The search ends after more steps than any right answer needs.
fn partners<'a, T>(
    expected: &'a [T],
    actual: &[T],
    is_same: impl Fn(&T, &T) -> bool,
) -> Vec<Option<&'a T>> {
    let (mut free, mut steps_left) =
        (VecDeque::from_iter(expected), 100_000 + 100 * expected.len());
    let partner = |theirs: &T| {
        let at = free.iter().take(steps_left).position(|ours| is_same(ours, theirs));
        steps_left = steps_left.saturating_sub(at.unwrap_or(free.len()));
        free.remove(at?)
    };
    actual.iter().map(partner).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::Reader;

    const ANY_ORDER: Comparison =
        Comparison { any_order: true, tolerance: Tolerance(1e-9), arguments: true };

    #[test]
    fn results_are_the_same_within_the_settings() {
        for (expected, actual, in_order, in_any_order) in [
            ("0.30000000000000004", "0.3", true, true),
            ("1e20", "1.0000000001e20", true, true),
            ("0.3", "0.3001", false, false),
            ("inf", "1e308", false, false),
            ("NaN", "NaN", true, true),
            ("1.0", "NaN", false, false),
            ("[1, 2, 2]", "[2, 1, 2]", false, true),
            ("[1, 2, 2]", "[2, 1, 1]", false, false),
            ("[[1, 2], [3]]", "[[3], [2, 1]]", false, false),
            (r#""a\nb\n""#, r#""b\na""#, false, true),
            (r#""a""#, r#""a ""#, false, false),
            ("[[0.3, 1], [0.3, 2]]", "[[0.30000000000000004, 1], [0.3, 2]]", true, true),
            (r#""x = 0.3""#, r#""x = 0.30000000000000004""#, true, true),
            (
                "340282366920938463463374607431768211455",
                "340282366920938463463374607431768211454",
                false,
                false,
            ),
            (r#""null""#, "null", false, false),
        ] {
            let [expected, actual] =
                [expected, actual].map(|text| Reader::whole_value(text).unwrap());
            let same = [Comparison::default(), ANY_ORDER]
                .map(|comparison| comparison.is_same_result(&expected, &actual));
            assert_eq!(same, [in_order, in_any_order], "{expected} and {actual}");
        }
    }

    #[test]
    fn printed_lines_are_the_same_within_the_settings() {
        for (expected, actual, in_order, in_any_order) in [
            ("a\nb\n", "a \r\nb", true, true),
            ("a\n", "a\n\n", true, true),
            ("a\n", "\na\n", false, false),
            ("a\n\n", "\na\n", false, true),
            ("a\n\n", "a\n", true, false),
            ("10\n2.5\n", "9.999999999999998\n2.5\n", true, true),
            ("0.3 b\n0.3 a\n", "0.30000000000000004 a\n0.3 b\n", false, true),
            ("0.3\n0.4\n", "0.3\n0.30000000000000004\n", false, false),
            ("a\nb\n", "b\na\na\n", false, false),
        ] {
            let same = [Comparison::default(), ANY_ORDER].map(|comparison| {
                let [ours, theirs] = comparison.printed_lines(expected, actual);
                ours == theirs
            });
            assert_eq!(same, [in_order, in_any_order], "{expected:?} and {actual:?}");
        }
    }
}
