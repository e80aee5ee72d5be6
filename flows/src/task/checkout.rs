//! Readying a working tree for belay to write files in it: the one that has a task's base checked
//! out, or the task's own.

use std::collections::BTreeSet;

use super::aside::Aside;
use super::draft::commit_turn;
use super::proposal::Work;
use super::record::Task;
use crate::error::{Error, Reason, Result};
use crate::git::{Change, Git, RepoPath, Trees, Update};
use crate::guard;
use crate::lock::Lock;
use crate::tree::GitDirs;
use crate::workspace::Workspace;

pub struct Checkout {
    workspace: Workspace,
    _locks: [Lock; 2],
}

impl Checkout {
    /// `None` if no working tree has the branch. Refuses if that one cannot take the changes.
    pub fn ready_for(
        here: &Workspace,
        task: &Task,
        branch: &str,
        changes: &[Change],
    ) -> Result<Option<Self>> {
        let Some(workspace) = find(here, task, branch)? else {
            return Ok(None);
        };
        if workspace.tree.root == task.folder {
            let (folder, own) = (task.folder.display(), task.name.branch());
            let message = format!(
                "The task's own folder has {branch} checked out, and landing removes that folder.\n\
                 In {folder}, run `git switch {own}`; then land again."
            );
            return Err(Error::refused(Reason::Conflict, message));
        }
        let lock = Lock::take(&workspace.home, &workspace.tree, task.name.as_str())?;
        let _locks = [lock, commit_turn(&workspace)?];
        let status = workspace.git.status()?;
        guard::settled(&workspace.tree, &status)?;
        guard::overwrites(&workspace.git, &status, changes)?;
        Ok(Some(Self { workspace, _locks }))
    }

    /// The update that takes the index and the files from one tree to the other, by these changes.
    pub fn update(&self, task: &Task, trees: Trees, changes: &[Change]) -> Result<Update> {
        let purpose = format!("landing {}", task.name);
        save_what_git_lacks(&self.workspace, task, changes, &purpose)?;
        Ok(Update::new(
            &self.workspace.tree.root,
            Some(trees.clone()),
            Some(trees),
        ))
    }
}

/// Readies a task's own folder for its files to become those of `tree`. Refuses if a file that is not
/// the task's is in the way, and takes a checkpoint if an uncommitted one is to be rewritten.
pub fn prepare_own(
    workspace: &Workspace,
    task: &Task,
    work: &Work,
    tree: &str,
    purpose: &str,
) -> Result<()> {
    let changes = workspace.git.changes(&work.tree, tree)?;
    let is_own = |path: &RepoPath| work.own.binary_search(path).is_ok();
    // Files may have changed since the work was read. Git then refuses to replace the task's own.
    let mut foreign = workspace.git.status()?;
    foreign.dirty.retain(|path, _| !is_own(path));
    guard::overwrites(&workspace.git, &foreign, &changes)?;
    if changes.iter().any(|change| is_own(&change.path)) {
        workspace.checkpoints().take(&format!("before {purpose}"))?;
    }
    let clean: Vec<_> = changes.into_iter().filter(|it| !is_own(&it.path)).collect();
    save_what_git_lacks(workspace, task, &clean, purpose)
}

/// Refusing would leave no way on, since git sees nothing in these files to commit or stash.
fn save_what_git_lacks(
    workspace: &Workspace,
    task: &Task,
    changes: &[Change],
    purpose: &str,
) -> Result<()> {
    let replaced = changes.iter().filter(|change| !change.old.is_empty());
    let replaced: BTreeSet<_> = replaced.map(|change| &change.path).collect();
    if replaced.is_empty() {
        return Ok(());
    }
    let lossy = workspace.git.lossy(|path| replaced.contains(path))?;
    if !lossy.is_empty() {
        workspace.checkpoints().take(&format!("before {purpose}"))?;
    }
    // An agent's next few edits would push that checkpoint out.
    let mut aside = Aside::new(&workspace.home, Some(&task.name));
    for path in lossy {
        let name = RepoPath::new(&[b"checkout/", path.bytes()].concat());
        aside.take_copy(&workspace.tree.root.join(&path), &name)?;
    }
    Ok(())
}

/// Git lists a worktree that was moved under its old path, and a submodule or any other checkout
/// with a separate git folder under that folder's.
fn find(here: &Workspace, task: &Task, branch: &str) -> Result<Option<Workspace>> {
    let listed = here.git.worktrees_on(branch)?;
    let Some(first) = listed.first() else {
        return Ok(None);
    };
    let common = &guard::repository(&here.tree)?.common;
    for folder in [&task.checkout, &here.tree.root].into_iter().chain(&listed) {
        if GitDirs::of(folder).is_some_and(|git| git.common == *common)
            && Git::at(folder).branch()?.as_deref() == Some(branch)
        {
            return Workspace::at(folder).map(Some);
        }
    }
    let message = format!(
        "{branch} is checked out in {}, but its files are not there.\n\
         Land from the folder that has them or, if they are gone, run `git worktree prune`.",
        first.display()
    );
    Err(Error::refused(Reason::Conflict, message))
}
