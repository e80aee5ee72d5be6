//! The keys of a step.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Env, Files, ReplyKeys, RequestKeys, Scalar, TextOr, Texts};
use crate::canary::Signal;

/// One thing to do or to check.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[serde(expecting = "a step, such as `run: SCRIPT`")]
pub struct StepKeys {
    /// Labels the step in reports and for `fails-at`.
    pub name: Option<String>,

    /// A script for `bash -euo pipefail`, or a list of them.
    pub run: Option<Texts>,
    /// A number or `nonzero`. Default: 0.
    pub exit: Option<Scalar>,
    pub stdout: Option<TextOr<MatcherKeys>>,
    pub stderr: Option<TextOr<MatcherKeys>>,
    pub stdin: Option<Scalar>,
    /// The folder to run in.
    pub r#in: Option<String>,
    pub env: Env,
    /// A variable that takes the trimmed standard output.
    pub save: Option<String>,

    /// Files to make, by path.
    pub write: Files,

    /// A path to check.
    pub file: Option<String>,
    pub is: Option<Scalar>,
    pub has: Option<Texts>,
    pub lacks: Option<Texts>,
    pub matches: Option<Texts>,
    pub absent: bool,
    /// In octal, such as 755.
    pub mode: Option<Scalar>,
    /// Of a file, or of all the files in a folder.
    pub max_bytes: Option<Scalar>,
    /// The target of a symbolic link.
    pub link: Option<String>,

    /// A repository to check.
    pub git: Option<String>,
    /// How many commits each revision or range has.
    pub commits: IndexMap<String, Scalar>,
    /// Matches the subject lines of each revision or range.
    pub subjects: IndexMap<String, TextOr<MatcherKeys>>,
    /// Revisions with identical files.
    pub same_tree: Option<Vec<String>>,
    pub clean: Option<bool>,
    pub remotes: Option<Vec<String>>,
    /// The main one counts.
    pub worktrees: Option<Scalar>,
    pub branch: Option<String>,
    pub staged: Option<Vec<String>>,
    /// Exactly the paths that each commit changed from its first parent.
    pub changed: IndexMap<String, Vec<String>>,
    /// Text that some blob has which a ref reaches.
    pub holds: Option<Texts>,

    /// Paths that keep their names, bytes and modes through `during`.
    pub unchanged: Option<Texts>,
    pub during: Vec<StepKeys>,

    /// Runs `run` in the background under this name.
    pub start: Option<String>,
    /// Writes `line` to a started process.
    pub send: Option<String>,
    pub line: Option<Scalar>,
    /// Waits until a started process has printed `stdout` or made `file`.
    pub r#await: Option<String>,
    /// Sends `signal` to a started process.
    pub kill: Option<String>,
    /// Default: TERM.
    pub signal: Signal,
    /// Whether the signal goes to its children too. Default: true.
    pub children: Option<bool>,
    /// Waits until a started process ends.
    pub wait: Option<String>,

    /// Releases this many copies of `run` together.
    pub race: Option<usize>,
    /// How many copies end with each exit code. Default: all with 0.
    pub exits: Option<IndexMap<String, usize>>,

    /// Starts an HTTP server with its address in this variable, or adds replies to it.
    pub serve: Option<String>,
    pub replies: Vec<ReplyKeys>,
    /// Checks what the server of this name has received.
    pub requests: Option<String>,
    /// Which of the requests to look at. Default: all.
    pub r#where: Option<RequestKeys>,
    pub count: Option<Scalar>,
    /// Matches the bodies of those requests, joined.
    pub body: Option<TextOr<MatcherKeys>>,

    /// What is left to write. The step fails.
    pub todo: Option<String>,
}

/// Expectations of some text, all of which must hold.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct MatcherKeys {
    /// The whole text, with or without its last line end.
    pub is: Option<Scalar>,
    pub has: Option<Texts>,
    pub lacks: Option<Texts>,
    /// A regular expression, in which `^` and `$` match at each line.
    pub matches: Option<Texts>,
}
