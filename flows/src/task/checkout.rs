//! The working tree that has a task's base checked out, whose files must follow when it lands.

use std::collections::BTreeSet;

use super::Name;
use super::aside::Aside;
use super::record::Task;
use crate::error::{Error, Reason, Result};
use crate::git::{Change, Git, RepoPath};
use crate::guard;
use crate::lock::Lock;
use crate::tree::GitDirs;
use crate::workspace::Workspace;

pub struct Checkout {
    workspace: Workspace,
    _lock: Lock,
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
        let _lock = Lock::take(&workspace.home, &workspace.tree, task.name.as_str())?;
        let status = workspace.git.status()?;
        guard::settled(&workspace.tree, &status)?;
        guard::overwrites(&workspace.git, &status, changes)?;
        Ok(Some(Self { workspace, _lock }))
    }

    /// Moves the branch, the index and the files on to `commit`, which makes these changes.
    pub fn advance(
        &self,
        task: &Name,
        branch: &str,
        commit: &str,
        changes: &[Change],
    ) -> Result<()> {
        self.save_what_git_lacks(task, changes)?;
        // Either setting can name a strategy that makes a merge commit in spite of `--ff-only`.
        let no_options = format!("branch.{branch}.mergeOptions=");
        let plain = ["-c", &no_options, "-c", "pull.twohead=ort"];
        let how = ["merge", "-q", "--ff-only", "--no-squash", "--no-autostash"];
        let care = ["--no-overwrite-ignore", "--no-verify-signatures", commit];
        self.workspace
            .git
            .call([&plain[..], &how, &care].concat())
            .run()
    }

    /// Refusing would leave no way on, since git sees nothing in these files to commit or stash.
    fn save_what_git_lacks(&self, task: &Name, changes: &[Change]) -> Result<()> {
        let replaced = changes.iter().filter(|change| !change.old.is_empty());
        let replaced: BTreeSet<_> = replaced.map(|change| &change.path).collect();
        if replaced.is_empty() {
            return Ok(());
        }
        let lossy = self.workspace.git.lossy(|path| replaced.contains(path))?;
        if !lossy.is_empty() {
            (self.workspace.checkpoints()).take(&format!("before landing {task}"))?;
        }
        // An agent's next few edits would push that checkpoint out.
        let mut aside = Aside::new(&self.workspace.home, task);
        for path in lossy {
            let name = RepoPath::new(&[b"checkout/", path.bytes()].concat());
            aside.take_copy(&self.workspace.tree.root.join(&path), &name)?;
        }
        Ok(())
    }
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
