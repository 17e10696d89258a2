//! The settings that decide how an instructor's own assignment is graded.

use std::sync::OnceLock;

use itertools::Itertools;

use super::answer::{Answer, Comparison, Part};
use super::budget::CallBudget;
use super::checker::Checker;
use super::input::FunctionInput;
use super::inputs::{Ranges, default_ranges};
use super::interface::{self, contract};
use super::table::Row;
use crate::contract::{Author, Contract, Declaration, Interface};
use crate::error::Result;
use crate::exercise::{BUILT_IN, Rule};
use crate::lang::Compilers;
use crate::limits::Limits;
use crate::scan::Source;
use crate::toolchain::Host;
use crate::{cache, files};

/// The rules that such an assignment may have, in the order in which they are reported.
pub const RULES: [Rule; 3] = [Rule::NoLoops, Rule::MustRecurse, Rule::TooManyCalls];

#[derive(Clone)]
pub struct Setup {
    pub interface: &'static Interface,
    pub contract: &'static Contract,
    pub(super) reference_contract: &'static Contract,
    /// In the order of the interface's languages. A student's copy and a bundle have none.
    pub references: Vec<Source>,
    /// The files that students receive and do not change.
    pub given: Vec<Source>,
    /// The references as they are run. See `preconditions`.
    pub(super) prepared: OnceLock<Vec<Source>>,
    pub(super) checkers: Vec<Checker>,
    pub functions: Vec<FunctionSetup>,
    /// The rules that are enforced.
    pub rules: Vec<Rule>,
    pub limits: Limits,
    pub compilers: Compilers,
    /// For the sweep's larger inputs.
    pub seed: u32,
}

/// The settings of one function.
#[derive(Clone)]
pub struct FunctionSetup {
    /// As the first reference declares it.
    pub declared: &'static Declaration,
    pub(super) inputs: Ranges,
    pub comparison: Comparison,
    pub must_recurse: bool,
    pub may_loop: bool,
    /// The words that it and its helpers must not use.
    pub forbid: Vec<String>,
    /// The types that are an answer when the reference throws them.
    pub throws: Vec<String>,
    /// The places of the arguments that it may work in, and that are not compared afterwards.
    pub scratch: Vec<usize>,
    pub call_budget: Option<CallBudget>,
    pub weight: f64,
}

impl FunctionSetup {
    pub fn scratch_names(&self) -> Vec<String> {
        self.scratch.iter().map(|&at| self.declared.parameters[at].name.clone()).collect()
    }

    /// The answer without what it left in its scratch arguments.
    pub(super) fn without_scratch(&self, mut answer: Answer) -> Answer {
        answer.changed.retain(|at, _| !self.scratch.contains(at));
        answer
    }

    /// The values that are graded in answers like these: the result, and each argument that one changes.
    pub(super) fn graded_values<'a>(&self, rows: impl Iterator<Item = &'a Row>) -> Vec<Part> {
        let changed =
            rows.filter(|_| self.comparison.arguments).flat_map(|row| row.answer.changed.keys());
        let arguments = changed.copied().unique().sorted().map(Part::Argument);
        self.declared.result.iter().map(|_| Part::Result).chain(arguments).collect()
    }
}

impl Setup {
    /// The default settings for the functions that these sources declare. It has no references yet.
    pub fn new(
        name: &str,
        title: &str,
        sources: &[Source],
        given: &[Source],
        chosen: &[String],
    ) -> Result<Self> {
        // Students get them, and their folder is none of their business.
        let given = given
            .iter()
            .map(|file| Source { name: files::name(file.name.as_ref()), ..file.clone() })
            .collect_vec();
        let interface: &Interface = Box::leak(Box::new(interface::read(sources, &given, chosen)?));
        let by_default = |declared: &'static Declaration| FunctionSetup {
            declared,
            inputs: default_ranges(declared),
            comparison: Comparison::default(),
            must_recurse: false,
            may_loop: false,
            forbid: Vec::new(),
            throws: Vec::new(),
            scratch: Vec::new(),
            call_budget: None,
            weight: 1.0,
        };
        Ok(Self {
            interface,
            contract: contract([name, title], interface, Author::Student),
            reference_contract: contract([name, title], interface, Author::Instructor),
            references: Vec::new(),
            given,
            prepared: OnceLock::new(),
            checkers: Vec::new(),
            functions: interface.functions().iter().map(by_default).collect(),
            rules: Vec::new(),
            limits: Limits::default(),
            compilers: Compilers::default(),
            seed: 0,
        })
    }

    /// A host that can build its references.
    pub fn host(&self) -> Result<Host> {
        Ok(Host::detect()?.building_for(BUILT_IN.with(self.contract), self.compilers))
    }

    /// Applies a range such as `n=1..15` to each function that has its parameter. `FUNCTION.` before
    /// it, or `only`, narrows that to one. A parameter that refuses it is left as it was.
    pub fn narrow(&mut self, range: &str, only: Option<usize>) -> Result<(), String> {
        let (path, text) = range
            .split_once('=')
            .ok_or("expected a range such as n=1..15, text=[abc] or text.len=0..8")?;
        let (path, interface, mut is_used) =
            (path.trim().split('.').collect_vec(), self.interface, false);
        let functions = only.map_or(0..self.functions.len(), |only| only..only + 1);
        for function in functions.clone() {
            let names_it = path.len() > 1
                && interface.function_named(path[0]) == Some(function)
                && interface.parameter_named(function, path[1]).is_some();
            let path = &path[usize::from(names_it)..];
            let Some(at) = interface.parameter_named(function, path[0]) else { continue };
            let key: String = path[1..].iter().flat_map(|part| [".", part]).collect();
            let with_range = |mut ranges: Ranges| {
                let named = |name: &str| interface.parameter_named(function, name);
                ranges.set(at, &key, text.trim(), &named).map(|()| ranges)
            };
            // The type may be narrower in one language than in another.
            for declared in interface.versions_of(function) {
                with_range(Ranges::new(declared.types().cloned().collect()))?;
            }
            self.functions[function].inputs = with_range(self.functions[function].inputs.clone())?;
            is_used = true;
        }
        let header =
            |each: &Declaration| format!("{}({})", each.name, each.parameter_names().join(", "));
        let headers = interface.functions()[functions].iter().map(header).join(" or ");
        if is_used { Ok(()) } else { Err(format!("there is no such parameter in {headers}")) }
    }

    /// All of the function's ranges, as an instructor would write them.
    pub fn ranges(&self, function: usize) -> Vec<String> {
        let FunctionSetup { declared, inputs, .. } = &self.functions[function];
        inputs.written(&declared.parameter_names().collect_vec())
    }

    /// The settings of the function that this input is for.
    pub(super) fn of(&self, input: &FunctionInput) -> &FunctionSetup {
        &self.functions[input.function]
    }

    pub(super) fn is_in_range(&self, input: &FunctionInput) -> bool {
        self.of(input).inputs.hold(&input.arguments)
    }

    /// The call as the instructor would write it, cut short after `most` characters.
    pub(super) fn call(&self, input: &FunctionInput, most: usize) -> String {
        crate::text::shorten(&input.as_call(&self.interface.by_language[0]), most)
    }

    /// Like "returns 3", on one short line.
    pub(super) fn answer_in_brief(&self, row: &Row) -> String {
        let words = row.answer.to_file(self.of(&row.input).declared);
        crate::text::shorten(&words.trim_end().replace('\n', " / "), 80)
    }

    /// Digests of what the expected answers depend on: the references, and the choice of inputs.
    pub(super) fn digests(&self) -> [String; 2] {
        let inputs = |(function, own): (usize, &FunctionSetup)| {
            [self.ranges(function), own.throws.clone(), own.scratch_names()].concat()
        };
        let inputs = self.functions.iter().enumerate().map(inputs).collect_vec();
        [
            cache::key(&lines_of(self.references.iter().chain(&self.given))),
            cache::key(&(self.interface.by_language[0].names().collect_vec(), inputs, self.seed)),
        ]
        .map(|digest| digest.to_hex()[..16].to_owned())
    }
}

/// What counts when sources are compared.
pub fn lines_of<'a>(sources: impl IntoIterator<Item = &'a Source>) -> Vec<Vec<&'a str>> {
    sources.into_iter().map(|source| crate::text::trimmed_lines(&source.text).collect()).collect()
}
