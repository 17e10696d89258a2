//! Doubts the plain folders and files whose names may not simply be their students'.

use std::collections::HashSet;

use itertools::Itertools;

use super::matching::{Matching, Unsettled};
use crate::class::layout::{Layout, alike_but_for_one_word, lookalikes};
use crate::class::wanted::Wanted;

impl Matching<'_> {
    /// It looks only at senders who were taken for new students, with nobody's word for that.
    pub fn doubt_plain_names(&mut self, wanted: &Wanted) {
        let founders = self.members.iter().filter(|member| !member.is_on_roster);
        let mut plain =
            Vec::from_iter(founders.filter_map(|member| member.senders.first().copied()));
        plain.retain(|&at| self.senders[at].layout == Layout::Folders);
        let names = Vec::from_iter(plain.iter().map(|&at| self.senders[at].person.label()));
        // Loose files such as `ann_maze.rs` and `ann_ladder.rs` may be one student's parts.
        let lacking = |&at: &usize| wanted.parts_lacking(&self.senders[plain[at]].hand_ins);
        let halves = alike_but_for_one_word(&names).into_iter().filter(|group| {
            let lacks = group.iter().map(lacking).collect_vec();
            !lacks.iter().all_equal() && lacks.iter().all(|parts| !parts.is_empty())
        });
        let twins = lookalikes(&names).into_iter().chain(halves.collect_vec()).flat_map(|group| {
            let other = |at: usize| plain[group[usize::from(at == group[0])]];
            Vec::from_iter(group.iter().map(|&at| (plain[at], Unsettled::Lookalike(other(at)))))
        });

        let used: HashSet<Layout> = self.senders.iter().map(|sender| sender.layout).collect();
        let nearly = plain.iter().filter_map(|&at| {
            let entries = || self.senders[at].hand_ins.iter().flat_map(|hand_in| &hand_in.entries);
            let mut likely =
                Layout::platforms().filter(|layout| layout.is_marked() || used.contains(layout));
            let layout = likely.find(|layout| entries().any(|name| layout.has_form_of(name)))?;
            Some((at, Unsettled::NearlyOf(layout)))
        });
        for (at, why) in nearly.chain(twins) {
            if !self.senders[at].hand_ins.iter().any(|hand_in| hand_in.is_vouched_for) {
                self.unsettled[at].get_or_insert(why);
            }
        }
    }
}
