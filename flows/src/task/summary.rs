//! The open tasks, as `belay status` shows them.

use std::fmt;
use std::path::PathBuf;

use serde::Serialize;

use super::Name;
use super::base::Base;
use super::draft::own_paths;
use super::record::Task;
use super::squash;
use crate::error::Result;
use crate::lock;
use crate::workspace::Workspace;

#[derive(Serialize)]
pub struct Summary {
    name: Name,
    folder: PathBuf,
    branch: Option<String>,
    in_place: bool,
    interrupted: bool,
    /// The task's commits that its base lacks. These three are `None` where git cannot tell.
    ahead: Option<usize>,
    /// The base's commits that the task lacks.
    behind: Option<usize>,
    /// Whether it has uncommitted work.
    dirty: Option<bool>,
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let how = if self.in_place {
            "in place"
        } else {
            "worktree"
        };
        let state = if self.interrupted {
            ", interrupted"
        } else {
            ""
        };
        let (name, folder) = (&self.name, self.folder.display());
        write!(out, "{name} ({how}{state}) in {folder}")?;
        if let (Some(ahead), Some(behind), Some(dirty)) = (self.ahead, self.behind, self.dirty) {
            let dirty = if dirty { "dirty" } else { "clean" };
            write!(out, ": {ahead} ahead, {behind} behind, {dirty}")?;
        }
        Ok(())
    }
}

pub fn open_tasks(here: &Workspace) -> Result<Vec<Summary>> {
    let summarise = |task: Task| {
        let holder = lock::holder(&here.home, &task.tree())?;
        let progress = progress(&task).ok();
        Ok(Summary {
            in_place: task.in_place(),
            interrupted: task.was_interrupted(holder.as_deref() == Some(task.name.as_str())),
            ahead: progress.map(|(ahead, ..)| ahead),
            behind: progress.map(|(_, behind, _)| behind),
            dirty: progress.map(|(.., dirty)| dirty),
            name: task.name,
            folder: task.folder,
            branch: task.branch,
        })
    };
    here.tasks().all()?.into_iter().map(summarise).collect()
}

/// Ahead, behind and dirty.
fn progress(task: &Task) -> Result<(usize, usize, bool)> {
    let workspace = task.workspace()?;
    crate::guard::repository(&workspace.tree)?;
    let (git, status) = (&workspace.git, workspace.git.status()?);
    // A refusal means that the task has touched a file of the user's.
    let dirty = own_paths(&workspace, task, &status, &[]).map_or(true, |own| !own.is_empty());
    let head = status.head.as_deref();
    if task.in_place() {
        let tip = git.tip(task.branch.as_deref().unwrap_or_default())?;
        let unpushed = squash::unpushed(git, task, tip.as_deref())?.into_iter();
        return Ok((unpushed.filter(|(_, is_wip)| *is_wip).count(), 0, dirty));
    }
    let base = Base::of(git, task, &Vec::from_iter(head))?;
    let behind = git.commits(
        head.map(|id| format!("^{id}"))
            .into_iter()
            .chain([base.tip]),
    )?;
    Ok((base.ahead, behind.len(), dirty))
}
