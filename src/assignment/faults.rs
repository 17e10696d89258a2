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
        let is_copy = self.exercise.references().is_empty() && self.contract().takes_values();
        let mend = match is_copy {
            true => {
                "only the instructor's own copy has the reference that could mend this".to_owned()
            }
            false => format!("run `gretel assignment expect {folder}`"),
        };
        if let Some(fault) = self.exercise.fault() {
            return vec![format!("{fault}; {mend}")];
        }
        let mut faults: Vec<String> =
            self.cases.iter().filter_map(|case| fault_of(case, &mend)).collect();
        let is_worthless = self.cases.iter().all(|case| self.settings.weight(&case.name) == 0.0);
        // A student's copy lacks the hidden cases, which may be the only ones that count.
        if is_worthless && self.settings.handout.is_none() {
            faults.push(match self.cases.len() {
                0 => format!(
                    "{folder} has no cases: add {} files, named NAME.txt, and {mend}",
                    self.exercise.input_noun()
                ),
                _ => format!("the points do not add up: every case in {folder} has a weight of 0"),
            });
        } else if self.settings.handout.is_none() {
            faults.extend(self.function_faults());
        }
        faults
    }

    /// The points that fall to a function must have a case to go to.
    fn function_faults(&self) -> Vec<String> {
        let has_case = |name: &str| {
            let mut counting =
                self.cases.iter().filter(|case| self.settings.weight(&case.name) > 0.0);
            counting.any(|case| {
                case.expected.function.as_ref().is_some_and(|(_, function)| function == name)
            })
        };
        let functions = self.exercise.weights();
        let weighted = Vec::from_iter(
            functions.iter().filter(|(_, weight)| *weight > 0.0).map(|(name, _)| name),
        );
        if weighted.is_empty() && !functions.is_empty() {
            return vec!["the points do not add up: every function has a weight of 0".to_owned()];
        }
        let lacking = weighted.into_iter().filter(|name| !has_case(name));
        lacking
            .map(|name| {
                format!("the points do not add up: `{name}` has no case that counts; add one")
            })
            .collect()
    }
}

fn fault_of(case: &Case, mend: &str) -> Option<String> {
    let (expected, out) = (&case.expected, case.path.with_extension("out"));
    if let Some(fault) = &expected.fault {
        return Some(format!("{}: {fault}", case.path.display()));
    }
    if !expected.is_known {
        return Some(format!("{} has no expected answer yet; {mend}", case.path.display()));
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
