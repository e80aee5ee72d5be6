//! The `start` step, and what `send`, `await`, `kill` and `wait` know of its process.

use std::collections::HashMap;
use std::mem;

use schemars::JsonSchema;
use serde::Deserialize;

use super::processes::Processes;
use super::values::{Env, Needles, Word};
use super::{Halt, Kind, Mentions, Name, Performed, Scope, StepContext, Variables, exit, script};
use crate::error::{Problem, Result};
use crate::receipt::{Check, StepRecord};
use crate::sandbox::{Input, ProcessId};
use crate::yaml::Cursor;

/// Runs a script in the background.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Start {
    /// The name by which later steps refer to the process.
    start: Word,
    /// A script for `bash -euo pipefail`.
    run: Needles,
    /// The folder to run in.
    r#in: Option<String>,
    #[serde(default)]
    env: Env,
    /// Whether it gets a terminal of 80 by 24 for all three streams. `stdout` is then all that the
    /// terminal received.
    #[serde(default)]
    tty: bool,
}

impl Kind for Start {
    fn validate(&mut self, at: &Cursor) -> Result<()> {
        script::validate_one(at, &self.run)
    }

    fn describe(&self) -> String {
        format!("start {}", self.start.0)
    }

    fn mentions(&self) -> Mentions<'_> {
        Mentions {
            defines: Some(Name::Process(&self.start.0)),
            has_terminal: self.tty,
            env: Some(&self.env),
            ..Mentions::default()
        }
    }

    fn execute(&self, context: &mut StepContext) -> Performed {
        let script = self.run.concat();
        let record = context.note_script(script.clone()).clone();
        let spawn = context.script(&script, self.r#in.as_deref(), &self.env)?;
        let spawn = spawn.input(Input::Open).terminal(self.tty);
        let process = context.processes().start(&spawn)?;
        context.started().push(Started {
            name: self.start.0.clone(),
            process,
            env: self.env.clone(),
            has_terminal: self.tty,
            is_reacting: true,
            was_awaited: false,
            signals: Vec::new(),
            unjudged: Some(record),
            awaited: HashMap::new(),
        });
        Ok(())
    }
}

/// A process that `start` left in the background.
pub struct Started {
    pub name: String,
    pub process: ProcessId,
    pub env: Env,
    pub has_terminal: bool,
    /// Whether it has had no time since it was started, sent a line or signalled.
    pub is_reacting: bool,
    pub was_awaited: bool,
    /// The signals that `kill` has sent to it.
    pub signals: Vec<i32>,
    /// The record of its `start`, until a `wait` judges how it ended.
    pub unjudged: Option<StepRecord>,
    /// How often each text has been awaited on its standard output.
    pub awaited: HashMap<String, usize>,
}

impl Started {
    /// The last process that was started under this name.
    pub fn named<'a>(name: &str, context: &'a mut StepContext) -> Result<&'a mut Self> {
        let found = context.started().iter_mut().rfind(|it| it.name == name);
        found.ok_or_else(|| Problem::new(format!("no earlier step has `start: {name}`")))
    }

    /// What the matchers of its output see.
    pub fn scope(name: &str, context: &mut StepContext) -> Result<Scope> {
        let env = Self::named(name, context)?.env.clone();
        Ok(context.scope_with(Some(&env)))
    }

    /// The process of this name, once it is ready for a line or a signal. `None` if it has ended
    /// and the step is to be passed over.
    pub fn ready(
        name: &str,
        context: &mut StepContext,
    ) -> std::result::Result<Option<ProcessId>, Halt> {
        let passes_over = context.passes_over_ended();
        let started = Self::named(name, context)?;
        let process = started.process;
        if mem::replace(&mut started.is_reacting, true) || passes_over {
            context.processes().settle(process)?;
        }
        context.processes().catch_up();
        if passes_over && context.processes().status(process).is_some() {
            return Ok(None);
        }
        Self::running(name, context).map(Some)
    }

    /// The process of this name. Fails the step if it is known to have ended.
    pub fn running(name: &str, context: &mut StepContext) -> std::result::Result<ProcessId, Halt> {
        let process = Self::named(name, context)?.process;
        let Some(status) = context.processes().status(process) else {
            return Ok(process);
        };
        let output = context.processes().printed(process).excerpts();
        context.note_output(output);
        let observed = format!("ended, {status}");
        Err(context.fail(Check::failed(name, "still running", observed)))
    }

    /// A failed record of its `start`, if it has crashed and no `wait` has judged that. Any other
    /// end may be the canary's own doing.
    pub fn crash(self, processes: &mut Processes) -> Option<StepRecord> {
        let mut record = self.unjudged?;
        let status = processes.status(self.process);
        let status = status.filter(|status| exit::crashed(*status))?;
        record.checks = vec![exit::check(None, status, &[], &Variables::new())];
        (record.stdout, record.stderr) = processes.printed(self.process).excerpts();
        Some(record)
    }
}
