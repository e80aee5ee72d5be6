//! Beginning a task, in a worktree of its own or in place.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::SystemTime;

use super::moved::Identity;
use super::operation::{Operation, State};
use super::record::Task;
use super::retire::{Departure, Why, guard_removal};
use super::{ChangeOwnership, Name, Snapshot, handover, setup};
use crate::checkpoint::Checkpoints;
use crate::error::{Error, Result};
use crate::git::{Git, branch_ref};
use crate::guard;
use crate::lock::{self, Lock};
use crate::terminal::note;
use crate::tree::GitDirs;
use crate::workspace::Workspace;

/// Gives the folder to work in, which `set_up` then prepares. An open task is taken up again.
pub fn start(here: &Workspace, name: &Name, in_place: bool) -> Result<PathBuf> {
    here.catch_up_on(name)?;
    let (tasks, command) = (here.tasks(), format!("start {name}"));
    let needs_tree = in_place && tasks.find(name)?.is_none();
    let lock = needs_tree.then(|| Lock::take(&here.home, &here.tree, name.as_str()));
    let (_lock, operation) = (lock.transpose()?, Operation::begin(here)?);
    let found = tasks.find(name)?;
    let is_new = found.is_none();
    let mut task = match found {
        Some(task) => same_kind(task, in_place)?,
        None if in_place => new_in_place(here, name)?,
        None => new_in_worktree(here, name)?,
    };
    let folder = task.folder.clone();
    if !is_new && (in_place || task.has_folder()) {
        take_up(here, name)?;
    } else {
        if !is_new {
            guard_removal(&task)?;
            operation.carry_out(&command, State::Leaving(undo(here, &task, false)?))?;
        }
        let starting = State::Starting {
            task: Task {
                pinned: in_place,
                ..task.clone()
            },
            is_new,
        };
        operation.attempt(&command, starting, || {
            match in_place {
                true => checkpoint(here, &mut task, &command)?,
                false => add_worktree(here, &mut task, is_new)?,
            }
            task.active = SystemTime::now();
            Ok(State::Started(task))
        })?;
    }
    if in_place {
        note!("Task {name} works in place: its edits change your checkout at once.");
    } else {
        let branch = name.branch();
        note!("Task {name} works in a worktree of its own, on {branch}, outside your checkout.");
    }
    Ok(folder)
}

/// The last step of a start.
pub(super) fn record(here: &Workspace, task: &Task) -> Result<()> {
    let (tasks, mut task) = (here.tasks(), task.clone());
    let _turn = tasks.turn()?;
    if task.in_place() && task.has_folder() {
        handover::take_over(&Workspace::at(&task.folder)?, &mut task)?;
    }
    tasks.save(&task)
}

/// The departure that takes back a start that did not get through.
pub(super) fn undo(here: &Workspace, task: &Task, is_new: bool) -> Result<Departure> {
    let why = if is_new {
        Why::NeverStarted
    } else {
        Why::Reopening
    };
    let mut departure = Departure::new(task, why);
    if !task.in_place() {
        let git = here.repository()?;
        GitDirs::remove_half_added(git.root(), &task.folder)?;
        departure.stored = git.tip(&task.name.branch())?;
        departure.squashed.extend(task.head.clone());
    }
    Ok(departure)
}

fn take_up(here: &Workspace, name: &Name) -> Result<()> {
    let tasks = here.tasks();
    // A run keeps the tree until it ends.
    let is_free = lock::holder(&here.home, &tasks.get(name)?.tree())?.is_none();
    let _turn = tasks.turn()?;
    let mut task = tasks.get(name)?;
    if is_free && task.in_place() && task.has_folder() {
        handover::take_over(&Workspace::at(&task.folder)?, &mut task)?;
    }
    task.active = SystemTime::now();
    tasks.save(&task)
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
        base_entry: None,
        bases: BTreeSet::new(),
        merging: None,
        ledger: ChangeOwnership::default(),
        displaced: false,
        left_staged: BTreeMap::new(),
        wips: Vec::new(),
        active: SystemTime::now(),
        running: false,
        interrupted: false,
        pinned: false,
        needs_setup: false,
    })
}

fn new_in_worktree(workspace: &Workspace, name: &Name) -> Result<Task> {
    let common = &guard::repository(&workspace.tree)?.common;
    let mut task = new_task(workspace, name)?;
    let base = branch_ref(guard::on_branch(&workspace.tree, &task.branch)?);
    task.base_entry = workspace.git.reflog(&base)?.into_iter().next();
    let (tasks, branch) = (workspace.tasks(), name.branch());
    let worktrees = workspace.home.folder("worktrees")?;
    task.folder = worktrees.join(&tasks.id).join(name.flat());
    // A project that once had this path may still have a task there, or a program its files.
    while task.folder.symlink_metadata().is_ok()
        || GitDirs::registered(common, &task.folder).is_some()
    {
        task.folder.as_mut_os_string().push("~");
    }
    let obstacle = if task.head.is_none() {
        "this branch has no commit to start from; make one, or use --in-place".into()
    } else if task.folder.starts_with(&task.checkout) {
        "BELAY_HOME is inside this checkout; set it to a folder outside".into()
    } else if workspace.git.tip(&branch)?.is_some() {
        format!("the branch {branch} exists and is no task's; choose another name, or delete it")
    } else {
        return Ok(task);
    };
    Err(Error::failed(obstacle))
}

fn add_worktree(here: &Workspace, task: &mut Task, is_new: bool) -> Result<()> {
    let (git, branch) = (&here.git, task.name.branch());
    if git.tip(&branch)?.is_none() {
        // Made from a commit id, the branch tracks nothing, so no push of it can go to the base.
        git.move_branch(&branch, None, task.head.as_deref(), "belay start")?;
    }
    git.add_empty_worktree(&task.folder, &[&branch])?;
    Git::at(&task.folder).fill("HEAD")?;
    let copies = setup::copy_files(here, task)?;
    task.ledger.leave_out(copies);
    task.needs_setup = true;
    if is_new {
        Checkpoints::of(&here.home, &task.tree(), &here.settings).begin_anew()?;
    }
    Ok(())
}

fn same_kind(task: Task, in_place: bool) -> Result<Task> {
    if task.in_place() == in_place {
        return Ok(task);
    }
    let (name, folder) = (&task.name, task.folder.display());
    let how = if in_place {
        "in a worktree"
    } else {
        "in place"
    };
    Err(Error::failed(format!(
        "the task {name} is already open {how}, in {folder}\n\
         Choose another name, or land or drop that task."
    )))
}
