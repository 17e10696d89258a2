//! An assignment: its settings, its cases, and what each is worth.

mod costs;
mod faults;
mod folder;
mod settings;
mod task;

use std::path::{Path, PathBuf};

pub use folder::{Folder, HIDDEN, SETTINGS_FILE};
pub use settings::{Handout, Settings};
pub use task::{Task, read_reference};

use crate::contract::{Contract, Contracts};
use crate::error::{Error, Result};
use crate::execute::Requirements;
use crate::exercise::{BUILT_IN, Case, Exercise};
use crate::grade::Scheme;
use crate::points::Points;
use crate::scan::Source;
use folder::CaseFiles;

pub struct Assignment {
    pub settings: Settings,
    pub exercise: Box<dyn Exercise>,
    /// The visible ones come first, and within each group the smallest.
    pub cases: Vec<Case>,
    /// The instructor's own references, if this copy has any.
    pub references: Vec<Source>,
    /// Each function's name and weight. A maze has none.
    functions: Vec<(String, f64)>,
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

    /// The folder of the `gretel.toml` in or above `path`.
    pub fn folder_above(path: &Path) -> Option<PathBuf> {
        let path = path.canonicalize().ok()?;
        path.ancestors().find(|folder| folder.join(SETTINGS_FILE).is_file()).map(Path::to_owned)
    }

    pub fn read(folder: Folder) -> Result<Self> {
        let Folder { settings, task, cases, path } = folder;
        let (references, functions) = (task.references().to_vec(), task.weights(&settings));
        let mut exercise = task.exercise(&settings);
        let solve = |CaseFiles { name, hidden, path, input, out }: CaseFiles| {
            let expected = exercise.solve(&path.display().to_string(), &input)?;
            Ok(Case { name, hidden, points: Points::ZERO, path, stored_out: out, expected })
        };
        let cases: Vec<Case> = cases.into_iter().map(solve).collect::<Result<_>>()?;
        let mut assignment =
            Self { settings, exercise, cases, references, functions, folder: path };
        assignment.share_points();
        assignment
            .cases
            .sort_by_key(|case| (case.hidden, case.expected.function.clone(), case.expected.size));
        Ok(assignment)
    }

    /// The functions share the cases' points by their weights, and then each function's cases by theirs.
    /// In a student's copy, the cases' weights are their points already.
    fn share_points(&mut self) {
        let settings = &self.settings;
        let is_flat = self.functions.is_empty() || settings.handout.is_some();
        let weights = if is_flat {
            vec![1.0]
        } else {
            self.functions.iter().map(|(_, weight)| *weight).collect()
        };
        for (group, points) in settings.points.cases.share(&weights).into_iter().enumerate() {
            let is_in_group = |case: &&mut Case| {
                is_flat
                    || case
                        .expected
                        .function
                        .as_ref()
                        .is_some_and(|(function, _)| *function == group)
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
        self.settings.requirements(self.contract())
    }

    pub fn title(&self) -> &str {
        self.settings.title.as_deref().unwrap_or(self.contract().title)
    }

    /// What messages call one input.
    pub fn input_noun(&self) -> &'static str {
        if self.functions.is_empty() { "maze" } else { "input" }
    }

    pub fn max_score(&self) -> Points {
        self.scheme().max_score()
    }

    pub fn scheme(&self) -> Scheme<'_> {
        let settings = &self.settings;
        let handout = settings.handout.unwrap_or_default();
        Scheme {
            title: self.title(),
            cases: self.cases.iter().map(|case| case.points).collect(),
            sweep: settings.points.sweep,
            functions: self
                .functions
                .iter()
                .map(|(name, weight)| (name.as_str(), *weight))
                .collect(),
            penalties: settings.penalties().collect(),
            prices: settings.prices(),
            withheld_cases: handout.hidden_cases,
            withheld_points: handout.hidden_points,
        }
    }

    /// Narrows it to one visible case, with no points for the sweep.
    pub fn keep_only(&mut self, name: &str) -> Result<()> {
        let visible = || self.cases.iter().filter(|case| !case.hidden);
        let Some(case) = visible().find(|case| case.name == name).cloned() else {
            let names: Vec<&str> = visible().map(|case| case.name.as_str()).collect();
            return Err(Error::Input(format!(
                "no visible case is named `{name}`; there are: {}",
                names.join(", ")
            )));
        };
        self.cases = vec![case];
        self.settings.points.sweep = Points::ZERO;
        Ok(())
    }
}
