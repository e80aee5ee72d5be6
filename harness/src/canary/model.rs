//! Canaries and fixtures as the rest of the program sees them: already validated.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Entry, ForAll, Step};
pub use crate::yaml::Place;

#[derive(Clone, Debug)]
pub struct Canary {
    /// Its path under `canaries/`, without the extension.
    pub name: String,
    pub file: Arc<str>,
    pub fixture: Option<Arc<Fixture>>,
    /// The fixture's, then the canary's own.
    pub context: Context,
    /// Empty means any system.
    pub os: Vec<Os>,
    /// What the null control replaces. `None` means all of the project's subjects.
    pub subjects: Option<Vec<String>>,
    pub timeout: Duration,
    pub for_all: Option<ForAll>,
    pub steps: Vec<Step>,
    pub controls: Vec<Control>,
    /// Why no control runs.
    pub uncontrolled: Option<String>,
}

impl Canary {
    pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

    /// A canary with no keys but `fixture` and `steps`.
    pub fn new(name: &str, file: &str, fixture: Option<Arc<Fixture>>, steps: Vec<Step>) -> Self {
        let timeout = fixture.as_ref().and_then(|it| it.timeout);
        Self {
            name: name.to_owned(),
            file: file.into(),
            context: (fixture.as_ref().map(|it| it.context.clone())).unwrap_or_default(),
            fixture,
            os: Vec::new(),
            subjects: None,
            timeout: timeout.unwrap_or(Self::DEFAULT_TIMEOUT),
            for_all: None,
            steps,
            controls: Vec::new(),
            uncontrolled: None,
        }
    }

    /// What `fails-at` may name.
    pub fn step_names(&self) -> Vec<&str> {
        let steps = Step::flatten(&self.steps);
        steps.into_iter().map(|step| step.name.as_str()).collect()
    }
}

/// What has to be in place before the steps. A fixture shares its own with its canaries.
#[derive(Clone, Debug, Default)]
pub struct Context {
    /// Programs without which the canary is not run.
    pub needs: Vec<String>,
    /// Boundaries of the sandbox without which it is not run.
    pub boundaries: Vec<Boundary>,
    /// Why lacking one of those is a declared gap, which holds the gate.
    pub optional: Option<String>,
    /// In order, since a value may refer to an earlier one.
    pub env: Vec<(String, String)>,
    pub setup: Vec<Step>,
}

impl Context {
    pub fn extend(&mut self, more: Self) {
        self.needs.extend(more.needs);
        self.boundaries.extend(more.boundaries);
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

/// What a sandbox's working folder starts as.
#[derive(Clone, Debug, Default)]
pub struct Fixture {
    pub name: String,
    /// Oldest first, on `main`. With none, the folder is not a repository.
    pub commits: Vec<Commit>,
    /// Written after the commits and left uncommitted.
    pub files: Vec<Entry>,
    /// Whether there is a bare `origin` with `main` pushed to it.
    pub remote: bool,
    /// For the canaries that set none.
    pub timeout: Option<Duration>,
    pub context: Context,
}

/// Files written over those of the commit before.
#[derive(Clone, Debug)]
pub struct Commit {
    pub message: String,
    pub files: Vec<Entry>,
}

/// Whether a file of this name can stand in a folder on `PATH`.
pub fn is_program(name: &str) -> bool {
    !name.contains(['/', '\0']) && !matches!(name, "" | "." | "..")
}
