//! Adds the instructor's decisions to the facts, and ties each to the work that it was made for.

use std::collections::{HashMap, HashSet};

use super::decision::Decision;
use super::derive::derive;
use super::facts::Facts;
use crate::error::{Error, Result};
use crate::intake::Accepted;

impl Facts {
    /// Takes in the rows of one decisions file. They replace that file's earlier rows, and what
    /// other files said about the same students. A row that was there before stays tied to the work
    /// that it was made for.
    pub fn decide(
        &mut self,
        file: usize,
        mut rows: Vec<Decision>,
        accepted: &Accepted,
    ) -> Result<()> {
        rows.iter_mut().for_each(|row| row.file = file);
        let class = derive(self, accepted);
        let subject = |decision: &Decision| match class.find(&decision.student, decision.id_kind) {
            Ok([student]) => class.students[*student].label.clone(),
            _ => decision.student.clone(),
        };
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
        // Rows about points and rows about who owns a hand-in are different topics, and do not
        // replace each other.
        let topic = |decision: &Decision| (subject(decision), decision.ruling.is_about_owners());
        let topics: HashSet<(String, bool)> = rows.iter().map(topic).collect();
        let kept =
            self.decisions.iter().filter(|old| old.file != file && !topics.contains(&topic(old)));
        let decisions = kept.cloned().chain(rows).collect();
        drop(class);
        self.decisions = decisions;

        let bad_decisions = self.bind_decisions(accepted);
        match bad_decisions.iter().filter(|(at, _)| self.decisions[*at].file == file).min() {
            Some((at, cause)) => {
                Err(Error::Input(format!("{}: {cause}", self.place_of(&self.decisions[*at]))))
            }
            None => Ok(()),
        }
    }

    /// Ties each new decision to what its student has handed in by now. Gives the decisions that
    /// cannot be applied, each as its index and the cause.
    pub fn bind_decisions(&mut self, accepted: &Accepted) -> Vec<(usize, String)> {
        let class = derive(self, accepted);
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
