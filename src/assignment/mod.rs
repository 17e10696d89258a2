//! An assignment: its settings, its cases, and what each is worth.

mod costs;
mod exercise;
mod faults;
mod folder;
mod homework;
mod manual;
mod parts;
mod settings;

use std::path::{Path, PathBuf};

use itertools::Itertools;

pub use exercise::read_sources;
pub use folder::{CaseFiles, Folder, HIDDEN, SETTINGS_FILE, embedded_files_of};
pub use homework::{Homework, Part};
pub use manual::{Item as ManualItem, MARKS_COLUMNS};
pub use parts::{GRADES_COLUMNS, HomeworkSettings, may_be_in_part_name};
pub use settings::{Handout, Settings, Words};

use crate::contract::{Contract, Contracts};
use crate::error::Result;
use crate::execute::Requirements;
use crate::exercise::{BUILT_IN, Case, Exercise};
use crate::grade::Scheme;
use crate::lang::Language;
use crate::points::Points;

pub struct Assignment {
    pub settings: Settings,
    pub exercise: Box<dyn Exercise>,
    /// The visible ones come first, and within each group the smallest.
    pub cases: Vec<Case>,
    /// `None` for a built-in assignment, which is embedded in the binary.
    pub folder: Option<PathBuf>,
}

impl Assignment {
    /// `name` is that of a built-in assignment, or a folder.
    pub fn open(name: &Path) -> Result<Self> {
        Self::read(Folder::named(name)?)
    }

    pub fn built_in(name: &str) -> Result<Self> {
        Self::read(Folder::embedded(name)?)
    }

    pub fn read(Folder { mut settings, cases, path: folder }: Folder) -> Result<Self> {
        let mut exercise = settings.exercise(folder.as_deref().unwrap_or(".".as_ref()))?;
        let read = |CaseFiles { name, hidden, path, input, out }: CaseFiles| {
            let expected = exercise.read_case(&path.display().to_string(), &input)?;
            Ok(Case { name, hidden, points: Points::ZERO, path, stored_out: out, expected })
        };
        let cases: Vec<Case> = cases.into_iter().map(read).collect::<Result<_>>()?;
        let mut assignment = Self { settings, exercise, cases, folder };
        assignment.share_points();
        assignment
            .cases
            .sort_by_key(|case| (case.hidden, case.expected.function.clone(), case.expected.size));
        Ok(assignment)
    }

    /// The functions share the cases' points by their weights, and then each function's cases by theirs.
    /// In a student's copy, the cases' weights are their points already.
    fn share_points(&mut self) {
        let (settings, mut weights) = (
            &self.settings,
            Vec::from_iter(self.exercise.weights().iter().map(|(_, weight)| *weight)),
        );
        let is_flat = weights.is_empty() || settings.handout.is_some();
        if is_flat {
            weights = vec![1.0];
        }
        for (group, points) in settings.points.cases.share(&weights).into_iter().enumerate() {
            let is_in_group = |case: &&mut Case| {
                is_flat
                    || matches!(case.expected.function, Some((function, _)) if function == group)
            };
            let cases = Vec::from_iter(self.cases.iter_mut().filter(is_in_group));
            let shares =
                points.share(&Vec::from_iter(cases.iter().map(|case| settings.weight(&case.name))));
            cases.into_iter().zip(shares).for_each(|(case, share)| case.points = share);
        }
    }

    pub fn contract(&self) -> &'static Contract {
        self.exercise.contract()
    }

    /// Its contract, and the others that a file may turn out to be for.
    pub fn known_contracts(&self) -> Contracts {
        BUILT_IN.with(self.contract())
    }

    pub fn requirements(&self) -> Requirements<'_> {
        let Settings { submission: accepted, limits, .. } = &self.settings;
        Requirements { contract: self.contract(), accepted, limits }
    }

    /// The languages that must be installed to grade solutions in these.
    pub fn languages_for(&self, solutions: impl Iterator<Item = Language>) -> Vec<Language> {
        let needed =
            solutions.flat_map(|own| [own].into_iter().chain(self.exercise.checker_languages(own)));
        needed.unique().collect()
    }

    pub fn title(&self) -> &str {
        self.settings.title.as_deref().unwrap_or(self.contract().title)
    }

    /// What a person marks is left out.
    pub fn max_score(&self) -> Points {
        self.scheme().max_score()
    }

    pub fn max_score_with_marks(&self) -> Points {
        self.max_score() + self.settings.manual.points()
    }

    pub fn scheme(&self) -> Scheme<'_> {
        let settings = &self.settings;
        let handout = settings.handout.unwrap_or_default();
        Scheme {
            title: self.title(),
            cases: self.cases.iter().map(|case| case.points).collect(),
            sweep: settings.points.sweep,
            functions: self.exercise.weights(),
            forbids_by_function: settings.forbids_by_function(),
            penalties: settings.penalties().collect(),
            prices: settings.prices(),
            withheld_cases: handout.hidden_cases,
            withheld_points: handout.hidden_points,
            lacks_larger_inputs: settings.handout.is_some() && !self.exercise.weights().is_empty(),
        }
    }
}
