//! The contract that an interface amounts to.

use include_dir::{Dir, include_dir};

use super::interface::{Interface, rust_glue};
use crate::contract::{Contract, JavaContract, Names, RustContract};
use crate::scan::Language;

static JAVA_RUNTIME: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/exercise/function/java");

/// Whose code a contract is for. In Java, the reference runs with its assertions on, and fails where
/// its arithmetic overflows.
#[derive(Clone, Copy)]
pub enum Author {
    Student,
    Instructor,
}

/// Like the built-in contracts, it lasts until gretel ends. So its few texts are never freed.
pub fn contract(
    name: &str,
    title: &str,
    interface: &Interface,
    author: Author,
) -> &'static Contract {
    let (rust, java) = (interface.side_for(Language::Rust), interface.side_for(Language::Java));
    let (crate_root, main) = interface.side(Language::Rust).map(rust_glue).unzip();
    let functions = || {
        interface
            .sides
            .iter()
            .flat_map(|side| &side.functions)
            .map(|function| function.name.clone())
    };
    let owners = interface.sides.iter().map(|side| side.owner.clone());
    let (rewriter, harness) = match author {
        Author::Student => ("GretelFunctionRewriter", "GretelFunctionHarness"),
        Author::Instructor => ("GretelReferenceRewriter", "GretelReferenceHarness"),
    };
    Box::leak(Box::new(Contract {
        name: lasting(name),
        title: lasting(title),
        hints: lasting_names(owners.chain(functions()).map(|name| name.to_lowercase())),
        telltale_type: None,
        solving_methods: lasting_names(functions()),
        changing_methods: &[],
        takes_values: true,
        rust: RustContract {
            trait_name: lasting(&rust.owner),
            method: lasting(&rust.functions[0].name),
            required_call: &[],
            main: main.map_or("", lasting),
            crate_root: crate_root.map(lasting),
        },
        java: JavaContract {
            class_name: lasting(&java.owner),
            methods: lasting_names(java.functions.iter().map(|function| function.name.clone())),
            // The harness is told each method with its input.
            signatures: &[],
            required_call: &[],
            may_loop: &[],
            signs: &["public class ", "public static "],
            supplied_classes: if java.uses_library { &["StdOut"] } else { &[] },
            given_class: None,
            runtime: &JAVA_RUNTIME,
            rewriter,
            harness,
        },
    }))
}

fn lasting(text: impl Into<String>) -> &'static str {
    text.into().leak()
}

fn lasting_names(names: impl Iterator<Item = String>) -> Names {
    Vec::from_iter(names.map(lasting)).leak()
}
