//! What the settings make each rule and each mistake cost.

use std::collections::BTreeMap;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::settings::{Kind, Settings, not_negative};
use crate::exercise::{Mistake, Rule, function, maze};
use crate::points::Points;

/// The total that the default penalties and prices are given for.
const USUAL_TOTAL: Points = Points::whole(40);

/// A rule's penalty, or a mistake's price. `None` means that it is switched off.
#[derive(Debug, Clone, Copy)]
pub(super) struct Cost(Option<Points>);

impl<'de> Deserialize<'de> for Cost {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match toml::Value::deserialize(deserializer)? {
            toml::Value::String(word) if word == "off" => Ok(Self(None)),
            number => match not_negative(number) {
                Ok(points) => Ok(Self(Some(points))),
                Err(_) => Err(D::Error::custom("expected a number of 0 or more, or \"off\"")),
            },
        }
    }
}

impl Serialize for Cost {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Some(points) => points.serialize(serializer),
            None => serializer.serialize_str("off"),
        }
    }
}

impl Settings {
    /// The rules that have any meaning here, in the exercise's order.
    fn rules(&self) -> impl Iterator<Item = Rule> {
        let (functions, is_maze) = (|| self.functions.values(), self.kind != Kind::Function);
        let has_meaning = move |rule: &Rule| match rule {
            Rule::NoLoops => self.functions.is_empty() || functions().any(|own| !own.loops),
            Rule::MustRecurse => is_maze || functions().any(|own| own.must_recurse),
            Rule::TooManyCalls => {
                self.call_budget.is_some() || functions().any(|own| own.call_budget.is_some())
            }
            Rule::ForbiddenWords => functions()
                .flat_map(|own| &own.forbid)
                .chain([&self.forbid])
                .any(|words| !words.0.is_empty()),
            _ => true,
        };
        let own = self.kind.maze().map_or(&function::RULES[..], maze::Kind::rules).iter().copied();
        own.chain([Rule::ForbiddenWords]).filter(has_meaning)
    }

    fn mistakes(&self) -> impl Iterator<Item = Mistake> + use<> {
        self.kind.maze().map_or(Mistake::OF_FUNCTIONS.into(), maze::Kind::mistakes).into_iter()
    }

    /// The rules that are enforced, in the exercise's order, each with its penalty.
    pub fn penalties(&self) -> impl Iterator<Item = (Rule, Points)> {
        self.rules().filter_map(|rule| Some((rule, self.penalty(rule)?)))
    }

    fn penalty(&self, rule: Rule) -> Option<Points> {
        match (self.penalties.get(&rule), rule) {
            (Some(Cost(chosen)), _) => *chosen,
            (None, Rule::MustRecurse) if self.kind != Kind::Function => self.penalty(Rule::NoLoops),
            (None, _) => Some(self.scaled(rule.default_penalty())),
        }
    }

    /// The mistakes that have a price, each with it.
    pub fn prices(&self) -> BTreeMap<Mistake, Points> {
        let Some(chosen) = &self.mistakes else { return BTreeMap::new() };
        let price = |mistake: Mistake| match chosen.get(&mistake) {
            Some(Cost(price)) => Some((mistake, (*price)?)),
            None => Some((mistake, self.scaled(mistake.default_price()?))),
        };
        self.mistakes().filter_map(price).collect()
    }

    /// Mazes that have neither a total nor `[mistakes]` keep the first release's penalties.
    fn scaled(&self, default: Points) -> Points {
        let follows_sum = self.mistakes.is_some() || self.kind == Kind::Function;
        let sum = follows_sum.then(|| self.points.cases + self.points.sweep);
        let total = self.points.total.or(sum).unwrap_or(USUAL_TOTAL);
        // Rounding must not make anything free.
        let least = Points::HUNDREDTH.min(total);
        default.scaled(USUAL_TOTAL, total).max(least).max(Points::ZERO)
    }

    /// Writes out every default that follows the total, so that the points can change without them.
    pub fn fix_costs(&mut self) {
        let penalties = self.rules().map(|rule| (rule, Cost(self.penalty(rule))));
        let (penalties, prices) = (penalties.collect(), self.prices());
        let price = |mistake: Mistake| (mistake, Cost(prices.get(&mistake).copied()));
        self.mistakes = self.mistakes.as_ref().map(|_| self.mistakes().map(price).collect());
        self.penalties = penalties;
    }
}
