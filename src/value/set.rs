//! Sets. Their members are kept sorted, so that they compare and print in one order.

use std::fmt;
use std::ops::ControlFlow;

use fastrand::Rng;
use itertools::Itertools;

use super::arrangement::Arrangement;
use super::domain::{Inputs, Place, Visit, refuse};
use super::list::{Lists, as_list, encode_counted, joined, shorter, with_one_smaller};
use super::{Datum, Domain, Type, Value, tag};
use crate::lang::Language::{self, Java, Python, Rust};

pub fn spelled(language: Language, name: &str, parts: &[Type]) -> Option<Type> {
    let is_named = match language {
        Rust => matches!(name, "HashSet" | "BTreeSet"),
        Java => matches!(
            name,
            "Set" | "HashSet" | "LinkedHashSet" | "TreeSet" | "SortedSet" | "NavigableSet"
        ),
        Python => matches!(name, "set" | "frozenset"),
    };
    let [member] = parts else { return None };
    is_named.then(|| Type::Set(Sets::of(member.clone())))
}

/// They are made as sorted lists are that have no item twice.
#[derive(Debug, Clone, PartialEq)]
pub struct Sets(pub(super) Lists);

impl Sets {
    pub(super) fn of(member: Type) -> Self {
        let arrangement = Arrangement { is_sorted: true, is_distinct: true, is_keyed: false };
        Self(Lists { arrangement, ..Lists::of(member, 6) })
    }
}

impl Domain for Sets {
    fn admit(&self, value: Value) -> Result<Value, String> {
        let (Value::Set(Members(members)) | Value::List(members)) = value else {
            return refuse(&value, "items in {braces}");
        };
        let members: Vec<Value> =
            members.into_iter().map(|member| self.0.item.admit(member)).try_collect()?;
        let names = members.iter().map(|member| self.0.arrangement.identity(member));
        match names.duplicates().next() {
            Some(twice) => Err(format!("{twice} is there twice")),
            None => Ok(set_of(members)),
        }
    }

    fn holds(&self, value: &Value) -> bool {
        matches!(value, Value::Set(_)) && self.0.holds(&as_list(value))
    }

    fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        self.0.set(key, text)
    }

    fn ranges(&self) -> Vec<(String, String)> {
        Lists { arrangement: Arrangement::default(), ..self.0.clone() }.ranges()
    }

    fn neighbour(&self, value: &Value, rng: &mut Rng) -> Value {
        set_of(self.0.edited(value.parts(), rng))
    }

    fn with(&self, value: &Value, part: &Value, rng: &mut Rng) -> Option<Value> {
        self.0.with(&as_list(value), part, rng).map(|list| set_of(list.items().to_vec()))
    }

    fn item(&self) -> Option<&Type> {
        self.0.item()
    }
}

impl Inputs for Sets {
    fn heaviest(&self, place: Place) -> u128 {
        self.0.heaviest(place)
    }

    fn each(&self, place: Place, weight: u128, visit: Visit<'_>) -> ControlFlow<()> {
        self.0.each(place, weight, &mut |list| visit(set_of(list.items().to_vec())))
    }

    fn random(&self, rng: &mut Rng) -> Value {
        set_of(self.0.random(rng).items().to_vec())
    }
}

impl Value {
    pub const EMPTY_SET: Self = Self::Set(Members(Vec::new()));
}

pub fn set_of(mut members: Vec<Value>) -> Value {
    members.sort_by(Value::order);
    Value::Set(Members(members))
}

/// Those that a person typed are sorted once their type is known, since Java writes arrays in braces too.
#[derive(Debug, Clone, PartialEq)]
pub struct Members(pub Vec<Value>);

impl Datum for Members {
    fn encode(&self, words: &mut Vec<u32>) {
        encode_counted(tag::SET, &self.0, words);
    }

    fn size(&self) -> u64 {
        self.0.size()
    }

    fn smaller(&self) -> Vec<Value> {
        shorter(&self.0).chain(with_one_smaller(&self.0)).map(set_of).collect()
    }

    /// A list may stand for the set, if it has each member once.
    fn is_close(&self, actual: &Value, tolerance: f64) -> bool {
        matches!(actual, Value::Set(_) | Value::List(_))
            && self.0.is_close(&as_list(&set_of(actual.parts().to_vec())), tolerance)
    }

    fn print(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{{{}}}", joined(&self.0))
    }

    fn parts(&self) -> &[Value] {
        &self.0
    }
}
