//! Says what is expected on an input: from the table, or else by running the reference.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::sync::Arc;

use crate::error::Result;
use crate::exercise::function::input::FunctionInput;
use crate::exercise::function::instructor_program::{InstructorProgram, TimeLimit};
use crate::exercise::function::setup::Setup;
use crate::exercise::function::table::{Purpose, Row, Table};
use crate::toolchain::Host;

type Asked = Result<Arc<Row>, String>;

pub struct Oracle<'a> {
    setup: &'a Setup,
    table: &'a Table,
    host: &'a Host,
    pub hidden: HashSet<(usize, String)>,
    /// It is built only if the table lacks an answer.
    reference: OnceCell<InstructorProgram<'a>>,
}

impl<'a> Oracle<'a> {
    pub fn new(
        setup: &'a Setup,
        table: &'a Table,
        host: &'a Host,
        hidden: HashSet<(usize, String)>,
    ) -> Self {
        Self { setup, table, host, hidden, reference: OnceCell::new() }
    }

    /// Whether it is the input of a hidden case, whose answer no student is shown.
    pub fn is_hidden(&self, input: &FunctionInput) -> bool {
        self.hidden.contains(&input.key())
    }

    /// For each input, its row if that is known and a student may be shown it.
    pub fn rows(&self, inputs: &[FunctionInput]) -> Result<Vec<Option<Arc<Row>>>> {
        let is_asked =
            |input: &FunctionInput| self.table.get(input).is_none() && !self.is_hidden(input);
        let mut asked =
            self.ask(&Vec::from_iter(inputs.iter().filter(|input| is_asked(input))))?.into_iter();
        let row = |input: &FunctionInput| match is_asked(input) {
            true => asked.next()?.ok(),
            false => self.table.get(input).filter(|_| !self.is_hidden(input)).cloned(),
        };
        Ok(inputs.iter().map(row).collect())
    }

    /// The row of any input at all, or else why it has none.
    pub fn row_even_if_hidden(&self, input: &FunctionInput) -> Result<Asked> {
        let unknown =
            || Err("this copy of the assignment has no expected answer to that input".to_owned());
        match self.table.get(input) {
            Some(row) => Ok(Ok(Arc::clone(row))),
            None => Ok(self.ask(&[input])?.pop().unwrap_or_else(unknown)),
        }
    }

    /// It gives nothing if there is no reference.
    fn ask(&self, inputs: &[&FunctionInput]) -> Result<Vec<Asked>> {
        if self.setup.references.is_empty() || inputs.is_empty() {
            return Ok(Vec::new());
        }
        let reference = match self.reference.get() {
            Some(reference) => reference,
            None => InstructorProgram::build(0, self.setup, self.host)
                .map(|built| self.reference.get_or_init(|| built))?,
        };
        let rows = inputs.iter().zip(reference.answers(inputs, TimeLimit::FirstRun)?).map(
            |(&input, answered)| match answered {
                Ok(row) => Ok(Arc::new(Row {
                    purpose: Purpose::Larger,
                    answer: self.table.graded_part(input, row.answer),
                    ..row
                })),
                Err(why) => Err(format!("the reference has no answer to that input, as {why}")),
            },
        );
        Ok(rows.collect())
    }
}
