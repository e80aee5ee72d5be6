//! Ending a task. Its worktree goes only once every byte in it is in a commit or moved aside.

use super::aside::{Aside, sweep_aside};
use super::draft::{Draft, commit_turn};
use super::record::Task;
use super::{Name, leftovers, moved, submodule};
use crate::checkpoint::Checkpoints;
use crate::error::{Error, Result};
use crate::git::{Git, RepoPath, Status, branch_ref, short};
use crate::guard::{self, Content};
use crate::lock::Lock;
use crate::terminal::note;
use crate::workspace::Workspace;

pub fn drop_task(here: &Workspace, name: &Name) -> Result<()> {
    let task = here.tasks().get(name)?;
    let _lock = Lock::take(&here.home, &task.tree(), name.as_str())?;
    if task.in_place() {
        forget(here, &task)?;
        note!("Dropped {name}. Its files and commits stay where they are.");
        return Ok(());
    }
    // A reset may have taken WIP commits off the branch, whose reflog is about to go.
    let mut tips: Vec<_> = task.wips.iter().map(|wip| wip.id.clone()).collect();
    tips.extend(here.git.tip(&name.branch())?);
    let mut held = None;
    if task.has_folder() {
        let workspace = task.workspace()?;
        let _turn = commit_turn(&workspace)?;
        let (commit, tree) = last_commit(&workspace)?;
        tips.extend(commit);
        held = Some(tree);
    }
    let base = task.branch.as_ref().map(|base| here.git.tip(base));
    let base = base.transpose()?.flatten();
    for tip in here.git.independent(tips.iter().chain(&base))? {
        if Some(&tip) != base.as_ref() {
            keep(&here.git, &task, Some(&tip))?;
        }
    }
    remove_worktree(here, &task, held.as_deref().unwrap_or_default())?;
    note!("Dropped {name}.");
    Ok(())
}

/// HEAD, with the uncommitted work as a commit on top, and its tree. Work that a guard would keep
/// out of the repository is left for moving aside.
fn last_commit(workspace: &Workspace) -> Result<(Option<String>, String)> {
    let (git, status) = (&workspace.git, workspace.git.status()?);
    let dirty = status.dirty.iter().filter(|(_, entry)| !entry.nested);
    let dirty: Vec<_> = dirty.map(|(path, _)| path.clone()).collect();
    let base = git.tree_of(status.head.as_deref())?;
    let guarded = Draft::of(workspace, &status, &dirty).and_then(|draft| {
        Content::of(git, &workspace.settings)?.guard(&git.changes(&base, &draft.tree)?)?;
        Ok(draft.tree)
    });
    let head = status.head.as_deref();
    let commit = staged_commit(git, &status, head)?.or(status.head.clone());
    match guarded {
        Ok(tree) if tree != base || commit != status.head => {
            let message = "wip(agent): uncommitted when dropped";
            Ok((
                Some(git.side_commit(&tree, commit.as_deref(), message)?),
                tree,
            ))
        }
        _ => Ok((commit, base)),
    }
}

/// A version that was staged, and then edited or deleted, is nowhere but in the index.
pub(super) fn staged_commit(
    git: &Git,
    status: &Status,
    parent: Option<&str>,
) -> Result<Option<String>> {
    let is_needed = status.dirty.values().any(|entry| entry.edited_again);
    let commit = || git.side_commit(&git.staged_tree()?, parent, "Staged when its task ended");
    is_needed.then(commit).transpose()
}

/// Keeps commits that will be on no branch.
pub(super) fn keep(git: &Git, task: &Task, commit: Option<&str>) -> Result<()> {
    if let Some(commit) = commit {
        let kept = format!("refs/belay/dropped/{}-{}", task.name, short(commit));
        git.call(["update-ref", &kept, commit]).run()?;
        git.flush(&kept, task.head.as_deref())?;
        note!("Work that is on no branch is kept as {kept}");
    }
    Ok(())
}

/// Removes a task's worktree, branch and record. `held` is the tree of what is safe in a commit.
pub(super) fn remove_worktree(here: &Workspace, task: &Task, held: &str) -> Result<()> {
    // The command may have been given in the very folder that is about to go.
    let git = Git::in_git_folder(&guard::repository(&here.tree)?.common);
    if let Some(base) = &task.branch {
        git.flush(&branch_ref(base), task.head.as_deref())?;
    }
    rescue(here, task, held)?;
    if here.settings.auto_prune
        && let Err(error) = sweep_aside(&here.home, here.settings.retention())
    {
        note!("{error}");
    }
    let remove = git.call(["worktree", "remove", "--force"]);
    if let Err(error) = remove.arg(&task.folder).run()
        && task.has_folder()
    {
        let (cause, name) = (error.message(), &task.name);
        let advice = format!("Clear that, then `belay drop {name}` removes the worktree.");
        return Err(Error::failed(format!("{cause}\n{advice}")));
    }
    let branch = task.name.branch();
    if git.tip(&branch)?.is_some()
        && let Err(error) = git.call(["branch", "-qD", &branch]).run()
    {
        note!("The branch {branch} stays: {}", error.message());
    }
    forget(here, task)
}

/// Saves all that would go with a task's worktree. A folder that is no longer one is saved whole.
pub(super) fn rescue(here: &Workspace, task: &Task, held: &str) -> Result<()> {
    let git = Git::in_git_folder(&guard::repository(&here.tree)?.common);
    moved::guard_newcomer(task)?;
    let mut aside = Aside::new(&here.home, &task.name);
    let own = leftovers::git_folder(git.root(), &task.folder);
    if let Some(own) = &own {
        submodule::share_all(task, held, own, git.root())?;
    }
    if task.has_folder() {
        for path in leftovers::files(&Git::at(&task.folder), held)? {
            aside.take(&task.folder.join(&path), &path)?;
        }
    } else {
        aside.take(&task.folder, &RepoPath::new(b"folder"))?;
    }
    if let Some(own) = own {
        // Submodules' repositories, with any commits made in them, would go with the worktree.
        aside.take(&own.join("modules"), &RepoPath::new(b".git/modules"))?;
        for commit in leftovers::commits(&own)? {
            keep(&git, task, Some(&commit))?;
        }
    }
    Ok(())
}

pub(super) fn forget(here: &Workspace, task: &Task) -> Result<()> {
    if task.pinned {
        Checkpoints::of(&here.home, &task.tree(), &here.settings).unpin(task.name.as_str())?;
    }
    let tasks = here.tasks();
    let _turn = tasks.turn()?;
    tasks.remove(&task.name)
}
