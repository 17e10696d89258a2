use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use super::submission::unknown_assignment;
use super::{Exit, say};
use crate::assignment::{Assignment, Folder};
use crate::check::{Grader, Scope};
use crate::class::{self, Batch, Change, Inputs, Ledger};
use crate::error::{Error, Result};
use crate::intake::{self, Item};
use crate::report::{Gradebook, Row};
use crate::text::count;
use crate::toolchain::Machine;

const EXAMPLES: &str = "\
Examples:
  gretel grade submissions.zip --out results --gradebook canvas
  gretel grade repos --out results --assignment my-assignment --roster roster.csv
  gretel grade late.zip --out results --adjust decisions.csv";

/// Grade a class, showing everything
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Grade {
    /// A folder of submissions, or a zip as a platform gives it
    source: PathBuf,
    /// The results folder. A later run into it merges, and redoes only what changed
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// hansel-gretel, escape, or an assignment's folder
    #[arg(long, value_name = "A")]
    assignment: Option<PathBuf>,
    /// How many submissions to grade at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Everyone in the class; those who handed in nothing are `missing`
    #[arg(long, value_name = "CSV")]
    roster: Option<PathBuf>,
    /// Your decisions: student, points added or a rule waived, reason
    #[arg(long, value_name = "CSV")]
    adjust: Option<PathBuf>,
    /// Grade only this student, afresh
    #[arg(long, value_name = "ID")]
    student: Option<String>,
    /// Also write a file that this platform imports
    #[arg(long, value_name = "PLATFORM")]
    gradebook: Vec<Gradebook>,
    /// Go ahead where student code cannot be confined
    #[arg(long)]
    no_sandbox: bool,
}

impl Grade {
    pub fn run(self, use_stored: bool) -> Result<Exit> {
        let machine = Machine::detect()?;
        if !(self.no_sandbox || machine.sandbox.hides_files() && machine.sandbox.filters_calls()) {
            return Err(Error::Grader(
                "this machine cannot confine student code, which takes Linux with Landlock and seccomp. \
                 Run gretel in a Linux container, or give --no-sandbox to accept the risk"
                    .to_owned(),
            ));
        }
        let read = [&self.assignment, &self.roster, &self.adjust];
        let read: Vec<&Path> = read.into_iter().flatten().map(PathBuf::as_path).collect();
        class::refuse_overwriting(&self.out, &self.source, &read)?;
        let items = intake::list(&self.source, self.out.canonicalize().ok().as_deref())?;
        let mut ledger = Ledger::open(&self.out)?;
        let assignment = self.assignment(&ledger, &items)?;
        let grader = Grader::new(&assignment, &machine, Scope::Everything)?;
        let inputs = Inputs {
            items,
            is_archive: self.source.is_file(),
            roster: self.roster.as_deref(),
            adjust: self.adjust.as_deref(),
        };
        let skipped = class::take_in(&mut ledger, inputs, assignment.kind())?;
        if ledger.records.is_empty() {
            return Err(Error::Input(format!("found no submissions in {}", self.source.display())));
        }
        let only = self.student.as_deref().map(|name| ledger.find(name)).transpose()?;
        ledger.remember(&assignment, &self.gradebook);
        ledger.save()?;

        let jobs =
            self.jobs.or(std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        let changes =
            Batch { grader: &grader, jobs, use_stored: use_stored && only.is_none(), only }
                .run(&mut ledger)?;
        let rows = ledger.rows();
        class::publish(&ledger, &assignment, &rows, &skipped)?;
        summary(&ledger, &rows, &changes, skipped.len()).iter().try_for_each(|line| say(line))?;

        let graded =
            ledger.records.iter().enumerate().filter(|(at, _)| only.is_none_or(|only| only == *at));
        match &graded.filter_map(|(_, record)| record.failure.as_ref()).collect::<Vec<_>>()[..] {
            [] => Ok(Exit::Done),
            failures => Err(Error::Grader(format!(
                "grader-error for {}, whose earlier results are kept: {}",
                count(failures.len(), "student"),
                failures[0]
            ))),
        }
    }

    fn assignment(&self, ledger: &Ledger, items: &[Item]) -> Result<Assignment> {
        // A lone project's own gretel.toml is a student's, and is ignored like any other's.
        let above = || {
            Assignment::folder_above(&self.source).filter(|folder| Folder::is_assignment(folder))
        };
        let assignment =
            match self.assignment.clone().or(ledger.class.assignment.clone()).or_else(above) {
                Some(name) => Assignment::open(&name)?,
                None => Assignment::built_in(
                    ledger
                        .class
                        .kind
                        .or(class::commonest_kind(items))
                        .ok_or_else(|| unknown_assignment(&self.source, &[]))?,
                )?,
            };
        match ledger.class.kind {
            Some(kind) if kind != assignment.kind() => Err(Error::Input(format!(
                "{} holds results of {}; choose another --out",
                self.out.display(),
                kind.facts().name
            ))),
            _ => Ok(assignment),
        }
    }
}

fn summary(ledger: &Ledger, rows: &[Row], changes: &[Change], skipped: usize) -> Vec<String> {
    let mut statuses = std::collections::BTreeMap::new();
    rows.iter().for_each(|row| *statuses.entry(row.summary.status.name()).or_insert(0) += 1);
    let statuses: Vec<String> =
        statuses.iter().map(|(status, number)| format!("{number} {status}")).collect();
    let full = rows.iter().filter(|row| row.summary.score >= Some(row.summary.max_score)).count();
    let mut lines = vec![format!(
        "{}: {}; {full} with full marks.",
        count(rows.len(), "student"),
        statuses.join(", ")
    )];

    if !changes.is_empty() {
        lines.push(format!("{} changed since the last run:", count(changes.len(), "score")));
        let shown = |score: Option<crate::assignment::Points>| {
            score.map_or("none".to_owned(), |score| score.to_string())
        };
        lines.extend(changes.iter().map(|change| {
            format!("  {}: {} -> {}", change.student, shown(change.before), shown(change.after))
        }));
    }
    let doubtful = ledger
        .records
        .iter()
        .map(|record| &record.hand_in)
        .filter(|hand_in| !hand_in.notes.is_empty());
    lines.extend(doubtful.take(20).map(|hand_in| {
        format!("Look at {}: {}", hand_in.person.student, hand_in.notes.join("; "))
    }));
    for gradebook in &ledger.class.gradebooks {
        let unknown: Vec<&str> = rows
            .iter()
            .filter(|row| !gradebook.knows(row))
            .map(|row| row.person.student.as_str())
            .collect();
        let names = crate::text::shorten(&unknown.join(", "), 200);
        lines.push(format!("Gradebook: {}", ledger.out.join(gradebook.file_name()).display()));
        lines.extend((!unknown.is_empty()).then(|| {
            format!("  It leaves out those with no ID or email; --roster can supply them: {names}")
        }));
    }
    lines.extend((skipped > 0).then(|| {
        format!(
            "Not graded: {}, listed in {}",
            count(skipped, "file"),
            ledger.out.join(class::SKIPPED).display()
        )
    }));
    lines.push(format!(
        "Results: {} and {}",
        ledger.out.join(class::GRADES).display(),
        ledger.out.join(class::CLASS_PAGE).display()
    ));
    lines
}
