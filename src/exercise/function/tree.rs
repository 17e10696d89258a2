//! The tree of a run's calls, as the JSON has it.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::record::Call;
use crate::text::{count, one_line, shorten};

const MOST_CALLS: usize = 120;
const DEEPEST: usize = 12;
/// A folded tree has this many calls above the fold, and as many between the fold and the wrong call.
const AROUND_FOLD: usize = 2;
/// No fewer calls are worth a fold.
const FEWEST_FOLDED: usize = 2;

/// The student's calls, in the order in which they began.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct CallTree {
    pub calls: Vec<TreeCall>,
    /// There were more calls than these.
    pub is_cut: bool,
    /// Why this part of the tree is shown, if that needs saying.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub caption: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct TreeCall {
    /// Such as `fib(3)`. An argument that was not recorded is `_`.
    pub text: String,
    /// How many of these calls it is within.
    pub depth: usize,
    /// How many more calls it is within, which are left out between it and the one above it.
    #[serde(default)]
    pub folded: usize,
    /// The line that made it, and the line from which it returned.
    pub line: Option<u32>,
    #[serde(default)]
    pub return_line: Option<u32>,
    pub returned: Option<String>,
    /// `None` if it was not checked.
    pub mark: Option<Mark>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    Right,
    Wrong,
    /// The call in which things first go wrong.
    Cause,
    /// The first call that would be different without the slip.
    Suspect,
    /// The same call was worked out before.
    Repeated,
    /// The calls below it go on until the stack is full.
    Endless,
}

impl Mark {
    /// Whether a tree that cannot be shown whole is shown around it.
    pub fn is_focus(self) -> bool {
        matches!(self, Self::Cause | Self::Suspect)
    }
}

impl CallTree {
    /// The calls nearest to `root`, and those that have a mark. `marks` go by the calls' numbers. If the
    /// cause lies deep, or another `part` is asked for, the calls on the way there are folded.
    pub(super) fn of<'a>(
        root: Call<'a>,
        marks: &HashMap<usize, Mark>,
        part: Option<(Call<'a>, String)>,
    ) -> Self {
        let (part, caption) = part.unzip();
        let cause = root
            .descendants()
            .find(|call| marks.get(&call.number).is_some_and(|mark| mark.is_focus()));
        let top = part.or_else(|| cause?.stack().nth(AROUND_FOLD));
        let top = top.filter(|top| top.depth() >= AROUND_FOLD + FEWEST_FOLDED).unwrap_or(root);
        let above = Vec::from_iter(top.stack().skip(1));
        let folded = above.len().saturating_sub(AROUND_FOLD);
        let below = around(top, marks);
        let call = |call: Call<'_>| TreeCall {
            text: shorten(&call.to_string(), 100),
            depth: call.depth() - if call.number < top.number { 0 } else { folded },
            folded: if call.number == top.number { folded } else { 0 },
            line: call.line(),
            return_line: call.return_line(),
            returned: call
                .shown_value()
                .filter(|value| !value.is_empty())
                .map(|value| one_line(&shorten(&value, 40))),
            mark: marks.get(&call.number).copied(),
        };
        let calls =
            Vec::from_iter(above.into_iter().rev().take(AROUND_FOLD).chain(below).map(call));
        Self { is_cut: calls.len() + folded <= root.descendants().count(), calls, caption }
    }

    /// Each call, with the branches that are drawn before it.
    pub fn branches(&self) -> Vec<(String, &TreeCall)> {
        // Going from the last call up, this says for each depth whether a branch goes on below.
        let mut goes_on: Vec<bool> = Vec::new();
        let mut lines = Vec::from_iter(self.calls.iter().rev().map(|call| {
            goes_on.resize(call.depth + 1, false);
            let above: String = goes_on[..call.depth]
                .iter()
                .skip(1)
                .map(|&is_open| if is_open { "│  " } else { "   " })
                .collect();
            let own = match std::mem::replace(&mut goes_on[call.depth], true) {
                _ if call.depth == 0 => "",
                true => "├─ ",
                false => "└─ ",
            };
            (above + own, call)
        }));
        lines.reverse();
        lines
    }
}

/// `top`, as many levels below it as fit, and the calls on the way to each mark.
fn around<'a>(top: Call<'a>, marks: &HashMap<usize, Mark>) -> Vec<Call<'a>> {
    let all = Vec::from_iter([top].into_iter().chain(top.descendants()));
    let depth = |call: &Call<'_>| call.depth() - top.depth();
    let fits =
        |&levels: &usize| all.iter().filter(|call| depth(call) <= levels).count() <= MOST_CALLS;
    let levels = (1..=DEEPEST).take_while(fits).last().unwrap_or(1);
    let mut is_shown = vec![false; all.len()];
    for call in all.iter().filter(|call| depth(call) <= levels || marks.contains_key(&call.number))
    {
        let within_top = call.stack().take(depth(call) + 1);
        within_top.for_each(|outer| is_shown[outer.number - top.number] = true);
    }
    all.into_iter().filter(|call| is_shown[call.number - top.number]).take(3 * MOST_CALLS).collect()
}

impl TreeCall {
    /// What stands for the calls that are folded above it.
    pub fn fold(&self) -> Option<String> {
        (self.folded > 0).then(|| format!("⋮ {} further in", count(self.folded, "call")))
    }

    /// The call, what it returned, and its mark in words.
    pub fn label(&self) -> String {
        let returned =
            self.returned.as_ref().map(|value| format!(" → {value}")).unwrap_or_default();
        let mark = match self.mark {
            None => "",
            Some(Mark::Right) => "  ✓",
            Some(Mark::Wrong) => "  ✗",
            Some(Mark::Cause) => "  ✗ it goes wrong here",
            Some(Mark::Suspect) => "  ◀ look here",
            Some(Mark::Repeated) => "  ↻ again",
            Some(Mark::Endless) => "  ✗ it never returns",
        };
        format!("{}{returned}{mark}", self.text)
    }
}
