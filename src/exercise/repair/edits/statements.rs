//! The edits of whole statements: a lost `return`, a dropped result, their order, and a missing base case.

use std::ops::Range;

use itertools::Itertools;

use super::super::terms::{MOST_TOKENS, Typed};
use super::{Editor, Odds};
use crate::exercise::repair::expression::{Parts, parts};
use crate::lang::Kind;
use crate::scan::{Function, Role, Site};

impl Editor<'_> {
    pub(super) fn statement(&mut self, whole: &Range<usize>) {
        let (tokens, language) = (&self.outline.tokens, self.language());
        let bare = whole.start..whole.end - usize::from(tokens.is(whole.end - 1, ";"));
        let (text, open) = (self.text(&bare), tokens.partner(bare.end.saturating_sub(1)));
        // Were such a variable left unset, the compiler would blame the statement that reads it.
        if self.terms.starts_unset(bare.start) && tokens.is(bare.start + 1, "=") {
            let typed = self.terms.variable(bare.start).cloned().unwrap_or_default();
            return self.expression(bare.start + 2..bare.end, &typed);
        }
        self.expression(bare.clone(), &Typed::default());
        self.replace(Odds::Unlikely, whole, [language.block(&[])]);
        let Some(owner) = self.outline.owner(whole.start) else { return };
        let result = self.terms.declared(owner.at);
        // A `return` that was forgotten. The last statement needs none, and one elsewhere would cut code off.
        let ends_a_branch = whole.end < owner.body.end
            && matches!(tokens.text(whole.end), "}" | "else" | ",")
            || self.outline.begins_bare_body(whole.start);
        if result.name.is_none() && ends_a_branch {
            self.replace(Odds::Common, whole, [language.block(&[text, "return"])]);
        }
        let assigns = matches!(parts(self.outline, bare.clone()), Parts::Chain(_, signs) if signs[0].precedence == 1);
        if language.dialect().may_lack_return && result.name.is_some() && !assigns {
            self.replace(Odds::Common, whole, [format!("return {text}")]);
        }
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
        self.relink(whole, text, open);
        if dropped == result {
            self.replace(Odds::Common, whole, [language.block(&[&format!("return {text}")])]);
        }
        let kept = self.variables.iter().filter(|each| each.typed.fits(&dropped));
        let signs: &[&str] = if dropped.kind == Kind::Whole { &["=", "+="] } else { &["="] };
        let kept = kept
            .cartesian_product(signs)
            .map(|(each, sign)| language.block(&[&format!("{} {sign} {text}", each.text)]));
        let passed_on = (dropped == result && result.kind == Kind::Truth).then(|| {
            language.block(&[
                &language.guard(text, &format!("return {}", language.dialect().truths[0]))
            ])
        });
        self.replace(Odds::Occasional, whole, kept.chain(passed_on).collect_vec());
    }

    /// If the gap at `start` begins a function: the edits between that function's statements.
    pub(super) fn between_statements(&mut self, start: usize) {
        let (outline, tokens) = (self.outline, &self.outline.tokens);
        let Some(owner) = outline.owner(start).filter(|owner| owner.body.start == start) else {
            return;
        };
        let statements = owner.body.clone().filter_map(|at| outline.statement_at(at));
        for statement in statements {
            let lines = outline.line_of(statement.start)..=outline.line_of(statement.end - 1);
            let is_where_it_fails = self.clues.crash_line.is_some_and(|line| lines.contains(&line));
            let is_first = statement.start == start && self.clues.may_lack_base_case;
            if (is_first || is_where_it_fails) && !tokens.is(statement.start, "case") {
                self.guards(owner, statement.start);
            }
            if tokens.is(statement.start, "return") {
                self.cut_link(statement.start);
            } else if self.is_link(statement.end.saturating_sub(2)) {
                self.cut_link(statement.end);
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
        for (test, value) in self.tests().iter().cartesian_product(&values) {
            let guard = self.language().guard(test, &format!("return {value}"));
            self.replace(
                Odds::Rare,
                &(at..at),
                [self.language().put_before(self.outline, at, &guard)],
            );
        }
    }
}
