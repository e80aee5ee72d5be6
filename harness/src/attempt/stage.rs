//! The state of one attempt, and the steps that start no process.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::time::Instant;

use super::background::Background;
use super::processes::Processes;
use super::server::Server;
use crate::canary::{Action, Canary, Place, Step, Variables, expand};
use crate::check::{self, Check, Deadline, Snapshot};
use crate::error::Problem;
use crate::receipt::StepRecord;
use crate::sandbox::Sandbox;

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

pub struct Stage<'a> {
    pub processes: Processes,
    /// All that `$NAME` can mean: the sandbox's environment and what is in `added`.
    pub variables: Variables,
    /// What processes get on top of the sandbox's environment.
    pub added: Variables,
    /// Where the stand-ins of a control are.
    pub path_first: Option<PathBuf>,
    pub background: BTreeMap<String, Background>,
    /// Those whose name a later `start` took.
    pub replaced: Vec<Background>,
    pub in_setup: bool,
    pub records: Vec<StepRecord>,
    servers: HashMap<String, Server>,
    canary: &'a Canary,
    project_env: &'a [(String, String)],
}

impl<'a> Stage<'a> {
    pub fn new(sandbox: Sandbox, canary: &'a Canary, project_env: &'a [(String, String)]) -> Self {
        let deadline = Deadline {
            at: Instant::now() + canary.timeout,
            cancel: sandbox.cancel().clone(),
        };
        Self {
            processes: Processes::new(sandbox, deadline),
            variables: Variables::new(),
            added: Variables::new(),
            path_first: None,
            background: BTreeMap::new(),
            replaced: Vec::new(),
            in_setup: true,
            records: Vec::new(),
            servers: HashMap::new(),
            canary,
            project_env,
        }
    }

    /// Sets the run's values, and works out `env` anew, since it may refer to them.
    pub fn set_values(&mut self, values: &Variables) {
        (self.variables).extend(super::variables_of(&self.processes.sandbox));
        for (name, value) in values {
            self.set(name, value.clone());
        }
        for (name, value) in self.project_env.iter().chain(&self.canary.context.env) {
            self.set(name, self.expand(value));
        }
    }

    pub fn set(&mut self, name: &str, value: String) {
        self.added.insert(name.to_owned(), value.clone());
        self.variables.insert(name.to_owned(), value);
    }

    pub fn expand(&self, text: &str) -> String {
        expand(text, &self.variables)
    }

    /// A path of the canary's: expanded, and then where that lies.
    pub fn locate(&self, written: &str) -> (String, PathBuf) {
        let name = self.expand(written);
        let path = self.processes.sandbox.repo().join(&name);
        (name, path)
    }

    pub fn perform_all(&mut self, steps: &[Step]) -> Performed {
        steps.iter().try_for_each(|step| match &step.action {
            Action::Session(commands) => self.session(commands, &step.place),
            Action::Unchanged { paths, during } => self.unchanged(step, paths, during),
            action => self.record(&step.name, &step.place, |stage, record| {
                stage.perform(action, record)
            }),
        })
    }

    /// Does one step and notes it. Its output is kept only if it did not pass.
    pub fn record(
        &mut self,
        name: &str,
        place: &Place,
        act: impl FnOnce(&mut Self, &mut StepRecord) -> Performed,
    ) -> Performed {
        let mut record = StepRecord {
            name: name.to_owned(),
            file: (place.file != self.canary.file).then(|| place.file.to_string()),
            line: place.line,
            setup: self.in_setup,
            ..StepRecord::default()
        };
        let mut ended = act(self, &mut record).and_then(|()| self.processes.is_in_time());
        if let Err(Halt::TimedOut) = ended {
            let limit = humantime::format_duration(self.canary.timeout);
            let check = Check::failed("time", format!("at most {limit}"), "timed out");
            record.checks.push(check);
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

    fn perform(&mut self, action: &Action, record: &mut StepRecord) -> Performed {
        match action {
            Action::Run {
                scripts,
                exit,
                outputs,
                save,
            } => {
                return self.run(scripts, exit.as_ref(), outputs, save.as_deref(), record);
            }
            Action::Race {
                scripts,
                exits,
                outputs,
            } => {
                return self.race(scripts, exits, outputs, record);
            }
            Action::Start(name, scripts) => return self.start(name, scripts, record),
            Action::Send { to, line } => return self.send(to, line, record),
            Action::Await {
                process,
                outputs,
                file,
            } => {
                return self.await_sign(process, outputs, file.as_ref(), record);
            }
            Action::Kill {
                process,
                signal,
                children,
            } => {
                return self.kill(process, *signal, *children, record);
            }
            Action::Wait {
                process,
                exit,
                outputs,
            } => {
                return self.wait(process, exit.as_ref(), outputs, record);
            }
            Action::Write(entries) => return self.write(entries, record),
            Action::File(written, facts) => {
                let (name, path) = self.locate(written);
                let deadline = &self.processes.deadline;
                record.checks = check::file(&name, &path, facts, &self.variables, deadline);
            }
            Action::Git(written, facts) => {
                let (name, path) = self.locate(written);
                record.checks = check::git(&name, &path, facts, &self.variables);
            }
            Action::Serve(name, replies) => {
                if !self.servers.contains_key(name) {
                    let server = Server::start(self.processes.sandbox.listen()?)?;
                    self.set(name, server.address.clone());
                    self.servers.insert(name.clone(), server);
                }
                self.servers[name].add(replies, &self.variables);
            }
            Action::Requests {
                server,
                filter,
                count,
                body,
            } => {
                let (count, body) = (count.as_deref(), body.as_ref());
                record.checks = self.servers[server].check(filter, count, body, &self.variables);
            }
            Action::Todo(what) => {
                let check = Check::failed(what, "done", "still to do");
                record.checks.push(check);
            }
            Action::Session(_) | Action::Unchanged { .. } => {
                unreachable!("these make their own records")
            }
        }
        Ok(())
    }

    fn unchanged(&mut self, step: &Step, paths: &[String], during: &[Step]) -> Performed {
        let mut before = Vec::new();
        let mut checks = Vec::new();
        for (name, path) in paths.iter().map(|written| self.locate(written)) {
            match Snapshot::of(&path, &self.processes.deadline) {
                Ok(snapshot) => before.push((name, path, snapshot)),
                Err(cause) => checks.push(Check::failed(name, "present beforehand", cause)),
            }
        }
        if checks.is_empty() {
            self.perform_all(during)?;
            let deadline = &self.processes.deadline;
            checks.extend(
                before
                    .iter()
                    .map(|(name, path, old)| old.check(name, path, deadline)),
            );
        }
        self.record(&step.name, &step.place, |_, record| {
            record.checks = checks;
            Ok(())
        })
    }
}
