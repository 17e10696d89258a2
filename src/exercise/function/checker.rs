//! Reads a checker: the instructor's function that says whether an answer is right, where several are.
//!
//! It takes the arguments as they were before the call, then the reference's answer, then the student's.

use itertools::Itertools;

use super::answer::Part;
use super::interface::{contract, one_of};
use super::setup::Setup;
use crate::contract::{Author, Contract, Declaration, Declarations, Interface};
use crate::error::{Result, ensure, refuse};
use crate::files;
use crate::lang::Language;
use crate::scan::{Outline, Source};
use crate::text::listed;
use crate::value::Type;

#[derive(Clone)]
pub struct Checker {
    pub source: Source,
    /// It has the checker's own functions.
    pub interface: &'static Interface,
    pub contract: &'static Contract,
    /// For each of those, the graded function that it checks.
    graded: Vec<usize>,
}

impl Checker {
    /// Which of its own functions checks this one, and that one's declaration.
    pub fn own(&self, function: usize) -> Option<(usize, &'static Declaration)> {
        let own = self.graded.iter().position(|&graded| graded == function)?;
        Some((own, &self.interface.functions()[own]))
    }
}

impl Setup {
    pub fn add_checker(&mut self, mut source: Source) -> Result<()> {
        // Students get it, and its folder is none of their business.
        source.name = files::name(source.name.as_ref());
        let (file, language, interface) = (&source.name, source.language, self.interface);
        let leaks = self.references.iter().any(|own| source.text.contains(own.text.trim()));
        ensure!(
            !leaks,
            "the checker {file} holds the reference, and students get the checker. Put it in a file of its own"
        );
        let is_graded = |name: &str| interface.function_named(name).is_some();
        let own_types = interface.by_language.iter().find(|each| each.language == language);
        let own_types = own_types.map(|each| each.own_types.clone()).unwrap_or_default();
        let (owner, found) =
            language.read_checker(&Outline::of(&source), &own_types, &is_graded)?;
        let names = one_of(interface.by_language[0].names());
        ensure!(!found.is_empty(), "the checker {file} has no function named {names}");
        let (mut functions, mut graded) = (Vec::new(), Vec::new());
        for (name, declared) in found {
            let (declared, function) = (declared?, interface.function_named(&name).unwrap_or(0));
            let wanted = &interface.functions()[function];
            let (arguments, answers) = declared
                .parameters
                .split_at(wanted.parameters.len().min(declared.parameters.len()));
            let is_test = declared
                .result
                .as_ref()
                .is_some_and(|result| matches!(result.kind, Type::Boolean(_)));
            ensure!(
                is_test && wanted.takes(arguments) && !answers.is_empty() && answers.len() % 2 == 0,
                "in the checker {file}, `{}` must take the arguments of `{}`, then the reference's answer, then the student's, \
                 and return a boolean. Students get this file, so keep your solution out of it",
                declared.header,
                wanted.header
            );
            let is_rival = |other: &Checker| {
                other.source.language == language && other.own(function).is_some()
            };
            ensure!(
                !graded.contains(&function) && !self.checkers.iter().any(is_rival),
                "`{name}` has two checkers in {language}; keep one"
            );
            functions.push(declared);
            graded.push(function);
        }
        let by_language =
            vec![Declarations { language, owner, functions, own_types, uses_library: false }];
        let interface = Box::leak(Box::new(Interface { by_language }));
        let contract =
            contract([self.contract.name, self.contract.title], interface, Author::Checker);
        self.checkers.push(Checker { source, interface, contract, graded });
        Ok(())
    }

    /// The place of the function's checker. One in the solution's own language needs no other compiler.
    pub(super) fn checker_of(&self, function: usize, language: Language) -> Option<usize> {
        let able = self.checkers.iter().positions(|checker| checker.own(function).is_some());
        able.min_by_key(|&at| self.checkers[at].source.language != language)
    }

    /// Which of the `graded` parts of the function's answer its checkers take. Their types tell.
    pub(super) fn checked_parts(&self, function: usize, graded: &[Part]) -> Result<Vec<Part>> {
        let wanted = self.functions[function].declared;
        let fits = |part: Part, kind: &Type| match part {
            Part::Result => wanted.result.as_ref().is_some_and(|result| result.kind.is_like(kind)),
            Part::Argument(at) => wanted.parameters[at].typed.kind.is_like(kind),
            Part::Printed => matches!(kind, Type::Text(_)),
            Part::Thrown => false,
        };
        let mut checked: Option<Vec<Part>> = None;
        for (checker, (_, own)) in
            self.checkers.iter().filter_map(|each| Some((each, each.own(function)?)))
        {
            let types = own.types().skip(wanted.parameters.len()).collect_vec();
            let (ours, theirs) = types.split_at(types.len() / 2);
            let mut left = graded.iter().copied();
            let part = |(ours, theirs): (&&Type, &&Type)| {
                left.find(|&part| fits(part, ours) && fits(part, theirs))
            };
            match ours.iter().zip(theirs).map(part).collect::<Option<Vec<Part>>>() {
                Some(parts) if checked.as_ref().is_none_or(|first| *first == parts) => {
                    checked = Some(parts)
                }
                _ => {
                    let parts = checked
                        .as_deref()
                        .unwrap_or(graded)
                        .iter()
                        .map(|&part| describe(part, wanted));
                    refuse!(
                        "in the checker {}, the last parameters of `{}` do not have the types of an answer. That of `{}` is {}",
                        checker.source.name,
                        own.header,
                        wanted.header,
                        listed(&parts.collect_vec(), "and")
                    )
                }
            }
        }
        Ok(checked.unwrap_or_default())
    }
}

/// Like "what it returns".
pub fn describe(part: Part, declared: &Declaration) -> String {
    match part {
        Part::Result => "what it returns".to_owned(),
        Part::Argument(at) => format!("`{}` afterwards", declared.parameters[at].name),
        Part::Printed => "what it prints".to_owned(),
        Part::Thrown => "what it throws".to_owned(),
    }
}
