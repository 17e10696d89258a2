use std::path::{Path, PathBuf};

use super::outputs::FilesRead;
use super::submission::Submission;
use super::{Exit, line_to_stderr, write_stdout};
use crate::assignment::{Assignment, Folder, Settings};
use crate::check::{Single, run_once};
use crate::error::{Error, Result};
use crate::files;
use crate::maze::{Cell, Grid, Kind, Order};
use crate::reference::{Backtrack, SolvedMaze};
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
    /// Like right,left,down,up
    #[arg(long, value_name = "O")]
    order: Option<Order>,
    /// How Hansel and Gretel leave a dead end
    #[arg(long, value_name = "B")]
    backtrack: Option<Backtrack>,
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
        let settings = self.settings(
            source.as_ref().and_then(Source::kind).unwrap_or_else(|| Kind::of_maze(&text)),
        )?;
        let solved = settings.solve(Grid::read(
            settings.kind,
            &name.display().to_string(),
            &text,
            self.start,
        )?)?;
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

    /// `evident` is what the source or the maze plainly is.
    fn settings(&self, evident: Kind) -> Result<Settings> {
        let nearby =
            self.with.iter().chain([&self.maze]).find_map(|path| Assignment::folder_above(path));
        let nearby = nearby
            .filter(|_| self.assignment.is_none())
            .map(|folder| Folder::open(&folder))
            .transpose()?;
        let folder = match (&self.assignment, nearby) {
            (Some(name), _) => Folder::named(name)?,
            (None, Some(folder)) if folder.settings.kind == evident => folder,
            (None, _) => Folder::embedded(evident)?,
        };
        let mut settings = folder.settings;
        settings.order = self.order.or(settings.order);
        settings.backtrack = self.backtrack.unwrap_or(settings.backtrack);
        Ok(settings)
    }
}

/// Says on stderr what it printed and what went wrong.
fn run_submission(
    source: &Source,
    solved: SolvedMaze,
    settings: &Settings,
) -> Result<Option<String>> {
    match run_once(source, solved, false, settings, &Host::detect()?)? {
        Ok(Single { detail, out, .. }) => {
            let printed = (!detail.printed.is_empty())
                .then(|| detail.printed.trim_end_matches('\n').to_owned());
            let cut = detail.printed_was_cut.then(|| "(the output was cut here)".to_owned());
            [printed, cut, detail.breach, detail.message]
                .iter()
                .flatten()
                .for_each(|line| line_to_stderr(line));
            Ok(out)
        }
        Err((_, errors)) => {
            errors.iter().for_each(|error| line_to_stderr(&error.shown));
            Ok(None)
        }
    }
}
