//! Shows that a canary which passed can fail, by running it with something broken on purpose.

use super::plan::Job;
use super::runner::JobRunner;
use crate::attempt::{Outcome, Sabotage};
use crate::canary::Control;
use crate::receipt::{
    Check, ControlKind, ControlRecord, ControlResult, Gap, Quotation, RunRecord, Status,
};
use crate::step::Variables;

const NOTHING_TO_BREAK: &str = "it has no subject, no control and no value";

/// How one control ended.
enum Finding {
    Caught(String),
    /// With what to add to the canary.
    Missed(String),
    Broken(String),
    Interrupted,
}

/// Adds the controls to `run`, which passed with each of `cases`, and lowers its status by them.
pub fn apply(runner: &JobRunner, job: &Job, cases: &[Variables], run: &mut RunRecord) {
    let canary = &*job.canary;
    run.uncontrolled = (canary.uncontrolled.clone())
        .or_else(|| (runner.options.policy.no_controls).then(|| "--no-controls".to_owned()));
    if run.uncontrolled.is_some() {
        return;
    }
    let controls = Controls { runner, job, cases };
    let subjects = canary.subjects.as_ref().unwrap_or(&runner.subjects);
    if !subjects.is_empty() {
        let name = format!("{} does nothing", subjects.join(" or "));
        note(run, ControlKind::Null, name, controls.null(subjects));
    }
    for control in &canary.controls {
        let finding = controls.declared(control);
        note(run, ControlKind::Declared, control.name.clone(), finding);
    }
    for (variable, others) in &job.others {
        let (other, finding) = controls.value(variable, others.iter());
        let name = format!("${variable} is {}", Quotation::of(other));
        note(run, ControlKind::Value, name, finding);
    }
    if run.controls.is_empty() && run.status == Status::Pass {
        run.uncontrolled = Some(NOTHING_TO_BREAK.to_owned());
    }
}

fn note(run: &mut RunRecord, kind: ControlKind, name: String, finding: Finding) {
    let (result, status, detail) = match finding {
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
        run.status = status;
        run.reason = Some(format!("under the control `{name}`: {detail}"));
    }
    run.controls.push(ControlRecord {
        name,
        kind,
        result,
        detail,
    });
}

struct Controls<'a> {
    runner: &'a JobRunner<'a>,
    job: &'a Job,
    cases: &'a [Variables],
}

impl Controls<'_> {
    fn null(&self, subjects: &[String]) -> Finding {
        self.first_catch(None, |values| {
            self.attempt(values, Sabotage::Null(subjects))
        })
        .unwrap_or_else(|_| {
            let advice = "it still passes; add a check of something that the subject must \
                              do, such as its output or a file that it makes";
            Finding::Missed(advice.to_owned())
        })
    }

    fn declared(&self, control: &Control) -> Finding {
        let wanted = control.fails_at.as_deref();
        let attempt = |values: &_| {
            let mut outcome = self.attempt(values, Sabotage::Replace(&control.replace));
            // After an `exec`, a stand-in can no longer say that it is broken.
            let mut checks = outcome.run.steps.iter().flat_map(|step| &step.checks);
            if outcome.run.status == Status::Fail && checks.any(Check::could_not_run) {
                outcome.run.status = Status::Error;
            }
            outcome
        };
        self.first_catch(wanted, attempt).unwrap_or_else(|missed| {
            Finding::Missed(match (missed.run.failed_step(), missed.uncalled.first()) {
                (Some(step), _) => format!(
                    "it fails at `{}`, not at `{}`",
                    step.name,
                    wanted.unwrap_or_default()
                ),
                (None, Some(name)) => format!("it still passes, and `steps` never ran `{name}`"),
                (None, None) => "it still passes; add a check that notices this".to_owned(),
            })
        })
    }

    /// The first of `others` that the canary notices, or else the nearest.
    fn value<'a>(
        &self,
        variable: &str,
        others: impl Iterator<Item = &'a String> + Clone,
    ) -> (&'a str, Finding) {
        let caught = others.clone().find_map(|other| {
            let finding = self.first_catch(None, |values| {
                let mut changed = values.clone();
                changed.insert(variable.to_owned(), other.clone());
                self.attempt(values, Sabotage::Values(&changed))
            });
            Some((other.as_str(), finding.ok()?))
        });
        caught.unwrap_or_else(|| {
            let advice = format!(
                "it passes whatever the document says; make one of `steps` compare \
                 ${variable} with what the subject does"
            );
            let nearest = others.clone().next().map_or("", String::as_str);
            (nearest, Finding::Missed(advice))
        })
    }

    fn attempt(&self, values: &Variables, sabotage: Sabotage) -> Outcome {
        (self.runner).attempt(&self.job.canary, values, Some(sabotage), false)
    }

    /// Tries each case until one decides. If none does, the error is the last one's outcome.
    fn first_catch(
        &self,
        wanted: Option<&str>,
        attempt: impl Fn(&Variables) -> Outcome,
    ) -> Result<Finding, Box<Outcome>> {
        let mut missed = None;
        for outcome in self.cases.iter().map(attempt) {
            let run = &outcome.run;
            match run.status {
                Status::Fail if wanted.is_none_or(|step| run.failed_at(step)) => {
                    let at = run.failed_step().map(|step| step.name.clone());
                    return Ok(Finding::Caught(at.unwrap_or_default()));
                }
                Status::Fail | Status::Pass => missed = Some(outcome),
                Status::NotRun => return Ok(Finding::Interrupted),
                _ => return Ok(Finding::Broken(outcome.run.reason.unwrap_or_default())),
            }
        }
        Err(Box::new(missed.expect("a run that passed had a case")))
    }
}
