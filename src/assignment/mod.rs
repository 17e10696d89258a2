//! An assignment: its settings, its cases, and what each is worth.

mod faults;
mod folder;
mod settings;

use std::path::{Path, PathBuf};

pub use folder::{Folder, HIDDEN, SETTINGS_FILE};
pub use settings::{Handout, Settings};

use crate::contract::Contract;
use crate::error::{Error, Result};
use crate::exercise::{Case, Exercise};
use crate::grade::Scheme;
use crate::points::Points;
use folder::CaseFiles;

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

    /// The folder of the `gretel.toml` in or above `path`.
    pub fn folder_above(path: &Path) -> Option<PathBuf> {
        let path = path.canonicalize().ok()?;
        path.ancestors().find(|folder| folder.join(SETTINGS_FILE).is_file()).map(Path::to_owned)
    }

    pub fn read(folder: Folder) -> Result<Self> {
        let Folder { settings, cases, path } = folder;
        let mut exercise = settings.exercise();
        let weights: Vec<f64> = cases.iter().map(|case| settings.weight(&case.name)).collect();
        let shares = settings.points.cases.share(&weights);
        let solve = |(files, points): (CaseFiles, Points)| {
            let CaseFiles { name, hidden, path, input, out } = files;
            let expected = exercise.solve(&path.display().to_string(), &input)?;
            Ok(Case { name, hidden, points, path, stored_out: out, expected })
        };
        let mut cases: Vec<Case> =
            cases.into_iter().zip(shares).map(solve).collect::<Result<_>>()?;
        cases.sort_by_key(|case| (case.hidden, case.expected.size));
        Ok(Self { settings, exercise, cases, folder: path })
    }

    pub fn contract(&self) -> &'static Contract {
        self.exercise.contract()
    }

    pub fn max_score(&self) -> Points {
        self.scheme().max_score()
    }

    pub fn scheme(&self) -> Scheme<'_> {
        let settings = &self.settings;
        let handout = settings.handout.unwrap_or_default();
        Scheme {
            title: settings.title(),
            cases: self.cases.iter().map(|case| case.points).collect(),
            sweep: settings.points.sweep,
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
