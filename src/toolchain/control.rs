//! The control: a small program that is known to be right, which tests the machine.
//!
//! It starts four threads whose stacks take most of the memory limit. So it fails on a machine that
//! cannot give a solver what the limits promise.

use std::time::Duration;

use crate::contract::{Contract, Subject};
use crate::lang::Language;
use crate::limits::{Allowance, Limits};
use crate::record::{Input, Job, Mode};
use crate::scan::Source;

pub static CONTROL: Contract = Contract {
    name: "control",
    title: "the control",
    subject: Subject::Control,
    hints: &[],
    telltale_type: None,
    solving_methods: &[],
    changing_methods: &[],
};

/// In the language's text, `STACK_BYTES` stands for the size of each thread's stack.
pub fn control(language: Language, limits: &Limits) -> Source {
    let stack_bytes = (limits.memory_mb.min(256) << 20) / 5;
    let text = language.control().replace("STACK_BYTES", &stack_bytes.to_string());
    Source { name: format!("Control.{}", language.ending()), language, text }
}

/// Hands `launch` a job that runs the control once.
pub fn run_control<T>(allowance: Allowance, launch: impl FnOnce(Job<'_>) -> T) -> T {
    launch(Job {
        inputs: &[Input::default()],
        mode: Mode::FreshState,
        allowance: &|_| allowance,
        budget: Duration::MAX,
    })
}
