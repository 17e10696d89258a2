use std::path::PathBuf;

use super::one_input::{MazeFlags, folder_for, run_once};
use super::submission::Submission;
use super::{Exit, line_to_stdout};
use crate::assignment::Folder;
use crate::error::{Context, Result, refuse};
use crate::exercise::Given;
use crate::report;

const EXAMPLES: &str = "\
Examples:
  gretel rerun src/lib.rs '2/1_1/0_1' --assignment hansel-gretel
  gretel rerun Escape.java large-49x49 --assignment escape
  gretel rerun Ladder.java 'ladder(3)'";

/// Run a submission again on the input that a report shows. Exits 1 if it goes wrong
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct RerunCommand {
    /// A source file, or a folder or archive that holds one
    path: PathBuf,
    /// A call; a maze file's text, with / between lines and _ for a space; or a large maze's name
    input: String,
    /// hansel-gretel, escape, or an assignment's folder [default: the project that you are in]
    #[arg(long, value_name = "A")]
    assignment: Option<PathBuf>,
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
        let Some(name) = Folder::find(self.assignment.as_deref(), &[&self.path, ".".as_ref()])
        else {
            refuse!("run this in your project, or say with --assignment which assignment it is for")
        };
        let input = Given::Argument { text: &self.input, without_main: self.without_main };
        let (mut folder, known) = folder_for(&name, input, Some(&self.path))?;
        let limits = &mut folder.settings.limits;
        *limits = limits.with_changes(&self.limit).or_input("--limit is wrong")?;
        let assignment = self.flags.assignment(folder)?;
        let source = Submission::source_in(&self.path, Some(assignment.requirements()), known)?;
        let Some(run) = run_once(&source, &assignment, known, input)? else {
            return Ok(Exit::FellShort);
        };
        line_to_stdout(&report::one_run(&run, assignment.exercise.input_noun(), &source.text))?;
        Ok(Exit::done_if(run.is_clean))
    }
}
