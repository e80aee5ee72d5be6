//! Landing: a task's work becomes one checked commit. No branch, index or file changes until every
//! guard has passed.

use super::checkout::Checkout;
use super::draft::{Draft, commit_turn, guard_additions, own_paths, report_left_out};
use super::record::Task;
use super::squash::Passage;
use super::trial::Trial;
use super::wip::finish_killed;
use super::{Name, retire, squash};
use crate::error::{Error, Reason, Result};
use crate::git::{Change, RepoPath, Status, short};
use crate::guard::{self, Content};
use crate::lock::Lock;
use crate::terminal::note;
use crate::workspace::Workspace;

/// `resume` accepts an interrupted run's work.
pub fn land(here: &Workspace, name: &Name, message: &str, resume: bool) -> Result<()> {
    guard::repository(&here.tree)?;
    let tasks = here.tasks();
    let _landing = Lock::wait(&here.home, &format!("{}.landing", tasks.id))?;
    let workspace = tasks.get(name)?.workspace()?;
    let _lock = Lock::take(&workspace.home, &workspace.tree, name.as_str())?;
    let _turn = commit_turn(&workspace)?;

    let status = workspace.git.status()?;
    guard::settled(&workspace.tree, &status)?;
    let status = finish_killed(&workspace, &tasks.get(name)?, status)?;
    let task = tasks.get(name)?;
    let current = guard::on_branch(&workspace.tree, &status.branch)?;
    if !resume {
        task.guard_interrupted(false)?;
    }
    let branch = task.branch.as_deref().unwrap_or(current);
    guard::not_being_rebased(guard::repository(&workspace.tree)?, branch)?;
    let own = own_paths(&workspace, &task, &status, &[])?;
    let landing = Landing {
        work: Draft::of(&workspace, &status, &own)?.tree,
        tip: workspace.git.tip(branch)?,
        workspace: &workspace,
        task: &task,
        status: &status,
        own: &own,
        branch,
        message,
    };
    let (landed, held) = match task.in_place() {
        true => (landing.in_place()?, landing.work),
        false => landing.out_of_worktree(here)?,
    };
    match &landed {
        Some(id) => note!("Landed {name} on {branch} as {}.", short(id)),
        None => note!("{name} had nothing to land, and has ended."),
    }
    if task.in_place() {
        report_left_out(&status, &own);
        return retire::forget(here, &task);
    }
    if landed.is_none() && status.head != task.head {
        retire::keep(&workspace.git, &task, status.head.as_deref())?;
    }
    let staged = retire::staged_commit(&workspace.git, &status, None)?;
    retire::keep(&workspace.git, &task, staged.as_deref())?;
    retire::remove_worktree(here, &task, &held)
}

struct Landing<'a> {
    /// The task's folder, its state, and the task's uncommitted paths there.
    workspace: &'a Workspace,
    status: &'a Status,
    own: &'a [RepoPath],
    /// The tree of HEAD there, with those paths.
    work: String,
    task: &'a Task,
    branch: &'a str,
    tip: Option<String>,
    message: &'a str,
}

impl Landing<'_> {
    /// The new commit, and the tree of what is then safe to remove from the task's folder.
    fn out_of_worktree(&self, here: &Workspace) -> Result<(Option<String>, String)> {
        let (git, branch, name) = (&self.workspace.git, self.branch, &self.task.name);
        let (Some(tip), Some(head)) = (&self.tip, &self.status.head) else {
            return Err(Error::failed(format!(
                "the branch {branch}, from which {name} started, is gone\n\
                 Create it again, or end the task with `belay drop {name}`."
            )));
        };
        if let Some(left) = git.tip(&name.branch())?.filter(|left| left != head)
            && !git.is_ancestor(&left, head)?
        {
            let branch = name.branch();
            let advice = format!("Run `git switch {branch}` there, or merge it.");
            let message = format!("The task's folder lacks commits of {branch}.\n{advice}");
            return Err(Error::refused(Reason::Conflict, message));
        }
        let tree = squash::onto(git, self.task, head, &self.work, tip)?;
        let changes = git.changes(tip, &tree)?;
        let held = |landed: &str| {
            let (work, merged) = (&self.work, &tree);
            Passage {
                work,
                merged,
                landed,
            }
            .held(git, head, tip)
        };
        if changes.is_empty() {
            return Ok((None, held(tip)?));
        }
        // Asked twice: now, to refuse before slow checks, and after them, for what changed since.
        Checkout::ready_for(here, self.task, branch, &changes)?;
        let id = self.checked_commit(Some(tip), &tree, &changes)?;
        let (held, changes) = (held(&id)?, git.changes(tip, &id)?);
        match Checkout::ready_for(here, self.task, branch, &changes)? {
            Some(checkout) => checkout.advance(name, branch, &id, &changes)?,
            None => git.move_branch(branch, Some(tip), Some(&id))?,
        }
        Ok((Some(id), held))
    }

    fn in_place(&self) -> Result<Option<String>> {
        let (git, branch, tip) = (&self.workspace.git, self.branch, self.tip.as_deref());
        let is_current = self.status.branch.as_deref() == Some(branch);
        if !is_current && (!self.own.is_empty() || !git.worktrees_on(branch)?.is_empty()) {
            let advice = format!("Run `git switch {branch}`, or `belay wip` to carry on here.");
            let message = format!("The task lands on {branch}, but its folder left it.\n{advice}");
            return Err(Error::refused(Reason::Conflict, message));
        }
        let before = git.tree_of(tip)?;
        let tree = if is_current { &self.work } else { &before };
        let parent = squash::below_wips(git, self.task, tip)?;
        let changes = git.changes(&git.tree_of(parent.as_deref())?, tree)?;
        let id = match changes.is_empty() {
            true => None,
            false => Some(self.checked_commit(parent.as_deref(), tree, &changes)?),
        };
        // WIP commits that add up to nothing are squashed to nothing.
        let new_tip = id.as_deref().or(parent.as_deref());
        if new_tip != tip {
            git.move_branch(branch, tip, new_tip)?;
            if is_current {
                let staged = git.stage(&git.changes(&before, &git.tree_of(new_tip)?)?);
                staged.or_else(|error| git.move_branch(branch, new_tip, tip).and(Err(error)))?;
            }
        }
        Ok(id)
    }

    /// A commit of `tree`, on no branch yet, that the guards, checks and hooks have passed.
    fn checked_commit(
        &self,
        parent: Option<&str>,
        tree: &str,
        changes: &[Change],
    ) -> Result<String> {
        let (workspace, git) = (self.workspace, &self.workspace.git);
        let mut content = Content::of(git, &workspace.settings)?;
        content.guard(changes)?;
        guard::message(self.message, "the commit")?;
        let trial = Trial::of(workspace, parent, tree)?;
        guard::checks(trial.git.root(), &workspace.settings)?;
        let checkout = &self.task.checkout;
        let id = guard::commit(&trial.git, checkout, &workspace.settings, self.message)?;
        let additions = git.changes(tree, &id)?;
        guard_additions(&mut content, &additions, self.status, self.own)?;
        if git.tip(self.branch)? != self.tip || git.resolve("HEAD")? != self.status.head {
            let message = "A commit was made while the checks ran.\nLand again.";
            return Err(Error::refused(Reason::Conflict, message));
        }
        Ok(id)
    }
}
