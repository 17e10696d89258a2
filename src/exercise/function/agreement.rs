//! Checks that a reference gives the answers that are expected.

use itertools::Itertools;

use super::answer::Part;
use super::instructor_program::{InstructorProgram, TimeLimit};
use super::judge::Judge;
use super::table::Row;
use crate::error::Result;

pub struct Disagreement {
    /// If not, the reference failed on the input.
    pub has_answer: bool,
    pub words: String,
}

impl InstructorProgram<'_> {
    /// For each row, this reference's own. The rows are of one function, with the first reference's answers.
    pub fn cross_check(
        &self,
        rows: &[&Row],
        judge: &Judge<'_>,
        checked: &[Part],
        limit: TimeLimit,
    ) -> Result<Vec<Result<Row, Disagreement>>> {
        let answers = self.answers(&rows.iter().map(|row| &row.input).collect_vec(), limit)?;
        let pairs = rows
            .iter()
            .zip(&answers)
            .filter_map(|(&row, own)| Some((row, &own.as_ref().ok()?.answer)));
        let (setup, source) = (self.setup, self.built.outline().source);
        let mut are_right =
            judge.are_right(&pairs.collect_vec(), checked, source.language)?.into_iter();
        let (name, first) = (&source.name, &setup.references[0].name);
        let check = rows.iter().zip(answers).map(|(row, answered)| {
            let call = || setup.call(&row.input, 80);
            let own = match answered {
                Ok(own) if are_right.next() == Some(true) => return Ok(own),
                Ok(own) => own,
                Err(why) => return Err(Disagreement { has_answer: false, words: format!("in {name}, on `{}` {why}", call()) }),
            };
            let [expected, actual] = [row, &own].map(|row| setup.answer_in_brief(row));
            let words = if name == first {
                format!(
                    "{name} does not always give the same answer: on `{}` it once {expected}, and once {actual}. If the order is free, set any_order",
                    call()
                )
            } else {
                format!("the references do not agree on `{}`: {first} {expected}, but {name} {actual}", call())
            };
            Err(Disagreement { has_answer: true, words })
        });
        Ok(check.collect())
    }
}
