//! Working out what a task's one commit holds, and what it goes on top of.

use std::collections::{BTreeSet, HashSet};

use super::record::{Task, Wip};
use crate::error::{Error, Reason, Result};
use crate::git::{Git, RepoPath, fields, listed, short};

/// The tree of `tip` with the task's changes: those from its start to `work`, a tree on `head`.
pub fn onto(git: &Git, task: &Task, head: &str, work: &str, tip: &str) -> Result<String> {
    let mut fork = git.call(["merge-base", tip, head]).maybe()?;
    let mut ours = tip.to_owned();
    // If the base was amended or reset, a plain merge would bring back the commits that it lost.
    if let Some(start) = &task.head
        && fork.as_ref() != Some(start)
        && git.is_ancestor(start, head)?
        && (fork.as_ref()).map_or(Ok(true), |fork| git.is_ancestor(fork, start))?
    {
        ours = git.side_commit(&git.tree_of(Some(tip))?, Some(start), "base")?;
        fork = None;
    }
    if fork.as_deref() == Some(tip) {
        return Ok(work.into());
    }
    let theirs = git.side_commit(work, Some(head), "work")?;
    let options = ["--write-tree", "-z", "--name-only", "--no-messages"];
    let mut merge = git.call([&["merge-tree"], &options[..], &[&ours, &theirs]].concat());
    let output = merge.output()?;
    let mut lines = fields(&output.stdout);
    match (output.status.code(), lines.next()) {
        (Some(0), Some(tree)) => Ok(String::from_utf8_lossy(tree).into()),
        (Some(1), Some(_)) => {
            let branch = task.branch.as_deref().unwrap_or_default();
            let message = format!(
                "The task and {branch} both changed:\n{}\n\
                 In {}, run `git merge {branch}`, resolve it and commit; then land again.",
                listed(lines.map(RepoPath::new)),
                task.folder.display()
            );
            Err(Error::refused(Reason::Conflict, message))
        }
        _ => Err(merge.failure(&output)),
    }
}

/// The trees through which a task's work passes, on its way from `head` onto `tip`.
pub struct Passage<'a> {
    pub work: &'a str,
    pub merged: &'a str,
    pub landed: &'a str,
}

impl Passage<'_> {
    /// `work`, less the task's files that a merge driver passed over or a hook changed.
    pub fn held(&self, git: &Git, head: &str, tip: &str) -> Result<String> {
        let mut lost = git.changes(self.work, self.landed)?;
        if !lost.is_empty() {
            let paths = |from, to| -> Result<BTreeSet<_>> {
                Ok(git
                    .changes(from, to)?
                    .into_iter()
                    .map(|one| one.path)
                    .collect())
            };
            let fork = git.call(["merge-base", tip, head]).maybe()?;
            let own = paths(fork.as_deref().unwrap_or(tip), self.work)?;
            let arrived = &paths(tip, self.merged)? - &paths(self.merged, self.landed)?;
            lost.retain(|one| own.contains(&one.path) && !arrived.contains(&one.path));
        }
        match lost.is_empty() {
            true => Ok(self.work.into()),
            false => git.tree_with(self.work, &lost),
        }
    }
}

/// In place: the commit below the task's unpushed WIP commits, or `None` if there is none below.
pub fn below_wips(git: &Git, task: &Task, tip: Option<&str>) -> Result<Option<String>> {
    let Some(tip) = tip.filter(|_| !task.wips.is_empty()) else {
        return Ok(tip.map(String::from));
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
    let is_wip = |commit: &Wip| {
        let rebased = |wip: &Wip| wip.stamp == commit.stamp && !present.contains(&wip.id);
        (task.wips.iter()).any(|wip| wip.id == commit.id || rebased(wip))
    };
    let on_top = unpushed.iter().take_while(|commit| is_wip(commit)).count();
    if unpushed[on_top..].iter().any(is_wip) {
        let message = format!(
            "Commit {} is not the task's, and squashing the WIP commits below it would rewrite it.\n\
             Move them above it with `git rebase -i`, or keep them as they are with `belay drop {}`.",
            short(&unpushed[on_top].id),
            task.name
        );
        return Err(Error::refused(Reason::Conflict, message));
    }
    git.resolve(&format!("{tip}~{on_top}"))
}
