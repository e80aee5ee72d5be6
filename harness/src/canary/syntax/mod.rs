//! Canary and fixture files as they are written. The JSON Schemas are made from these types.

mod reply;
mod step;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

pub(super) use self::reply::{ReplyKeys, RequestKeys};
pub(super) use self::step::{MatcherKeys, StepKeys};
use super::{Boundary, Os};
use crate::yaml::Version;
pub(super) use crate::yaml::{Scalar, TextOr, Texts};

pub(super) type Env = IndexMap<String, Scalar>;
pub(super) type Files = IndexMap<String, TextOr<EntryKeys>>;

/// Steps that run the real program in a throwaway folder and check what it did.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[serde(expecting = "the keys of a canary, such as `steps`")]
pub struct CanaryFile {
    pub(super) version: Version,
    /// The name of the starting repository under `fixtures/`. Default: an empty folder.
    pub(super) fixture: Option<String>,
    /// Programs. If one is missing, the canary is NOT RUN.
    pub(super) needs: Vec<String>,
    /// If the sandbox lacks one of these, the canary is NOT RUN.
    pub(super) boundaries: Vec<Boundary>,
    /// The reason why a missing program or boundary does not fail the gate.
    pub(super) optional: Option<String>,
    /// The systems that it runs on. Default: any.
    pub(super) os: Option<Vec<Os>>,
    /// The programs that the null control replaces. Default: all of the project's subjects.
    pub(super) subjects: Option<Vec<String>>,
    /// For `setup` and `steps` together. Default: 60s.
    pub(super) timeout: Option<String>,
    pub(super) env: Env,
    /// Variables to generate. `name` reaches the canary as `$NAME`.
    pub(super) for_all: Option<IndexMap<String, TextOr<GeneratorKeys>>>,
    /// How many cases `for-all` runs. Default: 16.
    pub(super) cases: Option<usize>,
    /// Steps that no control changes. If one fails, the result is ERROR.
    pub(super) setup: Vec<StepKeys>,
    pub(super) steps: Vec<StepKeys>,
    /// Sabotage under which `steps` must fail.
    pub(super) controls: Vec<ControlKeys>,
    /// The reason why no control runs.
    pub(super) uncontrolled: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
#[serde(expecting = "`name` and `replace`")]
pub(super) struct ControlKeys {
    pub name: Option<String>,
    /// For each program, the bash script that stands in for it. `$REAL` is the true one.
    pub replace: IndexMap<String, Scalar>,
    /// The name of the step that must catch it.
    pub fails_at: Option<String>,
}

/// One of these keys, or the word `file-name` or `file-content`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "`int` or `choice`")]
pub(super) struct GeneratorKeys {
    /// The least and the greatest, both included.
    pub int: Option<(i64, i64)>,
    #[serde(alias = "one-of", alias = "choices")]
    pub choice: Option<Vec<Scalar>>,
}

/// A starting repository, and what the canaries that use it have in common.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[serde(expecting = "the keys of a fixture, such as `commits`")]
pub struct FixtureFile {
    pub(super) version: Version,
    /// Another fixture, which this one adds to.
    pub(super) from: Option<String>,
    /// Oldest first, on `main`.
    pub(super) commits: Vec<CommitKeys>,
    /// Left uncommitted.
    pub(super) files: Files,
    /// Whether there is a bare `origin` with `main` pushed to it.
    pub(super) remote: Option<bool>,
    pub(super) needs: Vec<String>,
    pub(super) boundaries: Vec<Boundary>,
    pub(super) optional: Option<String>,
    /// For the canaries that set none.
    pub(super) timeout: Option<String>,
    pub(super) env: Env,
    /// Runs before the canary's own `setup`.
    pub(super) setup: Vec<StepKeys>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "`message` and `files`")]
pub(super) struct CommitKeys {
    pub message: String,
    #[serde(default)]
    pub files: Files,
}

/// A file, link or folder to make.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[serde(expecting = "a file's text, or keys such as `size`")]
pub(super) struct EntryKeys {
    pub text: Option<Scalar>,
    /// Text in which `$NAME` is expanded.
    pub template: Option<Scalar>,
    /// That many bytes that do not compress, such as `2MiB`.
    pub size: Option<Scalar>,
    /// The target of a symbolic link.
    pub link: Option<String>,
    pub folder: bool,
    /// In octal, such as 755.
    pub mode: Option<Scalar>,
    /// How long ago it was last modified, such as `31d`.
    pub age: Option<String>,
}
