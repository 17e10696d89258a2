//! Chooses an assignment's cases from its table, and names new cases.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;

use itertools::Itertools;

use super::judge::Judge;
use super::mutants::{Proof, prove};
use super::setup::Setup;
use super::table::{Purpose, Row, Table};
use crate::error::Result;
use crate::exercise::NewCase;
use crate::toolchain::Host;
use crate::value::Value;

const MOST_HIDDEN: usize = 4;
/// One visible case is taken from the small inputs between each two of these places.
const SMALL_STEPS: [usize; 9] = [0, 1, 2, 4, 7, 12, 40, 200, usize::MAX];
const LARGER_VISIBLE: usize = 2;
/// Balancing leaves at least this many cases, and adds at most that many.
const FEWEST: usize = 4;
const MOST_ADDED: usize = 20;
const SPARE: usize = 2;

impl Setup {
    /// What a solver that does no work could do to pass this row. Each is the end of "it always …".
    pub(super) fn guesses(&self, row: &Row) -> Vec<String> {
        let declared = self.of(&row.input).declared;
        let is_returned =
            |value| row.answer.result.as_ref() == Some(value) && row.answer.changed.is_empty();
        let returned = row.input.arguments.iter().positions(is_returned);
        let returned = returned.map(|at| format!("returns `{}`", declared.parameters[at].name));
        [row.answer.to_file(declared).trim_end().to_owned()].into_iter().chain(returned).collect()
    }

    /// The guess that passes most of the rows, and how many those are.
    pub(super) fn commonest<'a>(
        &self,
        rows: impl IntoIterator<Item = &'a Row>,
    ) -> Option<(String, usize)> {
        let counts = rows.into_iter().flat_map(|row| self.guesses(row)).counts();
        counts
            .into_iter()
            .max_by(|(one, times), (other, others)| (times, other).cmp(&(others, one)))
    }
}

/// New cases, and what was learnt while they were proved.
#[derive(Default)]
pub struct Chosen {
    pub visible: Vec<NewCase>,
    pub hidden: Vec<NewCase>,
    /// There is none if no case was asked for, or if the table has a fault.
    pub proof: Option<Proof>,
    /// The functions whose answers vary too little, each with the guess that passes most of its cases.
    pub guesses: Vec<(usize, String)>,
}

/// Chooses cases for the `functions`, beside those that are `kept`, under names that are not `taken`.
pub fn choose(
    setup: &Setup,
    table: &Table,
    functions: &[usize],
    kept: &[Arc<Row>],
    taken: &[&str],
    host: &Host,
) -> Result<Chosen> {
    let mut choices =
        functions.iter().map(|&function| Choice::new(setup, table, function, kept)).collect_vec();
    let new = choices.iter().flat_map(|choice| choice.visible.iter().chain(&choice.hidden));
    let all = kept.iter().chain(new).cloned().collect_vec();
    let can_prove = table.header.fault.is_none() && !functions.is_empty();
    let proof =
        can_prove.then(|| prove(setup, table, &all, &Judge::new(setup, host), host)).transpose()?;
    let mut chosen = Chosen::default();
    for (&function, choice) in functions.iter().zip(&mut choices) {
        let catching = proof.iter().flat_map(|proof| &proof.let_through).map(|(_, row)| row);
        catching
            .filter(|row| row.input.function == function)
            .for_each(|row| choice.pick(std::slice::from_ref(row), false));
        choice.take_back();
        choice.balance();
        chosen.guesses.extend(
            choice
                .winning_guess()
                .filter(|_| choice.all().count() > 1)
                .map(|guess| (function, guess)),
        );
        chosen.visible.extend(named(setup, &choice.visible, false, taken));
        chosen.hidden.extend(named(setup, &choice.hidden, true, taken));
    }
    Ok(Chosen { proof, ..chosen })
}

/// The cases of one function.
struct Choice<'a> {
    setup: &'a Setup,
    /// The rows of the sweep that are no cases yet, smallest first.
    free: Vec<Arc<Row>>,
    /// The cases that it has already.
    kept: Vec<Arc<Row>>,
    visible: Vec<Arc<Row>>,
    hidden: Vec<Arc<Row>>,
    /// Each with whether it was hidden.
    aside: Vec<(Arc<Row>, bool)>,
}

impl<'a> Choice<'a> {
    /// `cases` may be of any function.
    fn new(setup: &'a Setup, table: &Table, function: usize, cases: &[Arc<Row>]) -> Self {
        let kept = cases.iter().filter(|row| row.input.function == function).cloned().collect_vec();
        let free =
            table.sweep_of(function).filter(|row| kept.iter().all(|case| case.input != row.input));
        let mut choice = Self {
            setup,
            free: free.cloned().collect(),
            kept,
            visible: Vec::new(),
            hidden: Vec::new(),
            aside: Vec::new(),
        };
        let (mut small, mut larger): (Vec<_>, Vec<_>) =
            choice.free.iter().cloned().partition(|row| row.purpose == Purpose::Small);

        // Students must see each throw that is asked of them.
        for name in table.thrown(function) {
            let first =
                choice.free.iter().find(|row| row.answer.thrown.as_deref() == Some(name)).cloned();
            choice.pick(first.as_slice(), false);
        }
        // A student's copy has the answers to the small inputs, so hidden cases come from the others. If
        // there are none, the largest small ones are held back.
        let wanted = MOST_HIDDEN.min(choice.free.len() / 4);
        let pool = if larger.len() >= 2 * MOST_HIDDEN {
            &larger[..]
        } else {
            &small[small.len() - small.len() / 4..]
        };
        parts(pool, wanted).for_each(|rows| choice.pick(rows, true));
        [&mut small, &mut larger].into_iter().for_each(|rows| rows.retain(|row| !choice.has(row)));
        let nodes = |row: &Row| Value::length_of(&row.input.arguments);
        let steps = match setup.functions[function].inputs.has_nodes() {
            true => small
                .chunk_by(|one, next| nodes(one) == nodes(next))
                .take(SMALL_STEPS.len() - 1)
                .collect_vec(),
            false => SMALL_STEPS
                .windows(2)
                .map(|step| &small[step[0].min(small.len())..step[1].min(small.len())])
                .collect(),
        };
        // A method that is too slow shows only on the largest inputs, and students should see that.
        let largest = &larger[larger.len() - larger.len() / 20..];
        steps
            .into_iter()
            .chain(parts(&larger, LARGER_VISIBLE))
            .chain([largest])
            .for_each(|rows| choice.pick(rows, false));

        choice.balance();
        // If other answers are too rare for that, the common one must have fewer cases. The proof may
        // yet add some, so they are put aside with room to spare.
        if let Some(guess) = choice.winning_guess() {
            let is_common = |row: &Arc<Row>| setup.guesses(row).contains(&guess);
            while 2 * choice.all().filter(|row| is_common(row)).count() + SPARE
                > choice.all().count()
            {
                let hidden = !choice.visible.iter().any(is_common);
                let cases = if hidden { &mut choice.hidden } else { &mut choice.visible };
                let Some(last) = cases.iter().rposition(is_common) else { break };
                choice.aside.push((cases.remove(last), hidden));
            }
        }
        choice
    }

    /// Takes back as many of the cases that were put aside as the balance allows.
    fn take_back(&mut self) {
        while let Some((row, hidden)) = self.aside.pop() {
            let most = self
                .setup
                .commonest(self.all().map(Arc::as_ref).chain([&*row]))
                .map_or(0, |(_, times)| times);
            if 2 * most <= self.all().count() + 1
                || self.all().count() < FEWEST
                || hidden && self.hidden.is_empty()
            {
                self.pick(&[row], hidden);
            }
        }
    }

    fn all(&self) -> impl Iterator<Item = &Arc<Row>> {
        self.kept.iter().chain(&self.visible).chain(&self.hidden)
    }

    fn has(&self, row: &Row) -> bool {
        self.all().any(|case| case.input == row.input)
    }

    /// Takes the row whose answer is least repeated. Where answers repeat, as `true` and `false` do,
    /// the row with most calls is the hardest to get right by chance.
    fn pick(&mut self, rows: &[Arc<Row>], hidden: bool) {
        let counts = self.all().flat_map(|row| self.setup.guesses(row)).counts();
        let repeats = |row: &Row| {
            self.setup.guesses(row).iter().filter_map(|guess| counts.get(guess).copied()).max()
        };
        let new = rows.iter().rev().filter(|row| !self.has(row));
        let rank = |row: &&Arc<Row>| match repeats(row) {
            // If every case had the most calls, they would all be alike.
            None if hidden || row.purpose == Purpose::Small => (0, Reverse(row.calls.min(2))),
            times => (times.unwrap_or(0), Reverse(row.calls)),
        };
        let Some(row) = new.min_by_key(rank).cloned() else { return };
        self.free.retain(|other| !Arc::ptr_eq(other, &row));
        if hidden { &mut self.hidden } else { &mut self.visible }.push(row);
    }

    /// The guess that passes more than half of the cases, if one does.
    fn winning_guess(&self) -> Option<String> {
        let (guess, times) = self.setup.commonest(self.all().map(Arc::as_ref))?;
        (2 * times > self.all().count()).then_some(guess)
    }

    /// Adds visible cases until no guess passes more than half, and most need the recursion.
    fn balance(&mut self) {
        let recurses = |row: &Row| row.calls > 1;
        for _ in 0..MOST_ADDED {
            let is_flat = 2 * self.all().filter(|row| recurses(row)).count() <= self.all().count();
            let helpful = match self.winning_guess() {
                Some(guess) => self
                    .free
                    .iter()
                    .filter(|row| !self.setup.guesses(row).contains(&guess))
                    .collect_vec(),
                None if is_flat => self.free.iter().filter(|row| recurses(row)).collect(),
                None => break,
            };
            // Each comes from another size.
            let start = helpful.len() * (self.visible.len() % 4) / 4;
            self.pick(&helpful.into_iter().skip(start).take(100).cloned().collect_vec(), false);
        }
    }
}

/// This many parts of about the same length. Some may be empty.
fn parts<T>(items: &[T], count: usize) -> impl Iterator<Item = &[T]> {
    (0..count).map(move |at| &items[items.len() * at / count..items.len() * (at + 1) / count])
}

/// One case for each different input, under a name that is not `taken`.
pub fn named(setup: &Setup, rows: &[Arc<Row>], hidden: bool, taken: &[&str]) -> Vec<NewCase> {
    let mut seen = HashSet::new();
    let mut rows = Vec::from_iter(rows.iter().filter(|row| seen.insert(row.input.key())));
    rows.sort_by_key(|row| (row.input.function, row.input.size()));
    let mut cases: Vec<NewCase> = Vec::new();
    for row in rows {
        let declared = setup.functions[row.input.function].declared;
        let mut names = (1..).map(|number: usize| {
            format!("{}{}-{number:02}", declared.name, if hidden { "-hidden" } else { "" })
        });
        let is_free = |name: &String| {
            !taken.contains(&name.as_str()) && cases.iter().all(|case| case.name != *name)
        };
        let name = names.find(is_free).unwrap_or_default();
        cases.push(NewCase {
            name,
            input: row.input.to_file(setup.interface),
            out: row.answer.to_file(declared),
        });
    }
    cases
}
