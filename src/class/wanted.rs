//! What the homework wants from each student, and which of their files are for each part of it.

use std::collections::HashMap;

use itertools::Itertools;

use super::hand_in::{HandIn, SourceFile};
use crate::assignment::{Homework, ManualItem};
use crate::error::Result;
use crate::exercise::BUILT_IN;
use crate::intake::{self, Accepted, Fit, Offer};
use crate::scan::Source;

pub struct Wanted {
    pub parts: Vec<WantedPart>,
    pub items: Vec<ManualItem>,
    /// How well each source fits each part. It is not stored, since the parts may change. It is
    /// empty for an ordinary assignment.
    fits: HashMap<SourceFile, Vec<Fit>>,
}

#[derive(Default)]
pub struct WantedPart {
    /// `None` for an ordinary assignment.
    pub name: Option<String>,
    pub accepted: Accepted,
}

impl Default for Wanted {
    /// An ordinary assignment that accepts any file.
    fn default() -> Self {
        Self { parts: vec![WantedPart::default()], items: Vec::new(), fits: HashMap::new() }
    }
}

impl Wanted {
    pub fn of(
        homework: &Homework,
        hand_ins: &[HandIn],
        read: impl Fn(&SourceFile) -> Result<Source>,
    ) -> Result<Self> {
        let parts = homework.parts.iter().map(|part| WantedPart {
            name: part.name.clone(),
            accepted: part.assignment.settings.submission.clone(),
        });
        let files = hand_ins.iter().flat_map(|hand_in| &hand_in.sources);
        let fits = files
            .filter(|_| homework.only().is_none())
            .map(|file| Ok((file.clone(), intake::fits(&read(file)?, homework.known))));
        Ok(Self {
            parts: parts.collect(),
            items: homework.items.clone(),
            fits: fits.collect::<Result<_>>()?,
        })
    }

    pub fn has_part(&self, name: &str) -> bool {
        self.parts.iter().any(|part| part.name.as_deref() == Some(name))
    }

    /// The parts that none of these hand-ins solves.
    pub fn parts_lacking(&self, hand_ins: &[&HandIn]) -> Vec<usize> {
        let files = || hand_ins.iter().flat_map(|hand_in| &hand_in.sources);
        let is_lacking = |&part: &usize| files().all(|file| self.fit(file, part) != Fit::Solution);
        (0..self.parts.len()).filter(is_lacking).collect()
    }

    pub fn fit(&self, file: &SourceFile, part: usize) -> Fit {
        self.fits.get(file).map_or(file.fit, |fits| fits[part])
    }

    pub fn is_for_no_part(&self, file: &SourceFile) -> bool {
        self.fits.get(file).is_some_and(|fits| intake::is_for_no_part(fits))
    }

    /// For each part, the sources that could be its submission.
    pub fn candidates<'a>(&self, hand_in: &'a HandIn) -> Vec<Vec<&'a SourceFile>> {
        let of_part = |(part, WantedPart { name, accepted }): (usize, &WantedPart)| {
            let offers = hand_in.sources.iter().map(|source| Offer {
                path: source.own_name.clone(),
                language: source.language,
                fit: self.fit(source, part),
                content: &source.digest,
            });
            let chosen = match name {
                Some(_) => intake::choose_for_part(offers.collect(), accepted),
                None => intake::choose(&offers.collect_vec(), BUILT_IN, accepted),
            };
            chosen.into_iter().map(|at| &hand_in.sources[at]).collect()
        };
        self.parts.iter().enumerate().map(of_part).collect()
    }
}
