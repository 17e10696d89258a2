//! The one place where a `kind` becomes an exercise.

use std::path::{Path, PathBuf};

use super::{SETTINGS_FILE, Settings};
use crate::contract::Contract;
use crate::error::{Blame, Error, Result};
use crate::exercise::Exercise;
use crate::exercise::function::{self, FunctionExercise, TABLE_FILE};
use crate::exercise::maze::{self, MazeExercise};
use crate::files;
use crate::scan::{Language, Source};

/// What a folder asks of students, before its cases are read.
pub enum Task {
    Maze(maze::Kind),
    Functions(Box<Functions>),
}

pub struct Functions {
    pub setup: function::Setup,
    /// The table's file, and its text if there is one.
    pub table_path: PathBuf,
    pub table: Option<String>,
}

impl Functions {
    pub fn exercise(&self) -> FunctionExercise {
        FunctionExercise::new(self.setup.clone(), self.table.as_deref(), &self.table_path)
    }
}

pub fn read_reference(path: &Path) -> Result<Source> {
    let name = crate::text::one_line(&path.to_string_lossy());
    let language = Language::of_name(&name).ok_or_else(|| {
        Error::Input(format!("{name} cannot be a reference: expected a .java or .rs file"))
    })?;
    Ok(Source { name, language, text: files::read_text(path)? })
}

impl Task {
    /// `root` is the folder of these settings. Their languages are narrowed to those of the references.
    pub fn read(settings: &mut Settings, root: &Path) -> Result<Self> {
        if let Some(kind) = settings.kind.maze() {
            return Ok(Self::Maze(kind));
        }
        let (file, table_path) = (root.join(SETTINGS_FILE), root.join(TABLE_FILE));
        let refuse = |why: String| Error::Input(format!("{}: {why}", file.display()));
        let table = table_path.exists().then(|| files::read_text(&table_path)).transpose()?;
        let references: Vec<Source> = settings
            .reference
            .iter()
            .map(|path| read_reference(&root.join(path)))
            .collect::<Result<_>>()?;
        let declaring = match &table {
            _ if !references.is_empty() => references.clone(),
            Some(table) => function::stubs_in(table)
                .map_err(|why| Error::Input(format!("{} {why}", table_path.display())))?,
            None => {
                return Err(refuse(format!(
                    "it names no reference, and has no {TABLE_FILE} beside it"
                )));
            }
        };
        let name = settings.name.as_deref().unwrap_or("function");
        let chosen = Vec::from_iter(settings.functions.keys().cloned());
        let mut setup = function::Setup::new(
            name,
            settings.title.as_deref().unwrap_or(name),
            &declaring,
            &chosen,
        )?;
        for (name, own) in &settings.functions {
            let Some(function) = setup.function_named(name) else { continue };
            setup.must_recurse[function] = own.must_recurse;
            for range in &own.inputs {
                setup
                    .narrow(range, Some(function))
                    .or_input(format_args!("{}: the range {range} of `{name}`", file.display()))?;
            }
        }
        setup.references = references;
        setup.comparison = settings.compare.unwrap_or_default();
        setup.rules = settings.penalties().map(|(rule, _)| rule).collect();
        setup.compilers = settings.compilers;
        (setup.limits, setup.seed) = (settings.limits, settings.seed.unwrap_or_default());

        let offered = setup.languages();
        let accepted = settings.submission.languages.get_or_insert_with(|| offered.clone());
        if let Some(language) = accepted.iter().find(|language| !offered.contains(language)) {
            return Err(refuse(format!(
                "submission.languages has {0}, but there is no reference in {0}",
                language.name()
            )));
        }
        Ok(Self::Functions(Box::new(Functions { setup, table_path, table })))
    }

    pub fn contract(&self) -> &'static Contract {
        match self {
            Self::Maze(kind) => kind.contract(),
            Self::Functions(functions) => functions.setup.contract,
        }
    }

    pub fn exercise(&self, settings: &Settings) -> Box<dyn Exercise> {
        match self {
            Self::Maze(kind) => Box::new(MazeExercise::new(settings.maze_setup(*kind))),
            Self::Functions(functions) => Box::new(functions.exercise()),
        }
    }

    pub fn references(&self) -> &[Source] {
        match self {
            Self::Maze(_) => &[],
            Self::Functions(functions) => &functions.setup.references,
        }
    }

    /// Each function's name and weight.
    pub fn weights(&self, settings: &Settings) -> Vec<(String, f64)> {
        let Self::Functions(functions) = self else { return Vec::new() };
        let weight = |function: usize| {
            let own = settings
                .functions
                .iter()
                .find(|(name, _)| functions.setup.function_named(name) == Some(function));
            own.map_or(1.0, |(_, own)| own.weight.0)
        };
        functions
            .setup
            .function_names()
            .into_iter()
            .enumerate()
            .map(|(function, name)| (name.to_owned(), weight(function)))
            .collect()
    }
}
