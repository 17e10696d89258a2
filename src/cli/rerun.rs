use std::path::PathBuf;

use super::maze_flags::MazeFlags;
use super::submission::{Submission, run_built};
use super::{Exit, line_to_stdout};
use crate::assignment::{Assignment, Folder, Task};
use crate::error::{Blame, Error, Result};
use crate::exercise::maze::run_once;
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
        let nearby = || {
            Assignment::folder_above(&self.path).or_else(|| Assignment::folder_above(".".as_ref()))
        };
        let unknown = || {
            Error::Input(
                "run this in your project, or say with --assignment which assignment it is for"
                    .to_owned(),
            )
        };
        let mut folder =
            Folder::named(&self.assignment.clone().or_else(nearby).ok_or_else(unknown)?)?;
        self.flags.apply_to(&mut folder)?;
        folder.settings.limits =
            folder.settings.limits.with_changes(&self.limit).or_input("--limit is wrong")?;
        let source = Submission::source_in(&self.path, Some(folder.requirements()))?;
        let (run, noun) = match &folder.task {
            Task::Maze(kind) => {
                let setup = folder.settings.maze_setup(*kind);
                let solved = setup.read_argument(&self.input)?;
                (
                    run_built(&source, &folder, |runner| {
                        run_once(runner, &setup, solved, self.without_main)
                    })?,
                    "maze",
                )
            }
            Task::Functions(functions) => (
                run_built(&source, &folder, |runner| {
                    functions.exercise().run_once("the call", &self.input, runner)
                })?,
                "input",
            ),
        };
        let Some(run) = run else { return Ok(Exit::FellShort) };
        line_to_stdout(&report::one_run(&run, noun, &source.text))?;
        Ok(Exit::done_if(run.is_clean))
    }
}
