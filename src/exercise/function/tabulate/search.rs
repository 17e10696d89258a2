//! Finds the sweep's larger inputs.
//!
//! Chance seldom gives a palindrome, and hardly ever a near miss, which is what catches a wrong solver.
//! So if one answer is common, inputs with other answers are bred from those that are known. Then their
//! neighbours are added, whatever answers those have.

use std::collections::BTreeMap;

use fastrand::Rng;
use itertools::Itertools;

use super::FunctionRows;
use crate::error::Result;
use crate::exercise::function::inputs::{Constants, MOST_BYTES};
use crate::exercise::function::table::{Purpose, Row};
use crate::scan::Outline;
use crate::value::{Value, joined};

/// How many inputs are drawn at random.
const DRAWN: usize = 400;
const GENERATIONS: usize = 2;
/// How many inputs are tried in a generation, and then as neighbours.
const TRIED: usize = 3000;
const KEPT_OF_A_GENERATION: usize = 200;
const KEPT_NEIGHBOURS: usize = 800;

impl FunctionRows<'_, '_, '_> {
    pub(super) fn add_larger(&mut self) -> Result<()> {
        let (setup, own) = (self.setup, self.own());
        let bare = setup.bare(&setup.references[0]);
        let (outline, names) = (Outline::of(&bare), own.declared.parameter_names().collect_vec());
        let constants =
            Constants::of(&outline, &setup.tokens_of(self.function, &outline), &names).values();
        let (first, rng) = (self.rows.len(), &mut Rng::with_seed(setup.seed.into()));
        self.add(own.inputs.larger_inputs(DRAWN, &constants, rng), Purpose::Larger)?;

        let drawn = &self.rows[first..];
        let (common, times) = setup.commonest(drawn).unwrap_or_default();
        let is_mostly_refused = 4 * drawn.len() < DRAWN && !self.seen.dropped.is_empty();
        if self.seen.untried == 0 && (4 * times > drawn.len() || is_mostly_refused) {
            let is_rare = |row: &Row| !setup.guesses(row).contains(&common);
            for _ in 0..GENERATIONS {
                let mut children = own.inputs.larger_inputs(TRIED / 3, &constants, rng);
                children.extend(self.bred(is_rare, rng, |parent, other, rng| match rng.u8(..4) {
                    0 => own.inputs.with_a_part(parent, &constants, rng),
                    1 => own.inputs.neighbour(&own.inputs.neighbour(parent, rng)?, rng),
                    _ => own.inputs.with_a_part(parent, other, rng),
                }));
                rng.shuffle(&mut children);
                let rare = self.run(children, Purpose::Larger)?.0.into_iter().filter(is_rare);
                self.rows.extend(spread(rare, band, KEPT_OF_A_GENERATION));
            }
            let neighbours =
                self.bred(is_rare, rng, |parent, _, rng| own.inputs.neighbour(parent, rng));
            let neighbours = self.run(neighbours, Purpose::Larger)?.0.into_iter();
            self.rows.extend(spread(
                neighbours,
                |row| (band(row), is_rare(row), row.calls),
                KEPT_NEIGHBOURS,
            ));
        }
        self.rows[first..].sort_by_key(|row| row.input.size());
        Ok(())
    }

    /// What `child` makes of the arguments of two rare rows. Each size of parent is as likely as any other.
    fn bred(
        &self,
        is_rare: impl Fn(&Row) -> bool,
        rng: &mut Rng,
        child: impl Fn(&[Value], &[Value], &mut Rng) -> Option<Vec<Value>>,
    ) -> Vec<Vec<Value>> {
        let bands = grouped(self.rows.iter().filter(|row| is_rare(row)), |row| band(row));
        let parent = |rng: &mut Rng| {
            rng.choice(&bands).and_then(|rows| rng.choice(rows)).map(|row| &row.input.arguments)
        };
        let mut bytes = 0;
        let children = (0..2 * TRIED).filter_map(|_| child(parent(rng)?, parent(rng)?, rng));
        let affordable = children.take_while(|child| {
            bytes += joined(child).len();
            bytes < 5 * MOST_BYTES
        });
        affordable.take(TRIED).collect()
    }
}

/// Inputs of about one size have the same band.
fn band(row: &Row) -> u32 {
    let measure = |value: &Value| {
        value.length().map_or(1 + value.size().max(1).ilog2() / 2, |length| length as u32)
    };
    let size: u32 = row.input.arguments.iter().map(measure).sum();
    size.saturating_add(1).saturating_pow(4).ilog2()
}

fn grouped<T, K: Ord>(items: impl Iterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<Vec<T>> {
    let mut groups: BTreeMap<K, Vec<T>> = BTreeMap::new();
    items.for_each(|item| groups.entry(key(&item)).or_default().push(item));
    groups.into_values().collect()
}

/// At most `most` of the rows, taken in turn from the groups that `key` puts them in.
fn spread<K: Ord>(
    rows: impl Iterator<Item = Row>,
    key: impl Fn(&Row) -> K,
    most: usize,
) -> impl Iterator<Item = Row> {
    let in_turn =
        grouped(rows, key).into_iter().rev().flat_map(|group| group.into_iter().enumerate());
    let mut bytes = 0;
    in_turn.sorted_by_key(|(turn, _)| *turn).map(|(_, row)| row).take(most).take_while(move |row| {
        bytes += joined(&row.input.arguments).len() + row.answer.length();
        bytes < MOST_BYTES
    })
}
