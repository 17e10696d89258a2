//! The one place where hidden detail is removed.

use std::ops::Deref;

use super::Grade;
use crate::exercise::{Detail, Finding};

/// A grade that says no more of a hidden case than its name and its verdict.
pub struct StudentGrade {
    grade: Grade,
    /// Reports quote it. The JSON leaves it out, since the student has it already.
    source_text: String,
}

impl StudentGrade {
    pub fn source_text(&self) -> &str {
        &self.source_text
    }
}

impl From<Grade> for StudentGrade {
    fn from(mut grade: Grade) -> Self {
        for case in grade.cases.iter_mut().filter(|case| case.hidden) {
            case.detail = Detail::default();
            let findings = grade.rules.iter_mut().flat_map(|rule| &mut rule.findings);
            for finding in findings.filter(|finding| finding.case.as_ref() == Some(&case.name)) {
                let message = "the rule is broken on a hidden case".to_owned();
                *finding = Finding { message, case: finding.case.take(), ..Finding::default() };
            }
        }
        let source_text =
            grade.source.iter_mut().map(|source| std::mem::take(&mut source.text)).collect();
        Self { grade, source_text }
    }
}

impl Deref for StudentGrade {
    type Target = Grade;

    fn deref(&self) -> &Grade {
        &self.grade
    }
}
