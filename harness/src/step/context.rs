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
use super::{Env, Name, Scope, Step, Variables, unexpanded, variables_of};
use crate::error::Problem;
use crate::receipt::{Check, StepRecord};
use crate::rules::Rules;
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
    scope: Scope,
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
    /// Whether finding that a started process has ended is no failure.
    passes_over_ended: bool,
    /// Of the step that is being executed.
    record: StepRecord,
    records: Vec<StepRecord>,
}

/// How a run drives the context.
impl StepContext {
    pub fn new(sandbox: Sandbox, file: Arc<str>, timeout: Duration, rules: Rules) -> Self {
        let deadline = Deadline {
            at: Instant::now() + timeout,
            cancel: sandbox.cancel().clone(),
        };
        Self {
            scope: Scope {
                variables: variables_of(&sandbox),
                rules,
            },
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
            passes_over_ended: false,
            record: StepRecord::default(),
            records: Vec::new(),
        }
    }

    /// Sets the run's values and then works out `env`, which may refer to them. A second call
    /// starts again from the sandbox's environment.
    pub fn set_values(&mut self, values: &Variables, env: &[(String, String)]) {
        self.scope
            .variables
            .extend(variables_of(&self.processes.sandbox));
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

    /// From now on a `send`, `kill` or first `await` that finds its process gone is passed over.
    /// A stand-in that does nothing is always gone, so noticing that shows nothing of a canary.
    pub fn pass_over_ended_processes(&mut self) {
        self.passes_over_ended = true;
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
            self.record(&step.name, &step.place, |context| {
                context.refuse_unexpanded(step)?;
                kind.execute(context)
            })
        })
    }

    /// Refuses to look for a text or path with `$NAME` still in it, which would never be found.
    fn refuse_unexpanded(&self, step: &Step) -> Result<(), Problem> {
        let mentions = step.mentions();
        if mentions.denies.is_empty() || !self.scope.rules.doubts_negative_checks() {
            return Ok(());
        }
        let started = self
            .started
            .iter()
            .rfind(|it| mentions.uses == Some(Name::Process(&it.name)));
        let scope = self.scope_with(mentions.env.or(started.map(|it| &it.env)));
        let is_set = |name: &str| scope.variables.contains_key(name);
        match mentions.denies.iter().find_map(|it| unexpanded(it, is_set)) {
            Some(part) => Err(Problem::new(format!(
                "`{part}` is no variable that is set, so this would check nothing"
            ))),
            None => Ok(()),
        }
    }

    /// Fails the `start` of a process that has crashed with no `wait` to notice, and an
    /// `observe` whose processes did something forbidden after its `during`.
    pub fn finish(&mut self) -> Performed {
        for started in mem::take(&mut self.started) {
            self.processes.settle(started.process)?;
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
        &self.scope.variables
    }

    pub(super) fn scope(&self) -> &Scope {
        &self.scope
    }

    /// What the matchers see of a step that has this `env`.
    pub(super) fn scope_with(&self, env: Option<&Env>) -> Scope {
        let mut scope = self.scope.clone();
        let own = env
            .filter(|_| scope.rules.matchers_see_step_env())
            .into_iter()
            .flat_map(Env::pairs);
        scope
            .variables
            .extend(own.map(|(name, value)| (name, self.expand(&value))));
        scope
    }

    pub(super) fn passes_over_ended(&self) -> bool {
        self.passes_over_ended
    }

    /// Lets the started processes react to the `start`, `send` or `kill` that came just before.
    pub(super) fn settle(&mut self) -> Performed {
        for started in &mut self.started {
            if mem::take(&mut started.is_reacting) {
                self.processes.settle(started.process)?;
            }
        }
        Ok(())
    }

    /// Notes that a step has taken time, so that the canary itself decides what comes first.
    pub(super) fn forget_reactions(&mut self) {
        self.started
            .iter_mut()
            .for_each(|it| it.is_reacting = false);
    }

    pub(super) fn set(&mut self, name: &str, value: String) {
        self.added.insert(name.to_owned(), value.clone());
        self.scope.variables.insert(name.to_owned(), value);
    }

    pub(super) fn expand(&self, text: &str) -> String {
        self.scope.expand(text)
    }

    /// Expands the variables in a path, and then a leading `~`.
    pub(super) fn expand_path(&self, written: &str) -> String {
        let text = self.expand(written);
        match text.strip_prefix('~') {
            Some(rest) if rest.is_empty() || rest.starts_with('/') => self.expand("$HOME") + rest,
            _ => text,
        }
    }

    /// Expands a path of the canary's. Gives it as a check names it, and as an absolute path.
    pub(super) fn locate(&self, written: &str) -> (String, PathBuf) {
        let path = self
            .processes
            .sandbox
            .repo()
            .join(self.expand_path(written));
        (self.expand(written), path)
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
        scope: &Scope,
        act: impl FnOnce(&mut Self) -> Performed,
    ) -> Performed {
        outputs.watch(self.processes.clear_foreground(), scope);
        self.forget_reactions();
        let mut ended = act(self);
        if outputs.matchers().next().is_some() {
            ended = ended.and_then(|()| self.processes.settle_foreground());
        }
        self.note_output(self.processes.foreground().excerpts());
        ended.map(|()| self.check(outputs.check(self.processes.foreground(), scope)))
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
