//! Running a command for a task: after a checkpoint, under the lock, and noting how it ended.

use std::time::{Duration, SystemTime};

use super::process::{self, Ending, Launch};
use super::{Name, Site, Snapshot, start};
use crate::error::{Error, Result};
use crate::lock::Lock;
use crate::terminal::note;

pub struct Run {
    pub launch: Launch,
    pub timeout: Option<Duration>,
    pub checkpoint: bool,
}

pub fn run(here: &Site, name: &Name, run: &Run) -> Result<Ending> {
    let tasks = here.tasks();
    let elsewhere = tasks.find(name)?.map(|task| task.site()).transpose()?;
    let site = elsewhere.as_ref().unwrap_or(here);
    let _lock = Lock::take(&site.home, &site.tree, name.as_str())?;
    let prepared = run.launch.prepare(&site.tree.root)?;

    let turn = tasks.turn()?;
    let mut task = match tasks.find(name)? {
        Some(task) if task.folder == site.tree.root => task,
        None if elsewhere.is_none() => start::new_in_place(site, name)?,
        _ => return Err(Error::failed(format!("{name} has just changed; try again"))),
    };
    if run.checkpoint {
        start::checkpoint(site, &mut task, &format!("run {name}"))?;
    }
    let in_place = task.in_place();
    if in_place && elsewhere.is_some() {
        task.ledger.begin(Snapshot::take(site)?);
    }
    task.interrupted = task.was_interrupted(false);
    task.running = true;
    task.active = SystemTime::now();
    tasks.save(&task)?;
    drop(turn);

    let ending = process::supervise(prepared, name, run.timeout);
    let left = in_place.then(|| Snapshot::take(site).ok()).flatten();
    let recorded = tasks.update(name, |task| {
        task.running = false;
        match ending {
            Ok(Ending::Exited(_)) => task.interrupted = false,
            Ok(Ending::NotStarted(_)) | Err(_) => {}
            Ok(_) => task.interrupted = true,
        }
        if let Some(left) = left {
            task.ledger.end(left);
        }
    });
    // The command's own status matters more. Unrecorded, the run counts as interrupted.
    if let Err(error) = recorded {
        note!("{error}");
    }
    ending
}
