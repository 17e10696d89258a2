use std::path::PathBuf;

use super::maze_flags::MazeFlags;
use super::submission::Submission;
use super::{Exit, line_to_stderr, line_to_stdout};
use crate::assignment::Folder;
use crate::error::{Blame, Result};
use crate::execute::{CaseRunner, build};
use crate::exercise::BUILT_IN;
use crate::exercise::maze::run_once;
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
    #[command(flatten)]
    flags: MazeFlags,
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
        self.flags.apply_to(&mut settings);
        settings.limits = settings.limits.with_changes(&self.limit).or_input("--limit is wrong")?;
        let source = Submission::source_in(&self.path, Some(&settings))?;
        let setup = settings.maze_setup();
        let solved = setup.read_argument(&self.maze)?;
        let host = Host::detect(BUILT_IN)?;
        match build(&source, settings.requirements(), &host)? {
            Ok(built) => {
                let run = run_once(&CaseRunner::new(built), &setup, solved, self.without_main)?;
                line_to_stdout(&report::one_maze(
                    run.verdict,
                    run.is_clean,
                    &run.detail,
                    &source.text,
                ))?;
                Ok(Exit::done_if(run.is_clean))
            }
            Err(why) => {
                why.errors().iter().for_each(|error| line_to_stderr(&error.shown));
                Ok(Exit::FellShort)
            }
        }
    }
}
