//! Finding the WIP commits of a task in place, among those of the branch that it shares.

use std::collections::HashSet;

use super::record::{Task, Wip};
use crate::error::{Error, Reason, Result};
use crate::git::{Git, short};

/// The commit below the task's unpushed WIP commits, or `None` if there is none below.
pub fn below_wips(git: &Git, task: &Task, tip: Option<&str>) -> Result<Option<String>> {
    let unpushed = unpushed(git, task, tip)?;
    let on_top = unpushed.iter().take_while(|(_, is_wip)| *is_wip).count();
    if unpushed[on_top..].iter().any(|(_, is_wip)| *is_wip) {
        let message = format!(
            "Commit {} is not the task's, and squashing the WIP commits below it would rewrite it.\n\
             Move them above it with `git rebase -i`, or keep them as they are with `belay drop {}`.",
            short(&unpushed[on_top].0),
            task.name
        );
        return Err(Error::refused(Reason::Conflict, message));
    }
    tip.map_or(Ok(None), |tip| git.resolve(&format!("{tip}~{on_top}")))
}

/// The unpushed commits since the task began, newest first, and whether each is a WIP commit of its.
pub fn unpushed(git: &Git, task: &Task, tip: Option<&str>) -> Result<Vec<(String, bool)>> {
    let Some(tip) = tip.filter(|_| !task.wips.is_empty()) else {
        return Ok(Vec::new());
    };
    let range = [
        "--first-parent",
        "--ignore-missing",
        tip,
        "--not",
        "--remotes",
    ];
    let range = range.into_iter().chain(task.head.as_deref());
    let list = git.log(Wip::FORMAT, range).text()?;
    let unpushed: Vec<_> = list.lines().map(Wip::parse).collect();
    let present: HashSet<_> = unpushed.iter().map(|commit| &commit.id).collect();
    let mut found = Vec::new();
    for commit in &unpushed {
        let mut is_wip = task.wips.iter().any(|wip| wip.id == commit.id);
        let rebased = |wip: &&Wip| wip.stamp == commit.stamp && !present.contains(&wip.id);
        for wip in task.wips.iter().filter(rebased) {
            // Two tasks can make commits with one subject in one second, but not of one file.
            let is_alone = unpushed.iter().filter(|it| it.stamp == wip.stamp).count() == 1;
            is_wip = is_wip || is_alone || share_a_file(git, &wip.id, &commit.id)?;
        }
        found.push((commit.id.clone(), is_wip));
    }
    Ok(found)
}

/// Also true if git has collected the original.
fn share_a_file(git: &Git, original: &str, commit: &str) -> Result<bool> {
    Ok(!git.has_commit(original)? || !git.paths_in(original)?.is_disjoint(&git.paths_in(commit)?))
}
