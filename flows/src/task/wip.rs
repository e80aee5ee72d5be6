//! A guarded commit of a task's own paths, and of nothing else.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::draft::{Draft, commit_turn, guard_additions, own_paths, report_left_out};
use super::record::{Task, Wip};
use super::{Ledger, Site};
use crate::error::{Error, Reason, Result};
use crate::git::{Change, RepoPath, Status, is_null, short};
use crate::guard::{self, Content};
use crate::lock::Lock;
use crate::terminal::{count, note};

const PREFIX: &str = "wip(agent): ";

/// With `paths`, only those and what is below them. `resume` accepts an interrupted run's work.
pub fn wip(site: &Site, text: &str, paths: &[PathBuf], resume: bool) -> Result<()> {
    let (_turn, status) = ready(site)?;
    let tasks = site.tasks();
    let (task, live) = tasks.current(&site.tree)?.ok_or_else(|| {
        let advice = "Go to the folder that `belay start NAME` printed, or start one --in-place.";
        Error::failed(format!("no task is open in this working tree\n{advice}"))
    })?;
    if !resume {
        task.guard_interrupted(live)?;
    }
    let status = finish_killed(site, &task, status)?;
    let named = paths.iter().map(|path| name_in(site, &status, path));
    let named = named.collect::<Result<Vec<_>>>()?;
    let own = own_paths(site, &task, &status, &named)?;
    commit(site, &status, Some(&task), &own, text)?;
    if resume {
        tasks.update(&task.name, |task| {
            task.interrupted = false;
            task.running &= live;
        })?;
    }
    Ok(())
}

/// Commits what `session` says that an agent changed, within the bounds of any task open here.
pub fn auto_wip(site: &Site, text: &str, session: &Ledger) -> Result<()> {
    let (_turn, status) = ready(site)?;
    let mut own = session.own(&site.git, &status, |_| true)?;
    let task = site.tasks().current(&site.tree)?;
    if let Some((task, live)) = &task {
        task.guard_interrupted(*live)?;
        let changed: BTreeSet<_> = own.into_iter().collect();
        own = (task.ledger).own(&site.git, &status, |path| changed.contains(path))?;
    }
    let task = task.as_ref().map(|(task, _)| task);
    commit(site, &status, task, &own, text)
}

fn ready(site: &Site) -> Result<(Lock, Status)> {
    guard::repository(&site.tree)?;
    let turn = commit_turn(site)?;
    let status = site.git.status()?;
    guard::settled(&site.tree, &status)?;
    let branch = guard::on_branch(&site.tree, &status.branch)?;
    guard::unprotected(branch, &site.settings)?;
    Ok((turn, status))
}

fn name_in(site: &Site, status: &Status, typed: &Path) -> Result<RepoPath> {
    let name = RepoPath::from(site.tree.name_of(typed)?);
    let is_dirty = status.dirty.keys().any(|dirty| dirty.starts_with(&name));
    if !is_dirty && site.tree.root.join(&name).symlink_metadata().is_err() {
        let typed = typed.display();
        let message = format!("{typed} does not exist; a path is a name, never a pattern");
        return Err(Error::usage(message));
    }
    Ok(name)
}

fn commit(
    site: &Site,
    status: &Status,
    task: Option<&Task>,
    own: &[RepoPath],
    text: &str,
) -> Result<()> {
    let (git, settings) = (&site.git, &site.settings);
    let Draft { index, base, tree } = Draft::of(site, status, own)?;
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

    let branch = guard::on_branch(&site.tree, &status.branch)?;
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
        record(site, task, branch, &id)?;
    }
    let (id, files) = (short(&id), count(files, "file"));
    note!("Committed {files} to {branch} as {id}.");
    report_left_out(status, own);
    Ok(())
}

fn record(site: &Site, task: &Task, branch: &str, id: &str) -> Result<()> {
    let wip = Wip::parse(&site.git.log(Wip::FORMAT, ["-1", id]).text()?);
    site.tasks().update(&task.name, |task| {
        task.wips.push(wip);
        if task.in_place() {
            task.branch = Some(branch.into());
        }
    })
}

/// A `wip` that was killed just after its commit left that off the record, and left an index that
/// would undo it. Gives the status as it is once both are put right.
pub(super) fn finish_killed(site: &Site, task: &Task, status: Status) -> Result<Status> {
    let (git, Some(head), Some(branch)) = (&site.git, &status.head, &status.branch) else {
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
    record(site, task, branch, head)?;
    git.status()
}
