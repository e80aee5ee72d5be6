//! The facts of a repository in a test's sandbox.

use super::or_panic;
use crate::step;

/// Made by [`Sandbox::git`](super::Sandbox::git). A revision that names nothing is a panic.
pub struct Repo(pub(super) step::Repo);

impl Repo {
    /// How many commits a revision or a range `A..B` has.
    #[track_caller]
    pub fn commits(&self, revision: &str) -> usize {
        or_panic(self.0.commits(revision))
    }

    /// The subject lines of those commits, newest first.
    #[track_caller]
    pub fn subjects(&self, revision: &str) -> Vec<String> {
        or_panic(self.0.subjects(revision))
    }

    /// The id of a revision's tree.
    #[track_caller]
    pub fn tree(&self, revision: &str) -> String {
        or_panic(self.0.tree(revision))
    }

    /// The paths that a commit changed from its first parent.
    #[track_caller]
    pub fn changed(&self, revision: &str) -> Vec<String> {
        or_panic(self.0.changed(revision))
    }

    /// Staged, changed and untracked paths.
    #[track_caller]
    pub fn dirty(&self) -> Vec<String> {
        or_panic(self.0.dirty())
    }

    /// The paths that the next commit would change.
    #[track_caller]
    pub fn staged(&self) -> Vec<String> {
        or_panic(self.0.staged())
    }

    /// The names of the remotes.
    #[track_caller]
    pub fn remotes(&self) -> Vec<String> {
        or_panic(self.0.remotes())
    }

    /// How many working trees there are, with the main one.
    #[track_caller]
    pub fn worktrees(&self) -> usize {
        or_panic(self.0.worktrees())
    }

    /// The current branch, or `None` if HEAD is detached.
    #[track_caller]
    pub fn branch(&self) -> Option<String> {
        or_panic(self.0.branch())
    }

    /// Whether a file in some commit that a ref or HEAD reaches has this text.
    #[track_caller]
    pub fn holds(&self, text: &str) -> bool {
        or_panic(
            self.0
                .any_blob(|blob| memchr::memmem::find(blob, text.as_bytes()).is_some()),
        )
    }
}
