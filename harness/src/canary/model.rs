//! A canary as the rest of the program sees it: already validated.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Fixture, ForAll};
use crate::error::{Problem, Result};
use crate::receipt::Boundaries;
use crate::rules::Rules;
use crate::step::{Env, NO_STDERR_ON_A_TERMINAL, Step, unexpanded};
use crate::yaml::did_you_mean;

/// The variables that a canary may rely on, and must not replace.
pub(super) const OF_THE_SANDBOX: [&str; 5] = ["PATH", "HOME", "TMPDIR", "SANDBOX", "PROJECT"];

/// Its steps are private, so that [`Canary::validated`] is the only way to get one.
#[derive(Clone, Debug)]
pub struct Canary {
    /// Its path under `canaries/`, without the extension.
    pub name: String,
    pub file: Arc<str>,
    pub fixture: Option<Arc<Fixture>>,
    /// Empty means any system.
    pub os: Vec<Os>,
    /// What the null control replaces. `None` means all of the project's subjects.
    pub subjects: Option<Vec<String>>,
    pub timeout: Duration,
    pub for_all: Option<ForAll>,
    pub controls: Vec<Control>,
    /// Why no control runs.
    pub uncontrolled: Option<String>,
    context: Context,
    steps: Vec<Step>,
}

impl Canary {
    pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

    /// Makes a canary whose context follows its fixture's. Refuses a step that uses a process or
    /// a server before any step has started it.
    pub fn validated(
        name: &str,
        file: &str,
        fixture: Option<Arc<Fixture>>,
        own: Context,
        steps: Vec<Step>,
    ) -> Result<Self> {
        let base = fixture.as_deref().cloned().unwrap_or_default();
        let mut context = base.context;
        let of_steps = Context::default().requirements(&steps);
        let is_optional = own.optional.is_some();
        context.extend(own);
        context
            .unexcused
            .extend(of_steps.into_iter().filter(|_| !is_optional));
        let canary = Self {
            name: name.to_owned(),
            file: file.into(),
            fixture,
            os: Vec::new(),
            subjects: None,
            timeout: base.timeout.unwrap_or(Self::DEFAULT_TIMEOUT),
            for_all: None,
            controls: Vec::new(),
            uncontrolled: None,
            context,
            steps,
        };
        // Whether each name is that of a process with a terminal.
        let mut defined = HashMap::new();
        for step in canary.all_steps() {
            let mentions = step.mentions();
            if let Some(name) = mentions.uses.filter(|name| !defined.contains_key(name)) {
                return Err(step.place.problem(format!("no earlier step has `{name}`")));
            }
            if mentions.checks_stderr && mentions.uses.is_some_and(|name| defined[&name]) {
                return Err(step.place.problem(NO_STDERR_ON_A_TERMINAL));
            }
            defined.extend(mentions.defines.map(|name| (name, mentions.has_terminal)));
        }
        Ok(canary)
    }

    /// The same canary with a document's block before its steps. A block uses no names, so the
    /// result is as valid.
    pub fn starting_with(&self, block: Step) -> Self {
        let mut canary = self.clone();
        canary.steps.insert(0, block);
        canary
    }

    /// The fixture's context, and then the canary's own.
    pub fn context(&self) -> &Context {
        &self.context
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Every step in order: those of `setup` and those inside other steps too.
    pub fn all_steps(&self) -> Vec<&Step> {
        [&self.context.setup, &self.steps]
            .map(|steps| Step::flatten(steps))
            .concat()
    }

    /// What `fails-at` may name.
    pub fn step_names(&self) -> Vec<&str> {
        let steps = Step::flatten(&self.steps);
        steps.into_iter().map(|step| step.name.as_str()).collect()
    }

    /// Warns of a variable that nothing sets, in a text or path that a step expects not to find.
    /// It would stay as it is, and so never be found. `given` are those that the project sets.
    pub fn misspelt(&self, given: &[String], rules: Rules) -> Vec<Problem> {
        let steps = self.all_steps();
        let generated = self.for_all.iter().flat_map(|all| all.generators.keys());
        let env = self.context.env.iter().map(|(name, _)| name);
        let known = given.iter().chain(generated).chain(env).map(String::as_str);
        let defined = steps
            .iter()
            .filter_map(|it| it.mentions().defines?.variable());
        let of_steps = steps.iter().filter_map(|it| it.mentions().env);
        let of_steps = Vec::from_iter(of_steps.flat_map(Env::pairs).map(|(name, _)| name));
        let mut known = Vec::from_iter(known.chain(OF_THE_SANDBOX).chain(defined));
        known.extend(["SHELL", "LANG", "TZ"]);
        if rules.matchers_see_step_env() {
            known.extend(of_steps.iter().map(String::as_str));
        }
        let mut warnings = Vec::new();
        for step in &steps {
            let denied = step.mentions().denies.into_iter();
            for part in denied.filter_map(|it| unexpanded(it, |name| known.contains(&name))) {
                let name = part.trim_matches(['$', '{', '}']);
                let help = did_you_mean(name, known.iter().copied()).unwrap_or_else(|| {
                    "only `$NAME` is expanded: set it, or this very text, in the canary's `env`"
                        .into()
                });
                let message = format!("`{part}` is no variable, so this may check nothing");
                warnings.push(step.place.problem(message).help(help));
            }
        }
        warnings
    }

    /// All that the system has to offer for it to run.
    pub fn requirements(&self) -> Vec<Requirement> {
        self.context.requirements(&self.steps)
    }

    /// Why the gate holds though this is missing, if it does.
    pub fn excuse(&self, missing: &Requirement) -> Option<&str> {
        let optional = self.context.optional.as_deref();
        optional.filter(|_| !self.context.unexcused.contains(missing))
    }
}

/// Something without which a canary is not run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Requirement {
    Program(String),
    NestedSandbox,
    Observing,
    Boundary(Boundary),
}

/// What has to be in place before the steps. A fixture shares its own with its canaries.
#[derive(Clone, Debug, Default)]
pub struct Context {
    /// Programs without which the canary is not run.
    pub needs: Vec<String>,
    /// Boundaries of the sandbox without which it is not run.
    pub boundaries: Vec<Boundary>,
    /// Whether a program in it makes a sandbox of its own.
    pub nested_sandbox: bool,
    /// Why lacking one of those does not fail the gate.
    pub optional: Option<String>,
    /// What was asked for after the last `optional`, which does not cover it.
    pub unexcused: Vec<Requirement>,
    /// In order, since a value may refer to an earlier one.
    pub env: Vec<(String, String)>,
    pub setup: Vec<Step>,
}

impl Context {
    fn requirements(&self, steps: &[Step]) -> Vec<Requirement> {
        let mut all_steps = [&self.setup, steps].into_iter().flat_map(Step::flatten);
        (self.needs.iter().cloned().map(Requirement::Program))
            .chain(self.nested_sandbox.then_some(Requirement::NestedSandbox))
            .chain(
                all_steps
                    .any(Step::is_observe)
                    .then_some(Requirement::Observing),
            )
            .chain(self.boundaries.iter().copied().map(Requirement::Boundary))
            .collect()
    }

    /// Adds what a canary or fixture says to what its fixture said.
    pub fn extend(&mut self, more: Self) {
        match more.optional {
            Some(_) => self.unexcused.clear(),
            None => self.unexcused.extend(more.requirements(&[])),
        }
        self.needs.extend(more.needs);
        self.boundaries.extend(more.boundaries);
        self.nested_sandbox |= more.nested_sandbox;
        self.optional = more.optional.or(self.optional.take());
        self.env.extend(more.env);
        self.setup.extend(more.setup);
    }
}

/// Sabotage that the canary has to notice.
#[derive(Clone, Debug)]
pub struct Control {
    pub name: String,
    /// For each program, the bash script that stands in for it.
    pub replace: BTreeMap<String, String>,
    /// The name of the step that has to catch it.
    pub fails_at: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Boundary {
    Writes,
    Network,
    Processes,
}

impl Boundary {
    /// As a canary writes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Writes => "writes",
            Self::Network => "network",
            Self::Processes => "processes",
        }
    }

    pub fn is_among(self, enforced: Boundaries) -> bool {
        match self {
            Self::Writes => enforced.writes,
            Self::Network => enforced.network,
            Self::Processes => enforced.processes,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Os {
    Linux,
    Macos,
    Windows,
}

impl Os {
    /// As [`std::env::consts::OS`] has it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Linux => "linux",
            Self::Macos => "macos",
            Self::Windows => "windows",
        }
    }
}

/// Whether a file of this name can stand in a folder on `PATH`.
pub fn is_program(name: &str) -> bool {
    !name.contains(['/', '\0']) && !matches!(name, "" | "." | "..")
}
