use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use super::scripted::{Turn, with_runner};
use crate::error::{Error, Result};
use crate::exercise::maze::Kind;
use crate::record::Ending::{
    self, Aborted, Finished, OutOfMemory, OutOfOutput, OutOfStack, OutOfTime, Panicked,
};
use crate::record::{Input, Mode, Run};
use crate::toolchain::Recording;

/// The endings of three cases, whose sizes are 0, 1 and 2.
fn endings(script: fn(&Turn<'_>) -> Run) -> Result<Vec<Ending>> {
    let inputs = [0, 1, 2].map(|size| Input { size, records_calls: true, ..Input::default() });
    let mut endings = Vec::new();
    let take = |_, run: Run| {
        endings.push(run.ending);
        ControlFlow::Continue(())
    };
    let mut budget = Duration::MAX;
    with_runner(Kind::Escape.contract(), script, |runner| {
        runner.run(&inputs, Mode::FreshState, &mut budget, take)
    })?;
    Ok(endings)
}

fn ends(ending: Ending, when: bool) -> Run {
    Run::empty(if when { ending } else { Finished })
}

fn panic(line: u32, message: &str) -> Ending {
    Panicked { message: message.to_owned(), line }
}

#[test]
fn a_failure_that_the_machine_could_cause_must_happen_twice() {
    for once in [
        |turn: &Turn<'_>| ends(Aborted, turn.process == 0),
        |turn: &Turn<'_>| ends(OutOfMemory, turn.earlier_inputs == 2),
        |turn: &Turn<'_>| ends(panic(7, "Os { code: 11 }"), turn.process == 0),
    ] {
        assert_eq!(endings(once).unwrap(), [Finished, Finished, Finished]);
    }
    assert_eq!(
        endings(|turn| ends(Aborted, turn.input.size == 1)).unwrap(),
        [Finished, Aborted, Finished]
    );
}

#[test]
fn a_failure_that_only_the_solver_could_cause_is_believed_at_once() {
    assert_eq!(endings(|turn| ends(OutOfStack, turn.process == 0)).unwrap()[0], OutOfStack);
    assert_eq!(
        endings(|turn| ends(panic(7, "index"), turn.process == 0)).unwrap()[2],
        panic(7, "index")
    );
}

#[test]
fn a_failure_that_the_control_has_too_is_the_grader_s() {
    assert!(matches!(endings(|_| Run::empty(Aborted)), Err(Error::Grader(_))));
    assert_eq!(
        endings(|turn| ends(Aborted, !turn.is_control)).unwrap(),
        [Aborted, Aborted, Aborted]
    );
}

#[test]
fn recording_the_calls_never_makes_a_solver_too_slow() {
    let endings = endings(|turn| ends(OutOfTime, turn.recording == Recording::IfPossible));
    assert_eq!(endings.unwrap(), [Finished, Finished, Finished]);
}

#[test]
fn a_solver_that_is_still_printing_gets_its_whole_limit_too() {
    let endings =
        endings(|turn| ends(OutOfOutput, (turn.job.allowance)(0).time < Duration::from_secs(2)));
    assert_eq!(endings.unwrap(), [Finished, Finished, Finished]);
}

#[test]
fn a_solver_gets_less_time_only_after_a_timeout() {
    fn needs_two_seconds(turn: &Turn<'_>) -> bool {
        (turn.job.allowance)(0).time < Duration::from_secs(2)
    }
    let endings = endings(|turn| ends(OutOfTime, turn.input.size == 1 || needs_two_seconds(turn)));
    assert_eq!(endings.unwrap(), [Finished, OutOfTime, OutOfTime]);
}

#[test]
fn a_solver_that_hangs_is_given_its_whole_limit_only_once() {
    static WHOLE_LIMITS: AtomicU32 = AtomicU32::new(0);
    let endings = endings(|turn| {
        let has_whole_limit = (turn.job.allowance)(0).time >= Duration::from_secs(3);
        WHOLE_LIMITS.fetch_add(u32::from(has_whole_limit && !turn.is_control), Relaxed);
        ends(OutOfTime, !turn.is_control)
    });
    assert_eq!((endings.unwrap(), WHOLE_LIMITS.load(Relaxed)), (vec![OutOfTime; 3], 1));
}
