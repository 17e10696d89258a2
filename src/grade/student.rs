//! The one place where hidden detail is removed.

use std::ops::Deref;

use super::Grade;
use crate::exercise::{Detail, Finding};

/// A grade that says no more of a hidden case than its name and its verdict.
pub struct StudentGrade(Grade);

impl StudentGrade {
    /// For the JSON. The student has the texts of their sources already.
    pub fn without_texts(&self) -> Grade {
        let mut grade = self.0.clone();
        let sources = grade.sections_mut().iter_mut().flat_map(|section| &mut section.source);
        sources.for_each(|source| source.text.clear());
        grade
    }
}

impl From<Grade> for StudentGrade {
    fn from(mut grade: Grade) -> Self {
        grade.sections_mut().iter_mut().for_each(remove_hidden_detail);
        Self(grade)
    }
}

fn remove_hidden_detail(grade: &mut Grade) {
    for case in grade.cases.iter_mut().filter(|case| case.hidden) {
        case.detail = Detail::default();
        let findings = grade.rules.iter_mut().flat_map(|rule| &mut rule.findings);
        for finding in findings.filter(|finding| finding.case.as_ref() == Some(&case.name)) {
            let message = "the rule is broken on a hidden case".to_owned();
            *finding = Finding { message, case: finding.case.take(), ..Finding::default() };
        }
    }
}

impl Deref for StudentGrade {
    type Target = Grade;

    fn deref(&self) -> &Grade {
        &self.0
    }
}
