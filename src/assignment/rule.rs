use std::fmt;

use serde::{Deserialize, Serialize};

use super::Points;
use crate::maze::Kind;

/// In the order of precedence: of the rules on the trace, only the first broken one is paid for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rule {
    NoLoops,
    CallsBacktrack,
    LegalMoves,
    ExploreOnce,
    Order,
    DotsLast,
}

impl Rule {
    pub const ALL: [Self; 6] = [
        Self::NoLoops,
        Self::CallsBacktrack,
        Self::LegalMoves,
        Self::ExploreOnce,
        Self::Order,
        Self::DotsLast,
    ];

    pub fn id(self) -> &'static str {
        match self {
            Self::NoLoops => "no-loops",
            Self::CallsBacktrack => "calls-backtrack",
            Self::LegalMoves => "legal-moves",
            Self::ExploreOnce => "explore-once",
            Self::Order => "order",
            Self::DotsLast => "dots-last",
        }
    }

    pub fn is_on_trace(self) -> bool {
        self >= Self::LegalMoves
    }

    pub fn applies_to(self, kind: Kind) -> bool {
        !matches!(
            (self, kind),
            (Self::CallsBacktrack, Kind::Escape) | (Self::DotsLast, Kind::HanselGretel)
        )
    }

    pub fn usual_penalty(self) -> Points {
        Points::whole(if self == Self::NoLoops { 20 } else { 4 })
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.id())
    }
}
