//! Finds the student, or the hand-in, that the instructor means by a name.

use std::collections::HashMap;

use super::matching::Matching;
use super::owners::Ownership;
use crate::class::decision::Decision;
use crate::class::people::{Directory, IdKind, fold};
use crate::text::one_line;

pub struct NameIndex {
    members: HashMap<String, usize>,
    /// The senders that go by each label, and by each name at the top of a download.
    senders: HashMap<String, Vec<usize>>,
    directory: Directory,
    /// The members, by what the tables show in their `id` column.
    ids: HashMap<String, Vec<usize>>,
}

/// A name that fits nobody, or that fits all of these `candidates`.
pub struct Unclear {
    pub cause: String,
    pub candidates: Vec<usize>,
}

impl NameIndex {
    pub fn of(matching: &Matching<'_>) -> Self {
        let mut senders: HashMap<String, Vec<usize>> = HashMap::new();
        for (at, sender) in matching.senders.iter().enumerate() {
            let entries = sender.hand_ins.iter().flat_map(|hand_in| &hand_in.entries);
            for name in entries {
                let found = senders.entry(fold(name)).or_default();
                found.extend((found.last() != Some(&at)).then_some(at));
            }
        }
        senders.extend(
            (0..).zip(&matching.senders).map(|(at, sender)| (fold(&sender.label), vec![at])),
        );
        let mut ids: HashMap<String, Vec<usize>> = HashMap::new();
        for (at, member) in matching.members.iter().enumerate() {
            ids.entry(fold(member.person.id())).or_default().push(at);
        }
        Self {
            members: (0..)
                .zip(&matching.members)
                .map(|(at, member)| (fold(&member.label), at))
                .collect(),
            senders,
            directory: Directory::of(matching.members.iter().map(|member| &member.person)),
            ids,
        }
    }

    /// If an `id_kind` is given, only identifiers of that kind are looked at.
    pub fn member(&self, name: &str, id_kind: Option<IdKind>) -> Result<usize, Unclear> {
        let by_id = || self.ids.get(&fold(name)).cloned().unwrap_or_default();
        let mut candidates = match (id_kind, self.members.get(&fold(name))) {
            (Some(IdKind::Id), _) => by_id(),
            (Some(id_kind), _) if !self.directory.with(id_kind, name).is_empty() => {
                self.directory.with(id_kind, name).to_vec()
            }
            (_, Some(&member)) => vec![member],
            (Some(_), None) => Vec::new(),
            (None, None) => [self.directory.typed_as(name), by_id()].concat(),
        };
        candidates.sort_unstable();
        candidates.dedup();
        let name = one_line(name);
        let problem = match candidates[..] {
            [only] => return Ok(only),
            [] => format!("there is no student `{name}`"),
            _ => format!("`{name}` could be several students"),
        };
        Err(Unclear {
            cause: format!("{problem}; use a name from the first column of grades.csv"),
            candidates,
        })
    }

    pub fn senders(&self, name: &str) -> Result<&[usize], Unclear> {
        self.senders.get(&fold(name)).map(Vec::as_slice).ok_or_else(|| Unclear {
            cause: format!(
                "there is no hand-in `{}`; use the name that review.csv gives it",
                one_line(name)
            ),
            candidates: Vec::new(),
        })
    }
}

/// The decisions, with their names looked up.
#[derive(Default)]
pub struct Lookup {
    pub ownership: Ownership,
    /// Each decision that is about one member, with that member.
    pub about: Vec<(usize, usize)>,
    /// Each decision that names nobody, or several.
    pub bad_decisions: Vec<(usize, Unclear)>,
}

pub fn look_up(decisions: &[Decision], names: &NameIndex) -> Lookup {
    let mut lookup = Lookup::default();
    for (at, decision) in
        decisions.iter().enumerate().filter(|(_, decision)| !decision.is_for_everyone())
    {
        let found = names.member(&decision.student, decision.id_kind).and_then(|member| {
            let on_member = |unclear: Unclear| Unclear { candidates: vec![member], ..unclear };
            if let Some(hand_in) = &decision.ruling.hand_in {
                for &sender in names.senders(hand_in).map_err(on_member)? {
                    lookup.ownership.assigned.entry(sender).or_default().insert(member);
                }
            }
            if let Some(partner) = &decision.ruling.partner {
                lookup
                    .ownership
                    .partners
                    .push((member, names.member(partner, None).map_err(on_member)?));
            }
            Ok(member)
        });
        match found {
            Ok(member) => lookup.about.push((at, member)),
            Err(unclear) => lookup.bad_decisions.push((at, unclear)),
        }
    }
    lookup
}
