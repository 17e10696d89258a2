use std::fs;
use std::path::{Path, PathBuf};

use super::outputs::FilesRead;
use super::{Exit, write_stdout};
use crate::assignment::Homework;
use crate::authoring::{AUTOLAB_TAR, Platform};
use crate::cache::Cache;
use crate::check::{FromStaff, Grader, Work};
use crate::contract::Contracts;
use crate::error::{Context, Result};
use crate::exercise::Scope;
use crate::grade::{Grade, Status};
use crate::intake::{self, Item};
use crate::report::{self, Format, TextStyle};
use crate::sandbox::{Protection, Sandbox};
use crate::toolchain::Host;
use crate::{files, interrupt};

/// What a bundle runs. It may delete the bundle's copy of the assignment
#[derive(clap::Args)]
pub struct JobCommand {
    platform: Platform,
    assignment: PathBuf,
    /// The folder that holds the submission
    folder: PathBuf,
    /// Write here, and not to stdout
    #[arg(long)]
    results: Option<PathBuf>,
}

impl JobCommand {
    pub fn run(self) -> Result<Exit> {
        interrupt::catch();
        let homework = Homework::open(&self.assignment)?;
        FilesRead::default().homework(&homework).refuse_as_outputs(&self.results)?;
        let items = self.handed_in(homework.known)?;
        let name =
            |item: &Item| item.source().map(|source| source.name.clone()).unwrap_or_default();
        let work = Work { is_strict: true, ..Work::of(&homework, &items, name) };
        let (mut sandbox, cache) = (Sandbox::detect()?, Cache::temporary()?);
        if !sandbox.has(Protection::Landlock) {
            self.hide_assignment(&mut sandbox)
                .and_then(|()| sandbox.let_through(&cache.folder))
                .or_grader("cannot hide the cases")?;
        }
        homework.ensure_sound()?;
        let grader = Grader::new(&homework, &mut Host::new(sandbox, cache), Scope::Everything);
        let grade = grader.grade(&work, &FromStaff::default(), false)?.grade;
        let exit =
            if grade.status == Status::GraderError { Exit::GraderFailed } else { Exit::Done };
        self.report(grade).map(|()| exit)
    }

    fn report(&self, grade: Grade) -> Result<()> {
        // Where the results go to stdout, nothing else may.
        if self.platform == Platform::Gradescope && self.results.is_some() {
            write_stdout(&report::gradescope_staff_detail(&grade))?;
        }
        let grade = grade.into();
        if let (Platform::Classroom50, Some(path)) = (self.platform, &self.results) {
            write_stdout(&Format::Github.render(&grade, TextStyle::PLAIN)?)?;
            files::write(&path.with_file_name("release-body.md"), report::markdown(&grade))?;
        }
        let results = match self.platform {
            Platform::Autolab => Some(Format::Autolab.render(&grade, TextStyle::PLAIN)?),
            Platform::Gradescope => Some(Format::Gradescope.render(&grade, TextStyle::PLAIN)?),
            Platform::Classroom50 => report::classroom50_result(&grade),
        };
        match (results, &self.results) {
            (Some(results), Some(path)) => files::write(path, results),
            (Some(results), None) => write_stdout(&results),
            (None, _) => Ok(()),
        }
    }

    fn handed_in(&self, known: Contracts) -> Result<Vec<Item>> {
        match self.platform {
            Platform::Autolab => self.handed_in_on_autolab(known),
            Platform::Gradescope | Platform::Classroom50 => intake::list(&self.folder, known),
        }
    }

    /// Autolab gives the submission whatever name the instructor chose, with any ending.
    fn handed_in_on_autolab(&self, known: Contracts) -> Result<Vec<Item>> {
        let entries =
            fs::read_dir(&self.folder).or_input("cannot read the job's folder")?.flatten();
        let is_ours =
            |name: &str| name.starts_with('.') || name.ends_with("Makefile") || name == AUTOLAB_TAR;
        let paths = entries
            .map(|entry| entry.path())
            .filter(|path| path.is_file() && !is_ours(&files::name(path)));
        // A damaged archive is a missing submission, not a broken job.
        Ok(paths.flat_map(|path| intake::list(&path, known)).flatten().collect())
    }

    /// Keeps the solver from the cases' files, which have been read by now. As root, gretel runs
    /// the solver as another user, and closes the files to that user. Otherwise it can only delete
    /// them.
    fn hide_assignment(&self, sandbox: &mut Sandbox) -> std::io::Result<()> {
        let tar = self.folder.join(AUTOLAB_TAR);
        let has_tar = self.platform == Platform::Autolab && tar.exists();
        let secrets: Vec<&Path> = [self.assignment.as_path()]
            .into_iter()
            .chain(has_tar.then_some(tar.as_path()))
            .collect();
        if !sandbox.switch_user(&secrets)? {
            fs::remove_dir_all(&self.assignment)?;
            has_tar.then(|| fs::remove_file(&tar)).transpose()?;
        }
        Ok(())
    }
}
