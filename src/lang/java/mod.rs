//! Java. `harness/` has the classes that compile a submission, rewrite it and call it.

mod definitions;
mod editing;
mod reference;
mod release;
mod syntax;
mod terms;
mod toolchain;

use include_dir::{Dir, include_dir};

pub use release::JavaRelease;

use super::{Compilers, Dialect, Found, Insertions, Language, Project, Support};
use crate::contract::{Contract, Declaration, Declarations, OwnTypes, Subject, Terms, Typed};
use crate::error::Result;
use crate::scan::{Outline, Source};
use crate::toolchain::{Host, Toolchain, embedded_files};
use crate::value::{Type, Value};

static HARNESS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/lang/java/harness");

/// The class that is put around bare methods.
const WRAPPER: &str = "Solution";

const CONTROL: &str = "class Control {
    static void run() throws Exception { nest(0); }
    static void nest(int depth) throws Exception {
        if (depth < 4) {
            var deeper = new java.util.concurrent.FutureTask<Void>(() -> { nest(depth + 1); return null; });
            new Thread(null, deeper, \"control\", STACK_BYTES).start();
            deeper.get();
        }
    }
}";

pub struct Java;

impl Support for Java {
    fn ending(&self) -> &'static str {
        "java"
    }

    fn dialect(&self) -> &'static Dialect {
        &Dialect {
            single_precision: &["float"],
            exceptions: &[
                "IllegalArgumentException",
                "IndexOutOfBoundsException",
                "ArithmeticException",
                "NoSuchElementException",
                "IllegalStateException",
            ],
            ..Dialect::USUAL
        }
    }

    fn terms<'a>(&self, contract: &'a Contract) -> Terms<'a> {
        terms::of(contract.subject)
    }

    fn has_signs(&self, text: &str, terms: &Terms<'_>) -> bool {
        terms.signs.iter().any(|sign| text.contains(sign))
    }

    fn could_be(&self, text: &str) -> bool {
        !text.contains("impl ")
    }

    fn only_declares(&self, _: &str, _: &Terms<'_>) -> bool {
        false
    }

    /// A newer JDK will do, since it compiles for the older release.
    fn versions(&self, compilers: Compilers) -> [String; 2] {
        [compilers.java.unwrap_or(JavaRelease::OLDEST); 2].map(|release| release.to_string())
    }

    fn install_script(&self) -> &'static str {
        include_str!("install.sh")
    }

    fn toolchain(&self, host: &Host) -> Result<Box<dyn Toolchain>> {
        Ok(Box::new(toolchain::Javac::find(host)?))
    }

    fn control(&self) -> &'static str {
        CONTROL
    }

    fn read_reference(
        &self,
        outline: &Outline<'_>,
        given: &[Source],
    ) -> Result<(String, Vec<Found>)> {
        reference::functions(outline, &definitions::of_given(given).definitions)
    }

    fn own_types(
        &self,
        outline: &Outline<'_>,
        given: &[Source],
        functions: &[Declaration],
    ) -> OwnTypes {
        definitions::own_types(outline, given, functions)
    }

    fn usual_integer(&self) -> &'static str {
        "Integer"
    }

    fn instead_of(&self, name: &str) -> String {
        definitions::instead_of(name)
    }

    fn read_checker(
        &self,
        outline: &Outline<'_>,
        own_types: &OwnTypes,
        is_graded: &(dyn Fn(&str) -> bool + Sync),
    ) -> Result<(String, Vec<Found>)> {
        let named = outline
            .functions
            .iter()
            .filter(|each| each.parameters.is_some() && is_graded(&each.name));
        Ok((
            String::new(),
            named
                .map(|each| {
                    (
                        each.name.clone(),
                        reference::declaration(outline, each, &own_types.definitions),
                    )
                })
                .collect(),
        ))
    }

    fn insertions(&self) -> Insertions {
        Insertions { trap: "assert false", before_panic: None }
    }

    fn stub(&self, declarations: &Declarations) -> String {
        let body =
            " {\n        throw new UnsupportedOperationException(\"not yet implemented\");\n    }";
        let (class, methods) = (&declarations.owner, declarations.written(body));
        let library = "// StdOut and System.out print to the same place.\n";
        let library = if declarations.uses_library { library } else { "" };
        let records =
            declarations.own_types.definitions.iter().filter(|each| !each.text.is_empty());
        let records = String::from_iter(records.map(|record| format!("    {}\n\n", record.text)));
        format!("import java.util.*;\n\n{library}public class {class} {{\n{records}{methods}}}\n")
    }

    fn locate(
        &self,
        all: &Declarations,
        wanted: &Declaration,
        outline: &Outline<'_>,
    ) -> Option<usize> {
        reference::locate(all, wanted, outline).map(|(index, _)| index)
    }

    fn address(
        &self,
        all: &Declarations,
        wanted: &Declaration,
        outline: &Outline<'_>,
    ) -> Option<Vec<Value>> {
        let has_sets = Value::Boolean(all.have(|kind| matches!(kind, Type::Set(_))));
        reference::locate(all, wanted, outline)
            .map(|(_, address)| vec![Value::Text(address), has_sets])
    }

    fn can_change(&self, typed: &Typed) -> bool {
        typed.kind.has(|kind| kind.item().is_some()) || typed.spelling.starts_with("StringBu")
    }

    fn has_null(&self) -> bool {
        true
    }

    fn project(&self, contract: &Contract, _: Option<&str>) -> Project {
        let Terms { owner, supplied_files, .. } = self.terms(contract);
        let template = if contract.takes_values() { contract.template() } else { owner };
        let given = contract
            .interface()
            .map_or(&[][..], |all| &all.in_language(Language::Java).own_types.given);
        let supplied = |name: &&str| {
            if let Some(file) = given.iter().find(|file| file.name == *name) {
                return Some((
                    name.into(),
                    toolchain::without_package(file).trim_start().to_owned(),
                ));
            }
            let (_, text) =
                embedded_files(&HARNESS).into_iter().find(|(path, _)| path.ends_with(name))?;
            Some((name.into(), text.to_owned()))
        };
        let also_loops = match contract.subject {
            Subject::HanselGretel => ", and in `readMaze`,\n`writeVisitedMaze` and `main`",
            _ => "",
        };
        Project {
            templates: vec![(format!("{owner}.java"), format!("java/{template}.java"))],
            copies: supplied_files.iter().filter_map(supplied).collect(),
            values: vec![("language_note", String::new()), ("also_loops", also_loops.to_owned())],
        }
    }
}
