//! All that one grade is given for: one or more assignments, and what a person marks.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::manual::Item;
use super::parts::HomeworkSettings;
use super::{Assignment, Folder, SETTINGS_FILE};
use crate::contract::{Contract, Contracts};
use crate::error::{Result, refuse};
use crate::exercise::BUILT_IN;
use crate::lang::{Compilers, Language};
use crate::points::Points;

pub struct Homework {
    /// The `assignment` in results.
    pub name: String,
    pub title: String,
    /// `None` for a built-in assignment.
    pub folder: Option<PathBuf>,
    /// An ordinary assignment is the one part of its homework.
    pub parts: Vec<Part>,
    pub items: Vec<Item>,
    /// Its contracts, and the others that a file may turn out to be for.
    pub known: Contracts,
    /// `None` for an ordinary assignment.
    pub settings: Option<HomeworkSettings>,
}

pub struct Part {
    /// `None` for an ordinary assignment.
    pub name: Option<String>,
    pub assignment: Assignment,
}

impl From<Assignment> for Homework {
    fn from(assignment: Assignment) -> Self {
        Self {
            name: assignment.contract().name.to_owned(),
            title: assignment.title().to_owned(),
            folder: assignment.folder.clone(),
            items: Item::all([(None, &assignment.settings.manual)].into_iter()),
            known: assignment.known_contracts(),
            parts: vec![Part { name: None, assignment }],
            settings: None,
        }
    }
}

impl Homework {
    /// `name` is that of a built-in assignment, or a folder.
    pub fn open(name: &Path) -> Result<Self> {
        let Some((root, settings)) = HomeworkSettings::open(name)? else {
            return Assignment::open(name).map(Self::from);
        };
        let read = |path: &String| Assignment::read(Folder::open(&root.join(path))?);
        let assignments = settings.parts.iter().map(|part| read(&part.path)).try_collect()?;
        Self::of_parts(root, settings, assignments)
    }

    /// `assignments` has one for each part of the settings.
    pub fn of_parts(
        root: PathBuf,
        settings: HomeworkSettings,
        assignments: Vec<Assignment>,
    ) -> Result<Self> {
        let names = settings.parts.iter().map(|part| part.name()).collect_vec();
        let contracts = assignments.iter().map(Assignment::contract).collect_vec();
        for pair in names.iter().zip(&contracts).permutations(2) {
            let [(one, inner), (other, outer)] = pair[..] else { continue };
            if is_within(inner, outer) {
                refuse!(
                    "{}: a solution to the part `{other}` defines all that `{one}` grades, so gretel could not tell \
                     which part a file is for. Give their functions different names, or keep them as two assignments",
                    root.join(SETTINGS_FILE).display()
                );
            }
        }
        let parts = names.into_iter().zip(assignments);
        let parts =
            parts.map(|(name, assignment)| Part { name: Some(name), assignment }).collect_vec();
        let tables =
            parts.iter().map(|part| (part.name.as_deref(), &part.assignment.settings.manual));
        let name = settings.name.clone().unwrap_or("homework".to_owned());
        Ok(Self {
            title: settings.title.clone().unwrap_or(name.clone()),
            name,
            folder: Some(root),
            items: Item::all(tables.chain([(None, &settings.manual)])),
            known: Contracts { parts: contracts.leak(), ..BUILT_IN },
            parts,
            settings: Some(settings),
        })
    }

    /// The assignment, unless there are parts.
    pub fn only(&self) -> Option<&Assignment> {
        self.assignments().next().filter(|_| self.settings.is_none())
    }

    pub fn assignments(&self) -> impl Iterator<Item = &Assignment> + Clone {
        self.parts.iter().map(|part| &part.assignment)
    }

    /// It is empty for an ordinary assignment.
    pub fn part_names(&self) -> Vec<&str> {
        self.parts.iter().filter_map(|part| part.name.as_deref()).collect()
    }

    pub fn max_score(&self) -> Points {
        self.assignments().map(Assignment::max_score).sum::<Points>() + self.manual_points()
    }

    pub fn manual_points(&self) -> Points {
        self.items.iter().map(|item| item.max).sum()
    }

    /// The languages that must be installed to grade any solution to it.
    pub fn languages(&self) -> Vec<Language> {
        let each =
            self.assignments().map(|each| each.languages_for(each.settings.submission.allowed()));
        each.flatten().unique().collect()
    }

    /// The versions that a machine needs in order to grade every part.
    pub fn compilers(&self) -> Compilers {
        let each = self.assignments().map(|assignment| assignment.settings.compilers);
        each.fold(Compilers::default(), Compilers::newer)
    }

    pub fn ensure_sound(&self) -> Result<()> {
        self.assignments().try_for_each(Assignment::ensure_sound)
    }

    /// Narrows it to one visible case, with no other points. `name` may begin with its part's.
    pub fn keep_only(&mut self, name: &str) -> Result<()> {
        self.ensure_sound()?;
        let visible = self.parts.iter().enumerate().flat_map(|(at, part)| {
            let cases = part.assignment.cases.iter().filter(|case| !case.hidden);
            cases.map(move |case| (at, case, part.qualified(&case.name)))
        });
        let found = visible.clone().filter(|(_, case, full)| case.name == name || full == name);
        let (at, case) = match &found.collect_vec()[..] {
            [(at, case, _)] => (*at, (*case).clone()),
            [] => {
                let names = visible.map(|(.., full)| full).join(", ");
                refuse!("no visible case is named `{name}`; there are: {names}")
            }
            several => {
                let names = several.iter().map(|(.., full)| full).join(" or ");
                refuse!("several parts have a case `{name}`; write {names}")
            }
        };
        let mut part = self.parts.swap_remove(at);
        (part.assignment.cases, part.assignment.settings.points.sweep) = (vec![case], Points::ZERO);
        (self.parts, self.items) = (vec![part], Vec::new());
        Ok(())
    }
}

impl Part {
    /// The name of one of its cases or files, among those of all parts.
    pub fn qualified(&self, name: &str) -> String {
        crate::grade::qualified(self.name.as_deref(), name)
    }
}

/// Whether whatever solves `outer` has all the functions of `inner`.
fn is_within(inner: &Contract, outer: &Contract) -> bool {
    let Some((inner, outer)) = inner.interface().zip(outer.interface()) else {
        return inner == outer;
    };
    inner.functions().iter().all(|function| {
        let namesake = outer.function_named(&function.name);
        namesake.is_some_and(|at| outer.functions()[at].takes(&function.parameters))
    })
}
