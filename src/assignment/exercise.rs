//! The one place where a `kind` becomes an exercise.

use std::path::Path;

use itertools::Itertools;

use super::{SETTINGS_FILE, Settings};
use crate::error::{Context, Result, refuse};
use crate::exercise::Exercise;
use crate::exercise::function::{self, FunctionExercise, TABLE_FILE};
use crate::exercise::maze::MazeExercise;
use crate::lang::{Language, a_source_file};
use crate::scan::Source;
use crate::{files, text};

pub fn read_reference(path: &Path) -> Result<Source> {
    let name = text::one_line(&path.to_string_lossy());
    let Some(language) = Language::of_name(&name) else {
        refuse!("{name} cannot be a reference: expected {}", a_source_file!())
    };
    Ok(Source { name, language, text: files::read_text(path)? })
}

impl Settings {
    /// `root` is the folder of these settings. Their languages are narrowed to those of the references.
    pub(super) fn exercise(&mut self, root: &Path) -> Result<Box<dyn Exercise>> {
        if let Some(kind) = self.kind.maze() {
            return Ok(Box::new(MazeExercise::new(self.maze_setup(kind))));
        }
        let (file, table_path) = (root.join(SETTINGS_FILE), root.join(TABLE_FILE));
        let file = file.display();
        let table = table_path.exists().then(|| files::read_text(&table_path)).transpose()?;
        let references: Vec<Source> =
            self.reference.iter().map(|path| read_reference(&root.join(path))).try_collect()?;
        let declaring = match &table {
            _ if !references.is_empty() => references.clone(),
            Some(table) => function::stubs_in(table)
                .or_else(|why| refuse!("{} {why}", table_path.display()))?,
            None => refuse!("{file}: it names no reference, and has no {TABLE_FILE} beside it"),
        };
        let name = self.name.as_deref().unwrap_or("function");
        let (title, chosen) =
            (self.title.as_deref().unwrap_or(name), self.functions.keys().cloned());
        let mut setup = function::Setup::new(name, title, &declaring, &chosen.collect_vec())?;
        setup
            .functions
            .iter_mut()
            .for_each(|own| own.comparison = self.compare.unwrap_or_default());
        for (name, given) in &self.functions {
            let Some(function) = setup.interface.function_named(name) else { continue };
            let own = &mut setup.functions[function];
            (own.must_recurse, own.weight) = (given.must_recurse, given.weight.0);
            for range in &given.inputs {
                setup
                    .narrow(range, Some(function))
                    .or_input(format_args!("{file}: the range {range} of `{name}`"))?;
            }
        }
        setup.rules = self.penalties().map(|(rule, _)| rule).collect();
        (setup.references, setup.compilers) = (references, self.compilers);
        (setup.limits, setup.seed) = (self.limits, self.seed.unwrap_or_default());

        let offered = declaring.iter().map(|source| source.language).collect_vec();
        let accepted = self.submission.languages.get_or_insert_with(|| offered.clone());
        if let Some(language) = accepted.iter().find(|language| !offered.contains(language)) {
            refuse!(
                "{file}: submission.languages has {language}, but there is no reference in {language}"
            );
        }
        Ok(Box::new(FunctionExercise::new(setup, table.as_deref(), &table_path)))
    }
}
