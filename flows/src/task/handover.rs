//! Several tasks in place in one working tree. What changes belongs to the one that last started or
//! ran, and to the others it is someone else's. The caller has the turn to change records.

use super::Snapshot;
use super::record::{Task, Tasks};
use crate::error::Result;
use crate::workspace::Workspace;

/// Gives the tree to `task`, which the caller then saves.
pub fn take_over(workspace: &Workspace, task: &mut Task) -> Result<()> {
    let tasks = workspace.tasks();
    let mut others = neighbours(&tasks, task);
    others.retain(|other| !other.displaced);
    if others.is_empty() && !task.displaced {
        return Ok(());
    }
    let now = Snapshot::take(workspace)?;
    for mut other in others {
        other.ledger.end_any_spell(now.clone());
        other.displaced = true;
        tasks.save(&other)?;
    }
    if std::mem::take(&mut task.displaced) {
        task.ledger.begin(now);
    }
    Ok(())
}

/// Whether another task has the tree.
pub fn is_displaced(tasks: &Tasks, task: &Task) -> bool {
    task.displaced || (neighbours(tasks, task).iter()).any(|other| displaces(other, task))
}

/// An older belay's records mark no task as displaced, but they tell which ran last.
fn displaces(one: &Task, other: &Task) -> bool {
    !one.displaced && one.active > other.active
}

/// When the task that has the tree ends, the latest of the others gets it, but none of its files.
pub fn after_end(tasks: &Tasks, ended: &Task) -> Result<()> {
    let others = neighbours(tasks, ended);
    let is_free = others
        .iter()
        .all(|other| other.displaced || displaces(ended, other));
    let Some(mut latest) = others.into_iter().next_back().filter(|_| is_free) else {
        return Ok(());
    };
    // If the tree cannot be read, it stays displaced, and so takes nothing that is not its own.
    if let Ok(now) = Workspace::at(&latest.folder).and_then(|it| Snapshot::take(&it)) {
        latest.ledger.begin(now.clone());
        latest.ledger.end(now);
        latest.displaced = false;
        tasks.save(&latest)?;
    }
    Ok(())
}

fn neighbours(tasks: &Tasks, task: &Task) -> Vec<Task> {
    let mut all = if task.in_place() {
        tasks.readable()
    } else {
        Vec::new()
    };
    all.retain(|other| other.in_place() && other.folder == task.folder && other.name != task.name);
    all
}
