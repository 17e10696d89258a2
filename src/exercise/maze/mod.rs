//! The two maze assignments: all that knows a grid, and all that tells the two apart.
//!
//! | Part | Job |
//! |---|---|
//! | `hansel_gretel`, `escape` | What sets each apart, as data |
//! | `grid` | Mazes, their files, and random ones |
//! | `reference` | What is expected on a maze; the sweep's mazes |
//! | `judge` | From one run to a verdict and its first difference; from many to a named mistake |
//! | `examine` | Runs a submission on the cases and the sweep, and writes up the findings |
//! | `java_main`, `java/` | What Java needs besides: the cases that run `main`, and the classes |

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
pub use examine::run_once;
pub use grid::{Cell, MazeStyle, Order, parse_size};
pub use kind::Kind;
pub use new_cases::Recipe;
pub use reference::{Backtrack, SolvedMaze};
pub use setup::Setup;

use super::{Case, Exercise, Expected, Findings, Scope, Verification};
use crate::contract::{Contract, Contracts};
use crate::error::Result;
use crate::execute::CaseRunner;
use crate::scan::Language;

pub const CONTRACTS: Contracts =
    Contracts { own: None, built_in: &[&hansel_gretel::CONTRACT, &escape::CONTRACT] };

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

    fn solve(&mut self, name: &str, text: &str) -> Result<Expected> {
        let solved = self.setup.read(name, text, None)?;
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

    fn verify(&self, cases: &[Case], spare: &[String]) -> Result<Verification> {
        verify::verify(&self.setup, &self.mazes_of(cases), spare)
    }

    fn starter_values(&self, language: Language) -> Vec<(&'static str, String)> {
        let mut values = (self.setup.kind.spec().starter_values)(self.setup.backtrack, language);
        values.push(("order", self.setup.order.to_string()));
        values
    }
}
