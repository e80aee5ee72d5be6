//! Runs a canary under each kind of control, and says whether it noticed.

use std::collections::BTreeSet;
use std::slice;

use super::other_values::NONSENSE;
use super::wanted::{flag_name, value_name};
use super::{Finding, Trial};
use crate::attempt::{DroppedFlag, Outcome, Sabotage};
use crate::canary::Control;
use crate::receipt::{Check, ControlKind, Quotation, Status};
use crate::run::plan::Job;
use crate::run::runner::JobRunner;
use crate::step::Variables;

const CHECK_THE_SUBJECT: &str = "it still passes; add a check of something that the subject must \
    do, such as its output or a file that it makes";
const RUN_A_SUBJECT: &str = "`steps` ran no subject; call it there by its name, since a control \
    reaches neither `setup` nor a call by path";

pub struct Trials<'a> {
    pub runner: &'a JobRunner<'a>,
    pub job: &'a Job,
    /// The values with which the canary passed. Only `for-all` makes more than one set.
    pub cases: &'a [Variables],
}

/// What came of one sabotage, over as many cases as it took to decide.
#[derive(Default)]
struct Tried {
    /// `None` if no case noticed.
    finding: Option<Finding>,
    /// The step at which the last case failed, if that was not the step that had to catch it.
    failed_elsewhere: Option<String>,
    /// The programs for which the sabotage took effect.
    reached: BTreeSet<String>,
    /// Whether a flag that was dropped had a word after it.
    had_next_word: bool,
}

impl Tried {
    /// Whether the sabotage never took effect, so that the run says nothing about the canary.
    fn is_beside_the_point(&self) -> bool {
        self.reached.is_empty() && matches!(self.finding, None | Some(Finding::Caught(_)))
    }

    fn trial(self, kind: ControlKind, name: String, advice: impl Into<String>) -> Trial {
        let finding = self.finding.unwrap_or(Finding::Missed(advice.into()));
        Trial {
            kind,
            name,
            finding,
        }
    }
}

impl Trials<'_> {
    fn subjects(&self) -> &[String] {
        let own = self.job.canary.subjects.as_ref();
        own.unwrap_or(&self.runner.subjects)
    }

    pub fn null(&self) -> Vec<Trial> {
        let all = self.subjects();
        if all.is_empty() {
            return Vec::new();
        }
        if !self.runner.rules.nulls_one_subject_at_a_time() {
            return vec![null_trial(all, self.under(Sabotage::Null(all)))];
        }
        let mut trials = self.null_in_turn(all.to_vec());
        if trials.is_empty() {
            trials.push(Tried::default().trial(ControlKind::Null, null_name(all), RUN_A_SUBJECT));
        }
        trials
    }

    /// One trial for each of `untried` that `steps` run.
    ///
    /// Replacing all of them at once shows which are called, with no tracing of the run that gave
    /// the verdict. If just one was, that run was its trial. However many subjects a canary does
    /// not use, they cost one run together.
    fn null_in_turn(&self, mut untried: Vec<String>) -> Vec<Trial> {
        let mut trials = Vec::new();
        while !untried.is_empty() {
            let together = self.under(Sabotage::Null(&untried));
            let called = Vec::from_iter(together.reached.iter().cloned());
            match called.len() {
                0 if together.is_beside_the_point() => break,
                // The control broke or was interrupted.
                0 => return [trials, vec![null_trial(&untried, together)]].concat(),
                1 => trials.push(null_trial(&called, together)),
                _ => trials.extend(called.iter().filter_map(|subject| {
                    let subject = slice::from_ref(subject);
                    let alone = self.under(Sabotage::Null(subject));
                    (!alone.is_beside_the_point()).then(|| null_trial(subject, alone))
                })),
            }
            untried.retain(|subject| !called.contains(subject));
        }
        trials
    }

    pub fn declared(&self, control: &Control) -> Trial {
        let wanted = control.fails_at.as_deref();
        let tried = self.first_catch(wanted, |values| {
            let mut outcome = self.attempt(values, Sabotage::Replace(&control.replace));
            // After an `exec`, a stand-in can no longer say that it is broken.
            let mut checks = outcome.run.steps.iter().flat_map(|step| &step.checks);
            if outcome.run.status == Status::Fail && checks.any(Check::could_not_run) {
                outcome.run.status = Status::Error;
            }
            outcome
        });
        let uncalled = control
            .replace
            .keys()
            .find(|it| !tried.reached.contains(*it));
        let advice = match (tried.failed_elsewhere.as_ref().zip(wanted), uncalled) {
            (Some((step, wanted)), _) => format!("it fails at `{step}`, not at `{wanted}`"),
            (None, Some(name)) => format!("it still passes, and `steps` never ran `{name}`"),
            (None, None) => "it still passes; add a check that notices this".to_owned(),
        };
        tried.trial(ControlKind::Declared, control.name.clone(), advice)
    }

    /// The first other value that the canary notices, or else the nearest.
    pub fn value(&self, variable: &str) -> Trial {
        let others = &self.job.others[variable];
        let mut each = others.iter().map(|it| (it, self.with_value(variable, it)));
        let noticed = each.find(|(_, tried)| tried.finding.is_some());
        let (other, tried) = noticed.unwrap_or((&others[0], Tried::default()));
        let advice = format!(
            "it passes whatever the document says; make one of `steps` compare ${variable} with \
             what the subject does"
        );
        tried.trial(ControlKind::Value, value_name(variable, other), advice)
    }

    pub fn nonsense(&self, variable: &str) -> Trial {
        let advice = format!(
            "it passes with any word in this cell; make `steps` fail on a word that they do not \
             know, or give the claim `indifferent: {{{}: REASON}}`",
            Quotation::of(&self.job.values[variable])
        );
        let name = value_name(variable, NONSENSE);
        let tried = self.with_value(variable, NONSENSE);
        tried.trial(ControlKind::Value, name, advice)
    }

    /// No trial if no subject receives the flag. The second trial is for a flag that takes a
    /// value: left behind, that value may be all that the program objects to.
    pub fn flag(&self, flag: &str) -> Vec<Trial> {
        let mut trials = Vec::new();
        if self.subjects().is_empty() {
            return trials;
        }
        let programs = BTreeSet::from_iter(self.subjects().iter().chain(&self.runner.subjects));
        let programs = Vec::from_iter(programs.into_iter().cloned());
        let advice = format!(
            "it still passes; add a check of what the flag changes, or give the claim \
             `indifferent: {{{flag}: REASON}}`"
        );
        for (with_next_word, rest) in [(false, ""), (true, " with the word after it")] {
            let tried = self.under(Sabotage::Flag(DroppedFlag {
                programs: &programs,
                flag,
                with_next_word,
            }));
            if tried.is_beside_the_point() {
                break;
            }
            let goes_on = tried.had_next_word && matches!(tried.finding, Some(Finding::Caught(_)));
            trials.push(tried.trial(ControlKind::Flag, flag_name(flag) + rest, &advice));
            if !goes_on {
                break;
            }
        }
        trials
    }

    fn with_value(&self, variable: &str, other: &str) -> Tried {
        self.first_catch(None, |values| {
            let mut changed = values.clone();
            changed.insert(variable.to_owned(), other.to_owned());
            self.attempt(values, Sabotage::Values(&changed))
        })
    }

    fn under(&self, sabotage: Sabotage) -> Tried {
        self.first_catch(None, |values| self.attempt(values, sabotage))
    }

    fn attempt(&self, values: &Variables, sabotage: Sabotage) -> Outcome {
        let canary = &self.job.canary;
        self.runner.attempt(canary, values, Some(sabotage), false)
    }

    /// Tries each case until one decides. With `wanted`, only a failure of that step is a catch.
    fn first_catch(&self, wanted: Option<&str>, attempt: impl Fn(&Variables) -> Outcome) -> Tried {
        let mut tried = Tried::default();
        for Outcome { run, calls, .. } in self.cases.iter().map(attempt) {
            tried.reached.extend(calls.reached);
            tried.had_next_word |= calls.had_next_word;
            let failed = run.failed_step().map(|step| step.name.clone());
            tried.finding = Some(match run.status {
                Status::Fail if wanted.is_none_or(|step| run.failed_at(step)) => {
                    Finding::Caught(failed.unwrap_or_default())
                }
                Status::Fail | Status::Pass => {
                    tried.failed_elsewhere = failed;
                    continue;
                }
                Status::NotRun => Finding::Interrupted,
                _ => Finding::Broken(run.reason.unwrap_or_default()),
            });
            break;
        }
        tried
    }
}

fn null_trial(subjects: &[String], tried: Tried) -> Trial {
    let ran_none = tried.reached.is_empty();
    let advice = if ran_none {
        RUN_A_SUBJECT
    } else {
        CHECK_THE_SUBJECT
    };
    tried.trial(ControlKind::Null, null_name(subjects), advice)
}

fn null_name(subjects: &[String]) -> String {
    format!("{} does nothing", subjects.join(" or "))
}
