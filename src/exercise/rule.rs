use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray};

use crate::contract::Contract;
use crate::points::Points;
use crate::scan::{self, Outline, SourceError};

/// The names are published, in `gretel.toml` and in results. The order here means nothing: each
/// exercise lists its own rules, in the order in which they are reported and charged.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    Display,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Rule {
    NoLoops,
    CallsBacktrack,
    LegalMoves,
    ExploreOnce,
    Order,
    DotsLast,
    MustRecurse,
    ForbiddenWords,
    TooManyCalls,
}

pub enum RuleKind {
    /// This function finds where the source breaks it. Each such rule that is broken is paid for.
    Source(fn(&Outline<'_>, &Contract) -> Vec<SourceError>),
    /// The exercise looks for the instructor's words. It is paid for as a rule on the source is.
    Words,
    /// The exercise checks it on the recorded calls. It is paid for as a rule on the source is.
    Calls,
    /// The exercise checks it on the recorded moves. One mistake tends to break several such rules,
    /// so only the first is paid for.
    Trace,
}

impl Rule {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied()
    }

    pub fn id(self) -> &'static str {
        self.into()
    }

    pub fn kind(self) -> RuleKind {
        match self {
            Self::NoLoops => RuleKind::Source(scan::loops),
            Self::CallsBacktrack => RuleKind::Source(|outline, contract| {
                Vec::from_iter(scan::missing_call(outline, contract))
            }),
            Self::LegalMoves | Self::ExploreOnce | Self::Order | Self::DotsLast => RuleKind::Trace,
            Self::MustRecurse | Self::TooManyCalls => RuleKind::Calls,
            Self::ForbiddenWords => RuleKind::Words,
        }
    }

    pub fn is_on_trace(self) -> bool {
        matches!(self.kind(), RuleKind::Trace)
    }

    /// Like "no-loops waived in power".
    pub fn waived(self, function: Option<&str>) -> String {
        format!("{self} waived{}", function.map(|name| format!(" in {name}")).unwrap_or_default())
    }

    /// Out of 40 points.
    pub fn default_penalty(self) -> Points {
        Points::whole(match self {
            Self::NoLoops | Self::MustRecurse | Self::TooManyCalls => 20,
            Self::ForbiddenWords => 10,
            Self::CallsBacktrack
            | Self::LegalMoves
            | Self::ExploreOnce
            | Self::Order
            | Self::DotsLast => 4,
        })
    }

    /// What it asks of a student, as the reports and the starter's README say it.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::NoLoops => "use no loops, and no iterator or stream that does a loop's work",
            Self::CallsBacktrack => {
                "hand each dead end to your backtracking method, and deal with it there"
            }
            Self::MustRecurse => "do the work by recursion",
            Self::ForbiddenWords => "use none of the words that the assignment forbids",
            Self::TooManyCalls => "make no more calls than the task's method needs",
            Self::LegalMoves => "step only to an open cell next to the trail",
            Self::ExploreOnce => "explore each cell at most once",
            Self::Order => "keep to the order, and stop once you are out",
            Self::DotsLast => "place no dot until a way out is found",
        }
    }
}
