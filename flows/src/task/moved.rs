//! Tasks follow a project that was moved or renamed, though their records go by its path.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

use bstr::ByteSlice;
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::operation;
use super::record::{Task, Tasks};
use crate::bytes::{Bytes, as_path};
use crate::error::{Context, Error, Result};
use crate::git::Git;
use crate::lock::{self, Lock};
use crate::terminal::note;
use crate::tree::GitDirs;
use crate::workspace::Workspace;

/// Tells a folder from any other under any name. An inode's number alone is soon used again.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    inode: u64,
    created: SystemTime,
}

impl Identity {
    pub fn of(folder: &Path) -> Option<Self> {
        let found = folder.symlink_metadata().ok()?;
        Some(Self {
            inode: std::os::unix::fs::MetadataExt::ino(&found),
            created: found.created().ok()?,
        })
    }
}

/// Takes over the tasks that were started in this project under another path. True if any came.
pub fn follow(workspace: &Workspace) -> Result<bool> {
    let (tasks, mut any) = (workspace.tasks(), false);
    for old in Tasks::of_every_repository(&workspace.home) {
        let records = old.readable().into_iter();
        for task in records.filter(|task| was_left_behind(workspace, &old, task)) {
            if let Some(obstacle) = obstacle(workspace, &task)? {
                let (name, folder) = (&task.name, task.folder.display());
                note!("The task {name}, in {folder}, has not followed here: {obstacle}.");
                continue;
            }
            let is_same = old.id == tasks.id;
            let _alone = Lock::wait(&workspace.home, "moving")?;
            let _turns = (old.turn()?, (!is_same).then(|| tasks.turn()).transpose()?);
            let Some(mut task) = old.find(&task.name)? else {
                continue;
            };
            if !is_same && (tasks.find(&task.name)?).is_some_and(|own| !is_copy(&own, &task)) {
                let (name, folder) = (&task.name, task.folder.display());
                note!("An earlier task {name}, in {folder}, returns once this one has ended.");
                continue;
            }
            let from = task.checkout.clone();
            rehome(workspace, &mut task)?;
            operation::follow(workspace, &old.id, &from, &task.checkout)?;
            any = true;
            tasks.save(&task)?;
            if !is_same {
                old.remove(&task.name)?;
            }
        }
    }
    Ok(any)
}

fn obstacle(workspace: &Workspace, task: &Task) -> Result<Option<&'static str>> {
    // A run records its end under the path at which it began.
    if lock::holder(&workspace.home, &task.tree())?.is_some() {
        return Ok(Some("it is still running"));
    }
    let is_stale = match task.wips.last() {
        Some(wip) if !is_its_checkout(task, &workspace.tree.root) => {
            !workspace.git.has_commit(&wip.id)?
        }
        _ => false,
    };
    Ok(is_stale.then_some("this copy of its project lacks its last WIP commit"))
}

fn is_its_checkout(task: &Task, folder: &Path) -> bool {
    task.identity.is_some() && task.identity == Identity::of(folder)
}

/// A new clone at a moved project's old path sees its tasks, but must not clear their worktrees.
pub fn guard_newcomer(task: &Task) -> Result<()> {
    let (pointer, found) = (task.folder.join(".git"), Identity::of(&task.checkout));
    let is_another = task.identity.is_some() && found.is_some() && found != task.identity;
    if task.has_folder() || !pointer.is_file() || !is_another {
        return Ok(());
    }
    let (name, checkout, pointer) = (&task.name, task.checkout.display(), pointer.display());
    Err(Error::failed(format!(
        "the task {name} belongs to another project that was once at {checkout}\n\
         Run `belay status` in its new folder. If it is gone for good, remove {pointer} and try again."
    )))
}

/// A move that was cut short leaves a record in both places.
fn is_copy(one: &Task, other: &Task) -> bool {
    one.active == other.active
}

fn was_left_behind(workspace: &Workspace, old: &Tasks, task: &Task) -> bool {
    let is_foreign = old.id != workspace.tasks().id;
    if task.in_place() {
        let has_moved = match task.folder == workspace.tree.root {
            // A linked worktree stays where it is when its repository moves.
            true => is_foreign,
            false => !is_its_checkout(task, &task.folder),
        };
        return has_moved && is_its_checkout(task, &workspace.tree.root);
    }
    // A copy of a project lists its worktrees too, but they still answer to the original.
    let is_ours = |git: &GitDirs| {
        GitDirs::own_folder_of(&git.common, &task.folder)
            .is_some_and(|own| own.parent() == Some(&git.common.join("worktrees")))
    };
    is_foreign && workspace.tree.git.as_ref().is_some_and(is_ours)
}

fn rehome(workspace: &Workspace, task: &mut Task) -> Result<()> {
    let (root, from) = (&workspace.tree.root, task.checkout.clone());
    if task.in_place() {
        if task.pinned && task.folder != *root {
            let (name, old) = (&task.name, task.folder.display());
            note!("To roll back to before {name} began, move the project back to {old}.");
            task.pinned = false;
        }
        (task.checkout, task.folder) = (root.clone(), root.clone());
    } else if let Some(git) = &workspace.tree.git {
        reconnect(&git.common, &task.folder)?;
        let is_checkout = |folder: &&Path| {
            *folder != task.folder && GitDirs::of(folder).is_some_and(|it| it.common == git.common)
        };
        let likely = [&*from].into_iter().chain(git.common.parent());
        let found = likely.chain([&**root]).find(is_checkout);
        task.checkout = found.unwrap_or(&from).into();
        task.identity = Identity::of(&task.checkout);
    }
    note!("The task {} has followed its project here.", task.name);
    Ok(())
}

/// Points a worktree and its submodules at their git folders. `git worktree repair` would miss the
/// submodules, and would also take over worktrees that are not belay's.
fn reconnect(common: &Path, worktree: &Path) -> Result<()> {
    let Some(own) = GitDirs::own_folder_of(common, worktree) else {
        return Ok(());
    };
    let name = own.file_name().unwrap_or_default().as_encoded_bytes();
    let marker = [b"/worktrees/", name, b"/modules/"].concat();
    let entries = WalkDir::new(worktree).into_iter().flatten();
    for pointer in entries.filter(|one| one.file_name() == ".git" && one.file_type().is_file()) {
        let (depth, pointer) = (pointer.depth(), pointer.path());
        let text = fs::read(pointer).context(pointer.display())?;
        let target = match text.trim_ascii_end().split_once_str(&marker) {
            _ if depth == 1 => own.clone(),
            Some((_, module)) => own.join("modules").join(as_path(module)),
            None => continue,
        };
        if depth > 1 && target.is_dir() {
            let set = Git::at(common).call(["config", "--file"]);
            let set = set.arg(target.join("config")).arg("core.worktree");
            set.arg(pointer.parent().unwrap_or(worktree)).run()?;
        }
        let text = [b"gitdir: ", &*Bytes::of(&target), b"\n"].concat();
        fs::write(pointer, text).context(pointer.display())?;
    }
    Ok(())
}
