//! `assignment verify`: can these cases be trusted?

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::add_cases;
use super::generated::record_generated;
use crate::assignment::{Assignment, Folder, HIDDEN};
use crate::error::{Result, refuse};
use crate::exercise::{BUILT_IN, Verification};

pub fn verify(assignment: &Assignment) -> Result<Verification> {
    let name = BUILT_IN.iter().find(|&each| each == assignment.contract()).map(|each| each.name);
    let shipped =
        name.map(Folder::embedded).transpose()?.into_iter().flat_map(|folder| folder.cases);
    let spare = Vec::from_iter(shipped.filter(|case| !case.hidden).map(|case| case.input));
    let mut verification = assignment.exercise.verify(&assignment.cases, &spare)?;
    let mut faults = assignment.faults();
    faults.extend(point_faults(assignment).chain(stray_outs(assignment)));
    verification.faults.splice(..0, faults);
    Ok(verification)
}

/// Writes the cases that catch the wrong solvers which were let through. Gives the paths of their inputs.
pub fn add_missing_cases(
    assignment: &Assignment,
    found: &mut Verification,
) -> Result<Vec<PathBuf>> {
    let Some(folder) = assignment.folder.as_ref().filter(|_| assignment.settings.handout.is_none())
    else {
        refuse!("--fix needs a folder of your own; make one with `gretel assignment new`");
    };
    record_generated(assignment, folder, &found.missing_cases)?;
    let added = add_cases(folder, std::mem::take(&mut found.missing_cases), false)?;
    found.let_through.clear();
    Ok(added)
}

fn point_faults(assignment: &Assignment) -> impl Iterator<Item = String> {
    let settings = &assignment.settings;
    let (points, sum) = (settings.points, settings.points.cases + settings.points.sweep);
    let apart =
        if settings.manual.0.is_empty() { "" } else { ". Leave [manual] out of points.total" };
    let total = points.total.filter(|&total| total != sum).map(|total| {
        format!("the points do not add up: {} for the cases and {} for the sweep make {sum}, not {total}{apart}", points.cases, points.sweep)
    });
    let unknown = settings
        .weights
        .keys()
        .filter(|name| assignment.cases.iter().all(|case| case.name != **name));
    let most = points.total.unwrap_or(sum);
    let penalties =
        settings.penalties().map(|(rule, cost)| (format!("the penalty for {rule}"), cost));
    let prices = settings
        .prices()
        .into_iter()
        .map(|(mistake, cost)| (format!("the price of {mistake}"), cost));
    let too_dear = penalties.chain(prices).filter(move |&(_, cost)| cost > most);
    total
        .into_iter()
        .chain(too_dear.map(move |(what, cost)| {
            format!("{what} is {cost}, which is more than the total of {most}")
        }))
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
        .map(|path| {
            format!("{} has no {} beside it", path.display(), assignment.exercise.input_noun())
        })
        .collect()
}
