//! A throwaway worktree holding exactly what would land, where checks and hooks judge it before
//! any branch moves.
//!
//! Git does not list it among the repository's worktrees. So its HEAD can name the branch that is
//! landed on, as hooks expect, while the user's checkout has that branch too.

use std::fs;
use std::path::{Path, PathBuf};

use super::dependencies::Copier;
use super::proposal::Proposal;
use super::record::Task;
use crate::bytes::Bytes;
use crate::error::{Context, Result};
use crate::git::{Change, Git, Hooks, branch_ref};
use crate::lock::Lock;
use crate::settings::Settings;
use crate::terminal::note;
use crate::tree::GitDirs;
use crate::workspace::Workspace;
use crate::{files, guard};

/// The trial's git folder, within the repository's.
const OWN: &str = "belay-trial";

pub struct Trial {
    pub git: Git,
    common: PathBuf,
    tree: String,
}

/// The lock that gives a repository's turn to land, and so to have a trial.
pub fn lock_name(workspace: &Workspace) -> String {
    format!("{}.landing", workspace.tasks().id)
}

fn folder(workspace: &Workspace) -> PathBuf {
    let landing = workspace.home.path().join("landing");
    landing.join(workspace.tasks().id)
}

/// Removes the trial of a landing that was killed. It holds only copies.
pub fn remove_abandoned(workspace: &Workspace) {
    let folder = folder(workspace);
    if let Some(git) = workspace.tree.git.as_ref().filter(|_| folder.exists())
        && let Ok(Some(_turn)) = Lock::if_free(&workspace.home, &lock_name(workspace))
    {
        remove(&git.common, &folder).unwrap_or_else(|error| note!("{error}"));
    }
}

/// The folder goes last, since it is what tells of a trial.
fn remove(common: &Path, folder: &Path) -> Result<()> {
    GitDirs::remove_half_added(common, folder)?;
    GitDirs::forget_worktree(common, folder)?;
    let removed = files::remove(&common.join(OWN)).and_then(|()| files::remove(folder));
    removed.context(format_args!("cannot remove {}", folder.display()))
}

impl Trial {
    /// The proposal, checked out and staged on its parent. `None` if no check or hook would look.
    pub fn if_needed(
        workspace: &Workspace,
        task: &Task,
        proposal: &Proposal,
    ) -> Result<Option<Self>> {
        let (git, folder) = (&workspace.git, folder(workspace));
        if workspace.settings.checks.is_empty()
            && !Hooks::of(git, &task.checkout)?.may_run_on_commit()?
        {
            return Ok(None);
        }
        let trial = Self {
            git: Git::at(&folder),
            common: guard::repository(&workspace.tree)?.common.clone(),
            tree: proposal.tree.clone(),
        };
        remove(&trial.common, &folder)?;
        workspace.home.folder(&folder)?;
        git.add_empty_worktree(&folder, &["--detach", &parent_of(git, proposal)?])?;
        trial.unlist().context(folder.display())?;
        trial.git.fill(&trial.tree)?;
        // Checks need the dependencies that were installed or built in the task's folder.
        let mut needed =
            git.files(&["--others", "--ignored", "--exclude-standard", "--directory"])?;
        needed.extend(git.submodules(&trial.tree)?);
        let copier = Copier {
            from: &task.folder,
            checkout: &task.checkout,
            to: &folder,
            home: workspace.home.path(),
        };
        for path in needed {
            let copied = copier.copy(&path);
            copied.context(format_args!("cannot copy {path} for the checks"))?;
        }
        Ok(Some(trial))
    }

    /// HEAD is detached meanwhile, so that a check that commits or resets moves no branch.
    pub fn check(&self, settings: &Settings) -> Result<()> {
        guard::checks(self.git.root(), settings)?;
        // What a check wrote is no part of the commit.
        self.git.fill(&self.tree)
    }

    /// Runs the hooks that judge a commit, on its branch. Gives the message as they left it.
    pub fn run_hooks(&self, task: &Task, proposal: &Proposal, message: &str) -> Result<Vec<u8>> {
        let branch = branch_ref(&proposal.branch);
        self.git.call(["symbolic-ref", "HEAD", &branch]).run()?;
        let git = match &proposal.tip {
            // The WIP commits that are being squashed would hide their changes from a hook.
            Some(tip) if proposal.tip != proposal.parent => {
                self.git.replacing(tip, &parent_of(&self.git, proposal)?)?
            }
            _ => self.git.clone(),
        };
        Hooks::of(&git, &task.checkout)?.before_commit(message)
    }

    /// What the hooks staged, with what they fixed in the files that the task `changes`.
    pub fn tree_after_hooks(&self, changes: &[Change]) -> Result<String> {
        let status = self.git.status()?;
        let is_fixed = |path: &&_| {
            let entry = status.dirty.get(*path);
            entry.is_some_and(|it| it.edited && !it.deleted && !it.untracked)
        };
        let paths = changes.iter().map(|change| &change.path);
        self.git.add(paths.filter(is_fixed))?;
        self.git.call(["write-tree"]).text()
    }

    /// Moves the git folder out of `worktrees`, where git looks for the branches that are in use.
    fn unlist(&self) -> std::io::Result<()> {
        let (folder, own) = (self.git.root(), self.common.join(OWN));
        let listed = GitDirs::of(folder).ok_or(std::io::ErrorKind::NotFound)?.own;
        fs::rename(listed, &own)?;
        // As git does when its last worktree goes.
        let _ = fs::remove_dir(self.common.join("worktrees"));
        fs::write(own.join("commondir"), "..\n")?;
        fs::write(
            folder.join(".git"),
            [b"gitdir: ", &*Bytes::of(&own), b"\n"].concat(),
        )
    }
}

impl Drop for Trial {
    fn drop(&mut self) {
        // The next command tries again, and says what is wrong.
        let _ = remove(&self.common, self.git.root());
    }
}

/// An empty commit stands in for the parent that a first commit lacks.
fn parent_of(git: &Git, proposal: &Proposal) -> Result<String> {
    match &proposal.parent {
        Some(parent) => Ok(parent.clone()),
        None => git.side_commit(&git.tree_of(None)?, &[], "Before the first commit"),
    }
}
