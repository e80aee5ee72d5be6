//! Runs the cases of a `for-all` canary, and shrinks the first that fails.

use std::collections::HashMap;

use super::plan::Job;
use super::runner::JobRunner;
use crate::canary::{Case, ForAll};
use crate::receipt::{RunRecord, Status};
use crate::step::Variables;

/// Enough to halve a 64-bit range down to one number, and then some.
const MOST_SHRINKING_RUNS: usize = 128;

/// The result, and the values of each case that passed.
pub fn search(runner: &JobRunner, job: &Job, for_all: &ForAll) -> (RunRecord, Vec<Variables>) {
    let seed = runner.options.seed;
    let mut passed = Vec::new();
    let mut last = None;
    for case in for_all.draw(seed) {
        let values = values_of(job, &case);
        let outcome = runner.attempt(&job.canary, &values, None, false);
        if outcome.run.status == Status::Pass {
            passed.push(values);
            last = Some(outcome.run);
            continue;
        }
        let mut run = outcome.run;
        // Each try at a smaller case could take the whole time limit again.
        if run.status == Status::Fail && !outcome.timed_out {
            run = shrink(runner, job, case, run);
        }
        if runner.options.keep {
            run.kept = (runner.attempt(&job.canary, &run.values, None, true).run).kept;
        }
        last = Some(run);
        break;
    }
    let mut run = last.expect("there is at least one case");
    run.seed = Some(seed.to_string());
    run.cases = Some(passed.len());
    (run, passed)
}

fn values_of(job: &Job, case: &Case) -> Variables {
    case.current()
        .into_iter()
        .chain(job.values.clone())
        .collect()
}

/// A smaller case counts only if it fails at the same step: else it shows another fault.
fn shrink(runner: &JobRunner, job: &Job, mut case: Case, mut smallest: RunRecord) -> RunRecord {
    let step = |run: &RunRecord| run.failed_step().map(|step| (step.line, step.name.clone()));
    let failing_step = step(&smallest);
    let mut tried = HashMap::from([(smallest.values.clone(), smallest.clone())]);
    let mut moved = case.simplify();
    while moved && tried.len() <= MOST_SHRINKING_RUNS {
        let run = (tried.entry(values_of(job, &case)))
            .or_insert_with_key(|values| runner.attempt(&job.canary, values, None, false).run);
        moved = match run.status {
            Status::NotRun => false,
            Status::Fail if step(run) == failing_step => {
                smallest = run.clone();
                case.simplify()
            }
            _ => case.complicate(),
        };
    }
    smallest
}
