//! `assignment verify`: can these cases be trusted?

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use crate::assignment::{Assignment, HIDDEN, Settings};
use crate::check::faults;
use crate::error::Result;
use crate::judge::{JudgedRun, Mutant, Verdict};
use crate::maze::Kind;
use crate::reference::{self, Backtrack, SolvedMaze, with_stack_for};

pub struct Verification {
    pub faults: Vec<String>,
    /// Worth knowing, but no fault.
    pub notes: Vec<String>,
    pub wrong_solvers: usize,
}

pub fn verify(assignment: &Assignment) -> Result<Verification> {
    let settings = &assignment.settings;
    let mutants = Mutant::all(settings.kind, settings.order());
    let mut verification = Verification {
        faults: faults(assignment),
        notes: Vec::new(),
        wrong_solvers: mutants.len(),
    };
    verification.faults.extend(point_faults(assignment).chain(stray_outs(assignment)));
    for case in &assignment.cases {
        let (grid, path) = (&case.solved.grid, case.path.display());
        if let Some(divergence) = case.solved.divergence {
            let words = format!(
                "{path} is unfair: the two readings of backtracking part at {}",
                grid.cell(divergence.cell)
            );
            let list = if settings.backtrack == Backtrack::Either {
                &mut verification.faults
            } else {
                &mut verification.notes
            };
            list.push(words);
        }
        if settings.kind == Kind::HanselGretel && !grid.is_square() {
            verification.notes.push(format!(
                "{path} is not square, so a Java submission is run on it without its `main`"
            ));
        }
    }
    let largest = assignment.cases.iter().map(|case| case.solved.grid.size()).max().unwrap_or(0);
    verification.faults.extend(with_stack_for(largest, || let_through(assignment, &mutants))??);
    Ok(verification)
}

fn point_faults(assignment: &Assignment) -> impl Iterator<Item = String> {
    let settings = &assignment.settings;
    let (points, sum) = (settings.points, settings.points.cases + settings.points.sweep);
    let total = points.total.filter(|&total| total != sum).map(|total| {
        format!("the points do not add up: {} for the cases and {} for the sweep make {sum}, not {total}", points.cases, points.sweep)
    });
    let unknown = settings
        .weights
        .keys()
        .filter(|name| assignment.cases.iter().all(|case| case.name != **name));
    total
        .into_iter()
        .chain(unknown.map(|name| format!("[weights] names `{name}`, which is not a case")))
}

fn stray_outs(assignment: &Assignment) -> Vec<String> {
    let folders = assignment.folder.iter().flat_map(|folder| [folder.clone(), folder.join(HIDDEN)]);
    let paths: BTreeSet<_> =
        folders.flat_map(std::fs::read_dir).flatten().flatten().map(|entry| entry.path()).collect();
    let is_stray = |path: &Path| {
        path.extension().is_some_and(|extension| extension == "out")
            && assignment.cases.iter().all(|case| case.path.with_extension("out") != path)
    };
    paths
        .iter()
        .filter(|path| is_stray(path))
        .map(|path| format!("{} has no maze beside it", path.display()))
        .collect()
}

/// A flaw that can fail a case must fail one: a rule's penalty alone leaves it most of its points.
fn catches(solved: &Arc<SolvedMaze>, mutant: &Mutant, settings: &Settings) -> bool {
    let run = mutant.run(&solved.grid, settings.order());
    let judged = JudgedRun::judge(Arc::clone(solved), run, settings);
    judged.verdict != Verdict::Pass || mutant.may_spare_output() && !judged.is_clean()
}

/// The wrong solvers that no case catches, each with a maze that would.
fn let_through(assignment: &Assignment, mutants: &[Mutant]) -> Result<Vec<String>> {
    let settings = &assignment.settings;
    let is_missed = |mutant: &&Mutant| {
        !assignment.cases.iter().any(|case| catches(&case.solved, mutant, settings))
    };
    let missed: Vec<&Mutant> = mutants.iter().filter(is_missed).collect();
    if missed.is_empty() {
        return Ok(Vec::new());
    }
    // Some orders give the same trail on every maze of the sweep, but not on the shipped ones.
    let mut mazes = reference::sweep(settings.kind, settings.order());
    for case in Assignment::built_in(settings.kind)?.cases.iter().filter(|case| !case.hidden) {
        mazes.push(settings.solve(case.solved.grid.clone())?.into());
    }
    mazes.sort_by_key(|solved| (!solved.grid.is_square(), solved.grid.size()));
    // No maze catches a flaw whose only sign is a rule that is switched off.
    let describe = |mutant: &Mutant| {
        let solved = mazes.iter().find(|solved| catches(solved, mutant, settings))?;
        let maze: String =
            solved.grid.to_file().lines().map(|line| format!("\n    {line}")).collect();
        Some(format!(
            "the cases let through a solver that {mutant}. This maze would catch it:{maze}"
        ))
    };
    Ok(missed.into_iter().filter_map(describe).collect())
}
