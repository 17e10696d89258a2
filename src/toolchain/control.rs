//! The control: a small program that is known to be right, which tests the machine.
//!
//! It starts four threads whose stacks take most of the memory limit. So it fails on a machine that
//! cannot give a solver what the limits promise.

use std::time::Duration;

use include_dir::Dir;

use crate::contract::{Contract, JavaContract, RustContract, Signature};
use crate::limits::{Allowance, Limits};
use crate::record::{Input, Job, Mode};

/// A function named `run`, with no parameters.
pub static CONTROL: Contract = Contract {
    name: "control",
    title: "the control",
    hints: &[],
    telltale_type: None,
    solving_methods: &[],
    changing_methods: &[],
    takes_values: false,
    rust: RustContract {
        trait_name: "",
        method: "run",
        required_call: &[],
        main: "::gretel::harness::control(crate::run)",
        crate_root: None,
    },
    java: JavaContract {
        class_name: "Control",
        methods: &["run"],
        signatures: &[Signature { types: &[], only_in: None }],
        required_call: &[],
        may_loop: &[],
        signs: &[],
        supplied_classes: &[],
        given_class: None,
        runtime: &Dir::new("", &[]),
        rewriter: "GretelRewriter",
        harness: "GretelHarness",
    },
};

/// Fills in `STACK_BYTES` in a control's source: the size of each of its threads' stacks.
pub fn with_stack_bytes(source: &str, limits: &Limits) -> String {
    source.replace("STACK_BYTES", &((limits.memory_mb.min(256) << 20) / 5).to_string())
}

/// Hands `launch` a job that runs the control once.
pub fn run_control<T>(allowance: Allowance, launch: impl FnOnce(Job<'_>) -> T) -> T {
    launch(Job {
        inputs: &[Input::default()],
        mode: Mode::Alone,
        allowance: &|_| allowance,
        budget: Duration::MAX,
    })
}
