//! Runs a plan's jobs side by side, and gives each claim its verdict as its last job ends.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use sha2::{Digest, Sha256};

use super::plan::{Job, Pending, Plan};
use super::runner::{JobResult, JobRunner};
use super::{Event, Listener, verdict};
use crate::attempt::RunEnvironment;
use crate::receipt::Receipt;

/// What is known from earlier runs: how long each canary took and, under `--watch`, what passed.
#[derive(Default)]
pub struct RunHistory {
    durations: HashMap<String, u64>,
    /// Passing runs, by a digest of their inputs. Only `--watch` keeps any.
    passes: Option<HashMap<[u8; 32], JobResult>>,
}

impl RunHistory {
    /// Takes from a receipt how long each canary ran, and nothing of its verdicts.
    pub fn learn_durations(&mut self, receipt: &Receipt) {
        let runs = receipt.claims.iter().flat_map(|claim| &claim.runs);
        self.durations
            .extend(runs.map(|run| (run.canary.clone(), run.duration_ms)));
    }

    /// Forgets any passes, and keeps those that follow.
    pub fn restart_pass_cache(&mut self) {
        self.passes = Some(HashMap::new());
    }

    /// `None` for a job whose pass cannot be kept, since it may read any file of the project.
    fn key(&self, job: &Job, environment: &RunEnvironment, receipt: &Receipt) -> Option<[u8; 32]> {
        self.passes.as_ref()?;
        let job = format!("{:?}", (job, &environment.env));
        let rest = format!("{:?}", (&receipt.subjects, &receipt.inputs.config));
        (!job.contains("PROJECT")).then(|| Sha256::digest(job + &rest).into())
    }
}

enum Report {
    Started(usize),
    Finished(usize, Box<JobResult>),
}

pub(super) fn run(
    plan: Plan,
    runner: &JobRunner,
    history: &mut RunHistory,
    receipt: &mut Receipt,
    listener: Listener,
) {
    let jobs = &plan.jobs;
    let key = |job| history.key(job, runner.environment, receipt);
    let keys: Vec<_> = jobs.iter().map(key).collect();
    let recalled = |key: &Option<_>| history.passes.as_ref()?.get(key.as_ref()?).cloned();
    let mut results: Vec<_> = keys.iter().map(recalled).collect();
    let mut queue: Vec<_> = (0..jobs.len()).filter(|&n| results[n].is_none()).collect();
    // The longest start first. One that was never timed counts as the longest.
    let duration = |job: &Job| history.durations.get(&job.canary.name).copied();
    queue.sort_by_key(|&number| Reverse(duration(&jobs[number]).unwrap_or(u64::MAX)));
    listener(Event::Planned {
        claims: plan.claims.len(),
        runs: queue.len(),
    });

    let mut waiting = vec![Vec::new(); jobs.len()];
    let mut judge = |claim: &Pending, results: &[Option<JobResult>], listener: Listener| {
        if claim.jobs.keys().all(|&number| results[number].is_some()) {
            let jobs = claim.jobs.iter();
            let runs = jobs.filter_map(|(&n, wanted)| Some(results[n].as_ref()?.record(wanted)));
            let record = &mut receipt.claims[claim.position];
            verdict::decide(
                record,
                runs.chain(claim.tests.clone()).collect(),
                claim.known,
            );
            listener(Event::Judged(record));
        }
    };
    for claim in &plan.claims {
        claim.jobs.keys().for_each(|&n| waiting[n].push(claim));
        judge(claim, &results, listener);
    }

    let next = AtomicUsize::new(0);
    let (sender, reports) = mpsc::channel();
    thread::scope(|scope| {
        for sender in vec![sender; runner.options.jobs.min(queue.len())] {
            let (queue, next) = (&queue, &next);
            scope.spawn(move || {
                while let Some(&number) = queue.get(next.fetch_add(1, Ordering::Relaxed)) {
                    sender.send(Report::Started(number)).ok()?;
                    let run = Box::new(runner.run(&jobs[number]));
                    sender.send(Report::Finished(number, run)).ok()?;
                }
                Some(())
            });
        }
        for report in reports {
            match report {
                Report::Started(number) => listener(Event::RunStarted {
                    canary: &jobs[number].canary.name,
                }),
                Report::Finished(number, run) => {
                    listener(Event::RunFinished {
                        canary: &jobs[number].canary.name,
                    });
                    results[number] = Some(*run);
                    for claim in &waiting[number] {
                        judge(claim, &results, listener);
                    }
                }
            }
        }
    });

    if let Some(passes) = &mut history.passes {
        let kept = keys
            .into_iter()
            .zip(results)
            .filter_map(|(key, run)| key.zip(run));
        for (key, mut result) in kept.filter(|(_, result)| result.is_pass()) {
            result.run.reused = true;
            passes.insert(key, result);
        }
    }
}
