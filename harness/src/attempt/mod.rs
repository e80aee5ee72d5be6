//! Takes one canary through its steps in one sandbox.

mod stand_in;

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use self::stand_in::StandIns;
pub use self::stand_in::{Calls, DroppedFlag, Sabotage};
use crate::canary::{Canary, Requirement};
use crate::error::{Problem, Result};
use crate::receipt::{Gap, RunRecord, Status};
use crate::rules::Rules;
use crate::sandbox::{Host, Sandbox, Setup};
use crate::step::{Halt, Performed, StepContext, Variables, expand};

/// What all of a run's sandboxes have in common.
pub struct RunEnvironment<'a> {
    pub host: &'a Host,
    pub project: &'a Path,
    /// First on `PATH`.
    pub path: Vec<PathBuf>,
    /// The caller's variables that `pass-env` names.
    pub passed: Vec<(OsString, OsString)>,
    /// The project's `env`.
    pub env: Vec<(String, String)>,
    pub rules: Rules,
}

impl RunEnvironment<'_> {
    pub fn sandbox(&self, canary: Option<&Canary>) -> Result<Sandbox> {
        let fixture = canary.and_then(|it| it.fixture.as_ref());
        self.host.sandbox(&Setup {
            fixture: fixture.map(|it| &it.layout),
            project: self.project,
            path: &self.path,
            env: &self.passed,
            nested: canary.is_some_and(|it| it.context().nested_sandbox),
        })
    }

    /// What a canary needs and its sandbox would not have. If several things are missing, one
    /// that `optional` does not excuse comes first.
    pub fn missing_requirement(&self, canary: &Canary) -> Option<(Gap, String)> {
        let requirements = canary.requirements();
        let missing = requirements.iter().filter_map(|it| {
            let lack = self.lack(it, canary)?;
            Some(match canary.excuse(it) {
                Some(why) => (Gap::Optional, format!("{lack} ({why})")),
                None => (Gap::Unmet, lack),
            })
        });
        missing.min_by_key(|(gap, _)| *gap == Gap::Optional)
    }

    fn lack(&self, requirement: &Requirement, canary: &Canary) -> Option<String> {
        match requirement {
            Requirement::Program(name) => (!self.finds(name, canary))
                .then(|| format!("it needs `{name}`, which is not on PATH")),
            Requirement::NestedSandbox => (self.host.allows_nesting().err())
                .map(|why| format!("it needs `nested-sandbox`, and {why}")),
            Requirement::Observing => (self.host.allows_observing().err())
                .map(|why| format!("this system cannot `observe`: {why}")),
            Requirement::Boundary(it) => (!it.is_among(self.host.boundaries())).then(|| {
                format!(
                    "it needs the `{}` boundary, which this system lacks",
                    it.name()
                )
            }),
        }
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
        for (name, value) in self.env_of(canary) {
            known.insert(name, expand(&value, &known));
        }
        known.remove("PATH").unwrap_or_default()
    }

    /// The project's `env`, and then the canary's.
    fn env_of(&self, canary: &Canary) -> Vec<(String, String)> {
        [&self.env[..], &canary.context().env].concat()
    }

    /// A new sandbox with the canary's fixture and variables, in which no step has run yet.
    fn context(&self, canary: &Canary, values: &Variables) -> Result<StepContext> {
        let sandbox = self.sandbox(Some(canary))?;
        let is_repository = canary
            .fixture
            .iter()
            .any(|it| !it.layout.commits.is_empty());
        if is_repository && self.rules.puts_identity_in_home() {
            sandbox.put_identity_in_home()?;
        }
        let mut context =
            StepContext::new(sandbox, canary.file.clone(), canary.timeout, self.rules);
        context.set_values(values, &self.env_of(canary));
        for folder in self.path.iter().rev() {
            context.put_first_on_path(folder.clone());
        }
        Ok(context)
    }

    /// Takes a sandbox through a canary's `setup`, for a test in Rust to go on from. Gives it with
    /// the variables that its later processes are to get.
    pub fn prepare(&self, canary: &Canary) -> Result<(Sandbox, Variables)> {
        let mut context = self.context(canary, &Variables::new())?;
        let ended = context.set_up(&canary.context().setup);
        let (sandbox, variables, mut records) = context.into_parts();
        match ended {
            Ok(()) => Ok((sandbox, variables)),
            Err(Halt::Broken(problem)) => Err(problem),
            Err(Halt::Failed | Halt::TimedOut | Halt::Cancelled) => {
                let step = records.pop().unwrap_or_default();
                let failed = step.checks.iter().filter(|check| !check.ok);
                let seen = String::from_iter(failed.map(|check| format!("{check}\n")));
                let message = format!("{}: {seen}{}", step.title(), step.stderr);
                let file = step.file.as_deref().unwrap_or(&canary.file);
                Err(Problem::new(message.trim_end()).at(file, step.line))
            }
        }
    }
}

/// One run of a canary with one set of values.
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
    pub calls: Calls,
}

impl Attempt<'_> {
    pub fn run(self, environment: &RunEnvironment) -> Outcome {
        // It is an error until the steps have run to their end.
        let mut run = RunRecord::new(&self.canary.name, &self.canary.file, Status::Error);
        run.values = self.values.clone();
        let mut outcome = Outcome {
            run,
            timed_out: false,
            calls: Calls::default(),
        };
        let ended = self.in_sandbox(environment, &mut outcome);
        let run = &mut outcome.run;
        let verdict = match run.failed_step() {
            Some(step) if step.setup => Status::Error,
            _ => Status::Fail,
        };
        let (status, why) = match ended {
            Ok(()) => (Status::Pass, None),
            Err(Halt::Failed) => (verdict, run.failed_check().map(ToString::to_string)),
            Err(Halt::TimedOut) => {
                outcome.timed_out = true;
                let limit = humantime::format_duration(self.canary.timeout);
                (verdict, Some(format!("timed out after {limit}")))
            }
            Err(Halt::Broken(problem)) => (Status::Error, Some(problem.to_string())),
            Err(Halt::Cancelled) => {
                run.gap = Some(Gap::Interrupted);
                (Status::NotRun, Some("interrupted".to_owned()))
            }
        };
        let parts = run.failed_step().map(|step| step.title()).into_iter();
        run.reason = parts.chain(why).reduce(|at, why| format!("{at}: {why}"));
        run.status = status;
        outcome
    }

    fn in_sandbox(self, environment: &RunEnvironment, outcome: &mut Outcome) -> Performed {
        if environment.host.cancel().is_cancelled() {
            return Err(Halt::Cancelled);
        }
        let control = self.sabotage.map_or("", |_| ", under a control");
        log::info!("canary {}{control}", self.canary.name);
        let mut context = environment.context(self.canary, self.values)?;
        let ended = context.set_up(&self.canary.context().setup).and_then(|()| {
            if let Some(Sabotage::Values(values)) = self.sabotage {
                context.set_values(values, &environment.env_of(self.canary));
            }
            if matches!(self.sabotage, Some(Sabotage::Null(_)))
                && environment.rules.passes_over_ended_stand_ins()
            {
                context.pass_over_ended_processes();
            }
            let stand_ins = StandIns::install(&mut context, self.sabotage)?;
            let ended = context.execute(self.canary.steps());
            let ended = ended.and_then(|()| context.finish());
            outcome.calls = stand_ins.calls();
            stand_ins.worked().and(ended)
        });
        let (sandbox, _, records) = context.into_parts();
        outcome.run.steps = records;
        if let Err(Halt::Failed | Halt::TimedOut) = ended {
            sandbox.has_room()?;
        }
        if self.keep && !matches!(ended, Ok(()) | Err(Halt::Cancelled)) {
            outcome.run.kept = Some(sandbox.keep().display().to_string());
        }
        ended
    }
}
