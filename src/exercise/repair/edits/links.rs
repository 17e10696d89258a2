//! The edits of code that follows links: the wrong one, one too many or too few, a lost one, and tests for `null`.

use std::ops::Range;

use itertools::Itertools;

use super::super::terms::Typed;
use super::{Editor, Odds};
use crate::lang::ANY_NODE;
use crate::scan::Site;

/// No more are tried in the place of one.
const MOST_NODES: usize = 20;

impl Editor<'_> {
    /// The links that a variable of this type has, in a language in which it may be `null`.
    pub(super) fn links_of(&self, typed: &Typed) -> Vec<&str> {
        let name = typed.name.as_deref().and_then(|name| name.split('<').next());
        let own = self.clues.links.iter().filter(|[owner, _]| {
            name == Some(ANY_NODE) || name == Some(owner) && self.language().has_null()
        });
        own.map(|[_, link]| link.as_str()).collect()
    }

    pub(super) fn is_link(&self, at: usize) -> bool {
        let tokens = &self.outline.tokens;
        tokens.is_member(at) && self.clues.links.iter().any(|[_, link]| tokens.is(at, link))
    }

    /// Each variable that holds a node, and each link of one.
    fn nodes(&self) -> Vec<String> {
        let with_links = |name: &str, links: Vec<&str>| {
            let own = (!links.is_empty()).then(|| name.to_owned());
            own.into_iter().chain(links.iter().map(|link| format!("{name}.{link}"))).collect_vec()
        };
        self.variables
            .iter()
            .flat_map(|each| with_links(&each.text, self.links_of(&each.typed)))
            .collect()
    }

    /// The tests that a base case usually makes of the variables.
    pub(super) fn tests(&self) -> Vec<String> {
        let none = self.language().dialect().none;
        let for_null = self.nodes().into_iter().map(|node| format!("{node} == {none}"));
        self.terms.tests(&self.variables).into_iter().chain(for_null).collect()
    }

    pub(super) fn follow_links(&mut self, operand: &Range<usize>) {
        let (tokens, Range { start, end }, clues) =
            (&self.outline.tokens, operand.clone(), self.clues);
        for at in tokens
            .siblings(start)
            .take_while(|&at| at < end)
            .filter(|&at| self.is_link(at))
            .collect_vec()
        {
            self.replace(Odds::Common, &(at..at + 1), clues.links.iter().map(|[_, link]| link));
            self.replace(Odds::Occasional, &(at - 1..at + 1), [""]);
        }
        let links =
            self.terms.variable(start).map(|typed| self.links_of(typed)).unwrap_or_default();
        let further =
            links.iter().map(|link| format!("{}.{link}", tokens.text(start))).collect_vec();
        let none = self.language().dialect().none;
        let is_node = self.text(operand) == none
            || self.is_link(end - 1)
            || !links.is_empty() && operand.len() == 1;
        self.replace(Odds::Occasional, &(start..start + 1), further);
        if is_node && !clues.links.is_empty() {
            // A variable that a pattern binds has no known type, but the links that the function follows show it.
            let body = self.outline.owner(start).into_iter().flat_map(|owner| owner.body.clone());
            let followed =
                body.filter(|&at| self.is_link(at) && self.terms.variable(at - 2).is_some());
            let others =
                followed.map(|at| self.text(&(at - 2..at + 1)).to_owned()).chain(self.nodes());
            self.replace(
                Odds::Rare,
                operand,
                others.chain([none.to_owned()]).unique().take(MOST_NODES).collect_vec(),
            );
        }
    }

    /// A `head.next = null;` that is missing before the statement at `at`.
    pub(super) fn cut_link(&mut self, at: usize) {
        self.enter(Site::gap(at));
        let (outline, language) = (self.outline, self.language());
        let links = self.nodes().into_iter().filter(|node| node.contains('.'));
        let cut = |link| format!("{link} = {}", language.dialect().none);
        let cuts = links.map(|link| language.put_before(outline, at, &cut(link)));
        self.replace(Odds::Rare, &(at..at), cuts);
    }

    /// `insert(root.left, x);` may lack the `root.left =` before it.
    pub(super) fn relink(&mut self, statement: &Range<usize>, call: &str, open: usize) {
        let arguments = self.outline.tokens.arguments(open).into_iter();
        let links =
            arguments.filter(|each| self.is_link(each.end - 1)).map(|each| self.text(&each));
        self.replace(
            Odds::Common,
            statement,
            links.map(|link| self.language().block(&[&format!("{link} = {call}")])).collect_vec(),
        );
    }
}
