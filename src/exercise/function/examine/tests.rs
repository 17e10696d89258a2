use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use super::runner::FunctionRunner;
use super::sweep::{self, Standing, Swept};
use crate::execute::scripted::{Turn, with_runner};
use crate::exercise::examiner::Examiner;
use crate::exercise::function::answer::Answer;
use crate::exercise::function::{FunctionInput, Header, Purpose, Row, Setup, Table};
use crate::lang::Language;
use crate::record::{Ending, Mode, Note, Run};
use crate::scan::Source;
use crate::slot::log::tag;
use crate::value::Value;

/// The task is to return `n`. This returns 0 instead where it `goes_wrong`.
fn answer(turn: &Turn<'_>, goes_wrong: impl Fn(u32) -> bool) -> Run {
    let mut words = turn.input.words[3..].to_vec();
    words[1] *= u32::from(!goes_wrong(words[1]));
    let text = words.into_iter().flat_map(u32::to_le_bytes).collect();
    Run { notes: vec![Note { tag: tag::VALUES, text }], ..Run::empty(Ending::Finished) }
}

/// The small inputs go up to 9, and the larger ones up to 40. The input 30 is a hidden case's, and 99
/// is a visible case that is not in the sweep.
fn swept(script: fn(&Turn<'_>) -> Run) -> (Standing, Option<Value>, bool) {
    let text = "pub trait A { fn f(n: u32) -> u32; }".to_owned();
    let source = Source { name: "a.rs".to_owned(), language: Language::Rust, text };
    let mut setup = Setup::new("a", "A", &[source], &[], &[]).unwrap();
    setup.narrow("n=0..40", None).unwrap();
    let input = |n: i128| FunctionInput { function: 0, arguments: vec![Value::Integer(n)] };
    let row = |n: i128| {
        let purpose = match n {
            ..10 => Purpose::Small,
            99 => Purpose::Case,
            _ if n % 10 == 0 => Purpose::Larger,
            _ => Purpose::Inner,
        };
        let answer = Answer { result: Some(Value::Integer(n)), ..Answer::default() };
        Arc::new(Row { purpose, input: input(n), answer, calls: 0 })
    };
    let table = Table::new(Header::default(), (0..=40).map(row).collect());
    let Swept { standing, smallest, spoiled, .. } = with_runner(setup.contract, script, |runner| {
        let runner = FunctionRunner::new(runner, &setup, &table, HashSet::from([input(30).key()]));
        let case = runner.run_one(row(99), Mode::FreshState).unwrap();
        sweep::run(&runner, 0, &[case]).unwrap()
    });
    (standing, smallest.map(|judged| judged.expected.input.arguments[0].clone()), spoiled.is_some())
}

#[test]
fn a_failure_that_shared_state_causes_is_noted_and_costs_nothing() {
    assert_eq!(swept(|turn| answer(turn, |_| false)), (Standing::Passed, None, false));
    let keeps_state = |turn: &Turn<'_>| answer(turn, |_| turn.job.mode == Mode::SharedState);
    assert_eq!(swept(keeps_state), (Standing::Passed, None, true));
}

#[test]
fn a_failure_is_shrunk_below_the_sweep_s_own_inputs() {
    let found = swept(|turn| answer(turn, |n| (13..99).contains(&n)));
    assert_eq!(found, (Standing::Failed, Some(Value::Integer(13)), false));
}

#[test]
fn the_input_of_a_hidden_case_fails_the_sweep_but_is_never_shown() {
    assert_eq!(swept(|turn| answer(turn, |n| n == 30)), (Standing::FailedUnseen, None, false));
    let found = swept(|turn| answer(turn, |n| (30..99).contains(&n)));
    assert_eq!(found, (Standing::Failed, Some(Value::Integer(31)), false));
}

#[test]
fn a_sweep_has_all_of_its_time_after_a_case_has_timed_out() {
    fn slow(turn: &Turn<'_>, wrong_on: u32) -> Run {
        let (n, time) = (turn.input.words.get(4), (turn.job.allowance)(0).time);
        match n {
            None => Run::empty(Ending::Finished),
            Some(99) => Run::empty(Ending::OutOfTime),
            Some(5) if time < Duration::from_secs(2) => Run::empty(Ending::OutOfTime),
            Some(_) => answer(turn, |n| n == wrong_on),
        }
    }
    assert_eq!(swept(|turn| slow(turn, 0)), (Standing::Passed, Some(Value::Integer(99)), false));
    assert_eq!(swept(|turn| slow(turn, 7)), (Standing::Failed, Some(Value::Integer(7)), false));
}
