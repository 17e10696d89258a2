//! Rust. Its harness is in `slot/`, since that is also the crate which students' projects use.

mod editing;
mod glue;
mod instrument;
mod own_types;
mod parse;
mod reference;
mod syntax;
mod toolchain;

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use itertools::Itertools;

use super::version::Version;
use super::{Compilers, Dialect, Found, Insertions, Language, Project, Support};
use crate::contract::{Contract, Declaration, Declarations, OwnTypes, Subject, Terms, Typed};
use crate::error::{Result, refuse};
use crate::scan::{Outline, Source};
use crate::toolchain::{Host, Toolchain, embedded_files};
use crate::value::Value;

/// The source of the crate that a submission links to.
static SLOT: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/slot");

const CONTROL: &str = "fn run() { nest(0) }
fn nest(depth: i32) {
    if depth < 4 {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        thread.spawn(move || nest(depth + 1)).unwrap().join().unwrap();
    }
}";

const OWN_WORKSPACE: &str = "\n\n[workspace]\nexclude = [\".gretel\"]";

/// 1.85 is the first that has edition 2024.
pub type RustVersion = Version<1, 85, 95>;

pub struct Rust;

impl Support for Rust {
    fn ending(&self) -> &'static str {
        "rs"
    }

    fn dialect(&self) -> &'static Dialect {
        &Dialect {
            none: "None",
            single_precision: &["f32"],
            function: "function",
            ..Dialect::USUAL
        }
    }

    /// A `harness` is the body of the `main` that is added to the student's file.
    fn terms<'a>(&self, contract: &'a Contract) -> Terms<'a> {
        let (owner, solver, required_call, harness) = match contract.subject {
            Subject::Control => ("", "run", &[][..], "::gretel::harness::control(crate::run)"),
            Subject::HanselGretel => (
                "HanselAndGretel",
                "take_step",
                &["back_track"][..],
                "::gretel::harness::hansel_gretel(::gretel::harness::take_step::<crate::Solution>)",
            ),
            Subject::Escape => (
                "Escape",
                "solve",
                &[][..],
                "::gretel::harness::escape(::gretel::harness::solve::<crate::Solution>)",
            ),
            // `glue.rs` writes its `main`.
            Subject::Functions(interface, _) => {
                let Declarations { owner, functions, .. } = interface.in_language(Language::Rust);
                (owner.as_str(), functions[0].name.as_str(), &[][..], "")
            }
        };
        Terms { owner, solvers: vec![solver], required_call, harness, ..Terms::default() }
    }

    fn has_signs(&self, text: &str, terms: &Terms<'_>) -> bool {
        text.contains(&format!("fn {}", terms.solvers[0]))
    }

    fn could_be(&self, text: &str) -> bool {
        text.contains("fn ")
    }

    fn only_declares(&self, text: &str, Terms { owner, .. }: &Terms<'_>) -> bool {
        text.contains(&format!("trait {owner}")) && !text.contains(&format!("{owner} for Solution"))
    }

    fn has_owner(&self, outline: &Outline<'_>, terms: &Terms<'_>) -> bool {
        outline.tokens.contains(&[terms.owner, "for"])
    }

    fn versions(&self, compilers: Compilers) -> [String; 2] {
        Version::oldest_and_installed(compilers.rust)
    }

    fn install_script(&self) -> &'static str {
        include_str!("install.sh")
    }

    fn toolchain(&self, host: &Host) -> Result<Box<dyn Toolchain>> {
        Ok(Box::new(toolchain::find(host)?))
    }

    fn kit_has_contracts(&self) -> bool {
        true
    }

    fn control(&self) -> &'static str {
        CONTROL
    }

    fn read_reference(
        &self,
        outline: &Outline<'_>,
        given: &[Source],
    ) -> Result<(String, Vec<Found>)> {
        if let Some(file) = given.first() {
            refuse!(
                "{} cannot be given. In Rust, put the struct or the enum beside the trait, in {}",
                file.name,
                outline.source.name
            );
        }
        reference::functions(outline.source)
    }

    fn own_types(
        &self,
        outline: &Outline<'_>,
        _: &[Source],
        functions: &[Declaration],
    ) -> OwnTypes {
        reference::own_types(outline.source, functions)
    }

    fn usual_integer(&self) -> &'static str {
        "i32"
    }

    fn instead_of(&self, name: &str) -> String {
        reference::instead_of(name)
    }

    fn read_checker(
        &self,
        outline: &Outline<'_>,
        own_types: &OwnTypes,
        is_graded: &(dyn Fn(&str) -> bool + Sync),
    ) -> Result<(String, Vec<Found>)> {
        reference::checkers(outline.source, &own_types.definitions, is_graded)
    }

    fn insertions(&self) -> Insertions {
        Insertions {
            trap: "if true { ::core::todo!() }",
            before_panic: Some(" ::gretel::harness::functions::panics_on_purpose();"),
        }
    }

    fn stub(&self, declarations: &Declarations) -> String {
        own_types::text(&declarations.own_types) + &glue::trait_text(declarations)
    }

    fn locate(
        &self,
        all: &Declarations,
        wanted: &Declaration,
        outline: &Outline<'_>,
    ) -> Option<usize> {
        let rank = |&index: &usize| {
            let container = outline.container(outline.functions[index].at)?;
            Some((
                container.implements.as_deref() == Some(&all.owner),
                container.name == "Solution",
            ))
        };
        outline.named(&wanted.name).iter().copied().max_by_key(rank)
    }

    /// A file that compiles has every function of the trait, and the glue knows each by its number.
    fn address(&self, _: &Declarations, _: &Declaration, _: &Outline<'_>) -> Option<Vec<Value>> {
        Some(Vec::new())
    }

    fn can_change(&self, _: &Typed) -> bool {
        false
    }

    fn has_null(&self) -> bool {
        false
    }

    fn project(&self, contract: &Contract, part: Option<&str>) -> Project {
        let solution = format!("{}.rs", contract.template());
        let mut templates = vec![
            ("src/lib.rs", &solution[..]),
            ("Cargo.toml", "manifest.toml"),
            (".gretel/Cargo.toml", "slot-manifest.toml"),
        ];
        let mut slot = embedded_files(&SLOT);
        let (mut methods, mut imports) = (String::new(), String::new());
        if let Some(interface) = contract.interface() {
            slot.clear();
            templates.push((".gretel/mod.rs", "function-slot.rs"));
            let declarations = interface.in_language(Language::Rust);
            methods = declarations.written(" {\n        todo!()\n    }");
            imports = starter_imports(declarations);
        }
        let template = |(path, name): (&str, &str)| (path.to_owned(), format!("rust/{name}"));
        let copy = |(path, text): (&Path, &str)| (Path::new(".gretel").join(path), text.to_owned());
        // No two packages of one workspace may have the same name.
        let (name, slot_name, workspace) = match part {
            Some(part) => (format!("part-{part}"), format!("gretel-{part}"), ""),
            None => (package_name(contract.name), "gretel".to_owned(), OWN_WORKSPACE),
        };
        Project {
            templates: templates.into_iter().map(template).collect(),
            copies: slot.into_iter().map(copy).collect(),
            values: vec![
                ("language_note", " Keep to safe Rust and `std`.".to_owned()),
                ("also_loops", String::new()),
                ("name", name),
                ("slot_name", slot_name),
                ("version", crate::VERSION.to_owned()),
                ("workspace", workspace.to_owned()),
                ("imports", imports),
                ("methods", methods.trim_end().to_owned()),
            ],
        }
    }

    fn joining_files(&self, parts: &[&str]) -> Vec<(PathBuf, String)> {
        let members = toml::Value::from(parts.to_vec());
        vec![("Cargo.toml".into(), format!("[workspace]\nmembers = {members}\nresolver = \"3\"\n"))]
    }
}

/// The `use` lines for what the headers name.
fn starter_imports(Declarations { owner, functions, own_types, .. }: &Declarations) -> String {
    let words = own_types::words_of(&functions.iter().map(|function| &function.header).join(" "));
    let is_named = |line: &&str| {
        line.starts_with("use std")
            && line
                .rsplit([':', ' '])
                .next()
                .is_some_and(|last| last == "*;" || words.contains(last.trim_end_matches(';')))
    };
    let from_std =
        own_types.imports.lines().filter(is_named).map(|line| format!("{line}\n")).join("");
    let names =
        own_types.definitions.iter().map(|each| &each.name).chain([owner]).sorted().join(", ");
    let names = if own_types.definitions.is_empty() { names } else { format!("{{{names}}}") };
    format!("{from_std}{}use gretel::{names};", if from_std.is_empty() { "" } else { "\n" })
}

/// Cargo takes only some names.
fn package_name(name: &str) -> String {
    let is_plain = name.starts_with(|ch: char| ch.is_ascii_alphabetic())
        && name.chars().all(|ch| ch.is_ascii_alphanumeric() || "-_".contains(ch));
    if is_plain && name != "gretel" { name.to_lowercase() } else { "solution".to_owned() }
}
