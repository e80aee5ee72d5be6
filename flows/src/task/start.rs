//! Beginning a task, in a worktree of its own or in place.

use std::path::PathBuf;
use std::time::SystemTime;

use super::moved::Identity;
use super::record::Task;
use super::{ChangeOwnership, Name, Snapshot, retire};
use crate::error::{Error, Result};
use crate::git::SEE_EDITS;
use crate::guard;
use crate::lock::Lock;
use crate::terminal::note;
use crate::workspace::Workspace;

/// Gives the folder to work in. A task that is open already is taken up again.
pub fn start(workspace: &Workspace, name: &Name, in_place: bool) -> Result<PathBuf> {
    let tasks = workspace.tasks();
    let needs_tree = in_place && tasks.find(name)?.is_none();
    let lock = needs_tree.then(|| Lock::take(&workspace.home, &workspace.tree, name.as_str()));
    let _held = (lock.transpose()?, tasks.turn()?);
    let mut task = match tasks.find(name)? {
        Some(task) => reopen(workspace, task, in_place)?,
        None if in_place => {
            let mut task = new_in_place(workspace, name)?;
            checkpoint(workspace, &mut task, &format!("start {name}"))?;
            task
        }
        None => new_worktree(workspace, name)?,
    };
    task.active = SystemTime::now();
    tasks.save(&task)?;
    if task.in_place() {
        note!("Task {name} works in place: its edits change your checkout at once.");
    } else {
        let branch = name.branch();
        note!("Task {name} works in a worktree of its own, on {branch}, outside your checkout.");
    }
    Ok(task.folder)
}

/// Retention spares a task's first checkpoint.
pub(super) fn checkpoint(workspace: &Workspace, task: &mut Task, message: &str) -> Result<()> {
    let checkpoints = workspace.checkpoints();
    match task.pinned {
        true => checkpoints.take(message)?,
        false => checkpoints.take_pinned(message, task.name.as_str())?,
    };
    task.pinned = true;
    Ok(())
}

pub(super) fn new_in_place(workspace: &Workspace, name: &Name) -> Result<Task> {
    let mut task = new_task(workspace, name)?;
    task.ledger = ChangeOwnership::new(workspace, Snapshot::take(workspace)?)?;
    Ok(task)
}

fn new_task(workspace: &Workspace, name: &Name) -> Result<Task> {
    let (branch, head) = match workspace.tree.git {
        Some(_) => (workspace.git.branch()?, workspace.git.resolve("HEAD")?),
        None => (None, None),
    };
    Ok(Task {
        name: name.clone(),
        checkout: workspace.tree.root.clone(),
        folder: workspace.tree.root.clone(),
        identity: Identity::of(&workspace.tree.root),
        branch,
        head,
        ledger: ChangeOwnership::default(),
        wips: Vec::new(),
        active: SystemTime::now(),
        running: false,
        interrupted: false,
        pinned: false,
    })
}

fn new_worktree(workspace: &Workspace, name: &Name) -> Result<Task> {
    guard::repository(&workspace.tree)?;
    let mut task = new_task(workspace, name)?;
    guard::on_branch(&workspace.tree, &task.branch)?;
    let (tasks, branch) = (workspace.tasks(), name.branch());
    let worktrees = workspace.home.folder("worktrees")?;
    task.folder = worktrees.join(&tasks.id).join(name.flat());
    // A project that once had this path may still have a task in that folder.
    while task.folder.join(".git").exists() {
        task.folder.as_mut_os_string().push("~");
    }
    let obstacle = if task.head.is_none() {
        "this branch has no commit to start from; make one, or use --in-place".into()
    } else if task.folder.starts_with(&task.checkout) {
        "BELAY_HOME is inside this checkout; set it to a folder outside".into()
    } else if workspace.git.tip(&branch)?.is_some() {
        format!("the branch {branch} exists and is no task's; choose another name, or delete it")
    } else {
        // Recorded first, so that starting again repairs a start that was cut short.
        tasks.save(&task)?;
        let added = add_worktree(workspace, &task);
        if added.is_err() && !task.has_folder() {
            tasks.remove(name)?;
            let _ = workspace
                .git
                .move_branch(&branch, task.head.as_deref(), None);
        }
        return added.map(|()| task);
    };
    Err(Error::failed(obstacle))
}

fn add_worktree(workspace: &Workspace, task: &Task) -> Result<()> {
    let (git, branch) = (&workspace.git, task.name.branch());
    if git.tip(&branch)?.is_none() {
        // Made from a commit id, the branch tracks nothing, so no push of it can go to the base.
        git.move_branch(&branch, None, task.head.as_deref())?;
    }
    // The worktree is far from the project, and is looked for by its full path if it has gone.
    let absolute = ["-c", "worktree.useRelativePaths=false"];
    let add = git.call([&SEE_EDITS[..], &absolute, &["worktree", "add", "-q"]].concat());
    add.arg(&task.folder).arg(branch).run()
}

fn reopen(workspace: &Workspace, task: Task, in_place: bool) -> Result<Task> {
    if task.in_place() != in_place {
        let (name, folder) = (&task.name, task.folder.display());
        let how = if in_place {
            "in a worktree"
        } else {
            "in place"
        };
        return Err(Error::failed(format!(
            "the task {name} is already open {how}, in {folder}\n\
             Choose another name, or land or drop that task."
        )));
    }
    if !in_place && !task.has_folder() {
        retire::rescue(workspace, &task, "")?;
        let forget = workspace.git.call(["worktree", "remove"]);
        let _ = forget.arg(&task.folder).run();
        add_worktree(workspace, &task)?;
    }
    Ok(task)
}
