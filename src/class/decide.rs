//! Adds the instructor's decisions to the facts, and ties each to the work that it was made for.

use std::collections::{HashMap, HashSet};

use super::decision::{Decision, Ruling};
use super::derive::derive;
use super::facts::Facts;
use super::wanted::Wanted;
use crate::error::{Error, Result};

/// What a file of decisions changed.
pub struct Changes {
    /// The earlier decisions that it replaced, and does not repeat.
    pub dropped: Vec<Decision>,
    pub has_new_rows: bool,
}

impl Facts {
    /// Takes in the rows of one decisions file. They replace that file's earlier rows, and what
    /// other files said about the same students. A row that was there before stays tied to the work
    /// that it was made for. `has_moved` says that only its name shows it to be that file.
    pub fn decide(
        &mut self,
        file: usize,
        has_moved: bool,
        mut rows: Vec<Decision>,
        wanted: &Wanted,
    ) -> Result<Changes> {
        rows.iter_mut().for_each(|row| row.file = file);
        let class = derive(self, wanted);
        let subject =
            |decision: &Decision| class.label_of(&decision.student, decision.id_kind).to_owned();
        let mut earlier: HashMap<String, Vec<&Decision>> = HashMap::new();
        self.decisions.iter().for_each(|old| earlier.entry(subject(old)).or_default().push(old));
        for row in &mut rows {
            let mut same = earlier
                .get(&subject(row))
                .into_iter()
                .flatten()
                .filter(|old| old.ruling == row.ruling);
            row.made_for = same.find_map(|old| old.made_for.clone());
        }
        // Who owns a hand-in, the points of the whole and those of each part are different topics,
        // and do not replace each other.
        let topic = |decision: &Decision| {
            (subject(decision), decision.ruling.is_about_owners(), decision.ruling.part.clone())
        };
        let topics: HashSet<_> = rows.iter().map(topic).collect();
        let (mut kept, replaced): (Vec<Decision>, Vec<Decision>) = self
            .decisions
            .iter()
            .cloned()
            .partition(|old| old.file != file && !topics.contains(&topic(old)));
        let changes = changes(replaced, &rows, has_moved, subject);
        drop(class);
        kept.append(&mut rows);
        self.decisions = kept;

        let bad_decisions = self.bind_decisions(wanted);
        match bad_decisions.iter().filter(|(at, _)| self.decisions[*at].file == file).min() {
            Some((at, cause)) => {
                Err(Error::Input(format!("{}: {cause}", self.place_of(&self.decisions[*at]))))
            }
            None => Ok(changes),
        }
    }

    /// Ties each new decision to what its student has handed in by now. Gives the decisions that
    /// cannot be applied, each as its index and the cause.
    pub fn bind_decisions(&mut self, wanted: &Wanted) -> Vec<(usize, String)> {
        let class = derive(self, wanted);
        let states = Vec::from_iter(self.decisions.iter().map(|decision| {
            let student = class.find(&decision.student, decision.id_kind).ok()?.first()?;
            Some(class.students[*student].state_for(decision))
        }));
        let bad_decisions = class.bad_decisions;
        for (decision, state) in self.decisions.iter_mut().zip(states) {
            decision.made_for = decision.made_for.take().or(state);
        }
        bad_decisions
    }
}

/// `subject` gives the student that a decision is about.
fn changes(
    mut replaced: Vec<Decision>,
    rows: &[Decision],
    has_moved: bool,
    subject: impl Fn(&Decision) -> String,
) -> Changes {
    let mut new: HashMap<String, Vec<&Decision>> = HashMap::new();
    rows.iter().for_each(|row| new.entry(subject(row)).or_default().push(row));
    replaced.retain(|old| {
        // In another file, the same points for another reason are another decision.
        let repeats = |row: &&Decision| {
            row.ruling == old.ruling
                && (row.file == old.file && !has_moved
                    || (&row.reason, &row.note) == (&old.reason, &old.note))
        };
        let candidates = new.entry(subject(old)).or_default();
        let repeat = candidates.iter().position(repeats).map(|at| candidates.swap_remove(at));
        repeat.is_none() && (old.ruling != Ruling::default() || !old.note.is_empty())
    });
    Changes { dropped: replaced, has_new_rows: new.values().any(|rows| !rows.is_empty()) }
}
