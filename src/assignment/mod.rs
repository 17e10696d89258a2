//! An assignment: its settings, its cases, and what each is worth.

mod accepted;
mod folder;
mod limits;
mod points;
mod rule;
mod settings;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use accepted::Accepted;
pub use folder::{BUILT_IN, CaseFiles, Folder, HIDDEN, SETTINGS_FILE};
pub use limits::{LimitHits, Limits};
pub use points::Points;
pub use rule::Rule;
pub use settings::{Handout, Settings};

use crate::error::{Error, Result};
use crate::maze::{Grid, Kind};
use crate::reference::{SolvedMaze, with_stack_for};

#[derive(Debug, Clone)]
pub struct Case {
    pub name: String,
    pub hidden: bool,
    pub solved: Arc<SolvedMaze>,
    pub points: Points,
    /// Where its maze file is.
    pub path: PathBuf,
    /// The text of its `.out` file, if there is one.
    pub stored_out: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Assignment {
    pub settings: Settings,
    /// The visible ones first; smallest first within each group.
    pub cases: Vec<Case>,
    /// `None` for one that is embedded in the binary.
    pub folder: Option<PathBuf>,
}

impl Assignment {
    /// `name` is `hansel-gretel`, `escape`, or a folder.
    pub fn open(name: &Path) -> Result<Self> {
        Self::read(Folder::named(name)?)
    }

    pub fn built_in(kind: Kind) -> Result<Self> {
        Self::read(Folder::embedded(kind)?)
    }

    /// The folder of the `gretel.toml` in or above `path`.
    pub fn folder_above(path: &Path) -> Option<PathBuf> {
        let path = path.canonicalize().ok()?;
        path.ancestors().find(|folder| folder.join(SETTINGS_FILE).is_file()).map(Path::to_owned)
    }

    pub fn read(folder: Folder) -> Result<Self> {
        let Folder { settings, mazes, path } = folder;
        let weights: Vec<f64> = mazes.iter().map(|maze| settings.weight(&maze.name)).collect();
        let shares = settings.points.cases.share(&weights);
        let read = |(stored, points): (CaseFiles, Points)| {
            let CaseFiles { name, hidden, path, maze, out } = stored;
            let grid = Grid::read(settings.kind, &path.display().to_string(), &maze, None)?;
            Ok(Case {
                name,
                hidden,
                solved: settings.solve(grid)?.into(),
                points,
                path,
                stored_out: out,
            })
        };
        let mut cases: Vec<Case> =
            mazes.into_iter().zip(shares).map(read).collect::<Result<_>>()?;
        cases.sort_by_key(|case| (case.hidden, case.solved.grid.size()));
        Ok(Self { settings, cases, folder: path })
    }

    pub fn kind(&self) -> Kind {
        self.settings.kind
    }

    pub fn max_score(&self) -> Points {
        self.cases.iter().map(|case| case.points).sum::<Points>() + self.sweep_points()
    }

    pub fn sweep_points(&self) -> Points {
        self.settings.points.sweep
    }

    /// Narrows it to one visible case, and no sweep points.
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

impl Settings {
    pub fn solve(&self, grid: Grid) -> Result<SolvedMaze> {
        with_stack_for(grid.size(), || SolvedMaze::new(grid, self.order(), self.backtrack))
    }
}
