//! Beginning a task, in a worktree of its own or in place.

use std::path::PathBuf;
use std::time::SystemTime;

use super::moved::Identity;
use super::record::Task;
use super::{Ledger, Name, Site, Snapshot, retire};
use crate::error::{Error, Result};
use crate::git::SEE_EDITS;
use crate::guard;
use crate::lock::Lock;
use crate::terminal::note;

/// Gives the folder to work in. A task that is open already is taken up again.
pub fn start(site: &Site, name: &Name, in_place: bool) -> Result<PathBuf> {
    let tasks = site.tasks();
    let needs_tree = in_place && tasks.find(name)?.is_none();
    let lock = needs_tree.then(|| Lock::take(&site.home, &site.tree, name.as_str()));
    let _held = (lock.transpose()?, tasks.turn()?);
    let mut task = match tasks.find(name)? {
        Some(task) => reopen(site, task, in_place)?,
        None if in_place => {
            let mut task = new_in_place(site, name)?;
            checkpoint(site, &mut task, &format!("start {name}"))?;
            task
        }
        None => new_worktree(site, name)?,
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
pub(super) fn checkpoint(site: &Site, task: &mut Task, message: &str) -> Result<()> {
    let checkpoints = site.checkpoints();
    match task.pinned {
        true => checkpoints.take(message)?,
        false => checkpoints.take_pinned(message, task.name.as_str())?,
    };
    task.pinned = true;
    Ok(())
}

pub(super) fn new_in_place(site: &Site, name: &Name) -> Result<Task> {
    let mut task = new_task(site, name)?;
    task.ledger = Ledger::new(site, Snapshot::take(site)?)?;
    Ok(task)
}

fn new_task(site: &Site, name: &Name) -> Result<Task> {
    let (branch, head) = match site.tree.git {
        Some(_) => (site.git.branch()?, site.git.resolve("HEAD")?),
        None => (None, None),
    };
    Ok(Task {
        name: name.clone(),
        checkout: site.tree.root.clone(),
        folder: site.tree.root.clone(),
        identity: Identity::of(&site.tree.root),
        branch,
        head,
        ledger: Ledger::default(),
        wips: Vec::new(),
        active: SystemTime::now(),
        running: false,
        interrupted: false,
        pinned: false,
    })
}

fn new_worktree(site: &Site, name: &Name) -> Result<Task> {
    guard::repository(&site.tree)?;
    let mut task = new_task(site, name)?;
    guard::on_branch(&site.tree, &task.branch)?;
    let (tasks, branch) = (site.tasks(), name.branch());
    let worktrees = site.home.folder("worktrees")?;
    task.folder = worktrees.join(&tasks.id).join(name.flat());
    // A project that once had this path may still have a task in that folder.
    while task.folder.join(".git").exists() {
        task.folder.as_mut_os_string().push("~");
    }
    let obstacle = if task.head.is_none() {
        "this branch has no commit to start from; make one, or use --in-place".into()
    } else if task.folder.starts_with(&task.checkout) {
        "BELAY_HOME is inside this checkout; set it to a folder outside".into()
    } else if site.git.tip(&branch)?.is_some() {
        format!("the branch {branch} exists and is no task's; choose another name, or delete it")
    } else {
        // Recorded first, so that starting again repairs a start that was cut short.
        tasks.save(&task)?;
        let added = add_worktree(site, &task);
        if added.is_err() && !task.has_folder() {
            tasks.remove(name)?;
            let _ = site.git.move_branch(&branch, task.head.as_deref(), None);
        }
        return added.map(|()| task);
    };
    Err(Error::failed(obstacle))
}

fn add_worktree(site: &Site, task: &Task) -> Result<()> {
    let (git, branch) = (&site.git, task.name.branch());
    if git.tip(&branch)?.is_none() {
        // Made from a commit id, the branch tracks nothing, so no push of it can go to the base.
        git.move_branch(&branch, None, task.head.as_deref())?;
    }
    // The worktree is far from the project, and is looked for by its full path if it has gone.
    let absolute = ["-c", "worktree.useRelativePaths=false"];
    let add = git.call([&SEE_EDITS[..], &absolute, &["worktree", "add", "-q"]].concat());
    add.arg(&task.folder).arg(branch).run()
}

fn reopen(site: &Site, task: Task, in_place: bool) -> Result<Task> {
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
        retire::rescue(site, &task, "")?;
        let forget = site.git.call(["worktree", "remove"]);
        let _ = forget.arg(&task.folder).run();
        add_worktree(site, &task)?;
    }
    Ok(task)
}
