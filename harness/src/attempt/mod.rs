//! Takes one canary through its steps in one sandbox.

mod background;
mod prepare;
mod processes;
mod response;
mod scripts;
mod server;
mod session;
mod stage;
mod stand_in;
mod write;

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use self::prepare::prepare;
use self::stage::{Halt, Stage};
pub use self::stand_in::Sabotage;
use self::stand_in::StandIns;
use crate::canary::{Canary, Fixture, Variables, expand};
use crate::receipt::{Gap, RunRecord, Status};
use crate::sandbox::{Host, Sandbox, Setup};

/// What all of a run's sandboxes have in common.
pub struct Bench<'a> {
    pub host: &'a Host,
    pub project: &'a Path,
    /// First on `PATH`.
    pub path: Vec<PathBuf>,
    /// The caller's variables that `pass-env` names.
    pub passed: Vec<(OsString, OsString)>,
    /// The project's `env`.
    pub env: Vec<(String, String)>,
}

impl Bench<'_> {
    pub fn sandbox(&self, fixture: Option<&Arc<Fixture>>) -> crate::error::Result<Sandbox> {
        self.host.sandbox(&Setup {
            fixture,
            project: self.project,
            path: &self.path,
            env: &self.passed,
        })
    }

    /// The first of a canary's `needs` that its sandbox would not have.
    pub fn lack(&self, canary: &Canary) -> Option<String> {
        let mut needs = canary.context.needs.iter();
        if let Some(name) = needs.find(|name| !self.finds(name, canary)) {
            return Some(format!("it needs `{name}`, which is not on PATH"));
        }
        let enforced = self.host.boundaries();
        let absent = (canary.context.boundaries.iter()).find(|it| !enforced.has(**it))?;
        let absent = format!("{absent:?}").to_lowercase();
        Some(format!(
            "it needs the `{absent}` boundary, which this system lacks"
        ))
    }

    fn finds(&self, program: &str, canary: &Canary) -> bool {
        let passed = self.passed.iter().rfind(|(name, _)| name == "PATH");
        let rest = passed.map(|(_, path)| path.clone()).or(env::var_os("PATH"));
        let is_on = |path: Option<OsString>| which::which_in(program, path, self.project).is_ok();
        is_on(env::join_paths(&self.path).ok())
            || is_on(rest)
            || is_on(Some(self.own_path(canary).into()))
    }

    /// What `env` puts on `PATH`, as far as that is known before there is a sandbox.
    fn own_path(&self, canary: &Canary) -> String {
        let mut known = Variables::from([("PROJECT".into(), self.project.display().to_string())]);
        for (name, value) in self.env.iter().chain(&canary.context.env) {
            known.insert(name.clone(), expand(value, &known));
        }
        known.remove("PATH").unwrap_or_default()
    }
}

/// A sandbox's environment, for `$NAME` to refer to.
pub fn variables_of(sandbox: &Sandbox) -> Variables {
    let text = |text: &OsString| text.to_string_lossy().into_owned();
    (sandbox.variables().iter().map(|(k, v)| (text(k), text(v)))).collect()
}

#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    pub canary: &'a Canary,
    pub values: &'a Variables,
    /// What a control changes once `setup` is done.
    pub sabotage: Option<Sabotage<'a>>,
    /// Whether the sandbox stays if the canary does not pass.
    pub keep: bool,
}

pub struct Outcome {
    /// PASS, FAIL, ERROR, or NOT RUN if it was interrupted.
    pub run: RunRecord,
    pub timed_out: bool,
    /// The programs whose stand-ins nothing called.
    pub uncalled: Vec<String>,
}

impl Attempt<'_> {
    pub fn make(self, bench: &Bench) -> Outcome {
        let mut run = RunRecord::new(&self.canary.name, &self.canary.file, Status::Pass);
        run.values = self.values.clone();
        let mut outcome = Outcome {
            run,
            timed_out: false,
            uncalled: Vec::new(),
        };
        let halted = self.in_sandbox(bench, &mut outcome).err();
        let run = &mut outcome.run;
        let step = run.failed_step();
        let verdict = match step {
            Some(step) if step.setup => Status::Error,
            _ => Status::Fail,
        };
        let at = step.map(|step| {
            let kind = if step.setup { "setup step" } else { "step" };
            format!("{kind} `{}`", step.name)
        });
        let failed = step.and_then(|step| step.checks.iter().find(|check| !check.ok));
        let seen = failed.map(ToString::to_string);
        let told = |what: Option<String>| {
            let parts: Vec<_> = at.iter().cloned().chain(what).collect();
            Some(parts.join(": "))
        };
        (run.status, run.reason) = match halted {
            None => return outcome,
            Some(Halt::Failed) => (verdict, told(seen)),
            Some(Halt::TimedOut) => {
                outcome.timed_out = true;
                let limit = humantime::format_duration(self.canary.timeout);
                (verdict, told(Some(format!("timed out after {limit}"))))
            }
            Some(Halt::Broken(problem)) => (Status::Error, told(Some(problem.to_string()))),
            Some(Halt::Cancelled) => {
                run.gap = Some(Gap::Interrupted);
                (Status::NotRun, told(Some("interrupted".to_owned())))
            }
        };
        outcome
    }

    fn in_sandbox(self, bench: &Bench, outcome: &mut Outcome) -> Result<(), Halt> {
        if bench.host.cancel().is_cancelled() {
            return Err(Halt::Cancelled);
        }
        let sandbox = bench.sandbox(self.canary.fixture.as_ref())?;
        let mut stage = Stage::new(sandbox, self.canary, &bench.env);
        stage.set_values(self.values);
        let ended = (stage.perform_all(&self.canary.context.setup)).and_then(|()| {
            stage.in_setup = false;
            let stand_ins = StandIns::install(&mut stage, self.sabotage)?;
            let ended = (stage.perform_all(&self.canary.steps)).and_then(|()| stage.none_crashed());
            outcome.uncalled = stand_ins.uncalled();
            stand_ins.worked().and(ended)
        });
        outcome.run.steps = std::mem::take(&mut stage.records);
        if let Err(Halt::Failed | Halt::TimedOut) = ended {
            stage.processes.sandbox.has_room()?;
        }
        if self.keep && !matches!(ended, Ok(()) | Err(Halt::Cancelled)) {
            outcome.run.kept = Some(stage.processes.sandbox.keep().display().to_string());
        }
        ended
    }
}
