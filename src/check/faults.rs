//! What must be mended before an assignment can grade anyone.

use crate::assignment::{Assignment, Case, Folder};
use crate::judge::first_difference;

pub fn faults(assignment: &Assignment) -> Vec<String> {
    let folder = Folder::argument_for(assignment.folder.as_deref().unwrap_or(".".as_ref()));
    let mend = format!("run `gretel assignment expect {folder}`");
    let mut faults: Vec<String> =
        assignment.cases.iter().filter_map(|case| fault_of(case, &mend)).collect();
    // A student's copy may be left with no case that counts.
    let is_worthless =
        assignment.cases.iter().all(|case| assignment.settings.weight(&case.name) == 0.0);
    if is_worthless && assignment.settings.handout.is_none() {
        faults.push(match assignment.cases.len() {
            0 => format!("{folder} has no cases: add maze files, named NAME.txt, and {mend}"),
            _ => format!("the points do not add up: every case in {folder} has a weight of 0"),
        });
    }
    faults
}

fn fault_of(case: &Case, mend: &str) -> Option<String> {
    let (solved, out) = (&case.solved, case.path.with_extension("out"));
    if let Some(how) = &solved.astray {
        return Some(format!("{}: {how}", case.path.display()));
    }
    let Some(stored) = &case.stored_out else {
        return Some(format!("{} is missing; {mend}", out.display()));
    };
    let each = solved
        .right_searches()
        .map(|right| first_difference(&solved.grid.out(&right.picture), stored));
    let differences: Vec<_> = each.collect::<Option<_>>()?;
    Some(format!("{} is stale at {}; {mend}", out.display(), differences.first()?))
}
