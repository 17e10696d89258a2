//! What must be mended before an assignment can grade anyone.

use super::{Assignment, Folder};
use crate::error::{Error, Result};
use crate::exercise::{Case, first_difference};

impl Assignment {
    /// Refuses an assignment on which a right solution could lose points.
    pub fn ensure_sound(&self) -> Result<()> {
        self.faults().into_iter().next().map_or(Ok(()), |fault| Err(Error::Input(fault)))
    }

    pub fn faults(&self) -> Vec<String> {
        let folder = Folder::argument_for(self.folder.as_deref().unwrap_or(".".as_ref()));
        let mend = format!("run `gretel assignment expect {folder}`");
        let mut faults: Vec<String> =
            self.cases.iter().filter_map(|case| fault_of(case, &mend)).collect();
        let is_worthless = self.cases.iter().all(|case| self.settings.weight(&case.name) == 0.0);
        // A student's copy lacks the hidden cases, which may be the only ones that count.
        if is_worthless && self.settings.handout.is_none() {
            faults.push(match self.cases.len() {
                0 => format!("{folder} has no cases: add maze files, named NAME.txt, and {mend}"),
                _ => format!("the points do not add up: every case in {folder} has a weight of 0"),
            });
        }
        faults
    }
}

fn fault_of(case: &Case, mend: &str) -> Option<String> {
    let (expected, out) = (&case.expected, case.path.with_extension("out"));
    if let Some(fault) = &expected.fault {
        return Some(format!("{}: {fault}", case.path.display()));
    }
    let Some(stored) = &case.stored_out else {
        return Some(format!("{} is missing; {mend}", out.display()));
    };
    if expected.also_right.iter().any(|right| first_difference(right, stored).is_none()) {
        return None;
    }
    let difference = first_difference(&expected.out, stored)?;
    Some(format!("{} is stale at {difference}; {mend}", out.display()))
}
