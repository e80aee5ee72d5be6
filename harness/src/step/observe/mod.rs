//! The `observe` step.

mod judge;
mod keys;
mod pattern;

use std::path::PathBuf;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use self::judge::{Judge, Rules};
use self::keys::Observed;
use self::pattern::{Pattern, Surroundings};
use super::{Action, Halt, Kind, Mentions, Name, Performed, Step, StepContext, Steps};
use crate::error::{Context, Result};
use crate::receipt::StepRecord;
use crate::sandbox::{Body, Entry, OWN_FOLDER};
use crate::yaml::Cursor;

/// Stands in for a forbidden program that is not installed.
const NOT_INSTALLED: &str = "#!/bin/sh\necho \"${0##*/}: command not found\" >&2\nexit 127\n";

/// Checks what some steps and all their descendants attempt, whether or not it succeeds.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Observe {
    observe: Observed,
    /// The steps to observe.
    during: Steps,
}

impl Kind for Observe {
    fn validate(&mut self, at: &Cursor) -> Result<()> {
        self.observe.validate(&at.get("observe"))?;
        self.during = Steps::read(&at.get("during"))?;
        self.starts_what_it_uses(at)
    }

    fn describe(&self) -> String {
        format!("observe {}", self.observe.keys().join(", "))
    }

    fn mentions(&self) -> Mentions<'_> {
        Mentions {
            steps: &self.during,
            ..Mentions::default()
        }
    }

    fn execute(&self, context: &mut StepContext) -> Performed {
        let (root, variables) = (
            context.sandbox().root().to_owned(),
            context.variables().clone(),
        );
        let around = Surroundings {
            folder: context.sandbox().repo().to_owned(),
            home: context.locate("$HOME").1,
            root,
            variables,
        };
        let rules = self.observe.compile(&around)?;
        let stand_ins = install_stand_ins(&rules, context)?;
        let judge = Arc::new(Judge::new(rules, around));

        context.sandbox().begin_observing(judge.clone());
        let outer = context.path_last().len();
        context.path_last().extend(stand_ins);
        let ended = context
            .execute(&self.during)
            .and_then(|()| context.settle());
        context.path_last().truncate(outer);
        let goes_on = context.sandbox().end_observing();

        if let Err(Halt::Failed | Halt::TimedOut) = ended {
            // A forbidden attempt is often why a step failed.
            context.explain_failure(judge.forbidden().into_iter().filter(|check| !check.ok));
        }
        ended?;
        if goes_on {
            let record = context.present_record().clone();
            let judge = judge.clone();
            context
                .still_observed()
                .push(StillObserved { judge, record });
        }
        let mut checks = judge.forbidden();
        if !goes_on {
            checks.extend(judge.required());
        }
        let holds = checks.iter().all(|check| check.ok);
        context.check(checks);
        Ok(judge
            .is_complete()
            .or_else(|gap| if holds { Err(gap) } else { Ok(()) })?)
    }
}

impl Observe {
    /// Refuses steps that give it nothing to see, or that hand work to a process that it cannot.
    fn starts_what_it_uses(&self, at: &Cursor) -> Result<()> {
        let (mut started, mut runs) = (Vec::new(), false);
        for step in Step::flatten(&self.during) {
            let mentions = step.mentions();
            started.extend(mentions.defines);
            runs |= matches!(
                step.action,
                Action::Run(_) | Action::Start(_) | Action::Race(_)
            );
            if let (Action::Send(_) | Action::Await(_), Some(used @ Name::Process(name))) =
                (&step.action, mentions.uses)
                && !started.contains(&used)
            {
                let message =
                    format!("`{name}` is started outside `during`, so it is not observed");
                let help = format!("move `start: {name}` under `during`");
                return Err(step.place.problem(message).help(help));
            }
        }
        if !runs {
            return Err(at.problem("`observe` needs a `run`, `start` or `race` under `during`"));
        }
        Ok(())
    }
}

/// Makes a folder, for the end of `PATH`, with a stand-in for each program that `never` names.
/// A shell does not try to start a program that it cannot find, so the attempt would not be seen.
fn install_stand_ins(rules: &[Rules], context: &mut StepContext) -> Result<Option<PathBuf>> {
    let forbidden = rules.iter().flat_map(|rules| &rules.never);
    let names = Vec::from_iter(forbidden.filter_map(Pattern::program));
    if names.is_empty() {
        return Ok(None);
    }
    let unique = format!("absent-{}", &crate::digest::sha256(names.join("/"))[..8]);
    let folder = context.sandbox().root().join(OWN_FOLDER).join(unique);
    for name in names {
        let entry = Entry {
            path: folder.join(name),
            body: Body::Bytes(NOT_INSTALLED.into()),
            mode: Some(0o755),
            age: None,
        };
        entry
            .create(&entry.path)
            .context("cannot write a stand-in")?;
    }
    Ok(Some(folder))
}

/// An `observe` step whose processes were still running when its `during` ended.
pub struct StillObserved {
    judge: Arc<Judge>,
    record: StepRecord,
}

impl StillObserved {
    /// Judges all that was seen, once the canary is over. Gives the step's record once more, and
    /// whether it passed.
    pub fn conclude(self) -> (StepRecord, Performed) {
        let mut record = self.record;
        record.checks = [self.judge.forbidden(), self.judge.required()].concat();
        let ended = if record.checks.iter().all(|check| check.ok) {
            self.judge.is_complete().map_err(Halt::Broken)
        } else {
            Err(Halt::Failed)
        };
        record.ok = ended.is_ok();
        (record, ended)
    }
}
