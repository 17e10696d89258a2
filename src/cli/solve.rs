use std::path::{Path, PathBuf};

use super::one_input::{MazeFlags, folder_for, run_once};
use super::outputs::FilesRead;
use super::submission::Submission;
use super::{Exit, line_to_stderr, write_stdout};
use crate::assignment::Folder;
use crate::error::Result;
use crate::exercise::maze::{Cell, Kind};
use crate::exercise::{BUILT_IN, Given, Single};
use crate::files;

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
        let near = Vec::from_iter(self.with.iter().chain([&self.input]).map(PathBuf::as_path));
        let input = Given::File { name: &name.to_string_lossy(), text: &text, start: self.start };
        let found = Folder::find(self.assignment.as_deref(), &near);
        let found = found.map(|name| folder_for(&name, input, self.with.as_deref())).transpose()?;
        let (found, known) =
            found.map_or((None, BUILT_IN), |(folder, known)| (Some(folder), known));
        let found = found.map(|folder| self.flags.assignment(folder)).transpose()?;
        // A source may be for either maze, whichever folder it is in.
        let is_own = found.as_ref().is_some_and(|found| found.contract().takes_values());
        let wanted = found
            .as_ref()
            .filter(|_| is_own || !known.parts.is_empty())
            .map(|found| found.requirements());
        let source = self
            .with
            .as_ref()
            .map(|path| Submission::source_in(path, wanted, known))
            .transpose()?;
        // Writing the reference's answer beside a case's maze is how its `.out` is made.
        let is_own_answer = source.is_none()
            && self.out.extension() != name.extension()
            && !self.out.is_symlink()
            && files::real_path(&self.out) == files::real_path(&name.with_extension("out"));
        if self.out != Path::new("-") && !is_own_answer {
            let inputs = FilesRead::default().file((!is_piped).then_some(name)).sources(&source);
            inputs.refuse_as_outputs([&self.out])?;
        }
        let solved = source.as_ref().and_then(|source| source.contract(BUILT_IN));
        let evident = solved.unwrap_or_else(|| Kind::of_maze(&text).contract());
        let assignment = match found {
            Some(found) if is_own || self.assignment.is_some() || found.contract() == evident => {
                found
            }
            _ => self.flags.assignment(Folder::embedded(evident.name)?)?,
        };
        let out = match &source {
            Some(source) => run_once(source, &assignment, known, input)?.and_then(out_of),
            None => Some(assignment.exercise.expected_out(input)?),
        };
        match out {
            Some(out) if self.out == Path::new("-") => write_stdout(&out)?,
            Some(out) => files::write(&self.out, out)?,
            None => return Ok(Exit::FellShort),
        }
        Ok(Exit::Done)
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
