//! Runs a long job in two processes at once, when a core is idle.
//!
//! This must change no result. So the second process gets little memory and time, and its runs are
//! kept only as far as one process would have given the same. The caller runs the rest as usual.

use std::thread;
use std::time::Duration;

use crate::error::Result;
use crate::limits::Allowance;
use crate::record::{Job, Run};
use crate::toolchain::ProcessRuns;

/// Starting a process costs about as much as running this many small inputs.
const INPUTS_WORTH_A_PROCESS: usize = 1000;
const SECOND_BUDGET: Duration = Duration::from_millis(200);
const SECOND_STACK_MB: u32 = 16;
const SECOND_MEMORY_MB: u32 = 8;

pub fn is_worth_splitting(job: Job<'_>) -> bool {
    // A class is graded on rayon's threads, which keep every core busy already.
    job.inputs.len() >= 2 * INPUTS_WORTH_A_PROCESS
        && rayon::current_thread_index().is_none()
        && thread::available_parallelism().is_ok_and(|cores| cores.get() > 1)
}

/// Only for a solver that can keep no state from one input to the next.
pub fn launch_in_two(
    job: Job<'_>,
    launch: impl Fn(Job<'_>) -> Result<ProcessRuns> + Sync,
) -> Result<ProcessRuns> {
    let (first, second) = job.inputs.split_at(inputs_for_first(job));
    let modest = |size: usize| {
        let full = (job.allowance)(size);
        Allowance {
            stack_mb: full.stack_mb.min(SECOND_STACK_MB),
            memory_mb: full.memory_mb.min(SECOND_MEMORY_MB),
            ..full
        }
    };
    let second = Job { inputs: second, allowance: &modest, budget: SECOND_BUDGET, ..job };
    thread::scope(|scope| {
        let running = thread::Builder::new().spawn_scoped(scope, || launch(second));
        let mut process = launch(Job { inputs: first, ..job })?;
        let goes_on = |run: &Run| !run.ending.is_fatal();
        if let Some(later) = running.ok().and_then(|running| running.join().ok()?.ok())
            && process.runs.len() == first.len()
            && process.runs.last().is_some_and(goes_on)
            && process.spent + later.spent < job.budget
        {
            process.runs.extend(later.runs.into_iter().take_while(goes_on));
            process.spent += later.spent;
        }
        Ok(process)
    })
}

/// The first process gets two thirds of the work, by size. The second starts later, and its inputs
/// are the large ones, which cost more than their size says.
fn inputs_for_first(job: Job<'_>) -> usize {
    let total: usize = job.inputs.iter().map(|input| input.size).sum();
    let mut sum = 0;
    let last = job.inputs.iter().position(|input| {
        sum += input.size;
        3 * sum >= 2 * total
    });
    last.map_or(0, |at| at + 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::Error;
    use crate::limits::{LimitHits, Limits};
    use crate::record::Ending::{self, Finished, OutOfStack};
    use crate::record::{Input, Mode};

    /// The endings of four inputs, if the two processes end in these ways and take a second each.
    fn endings(first: &[Ending], second: Option<&[Ending]>, seconds: u64) -> Vec<Ending> {
        let job = Job {
            inputs: &[2, 2, 1, 1].map(|size| Input { size, ..Input::default() }),
            mode: Mode::Shared,
            allowance: &|size| Limits::default().allowance(size, LimitHits::default()),
            budget: Duration::from_secs(seconds),
        };
        let launch = |part: Job<'_>| {
            assert_eq!(part.inputs.len(), 2);
            let is_second = part.largest_allowance().memory_mb == SECOND_MEMORY_MB;
            let endings = if is_second { second } else { Some(first) };
            let endings = endings.ok_or(Error::Grader("no room".to_owned()))?;
            let runs = endings.iter().cloned().map(Run::empty).collect();
            Ok(ProcessRuns { runs, spent: Duration::from_secs(1), last_words: String::new() })
        };
        launch_in_two(job, launch).unwrap().runs.into_iter().map(|run| run.ending).collect()
    }

    #[test]
    fn the_second_process_counts_only_where_one_process_would_have_reached_it() {
        let whole = [Finished, Finished];
        assert_eq!(endings(&whole, Some(&whole), 9), vec![Finished; 4]);
        assert_eq!(endings(&[Finished], Some(&whole), 9), [Finished]);
        assert_eq!(endings(&[Finished, OutOfStack], Some(&whole), 9), [Finished, OutOfStack]);
        assert_eq!(endings(&whole, Some(&whole), 2), whole);
    }

    #[test]
    fn a_failure_under_the_second_process_s_limits_is_not_believed() {
        let whole = [Finished, Finished];
        assert_eq!(endings(&whole, Some(&[Finished, OutOfStack]), 9), vec![Finished; 3]);
        assert_eq!(endings(&whole, None, 9), whole);
    }
}
