//! A task's uncommitted work, on its way into a commit by `wip`, `land` or `drop`.

use std::collections::BTreeMap;

use super::fate::Fate;
use super::record::Task;
use super::{Snapshot, handover};
use crate::error::{Error, Reason, Result};
use crate::git::{Change, Index, RepoPath, Status, listed};
use crate::guard::{self, Content};
use crate::lock::Lock;
use crate::terminal::note;
use crate::workspace::Workspace;

/// HEAD with the task's uncommitted work, in a side index.
pub struct Draft {
    pub index: Index,
    pub base: String,
    pub tree: String,
}

impl Draft {
    pub fn of(workspace: &Workspace, status: &Status, own: &[RepoPath]) -> Result<Self> {
        // What is staged is in the repository already, and may have come from the base.
        let unstaged = own.iter().filter(|path| status.dirty[path].edited);
        guard::sizes(
            &workspace.git,
            &Vec::from_iter(unstaged.cloned()),
            &workspace.settings,
        )?;
        guard::staged_in_the_way(status, own)?;
        let cache = guard::repository(&workspace.tree)?.own.join("index");
        let base = workspace.git.tree_of(status.head.as_deref())?;
        let index = Index::holding(&workspace.git, &base, Some(&cache))?;
        let tree = index.take(own, status)?;
        Ok(Self { index, base, tree })
    }
}

/// Waits until no other belay commits or writes files in this tree. One that was killed meanwhile may
/// have left files half written, so that is settled first.
pub fn commit_turn(workspace: &Workspace) -> Result<Lock> {
    let turn = Lock::wait(&workspace.home, &format!("{}.commit", workspace.tree.id))?;
    workspace.recover().map(|_| turn)
}

/// The task's dirty paths: all of them, or those at or below the `named`.
pub fn own_paths(
    workspace: &Workspace,
    task: &Task,
    status: &Status,
    named: &[RepoPath],
) -> Result<Vec<RepoPath>> {
    let wanted =
        |path: &RepoPath| named.is_empty() || named.iter().any(|top| path.starts_with(top));
    let mut ledger = task.ledger.clone();
    if handover::is_displaced(&workspace.tasks(), task) {
        ledger.begin(Snapshot::take(workspace)?);
    }
    let mut own = ledger.own(&workspace.git, status, wanted)?;
    if task.in_place() && !task.running {
        let staged = staged_by_user(workspace, task, status)?;
        own.retain(|path| !staged.contains_key(path) || named.contains(path));
    }
    let users = |path: &&RepoPath| ledger.holds(path) && !own.contains(path);
    if let Some(path) = named.iter().find(users) {
        let message = format!("{path} holds your changes, not the task's.\nCommit it yourself.");
        return Err(Error::refused(Reason::UserChanges, message));
    }
    Ok(own)
}

/// In place, the dirty paths that the user has staged outside a run, each with its blob in HEAD.
pub fn staged_by_user(
    workspace: &Workspace,
    task: &Task,
    status: &Status,
) -> Result<BTreeMap<RepoPath, Option<String>>> {
    let now = task.ledger.staged_since(status).into_iter();
    let mut staged =
        BTreeMap::from_iter(now.map(|path| (path.clone(), status.dirty[path].committed.clone())));
    for (path, committed) in &task.left_staged {
        if status.dirty.contains_key(path)
            && !matches!(
                Fate::of(&workspace.git, status, path, committed.as_deref())?,
                Fate::Committed
            )
        {
            staged.insert(path.clone(), committed.clone());
        }
    }
    Ok(staged)
}

/// Calls `act`, in which hooks or checks may rewrite these files of the task's. They stay the task's.
pub fn rewriting<'a, T>(
    workspace: &Workspace,
    task: &Task,
    status: &Status,
    paths: impl IntoIterator<Item = &'a RepoPath>,
    act: impl FnOnce() -> Result<T>,
) -> Result<T> {
    let before = task.ledger.as_left(&task.folder, status, paths);
    let done = act();
    if let Some(rewritten) = before.rewritten(&task.folder) {
        let tasks = workspace.tasks();
        tasks.update(&task.name, |task| task.ledger.accept(rewritten))?;
    }
    done
}

/// Says what a commit has left uncommitted.
pub fn report_left_out(status: &Status, own: &[RepoPath]) {
    let dirty = status.dirty.keys();
    let left = listed(dirty.filter(|path| own.binary_search(path).is_err()));
    if !left.is_empty() {
        note!("Left uncommitted:\n{left}");
    }
}

/// A hook may change a commit, as a formatter does, but its changes pass the guards too.
pub fn guard_additions(
    content: &mut Content,
    additions: &[Change],
    status: &Status,
    own: &[RepoPath],
) -> Result<()> {
    let paths = additions.iter().map(|change| &change.path);
    let foreign = |path: &&RepoPath| status.dirty.contains_key(path) && !own.contains(path);
    let swept = listed(paths.filter(foreign));
    if !swept.is_empty() {
        let advice = "Make the hook stage only files that are already in the commit.";
        let message = format!("A git hook added files that were to stay out:\n{swept}\n{advice}");
        return Err(Error::refused(Reason::UserChanges, message));
    }
    content.guard(additions)
}
