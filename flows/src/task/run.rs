//! Running a command for a task: after a checkpoint, under the lock, and noting how it ended.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use super::process::{self, Ending, Launch, Orders};
use super::{Name, Snapshot, handover, start};
use crate::error::{Error, Result};
use crate::lock::Lock;
use crate::terminal::note;
use crate::workspace::Workspace;

pub struct Run {
    pub launch: Launch,
    pub timeout: Option<Duration>,
    pub checkpoint: bool,
}

/// The folder in which `run` will start the task's command.
pub fn folder_of(here: &Workspace, name: &Name) -> Result<PathBuf> {
    here.catch_up_on(name)?;
    let task = here.tasks().find(name)?;
    let elsewhere = task.map(|task| task.workspace()).transpose()?;
    Ok(elsewhere.as_ref().unwrap_or(here).tree.root.clone())
}

pub fn run(here: &Workspace, name: &Name, run: &Run) -> Result<Ending> {
    here.catch_up_on(name)?;
    let tasks = here.tasks();
    let elsewhere = tasks.find(name)?.map(|task| task.workspace()).transpose()?;
    let workspace = elsewhere.as_ref().unwrap_or(here);
    let _lock = Lock::take(&workspace.home, &workspace.tree, name.as_str())?;
    let prepared = run.launch.prepare(&workspace.tree.root)?;

    let turn = tasks.turn()?;
    let mut task = match tasks.find(name)? {
        Some(task) if task.folder == workspace.tree.root => task,
        None if elsewhere.is_none() => start::new_in_place(workspace, name)?,
        _ => return Err(Error::failed(format!("{name} has just changed; try again"))),
    };
    if run.checkpoint {
        start::checkpoint(workspace, &mut task, &format!("run {name}"))?;
    }
    handover::take_over(workspace, &mut task)?;
    if elsewhere.is_none() {
        let root = workspace.tree.root.display();
        note!("Task {name} is new and works in place: the command changes {root} itself.");
    } else if task.in_place() {
        task.ledger.begin(Snapshot::take(workspace)?);
    }
    task.interrupted = task.was_interrupted(false);
    task.running = true;
    task.active = SystemTime::now();
    tasks.save(&task)?;
    drop(turn);

    let ending = process::supervise(prepared, name.as_str(), run.timeout);
    let recorded = record_end(
        workspace,
        name,
        *ending.as_ref().unwrap_or(&Ending::NotStarted(1)),
    );
    // The command's own status matters more. Unrecorded, the run counts as interrupted.
    if let Err(error) = recorded {
        note!("{error}");
    }
    ending
}

/// The part of a run that the command's keeper does.
pub fn run_supervisor(workspace: &Workspace, name: &Name, orders: &Orders) -> Result<()> {
    let _busy = Lock::for_keeper(&workspace.home, &workspace.tree)?;
    match process::supervise_command(orders)? {
        true => Ok(()),
        // Without a record of this moment, later edits would pass for the task's.
        false => record_end(workspace, name, Ending::Killed(libc::SIGKILL)),
    }
}

fn record_end(workspace: &Workspace, name: &Name, ending: Ending) -> Result<()> {
    let tasks = workspace.tasks();
    let in_place = tasks.get(name)?.in_place();
    let left = in_place.then(|| Snapshot::take(workspace).ok()).flatten();
    tasks.update(name, |task| {
        task.running = false;
        match ending {
            Ending::Exited(_) => task.interrupted = false,
            Ending::NotStarted(_) => {}
            Ending::Stopped(_) | Ending::Killed(_) | Ending::TimedOut => task.interrupted = true,
        }
        if let Some(left) = left {
            task.ledger.end(left);
        }
    })
}
