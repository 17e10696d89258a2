//! The `[manual]` table of `gretel.toml`: what a person marks.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::grade::qualified;
use crate::points::Points;
use crate::text::{one_line, plain};

/// The columns of `marks.csv` that are no item's. The items stand before the last.
pub const MARKS_COLUMNS: [&str; 5] = ["student", "name", "version", "source", "comment"];

/// Each item's name and its maximum.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "BTreeMap<String, Points>")]
pub struct Manual(pub BTreeMap<String, Points>);

impl TryFrom<BTreeMap<String, Points>> for Manual {
    type Error = String;

    fn try_from(items: BTreeMap<String, Points>) -> Result<Self, String> {
        let twin = items.keys().duplicates_by(|name| plain(name)).next();
        for (name, &most) in &items {
            let cause = if most <= Points::ZERO {
                "must be worth more than 0"
            } else if !name.starts_with(char::is_alphabetic) || one_line(name) != *name {
                "needs a name on one line that begins with a letter"
            } else if MARKS_COLUMNS.contains(&plain(name).as_str()) || Some(name) == twin {
                "would share its column of marks.csv with something else; rename it"
            } else {
                continue;
            };
            return Err(format!("the item {name:?} {cause}"));
        }
        Ok(Self(items))
    }
}

impl Manual {
    pub fn points(&self) -> Points {
        self.0.values().copied().sum()
    }
}

/// One thing that a person marks in a homework.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Item {
    /// The part whose `gretel.toml` names it, if the whole's does not.
    pub part: Option<String>,
    pub name: String,
    /// Its heading in `marks.csv`. It has the part's name only where two items would be alike.
    pub column: String,
    pub max: Points,
}

impl Item {
    /// The items of these tables, each of which comes with its part.
    pub fn all<'a>(tables: impl Iterator<Item = (Option<&'a str>, &'a Manual)>) -> Vec<Self> {
        let all = tables.flat_map(|(part, table)| table.0.iter().map(move |item| (part, item)));
        let all = all.collect_vec();
        let uses = all.iter().counts_by(|(_, (name, _))| plain(name));
        let item = |(part, (name, &max)): (Option<&str>, (&String, &Points))| Self {
            part: part.map(str::to_owned),
            name: name.clone(),
            column: qualified(part.filter(|_| uses[&plain(name)] > 1), name),
            max,
        };
        all.into_iter().map(item).collect()
    }

    pub fn is_headed(&self, heading: &str) -> bool {
        let full = qualified(self.part.as_deref(), &self.name);
        [plain(&self.column), plain(&full)].contains(&plain(heading))
    }
}
