//! What `solve` and `rerun` share.

use std::path::Path;

use super::line_to_stderr;
use super::submission::Submission;
use crate::assignment::{Assignment, Folder, Homework, HomeworkSettings};
use crate::contract::Contracts;
use crate::error::{Result, ensure, refuse};
use crate::execute::{CaseRunner, build};
use crate::exercise::maze::{Backtrack, Order};
use crate::exercise::{BUILT_IN, Given, Single};
use crate::scan::Source;
use crate::toolchain::Host;

// The flags with which `solve` and `rerun` override an assignment's settings. A doc comment here
// would replace those commands' own descriptions in `--help`.
#[derive(clap::Args)]
pub struct MazeFlags {
    /// Like right,left,down,up
    #[arg(long, value_name = "O")]
    order: Option<Order>,
    /// How Hansel and Gretel leave a dead end
    #[arg(long, value_name = "B")]
    backtrack: Option<Backtrack>,
}

impl MazeFlags {
    /// The folder's assignment under these flags. Its cases are not needed, so they are not read.
    pub fn assignment(&self, Folder { mut settings, path, .. }: Folder) -> Result<Assignment> {
        let are_set = self.order.is_some() || self.backtrack.is_some();
        ensure!(
            !are_set || settings.kind.maze().is_some(),
            "--order and --backtrack are only for mazes"
        );
        settings.order = self.order.or(settings.order);
        settings.backtrack = self.backtrack.unwrap_or(settings.backtrack);
        Assignment::read(Folder { settings, path, cases: Vec::new() })
    }
}

/// The assignment that `name` means, and the contracts that come with it. Of a homework, it is the part
/// that can read the input. Where several can, the submission must be for just one of those.
pub fn folder_for(
    name: &Path,
    input: Given<'_>,
    submission: Option<&Path>,
) -> Result<(Folder, Contracts)> {
    if HomeworkSettings::open(name)?.is_none() {
        return Ok((Folder::named(name)?, BUILT_IN));
    }
    let homework = Homework::open(name)?;
    let work =
        submission.map(|path| Submission::at(path, homework.known)?.work(&homework)).transpose()?;
    let is_handed_in = |at: usize| work.as_ref().is_none_or(|work| !work.sources[at].is_empty());
    let (mut readers, mut causes) = (Vec::new(), Vec::new());
    for (at, assignment) in homework.assignments().enumerate().filter(|(at, _)| is_handed_in(*at)) {
        match assignment.exercise.run_once(input) {
            Ok(_) => readers.extend(&assignment.folder),
            Err(cause) => {
                causes.push(format!("for the part `{}`, {cause}", homework.part_names()[at]))
            }
        }
    }
    match readers[..] {
        [folder] => Ok((Folder::open(folder)?, homework.known)),
        [] if causes.is_empty() => refuse!("found no solution to any part of {}", homework.title),
        [] => refuse!("{}", causes.join("; ")),
        _ => {
            let flags = readers
                .iter()
                .map(|folder| format!("--assignment {}", Folder::argument_for(folder)));
            refuse!("this could be for several parts; give {}", Vec::from_iter(flags).join(" or "))
        }
    }
}

/// If the source cannot be built, its errors go to stderr instead.
pub fn run_once(
    source: &Source,
    assignment: &Assignment,
    known: Contracts,
    input: Given<'_>,
) -> Result<Option<Single>> {
    let run = assignment.exercise.run_once(input)?;
    let host = Host::detect()?
        .building_for(known.with(assignment.contract()), assignment.settings.compilers);
    match build(source, assignment.requirements(), &host)? {
        Ok(built) => run(&CaseRunner::new(built)).map(Some),
        Err(why) => {
            why.errors().iter().for_each(|error| line_to_stderr(&error.shown));
            Ok(None)
        }
    }
}
