//! What `grade` prints at its end. Doubts come first.

use std::collections::BTreeMap;

use crate::class::{
    self, Class, Layout, Published, Question, ResultsFolder, ScoreChange, StudentRow,
};
use crate::points::Points;
use crate::text::{count, listed};

const MOST_LINES: usize = 20;

pub struct RunSummary<'a> {
    pub results: &'a ResultsFolder,
    pub class: &'a Class<'a>,
    pub rows: &'a [StudentRow],
    /// How the inputs were read.
    pub remarks: Vec<String>,
    pub changes: Vec<ScoreChange>,
    pub published: Published,
}

impl RunSummary<'_> {
    pub fn lines(&self) -> Vec<String> {
        let remarked = self.class.students.iter().filter(|student| !student.remarks.is_empty());
        let looks = remarked
            .take(MOST_LINES)
            .map(|student| format!("Look at {}: {}", student.label, student.remarks.join("; ")));
        let results =
            format!("Results: {} and {}", self.path(class::GRADES), self.path(class::CLASS_PAGE));
        [
            self.doubts(),
            self.remarks.clone(),
            vec![self.statuses()],
            self.changes(),
            looks.collect(),
            self.exports(),
            vec![results],
        ]
        .concat()
    }

    fn path(&self, name: &str) -> String {
        self.results.out.join(name).display().to_string()
    }

    fn doubts(&self) -> Vec<String> {
        let doubtful = Vec::from_iter(self.rows.iter().filter(|row| !row.doubts.is_empty()));
        if doubtful.is_empty() {
            return Vec::new();
        }
        let (students, review) = (count(doubtful.len(), "student"), self.path(class::REVIEW));
        let mut lines = vec![format!(
            "To review: {students}, left out of every gradebook until you decide. {review} says how."
        )];
        let only_about = |question: Question| {
            move |row: &&StudentRow| row.doubts.iter().all(|doubt| doubt.question == question)
        };
        let (waiting, others): (Vec<_>, Vec<_>) =
            doubtful.into_iter().partition(only_about(Question::Waiting));
        let (unmarked, others): (Vec<_>, Vec<_>) =
            others.into_iter().partition(only_about(Question::Unmarked));
        lines.extend(
            others
                .iter()
                .take(MOST_LINES)
                .map(|row| format!("  {}: {}", row.student, row.doubts[0].what)),
        );
        lines.extend(
            (others.len() > MOST_LINES)
                .then(|| format!("  and {} more", others.len() - MOST_LINES)),
        );
        let awaiting = format!(
            "a mark is still to come. Fill in {}, and give it with --marks",
            self.path(class::MARKS)
        );
        for (rows, words) in
            [(waiting, "one of those hand-ins may be theirs"), (unmarked, &awaiting)]
        {
            let names = Vec::from_iter(rows.iter().map(|row| row.student.as_str()));
            lines.extend(
                (!names.is_empty()).then(|| format!("  {}: {words}", listed(&names, "and"))),
            );
        }
        lines
    }

    fn statuses(&self) -> String {
        let mut statuses: BTreeMap<&str, usize> = BTreeMap::new();
        self.rows.iter().for_each(|row| *statuses.entry(row.status()).or_default() += 1);
        let statuses =
            Vec::from_iter(statuses.iter().map(|(status, number)| format!("{number} {status}")));
        let full =
            self.rows.iter().filter(|row| row.score() >= Some(row.summary.max_score)).count();
        format!(
            "{}: {}; {full} with full marks.",
            count(self.rows.len(), "student"),
            statuses.join(", ")
        )
    }

    fn changes(&self) -> Vec<String> {
        let shown =
            |score: Option<Points>| score.map_or("none".to_owned(), |score| score.to_string());
        let title = format!("{} changed since the last run:", count(self.changes.len(), "score"));
        // A file of marks gives a whole class its first scores, which would bury those that moved.
        let (moved, mut first): (Vec<_>, Vec<_>) =
            self.changes.iter().partition(|change| change.before.is_some());
        let others = first.split_off(first.len().min(MOST_LINES)).len();
        let others = (others > 0).then(|| format!("  and {others} more that had none"));
        let lines = moved.into_iter().chain(first).map(|change| {
            format!("  {}: {} -> {}", change.student, shown(change.before), shown(change.after))
        });
        (!self.changes.is_empty()).then_some(title).into_iter().chain(lines).chain(others).collect()
    }

    fn exports(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for gradebook in &self.results.class.gradebooks {
            lines.push(format!("Gradebook: {}", self.path(gradebook.file_name())));
            let unknown = Vec::from_iter(
                gradebook.known_and_unknown(self.rows).1.iter().map(|row| row.student.as_str()),
            );
            lines.extend((!unknown.is_empty()).then(|| {
                format!(
                    "  It leaves out those with no ID or email; --roster can supply them: {}",
                    crate::text::shorten(&unknown.join(", "), 200)
                )
            }));
        }
        if let Some(Err(why)) = &self.published.filled {
            lines.push(format!("There is no {}: {why}.", self.path(class::FILLED)));
        } else if let Some(Ok(filled)) = &self.published.filled {
            lines.push(format!(
                "Gradebook: {}, with {} filled in",
                self.path(class::FILLED),
                count(filled.count, "row")
            ));
            lines.extend(filled.remarks.iter().map(|remark| format!("  {remark}")));
        }
        if let Some(back) = &self.published.handed_back {
            let form = match back.layout {
                Layout::Folders => "in a folder each".to_owned(),
                platform => format!("as an upload for {}", platform.name()),
            };
            lines.push(format!(
                "Feedback: {}, for {}, {form}",
                self.path(class::HAND_BACK),
                count(back.count, "student")
            ));
            lines.extend((!back.unreached.is_empty()).then(|| {
                format!(
                    "  It leaves out those with no hand-in of their own on {}: {}",
                    back.layout.name(),
                    back.unreached.join(", ")
                )
            }));
        }
        lines.extend(self.published.kept_marks_file.then(|| {
            format!(
                "{} was not brought up to date, since it holds something that gretel has not stored. Give it with --marks, or move it away.",
                self.path(class::MARKS)
            )
        }));
        let skipped = self.published.skipped;
        lines.extend((skipped > 0).then(|| {
            format!(
                "Not graded: {}, listed in {}",
                count(skipped, "file"),
                self.path(class::SKIPPED)
            )
        }));
        lines
    }
}
