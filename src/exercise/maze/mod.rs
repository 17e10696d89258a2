//! The two maze assignments: all that knows a grid, and all that tells the two apart.
//!
//! | Part | Job |
//! |---|---|
//! | `hansel_gretel`, `escape` | What sets each apart, as data |
//! | `grid` | Mazes, their files, and random ones |
//! | `reference` | What is expected on a maze; the sweep's mazes |
//! | `judge` | From one run to a verdict and its first difference; from many to a named mistake |
//! | `examine` | Runs a submission on the cases and the sweep, and writes up the findings |
//! | `java_main` | How the cases are judged that run a Java `main` |

mod drawing;
mod escape;
mod examine;
mod grid;
mod hansel_gretel;
mod java_main;
mod judge;
mod kind;
mod new_cases;
mod picture;
mod reference;
mod run;
mod setup;
mod verify;

use std::sync::{Arc, OnceLock};

pub use drawing::{Replay, View};
pub use grid::{Cell, MazeStyle, Order, parse_size};
pub use kind::Kind;
pub use new_cases::Recipe;
pub use reference::Backtrack;
pub use setup::Setup;

use super::{Case, Exercise, Expected, Findings, Given, NewCase, RunOnce, Scope, Verification};
use crate::contract::{Contract, Contracts};
use crate::error::{Result, refuse};
use crate::execute::CaseRunner;
use crate::lang::Language;
use grid::Grid;
use judge::JudgedRun;
use reference::SolvedMaze;

pub const CONTRACTS: Contracts =
    Contracts { own: None, parts: &[], built_in: &[&hansel_gretel::CONTRACT, &escape::CONTRACT] };

pub struct MazeExercise {
    setup: Setup,
    /// The cases' mazes, by their numbers.
    cases: Vec<Arc<SolvedMaze>>,
    sweep: OnceLock<Result<Vec<Arc<SolvedMaze>>>>,
}

impl MazeExercise {
    pub fn new(setup: Setup) -> Self {
        Self { setup, cases: Vec::new(), sweep: OnceLock::new() }
    }

    fn mazes_of<'a>(&self, cases: &'a [Case]) -> Vec<(&'a Case, Arc<SolvedMaze>)> {
        cases.iter().map(|case| (case, Arc::clone(&self.cases[case.expected.number]))).collect()
    }

    /// The small mazes, and then the large ones.
    fn sweep(&self) -> Result<&[Arc<SolvedMaze>]> {
        let Setup { kind, order, .. } = self.setup;
        let mazes = self.sweep.get_or_init(|| {
            let mut mazes = reference::sweep(kind, order);
            mazes.extend(reference::large_mazes(kind, order)?.into_iter().map(Arc::new));
            Ok(mazes)
        });
        mazes.as_deref().map_err(Clone::clone)
    }
}

impl Exercise for MazeExercise {
    fn contract(&self) -> &'static Contract {
        self.setup.kind.contract()
    }

    fn identity(&self) -> String {
        format!("{:?}", self.setup)
    }

    fn input_noun(&self) -> &'static str {
        "maze"
    }

    fn read_case(&mut self, name: &str, text: &str) -> Result<Expected> {
        let solved = self.setup.read(Given::File { name, text, start: None })?;
        let expected = Expected {
            number: self.cases.len(),
            function: None,
            size: solved.grid.size(),
            input: solved.grid.to_file(),
            out: solved.expected_out(),
            is_known: true,
            also_right: solved
                .also_right
                .iter()
                .map(|right| solved.grid.out(&right.picture))
                .collect(),
            fault: solved.astray.clone(),
        };
        self.cases.push(solved.into());
        Ok(expected)
    }

    fn prepare_sweep(&self) {
        // Any error is kept, and comes up again in `examine`.
        let _ = self.sweep();
    }

    fn examine(&self, runner: &CaseRunner<'_>, cases: &[Case], scope: Scope) -> Result<Findings> {
        let sweep = || match scope {
            Scope::Everything => self.sweep().map(Some),
            Scope::CasesOnly => Ok(None),
        };
        examine::examine(runner, &self.setup, &self.mazes_of(cases), sweep)
    }

    fn expected_out(&self, input: Given<'_>) -> Result<String> {
        let solved = self.setup.read(input)?;
        match (input, &solved.astray) {
            (Given::File { name, .. }, Some(how)) => refuse!("{name}: {how}"),
            _ => Ok(solved.expected_out()),
        }
    }

    fn run_once<'a>(&'a self, input: Given<'a>) -> Result<RunOnce<'a>> {
        let without_main = matches!(input, Given::Argument { without_main: true, .. });
        let solved = self.setup.read(input)?;
        Ok(Box::new(move |runner| examine::run_once(runner, &self.setup, solved, without_main)))
    }

    fn generate(&self, recipe: &Recipe, taken: &[&str]) -> Option<Result<Vec<NewCase>>> {
        Some(self.setup.generate_cases(recipe, taken))
    }

    fn verify(&self, cases: &[Case], spare: &[String]) -> Result<Verification> {
        verify::verify(&self.setup, &self.mazes_of(cases), spare)
    }

    fn starter_values(&self, _: Language) -> Vec<(&'static str, String)> {
        let way_back = match self.setup.backtrack {
            Backtrack::Stack => "the cell it came from",
            Backtrack::Neighbour => "the first neighbour that has a crumb, in the same order",
            Backtrack::Either => {
                "the cell it came from. Stepping to the first neighbour that has a\ncrumb, in the same order, is accepted too"
            }
        };
        vec![("way_back", way_back.to_owned()), ("order", self.setup.order.to_string())]
    }
}
