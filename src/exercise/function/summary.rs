//! Tells the instructor what the assignment asks of students, since most of that was inferred.

use std::ops::Range;

use itertools::Itertools;

use super::answer::{PANIC, Part};
use super::checker::describe;
use super::examine::loops_in;
use super::inputs::indexes;
use super::new_cases::Chosen;
use super::preconditions::throw_at;
use super::setup::Setup;
use super::starter::must_keep_arguments;
use super::table::{Row, Table};
use super::tabulate::Seen;
use crate::exercise::Rule;
use crate::scan::Outline;
use crate::text::{count, listed, one_line, shorten};
use crate::value::{Type, Value};

const MOST_UNREACHED: usize = 5;

pub struct Summary<'a> {
    pub setup: &'a Setup,
    pub table: &'a Table,
    pub seen: &'a [Seen],
    pub chosen: &'a Chosen,
}

impl Summary<'_> {
    pub fn lines(&self) -> Vec<String> {
        let (setup, mut lines) = (self.setup, Vec::new());
        let outline = Outline::of(&setup.references[0]);
        for function in 0..setup.functions.len() {
            let ranges = Some(setup.ranges(function).join(" ")).filter(|ranges| !ranges.is_empty());
            let from = ranges.map(|ranges| format!(", from {ranges}")).unwrap_or_default();
            let inputs = count(self.table.sweep_of(function).count(), "input");
            lines.push(format!("`{}`: {inputs}{from}.", setup.functions[function].declared.name));
            let rest = [
                self.on_inputs(function, &outline),
                vec![self.compared(function), self.required(function, &outline)],
                (0..setup.references.len())
                    .flat_map(|at| self.ungraded_throws(function, at))
                    .collect(),
                self.weaknesses(function),
            ];
            lines.extend(rest.into_iter().flatten().map(|line| format!("  {line}")));
        }
        for declarations in
            setup.interface.by_language.iter().filter(|each| each.own_types.given.is_empty())
        {
            let types = declarations
                .own_types
                .definitions
                .iter()
                .map(|each| format!("`{}`", each.name))
                .collect_vec();
            lines.extend((!types.is_empty()).then(|| {
                format!(
                    "Students who write {} get {} with their starter.",
                    declarations.language,
                    listed(&types, "and")
                )
            }));
        }
        lines.extend(setup.checkers.iter().map(|checker| {
            format!(
                "Students' projects get the checker {}, so it must not give the solution away.",
                checker.source.name
            )
        }));
        lines.extend(self.chosen.proof.iter().map(|proof| {
            format!(
                "The cases were proved with {}, made from the reference.",
                count(proof.tried, "wrong solver")
            )
        }));
        let fault = self.table.header.fault.iter();
        lines.extend(fault.map(|fault| {
            format!("fault: {fault}. Mend that, and run `gretel assignment expect`.")
        }));
        lines
    }

    fn on_inputs(&self, function: usize, outline: &Outline<'_>) -> Vec<String> {
        let (own, Seen { dropped, untried, .. }) =
            (&self.setup.functions[function], &self.seen[function]);
        let name = |at: usize| &own.declared.parameters[at].name;
        let indexes =
            indexes(own.declared, &outline.tokens, &self.setup.tokens_of(function, outline));
        let mut lines = Vec::new();
        for index in indexes {
            let (place, within) = (name(index.parameter), name(index.within));
            let goes_past = |row: &Row| {
                let arguments = &row.input.arguments;
                row.answer.thrown.is_none()
                    && arguments[index.parameter].number()
                        > arguments[index.within].length().unwrap_or(0) as f64
            };
            if own.inputs.is_linked(index.parameter, "") {
                lines.push(format!("`{place}` is taken to be a place in `{within}`."));
            } else if index.last.ends_with(".len")
                && self.table.sweep_of(function).any(|row| goes_past(row))
            {
                lines.push(format!(
                    "`{place}` runs past the end of `{within}`, and students must answer there too. \
                     Did you mean {place}=0..{}?",
                    index.last
                ));
            }
        }
        lines.extend(self.other_parameters(function, outline).map(|name| {
            format!("`{name}` has a default, so it is no input, and students need not have it.")
        }));
        for (at, each) in own.declared.parameters.iter().enumerate() {
            let Type::Tree(trees) = &each.typed.kind else { continue };
            lines.extend(trees.form.size_at.map(|_| {
                format!(
                    "The size in each node of `{}` is taken to count that node and all below it.",
                    each.name
                )
            }));
            lines.extend((trees.can_be_searched() && !own.inputs.has_word(at, "bst")).then(|| {
                format!("`{0}` may be any binary tree. If the task is about search trees, give {0}=bst.", each.name)
            }));
        }
        lines.extend(dropped.first().map(|first| {
            format!(
                "Dropped {} that the reference has no answer to. For example, {first}.",
                count(dropped.len(), "input")
            )
        }));
        lines.extend((*untried > 0).then(|| {
            format!(
                "Left out {}, as the reference is slow or its answers long. \
                 Narrower ranges would be covered better.",
                count(*untried, "more input")
            )
        }));
        lines
    }

    /// The names of the reference's parameters that have a default.
    fn other_parameters<'o>(
        &self,
        function: usize,
        outline: &'o Outline<'_>,
    ) -> impl Iterator<Item = &'o str> + use<'o> {
        let own = self.setup.interface.locate(function, outline).map(|at| &outline.functions[at]);
        let parameters = own.into_iter().flat_map(|own| own.parameters.iter().flatten());
        let has_default = |each: &&Range<usize>| {
            outline.tokens.seek(each.start, &["="]).is_some_and(|sign| each.contains(&sign))
        };
        parameters.filter(has_default).map(|each| outline.tokens.text(each.start))
    }

    fn compared(&self, function: usize) -> String {
        let (own, table) = (&self.setup.functions[function], self.table);
        let parts = own.graded_values(table.sweep_of(function).map(AsRef::as_ref)).into_iter();
        let words = parts.chain(table.prints(function).then_some(Part::Printed)).map(|part| {
            let manner = match part {
                _ if table.checked(function).contains(&part) => ", by the checker",
                Part::Result | Part::Printed if own.comparison.any_order => ", in any order",
                _ => "",
            };
            describe(part, own.declared) + manner
        });
        let thrown = table.thrown(function).into_iter().map(|name| match name {
            PANIC => "whether it panics".to_owned(),
            _ => format!("whether it {}s {name}", own.declared.language.dialect().throw),
        });
        let mut languages = self.setup.interface.by_language.iter().map(|each| each.language);
        let kept = languages
            .any(|language| must_keep_arguments(self.setup, table, function, language))
            .then(|| {
                format!(
                    "that its {}arguments stay as they were",
                    if own.scratch.is_empty() { "" } else { "other " }
                )
            });
        let scratch = (!own.scratch.is_empty()).then(|| {
            format!(
                " Not compared: `{}` afterwards, which is scratch to the reference.",
                own.scratch_names().join("` and `")
            )
        });
        format!(
            "Compared: {}.{}",
            words.chain(thrown).chain(kept).join("; "),
            scratch.unwrap_or_default()
        )
    }

    fn required(&self, function: usize, outline: &Outline<'_>) -> String {
        let (own, is_on) =
            (&self.setup.functions[function], |rule| self.setup.rules.contains(&rule));
        let bars_loops = !own.may_loop && is_on(Rule::NoLoops);
        let budget = own.call_budget.filter(|_| is_on(Rule::TooManyCalls));
        let duties = [
            (own.must_recurse && is_on(Rule::MustRecurse)).then(|| "recursion".to_owned()),
            bars_loops.then(|| "no loops".to_owned()),
            budget.map(|budget| format!("at most about {} times the reference's calls", budget.0)),
            (!own.forbid.is_empty() && is_on(Rule::ForbiddenWords))
                .then(|| format!("no `{}`", own.forbid.join("` or `"))),
        ];
        let duties = duties.into_iter().flatten().collect_vec();
        let duties = if duties.is_empty() {
            "only the right answers".to_owned()
        } else {
            listed(&duties, "and")
        };
        let freedom = match loops_in(outline, function, self.setup, self.table)
            .first()
            .and_then(|found| found.line)
        {
            _ if bars_loops => String::new(),
            Some(line) => format!(" Loops are allowed, and the reference has one on line {line}."),
            None => " Loops are allowed.".to_owned(),
        };
        format!("Required: {duties}.{freedom}")
    }

    fn ungraded_throws(&self, function: usize, reference: usize) -> Vec<String> {
        // The lines that throw are known only for the first reference, and the others agree with it.
        if reference > 0 && !self.table.thrown(function).is_empty() {
            return Vec::new();
        }
        let outline = &Outline::of(&self.setup.references[reference]);
        let file = if self.setup.references.len() > 1 {
            format!(" of {}", outline.source.name)
        } else {
            String::new()
        };
        let (tokens, throws) = (&outline.tokens, &self.setup.functions[function].throws);
        let ungraded = |at: usize| {
            let throw = throw_at(tokens, at).filter(|_| !tokens.is(at, "unreachable"))?;
            let (word, name) = match tokens.text(at) {
                PANIC => ("panic!", Some(PANIC)),
                _ => {
                    let after = tokens.seek(at, &["(", ";"]).filter(|&after| {
                        tokens.is(at + 1, "new")
                            || tokens.before(after, 1).starts_with(char::is_uppercase)
                    });
                    (outline.text_of(at..at + 1), after.map(|after| tokens.before(after, 1)))
                }
            };
            let (line, last) = (outline.line_of(at), outline.line_of(throw.end - 1));
            if reference == 0
                && self.seen[function].throwing_lines.range(line..=last).next().is_some()
            {
                None
            } else if throws.iter().any(|listed| name == Some(listed) || name == Some(PANIC)) {
                Some(format!(
                    "No input reaches the `{word}` on line {line}{file}, so it is not graded. Other ranges may reach it."
                ))
            } else {
                let advice = name.filter(|&name| name != "AssertionError").map(|name| {
                    format!(" To grade it, use `--throws {name}`, or `throws` in gretel.toml.")
                });
                Some(format!(
                    "The `{word}` on line {line}{file} is not graded.{}",
                    advice.unwrap_or_default()
                ))
            }
        };
        self.setup.tokens_of(function, outline).into_iter().filter_map(ungraded).collect()
    }

    /// What a wrong solver could get away with.
    fn weaknesses(&self, function: usize) -> Vec<String> {
        let unreached = self.chosen.proof.iter().flat_map(|proof| &proof.unreached);
        let unreached =
            unreached.filter(|(own, _)| *own == function).map(|(_, place)| place).collect_vec();
        let mut lines = unreached
            .iter()
            .take(MOST_UNREACHED)
            .map(|place| format!("No input reaches {place}."))
            .collect_vec();
        lines.extend((unreached.len() > MOST_UNREACHED).then(|| {
            format!(
                "Nor does any reach {}.",
                count(unreached.len() - MOST_UNREACHED, "further statement")
            )
        }));
        for (_, guess) in self.chosen.guesses.iter().filter(|(own, _)| *own == function) {
            lines.push(format!(
                "Other answers are so rare that a solver which always {} passes most cases. \
                 Other ranges may help.",
                one_line(&shorten(guess, 60))
            ));
        }
        let most = self.table.most_calls(function);
        let extent = |row: &Row| {
            let measure =
                |value: &Value| value.length().map_or(value.number().abs(), |length| length as f64);
            row.input.arguments.iter().map(measure).fold(0.0, f64::max)
        };
        let rows = || self.table.sweep_of(function).filter(|row| row.calls > 0);
        let is_toothless = self.setup.functions[function].call_budget.is_some_and(|budget| {
            rows().any(|row| extent(row) > f64::from(most))
                && rows().all(|row| extent(row) <= f64::from(budget.allows(row.calls, most)))
        });
        if is_toothless {
            let words = "The ranges are so narrow that a call for each item or unit is within \
                         the budget. Widen them.";
            lines.push(words.to_owned());
        }
        lines
    }
}
