//! A fixture: its file's keys, and their validation.

use std::path::{Component, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;

use super::file::{context, timeout};
use super::{Boundary, Context};
use crate::error::Result;
use crate::sandbox::{Body, Commit, Layout};
use crate::step::{Age, Env, Files, Steps};
use crate::yaml::{Cursor, Version};

/// What a sandbox starts with, and what the canaries that use it have in common.
#[derive(Clone, Debug, Default)]
pub struct Fixture {
    pub layout: Arc<Layout>,
    /// For the canaries that set none.
    pub timeout: Option<Duration>,
    pub context: Context,
}

/// A starting repository, and what the canaries that use it have in common.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[serde(expecting = "the keys of a fixture, such as `commits`")]
pub struct FixtureFile {
    version: Version,
    /// Another fixture, which this one adds to.
    pub(super) from: Option<String>,
    /// Commits to make on `main`, oldest first.
    commits: Vec<CommitKeys>,
    /// Files to leave uncommitted.
    files: Files,
    /// Whether there is a bare `origin` with `main` pushed to it.
    remote: Option<bool>,
    /// Programs. If one is missing, the canaries that use this are NOT RUN.
    needs: Vec<String>,
    /// If the sandbox lacks one of these, the canaries that use this are NOT RUN.
    boundaries: Vec<Boundary>,
    /// Whether a program makes a sandbox of its own, as bubblewrap does. Writes are then confined
    /// by read-only mounts, since Landlock would keep it from starting.
    #[serde(rename = "nested-sandbox")]
    nested_sandbox: bool,
    /// The reason why a missing program or boundary does not fail the gate.
    optional: Option<String>,
    /// The timeout of the canaries that set none.
    timeout: Option<Age>,
    env: Env,
    /// Steps that run before a canary's own `setup`.
    setup: Steps,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "`message` and `files`")]
struct CommitKeys {
    message: String,
    #[serde(default)]
    files: Files,
}

impl FixtureFile {
    /// Adds what the file says to `fixture`.
    pub(super) fn add_to(self, mut fixture: Fixture, at: &Cursor) -> Result<Fixture> {
        let layout = Arc::make_mut(&mut fixture.layout);
        layout
            .commits
            .extend(at.get("commits").each(self.commits, commit)?);
        layout
            .files
            .extend(self.files.into_entries(&at.get("files"))?);
        stays_inside(at, layout)?;
        layout.remote = self.remote.unwrap_or(layout.remote);
        if layout.remote && layout.commits.is_empty() {
            return Err(at.get("remote").problem("`remote` needs a commit to push"));
        }
        fixture.context.extend(context!(at, self));
        fixture.timeout = timeout(at, self.timeout)?.or(fixture.timeout);
        Ok(fixture)
    }
}

fn commit(at: &Cursor, keys: CommitKeys) -> Result<Commit> {
    let at = at.get("files");
    let is_in_git = |path: &&str| path.split('/').any(|part| part == ".git");
    if let Some(path) = at.keys().find(is_in_git) {
        let problem = at.get(path).problem("git cannot commit a `.git`");
        return Err(problem.help("put it under the fixture's own `files`"));
    }
    if let Some(path) = at.keys().find(|path| path.split('/').next() == Some("~")) {
        let problem = at
            .get(path)
            .problem("the home folder is not in the repository");
        return Err(problem.help("put it under the fixture's own `files`"));
    }
    Ok(Commit {
        message: keys.message,
        files: keys.files.into_entries(&at)?,
    })
}

/// Refuses a path that leads out of the fixture. docanary makes the files itself, so no boundary
/// of the sandbox would stop it.
fn stays_inside(at: &Cursor, layout: &Layout) -> Result<()> {
    let committed = layout.commits.iter().flat_map(|commit| &commit.files);
    let mut links = Vec::new();
    for entry in committed.chain(&layout.files) {
        let parts = entry.path.components();
        let plain: PathBuf = parts.filter(|part| *part != Component::CurDir).collect();
        let is_name = |part| matches!(part, Component::Normal(_));
        let mut above = plain.ancestors().skip(1);
        let is_through_link = above.any(|folder| links.contains(&folder.into()));
        if is_through_link || plain.file_name().is_none() || !plain.components().all(is_name) {
            let path = entry.path.display();
            let problem = at.problem(format!("`{path}` is not a path inside the fixture"));
            return Err(problem.help("use a relative path, with no `..` or link in it"));
        }
        if matches!(entry.body, Body::Link(_)) {
            links.push(plain);
        }
    }
    Ok(())
}
