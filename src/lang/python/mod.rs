//! Python, for an instructor's own functions. `harness/` has the programs that compile a submission and call it.

mod classes;
mod editing;
mod hints;
mod reference;
mod syntax;
#[cfg(test)]
mod tests;
mod toolchain;

use include_dir::{Dir, include_dir};

use super::version::Version;
use super::{Compilers, Dialect, Found, Insertions, Language, Project, Support};
use crate::contract::{Contract, Declaration, Declarations, OwnTypes, Subject, Terms, Typed};
use crate::error::{Result, ensure};
use crate::scan::{Outline, Source};
use crate::toolchain::{Host, Toolchain};
use crate::value::Value;

static HARNESS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/lang/python/harness");

const CONTROL: &str = "def run():\n    bytearray(4 * STACK_BYTES)\n";

static DIALECT: Dialect = Dialect {
    truths: ["True", "False"],
    none: "None",
    not: "not ",
    nothing: "pass",
    single_precision: &[],
    exceptions: &["ValueError", "IndexError", "ZeroDivisionError", "KeyError", "RuntimeError"],
    function: "function",
    throw: "raise",
    kept_state: "a global variable, or a parameter's default such as `[]` or `{}`,",
    has_own_notation: true,
    has_characters: false,
    may_lack_return: true,
    assigns_several: true,
    declares_state: false,
    skips_unused_code: true,
};

pub type PythonVersion = Version<3, 9, 13>;

pub struct Python;

impl Support for Python {
    fn ending(&self) -> &'static str {
        "py"
    }

    fn has_mazes(&self) -> bool {
        false
    }

    fn dialect(&self) -> &'static Dialect {
        &DIALECT
    }

    fn terms<'a>(&self, contract: &'a Contract) -> Terms<'a> {
        let Subject::Functions(interface, _) = contract.subject else { return Terms::default() };
        let declarations = interface.in_language(Language::Python);
        let OwnTypes { given, given_classes, .. } = &declarations.own_types;
        Terms {
            owner: &declarations.owner,
            solvers: declarations.names().collect(),
            supplied_files: given.iter().map(|file| file.name.as_str()).collect(),
            course_classes: given_classes,
            ..Terms::default()
        }
    }

    fn has_signs(&self, text: &str, terms: &Terms<'_>) -> bool {
        let defines = |name: &&str| {
            [format!("def {name}("), format!("{name} = lambda")]
                .iter()
                .any(|sign| text.contains(sign))
        };
        terms.solvers.iter().any(defines)
    }

    fn could_be(&self, text: &str) -> bool {
        text.lines().any(|line| line.trim_start().starts_with("def ") || line.contains("= lambda"))
    }

    fn only_declares(&self, _: &str, _: &Terms<'_>) -> bool {
        false
    }

    fn versions(&self, compilers: Compilers) -> [String; 2] {
        Version::oldest_and_installed(compilers.python)
    }

    fn install_script(&self) -> &'static str {
        include_str!("install.sh")
    }

    fn toolchain(&self, host: &Host) -> Result<Box<dyn Toolchain>> {
        Ok(Box::new(toolchain::Interpreter::find(host)?))
    }

    fn control(&self) -> &'static str {
        CONTROL
    }

    fn read_reference(
        &self,
        outline: &Outline<'_>,
        given: &[Source],
    ) -> Result<(String, Vec<Found>)> {
        let is_graded = |name: &str| !name.starts_with('_') && name != "main";
        let found = reference::functions(outline, &classes::of_given(given).definitions, is_graded);
        ensure!(
            !found.is_empty(),
            "{} has nothing to grade: expected a `def` at the top level, other than `main`, whose name does not begin with `_`",
            outline.source.name
        );
        Ok((classes::module_of(outline.source), found))
    }

    fn own_types(&self, _: &Outline<'_>, given: &[Source], _: &[Declaration]) -> OwnTypes {
        classes::of_given(given)
    }

    fn usual_integer(&self) -> &'static str {
        "int"
    }

    fn instead_of(&self, name: &str) -> String {
        hints::instead_of(name)
    }

    fn read_checker(
        &self,
        outline: &Outline<'_>,
        own_types: &OwnTypes,
        is_graded: &(dyn Fn(&str) -> bool + Sync),
    ) -> Result<(String, Vec<Found>)> {
        Ok((String::new(), reference::functions(outline, &own_types.definitions, is_graded)))
    }

    fn insertions(&self) -> Insertions {
        Insertions { trap: "assert False", before_panic: None }
    }

    fn stub(&self, declarations: &Declarations) -> String {
        reference::stub(declarations)
    }

    fn locate(
        &self,
        all: &Declarations,
        wanted: &Declaration,
        outline: &Outline<'_>,
    ) -> Option<usize> {
        reference::locate(all, wanted, outline)
    }

    /// The harness is told of each function when the program is built.
    fn address(
        &self,
        all: &Declarations,
        wanted: &Declaration,
        outline: &Outline<'_>,
    ) -> Option<Vec<Value>> {
        self.locate(all, wanted, outline).map(|_| Vec::new())
    }

    fn can_change(&self, typed: &Typed) -> bool {
        ["list", "set", "dict", "class"]
            .iter()
            .any(|name| typed.spelling.contains(&format!("[\"{name}\"")))
    }

    fn has_null(&self) -> bool {
        false
    }

    fn project(&self, contract: &Contract, _: Option<&str>) -> Project {
        let declarations = contract.interface().map(|all| all.in_language(Language::Python));
        let given = declarations.into_iter().flat_map(|all| &all.own_types.given);
        Project {
            templates: vec![(
                format!("{}.py", self.terms(contract).owner),
                "python/function.py".to_owned(),
            )],
            copies: given.map(|file| (file.name.clone().into(), file.text.clone())).collect(),
            values: vec![("language_note", String::new())],
        }
    }
}
