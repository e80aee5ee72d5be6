//! Shows that a canary which passed can fail, by running it with something broken on purpose.

mod other_values;
mod trials;
mod wanted;

use std::collections::BTreeMap;

pub use self::other_values::other_values;
use self::trials::Trials;
pub use self::wanted::{ClaimControl, Wanted};
use super::plan::Job;
use super::runner::JobRunner;
use crate::receipt::{ControlKind, ControlRecord, ControlResult, Gap, RunRecord, Status};
use crate::step::Variables;

const NOTHING_TO_BREAK: &str = "it has no subject, no control and no value";
const ALL_WAIVED: &str = "`indifferent` waives every control that it has";

/// What the controls of one job found. Several claims can share a job and still differ in their
/// verdicts, since each names its own flags and has its own waivers.
#[derive(Clone, Default)]
pub struct Findings {
    /// The null and declared controls, which count for every claim.
    of_the_canary: Vec<Trial>,
    of_claims: BTreeMap<ClaimControl, Vec<Trial>>,
}

/// One control and how it ended.
#[derive(Clone)]
struct Trial {
    kind: ControlKind,
    name: String,
    finding: Finding,
}

#[derive(Clone)]
enum Finding {
    /// With the name of the step that failed.
    Caught(String),
    /// With what to add to the canary.
    Missed(String),
    Broken(String),
    Interrupted,
}

impl Findings {
    /// Runs the controls of a job whose canary passed with each of `cases`.
    pub fn of(runner: &JobRunner, job: &Job, cases: &[Variables]) -> Self {
        let trials = Trials { runner, job, cases };
        let mut of_the_canary = trials.null();
        of_the_canary.extend(job.canary.controls.iter().map(|it| trials.declared(it)));
        let run = |control: &ClaimControl| match control {
            ClaimControl::Value(variable) => vec![trials.value(variable)],
            ClaimControl::Nonsense(variable) => vec![trials.nonsense(variable)],
            ClaimControl::Flag(flag) => trials.flag(flag),
        };
        Self {
            of_the_canary,
            of_claims: job
                .controls
                .iter()
                .map(|it| (it.clone(), run(it)))
                .collect(),
        }
    }

    pub fn are_all_caught(&self) -> bool {
        let mut all = self.of_claims.values().flatten().chain(&self.of_the_canary);
        all.all(|trial| matches!(trial.finding, Finding::Caught(_)))
    }

    /// Adds the controls that count for one claim to `run`, and lowers its status by them.
    pub fn apply(&self, wanted: &Wanted, run: &mut RunRecord) {
        let own = wanted.controls.iter().flat_map(|it| &self.of_claims[it]);
        for trial in self.of_the_canary.iter().chain(own) {
            trial.clone().note(run);
        }
        if run.controls.is_empty() && run.status == Status::Pass {
            let is_waived = !wanted.waived.is_empty();
            let why = if is_waived {
                ALL_WAIVED
            } else {
                NOTHING_TO_BREAK
            };
            run.uncontrolled = Some(why.to_owned());
        }
        run.controls.extend_from_slice(&wanted.waived);
    }
}

impl Trial {
    fn note(self, run: &mut RunRecord) {
        let (result, status, detail) = match self.finding {
            Finding::Caught(at) => (ControlResult::Caught, Status::Pass, at),
            Finding::Missed(why) => (ControlResult::Missed, Status::Vacuous, why),
            Finding::Broken(why) => (ControlResult::Error, Status::Error, why),
            Finding::Interrupted => {
                if run.status == Status::Pass {
                    (run.status, run.gap) = (Status::NotRun, Some(Gap::Interrupted));
                    run.reason = Some("interrupted before its controls ended".to_owned());
                }
                return;
            }
        };
        if status > run.status {
            (run.status, run.gap) = (status, None);
            run.reason = Some(format!("under the control `{}`: {detail}", self.name));
        }
        run.controls.push(ControlRecord {
            name: self.name,
            kind: self.kind,
            result,
            detail,
        });
    }
}
