//! A homework's grade, which is made of the grades of its parts.

use super::{Grade, MarkResult, Status};

impl Grade {
    /// Its score is yet to be [added up](Self::add_up).
    pub fn of_parts(name: &str, title: &str, parts: Vec<Self>) -> Self {
        let by_weight =
            [Status::GraderError, Status::Graded, Status::CompileError, Status::Rejected];
        let is_found = |status: &Status| parts.iter().any(|part| part.status == *status);
        let status = by_weight.into_iter().find(is_found).unwrap_or(Status::Missing);
        let alike = parts.iter().filter(|part| part.status == status);
        Self {
            title: title.to_owned(),
            max_score: parts.iter().map(|part| part.max_score).sum(),
            errors: alike.flat_map(|part| part.errors.clone()).collect(),
            withheld_cases: parts.iter().map(|part| part.withheld_cases).sum(),
            withheld_points: parts.iter().map(|part| part.withheld_points).sum(),
            protections: parts.first().map(|part| part.protections.clone()).unwrap_or_default(),
            parts,
            ..Self::not_run(name, status, None, Vec::new())
        }
    }

    /// The grades that have the cases and the rules: its parts, or else itself.
    pub fn sections(&self) -> &[Self] {
        if self.parts.is_empty() { std::slice::from_ref(self) } else { &self.parts }
    }

    pub fn sections_mut(&mut self) -> &mut [Self] {
        if self.parts.is_empty() { std::slice::from_mut(self) } else { &mut self.parts }
    }

    /// The name of one of its cases, rules or files, among those of all parts.
    pub fn qualified(&self, name: &str) -> String {
        qualified(self.part.as_deref(), name)
    }

    /// Its own marks, and those of its parts.
    pub fn all_marks(&self) -> impl Iterator<Item = &MarkResult> {
        self.parts.iter().chain([self]).flat_map(|grade| &grade.marks)
    }
}

/// Like `maze/cycles`, or just `cycles` if there is no part.
pub fn qualified(part: Option<&str>, name: &str) -> String {
    part.map_or(name.to_owned(), |part| format!("{part}/{name}"))
}
