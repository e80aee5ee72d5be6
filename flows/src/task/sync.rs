//! Bringing a task up to its base, by a merge in the task's folder. Uncommitted work stays so.

use std::path::Path;
use std::{fs, io};

use super::base::Base;
use super::branch_move::{Move, Then};
use super::draft::commit_turn;
use super::proposal::Work;
use super::record::Task;
use super::{Name, checkout};
use crate::error::{Error, Reason, Result};
use crate::git::{Git, Status, Trees, Update, listed};
use crate::guard;
use crate::lock::Lock;
use crate::terminal::note;
use crate::workspace::Workspace;

/// What tells git that a merge is under way. The one that counts is written last and removed last.
pub(super) const MERGE_FILES: [&str; 3] = ["MERGE_MSG", "MERGE_MODE", "MERGE_HEAD"];

pub fn sync(here: &Workspace, name: &Name) -> Result<()> {
    guard::repository(&here.tree)?;
    here.catch_up_on(name)?;
    let workspace = here.tasks().get(name)?.workspace()?;
    let _lock = Lock::take(&workspace.home, &workspace.tree, name.as_str())?;
    let _turn = commit_turn(&workspace)?;
    let (git, task) = (&workspace.git, here.tasks().get(name)?);
    if task.in_place() {
        note!("{name} works in place, on its base, so there is nothing to bring in.");
        return Ok(());
    }
    let work = Work::of(&workspace, &task)?;
    let (Some(head), None) = (&work.status.head, &work.merging) else {
        let advice = "Conclude it with `belay wip` in the task's folder, then try again.";
        let message = format!("The last sync of {name} is not committed yet.\n{advice}");
        return Err(Error::refused(Reason::Conflict, message));
    };
    let branch = task.branch.as_deref().unwrap_or_default();
    let base = Base::of(git, &task, &[head])?;
    let stand_in = base.stand_in(git)?;
    let base = base.to_merge(git, &stand_in)?;
    if git.is_ancestor(&base, head)? {
        note!("{name} already has all of {branch}.");
        return Ok(());
    }

    let committed = committed_part(git, head, &base)?;
    let ours = if work.own.is_empty() {
        "HEAD".into()
    } else {
        work.commit(git)?
    };
    let merged = git.merge(&ours, &base)?;
    let conflicts = merged.conflicting_paths();
    let mut restaged = git.changed_paths(head, &committed)?;
    restaged.extend(conflicts.iter().cloned());
    guard::staged_versions(&work.status, &restaged)?;
    let purpose = format!("syncing {name}");
    checkout::prepare_own(&workspace, &task, &work, &merged.tree, &purpose)?;

    let to = if !conflicts.is_empty() {
        head.clone()
    } else if git.is_ancestor(head, &base)? {
        base.clone()
    } else {
        git.commit(&committed, &[head, &base], merge_message(&task).as_bytes())?
    };
    let (files, index) = (
        Trees::new(&work.tree, &merged.tree),
        Trees::new(head, &committed),
    );
    let mut update = Update::new(&task.folder, Some(files), Some(index));
    update.conflicts = merged.conflicts;
    let moving = Move {
        task: Some(name.clone()),
        branch: work.status.branch.clone().unwrap_or_default(),
        from: Some(head.clone()),
        to: Some(to),
        update: Some(update),
        then: Then::Sync {
            base: stand_in,
            merging: (!conflicts.is_empty()).then_some(base),
        },
    };
    moving.make(here, &format!("sync {name}"), "belay sync")?;
    if conflicts.is_empty() {
        note!("{name} now has all of {branch}.");
        return Ok(());
    }
    Err(Error::failed(format!(
        "the task and {branch} both changed:\n{}\n\
         In {}, resolve the markers and `git add` the files.\n\
         The task's side comes first in each. Afterwards `belay wip` or `belay land` works.",
        listed(conflicts),
        task.folder.display()
    )))
}

/// The merge of what is committed. A file that conflicts is the base's here, so that no markers are
/// ever committed: the task's side of it is in the working tree.
fn committed_part(git: &Git, head: &str, base: &str) -> Result<String> {
    let merged = git.merge(head, base)?;
    let conflicts = merged.conflicting_paths();
    let mut resolutions = git.changes(&merged.tree, base)?;
    resolutions.retain(|change| conflicts.contains(&change.path));
    git.tree_with(&merged.tree, &resolutions)
}

fn merge_message(task: &Task) -> String {
    let base = task.branch.as_deref().unwrap_or_default();
    format!("Merge {base} into {}\n", task.name.branch())
}

/// Leaves a worktree's git folder as `git merge` would, so that `git commit` and
/// `git merge --abort` work.
pub(super) fn begin_merge(own: &Path, task: &Task, base: &str) -> io::Result<()> {
    let texts = [merge_message(task), "no-ff".into(), format!("{base}\n")];
    let mut files = MERGE_FILES.into_iter().zip(texts);
    files.try_for_each(|(name, text)| fs::write(own.join(name), text))
}

/// Refuses if a merge or the like is under way, unless `sync` began it and its conflicts are
/// resolved. Gives the commit that is being merged in that case.
pub(super) fn settled(
    workspace: &Workspace,
    task: Option<&Task>,
    status: &Status,
) -> Result<Option<String>> {
    let file = guard::repository(&workspace.tree)?.own.join("MERGE_HEAD");
    let merging = fs::read_to_string(file).unwrap_or_default();
    let merging =
        task.and_then(|task| task.merging.as_ref().filter(|it| *it == merging.trim_end()));
    match merging.filter(|_| status.dirty.values().all(|entry| !entry.unmerged)) {
        Some(commit) => Ok(Some(commit.clone())),
        None => guard::settled(&workspace.tree, status).map(|()| None),
    }
}
