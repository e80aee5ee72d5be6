//! What the steps of one run share: the sandbox, the variables, and the record so far.

use std::collections::HashMap;
use std::mem;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::deadline::Deadline;
use super::matcher::Outputs;
use super::observe::StillObserved;
use super::processes::Processes;
use super::serve::Server;
use super::start::Started;
use super::{Env, Step, Variables, expand, variables_of};
use crate::error::Problem;
use crate::receipt::{Check, StepRecord};
use crate::sandbox::{Sandbox, Spawn};
use crate::yaml::Place;

/// Why the steps did not reach their end.
pub enum Halt {
    /// The last record has the check that failed.
    Failed,
    TimedOut,
    Cancelled,
    /// Through no fault of the subject.
    Broken(Problem),
}

impl From<Problem> for Halt {
    fn from(problem: Problem) -> Self {
        Self::Broken(problem)
    }
}

pub type Performed = Result<(), Halt>;

pub struct StepContext {
    processes: Processes,
    /// All that `$NAME` can mean: the sandbox's environment and what is in `added`.
    variables: Variables,
    /// What processes get on top of the sandbox's environment.
    added: Variables,
    /// Folders that come before all others on `PATH`, whatever `env` says.
    path_first: Vec<PathBuf>,
    /// Folders that come after all others on `PATH`.
    path_last: Vec<PathBuf>,
    still_observed: Vec<StillObserved>,
    /// Oldest first. A name means the last process that took it.
    started: Vec<Started>,
    servers: HashMap<String, Server>,
    /// The canary's file. A step's record names its file only if it is another.
    file: Arc<str>,
    timeout: Duration,
    in_setup: bool,
    /// Of the step that is being executed.
    record: StepRecord,
    records: Vec<StepRecord>,
}

/// How a run drives the context.
impl StepContext {
    pub fn new(sandbox: Sandbox, file: Arc<str>, timeout: Duration) -> Self {
        let deadline = Deadline {
            at: Instant::now() + timeout,
            cancel: sandbox.cancel().clone(),
        };
        Self {
            variables: variables_of(&sandbox),
            processes: Processes::new(sandbox, deadline),
            added: Variables::new(),
            path_first: Vec::new(),
            path_last: Vec::new(),
            still_observed: Vec::new(),
            started: Vec::new(),
            servers: HashMap::new(),
            file,
            timeout,
            in_setup: false,
            record: StepRecord::default(),
            records: Vec::new(),
        }
    }

    /// Sets the run's values and then works out `env`, which may refer to them. A second call
    /// starts again from the sandbox's environment.
    pub fn set_values(&mut self, values: &Variables, env: &[(String, String)]) {
        self.variables.extend(variables_of(&self.processes.sandbox));
        for (name, value) in values {
            self.set(name, value.clone());
        }
        for (name, value) in env {
            self.set(name, self.expand(value));
        }
    }

    pub fn put_first_on_path(&mut self, folder: PathBuf) {
        self.path_first.insert(0, folder);
    }

    pub fn first_on_path(&self) -> &[PathBuf] {
        &self.path_first
    }

    /// Executes steps that are recorded as `setup`.
    pub fn set_up(&mut self, steps: &[Step]) -> Performed {
        self.in_setup = true;
        let ended = self.execute(steps);
        self.in_setup = false;
        ended
    }

    /// Executes steps in order, until one does not pass.
    pub fn execute(&mut self, steps: &[Step]) -> Performed {
        steps.iter().try_for_each(|step| {
            let kind = step.action.kind();
            self.record(&step.name, &step.place, |context| kind.execute(context))
        })
    }

    /// Fails the `start` of a process that has crashed with no `wait` to notice, and an
    /// `observe` whose processes did something forbidden after its `during`.
    pub fn finish(&mut self) -> Performed {
        for started in mem::take(&mut self.started) {
            if let Some(record) = started.crash(&mut self.processes) {
                self.records.push(record);
                return Err(Halt::Failed);
            }
        }
        self.sandbox().stop_listeners();
        for observed in mem::take(&mut self.still_observed) {
            let (record, ended) = observed.conclude();
            self.records.push(record);
            ended?;
        }
        Ok(())
    }

    /// The sandbox, the variables that were added to its environment, and each step's record.
    pub fn into_parts(self) -> (Sandbox, Variables, Vec<StepRecord>) {
        (self.processes.sandbox, self.added, self.records)
    }
}

/// What a step may use.
impl StepContext {
    pub fn sandbox(&mut self) -> &mut Sandbox {
        &mut self.processes.sandbox
    }

    pub fn processes(&mut self) -> &mut Processes {
        &mut self.processes
    }

    pub(super) fn deadline(&self) -> &Deadline {
        &self.processes.deadline
    }

    pub fn variables(&self) -> &Variables {
        &self.variables
    }

    pub(super) fn set(&mut self, name: &str, value: String) {
        self.added.insert(name.to_owned(), value.clone());
        self.variables.insert(name.to_owned(), value);
    }

    pub(super) fn expand(&self, text: &str) -> String {
        expand(text, &self.variables)
    }

    /// Expands a path of the canary's. Gives it as a check names it, and as an absolute path.
    pub(super) fn locate(&self, written: &str) -> (String, PathBuf) {
        let name = self.expand(written);
        let path = self.processes.sandbox.repo().join(&name);
        (name, path)
    }

    /// How to start a script. A missing folder is the subject's doing, so it fails the step.
    pub(super) fn script(
        &mut self,
        script: &str,
        folder: Option<&str>,
        env: &Env,
    ) -> Result<Spawn, Halt> {
        let own = env.pairs().map(|(name, value)| (name, self.expand(&value)));
        let mut spawn = Spawn::script(script).envs(&self.added).envs(own);
        for folder in self.path_first.iter().rev() {
            spawn = spawn.path_first(folder);
        }
        spawn = self.path_last.iter().fold(spawn, Spawn::path_last);
        let (name, path) = self.locate(folder.unwrap_or("."));
        if !path.is_dir() {
            return Err(self.fail(Check::failed(name, "a folder to run in", "none")));
        }
        Ok(spawn.dir(path))
    }

    /// Judges what the processes of `act` print, and records it however they end.
    pub(super) fn in_foreground(
        &mut self,
        outputs: Outputs,
        act: impl FnOnce(&mut Self) -> Performed,
    ) -> Performed {
        outputs.watch(self.processes.clear_foreground(), &self.variables);
        let ended = act(self);
        self.note_output(self.processes.foreground().excerpts());
        ended.map(|()| self.check(outputs.check(self.processes.foreground(), &self.variables)))
    }

    pub(super) fn started(&mut self) -> &mut Vec<Started> {
        &mut self.started
    }

    pub(super) fn path_last(&mut self) -> &mut Vec<PathBuf> {
        &mut self.path_last
    }

    pub(super) fn still_observed(&mut self) -> &mut Vec<StillObserved> {
        &mut self.still_observed
    }

    pub(super) fn servers(&mut self) -> &mut HashMap<String, Server> {
        &mut self.servers
    }

    /// Adds checks to the present step, which fails if any of them does.
    pub(super) fn check(&mut self, checks: impl IntoIterator<Item = Check>) {
        self.record.checks.extend(checks);
    }

    /// Adds a check after which the step cannot go on.
    pub(super) fn fail(&mut self, check: Check) -> Halt {
        self.check([check]);
        Halt::Failed
    }

    /// Adds checks to the step that has just failed, which is one inside the present step.
    pub(super) fn explain_failure(&mut self, checks: impl IntoIterator<Item = Check>) {
        if let Some(failed) = self.records.last_mut() {
            failed.checks.extend(checks);
        }
    }

    pub(super) fn present_record(&self) -> &StepRecord {
        &self.record
    }

    /// Records the present step's script, and gives the record as it stands.
    pub(super) fn note_script(&mut self, script: String) -> &StepRecord {
        self.record.script = Some(script);
        &self.record
    }

    /// Records standard output and standard error, which are kept if the step does not pass.
    pub(super) fn note_output(&mut self, output: (String, String)) {
        (self.record.stdout, self.record.stderr) = output;
    }

    /// Does `act` as one step with a record of its own. A step that only ran other steps leaves
    /// just their records.
    pub(super) fn record(
        &mut self,
        name: &str,
        place: &Place,
        act: impl FnOnce(&mut Self) -> Performed,
    ) -> Performed {
        log::info!("{}:{}: {name}", place.file, place.line);
        let blank = StepRecord {
            name: name.to_owned(),
            file: (place.file != self.file).then(|| place.file.to_string()),
            line: place.line,
            setup: self.in_setup,
            ..StepRecord::default()
        };
        let (outer, before) = (mem::replace(&mut self.record, blank), self.records.len());
        let ended = act(self);
        let mut record = mem::replace(&mut self.record, outer);
        if self.records.len() > before && record.checks.is_empty() {
            return ended;
        }
        let mut ended = ended.and_then(|()| self.deadline().is_met());
        if let Err(Halt::TimedOut) = ended {
            let limit = format!("at most {}", humantime::format_duration(self.timeout));
            record
                .checks
                .push(Check::failed("time", limit, "timed out"));
        }
        if ended.is_ok() && record.checks.iter().any(|check| !check.ok) {
            ended = Err(Halt::Failed);
        }
        record.ok = ended.is_ok();
        if record.ok {
            (record.stdout, record.stderr) = Default::default();
        }
        self.records.push(record);
        ended
    }
}
