//! The one place where a `kind` becomes an exercise.

use std::path::Path;

use itertools::Itertools;

use super::settings::FunctionSettings;
use super::{SETTINGS_FILE, Settings};
use crate::error::{Context, Result, refuse};
use crate::exercise::Exercise;
use crate::exercise::function::{self, Comparison, FunctionExercise, TABLE_FILE};
use crate::exercise::maze::MazeExercise;
use crate::lang::Language;
use crate::scan::Source;
use crate::{files, text};

/// The paths start in `folder`. `role` says what the sources are to the assignment.
pub fn read_sources(folder: &Path, paths: &[impl AsRef<Path>], role: &str) -> Result<Vec<Source>> {
    paths.iter().map(|path| read_source(&folder.join(path), role)).collect()
}

fn read_source(path: &Path, role: &str) -> Result<Source> {
    let name = text::one_line(&path.to_string_lossy());
    let Some(language) = Language::of_name(&name) else {
        refuse!("{name} cannot be a {role}: expected {}", Language::a_file_of(Language::all()))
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
        let references = read_sources(root, &self.reference, "reference")?;
        let [declaring, given, checkers] = match &table {
            _ if !references.is_empty() => [
                references.clone(),
                read_sources(root, &self.given, "given file")?,
                read_sources(root, &self.checker, "checker")?,
            ],
            Some(table) => function::sources_in(table)
                .or_else(|why| refuse!("{} {why}", table_path.display()))?,
            None => refuse!("{file}: it names no reference, and has no {TABLE_FILE} beside it"),
        };
        let name = self.name.as_deref().unwrap_or("function");
        let (title, chosen) =
            (self.title.as_deref().unwrap_or(name), self.functions.keys().cloned());
        let mut setup =
            function::Setup::new(name, title, &declaring, &given, &chosen.collect_vec())?;
        let (usual, compare) = (FunctionSettings::default(), self.compare.unwrap_or_default());
        for function in 0..setup.functions.len() {
            let is_named =
                |(name, _): &(&String, _)| setup.interface.function_named(name) == Some(function);
            let given = self.functions.iter().find(is_named).map_or(&usual, |(_, given)| given);
            let own = &mut setup.functions[function];
            (own.must_recurse, own.may_loop, own.weight) =
                (given.must_recurse, given.loops, given.weight.0);
            own.comparison = Comparison {
                any_order: given.any_order.unwrap_or(compare.any_order),
                tolerance: given.tolerance.unwrap_or(compare.tolerance),
                arguments: given.arguments.unwrap_or(compare.arguments),
            };
            own.forbid = given.forbid.as_ref().unwrap_or(&self.forbid).0.clone();
            own.throws = given.throws.as_ref().unwrap_or(&self.throws).as_types();
            own.call_budget = given.call_budget.or(self.call_budget);
            let name = &own.declared.name;
            for parameter in &given.scratch {
                let Some(at) = setup.interface.parameter_named(function, parameter) else {
                    refuse!(
                        "{file}: `{parameter}` is in the scratch of `{name}`, which has no such parameter"
                    )
                };
                own.scratch.push(at);
            }
            for range in &given.inputs {
                setup
                    .narrow(range, Some(function))
                    .or_input(format_args!("{file}: the range {range} of `{name}`"))?;
            }
        }
        setup.rules = self.penalties().map(|(rule, _)| rule).collect();
        (setup.references, setup.compilers) = (references, self.compilers);
        (setup.limits, setup.seed) = (self.limits, self.seed.unwrap_or_default());
        checkers.into_iter().try_for_each(|checker| setup.add_checker(checker))?;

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
