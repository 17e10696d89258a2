//! Whether the calls recurse, and how they go round if they never stop.

use super::{Call, Calls};

/// A function that is entered again is looked for among this many of its callers.
const NEAREST_CALLERS: usize = 64;
/// A cycle has at most this many calls.
const LONGEST_CYCLE: usize = 64;
/// The innermost calls must repeat over this many, to count as a cycle.
const REPEATING_CALLS: usize = 4 * LONGEST_CYCLE;

impl Calls {
    /// Whether a function is entered again before it has returned. What happens within a call of one
    /// of the `exempt` functions does not count.
    pub fn recurses(&self, exempt: &[&str]) -> bool {
        let mut exempt_depth: Option<usize> = None;
        self.iter().any(|call| {
            exempt_depth = exempt_depth.filter(|&depth| depth < call.depth());
            exempt_depth = exempt_depth.or(exempt.contains(&call.name()).then_some(call.depth()));
            let mut callers = call.stack().skip(1).take(NEAREST_CALLERS);
            exempt_depth.is_none() && callers.any(|other| other.has_function_of(call))
        })
    }

    /// Whether a runaway makes the very same calls over and over, as far as their arguments are known.
    pub fn circles(&self) -> bool {
        let stack = Vec::from_iter(self.unfinished().into_iter().flat_map(Call::stack));
        let is_known =
            |call: Call<'_>| !call.arguments().is_empty() && !call.arguments().contains(['_', '…']);
        first_round(&stack, |one, other| is_known(one) && one.text() == other.text()).is_some()
    }

    /// The first round of the calls that a runaway repeats. It is empty if they do not repeat.
    ///
    /// If the arguments never come round again, as with a counter, only the lines are compared.
    pub fn cycle(&self) -> Vec<Call<'_>> {
        let stack = Vec::from_iter(self.unfinished().into_iter().flat_map(Call::stack));
        let has_same_line = |one: Call<'_>, other: Call<'_>| {
            one.line() == other.line() && one.has_function_of(other)
        };
        let is_same = |one: Call<'_>, other: Call<'_>| {
            has_same_line(one, other) && one.arguments() == other.arguments()
        };
        first_round(&stack, is_same)
            .or_else(|| first_round(&stack, has_same_line))
            .unwrap_or_default()
    }
}

/// `stack` has the innermost call first. That one may be a helper, so a few are passed over.
fn first_round<'a>(
    stack: &[Call<'a>],
    are_alike: impl Fn(Call<'a>, Call<'a>) -> bool,
) -> Option<Vec<Call<'a>>> {
    let stack = stack.get(8..)?;
    (1..=LONGEST_CYCLE).find_map(|length| {
        let pairs = stack.iter().zip(stack.get(length..)?);
        let repeating = pairs.take_while(|(one, other)| are_alike(**one, **other)).count();
        let round = &stack[repeating..repeating + length];
        (repeating >= REPEATING_CALLS).then(|| round.iter().rev().copied().collect())
    })
}
