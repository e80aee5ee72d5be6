//! What the receipt says of each run of a canary: its steps, checks and controls.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Check, Gap, Status};

/// One canary run with one set of values, or one case of a JUnit file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RunRecord {
    pub canary: String,
    /// The file that the steps' lines refer to: the canary's, or for an example the document.
    #[serde(default)]
    pub file: String,
    pub status: Status,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gap: Option<Gap>,
    /// The document's values and, for a generated case, the generated ones.
    #[serde(default)]
    pub values: BTreeMap<String, String>,
    /// What `--seed` takes to generate the same cases. A string, since JSON rounds large numbers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<String>,
    /// How many generated cases passed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cases: Option<usize>,
    /// With its controls.
    #[serde(default)]
    pub duration_ms: u64,
    /// The steps that ran. In a failed run, the last one failed.
    #[serde(default)]
    pub steps: Vec<StepRecord>,
    #[serde(default)]
    pub controls: Vec<ControlRecord>,
    /// Set if it passed and no control ran: why none did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub uncontrolled: Option<String>,
    /// The sandbox that `--keep` left.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub kept: Option<String>,
    /// Whether `--watch` took this pass from an earlier round.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub reused: bool,
}

impl RunRecord {
    pub fn new(canary: &str, file: &str, status: Status) -> Self {
        Self {
            canary: canary.to_owned(),
            file: file.to_owned(),
            status,
            reason: None,
            gap: None,
            values: BTreeMap::new(),
            seed: None,
            cases: None,
            duration_ms: 0,
            steps: Vec::new(),
            controls: Vec::new(),
            uncontrolled: None,
            kept: None,
            reused: false,
        }
    }

    pub fn not_run(canary: &str, file: &str, gap: Gap, reason: String) -> Self {
        Self {
            gap: Some(gap),
            reason: Some(reason),
            ..Self::new(canary, file, Status::NotRun)
        }
    }

    pub fn failed_at(&self, name: &str) -> bool {
        self.failed_step().is_some_and(|step| step.name == name)
    }

    /// The first check that failed, in the step that failed.
    pub fn failed_check(&self) -> Option<&Check> {
        self.failed_step()?.checks.iter().find(|check| !check.ok)
    }

    pub fn failed_step(&self) -> Option<&StepRecord> {
        self.steps.iter().find(|step| !step.ok)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct StepRecord {
    /// The step's `name`, or else a short description of it.
    pub name: String,
    /// Set if the step is written in another file than the run's, such as a fixture.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    pub line: usize,
    /// Whether it belongs to `setup`.
    pub setup: bool,
    pub ok: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub script: Option<String>,
    pub checks: Vec<Check>,
    /// Kept for a step that failed or was interrupted, cut to 64 KiB.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub stdout: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub stderr: String,
}

impl StepRecord {
    /// The step as a reason names it.
    pub fn title(&self) -> String {
        let kind = if self.setup { "setup step" } else { "step" };
        format!("{kind} `{}`", self.name)
    }
}

/// A run in which something was broken on purpose, to show that the canary can fail.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ControlRecord {
    pub name: String,
    pub kind: ControlKind,
    pub result: ControlResult,
    /// The step that caught it, what went wrong, or the reason for a waiver.
    #[serde(default)]
    pub detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ControlKind {
    /// The subjects do nothing and exit 0.
    Null,
    /// An entry of the canary's `controls`.
    Declared,
    /// Another value than the document's.
    Value,
    /// A flag that the sentence names is dropped from the subjects' arguments.
    Flag,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ControlResult {
    Caught,
    Missed,
    /// The control itself is broken, so it shows nothing either way.
    Error,
    /// The claim's `indifferent` exempts it, so it did not count.
    Waived,
}
