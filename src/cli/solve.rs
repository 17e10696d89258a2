use std::path::{Path, PathBuf};

use super::maze_flags::MazeFlags;
use super::outputs::FilesRead;
use super::submission::{Submission, run_built};
use super::{Exit, line_to_stderr, write_stdout};
use crate::assignment::{Assignment, Folder, Task};
use crate::error::{Error, Result};
use crate::exercise::maze::{Cell, Kind, run_once};
use crate::exercise::{BUILT_IN, Single};
use crate::files;
use crate::scan::Source;

const EXAMPLES: &str = "\
Examples:
  gretel solve cases/cycles.txt -
  gretel solve maze.txt maze.out --with src/lib.rs
  gretel solve maze.txt - --assignment escape --start 6,1 --order right,left,down,up";

/// Solve one maze or case, with the reference or with a submission
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct SolveCommand {
    /// The maze file, or a case's file; - is stdin
    input: PathBuf,
    /// The .out file to write; - is stdout
    out: PathBuf,
    /// hansel-gretel, escape, or an assignment's folder
    #[arg(long, value_name = "A")]
    assignment: Option<PathBuf>,
    /// Run this submission, and not the reference
    #[arg(long, value_name = "PATH")]
    with: Option<PathBuf>,
    #[command(flatten)]
    flags: MazeFlags,
    /// Escape's start, if the file has none or another
    #[arg(long, value_name = "R,C")]
    start: Option<Cell>,
}

impl SolveCommand {
    pub fn run(self) -> Result<Exit> {
        let is_piped = self.input == Path::new("-");
        let name = if is_piped { Path::new("stdin") } else { &self.input };
        let text = if is_piped {
            files::read_text_from(std::io::stdin(), name)?
        } else {
            files::read_text(name)?
        };
        let named = self.folder()?;
        let wanted = named
            .as_ref()
            .filter(|folder| matches!(folder.task, Task::Functions(_)))
            .map(Folder::requirements);
        let source =
            self.with.as_ref().map(|path| Submission::source_in(path, wanted)).transpose()?;
        // Writing the reference's answer beside a case's maze is how its `.out` is made.
        let is_own_answer = source.is_none()
            && self.out.extension() != name.extension()
            && !self.out.is_symlink()
            && files::real_path(&self.out) == files::real_path(&name.with_extension("out"));
        if self.out != Path::new("-") && !is_own_answer {
            let inputs =
                FilesRead::default().file((!is_piped).then_some(name)).source(source.as_ref());
            inputs.refuse_as_outputs([&self.out])?;
        }
        let name = name.display().to_string();
        let mut folder = self.folder_to_use(named, &text, source.as_ref())?;
        self.flags.apply_to(&mut folder)?;
        let out = match (&folder.task, &source) {
            (Task::Maze(kind), _) => {
                self.solve_maze(&folder, *kind, &name, &text, source.as_ref())?
            }
            (Task::Functions(functions), Some(source)) => run_built(source, &folder, |runner| {
                functions.exercise().run_once(&name, &text, runner)
            })?
            .and_then(out_of),
            (Task::Functions(functions), None) => {
                let host = functions.setup.host()?;
                Some(functions.exercise().expected_out(&name, &text, &host)?)
            }
        };
        match out {
            Some(out) if self.out == Path::new("-") => write_stdout(&out)?,
            Some(out) => files::write(&self.out, out)?,
            None => return Ok(Exit::FellShort),
        }
        Ok(Exit::Done)
    }

    /// The assignment that the call names, or else the one that holds its files.
    fn folder(&self) -> Result<Option<Folder>> {
        let nearby = || {
            self.with.iter().chain([&self.input]).find_map(|path| Assignment::folder_above(path))
        };
        self.assignment.clone().or_else(nearby).map(|name| Folder::named(&name)).transpose()
    }

    /// A folder of mazes that was not named is used only if the source or the maze plainly belongs to it.
    fn folder_to_use(
        &self,
        found: Option<Folder>,
        text: &str,
        source: Option<&Source>,
    ) -> Result<Folder> {
        let evident = source
            .and_then(|source| source.contract(BUILT_IN))
            .unwrap_or_else(|| Kind::of_maze(text).contract());
        let fits = |folder: &Folder| {
            self.assignment.is_some()
                || matches!(folder.task, Task::Functions(_))
                || folder.contract() == evident
        };
        found.filter(fits).map_or_else(|| Folder::embedded(evident.name), Ok)
    }

    fn solve_maze(
        &self,
        folder: &Folder,
        kind: Kind,
        name: &str,
        text: &str,
        source: Option<&Source>,
    ) -> Result<Option<String>> {
        let setup = folder.settings.maze_setup(kind);
        let solved = setup.read(name, text, self.start)?;
        match (source, &solved.astray) {
            (Some(source), _) => {
                Ok(run_built(source, folder, |runner| run_once(runner, &setup, solved, false))?
                    .and_then(out_of))
            }
            (None, Some(how)) => Err(Error::Input(format!("{name}: {how}"))),
            (None, None) => Ok(Some(solved.expected_out())),
        }
    }
}

/// Gives the submission's `.out`, if it has one. What it printed and what went wrong go to stderr.
fn out_of(Single { detail, out, .. }: Single) -> Option<String> {
    let printed =
        (!detail.printed.is_empty()).then(|| detail.printed.trim_end_matches('\n').to_owned());
    let cut = detail.printed_was_cut.then(|| "(the output was cut here)".to_owned());
    let first = detail.first_difference.map(|first| first.message);
    let message = detail.message.filter(|message| Some(message) != first.as_ref());
    [printed, cut, first, detail.breach, message]
        .iter()
        .flatten()
        .for_each(|line| line_to_stderr(line));
    out
}
