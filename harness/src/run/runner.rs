//! Takes one job to its result: whether it can run here, its cases, and then its controls.

use std::env::consts::OS;
use std::time::Instant;

use super::controls::{Findings, Wanted};
use super::plan::Job;
use super::{Options, generated};
use crate::attempt::{Attempt, Outcome, RunEnvironment, Sabotage};
use crate::canary::Canary;
use crate::receipt::{Gap, RunRecord, Status};
use crate::rules::Rules;
use crate::step::Variables;

pub struct JobRunner<'a> {
    pub environment: &'a RunEnvironment<'a>,
    /// The names of the project's subjects.
    pub subjects: Vec<String>,
    pub rules: Rules,
    pub options: &'a Options,
}

/// What came of a job, before it is judged for any one claim.
#[derive(Clone)]
pub struct JobResult {
    pub run: RunRecord,
    /// `None` if the canary did not pass or its controls are off.
    findings: Option<Findings>,
}

impl JobResult {
    /// The run with the controls that count for one claim, and the status that they leave it.
    pub fn record(&self, wanted: &Wanted) -> RunRecord {
        let mut run = self.run.clone();
        if let Some(findings) = &self.findings {
            findings.apply(wanted, &mut run);
        }
        run
    }

    /// Whether it is a PASS for every claim that shares it.
    pub fn is_pass(&self) -> bool {
        self.run.status == Status::Pass && self.findings.iter().all(Findings::are_all_caught)
    }
}

impl JobRunner<'_> {
    pub fn run(&self, job: &Job) -> JobResult {
        let (canary, began) = (&*job.canary, Instant::now());
        if let Some((gap, reason)) = self.obstacle(canary) {
            let run = RunRecord {
                values: job.values.clone(),
                ..RunRecord::not_run(&canary.name, &canary.file, gap, reason)
            };
            return JobResult {
                run,
                findings: None,
            };
        }
        let (mut run, cases) = match &canary.for_all {
            Some(for_all) => generated::search(self, job, for_all),
            None => {
                let outcome = self.attempt(canary, &job.values, None, self.options.keep);
                (outcome.run, vec![job.values.clone()])
            }
        };
        if run.status == Status::Pass {
            let turned_off = self
                .options
                .policy
                .no_controls
                .then(|| "--no-controls".to_owned());
            run.uncontrolled = canary.uncontrolled.clone().or(turned_off);
        }
        let is_controlled = run.status == Status::Pass && run.uncontrolled.is_none();
        let findings = is_controlled.then(|| Findings::of(self, job, &cases));
        run.duration_ms = began.elapsed().as_millis() as u64;
        JobResult { run, findings }
    }

    pub fn attempt(
        &self,
        canary: &Canary,
        values: &Variables,
        sabotage: Option<Sabotage>,
        keep: bool,
    ) -> Outcome {
        Attempt {
            canary,
            values,
            sabotage,
            keep,
        }
        .run(self.environment)
    }

    fn obstacle(&self, canary: &Canary) -> Option<(Gap, String)> {
        let systems: Vec<_> = canary.os.iter().map(|os| os.name()).collect();
        if !systems.is_empty() && !systems.contains(&OS) {
            let reason = format!("it runs only on {}", systems.join(" and "));
            return Some((Gap::OtherSystem, reason));
        }
        self.environment.missing_requirement(canary)
    }
}
