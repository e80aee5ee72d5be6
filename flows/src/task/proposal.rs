//! What landing a task would commit, and on top of what. Working it out changes no ref and no file.

use super::base::Base;
use super::draft::{Draft, own_paths};
use super::record::Task;
use super::{squash, sync};
use crate::error::{Error, Reason, Result};
use crate::git::{Git, RepoPath, Status, listed};
use crate::guard;
use crate::workspace::Workspace;

/// A task's folder at one moment.
pub struct Work {
    pub status: Status,
    /// The task's uncommitted paths.
    pub own: Vec<RepoPath>,
    /// The tree of HEAD, with those paths.
    pub tree: String,
    /// What `sync` is merging, once its conflicts are resolved.
    pub merging: Option<String>,
}

impl Work {
    pub fn of(workspace: &Workspace, task: &Task) -> Result<Self> {
        let status = workspace.git.status()?;
        let merging = sync::settled(workspace, Some(task), &status)?;
        guard::on_branch(&workspace.tree, &status.branch)?;
        let own = own_paths(workspace, task, &status, &[])?;
        Ok(Self {
            tree: Draft::of(workspace, &status, &own)?.tree,
            status,
            own,
            merging,
        })
    }

    /// The commits that the work is on.
    pub fn heads(&self) -> Vec<&str> {
        let heads = self.status.head.iter().chain(&self.merging);
        heads.map(String::as_str).collect()
    }

    /// A commit of all the work, which no ref holds.
    pub fn commit(&self, git: &Git) -> Result<String> {
        git.side_commit(&self.tree, &self.heads(), "Uncommitted work")
    }
}

pub struct Proposal {
    pub work: Work,
    pub branch: String,
    pub tip: Option<String>,
    /// The commit to land on. In place, that is below the task's WIP commits.
    pub parent: Option<String>,
    pub tree: String,
    /// How a worktree's work was merged with its base.
    pub merge: Option<Merged>,
}

pub struct Merged {
    pub base: Base,
    /// The newest commit of the base's that the work is on.
    pub fork: String,
}

impl Proposal {
    pub fn of(workspace: &Workspace, task: &Task) -> Result<Self> {
        let work = Work::of(workspace, task)?;
        let branch = task.branch.as_ref().or(work.status.branch.as_ref());
        let branch = branch.cloned().unwrap_or_default();
        guard::not_being_rebased(guard::repository(&workspace.tree)?, &branch)?;
        match task.in_place() {
            true => Self::in_place(&workspace.git, task, work, branch),
            false => Self::out_of_worktree(&workspace.git, task, work, branch),
        }
    }

    /// Whether the task's folder has the branch checked out on which it lands.
    pub fn is_on_branch(&self) -> bool {
        self.work.status.branch.as_ref() == Some(&self.branch)
    }

    fn in_place(git: &Git, task: &Task, work: Work, branch: String) -> Result<Self> {
        let is_on_branch = work.status.branch.as_ref() == Some(&branch);
        if !is_on_branch && (!work.own.is_empty() || !git.worktrees_on(&branch)?.is_empty()) {
            let advice = format!("Run `git switch {branch}`, or `belay wip` to carry on here.");
            let message = format!("The task lands on {branch}, but its folder left it.\n{advice}");
            return Err(Error::refused(Reason::Conflict, message));
        }
        let tip = if is_on_branch {
            work.status.head.clone()
        } else {
            git.tip(&branch)?
        };
        Ok(Self {
            parent: squash::below_wips(git, task, tip.as_deref())?,
            tree: match is_on_branch {
                true => work.tree.clone(),
                false => git.tree_of(tip.as_deref())?,
            },
            merge: None,
            work,
            branch,
            tip,
        })
    }

    fn out_of_worktree(git: &Git, task: &Task, work: Work, branch: String) -> Result<Self> {
        let base = Base::of(git, task, &work.heads())?;
        let (ours, theirs) = (base.to_merge(git, &base.stand_in(git)?)?, work.commit(git)?);
        if let Some(left) = git.tip(&task.name.branch())?
            && !git.is_ancestor(&left, &theirs)?
        {
            let branch = task.name.branch();
            let advice = format!("Run `git switch {branch}` there, or merge it.");
            let message = format!("The task's folder lacks commits of {branch}.\n{advice}");
            return Err(Error::refused(Reason::Conflict, message));
        }
        let merged = git.merge(&ours, &theirs)?;
        if !merged.conflicts.is_empty() {
            let message = format!(
                "The task and {branch} both changed:\n{}\n\
                 Run `belay sync {}`, resolve and `git add` them in {}, then land again.",
                listed(merged.conflicting_paths()),
                task.name,
                task.folder.display()
            );
            return Err(Error::refused(Reason::Conflict, message));
        }
        Ok(Self {
            tip: Some(base.tip.clone()),
            parent: Some(base.tip.clone()),
            tree: merged.tree,
            merge: Some(Merged {
                fork: git.call(["merge-base", &ours, &theirs]).text()?,
                base,
            }),
            work,
            branch,
        })
    }

    /// The work's tree, less the task's files that a merge driver passed over or a hook changed on
    /// their way into `landed`. What is left is safe to delete from the task's folder.
    pub fn stored_part(&self, git: &Git, landed: &str) -> Result<String> {
        let mut lost = git.changes(&self.work.tree, landed)?;
        if let (Some(merged), false) = (&self.merge, lost.is_empty()) {
            let own = git.changed_paths(&merged.fork, &self.work.tree)?;
            let proposed = git.changed_paths(&merged.base.tip, &self.tree)?;
            let arrived = &proposed - &git.changed_paths(&self.tree, landed)?;
            lost.retain(|one| own.contains(&one.path) && !arrived.contains(&one.path));
        }
        git.tree_with(&self.work.tree, &lost)
    }
}
