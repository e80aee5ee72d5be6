//! Takes one job to its result: whether it can run here, its cases, and then its controls.

use std::env::consts::OS;
use std::time::Instant;

use super::plan::Job;
use super::{Options, controls, generated};
use crate::attempt::{Attempt, Outcome, RunEnvironment, Sabotage};
use crate::canary::Canary;
use crate::receipt::{Gap, RunRecord, Status};
use crate::step::Variables;

pub struct JobRunner<'a> {
    pub environment: &'a RunEnvironment<'a>,
    /// The names of the project's subjects.
    pub subjects: Vec<String>,
    pub options: &'a Options,
}

impl JobRunner<'_> {
    pub fn run(&self, job: &Job) -> RunRecord {
        let (canary, began) = (&*job.canary, Instant::now());
        if let Some((gap, reason)) = self.obstacle(canary) {
            return RunRecord {
                values: job.values.clone(),
                ..RunRecord::not_run(&canary.name, &canary.file, gap, reason)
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
            controls::apply(self, job, &cases, &mut run);
        }
        run.duration_ms = began.elapsed().as_millis() as u64;
        run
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
        let lack = self.environment.missing_requirement(canary)?;
        Some(match &canary.context().optional {
            Some(why) => (Gap::Optional, format!("{lack} ({why})")),
            None => (Gap::Unmet, lack),
        })
    }
}
