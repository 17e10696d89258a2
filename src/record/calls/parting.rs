//! Where the calls of one run first differ from those of another on the same input.

use super::{Call, Calls};

/// The call in which things first go otherwise.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Parting {
    pub number: usize,
    /// It returns another value, or never returns. Otherwise it is only given other arguments, or makes
    /// other calls, which may do no harm.
    pub is_wrong: bool,
}

impl Calls {
    pub fn parting_from(&self, other: &Self) -> Option<Parting> {
        let is_alike = |(ours, theirs): &(Call<'_>, Call<'_>)| {
            ours.depth() == theirs.depth() && ours.text() == theirs.text()
        };
        let alike = self.iter().zip(other.iter()).take_while(is_alike).count();
        let [ours, theirs] = [self, other].map(|calls| calls.iter().nth(alike));
        if ours.is_none() && self.is_cut || theirs.is_none() && other.is_cut {
            return None;
        }
        // The calls that have returned by then, in both runs, in the order in which they did.
        let depth = [ours, theirs].into_iter().flatten().map(Call::depth).max().unwrap_or(0);
        let mut under_way: Vec<Call<'_>> = Vec::new();
        for next in self.iter().take(alike).map(Some).chain([None]) {
            while let Some(call) =
                under_way.pop_if(|call| call.depth() >= next.map_or(depth, Call::depth))
            {
                if call.value() != other.get(call.number).value() {
                    return Some(Parting { number: call.number, is_wrong: true });
                }
            }
            under_way.extend(next);
        }
        let has_other_arguments =
            ours.zip(theirs).filter(|(ours, theirs)| ours.depth() == theirs.depth());
        let call = has_other_arguments.map(|(ours, _)| ours).or(under_way.pop())?;
        let never_returns = self
            .unfinished()
            .is_some_and(|last| last.stack().any(|each| each.number == call.number));
        Some(Parting { number: call.number, is_wrong: never_returns })
    }
}
