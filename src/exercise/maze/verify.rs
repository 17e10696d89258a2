//! Checks that the cases' mazes are fair, and that they catch every mutant.

use std::sync::Arc;

use super::judge::{JudgedRun, Mutant, Plan};
use super::reference::{self, Backtrack, SolvedMaze, with_stack_for};
use super::setup::Setup;
use crate::error::Result;
use crate::exercise::{Case, Given, NewCase, Verdict, Verification};

pub fn verify(
    setup: &Setup,
    cases: &[(&Case, Arc<SolvedMaze>)],
    spare: &[String],
) -> Result<Verification> {
    let mutants = Mutant::common(setup.kind, setup.order);
    let mut found = Verification { mutants: mutants.len(), ..Verification::default() };
    for (case, solved) in cases {
        let (grid, path) = (&solved.grid, case.path.display());
        if let Some(divergence) = solved.divergence {
            let list = match setup.backtrack {
                Backtrack::Either => &mut found.faults,
                // The instructor has chosen one reading, so students know which is meant.
                Backtrack::Stack | Backtrack::Neighbour => &mut found.notes,
            };
            let cell = grid.cell(divergence.cell);
            list.push(format!("{path} is unfair: the two readings of backtracking part at {cell}"));
        }
        if setup.kind.runs_main() && !grid.is_square() {
            found.notes.push(format!(
                "{path} is not square, so a Java submission is run on it without its `main`"
            ));
        }
    }
    let largest = cases.iter().map(|(_, solved)| solved.grid.size()).max().unwrap_or(0);
    let missed = with_stack_for(largest, || {
        let is_missed = |(mutant, _): &&(Mutant, String)| {
            !cases.iter().any(|(_, solved)| catches(solved, mutant, setup))
        };
        Vec::from_iter(mutants.iter().filter(is_missed))
    })?;
    if !missed.is_empty() {
        let mazes = mazes_to_suggest(setup, spare)?;
        let mut added: Vec<&Arc<SolvedMaze>> = Vec::new();
        for (mutant, words) in missed {
            // No maze catches a mutant that only breaks a rule which is switched off.
            let Some(solved) = mazes.iter().find(|solved| catches(solved, mutant, setup)) else {
                continue;
            };
            let maze: String =
                solved.grid.to_file().lines().map(|line| format!("\n    {line}")).collect();
            found.let_through.push(format!(
                "the cases let through a solver that {words}. This maze would catch it:{maze}"
            ));
            if !added.iter().any(|other| catches(other, mutant, setup)) {
                added.push(solved);
            }
        }
        let names = (1..)
            .map(|number: usize| format!("added-{number}"))
            .filter(|name| cases.iter().all(|(case, _)| case.name != *name));
        let new_case = |(solved, name): (&Arc<SolvedMaze>, String)| NewCase {
            name,
            input: solved.grid.to_file(),
            out: solved.expected_out(),
        };
        found.missing_cases = added.into_iter().zip(names).map(new_case).collect();
    }
    Ok(found)
}

/// A mutant whose output can be wrong must fail the case. Breaking a rule would cost it too little.
fn catches(solved: &Arc<SolvedMaze>, mutant: &Mutant, setup: &Setup) -> bool {
    let run = Plan::of(setup.order, mutant).run(&solved.grid);
    let judged = JudgedRun::judge(Arc::clone(solved), run, &setup.rules);
    judged.verdict != Verdict::Pass || mutant.may_have_right_output() && !judged.is_clean()
}

/// The best come first. The sweep alone is not enough, since some orders give the same trail on all
/// of its mazes.
fn mazes_to_suggest(setup: &Setup, spare: &[String]) -> Result<Vec<Arc<SolvedMaze>>> {
    let mut mazes = reference::sweep(setup.kind, setup.order);
    for text in spare {
        mazes.push(setup.read(Given::File { name: "a built-in case", text, start: None })?.into());
    }
    mazes.sort_by_key(|solved| (!solved.grid.is_square(), solved.grid.size()));
    Ok(mazes)
}
