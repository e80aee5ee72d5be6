//! Canaries and fixtures as the rest of the program sees them: already validated.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Entry;
use crate::error::Problem;

/// The variables of a run by their full names, such as `CLAIM_KEEP`.
pub type Variables = BTreeMap<String, String>;

/// A line of a file, which is named relative to the project.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub file: Arc<str>,
    pub line: usize,
}

impl Place {
    pub fn problem(&self, message: impl std::fmt::Display) -> Problem {
        Problem::new(message).at(&self.file, self.line)
    }
}

/// A canary, with what its fixture shares (`needs`, `boundaries`, `env`, `setup`) merged in.
#[derive(Clone, Debug)]
pub struct Canary {
    /// Its path under `canaries/`, without the extension.
    pub name: String,
    pub place: Place,
    pub fixture: Option<Arc<Fixture>>,
    /// Programs without which it is not run.
    pub needs: Vec<String>,
    /// Boundaries of the sandbox without which it is not run.
    pub boundaries: Vec<Boundary>,
    /// Empty means any system.
    pub os: Vec<Os>,
    /// What the null control replaces. `None` means all of the project's subjects.
    pub subjects: Option<Vec<String>>,
    pub timeout: Duration,
    pub env: IndexMap<String, String>,
    pub controls: Vec<Control>,
    /// Why no control runs.
    pub uncontrolled: Option<String>,
}

/// Sabotage that the canary has to notice.
#[derive(Clone, Debug)]
pub struct Control {
    pub name: String,
    pub place: Place,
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
}

/// Files written over those of the commit before.
#[derive(Clone, Debug)]
pub struct Commit {
    pub message: String,
    pub files: Vec<Entry>,
}
