use std::path::{Path, PathBuf};

use clap::value_parser;
use itertools::Itertools;

use super::outputs::FilesRead;
use super::{Exit, line_to_stdout};
use crate::assignment::{Assignment, Folder, Homework, HomeworkSettings, Part};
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
  gretel assignment new search --reference Search.java --input a=sorted --checker Checker.java --call-budget 4
  gretel assignment new hw6 --part ./ladder --part ./maze";

#[derive(clap::Subcommand)]
pub enum AssignmentCommand {
    /// Write a complete assignment, from a maze, from your own solution, or from other assignments
    #[command(after_help = NEW_EXAMPLES)]
    New {
        dir: PathBuf,
        #[arg(long, default_value = "hansel-gretel", conflicts_with = "reference")]
        from: Kind,
        /// An assignment to copy in as one part of this one. It may be repeated
        #[arg(long, value_name = "A", conflicts_with_all = ["from", "reference", "java", "seed"])]
        part: Vec<PathBuf>,
        #[command(flatten)]
        task: Box<Task>,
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
            Self::New { dir, from, part, task, compilers, seed } => {
                let notes = if !part.is_empty() {
                    authoring::new_from_parts(&dir, &part)?
                } else if task.reference.is_empty() {
                    authoring::new(&dir, from, or_fresh(seed), compilers).map(|()| Vec::new())?
                } else {
                    authoring::new_from_reference(&dir, &task, or_fresh(seed) as u32, compilers)?
                };
                notes.iter().try_for_each(|note| line_to_stdout(note))?;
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
            Self::Expect { dir, regenerate } => expect(&dir, regenerate)?,
            Self::Verify { dir, fix } => return verify(&Homework::open(&dir)?, fix),
            Self::Bundle { dir, platform, out, binary } => {
                let homework = Homework::open(&dir)?;
                let packed = authoring::bundle(&homework, platform, &out, binary.as_deref())?;
                let paths: Vec<PathBuf> = packed.iter().map(|(path, _)| path.clone()).collect();
                FilesRead::default()
                    .homework(&homework)
                    .file(binary.as_deref())
                    .refuse_as_outputs(&paths)?;
                packed.iter().try_for_each(|(path, content)| files::write(path, content))?;
                list(paths)?;
                if platform == Platform::Classroom50 {
                    line_to_stdout(&classroom50_note(&homework))?;
                }
                let notes = homework.assignments().flat_map(|assignment| {
                    let settings = &assignment.settings;
                    let languages = assignment.languages_for(settings.submission.allowed());
                    languages
                        .into_iter()
                        .filter_map(|each| settings.compilers.note_for_bundle(each))
                });
                notes.unique().try_for_each(line_to_stdout)?;
            }
        }
        Ok(Exit::Done)
    }
}

fn classroom50_note(homework: &Homework) -> String {
    let compilers = homework.compilers();
    let need = |language: Language| format!("{language} {}", language.versions(compilers)[1]);
    format!(
        "Put both in CLASSROOM/autograders/ASSIGNMENT/, and ask for {} in the assignment's `runtime` block.\n\
         note: Classroom 50's autograder files are public, so this bundle holds only what a student's copy holds: \
         no reference of yours, and none of your hidden cases. Take the final grades from `gretel grade`.",
        listed(&homework.languages().into_iter().map(need).sorted().collect_vec(), "and")
    )
}

fn list(paths: Vec<PathBuf>) -> Result<()> {
    paths.iter().try_for_each(|path| line_to_stdout(&format!("Wrote {}", path.display())))
}

fn verify(homework: &Homework, fix: bool) -> Result<Exit> {
    let mut faults = 0;
    for Part { name, assignment } in &homework.parts {
        name.iter().try_for_each(|name| line_to_stdout(&format!("Part {name}:")))?;
        faults += verify_part(assignment, fix)?;
    }
    if homework.only().is_none() || !homework.items.is_empty() {
        let manual = (!homework.items.is_empty())
            .then(|| format!(", of which a person marks {}", homework.manual_points()));
        line_to_stdout(&format!(
            "In all, {} points{}: {}.",
            homework.max_score(),
            manual.unwrap_or_default(),
            count(faults, "fault")
        ))?;
    }
    Ok(Exit::done_if(faults == 0))
}

/// Gives the number of its faults.
fn verify_part(assignment: &Assignment, fix: bool) -> Result<usize> {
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
    Ok(found.faults.len())
}

fn expect(dir: &Path, regenerate: bool) -> Result<()> {
    let say = |notes: Vec<String>| notes.iter().try_for_each(|note| line_to_stdout(note));
    let Some((root, settings)) = HomeworkSettings::open(dir)? else {
        return say(authoring::expect(dir, regenerate)?);
    };
    for part in &settings.parts {
        line_to_stdout(&format!("Part {}:", part.name()))?;
        let folder = root.join(&part.path);
        // A maze has no generated cases.
        let regenerates = regenerate && Folder::open(&folder)?.settings.kind.maze().is_none();
        say(authoring::expect(&folder, regenerates)?)?;
    }
    Ok(())
}
