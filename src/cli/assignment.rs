use std::path::PathBuf;

use clap::value_parser;
use itertools::Itertools;

use super::outputs::FilesRead;
use super::{Exit, line_to_stdout};
use crate::assignment::{Assignment, Folder};
use crate::authoring::{self, Platform, Task};
use crate::error::Result;
use crate::exercise::maze::{Kind, MazeStyle, Recipe, parse_size};
use crate::files;
use crate::lang::{Compilers, Language};
use crate::text::{count, listed};

const NEW_EXAMPLES: &str = "\
Examples:
  gretel assignment new my-assignment --from escape
  gretel assignment new ladder --reference Ladder.java --input n=1..15
  gretel assignment new search --reference Search.java --input a=sorted --checker Checker.java --call-budget 4";

#[derive(clap::Subcommand)]
pub enum AssignmentCommand {
    /// Write a complete assignment, from a maze or from your own solution, with hidden cases
    #[command(after_help = NEW_EXAMPLES)]
    New {
        dir: PathBuf,
        #[arg(long, default_value = "hansel-gretel", conflicts_with = "reference")]
        from: Kind,
        #[command(flatten)]
        task: Task,
        #[command(flatten)]
        compilers: Compilers,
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
        #[arg(long, default_value_t = 1, value_parser = value_parser!(u16).range(1..=1000))]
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
    /// Write each case's .out file from the reference
    #[command(after_help = "Example:\n  gretel assignment expect my-assignment")]
    Expect {
        dir: PathBuf,
        /// Choose the generated cases anew, and keep those that you wrote
        #[arg(long)]
        regenerate: bool,
    },
    /// Look for stale outputs, unfair mazes, and wrong solvers that the cases let through
    #[command(after_help = "Example:\n  gretel assignment verify my-assignment")]
    Verify {
        dir: PathBuf,
        /// Add the cases that catch those solvers
        #[arg(long)]
        fix: bool,
    },
    /// Pack the assignment to run on Autolab, Gradescope or Classroom 50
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
        match self {
            Self::New { dir, from, task, compilers, seed } => {
                if task.reference.is_empty() {
                    authoring::new(&dir, from, or_fresh(seed), compilers)?;
                } else {
                    authoring::new_from_reference(&dir, &task, or_fresh(seed) as u32, compilers)?
                        .iter()
                        .try_for_each(|note| line_to_stdout(note))?;
                }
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
            Self::Expect { dir, regenerate } => {
                authoring::expect(&dir, regenerate)?
                    .iter()
                    .try_for_each(|note| line_to_stdout(note))?;
            }
            Self::Verify { dir, fix } => return verify(&Assignment::open(&dir)?, fix),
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
                if platform == Platform::Classroom50 {
                    line_to_stdout(&classroom50_note(&assignment))?;
                }
                let settings = &assignment.settings;
                let mut notes = assignment
                    .languages_for(settings.submission.allowed())
                    .into_iter()
                    .filter_map(|each| settings.compilers.note_for_bundle(each));
                notes.try_for_each(line_to_stdout)?;
            }
        }
        Ok(Exit::Done)
    }
}

fn classroom50_note(assignment: &Assignment) -> String {
    let (accepted, compilers) = (&assignment.settings.submission, assignment.settings.compilers);
    let need = |language: Language| format!("{language} {}", language.versions(compilers)[1]);
    format!(
        "Put both in CLASSROOM/autograders/ASSIGNMENT/, and ask for {} in the assignment's `runtime` block.\n\
         note: Classroom 50's autograder files are public, so this bundle holds only what a student's copy holds: \
         no reference of yours, and none of your hidden cases. Take the final grades from `gretel grade`.",
        listed(
            &assignment
                .languages_for(accepted.allowed())
                .into_iter()
                .map(need)
                .sorted()
                .collect_vec(),
            "and"
        )
    )
}

fn list(paths: Vec<PathBuf>) -> Result<()> {
    paths.iter().try_for_each(|path| line_to_stdout(&format!("Wrote {}", path.display())))
}

fn verify(assignment: &Assignment, fix: bool) -> Result<Exit> {
    let mut found = authoring::verify(assignment)?;
    let mut cases = assignment.cases.len();
    if fix && !found.missing_cases.is_empty() {
        cases += found.missing_cases.len();
        list(authoring::add_missing_cases(assignment, &mut found)?)?;
    }
    found.faults.append(&mut found.let_through);
    found.notes.iter().try_for_each(|note| line_to_stdout(&format!("note: {note}")))?;
    found.faults.iter().try_for_each(|fault| line_to_stdout(&format!("fault: {fault}")))?;
    let (cases, solvers) = (count(cases, "case"), count(found.mutants, "wrong solver"));
    line_to_stdout(&format!(
        "{cases}, {} points, tried with {solvers}: {}.",
        assignment.max_score(),
        count(found.faults.len(), "fault")
    ))?;
    if !found.missing_cases.is_empty() {
        line_to_stdout(&format!(
            "With --fix, it adds {}.",
            count(found.missing_cases.len(), "case")
        ))?;
    }
    Ok(Exit::done_if(found.faults.is_empty()))
}
