use std::path::PathBuf;

use super::submission::Submission;
use super::{Exit, line_to_stderr, line_to_stdout};
use crate::assignment::{Folder, Settings};
use crate::check::run_once;
use crate::error::{Blame, Result};
use crate::maze::{Grid, Order};
use crate::reference::{self, Backtrack, SolvedMaze};
use crate::report;
use crate::toolchain::Host;

const EXAMPLES: &str = "\
Examples:
  gretel rerun src/lib.rs '2/1_1/0_1' --assignment hansel-gretel
  gretel rerun Escape.java large-49x49 --assignment escape";

/// Run a submission again on the maze that a report shows. Exits 1 if it goes wrong
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct RerunCommand {
    /// A source file, or a folder or archive that holds one
    path: PathBuf,
    /// A maze file's text, with / between lines and _ for a space; or a large maze's name
    maze: String,
    /// hansel-gretel, escape, or an assignment's folder
    #[arg(long, value_name = "A")]
    assignment: PathBuf,
    /// Like right,left,down,up
    #[arg(long, value_name = "O")]
    order: Option<Order>,
    /// How Hansel and Gretel leave a dead end
    #[arg(long, value_name = "B")]
    backtrack: Option<Backtrack>,
    /// One of gretel.toml's limits, like steps=60. It may be repeated
    #[arg(long, value_name = "NAME=VALUE")]
    limit: Vec<String>,
    /// Also call Java's takeStep directly, as the sweep does
    #[arg(long)]
    without_main: bool,
}

impl RerunCommand {
    pub fn run(self) -> Result<Exit> {
        let mut settings = Folder::named(&self.assignment)?.settings;
        settings.order = self.order.or(settings.order);
        settings.backtrack = self.backtrack.unwrap_or(settings.backtrack);
        settings.limits = settings.limits.with_changes(&self.limit).or_input("--limit is wrong")?;
        let source = Submission::source_in(&self.path, Some(&settings))?;
        let solved = self.solved(&settings)?;
        match run_once(&source, solved, self.without_main, &settings, &Host::detect()?)? {
            Ok(run) => {
                line_to_stdout(&report::one_maze(run.verdict, run.is_clean, &run.detail))?;
                Ok(Exit::done_if(run.is_clean))
            }
            Err((_, errors)) => {
                errors.iter().for_each(|error| line_to_stderr(&error.shown));
                Ok(Exit::FellShort)
            }
        }
    }

    fn solved(&self, settings: &Settings) -> Result<SolvedMaze> {
        let mut large = reference::large_mazes(settings.kind, settings.order())?.into_iter();
        match large.find(|solved| reference::large_maze_name(&solved.grid) == self.maze) {
            Some(solved) => Ok(solved),
            None => settings.solve(Grid::from_one_line(settings.kind, &self.maze)?),
        }
    }
}
