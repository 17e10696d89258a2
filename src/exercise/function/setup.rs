//! The settings that decide how an instructor's own assignment is graded.

use super::answer::Comparison;
use super::contract::{Author, contract};
use super::input::FunctionInput;
use super::inputs::{Domain, apply_ranges, default_domains, ranges_of};
use super::interface::Interface;
use crate::cache;
use crate::contract::Contract;
use crate::error::Result;
use crate::exercise::{BUILT_IN, Rule};
use crate::limits::Limits;
use crate::scan::{Language, Source};
use crate::toolchain::{Compilers, Host};

/// The rules that such an assignment may have, in the order in which they are reported.
pub const RULES: [Rule; 2] = [Rule::NoLoops, Rule::MustRecurse];

#[derive(Clone)]
pub struct Setup {
    pub(super) interface: Interface,
    pub contract: &'static Contract,
    pub(super) reference_contract: &'static Contract,
    /// In the order of the interface's sides. A student's copy and a bundle have none.
    pub references: Vec<Source>,
    /// For each function, one for each parameter.
    pub(super) domains: Vec<Vec<Domain>>,
    /// For each function.
    pub must_recurse: Vec<bool>,
    pub comparison: Comparison,
    /// The rules that are enforced.
    pub rules: Vec<Rule>,
    pub limits: Limits,
    pub compilers: Compilers,
    /// For the sweep's larger inputs.
    pub seed: u32,
}

impl Setup {
    /// The default settings for the functions that these sources declare. It has no references yet.
    pub fn new(name: &str, title: &str, sources: &[Source], chosen: &[String]) -> Result<Self> {
        let interface = Interface::read(sources, chosen)?;
        Ok(Self {
            contract: contract(name, title, &interface, Author::Student),
            reference_contract: contract(name, title, &interface, Author::Instructor),
            references: Vec::new(),
            domains: interface.functions().iter().map(default_domains).collect(),
            must_recurse: vec![false; interface.functions().len()],
            comparison: Comparison::default(),
            rules: Vec::new(),
            limits: Limits::default(),
            compilers: Compilers::default(),
            seed: 0,
            interface,
        })
    }

    /// A host that can build its references.
    pub fn host(&self) -> Result<Host> {
        Host::detect(BUILT_IN.with(self.contract), self.compilers)
    }

    pub fn function_names(&self) -> Vec<&str> {
        self.interface.functions().iter().map(|function| function.name.as_str()).collect()
    }

    pub fn function_named(&self, name: &str) -> Option<usize> {
        self.interface.function_named(name)
    }

    pub fn languages(&self) -> Vec<Language> {
        self.interface.sides.iter().map(|side| side.language).collect()
    }

    /// Applies a range such as `n=1..15`, to `only` that function or to all.
    pub fn narrow(&mut self, range: &str, only: Option<usize>) -> std::result::Result<(), String> {
        apply_ranges(range, only, &self.interface, &mut self.domains)
    }

    /// All of the function's ranges, as an instructor would write them.
    pub fn ranges(&self, function: usize) -> Vec<String> {
        let parameters =
            self.interface.functions()[function].parameters.iter().zip(&self.domains[function]);
        parameters.flat_map(|(parameter, domain)| ranges_of(&parameter.name, domain)).collect()
    }

    pub(super) fn is_in_range(&self, input: &FunctionInput) -> bool {
        self.domains[input.function]
            .iter()
            .zip(&input.arguments)
            .all(|(domain, value)| domain.holds(value))
    }

    /// Digests of what the expected answers depend on: the references, and the choice of inputs.
    pub(super) fn digests(&self) -> [String; 2] {
        let lines = |source: &'_ Source| {
            Vec::from_iter(source.text.trim_end().lines().map(|line| line.trim_end().to_owned()))
        };
        let ranges = Vec::from_iter((0..self.domains.len()).map(|function| self.ranges(function)));
        [
            cache::key(&Vec::from_iter(self.references.iter().map(lines))),
            cache::key(&(self.function_names(), ranges, self.seed)),
        ]
        .map(|digest| digest.to_hex()[..16].to_owned())
    }
}
