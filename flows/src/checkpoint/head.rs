//! The commit that HEAD names, so that a rollback can say when it has moved since a checkpoint.

use std::ffi::OsStr;
use std::fmt;

use git2::{Repository, RepositoryOpenFlags};
use serde::{Deserialize, Serialize};

use crate::clock;
use crate::git::{Call, Git, command_in};
use crate::store::Checkpoint;
use crate::tree::{GitDirs, Tree};

/// Stands for HEAD on a branch that has no commit yet.
const UNBORN: &str = "no commit";

/// HEAD names another commit than it did at a checkpoint.
pub struct HeadMove {
    from: String,
    to: String,
}

impl HeadMove {
    /// `None` if HEAD has not moved, or if nothing tells where it was.
    pub fn since(tree: &Tree, checkpoint: &Checkpoint) -> Option<Self> {
        // For a checkpoint that lacks the record, the reflog knows where HEAD was at that time.
        let from_reflog = || {
            let seconds = clock::seconds(checkpoint.seen);
            resolve(tree, &format!("HEAD@{{@{seconds} +0000}}"))
        };
        let from = checkpoint.head.clone().or_else(from_reflog)?;
        let to = current(tree)?;
        (from != to).then_some(Self { from, to })
    }
}

impl fmt::Display for HeadMove {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "from {:.12} to {:.12}", self.from, self.to)
    }
}

/// HEAD's branch and commit.
#[derive(Serialize, Deserialize)]
pub struct Position {
    branch: Option<String>,
    commit: Option<String>,
}

impl Position {
    pub fn of(tree: &Tree) -> Self {
        let branch = |git: &GitDirs| Git::in_git_folder(&git.own).branch().ok()?;
        Self {
            branch: tree.git.as_ref().and_then(branch),
            commit: current(tree),
        }
    }

    /// Whether the user has gone to other work since. A commit alone is not that, nor a new branch.
    pub fn was_left(&self, tree: &Tree) -> bool {
        let now = Self::of(tree);
        now.branch != self.branch && now.commit != self.commit
    }
}

/// The id of HEAD's commit. `None` outside a repository, or in one that cannot be read.
///
/// Every checkpoint asks, so a process is started only where libgit2 has no answer.
pub fn current(tree: &Tree) -> Option<String> {
    let flags = RepositoryOpenFlags::NO_SEARCH | RepositoryOpenFlags::BARE;
    let repository = Repository::open_ext(&tree.git.as_ref()?.own, flags, [""; 0].map(OsStr::new));
    match repository.and_then(|repository| repository.refname_to_id("HEAD")) {
        Ok(id) => Some(id.to_string()),
        Err(_) => ask_git(tree, "HEAD").map(|id| id.unwrap_or_else(|| UNBORN.into())),
    }
}

fn resolve(tree: &Tree, revision: &str) -> Option<String> {
    ask_git(tree, revision).flatten()
}

/// `None` if git fails, and `Some(None)` if the revision names no commit.
fn ask_git(tree: &Tree, revision: &str) -> Option<Option<String>> {
    let mut git = command_in(&tree.root, "git");
    git.env("GIT_DIR", &tree.git.as_ref()?.own);
    git.args(["rev-parse", "--quiet", "--verify", revision]);
    Call::new(git).maybe().ok()
}
