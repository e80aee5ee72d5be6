//! Ending a task without landing it. Its work stays recoverable.

use super::Name;
use super::draft::{Draft, commit_turn};
use super::operation::{Operation, State};
use super::record::Task;
use super::retire::{Departure, Why, guard_removal};
use crate::error::Result;
use crate::guard::Content;
use crate::lock::Lock;
use crate::terminal::note;
use crate::workspace::Workspace;

pub fn drop_task(here: &Workspace, name: &Name) -> Result<()> {
    let command = format!("drop {name}");
    if here.catch_up_on(name)?.as_ref() == Some(&command) {
        return Ok(());
    }
    let task = here.tasks().get(name)?;
    let _lock = Lock::take(&here.home, &task.tree(), name.as_str())?;
    guard_removal(&task)?;
    let has_worktree = !task.in_place() && task.has_folder();
    let workspace = has_worktree.then(|| task.workspace()).transpose()?;
    let _turn = workspace.as_ref().map(commit_turn).transpose()?;
    let task = here.tasks().get(name)?;
    let departure = departure(here, &task, workspace.as_ref())?;
    Operation::begin(here)?.carry_out(&command, State::Leaving(departure))?;
    match task.in_place() {
        true => note!("Dropped {name}. Its files and commits stay where they are."),
        false => note!("Dropped {name}."),
    }
    Ok(())
}

fn departure(here: &Workspace, task: &Task, worktree: Option<&Workspace>) -> Result<Departure> {
    let mut departure = Departure::new(task, Why::Dropped);
    if task.in_place() {
        return Ok(departure);
    }
    let git = here.repository()?;
    let mut tips = Vec::from_iter(git.tip(&task.name.branch())?);
    if let Some(worktree) = worktree {
        let (commit, tree) = last_commit(worktree)?;
        tips.extend(commit);
        departure.stored = Some(tree);
    }
    let base = task.branch.as_ref().map(|base| git.tip(base));
    let base = base.transpose()?.flatten();
    departure.to_keep = git.independent(tips.iter().chain(&base))?;
    departure.to_keep.retain(|tip| Some(tip) != base.as_ref());
    departure.squashed.extend(base);
    Ok(departure)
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
    match guarded {
        Ok(tree) if tree != base => {
            let parents = Vec::from_iter(status.head.as_deref());
            let commit =
                git.side_commit(&tree, &parents, "wip(agent): uncommitted when dropped")?;
            Ok((Some(commit), tree))
        }
        _ => Ok((status.head, base)),
    }
}
