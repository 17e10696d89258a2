//! `gretel.toml`. The fields of these types are its keys, so their names are a promise.

use std::collections::BTreeMap;
use std::path::Path;

use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize};

use super::costs::Cost;
use super::manual::Manual;
use crate::error::{Error, Result, refuse};
use crate::exercise::function::{CallBudget, Comparison, Tolerance};
use crate::exercise::maze::{self, Backtrack, Order};
use crate::exercise::{Mistake, Rule};
use crate::intake::Accepted;
use crate::lang::{Compilers, Language};
use crate::limits::Limits;
use crate::points::Points;

const FORMAT: u32 = 1;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    #[serde(deserialize_with = "known_format")]
    format: u32,
    pub kind: Kind,
    /// What results call an assignment of functions. A maze goes by its kind.
    pub name: Option<String>,
    pub title: Option<String>,
    /// The paths of the references, within the folder.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reference: Vec<String>,
    /// The paths of the files that students receive and do not change, within the folder.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub given: Vec<String>,
    /// The paths of the checkers, within the folder.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub checker: Vec<String>,
    pub seed: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub forbid: Words,
    #[serde(default, skip_serializing_if = "is_default")]
    pub throws: Words,
    pub call_budget: Option<CallBudget>,
    pub order: Option<Order>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub backtrack: Backtrack,
    pub compare: Option<Comparison>,
    /// If there are none, all of the reference's functions are graded.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub functions: BTreeMap<String, FunctionSettings>,
    #[serde(default)]
    pub points: PointSettings,
    #[serde(default, skip_serializing_if = "is_default")]
    pub manual: Manual,
    #[serde(default)]
    pub weights: BTreeMap<String, Weight>,
    #[serde(default)]
    pub(super) penalties: BTreeMap<Rule, Cost>,
    /// Without this table, no mistake has a price.
    pub(super) mistakes: Option<BTreeMap<Mistake, Cost>>,
    #[serde(default)]
    pub limits: Limits,
    #[serde(default, skip_serializing_if = "Accepted::is_anything")]
    pub submission: Accepted,
    #[serde(default, skip_serializing_if = "is_default")]
    pub compilers: Compilers,
    pub handout: Option<Handout>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Kind {
    HanselGretel,
    Escape,
    /// The functions of an instructor's own reference.
    Function,
}

impl Kind {
    pub fn maze(self) -> Option<maze::Kind> {
        match self {
            Self::HanselGretel => Some(maze::Kind::HanselGretel),
            Self::Escape => Some(maze::Kind::Escape),
            Self::Function => None,
        }
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FunctionSettings {
    pub weight: Weight,
    pub must_recurse: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub loops: bool,
    /// Ranges, as `--input` takes them.
    pub inputs: Vec<String>,
    /// The parameters that it may work in, and that are not compared afterwards.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub scratch: Vec<String>,
    // Each of the rest takes the place of the assignment's.
    pub any_order: Option<bool>,
    pub tolerance: Option<Tolerance>,
    pub arguments: Option<bool>,
    pub forbid: Option<Words>,
    pub throws: Option<Words>,
    pub call_budget: Option<CallBudget>,
}

/// Names from a source, such as `repeat` or `Math.pow`, or the slice that reverses in Python.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub struct Words(pub Vec<String>);

impl TryFrom<Vec<String>> for Words {
    type Error = String;

    fn try_from(words: Vec<String>) -> Result<Self, String> {
        let is_name = |part: &str| {
            part.starts_with(|ch: char| ch.is_alphabetic() || ch == '_')
                && part.chars().all(|ch| ch.is_alphanumeric() || ch == '_')
        };
        let is_path =
            |word: &str| word.trim_end_matches('!').replace("::", ".").split('.').all(is_name);
        match words.iter().find(|word| !is_path(word) && *word != "[::-1]") {
            Some(word) => Err(format!(
                "expected a name such as \"repeat\" or \"Math.pow\", but found {word:?}"
            )),
            None => Ok(Self(words)),
        }
    }
}

impl Words {
    /// As `throws` means them: without a package, or the `!` of `panic!`.
    pub fn as_types(&self) -> Vec<String> {
        let simple =
            |word: &String| word.trim_end_matches('!').rsplit(['.', ':']).next().map(str::to_owned);
        self.0.iter().filter_map(simple).collect()
    }
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PointSettings {
    #[serde(deserialize_with = "not_negative")]
    pub cases: Points,
    #[serde(deserialize_with = "not_negative")]
    pub sweep: Points,
    /// What the two should add up to. The default penalties and prices follow it.
    pub total: Option<Points>,
}

impl Default for PointSettings {
    fn default() -> Self {
        Self { cases: Points::whole(32), sweep: Points::whole(8), total: None }
    }
}

/// Marks the copy in a student's project, whose cases are in `cases/`.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Handout {
    /// Grade with the cases embedded in the binary, hidden ones included.
    pub built_in: bool,
    /// How many hidden cases the instructor kept back.
    pub hidden_cases: usize,
    pub hidden_points: Points,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Weight(pub f64);

impl Default for Weight {
    fn default() -> Self {
        Self(1.0)
    }
}

impl TryFrom<f64> for Weight {
    type Error = &'static str;

    fn try_from(weight: f64) -> Result<Self, Self::Error> {
        if (0.0..=1e9).contains(&weight) {
            Ok(Self(weight))
        } else {
            Err("expected a weight of 0 or more")
        }
    }
}

impl From<Points> for Weight {
    fn from(points: Points) -> Self {
        Self(points.to_f64())
    }
}

impl Settings {
    pub fn parse(text: &str, path: &Path) -> Result<Self> {
        let settings: Self = from_toml(text, path)?;
        if let Some(key) = settings.key_of_other_kind() {
            refuse!("{}: `{key}` has no meaning for this kind of assignment", path.display());
        }
        let is_for_other_kind = |mistake: &&Mistake| match settings.kind.maze() {
            Some(_) => Mistake::OF_FUNCTIONS.contains(mistake) && **mistake != Mistake::Slip,
            None => !Mistake::OF_FUNCTIONS.contains(mistake),
        };
        if let Some(mistake) =
            settings.mistakes.iter().flat_map(BTreeMap::keys).find(is_for_other_kind)
        {
            refuse!(
                "{}: `mistakes.{mistake}` can have no price in this kind of assignment",
                path.display()
            );
        }
        let accepted = &settings.submission;
        let named = accepted.file.as_deref().and_then(Language::of_name);
        let mut all = accepted.languages.iter().flatten().chain(&named);
        if let Some(language) = all.find(|each| !each.has_mazes() && settings.kind.maze().is_some())
        {
            refuse!("{}: a maze cannot be solved in {language}; see [submission]", path.display());
        }
        match named {
            Some(language) if accepted.languages.is_some() && !accepted.allows(language) => {
                refuse!(
                    "{}: submission.file is a {} file, but submission.languages allows only {}",
                    path.display(),
                    language,
                    accepted.language_names()
                )
            }
            _ => Ok(settings),
        }
    }

    fn key_of_other_kind(&self) -> Option<&'static str> {
        let keys: &[(&str, bool)] = match self.kind.maze() {
            Some(_) => &[
                ("name", self.name.is_some()),
                ("reference", !self.reference.is_empty()),
                ("given", !self.given.is_empty()),
                ("checker", !self.checker.is_empty()),
                ("throws", !self.throws.0.is_empty()),
                ("call_budget", self.call_budget.is_some()),
                ("seed", self.seed.is_some()),
                ("compare", self.compare.is_some()),
                ("functions", !self.functions.is_empty()),
            ],
            None => &[("order", self.order.is_some())],
        };
        keys.iter().find(|(_, is_set)| *is_set).map(|(key, _)| *key)
    }

    /// For a copy of the assignment. Its table has all that it needs of these files.
    pub fn drop_sources(&mut self) {
        (self.reference, self.given, self.checker) = Default::default();
    }

    pub fn maze_setup(&self, kind: maze::Kind) -> maze::Setup {
        maze::Setup {
            kind,
            order: self.order.unwrap_or(kind.default_order()),
            backtrack: self.backtrack,
            rules: self.penalties().map(|(rule, _)| rule).collect(),
            forbid: self.forbid.0.clone(),
            limits: self.limits,
        }
    }

    /// Whether some function has a list of forbidden words of its own.
    pub fn forbids_by_function(&self) -> bool {
        self.functions.values().any(|own| own.forbid.is_some())
    }

    pub fn weight(&self, case: &str) -> f64 {
        self.weights.get(case).map_or(1.0, |weight| weight.0)
    }
}

pub(super) fn from_toml<T: DeserializeOwned>(text: &str, path: &Path) -> Result<T> {
    toml::from_str(text).map_err(|mut cause: toml::de::Error| {
        let start = cause.span().map_or(0, |span| span.start);
        let line = 1 + text.bytes().take(start).filter(|&byte| byte == b'\n').count();
        cause.set_input(None);
        let cause = cause.to_string().trim().replace('\n', " ");
        Error::Input(format!("{}:{line}: {cause}", path.display()))
    })
}

pub(super) fn known_format<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        FORMAT => Ok(FORMAT),
        other => Err(D::Error::custom(format!(
            "this gretel reads format {FORMAT}, not {other}; a newer gretel may"
        ))),
    }
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub(super) fn not_negative<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Points, D::Error> {
    let points = Points::deserialize(deserializer)?;
    if points >= Points::ZERO {
        Ok(points)
    } else {
        Err(D::Error::custom("expected 0 or more points"))
    }
}
