use std::path::PathBuf;

use super::outputs::FilesRead;
use super::{Exit, line_to_stdout};
use crate::assignment::{Assignment, Folder};
use crate::authoring::{self, Platform};
use crate::error::Result;
use crate::exercise::maze::{Kind, MazeStyle, Recipe, parse_size};
use crate::files;
use crate::text::count;

#[derive(clap::Subcommand)]
pub enum AssignmentCommand {
    /// Write a complete assignment, with hidden cases that nobody has seen
    #[command(after_help = "Example:\n  gretel assignment new my-assignment --from escape")]
    New {
        dir: PathBuf,
        #[arg(long, default_value = "hansel-gretel")]
        from: Kind,
        /// For the hidden cases [default: a fresh one]
        #[arg(long)]
        seed: Option<u64>,
    },
    /// Add seeded, fair mazes with their .out files
    #[command(
        after_help = "Example:\n  gretel assignment generate my-assignment --count 2 --size 15 --style cycles --hidden"
    )]
    Generate {
        dir: PathBuf,
        #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1000))]
        count: u16,
        /// N, or ROWSxCOLS
        #[arg(long, default_value = "11", value_parser = parse_size)]
        size: (i32, i32),
        #[arg(long, default_value = "perfect")]
        style: MazeStyle,
        /// [default: a fresh one]
        #[arg(long)]
        seed: Option<u64>,
        /// Put them among the hidden cases
        #[arg(long)]
        hidden: bool,
    },
    /// Write each maze's .out file from the reference
    #[command(after_help = "Example:\n  gretel assignment expect my-assignment")]
    Expect { dir: PathBuf },
    /// Look for stale outputs, unfair mazes, and wrong solvers that the cases let through
    #[command(after_help = "Example:\n  gretel assignment verify my-assignment")]
    Verify { dir: PathBuf },
    /// Pack the assignment to run on Autolab or Gradescope
    #[command(
        after_help = "Example:\n  gretel assignment bundle my-assignment --for gradescope --out autograder.zip"
    )]
    Bundle {
        dir: PathBuf,
        #[arg(long = "for")]
        platform: Platform,
        /// A folder; for Gradescope, also a .zip
        #[arg(long)]
        out: PathBuf,
        /// A gretel for x86-64 Linux, if this one is not
        #[arg(long, value_name = "FILE")]
        binary: Option<PathBuf>,
    },
}

impl AssignmentCommand {
    pub fn run(self) -> Result<Exit> {
        let or_fresh = |seed: Option<u64>| seed.unwrap_or_else(|| fastrand::u64(..));
        let list = |paths: Vec<PathBuf>| {
            paths.iter().try_for_each(|path| line_to_stdout(&format!("Wrote {}", path.display())))
        };
        match self {
            Self::New { dir, from, seed } => {
                authoring::new(&dir, from.contract().name, or_fresh(seed))?;
                line_to_stdout(&format!(
                    "Wrote {}. Edit its gretel.toml, then run `gretel assignment verify {}`.",
                    dir.display(),
                    Folder::argument_for(&dir)
                ))?;
            }
            Self::Generate { dir, count, size, style, seed, hidden } => {
                list(authoring::generate(
                    &dir,
                    &Recipe { count: count.into(), size, style, seed: or_fresh(seed) },
                    hidden,
                )?)?;
            }
            Self::Expect { dir } => {
                let (all, changed) = authoring::expect(&dir)?;
                line_to_stdout(&format!(
                    "{}; {} written.",
                    count(all, "case"),
                    count(changed, ".out file")
                ))?;
            }
            Self::Verify { dir } => return verify(&Assignment::open(&dir)?),
            Self::Bundle { dir, platform, out, binary } => {
                let assignment = Assignment::open(&dir)?;
                let packed = authoring::bundle(&assignment, platform, &out, binary.as_deref())?;
                let paths: Vec<PathBuf> = packed.iter().map(|(path, _)| path.clone()).collect();
                FilesRead::default()
                    .assignment(&assignment)
                    .file(binary.as_deref())
                    .refuse_as_outputs(&paths)?;
                packed.iter().try_for_each(|(path, content)| files::write(path, content))?;
                list(paths)?;
            }
        }
        Ok(Exit::Done)
    }
}

fn verify(assignment: &Assignment) -> Result<Exit> {
    let found = authoring::verify(assignment)?;
    found.notes.iter().try_for_each(|note| line_to_stdout(&format!("note: {note}")))?;
    found.faults.iter().try_for_each(|fault| line_to_stdout(&format!("fault: {fault}")))?;
    let (cases, solvers) =
        (count(assignment.cases.len(), "case"), count(found.mutants, "wrong solver"));
    line_to_stdout(&format!(
        "{cases}, {} points, tried with {solvers}: {}.",
        assignment.max_score(),
        count(found.faults.len(), "fault")
    ))?;
    Ok(Exit::done_if(found.faults.is_empty()))
}
