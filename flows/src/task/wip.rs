//! A guarded commit of a task's own paths, and of nothing else.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::ChangeOwnership;
use super::draft::{Draft, commit_turn, guard_additions, own_paths, report_left_out};
use super::record::{Task, Wip};
use crate::error::{Error, Reason, Result};
use crate::git::{Change, RepoPath, Status, is_null, short};
use crate::guard::{self, Content};
use crate::lock::Lock;
use crate::terminal::{count, note};
use crate::workspace::Workspace;

const PREFIX: &str = "wip(agent): ";

/// With `paths`, only those and what is below them. `resume` accepts an interrupted run's work.
pub fn wip(workspace: &Workspace, text: &str, paths: &[PathBuf], resume: bool) -> Result<()> {
    let (_turn, status) = ready(workspace)?;
    let tasks = workspace.tasks();
    let (task, live) = tasks.current(&workspace.tree)?.ok_or_else(|| {
        let advice = "Go to the folder that `belay start NAME` printed, or start one --in-place.";
        Error::failed(format!("no task is open in this working tree\n{advice}"))
    })?;
    if !resume {
        task.guard_interrupted(live)?;
    }
    let status = finish_killed(workspace, &task, status)?;
    let named = paths.iter().map(|path| name_in(workspace, &status, path));
    let named = named.collect::<Result<Vec<_>>>()?;
    let own = own_paths(workspace, &task, &status, &named)?;
    commit(workspace, &status, Some(&task), &own, text)?;
    if resume {
        tasks.update(&task.name, |task| {
            task.interrupted = false;
            task.running &= live;
        })?;
    }
    Ok(())
}

/// Commits what `session` says that an agent changed, within the bounds of any task open here.
pub fn auto_wip(workspace: &Workspace, text: &str, session: &ChangeOwnership) -> Result<()> {
    let (_turn, status) = ready(workspace)?;
    let mut own = session.own(&workspace.git, &status, |_| true)?;
    let task = workspace.tasks().current(&workspace.tree)?;
    if let Some((task, live)) = &task {
        task.guard_interrupted(*live)?;
        let changed: BTreeSet<_> = own.into_iter().collect();
        own = (task.ledger).own(&workspace.git, &status, |path| changed.contains(path))?;
    }
    let task = task.as_ref().map(|(task, _)| task);
    commit(workspace, &status, task, &own, text)
}

fn ready(workspace: &Workspace) -> Result<(Lock, Status)> {
    guard::repository(&workspace.tree)?;
    let turn = commit_turn(workspace)?;
    let status = workspace.git.status()?;
    guard::settled(&workspace.tree, &status)?;
    let branch = guard::on_branch(&workspace.tree, &status.branch)?;
    guard::unprotected(branch, &workspace.settings)?;
    Ok((turn, status))
}

fn name_in(workspace: &Workspace, status: &Status, typed: &Path) -> Result<RepoPath> {
    let name = RepoPath::from(workspace.tree.name_of(typed)?);
    let is_dirty = status.dirty.keys().any(|dirty| dirty.starts_with(&name));
    if !is_dirty && workspace.tree.root.join(&name).symlink_metadata().is_err() {
        let typed = typed.display();
        let message = format!("{typed} does not exist; a path is a name, never a pattern");
        return Err(Error::usage(message));
    }
    Ok(name)
}

fn commit(
    workspace: &Workspace,
    status: &Status,
    task: Option<&Task>,
    own: &[RepoPath],
    text: &str,
) -> Result<()> {
    let (git, settings) = (&workspace.git, &workspace.settings);
    let Draft { index, base, tree } = Draft::of(workspace, status, own)?;
    if tree == base {
        note!("Nothing to commit.");
        report_left_out(status, own);
        return Ok(());
    }
    let mut content = Content::of(git, settings)?;
    content.guard(&git.changes(&base, &tree)?)?;
    guard::message(text, "the commit")?;
    guard::checks(git.root(), settings)?;
    // On any other HEAD, the side index would undo what was committed in the meantime.
    if git.resolve("HEAD")? != status.head || git.branch()? != status.branch {
        let message = "HEAD moved while the checks ran.\nTry again.";
        return Err(Error::refused(Reason::Conflict, message));
    }
    let checkout = task.map_or(git.root(), |task| &task.checkout);
    let message = format!("{PREFIX}{text}");
    let id = guard::commit(&index.git, checkout, settings, &message)?;

    let branch = guard::on_branch(&workspace.tree, &status.branch)?;
    let mut accept = || -> Result<usize> {
        guard_additions(&mut content, &git.changes(&tree, &id)?, status, own)?;
        let changes = git.changes(&base, &id)?;
        git.stage(&changes).map(|()| changes.len())
    };
    let files = accept().or_else(|error| {
        git.move_branch(branch, Some(&id), status.head.as_deref())?;
        Err(error)
    })?;
    if let Some(task) = task {
        record(workspace, task, branch, &id)?;
    }
    let (id, files) = (short(&id), count(files, "file"));
    note!("Committed {files} to {branch} as {id}.");
    report_left_out(status, own);
    Ok(())
}

fn record(workspace: &Workspace, task: &Task, branch: &str, id: &str) -> Result<()> {
    let wip = Wip::parse(&workspace.git.log(Wip::FORMAT, ["-1", id]).text()?);
    workspace.tasks().update(&task.name, |task| {
        task.wips.push(wip);
        if task.in_place() {
            task.branch = Some(branch.into());
        }
    })
}

/// A `wip` that was killed just after its commit left that off the record, and left an index that
/// would undo it. Gives the status as it is once both are put right.
pub(super) fn finish_killed(workspace: &Workspace, task: &Task, status: Status) -> Result<Status> {
    let (git, Some(head), Some(branch)) = (&workspace.git, &status.head, &status.branch) else {
        return Ok(status);
    };
    if status.head == task.head
        || task.wips.iter().any(|wip| wip.id == *head)
        || status.dirty.values().all(|entry| entry.staged.is_none())
        || !git.log("%s", ["-1", head]).text()?.starts_with(PREFIX)
    {
        return Ok(status);
    }
    let (_, changes) = git.changes_of(&[head])?.pop().unwrap_or_default();
    let is_undone = |change: &Change| {
        let staged = status
            .dirty
            .get(&change.path)
            .and_then(|entry| entry.staged.as_ref());
        staged.is_some_and(|id| change.old.contains(id) || change.old.is_empty() && is_null(id))
    };
    if changes.is_empty() || !changes.iter().all(is_undone) {
        return Ok(status);
    }
    git.stage(&changes)?;
    record(workspace, task, branch, head)?;
    git.status()
}
