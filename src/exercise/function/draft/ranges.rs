//! Fits a function's default ranges to its reference, by reading that and by trying it.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::time::Duration;

use fastrand::Rng;
use itertools::Itertools;

use crate::contract::Declaration;
use crate::error::Result;
use crate::exercise::function::input::FunctionInput;
use crate::exercise::function::inputs::{
    Constants, Index, Ranges, following_ranges, indexes, suited_ranges,
};
use crate::exercise::function::instructor_program::{InstructorProgram, TimeLimit};
use crate::exercise::function::preconditions::throw_at;
use crate::exercise::function::setup::Setup;
use crate::exercise::function::table::Row;
use crate::scan::Outline;
use crate::value::{Type, Value};

/// A function of one number gets this range if it is as quick on the probes as one that goes digit
/// by digit is. The default range would hardly test it.
const WIDE_RANGE: &str = "0..9999";
const PROBES: [i128; 3] = [997, 7776, 9973];
const MOST_PROBE_CALLS: u32 = 200;
/// A sorted list gets this long if the reference halves it, so that halving can be told from a scan.
const LONG_LIST: usize = 64;
const MOST_HALVINGS: u32 = 16;
/// How many inputs a guess is tried on.
const SAMPLE: usize = 60;
const MOST_TIME: Duration = Duration::from_secs(1);
const MOST_TIMEOUTS: usize = 3;

/// The function's ranges. The instructor's `own` are among them, and hold whatever is found.
pub fn suited(
    given: &Setup,
    function: usize,
    own: &[String],
    reference: &InstructorProgram<'_>,
) -> Result<Ranges> {
    let (bare, declared) = (given.bare(&given.references[0]), given.functions[function].declared);
    let outline = Outline::of(&bare);
    let reached = given.tokens_of(function, &outline);
    let constants = Constants::of(&outline, &reached, &declared.parameter_names().collect_vec());
    let indexes = indexes(declared, &outline.tokens, &reached);
    let mut fitting = Fitting { setup: given.clone(), function, declared, own, reference };
    fitting = fitting.with(&suited_ranges(declared, fitting.ranges(), &constants, &indexes));
    fitting = fitting.widened_for_digits()?.arranged()?.lengthened()?;
    fitting =
        fitting.with(&following_ranges(declared, fitting.ranges(), &outline.tokens, &reached));

    let throwing_lines = |function: usize| {
        let throws = given
            .tokens_of(function, &outline)
            .into_iter()
            .filter_map(|at| throw_at(&outline.tokens, at));
        throws.flatten().map(|at| outline.line_of(at)).collect_vec()
    };
    // With no `throw` anywhere, the instructor must mean one that the language makes, such as on a division by 0.
    let lines = throwing_lines(function);
    let may_throw = !lines.is_empty()
        || (0..given.functions.len()).all(|other| throwing_lines(other).is_empty());
    if may_throw && !given.functions[function].throws.is_empty() {
        fitting = fitting.widened_to_throw(&indexes, |probe| {
            let is_meant = lines.is_empty() || probe.line.is_some_and(|line| lines.contains(&line));
            is_meant && probe.row.as_ref().is_some_and(|row| row.answer.thrown.is_some())
        })?;
    }
    Ok(fitting.ranges().clone())
}

#[derive(Clone)]
struct Fitting<'a, 'source> {
    setup: Setup,
    function: usize,
    declared: &'static Declaration,
    own: &'a [String],
    reference: &'a InstructorProgram<'source>,
}

/// What the reference did on one input.
struct Probe {
    arguments: Vec<Value>,
    row: Option<Row>,
    /// Where it failed, if it did.
    line: Option<u32>,
}

impl Fitting<'_, '_> {
    fn ranges(&self) -> &Ranges {
        &self.setup.functions[self.function].inputs
    }

    fn name(&self, at: usize) -> &str {
        &self.declared.parameters[at].name
    }

    /// A type that is too narrow for one of the `defaults` keeps what it has.
    fn with(&self, defaults: &[String]) -> Self {
        let mut next = self.clone();
        for range in defaults.iter().chain(self.own) {
            let _ = next.setup.narrow(range, Some(self.function));
        }
        next
    }

    /// Some small inputs and some larger ones, among those that are `wanted`.
    fn sample(&self, most: usize, wanted: impl Fn(&[Value]) -> bool) -> Vec<Vec<Value>> {
        let larger = self.ranges().larger_inputs(4 * most, &[], &mut Rng::with_seed(0));
        let [small, larger] = [self.ranges().small_inputs().0, larger]
            .map(|all| all.into_iter().filter(|each| wanted(each)).collect_vec());
        let step = larger.len().div_ceil(most / 2).max(1);
        small.into_iter().take(most / 2).chain(larger.into_iter().step_by(step)).collect()
    }

    /// It ends early if the reference is slow.
    fn probe(&self, arguments: Vec<Vec<Value>>) -> Result<Vec<Probe>> {
        let inputs = arguments
            .into_iter()
            .map(|arguments| FunctionInput { function: self.function, arguments })
            .collect_vec();
        let (mut probes, mut timeouts) = (Vec::new(), 0);
        self.reference.run(
            inputs.iter().map(|input| (0, input)),
            TimeLimit::FirstRun,
            MOST_TIME,
            |at, answered, run| {
                probes.push(Probe {
                    arguments: inputs[at].arguments.clone(),
                    row: answered.ok(),
                    line: run.ending.line(),
                });
                timeouts += usize::from(run.ending.used_up_its_time());
                if timeouts < MOST_TIMEOUTS {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            },
        )?;
        Ok(probes)
    }

    fn widened_for_digits(self) -> Result<Self> {
        let [Type::Integer(_)] = self.declared.types().collect_vec()[..] else { return Ok(self) };
        let (wide, inputs) = (
            self.with(&[format!("{}={WIDE_RANGE}", self.name(0))]),
            PROBES.map(|number| vec![Value::Integer(number)]),
        );
        let is_quick = |probe: &Probe| {
            probe.row.as_ref().is_some_and(|Row { answer, calls, .. }| {
                let is_small = !matches!(answer.result, Some(Value::Integer(number)) if number.unsigned_abs() > 1_000_000);
                is_small && answer.length() < 70 && *calls <= MOST_PROBE_CALLS
            })
        };
        let probes =
            self.probe(if wide.ranges() == self.ranges() { Vec::new() } else { inputs.into() })?;
        let recurses = probes.iter().flat_map(|probe| &probe.row).any(|row| row.calls > 1);
        Ok(if recurses && probes.iter().all(is_quick) { wide } else { self })
    }

    /// A list is `sorted` or `distinct`, and a tree a `bst`, if the reference refuses each one that is not.
    fn arranged(mut self) -> Result<Self> {
        let lists = self
            .declared
            .types()
            .positions(|kind| matches!(kind, Type::List(_)) || kind.is_nodes())
            .collect_vec();
        if lists.is_empty()
            || self.setup.bare(&self.setup.references[0]) == self.setup.references[0]
        {
            return Ok(self);
        }
        let probes = self.probe(self.sample(5 * SAMPLE, |_| true))?;
        let (kept, refused): (Vec<&Probe>, Vec<&Probe>) =
            probes.iter().partition(|probe| probe.row.is_some());
        for (at, word) in lists.into_iter().cartesian_product(["bst", "sorted", "distinct"]) {
            let next = self.with(&[format!("{}={word}", self.name(at))]);
            let holds = |probe: &&Probe| next.ranges().hold(&probe.arguments);
            let has_pair = kept.iter().any(|probe| probe.arguments[at].length() > Some(1));
            if has_pair && kept.iter().all(holds) && !refused.iter().all(holds) {
                self = next;
            }
        }
        Ok(self)
    }

    fn lengthened(self) -> Result<Self> {
        let sorted =
            (0..self.declared.parameters.len()).filter(|&at| self.ranges().has_word(at, "sorted"));
        let lengths = sorted.filter_map(|at| {
            Some(format!(
                "{}.len={}..{LONG_LIST}",
                self.name(at),
                self.ranges().extent(at, ".len")?.0
            ))
        });
        let long = self.with(&lengths.collect_vec());
        if long.ranges() == self.ranges() {
            return Ok(self);
        }
        let is_long = |arguments: &[Value]| {
            arguments.iter().any(|value| value.length() > Some(LONG_LIST / 2))
        };
        let probes = long.probe(long.sample(SAMPLE, is_long))?;
        let calls =
            probes.iter().map(|probe| probe.row.as_ref().map_or(u32::MAX, |row| row.calls)).max();
        Ok(if calls.is_some_and(|most| (2..=MOST_HALVINGS).contains(&most)) { long } else { self })
    }

    /// Keeps each wider range that reaches another throw, or whose new inputs all throw.
    fn widened_to_throw(
        mut self,
        indexes: &[Index],
        throws: impl Fn(&Probe) -> bool,
    ) -> Result<Self> {
        let wider = (0..self.declared.parameters.len())
            .flat_map(|at| self.wider_ranges(at, indexes))
            .collect_vec();
        let outside = |ranges: &Vec<String>| {
            self.with(ranges).sample(SAMPLE / 4, |each| !self.ranges().hold(each))
        };
        let mut samples = vec![self.sample(2 * SAMPLE, |_| true)];
        samples.extend(wider.iter().map(outside));
        let mut probes = self.probe(samples.concat())?.into_iter();
        let mut groups =
            samples.iter().map(|sample| probes.by_ref().take(sample.len()).collect_vec());
        let lines_of = |group: &[Probe]| {
            BTreeSet::from_iter(group.iter().filter(|probe| throws(probe)).map(|probe| probe.line))
        };
        let mut lines = lines_of(&groups.next().unwrap_or_default());
        let by_share = wider
            .into_iter()
            .zip(groups)
            .sorted_by_key(|(_, group)| group.iter().filter(|probe| !throws(probe)).count());
        for (ranges, group) in by_share {
            if !lines_of(&group).is_subset(&lines) || !group.is_empty() && group.iter().all(&throws)
            {
                lines.extend(lines_of(&group));
                self = self.with(&ranges);
            }
        }
        // What is left is an overflow, or a limit that no constant gives away.
        let numbers = self.declared.types().positions(|kind| matches!(kind, Type::Integer(_)));
        for at in numbers.filter(|_| lines.is_empty()) {
            let next = self.with(&Vec::from_iter(
                self.ranges().text(at, "").map(|now| format!("{}={now},0..100", self.name(at))),
            ));
            if next
                .probe(next.sample(SAMPLE, |each| !self.ranges().hold(each)))?
                .iter()
                .any(&throws)
            {
                return Ok(next);
            }
        }
        Ok(self)
    }

    /// Ways to add what a task may forbid: negative numbers, foreign letters and empty grids.
    fn wider_ranges(&self, at: usize, indexes: &[Index]) -> Vec<Vec<String>> {
        let (name, kind) = (self.name(at), &self.declared.parameters[at].typed.kind);
        let now = self.ranges().text(at, "").unwrap_or_default();
        let past_the_end = |least: i8, Index { parameter, last, .. }: &Index| {
            let past = last.strip_suffix("-1").map_or(format!("{last}+1"), str::to_owned);
            format!("{}={least}..{past}", self.name(*parameter))
        };
        let values = match (kind.leaf(), indexes.iter().find(|index| index.parameter == at)) {
            // An unsigned index takes only the first.
            (_, Some(index)) => {
                return [0, -1].map(|least| vec![past_the_end(least, index)]).into();
            }
            (Type::Integer(_), _) => Some(format!("{name}={now},-3..0")),
            (Type::Float(_), _) => {
                now.split_once("..").map(|(_, most)| format!("{name}=-2..{most}"))
            }
            (Type::Character(_) | Type::Text(_), _) => {
                now.strip_suffix(']').map(|letters| format!("{name}={letters}?]"))
            }
            _ => None,
        };
        // An empty grid has no place within it.
        let places = indexes
            .iter()
            .filter(|index| index.within == at && self.ranges().is_linked(index.parameter, ""));
        let rows = self.ranges().extent(at, ".rows").map(|(_, most)| {
            places
                .map(|index| past_the_end(0, index))
                .chain([format!("{name}.rows=0..{most}")])
                .collect()
        });
        rows.into_iter().chain(values.map(|values| vec![values])).collect()
    }
}
