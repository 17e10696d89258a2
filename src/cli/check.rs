use std::io::{IsTerminal, Write};
use std::path::PathBuf;

use clap::ValueEnum;

use super::outputs::FilesRead;
use super::submission::{Submission, unknown_assignment};
use super::watch::Watched;
use super::{Exit, error_to_stderr, line_to_stderr, write_stdout};
use crate::assignment::{Assignment, Folder, Homework};
use crate::check::{FromStaff, Grader, Work};
use crate::error::{Error, Result, refuse};
use crate::exercise::{BUILT_IN, Scope};
use crate::files;
use crate::grade::{Status, StudentGrade};
use crate::report::{self, Format, TextStyle};
use crate::text::Paint;
use crate::toolchain::Host;

const EXAMPLES: &str = "\
Examples:
  gretel check
  gretel check src/lib.rs --case must-go-left
  gretel check HanselAndGretel.java --html report.html
  gretel check --format github --format junit=junit.xml";

/// Grade one submission, showing only what a student may see
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct CheckCommand {
    /// A source file, or a folder or archive that holds one for each part
    #[arg(default_value = ".")]
    path: PathBuf,
    /// hansel-gretel, escape, or an assignment's folder
    #[arg(long, value_name = "A")]
    assignment: Option<PathBuf>,
    /// text, json, junit, github, autolab or gradescope. Repeat it as F=FILE to write files too
    #[arg(long, value_name = "F[=FILE]", value_parser = destination)]
    format: Vec<(Format, Option<PathBuf>)>,
    /// Keep each visible case's .out in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write a page that replays the search, or draws the calls
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Run one visible case, in full detail. It may be written as PART/NAME
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// List the cases and rules that pass too, and how the run was confined
    #[arg(long, short)]
    verbose: bool,
    /// Grade again each time the source is saved
    #[arg(long)]
    watch: bool,
}

fn destination(text: &str) -> Result<(Format, Option<PathBuf>), String> {
    let (name, file) =
        text.split_once('=').map_or((text, None), |(name, file)| (name, Some(file.into())));
    let format = Format::from_str(name, true)
        .map_err(|_| "expected text, json, junit, github, autolab or gradescope")?;
    Ok((format, file))
}

impl CheckCommand {
    pub fn run(mut self, use_stored: bool) -> Result<Exit> {
        match self.format.iter().filter(|(_, file)| file.is_none()).count() {
            0 => self.format.push((Format::Text, None)),
            1 => {}
            _ => {
                refuse!("only one format can go to stdout; give the others as --format F=FILE");
            }
        }
        let mut host = None;
        if !self.watch {
            return self.grade(&mut host, use_stored);
        }
        let known = self.load()?.0.known;
        loop {
            let watched = Watched::of(&self.path, known);
            if std::io::stdout().is_terminal() {
                write_stdout("\x1b[2J\x1b[H")?;
            }
            match self.grade(&mut host, use_stored) {
                Err(Error::Interrupted) => return Err(Error::Interrupted),
                Err(error) => drop(error_to_stderr(&error)),
                Ok(_) => {}
            }
            line_to_stderr("Watching for changes. Ctrl-C ends it.");
            watched.wait_for_change()?;
        }
    }

    fn open(&self) -> Result<(Homework, Submission<'_>)> {
        if let Some(name) = Folder::find(self.assignment.as_deref(), &[&self.path]) {
            let homework = Homework::open(&name)?;
            return Submission::at(&self.path, homework.known).map(|found| (homework, found));
        }
        let submission = Submission::at(&self.path, BUILT_IN)?;
        let likely = match submission.only_source(None)? {
            Some(source) => source.likely_contract(BUILT_IN).ok_or(Vec::new()),
            None => Err(submission.other_files()),
        };
        let contract =
            likely.map_err(|other_files| unknown_assignment(&self.path, &other_files))?;
        Ok((Assignment::built_in(contract.name)?.into(), submission))
    }

    fn load(&self) -> Result<(Homework, Work)> {
        let (mut homework, submission) = self.open()?;
        let inputs = FilesRead::default().homework(&homework).file(Some(&self.path));
        if let Some(name) = &self.case {
            homework.keep_only(name)?;
        }
        let work = submission.work(&homework)?;
        let outs = homework.parts.iter().flat_map(|part| {
            let visible = part.assignment.cases.iter().filter(|case| !case.hidden);
            visible.filter_map(|case| self.out_file(&part.qualified(&format!("{}.out", case.name))))
        });
        let reports =
            self.format.iter().filter_map(|(_, file)| file.clone()).chain(self.html.clone());
        inputs.sources(work.sources.iter().flatten()).refuse_as_outputs(reports.chain(outs))?;
        Ok((homework, work))
    }

    fn out_file(&self, path: &str) -> Option<PathBuf> {
        self.out.as_ref().map(|folder| folder.join(path))
    }

    /// `host` is kept from one grading to the next, and with it a warm Java compiler.
    fn grade(&self, host: &mut Option<Host>, use_stored: bool) -> Result<Exit> {
        let (homework, work) = self.load()?;
        let kept = host.take().map_or_else(Host::detect, Ok)?;
        let scope = if self.case.is_some() { Scope::CasesOnly } else { Scope::Everything };
        let outcome = Grader::new(&homework, host.insert(kept), scope).grade(
            &work,
            &FromStaff::default(),
            use_stored,
        )?;
        for (_, path, out) in outcome.out_files().filter(|(case, ..)| !case.hidden) {
            self.out_file(&path).map(|file| files::write(&file, out)).transpose()?;
        }
        let mut grade = outcome.grade;
        if self.assignment.is_some() {
            for (section, assignment) in grade.sections_mut().iter_mut().zip(homework.assignments())
            {
                let folder = assignment.folder.as_deref().map(Folder::argument_for);
                folder.inspect(|folder| section.name_assignment_in_commands(folder));
            }
        }
        if !self.watch {
            // The process is about to end. Freeing the sweep's inputs one by one takes longer than
            // judging them did.
            std::mem::forget(homework);
        }
        let grade = StudentGrade::from(grade);
        if let Some(page) = &self.html {
            files::write(page, report::student_page(&grade, None)?)?;
        }
        self.report(&grade)?;
        if let (Status::GraderError, Some(error)) = (grade.status, grade.errors.first()) {
            return Err(Error::Grader(error.message.clone()));
        }
        let is_for_platform = self.format.iter().any(|(format, _)| format.always_succeeds());
        Ok(Exit::done_if(is_for_platform || grade.has_full_marks()))
    }

    fn report(&self, grade: &StudentGrade) -> Result<()> {
        for (format, file) in &self.format {
            let paint =
                Paint(file.is_none() && colored::control::SHOULD_COLORIZE.should_colorize());
            let report = format.render(
                grade,
                TextStyle { paint, in_full: self.case.is_some(), is_verbose: self.verbose },
            )?;
            file.as_ref()
                .map_or_else(|| write_stdout(&report), |file| files::write(file, &report))?;
            if let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY")
                .filter(|path| *format == Format::Github && !path.is_empty())
            {
                let summary = std::fs::OpenOptions::new().create(true).append(true).open(&path);
                let written = summary
                    .and_then(|mut summary| summary.write_all(report::markdown(grade).as_bytes()));
                written.map_err(|cause| files::write_failure(path.as_ref(), &cause))?;
            }
        }
        Ok(())
    }
}
