//! `assignment verify`: can these cases be trusted?

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use crate::assignment::{Assignment, HIDDEN, Settings};
use crate::check::faults;
use crate::error::Result;
use crate::judge::{Attempt, Flaw};
use crate::maze::Kind;
use crate::reference::{self, Backtrack, Trial, with_stack_for};

pub struct Verification {
    pub faults: Vec<String>,
    /// Worth knowing, but no fault.
    pub notes: Vec<String>,
    pub wrong_solvers: usize,
}

pub fn verify(assignment: &Assignment) -> Result<Verification> {
    let settings = &assignment.settings;
    let flaws = Flaw::all(settings.kind, settings.order());
    let mut verification =
        Verification { faults: faults(assignment), notes: Vec::new(), wrong_solvers: flaws.len() };
    verification.faults.extend(point_faults(assignment).chain(stray_outs(assignment)));
    for case in &assignment.cases {
        let (puzzle, path) = (&case.trial.puzzle, case.path.display());
        if let Some(parting) = case.trial.parting {
            let words = format!(
                "{path} is unfair: the two readings of backtracking part at {}",
                puzzle.cell(parting.cell)
            );
            let list = if settings.backtrack == Backtrack::Either {
                &mut verification.faults
            } else {
                &mut verification.notes
            };
            list.push(words);
        }
        if settings.kind == Kind::HanselGretel && !puzzle.is_square() {
            verification.notes.push(format!(
                "{path} is not square, so a Java submission is run on it without its `main`"
            ));
        }
    }
    let largest = assignment.cases.iter().map(|case| case.trial.puzzle.size()).max().unwrap_or(0);
    verification.faults.extend(with_stack_for(largest, || let_through(assignment, &flaws))?);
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

fn catches(trial: &Arc<Trial>, flaw: &Flaw, settings: &Settings) -> bool {
    !Attempt::judge(Arc::clone(trial), flaw.run(&trial.puzzle, settings.order()), settings)
        .is_clean()
}

/// The wrong solvers that lose nothing on the cases, each with a maze that would catch it.
fn let_through(assignment: &Assignment, flaws: &[Flaw]) -> Vec<String> {
    let settings = &assignment.settings;
    let sweep = std::cell::LazyCell::new(|| reference::sweep(settings.kind, settings.order()));
    let missed = flaws
        .iter()
        .filter(|flaw| !assignment.cases.iter().any(|case| catches(&case.trial, flaw, settings)));
    // No maze catches a flaw whose only sign is a rule that is switched off.
    let caught_by = missed.filter_map(|flaw| {
        Some((flaw, sweep.iter().find(|trial| catches(trial, flaw, settings))?))
    });
    let describe = |(flaw, trial): (&Flaw, &Arc<Trial>)| {
        let maze: String =
            trial.puzzle.to_file().lines().map(|line| format!("\n    {line}")).collect();
        format!("the cases let through a solver that {flaw}. This maze would catch it:{maze}")
    };
    caught_by.map(describe).collect()
}
