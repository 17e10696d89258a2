//! The small edits that may undo a slip. This file has those of whole statements.

use std::collections::HashSet;
use std::ops::Range;

use itertools::Itertools;

use super::Clues;
use super::terms::{MOST_TOKENS, Term, Terms, Typed};
use crate::lang::Kind;
use crate::scan::{Function, Outline, Role, Site};

/// These keep the work small for any source.
const MOST_SITES: usize = 400;
const LONGEST_SITE: usize = 1500;
const MOST_EDITS: usize = 20_000;

/// How often beginners make the slip that an edit undoes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Odds {
    Common,
    Occasional,
    Rare,
}

#[derive(Debug, Clone)]
pub struct Edit {
    pub site: Site,
    /// The site's new text.
    pub text: String,
    /// Where in the source the change begins.
    pub offset: usize,
    pub odds: Odds,
}

pub struct Editor<'a> {
    pub outline: &'a Outline<'a>,
    pub terms: Terms<'a>,
    pub clues: &'a Clues,
    /// The smallest site around what is being edited, and the variables that are in scope there.
    pub site: Site,
    pub variables: Vec<Term>,
    edits: Vec<Edit>,
}

/// The edits of these sites, with the likeliest first.
pub fn edits(outline: &Outline<'_>, sites: &[Site], clues: &Clues) -> Vec<Edit> {
    let (terms, site) = (Terms::of(outline), Site::gap(0));
    let mut editor =
        Editor { outline, terms, clues, site, variables: Vec::new(), edits: Vec::new() };
    for site in sites.iter().take(MOST_SITES) {
        editor.whole(site);
    }
    let (mut edits, mut seen) = (editor.edits, HashSet::new());
    edits.sort_by_key(|edit| edit.odds);
    edits.retain(|edit| seen.insert((edit.site.tokens.clone(), edit.text.clone())));
    edits
}

impl<'a> Editor<'a> {
    pub fn text(&self, tokens: &Range<usize>) -> &'a str {
        self.outline.text_of(tokens.clone())
    }

    /// Notes one edit that makes all of these changes within the site. They must be in order.
    pub fn change(&mut self, odds: Odds, changes: &[(Range<usize>, &str)]) {
        let span = self.outline.span_of(self.site.tokens.clone());
        let mut text = self.text(&self.site.tokens).to_owned();
        let mut offset = span.end;
        for (tokens, new) in changes.iter().rev() {
            let old = self.outline.span_of(tokens.clone());
            if old.start < span.start || old.end > offset {
                return;
            }
            text.replace_range(old.start - span.start..old.end - span.start, new);
            offset = old.start;
        }
        if text != self.text(&self.site.tokens) && self.edits.len() < MOST_EDITS {
            self.edits.push(Edit { site: self.site.clone(), text, offset, odds });
        }
    }

    /// Notes an edit for each of the texts.
    pub fn replace<T: AsRef<str>>(
        &mut self,
        odds: Odds,
        tokens: &Range<usize>,
        texts: impl IntoIterator<Item = T>,
    ) {
        texts.into_iter().for_each(|text| self.change(odds, &[(tokens.clone(), text.as_ref())]));
    }

    pub fn swap(&mut self, odds: Odds, first: &Range<usize>, second: &Range<usize>) {
        self.change(
            odds,
            &[(first.clone(), self.text(second)), (second.clone(), self.text(first))],
        );
    }

    /// Whether the site is small enough to edit.
    fn enter(&mut self, site: Site) -> bool {
        let is_small =
            site.tokens.len() <= MOST_TOKENS && self.text(&site.tokens).len() <= LONGEST_SITE;
        self.variables = self.terms.variables_at(site.tokens.start);
        self.site = site;
        is_small
    }

    fn whole(&mut self, site: &Site) {
        if !self.enter(site.clone()) {
            return;
        }
        let tokens = &site.tokens;
        match &site.role {
            Role::Statement if tokens.is_empty() => return self.in_block(tokens.start),
            Role::Statement => self.statement(tokens),
            Role::Condition => {
                self.replace(Odds::Rare, tokens, ["true", "false"]);
                self.expression(tokens.clone(), &Typed::of_kind(Kind::Truth));
            }
            Role::Value(name) => self.expression(tokens.clone(), &self.terms.named(name.clone())),
        }
        self.throughout(tokens);
    }

    /// A slip may be made twice in one statement: with a number, or with which variable is which.
    pub fn throughout(&mut self, tokens: &Range<usize>) {
        let words = tokens.clone().map(|at| (self.text(&(at..at + 1)), at)).into_group_map();
        let words = words.into_iter().sorted_by_key(|(_, places)| places[0]).collect_vec();
        let mut changes: Vec<Vec<(usize, String)>> = Vec::new();
        let all = |places: &[usize], new: &str| {
            places.iter().map(|&at| (at, new.to_owned())).collect_vec()
        };
        for (word, places) in words.iter().filter(|(_, places)| places.len() > 1) {
            let near = word
                .parse::<u32>()
                .into_iter()
                .flat_map(|old| [old.checked_sub(1), old.checked_add(1)]);
            changes.extend(near.flatten().map(|new| all(places, &new.to_string())));
        }
        let variables =
            words.iter().filter_map(|word| Some((word, self.terms.variable(word.1[0])?)));
        for [((one, here), ours), ((other, there), theirs)] in variables.array_combinations() {
            if ours.fits(theirs) {
                changes.push([all(here, other), all(there, one)].concat());
            }
        }
        for each in changes {
            let in_order = each.iter().sorted().map(|(at, new)| (*at..at + 1, new.as_str()));
            self.change(Odds::Occasional, &in_order.collect_vec());
        }
    }

    fn statement(&mut self, whole: &Range<usize>) {
        let tokens = &self.outline.tokens;
        let bare = whole.start..whole.end - usize::from(tokens.is(whole.end - 1, ";"));
        let (text, open) = (self.text(&bare), tokens.partner(bare.end.saturating_sub(1)));
        self.expression(bare.clone(), &Typed::default());
        self.replace(Odds::Rare, whole, ["{}"]);
        let Some(owner) = self.outline.owner(whole.start) else { return };
        let result = self.terms.declared(owner.at);
        // A `return` that was forgotten. The last statement needs none, and one elsewhere would cut code off.
        let ends_a_branch = whole.end < owner.body.end
            && matches!(tokens.text(whole.end), "}" | "else" | ",")
            || self.outline.begins_bare_body(whole.start);
        if result.name.is_none() && ends_a_branch {
            self.replace(Odds::Common, whole, [format!("{{ {text}; return; }}")]);
        }
        let assigns = bare
            .clone()
            .any(|at| tokens.is(at, "=") && tokens.opener(at) == tokens.opener(bare.start));
        let called = self.terms.callee(open).map(|callee| self.terms.declared(callee.at));
        let dropped = called.or_else(|| {
            // A method of a string gives a new one, unless it adds to it.
            let adds = tokens.text(bare.start + 2).starts_with("push");
            self.terms
                .variable(bare.start)
                .filter(|typed| typed.kind == Kind::Text && !adds)
                .cloned()
        });
        let Some(dropped) = dropped.filter(|typed| typed.name.is_some() && !assigns) else {
            return;
        };
        if dropped == result {
            self.replace(Odds::Common, whole, [format!("{{ return {text}; }}")]);
        }
        let kept = self.variables.iter().filter(|each| each.typed == dropped);
        let signs: &[&str] = if dropped.kind == Kind::Whole { &["=", "+="] } else { &["="] };
        let kept = kept
            .cartesian_product(signs)
            .map(|(each, sign)| format!("{{ {} {sign} {text}; }}", each.text));
        let passed_on = (dropped == result && result.kind == Kind::Truth)
            .then(|| format!("{{ if ({text}) {{ return true; }} }}"));
        self.replace(Odds::Occasional, whole, kept.chain(passed_on).collect_vec());
    }

    /// The edits of the statements from the gap at `start` to the end of its block, and of their blocks.
    fn in_block(&mut self, start: usize) {
        let (outline, tokens) = (self.outline, &self.outline.tokens);
        let Some(owner) = outline.owner(start).filter(|owner| owner.body.start == start) else {
            return;
        };
        let statements = owner.body.clone().filter_map(|at| outline.statement_at(at));
        for statement in statements.take(MOST_SITES).collect_vec() {
            let lines = outline.line_of(statement.start)..=outline.line_of(statement.end - 1);
            let is_where_it_fails = self.clues.crash_line.is_some_and(|line| lines.contains(&line));
            let is_first = statement.start == start && self.clues.may_lack_base_case;
            if (is_first || is_where_it_fails) && !tokens.is(statement.start, "case") {
                self.guards(owner, statement.start);
            }
            let next = outline.statement_at(statement.end);
            let movable = |each: &Range<usize>| self.can_move(each, owner);
            if let Some(next) = next.filter(|next| movable(&statement) && movable(next))
                && self.enter(Site { tokens: statement.start..next.end, role: Role::Statement })
            {
                self.swap(Odds::Rare, &statement, &next);
            }
        }
    }

    /// A declaration, a jump and a block's value must stay where they are.
    fn can_move(&self, statement: &Range<usize>, owner: &Function) -> bool {
        let (tokens, Range { start, end }) = (&self.outline.tokens, statement.clone());
        let may_be_value = !tokens.is(end - 1, ";")
            && tokens.is(end, "}")
            && self.terms.declared(owner.at).name.is_some();
        let has_jump = (start..end)
            .take(MOST_TOKENS)
            .any(|at| matches!(tokens.text(at), "break" | "continue" | "case"));
        let declares =
            self.outline.source.language.locals(tokens, start).is_some_and(|all| !all.is_empty());
        !(may_be_value
            || has_jump
            || declares
            || matches!(tokens.text(start), "return" | "throw" | "fn" | "default"))
    }

    /// A base case that is missing before the statement at `at`.
    fn guards(&mut self, owner: &Function, at: usize) {
        self.enter(Site::gap(at));
        let result = self.terms.declared(owner.at);
        let mut values =
            if result.name.is_some() { self.constants(&result) } else { vec![String::new()] };
        let fitting = self.variables.iter().filter(|each| each.typed == result);
        values.extend(fitting.map(|each| each.text.clone()));
        for (test, value) in self.terms.tests(&self.variables).iter().cartesian_product(&values) {
            self.replace(Odds::Rare, &(at..at), [format!("if ({test}) {{ return {value}; }} ")]);
        }
    }

    /// What a base case usually gives.
    pub fn constants(&self, typed: &Typed) -> Vec<String> {
        let is_signed = !typed.name.as_ref().is_some_and(|name| name.starts_with('u'));
        let empty =
            typed.name.as_ref().and_then(|name| self.outline.source.language.empty_value(name));
        let usual = match typed.kind {
            Kind::Whole if is_signed => &["0", "1", "-1"][..],
            Kind::Whole => &["0", "1"],
            Kind::Float => &["0.0", "1.0"],
            Kind::Truth => &["true", "false"],
            Kind::Letter | Kind::Text | Kind::Other => empty.as_slice(),
        };
        usual.iter().map(|&text| text.to_owned()).collect()
    }
}
