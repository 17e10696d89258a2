//! What a submission must define in order to be graded, as data.
//!
//! Each exercise fills in one [`Contract`]. The code that finds, scans and compiles a source goes
//! by that alone, and so needs to know nothing else about the assignment.

use include_dir::Dir;

pub type Names = &'static [&'static str];

pub struct Contract {
    /// The `kind` in `gretel.toml`, and the `assignment` in a result.
    pub name: &'static str,
    pub title: &'static str,
    /// Words, in lower case, that suggest this assignment when a file is too broken to tell.
    pub hints: Names,
    /// A type that every solution names. Set it if the method's name is too common to go by.
    pub telltale_type: Option<&'static str>,
    /// The student's methods that do the search. A loop that calls one is never just a printer.
    pub solving_methods: Names,
    /// Our methods that change the input. A loop that calls one is never just a printer either.
    pub changing_methods: Names,
    /// The solver is given plain values, such as strings and lists. Its calls are then recorded with
    /// every argument, and merely copying such a value is no loop.
    pub takes_values: bool,
    pub rust: RustContract,
    pub java: JavaContract,
}

pub struct RustContract {
    /// The trait that `pub struct Solution` implements.
    pub trait_name: &'static str,
    /// The method of that trait which the grader calls.
    pub method: &'static str,
    /// A function that the method must reach, in each accepted spelling. It may be empty.
    pub required_call: Names,
    /// The body of the `main` that is added to the student's file. In it, `$Trait` stands for the
    /// trait's path, and `$new` for a new `Solution`.
    pub main: &'static str,
    /// The root of the crate `gretel` that a solution sees, if that is not the slot's own.
    pub crate_root: Option<&'static str>,
}

pub struct JavaContract {
    /// The class in the starter project. A submission may rename it.
    pub class_name: &'static str,
    /// The accepted names of the method that the grader calls, with the handout's first.
    pub methods: Names,
    pub signatures: &'static [Signature],
    /// A method that the solver must reach, in each accepted spelling. It may be empty.
    pub required_call: Names,
    /// Methods that are no part of the search, and may therefore loop.
    pub may_loop: Names,
    /// Words that show a file to be Java, even if a platform has renamed it to `.rs`.
    pub signs: Names,
    /// Our classes that the starter project has copies of.
    pub supplied_classes: Names,
    pub given_class: Option<GivenClass>,
    /// Java sources that are compiled together with the toolchain's own runtime.
    pub runtime: &'static Dir<'static>,
    /// The subclass of `GretelRewriter` that makes a solution record what it does.
    pub rewriter: &'static str,
    /// The subclass of `GretelHarness` that calls a solution on one input.
    pub harness: &'static str,
}

/// A list of parameters that the Java solver may have.
pub struct Signature {
    /// Sorted by name. The student may put them in any order.
    pub types: Names,
    /// If set, only a method of this class may have these parameters.
    pub only_in: Option<&'static str>,
}

/// The class of the object that the Java solver is given. A student may declare their own copy.
pub struct GivenClass {
    pub name: &'static str,
    /// The methods that come with the class, which may loop.
    pub methods: Names,
}

/// All the contracts that gretel knows, for telling which one a file was written for. Where a file
/// fits several, the first is taken.
#[derive(Clone, Copy, Default)]
pub struct Contracts {
    /// That of an instructor's own reference.
    pub own: Option<&'static Contract>,
    pub built_in: &'static [&'static Contract],
}

impl Contract {
    /// The names that the function which the grader calls may have, in any language.
    pub fn solver_names(&self) -> Vec<&'static str> {
        [&[self.rust.method], self.java.methods].concat()
    }

    /// The names that the function which the solver must reach may have, in any language.
    pub fn required_names(&self) -> Vec<&'static str> {
        [self.rust.required_call, self.java.required_call].concat()
    }
}

impl PartialEq for Contract {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Contracts {
    /// These contracts, with that one among them.
    pub fn with(self, contract: &'static Contract) -> Self {
        Self { own: Some(contract).filter(|own| !self.built_in.contains(own)), ..self }
    }

    pub fn iter(self) -> impl Iterator<Item = &'static Contract> {
        self.own.into_iter().chain(self.built_in.iter().copied())
    }

    pub fn named(self, name: &str) -> Option<&'static Contract> {
        self.iter().find(|contract| contract.name == name)
    }

    /// Whether a file of this name, such as `StdIn.java`, is one of the classes that we supply.
    pub fn supplies(self, file_name: &str) -> bool {
        let class = file_name.strip_suffix(".java");
        class.is_some_and(|class| self.supplied_classes().any(|supplied| supplied == class))
    }

    pub fn supplied_classes(self) -> impl Iterator<Item = &'static str> {
        self.iter().flat_map(|contract| contract.java.supplied_classes).copied()
    }
}
