//! `--adjust`: the instructor's decisions.

use std::collections::HashMap;
use std::path::Path;

use super::ledger::{Decision, Ledger};
use super::roster::{EMAIL, ID, NAME, STUDENT};
use super::table::{Line, Table};
use crate::assignment::{Points, Rule};
use crate::error::{Blame, Result};
use crate::grade::Adjustment;

const POINTS: &[&str] =
    &["points", "pointsadded", "add", "added", "delta", "adjustment", "change", "decision"];
const WAIVER: &[&str] = &["waive", "waived", "waiver", "rule", "rulewaived", "waiverule"];
const REASON: &[&str] = &["reason", "comment", "note"];

/// The file replaces what it said before, and what any other file said of the students it names.
pub fn apply(path: &Path, ledger: &mut Ledger) -> Result<()> {
    let table = Table::read(path, &[STUDENT, EMAIL, ID, NAME])?;
    let from = path.canonicalize().or_input(path.display())?.to_string_lossy().into_owned();
    let who = table.column(&[STUDENT, EMAIL, ID, NAME].concat()).unwrap_or(0);
    let mut decided: HashMap<usize, Vec<Decision>> = HashMap::new();
    for line in &table.rows {
        let student = ledger
            .find(line.get(Some(who)))
            .map_err(|cause| table.fault(line, &cause.to_string()))?;
        let adjustment = read(&table, line, who).map_err(|cause| table.fault(line, &cause))?;
        decided.entry(student).or_default().push(Decision { adjustment, from: from.clone() });
    }
    for (at, record) in ledger.records.iter_mut().enumerate() {
        match decided.remove(&at) {
            Some(decisions) => record.decisions = decisions,
            None => record.decisions.retain(|decision| decision.from != from),
        }
    }
    Ok(())
}

/// Points and rules cannot be mistaken for each other, so they may share a column or not.
fn read(table: &Table, line: &Line, who: usize) -> std::result::Result<Adjustment, String> {
    let about_student = [STUDENT, EMAIL, ID, NAME].map(|headings| table.column(headings));
    let last = line.cells.len() - 1;
    let reason = table.column(REASON).or((last >= 2).then_some(last));
    let mut adjustment =
        Adjustment { points: Points::ZERO, waives: None, reason: line.get(reason).to_owned() };
    let named: Vec<usize> =
        POINTS.iter().chain(WAIVER).filter_map(|heading| table.column(&[heading])).collect();
    let is_other =
        |at: &usize| *at == who || Some(*at) == reason || about_student.contains(&Some(*at));
    // A column of the instructor's own is passed over only if it can hold neither kind of decision.
    let may_decide =
        |at: usize| table.column(POINTS).is_none() || rule_in(line.get(Some(at))).is_some();
    let is_decision = |at: &usize| named.contains(at) || !is_other(at) && may_decide(*at);
    let cells: Vec<&str> = (0..=last)
        .filter(is_decision)
        .map(|at| line.get(Some(at)))
        .filter(|cell| !cell.is_empty())
        .collect();
    for cell in &cells {
        let number = cell
            .replace('−', "-")
            .replace(',', ".")
            .parse::<f64>()
            .ok()
            .and_then(|number| Points::try_from(number).ok());
        match (number, rule_in(cell)) {
            (Some(points), _) if adjustment.points == Points::ZERO => adjustment.points = points,
            (None, Some(rule)) if adjustment.waives.is_none() => adjustment.waives = Some(rule),
            (None, None) => {
                return Err(format!(
                    "`{cell}` is neither a number of points nor a rule ({})",
                    Rule::ALL.map(Rule::id).join(", ")
                ));
            }
            _ => {
                return Err(format!(
                    "`{cell}` is a second decision of its kind; give it a row of its own"
                ));
            }
        }
    }
    if cells.is_empty() {
        Err("expected points to add, or a rule to waive".to_owned())
    } else {
        Ok(adjustment)
    }
}

fn rule_in(cell: &str) -> Option<Rule> {
    let lowercase = cell.to_lowercase();
    let id = lowercase.trim_start_matches("waive").trim_start_matches([' ', ':', '=']);
    Rule::ALL.into_iter().find(|rule| rule.id() == id)
}
