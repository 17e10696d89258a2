//! Makes a Rust source record its calls, by adding text on the lines where they stand.
//!
//! If the result does not compile, the source is compiled as it stands instead. Nothing is moved into
//! a closure, and no function gets `#[track_caller]`, so borrows and the lines of panics stay as they
//! were. A macro may match on its arguments or print them, so those are left alone.

mod gaps;
mod shown;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use itertools::Itertools;
use proc_macro2::{Span, TokenTree};
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Block, Expr, ExprClosure, FnArg, Ident, Item, Pat, Signature, Stmt};

use super::parse::{result_of, with_syntax_tree};
use crate::contract::Contract;
use crate::scan::{Function, Outline};
use shown::Shown;

/// Where the added text finds its functions.
const CALLS: &str = " ::gretel::harness::calls";
/// Finding where an expression is takes as long as it is. They may come to this many bytes together.
const MOST_MEASURED: usize = 4 << 20;

/// `None` if the record could have gaps in unknown places, which is worse than no record.
pub fn instrument(outline: &Outline<'_>, contract: &Contract) -> Option<String> {
    let (text, tokens) = (outline.source.text.as_str(), &outline.tokens);
    let mut recorder = Recorder {
        text,
        line_ends: text.match_indices('\n').map(|(at, _)| at).collect(),
        has_unseen_exits: ["catch_unwind", "thread", "macro_rules"]
            .iter()
            .any(|word| tokens.contains(&[word])),
        shown: Shown::new(contract),
        ..Recorder::default()
    };
    with_syntax_tree(outline.source, |tree| {
        // A function may come before the alias that it uses.
        let (aliases, others): (Vec<_>, Vec<_>) =
            tree.items.iter().partition(|item| matches!(item, Item::Type(_)));
        aliases.into_iter().chain(others).for_each(|item| recorder.visit_item(item));
    })
    .ok()?;
    let entry =
        |function: &Function| recorder.entries.get(&tokens.span(function.at, function.at).start);
    let before_gaps = gaps::find(outline, contract, |function| entry(function).is_some())?;
    for &entry in Vec::from_iter(before_gaps.into_iter().filter_map(entry)) {
        recorder.insertions[entry].1 += &format!("{CALLS}::cut();");
    }
    (recorder.measured <= MOST_MEASURED).then(|| recorder.apply())
}

#[derive(Default)]
struct Recorder<'a> {
    text: &'a str,
    line_ends: Vec<usize>,
    /// By the offset of each recorded function's name, the insertion that begins its body.
    entries: HashMap<usize, usize>,
    /// Any function may be left by a panic that is caught, or from within a macro of the student's.
    has_unseen_exits: bool,
    shown: Shown,
    /// A number for each name that is declared or called.
    numbers: HashMap<String, usize>,
    /// The numbers of the functions and closures that are recorded.
    recorded: HashSet<usize>,
    /// Each has an offset and a text. One for a call has the callee's number, which must be recorded.
    insertions: Vec<(usize, String, Option<usize>)>,
    measured: usize,
    place: Place,
}

/// What the visit is in the middle of.
#[derive(Default)]
struct Place {
    /// It is not so in a constant or a `const fn`, which may run while compiling.
    runs: bool,
    /// Where the rule begins in the source, if it is a rule of a macro.
    macro_rule: Option<usize>,
    /// What records the function's result, unless its type is inferred.
    returning: Option<&'static str>,
    /// The addresses of the expressions that give the function its result.
    results: HashSet<usize>,
    /// The insertions that record those.
    exits: Vec<usize>,
    /// It may also be left in a way that is not recorded, as by `?`. A guard then ends its call. That
    /// makes it slower to compile and to run, so other functions have none.
    needs_guard: bool,
}

impl Recorder<'_> {
    fn range(&self, span: Span) -> Range<usize> {
        let (Range { start, end }, offset) =
            (span.byte_range(), self.place.macro_rule.unwrap_or(0));
        offset + start..offset + end
    }

    fn measure(&mut self, expression: &Expr) -> Option<Range<usize>> {
        let range = (self.measured <= MOST_MEASURED).then(|| self.range(expression.span()))?;
        self.measured += range.len();
        // An attribute may remove what it stands before.
        self.text.get(range.clone()).is_some_and(|text| !text.starts_with('#')).then_some(range)
    }

    fn line(&self, offset: usize) -> usize {
        1 + self.line_ends.partition_point(|&end| end < offset)
    }

    fn number(&mut self, name: &str) -> usize {
        let fresh = self.numbers.len();
        *self.numbers.entry(name.to_owned()).or_insert(fresh)
    }

    fn insert(&mut self, offset: usize, text: impl Into<String>) {
        self.insertions.push((offset, text.into(), None));
    }

    /// Of two insertions at one offset, the one that was made first comes first.
    fn apply(mut self) -> String {
        self.insertions
            .retain(|(.., callee)| callee.is_none_or(|callee| self.recorded.contains(&callee)));
        self.insertions.sort_by_key(|(offset, ..)| *offset);
        let (mut text, mut done) = (String::new(), 0);
        for (offset, inserted, _) in &self.insertions {
            text.extend([&self.text[done..*offset], inserted]);
            done = *offset;
        }
        text + &self.text[done..]
    }

    fn within(&mut self, place: Place, visit: impl FnOnce(&mut Self)) -> Place {
        let outer = std::mem::replace(&mut self.place, place);
        visit(self);
        std::mem::replace(&mut self.place, outer)
    }

    /// Records the calls of a function or a closure that is declared at `at`, and whose body begins
    /// at `start`.
    fn body(
        &mut self,
        name: &str,
        [at, start]: [usize; 2],
        arguments: String,
        returning: Option<&'static str>,
        visit: impl FnOnce(&mut Self),
    ) {
        let (line, number, entry) = (self.line(at), self.number(name), self.insertions.len());
        self.recorded.insert(number);
        self.insert(
            start,
            format!("let _gretel_is_on ={CALLS}::enter({line},{number},{name:?},&[{arguments}]);"),
        );
        self.entries.insert(at, entry);
        let needs_guard = self.has_unseen_exits || returning.is_none();
        let Place { exits, needs_guard, .. } =
            self.within(Place { runs: true, returning, needs_guard, ..Place::default() }, visit);
        exits.into_iter().for_each(|exit| self.insertions[exit].1 += &format!("{needs_guard},"));
        if needs_guard {
            self.insertions[entry].1 += &format!("let _gretel ={CALLS}::Guard;");
        }
    }

    fn function(&mut self, signature: &Signature, block: &Block) {
        if signature.constness.is_some() || self.place.macro_rule.is_some() {
            let place = Place { macro_rule: self.place.macro_rule, ..Place::default() };
            self.within(place, |this| this.visit_block(block));
            return;
        }
        let arguments = signature.inputs.iter().filter_map(|input| match input {
            FnArg::Typed(input) => Some(self.shown.arguments(&input.pat, Some(&input.ty))),
            FnArg::Receiver(_) => None,
        });
        let (arguments, result) = (arguments.collect(), result_of(signature));
        let (name, inside) = (&signature.ident, self.range(block.brace_token.span.join()));
        let places = [self.range(name.span()).start, inside.start + 1];
        self.body(
            &name.unraw().to_string(),
            places,
            arguments,
            self.shown.returning(result),
            |this| {
                if result.is_some() {
                    this.note_results_of(block);
                }
                this.visit_block(block);
                if result.is_none() {
                    this.insert(inside.end - 1, ";");
                    this.exit(inside.end - 1, inside.end - 1..inside.end - 1, |_| {});
                }
            },
        );
    }

    fn closure(&mut self, name: &str, closure: &ExprClosure) {
        if self.place.macro_rule.is_some() {
            return self.visit_expr(&closure.body);
        }
        // A closure that is not recorded could hide a recursion, so the whole record is given up.
        let Some(body) = self.measure(&closure.body) else { return self.measured = usize::MAX };
        let arguments = closure.inputs.iter().map(|input| match input {
            Pat::Type(input) => self.shown.arguments(&input.pat, Some(&input.ty)),
            _ => self.shown.arguments(input, None),
        });
        let (arguments, at) = (arguments.collect(), self.range(closure.inputs_begin.span).start);
        self.insert(body.start, "{");
        self.body(name, [at, body.start], arguments, None, |this| this.visit_expr(&closure.body));
        self.insert(body.end, "}");
    }

    /// Records a return from the line of `at`, whose `value` may be empty.
    fn exit(&mut self, at: usize, value: Range<usize>, visit: impl FnOnce(&mut Self)) {
        let Some(returning) = self.place.returning else { return visit(self) };
        self.place.exits.push(self.insertions.len());
        self.insert(value.start, format!("{CALLS}::{returning}({},", self.line(at)));
        visit(self);
        self.insert(value.end, if value.is_empty() { "())" } else { ")" });
    }

    fn note_results_of(&mut self, block: &Block) {
        match block.stmts.last() {
            Some(Stmt::Expr(last, None)) => self.note_results(last),
            Some(Stmt::Expr(_, Some(_))) => {}
            Some(Stmt::Macro(last)) if last.semi_token.is_some() => {}
            _ => self.place.needs_guard = true,
        }
    }

    /// Notes the expression, or else the last one in each of its branches.
    fn note_results(&mut self, expression: &Expr) {
        match expression {
            Expr::If(choice) => {
                self.note_results_of(&choice.then_branch);
                choice.else_branch.iter().for_each(|(_, branch)| self.note_results(branch));
            }
            Expr::Match(choice) => choice.arms.iter().for_each(|arm| self.note_results(&arm.body)),
            Expr::Block(inner) if inner.label.is_none() => self.note_results_of(&inner.block),
            Expr::Return(_) => {}
            // A macro may expand to statements.
            Expr::Block(_) | Expr::Loop(_) | Expr::While(_) | Expr::ForLoop(_) | Expr::Macro(_) => {
                self.place.needs_guard = true
            }
            _ => drop(self.place.results.insert(std::ptr::from_ref(expression).addr())),
        }
    }

    /// Turns `f(x)` into `(calling(…), f(x)).1`. Unlike a block, a tuple does not shorten the life of
    /// a temporary.
    fn call(&mut self, name: &Ident, call: &Expr) {
        let Some(range) = self.measure(call) else { return visit::visit_expr(self, call) };
        let (line, number) =
            (self.line(self.range(name.span()).start), self.number(&name.unraw().to_string()));
        let calling = match self.place.macro_rule {
            // This is the line that uses the macro.
            Some(_) => format!("({CALLS}::calling(::core::line!(),{number}),"),
            None => format!("(if _gretel_is_on {{{CALLS}::calling({line},{number})}},"),
        };
        self.insertions.push((range.start, calling, Some(number)));
        visit::visit_expr(self, call);
        self.insertions.push((range.end, ").1".to_owned(), Some(number)));
    }

    /// With `_` for each `$`, most rules of a macro can be read as plain code.
    fn macro_rules(&mut self, rules: &syn::Macro) {
        for (arrow, body) in rules.tokens.clone().into_iter().tuple_windows() {
            let range = self.range(body.span());
            if matches!(arrow, TokenTree::Punct(sign) if sign.as_char() == '>')
                && let Some(inside) = self.text.get(range.start + 1..range.end - 1)
                && let Ok(block) = syn::parse_str(&format!("{{{}}}", inside.replace('$', "_")))
            {
                let place = Place { macro_rule: Some(range.start), ..Place::default() };
                self.within(place, |this| this.visit_block(&block));
            }
        }
    }
}

impl Visit<'_> for Recorder<'_> {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Type(alias) => self.shown.learn(alias),
            Item::Macro(rules) if rules.ident.is_some() && self.place.macro_rule.is_none() => {
                self.macro_rules(&rules.mac)
            }
            _ => {
                let place = Place { macro_rule: self.place.macro_rule, ..Place::default() };
                self.within(place, |this| visit::visit_item(this, item));
            }
        }
    }

    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        self.function(&function.sig, &function.block);
    }

    fn visit_impl_item_fn(&mut self, function: &syn::ImplItemFn) {
        self.function(&function.sig, &function.block);
    }

    fn visit_trait_item_fn(&mut self, function: &syn::TraitItemFn) {
        function.default.iter().for_each(|block| self.function(&function.sig, block));
    }

    fn visit_local(&mut self, local: &syn::Local) {
        match (&local.pat, local.init.as_ref().map(|init| &*init.expr)) {
            (Pat::Ident(name), Some(Expr::Closure(closure))) => {
                self.closure(&name.ident.to_string(), closure)
            }
            _ => visit::visit_local(self, local),
        }
    }

    fn visit_macro(&mut self, used: &syn::Macro) {
        let text = self.text.get(self.range(used.delimiter.span().join())).unwrap_or_default();
        // In `{:?}` there is no way out.
        self.place.needs_guard |= text.contains("return") || text.replace(":?", "").contains('?');
    }

    fn visit_expr(&mut self, expression: &Expr) {
        if self.place.results.remove(&std::ptr::from_ref(expression).addr()) {
            match self.measure(expression) {
                Some(value) => {
                    return self.exit(value.start, value, |this| this.visit_expr(expression));
                }
                None => self.place.needs_guard = true,
            }
        }
        let may_call = self.place.runs || self.place.macro_rule.is_some();
        match expression {
            Expr::Closure(closure) => return self.closure("closure", closure),
            Expr::MethodCall(call) if may_call => return self.call(&call.method, expression),
            Expr::Call(call) if may_call => {
                if let Expr::Path(path) = &*call.func
                    && let Some(last) = path.path.segments.last()
                {
                    return self.call(&last.ident, expression);
                }
            }
            Expr::Return(leaving) => {
                let word = self.range(leaving.return_token.span);
                match leaving
                    .expr
                    .as_ref()
                    .map_or(Some(word.end..word.end), |value| self.measure(value))
                {
                    Some(value) => {
                        return self
                            .exit(word.start, value, |this| visit::visit_expr(this, expression));
                    }
                    None => self.place.needs_guard = true,
                }
            }
            Expr::Try(_) => self.place.needs_guard = true,
            _ => {}
        }
        visit::visit_expr(self, expression);
    }
}
