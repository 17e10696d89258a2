use std::path::{Path, PathBuf};

use super::maze_flags::MazeFlags;
use super::outputs::FilesRead;
use super::submission::Submission;
use super::{Exit, line_to_stderr, write_stdout};
use crate::assignment::{Assignment, Folder, Settings};
use crate::contract::Contract;
use crate::error::{Error, Result};
use crate::execute::{CaseRunner, build};
use crate::exercise::BUILT_IN;
use crate::exercise::maze::{Cell, Kind, Single, SolvedMaze, run_once};
use crate::files;
use crate::scan::Source;
use crate::toolchain::Host;

const EXAMPLES: &str = "\
Examples:
  gretel solve cases/cycles.txt -
  gretel solve maze.txt maze.out --with src/lib.rs
  gretel solve maze.txt - --assignment escape --start 6,1 --order right,left,down,up";

/// Solve one maze, with the reference or with a submission
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct SolveCommand {
    /// The maze file; - is stdin
    maze: PathBuf,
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
        let is_piped = self.maze == Path::new("-");
        let name = if is_piped { Path::new("stdin") } else { &self.maze };
        let text = if is_piped {
            files::read_text_from(std::io::stdin(), name)?
        } else {
            files::read_text(name)?
        };
        let source =
            self.with.as_ref().map(|path| Submission::source_in(path, None)).transpose()?;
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
        let solves = source.as_ref().and_then(|source| source.contract(BUILT_IN));
        let settings = self.settings(solves.unwrap_or_else(|| Kind::of_maze(&text).contract()))?;
        let solved = settings.maze_setup().read(&name.display().to_string(), &text, self.start)?;
        let out = match (&source, &solved.astray) {
            (Some(source), _) => run_submission(source, solved, &settings)?,
            (None, Some(how)) => return Err(Error::Input(format!("{}: {how}", name.display()))),
            (None, None) => Some(solved.expected_out()),
        };
        match out {
            Some(out) if self.out == Path::new("-") => write_stdout(&out)?,
            Some(out) => files::write(&self.out, out)?,
            None => return Ok(Exit::FellShort),
        }
        Ok(Exit::Done)
    }

    /// `evident` is the assignment that the source or the maze plainly belongs to.
    fn settings(&self, evident: &Contract) -> Result<Settings> {
        let nearby =
            self.with.iter().chain([&self.maze]).find_map(|path| Assignment::folder_above(path));
        let nearby = nearby
            .filter(|_| self.assignment.is_none())
            .map(|folder| Folder::open(&folder))
            .transpose()?;
        let folder = match (&self.assignment, nearby) {
            (Some(name), _) => Folder::named(name)?,
            (None, Some(folder)) if folder.settings.contract() == evident => folder,
            (None, _) => Folder::embedded(evident.name)?,
        };
        let mut settings = folder.settings;
        self.flags.apply_to(&mut settings);
        Ok(settings)
    }
}

/// Gives the submission's `.out`, if it has one. What it printed and what went wrong go to stderr.
fn run_submission(
    source: &Source,
    solved: SolvedMaze,
    settings: &Settings,
) -> Result<Option<String>> {
    let host = Host::detect(BUILT_IN)?;
    match build(source, settings.requirements(), &host)? {
        Ok(built) => {
            let Single { detail, out, .. } =
                run_once(&CaseRunner::new(built), &settings.maze_setup(), solved, false)?;
            let printed = (!detail.printed.is_empty())
                .then(|| detail.printed.trim_end_matches('\n').to_owned());
            let cut = detail.printed_was_cut.then(|| "(the output was cut here)".to_owned());
            let first = detail.first_difference.map(|first| first.message);
            [printed, cut, first, detail.breach, detail.message]
                .iter()
                .flatten()
                .for_each(|line| line_to_stderr(line));
            Ok(out)
        }
        Err(why) => {
            why.errors().iter().for_each(|error| line_to_stderr(&error.shown));
            Ok(None)
        }
    }
}
