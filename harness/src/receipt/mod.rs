//! The receipt: what was and was not verified, and on which inputs.
//!
//! Every report is made from a receipt alone, so it carries the documents' text too.

mod check;
mod claims;
pub mod diff;
mod gate;
pub mod merge;
mod runs;
#[cfg(test)]
pub mod samples;
mod shard;
mod storage;

use std::collections::{BTreeMap, HashSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::check::{Check, Quotation, Value, list};
pub use self::claims::{
    ClaimRecord, Downgrade, Gap, Location, Nearest, RowRecord, Span, Status, Unclaimed,
};
pub use self::gate::{Allow, Deny, Failure, Policy};
pub use self::runs::{ControlKind, ControlRecord, ControlResult, RunRecord, StepRecord};
pub use self::shard::Shard;
pub use self::storage::{json, write_atomically};
use crate::doc::Format;
use crate::error::Problem;

/// The version of the receipt's format. Fields may be added without raising it.
pub const SCHEMA: u32 = 1;

/// What one run of `docanary verify` found.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Receipt {
    pub schema: u32,
    /// Whether the gate holds.
    pub ok: bool,
    /// False if claims were left out or the run was interrupted.
    pub complete: bool,
    #[serde(default)]
    pub interrupted: bool,
    /// When the run began, in RFC 3339.
    #[serde(default)]
    pub time: String,
    #[serde(default)]
    pub duration_ms: u64,
    /// Versions of docanary and of what it ran on.
    #[serde(default)]
    pub tools: BTreeMap<String, String>,
    /// Null outside a repository.
    #[serde(default)]
    pub source: Option<Source>,
    #[serde(default)]
    pub subjects: BTreeMap<String, SubjectRecord>,
    #[serde(default)]
    pub boundaries: Boundaries,
    /// What the run did to the project's own repository. Null outside one.
    #[serde(default)]
    pub repository: Option<Repository>,
    #[serde(default)]
    pub inputs: Inputs,
    #[serde(default)]
    pub policy: Policy,
    #[serde(default)]
    pub selection: Selection,
    pub claims: Vec<ClaimRecord>,
    #[serde(default)]
    pub unclaimed: Vec<Unclaimed>,
    /// What `--base` found to be verified less than before.
    #[serde(default)]
    pub downgrades: Vec<Downgrade>,
    #[serde(default)]
    pub warnings: Vec<Problem>,
    #[serde(default)]
    pub documents: Vec<DocumentRecord>,
}

/// Which of the sandbox's boundaries the system enforced.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Boundaries {
    /// Nothing outside the sandbox could be written.
    pub writes: bool,
    /// Only the sandbox's own loopback could be reached.
    pub network: bool,
    /// Every process was ended with its sandbox, daemons too.
    pub processes: bool,
}

/// The commit that was verified.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Source {
    /// Null in a repository that has no commit yet.
    pub commit: Option<String>,
    pub dirty: bool,
    /// A digest of the uncommitted changes to tracked files. Shards have to agree in it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub edits: Option<String>,
    /// The project's folder within the repository: empty, or ending in a slash.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub prefix: String,
}

/// A program under test.
#[derive(Clone, Debug, PartialEq, Eq, Default, Serialize, Deserialize, JsonSchema)]
pub struct SubjectRecord {
    /// Of the program's file. For a `command`, of its words and the project's files that they name.
    pub sha256: String,
    /// The program's path or command.
    #[serde(default)]
    pub program: String,
    /// Whether it is a `command`. That may load any file, so `sha256` does not identify it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_command: bool,
}

/// The tripwire's findings. Ignored files are not looked at.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Repository {
    /// HEAD, refs, index, configuration, hooks and files are as they were before the run.
    pub unchanged: bool,
    /// A remote-tracking ref moved.
    pub pushed: bool,
    /// A hook was added or changed.
    pub hook_installed: bool,
    #[serde(default)]
    pub changes: Vec<String>,
}

/// The SHA-256 of everything that the verdicts rest on, by name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Inputs {
    pub config: String,
    pub documents: BTreeMap<String, String>,
    pub claims: BTreeMap<String, String>,
    pub canaries: BTreeMap<String, String>,
    pub fixtures: BTreeMap<String, String>,
    /// The reports that `--junit` named.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub junit: BTreeMap<String, String>,
}

/// Which claims a run was asked to verify. The default is all of them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Selection {
    pub ids: Vec<String>,
    pub shard: Option<Shard>,
}

impl Selection {
    pub fn is_whole(&self) -> bool {
        *self == Self::default()
    }

    /// Whether the claim at this position among all of the project's is to be verified.
    pub fn includes(&self, position: usize, id: &str) -> bool {
        (self.ids.is_empty() || self.ids.iter().any(|wanted| wanted == id))
            && self.shard.is_none_or(|shard| shard.includes(position))
    }
}

/// A document as it was read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct DocumentRecord {
    /// A path relative to the project, or the name of a command document.
    pub name: String,
    /// The command whose output this is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    /// How it was read. If this is absent, the name's extension says.
    #[serde(default)]
    pub format: Option<Format>,
    #[serde(default)]
    pub strict: bool,
    /// What the spans of claims and of unclaimed text index.
    pub text: String,
}

impl Receipt {
    /// The claims that someone wrote, which are all but the derived ones.
    pub fn written(&self) -> impl Iterator<Item = &ClaimRecord> {
        self.claims.iter().filter(|claim| !claim.derived)
    }

    pub fn derived(&self) -> impl Iterator<Item = &ClaimRecord> {
        self.claims.iter().filter(|claim| claim.derived)
    }

    /// Derived claims are not counted, so that a flag that exists never looks like a kept promise.
    pub fn count(&self, status: Status) -> usize {
        match status {
            Status::Unclaimed => self.unclaimed_findings().count(),
            _ => self.written().filter(|c| c.status == status).count(),
        }
    }

    /// The unclaimed text, less the new wording of stale claims: one rewording is one finding, and
    /// the stale claim reports it.
    pub fn unclaimed_findings(&self) -> impl Iterator<Item = &Unclaimed> {
        let stale = self.claims.iter().filter(|it| it.status == Status::Stale);
        let stale: HashSet<_> = stale.map(|claim| &claim.id).collect();
        let texts = self.unclaimed.iter();
        texts.filter(move |text| !text.rewords.as_ref().is_some_and(|id| stale.contains(id)))
    }

    pub fn document(&self, name: &str) -> Option<&DocumentRecord> {
        self.documents.iter().find(|doc| doc.name == name)
    }
}
