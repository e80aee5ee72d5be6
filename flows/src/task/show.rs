//! The change that landing a task would make, as a diff.

use super::Name;
use super::proposal::Proposal;
use crate::error::Result;
use crate::guard;
use crate::home::temporary_folder;
use crate::workspace::Workspace;

/// With `stat`, only how much each file changes.
pub fn show(here: &Workspace, name: &Name, stat: bool) -> Result<Vec<u8>> {
    let common = &guard::repository(&here.tree)?.common;
    here.catch_up_on(name)?;
    let task = here.tasks().get(name)?;
    let mut workspace = task.workspace()?;
    // No guard has seen the uncommitted files, so they stay out of the repository's objects.
    let objects = temporary_folder()?;
    workspace.git = workspace.git.writing_objects_to(objects.path(), common);
    let (git, proposal) = (&workspace.git, Proposal::of(&workspace, &task)?);
    let before = git.tree_of(proposal.parent.as_deref())?;
    let form = if stat { "--stat" } else { "--patch" };
    let diff = ["diff-tree", "-r", "-M", "--ignore-submodules=none", form];
    git.call(diff).arg(before).arg(proposal.tree).bytes()
}
