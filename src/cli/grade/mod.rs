mod summary;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use super::submission::unknown_assignment;
use super::{Exit, line_to_stdout};
use crate::assignment::{Assignment, Folder, Homework, SETTINGS_FILE};
use crate::check::Grader;
use crate::class::{
    self, ClassGrader, Gradebook, Layout, ResultsFolder, RunInputs, StudentRow, Updated,
};
use crate::error::{Error, Result, refuse};
use crate::exercise::{BUILT_IN, Scope};
use crate::intake::Item;
use crate::sandbox::Protection;
use crate::text::count;
use crate::toolchain::Host;
use summary::RunSummary;

const EXAMPLES: &str = "\
Examples:
  gretel grade submissions.zip --out results --gradebook canvas
  gretel grade repos --out results --assignment my-assignment --roster roster.csv
  gretel grade --out results --adjust decisions.csv
  gretel grade --out results --marks marker1.csv --marks marker2.csv
  gretel grade --out results --fill worksheet.csv --column Grade --hand-back";

/// Grade a class, showing everything
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct GradeCommand {
    /// A folder of submissions, or a zip as a platform gives it. A later run needs none
    source: Option<PathBuf>,
    /// The results folder. A later run adds to it, and redoes only what changed
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// hansel-gretel, escape, or an assignment's folder
    #[arg(long, value_name = "A")]
    assignment: Option<PathBuf>,
    /// How the download names its students [default: the one layout that fits]
    #[arg(long, value_name = "NAME", requires = "source", ignore_case = true)]
    layout: Option<Layout>,
    /// How many submissions to grade at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Everyone in the class. It replaces any earlier roster; repeat it for several sections
    #[arg(long, value_name = "CSV")]
    roster: Vec<PathBuf>,
    /// Your decisions, under the headings student, part, points, percent, score, excused, waive, version,
    /// partner, hand_in, for_version, reason and note
    #[arg(long, value_name = "CSV")]
    adjust: Option<PathBuf>,
    /// A filled copy of the results' marks.csv. Repeat it for several markers
    #[arg(long, value_name = "CSV")]
    marks: Vec<PathBuf>,
    /// Grade this student afresh, whatever is stored
    #[arg(long, value_name = "ID")]
    student: Option<String>,
    /// Also write a file that this platform imports
    #[arg(long, value_name = "PLATFORM")]
    gradebook: Vec<Gradebook>,
    /// Also write gradebook-filled.csv: this sheet from your platform, with --column filled in
    #[arg(long, value_name = "SHEET", requires = "column")]
    fill: Option<PathBuf>,
    /// The heading of the column to fill, or its start
    #[arg(long, value_name = "NAME", requires = "fill")]
    column: Option<String>,
    /// Convert the scores to the maximum that the sheet states for that column
    #[arg(long)]
    scale: bool,
    /// Let --fill replace marks that a person entered, and --adjust and --marks replace what another file gave
    #[arg(long)]
    overwrite: bool,
    /// Also write hand-back.zip, with the feedback that students may see
    #[arg(long)]
    hand_back: bool,
    /// Exit 1 while anything in review.csv is undecided
    #[arg(long)]
    strict: bool,
    /// Go ahead where student code cannot be confined
    #[arg(long)]
    no_sandbox: bool,
}

impl GradeCommand {
    pub fn run(self, use_stored: bool) -> Result<Exit> {
        let mut host = Host::detect()?;
        let confines =
            host.sandbox.has(Protection::Landlock) && host.sandbox.has(Protection::Seccomp);
        if !confines && !self.no_sandbox {
            return Err(Error::Grader(
                "this machine cannot confine student code, which takes Linux with Landlock and seccomp. \
                 Run gretel in a Linux container, or give --no-sandbox to accept the risk"
                    .to_owned(),
            ));
        }
        let read = [&self.assignment, &self.adjust, &self.fill]
            .into_iter()
            .flatten()
            .chain(&self.roster)
            .chain(&self.marks);
        let source = self.source.as_deref();
        let is_csv =
            |path: &&Path| path.is_file() && path.extension().is_some_and(|end| end == "csv");
        if let Some(path) = source.filter(is_csv) {
            refuse!(
                "{} is not a download; give each CSV file a flag of its own, such as --marks",
                path.display()
            );
        }
        class::refuse_overwriting(&self.out, source, &Vec::from_iter(read.map(PathBuf::as_path)))?;
        let mut results = ResultsFolder::open(&self.out)?;
        if source.is_none() && results.is_new() {
            refuse!(
                "{} holds no results yet; give a download, as in `gretel grade submissions.zip --out results`",
                self.out.display()
            );
        }
        let named = self.named_assignment(&results)?;
        let known = named.as_ref().map_or(BUILT_IN, |homework| homework.known);
        let items = source.map(|path| class::list(path, &self.out, known)).transpose()?;
        let homework = self.homework(named, &results, items.as_deref().unwrap_or_default())?;
        homework.ensure_sound()?;
        let grader = Grader::new(&homework, &mut host, Scope::Everything);
        let inputs = RunInputs {
            download: source.zip(items),
            layout: self.layout,
            rosters: &self.roster,
            adjust: self.adjust.as_deref(),
            marks: &self.marks,
            student: self.student.as_deref(),
            gradebooks: &self.gradebook,
            fill: self.fill.as_deref().zip(self.column.as_deref()),
            scale: self.scale,
            overwrite: self.overwrite,
            hand_back: self.hand_back,
        };
        let updated = class::update(&mut results, &homework, inputs)?;
        self.grade(&results, &grader, use_stored, updated)
    }

    /// Brings every file of the results folder up to date with its facts.
    fn grade(
        &self,
        results: &ResultsFolder,
        grader: &Grader<'_>,
        use_stored: bool,
        Updated { wanted, remarks }: Updated,
    ) -> Result<Exit> {
        let class = class::derive(&results.class.facts, &wanted);
        let afresh = self.student.as_deref().map(|name| class.find(name, None)).transpose()?;
        let class_grader = ClassGrader {
            grader,
            results,
            jobs: self
                .jobs
                .or(std::thread::available_parallelism().ok())
                .map_or(1, NonZeroUsize::get),
            // With one student named, only they are graded afresh.
            use_stored: use_stored || afresh.is_some(),
            afresh: afresh.unwrap_or_default(),
        };
        let graded = class_grader.run(&class.students)?;
        let mut rows: Vec<StudentRow> = class
            .students
            .iter()
            .zip(&graded)
            .map(|(student, graded)| class::row(student, graded))
            .collect();
        let published = class::publish(results, grader.homework, &class, &mut rows)?;
        let changes = class::changes(&results.published_scores, &class, &rows);
        let summary =
            RunSummary { results, class: &class, rows: &rows, remarks, changes, published };
        summary.lines().iter().try_for_each(|line| line_to_stdout(line))?;
        // Only now have the changes been reported, so a run that was killed sooner lists them again.
        results.publish_scores(&class::scores(&rows))?;

        match &Vec::from_iter(graded.iter().filter_map(|graded| graded.failure.as_ref()))[..] {
            [] => Ok(Exit::done_if(!self.strict || rows.iter().all(|row| row.doubts.is_empty()))),
            failures => Err(Error::Grader(format!(
                "grader-error for {}, whose earlier results are kept: {}",
                count(failures.len(), "student"),
                failures[0]
            ))),
        }
    }

    /// The assignment that the call names, that the results remember, or that holds the download.
    fn named_assignment(&self, results: &ResultsFolder) -> Result<Option<Homework>> {
        // A lone project's own gretel.toml is a student's, and is ignored like any other's.
        let above =
            || Folder::above(self.source.as_ref()?).filter(|folder| Folder::is_assignment(folder));
        let named = match &self.assignment {
            Some(name) => Some(name.clone()),
            None => self.remembered_assignment(results)?.or_else(above),
        };
        named.as_deref().map(Homework::open).transpose()
    }

    fn homework(
        &self,
        named: Option<Homework>,
        results: &ResultsFolder,
        items: &[Item],
    ) -> Result<Homework> {
        let source = self.source.as_deref();
        let homework = match named {
            Some(homework) => homework,
            None => {
                let commonest = || Some(class::commonest_contract(items)?.name);
                let name = results.class.kind.as_deref().or_else(commonest);
                let unknown = || unknown_assignment(source.unwrap_or(Path::new(".")), &[]);
                Assignment::built_in(name.ok_or_else(unknown)?)?.into()
            }
        };
        match &results.class.kind {
            Some(kind) if *kind != homework.name => {
                refuse!("{} holds results of {kind}; choose another --out", self.out.display())
            }
            _ => Ok(homework),
        }
    }

    fn remembered_assignment(&self, results: &ResultsFolder) -> Result<Option<PathBuf>> {
        let Some(place) = &results.class.assignment else { return Ok(None) };
        let paths = place.paths(&self.out);
        paths.iter().find(|path| path.join(SETTINGS_FILE).is_file()).cloned().map(Some).ok_or_else(
            || {
                Error::Input(format!(
                    "the assignment of {} is no longer in {}; say where it is with --assignment",
                    self.out.display(),
                    paths[paths.len() - 1].display()
                ))
            },
        )
    }
}
