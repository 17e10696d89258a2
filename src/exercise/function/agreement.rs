//! Checks that a reference gives the answers that are expected.

use super::instructor_program::{InstructorProgram, TimeLimit};
use super::setup::Setup;
use super::table::Row;
use crate::error::Result;
use crate::text::shorten;

pub struct Disagreement {
    /// If not, the reference failed on the input.
    pub has_answer: bool,
    pub words: String,
}

/// One for each row. The rows' answers are those of the first reference.
pub fn cross_check(
    setup: &Setup,
    reference: &InstructorProgram<'_>,
    rows: &[&Row],
    limit: TimeLimit,
) -> Result<Vec<Option<Disagreement>>> {
    let answers = reference.answers(&Vec::from_iter(rows.iter().map(|row| &row.input)), limit)?;
    let (name, first) = (reference.name(), &setup.references[0].name);
    let check = rows.iter().zip(answers).map(|(row, answered)| {
        let call = || setup.call(&row.input, 80);
        let actual = match answered {
            Ok(actual) if setup.of(&row.input).comparison.differences(&row.input, &row.answer, &actual).is_empty() => return None,
            Ok(actual) => actual,
            Err(why) => return Some(Disagreement { has_answer: false, words: format!("in {name}, on `{}` {why}", call()) }),
        };
        let declared = setup.of(&row.input).declared;
        let [expected, actual] = [&row.answer, &actual].map(|answer| shorten(&answer.to_file(declared).trim_end().replace('\n', " / "), 80));
        let words = if name == first {
            format!(
                "{name} does not always give the same answer: on `{}` it once {expected}, and once {actual}. If the order is free, set compare.any_order",
                call()
            )
        } else {
            format!("the references do not agree on `{}`: {first} {expected}, but {name} {actual}", call())
        };
        Some(Disagreement { has_answer: true, words })
    });
    Ok(check.collect())
}
