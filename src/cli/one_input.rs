//! What `solve` and `rerun` share.

use super::line_to_stderr;
use crate::assignment::{Assignment, Folder};
use crate::error::{Result, ensure};
use crate::execute::{CaseRunner, build};
use crate::exercise::maze::{Backtrack, Order};
use crate::exercise::{Given, Single};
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

/// If the source cannot be built, its errors go to stderr instead.
pub fn run_once(
    source: &Source,
    assignment: &Assignment,
    input: Given<'_>,
) -> Result<Option<Single>> {
    let run = assignment.exercise.run_once(input)?;
    let host = Host::detect(assignment.known_contracts(), assignment.settings.compilers)?;
    match build(source, assignment.requirements(), &host)? {
        Ok(built) => run(&CaseRunner::new(built)).map(Some),
        Err(why) => {
            why.errors().iter().for_each(|error| line_to_stderr(&error.shown));
            Ok(None)
        }
    }
}
