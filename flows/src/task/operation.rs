//! The durable states of every operation on a task, and what follows from each.
//!
//! ```text
//! start        Starting ─► Started                        undone by Leaving ─► Clearing
//! wip, sync    Moving ─► Moved
//! land         Moving ─► Moved ─► Leaving ─► Clearing
//! drop                            Leaving ─► Clearing
//! ```
//!
//! A state is in the journal before anything is done in its name. `Starting` and `Moving` are
//! attempts, which are undone unless they got through. From any other state the only way is
//! forward. `step` is the same code whether the operation is alive, has failed or was killed, so all
//! that it calls has to be safe to do twice. A repository has one operation at a time, and checks
//! and commit hooks run outside of it.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::branch_move::Move;
use super::record::Task;
use super::retire::Departure;
use super::{start, trial};
use crate::error::{Context, Error, Reason, Result};
use crate::git::Fence;
use crate::journal::Journal;
use crate::lock::Lock;
use crate::signals::{self, Postponed};
use crate::terminal::note;
use crate::workspace::Workspace;

#[derive(Clone, Serialize, Deserialize)]
pub enum State {
    /// The task's branch and worktree are being made. Nobody has been told of them.
    Starting { task: Task, is_new: bool },
    /// They are complete, and the task's record is being written.
    Started(Task),
    /// Files are being written, and then a branch is moved, which decides the matter.
    Moving(Move),
    /// The new index is being installed, and the task's record brought up to date.
    Moved(Move),
    /// The worktree is being renamed, and what only its git folder holds is being kept.
    Leaving(Departure),
    /// The files that a commit holds are being deleted, then the git folder, branch and record.
    Clearing(Departure),
}

/// Where a state leads.
enum Next {
    State(Box<State>),
    Finished,
    Undone,
}

fn step(here: &Workspace, state: &State) -> Result<Next> {
    let next = match state {
        State::Starting { task, is_new } => State::Leaving(start::undo(here, task, *is_new)?),
        State::Started(task) => return start::record(here, task).map(|()| Next::Finished),
        State::Moving(moving) if moving.has_happened(here)? => State::Moved(moving.clone()),
        State::Moving(moving) => return moving.undo().map(|()| Next::Undone),
        State::Moved(moved) if moved.was_abandoned() => return moved.undo().map(|()| Next::Undone),
        State::Moved(moved) => match moved.finish(here)? {
            Some(departure) => State::Leaving(departure),
            None => return Ok(Next::Finished),
        },
        State::Leaving(departure) => State::Clearing(departure.leave(here)?),
        State::Clearing(departure) => {
            departure.clear(here)?;
            return Ok(match departure.ends_task() {
                true => Next::Finished,
                false => Next::Undone,
            });
        }
    };
    Ok(Next::State(next.into()))
}

#[derive(Serialize, Deserialize)]
struct Entry {
    /// Such as `land fix-login`.
    command: String,
    state: State,
}

/// The repository's turn to change something.
pub struct Operation<'a> {
    here: &'a Workspace,
    journal: Journal,
    _fence: Fence,
    _turn: Lock,
    _signals: Postponed,
}

impl<'a> Operation<'a> {
    /// Waits for the turn, and settles any operation that was cut short.
    pub fn begin(here: &'a Workspace) -> Result<Self> {
        let operation = Self::wait(here)?;
        operation.recover().map(|_| operation)
    }

    /// Records `attempt` and calls `act`. If that works, goes on from `then`, and otherwise undoes it.
    pub fn attempt(
        &self,
        command: &str,
        attempt: State,
        act: impl FnOnce() -> Result<State>,
    ) -> Result<()> {
        self.write(command, &attempt)?;
        let then = act().and_then(|then| self.write(command, &then).map(|()| then));
        match then {
            Ok(then) => self.settle(command, then).map(drop),
            // A write that failed may have got through all the same, so the journal decides.
            Err(error) => match self.settle(command, self.recorded().unwrap_or(attempt)) {
                // The branch moved, though the git that moved it was stopped.
                Ok(true) => Ok(()),
                Ok(false) => Err(error),
                Err(stuck) => {
                    note!("{error}");
                    Err(stuck)
                }
            },
        }
    }

    /// Records a state from which the only way is forward, and goes to the end.
    pub fn carry_out(&self, command: &str, state: State) -> Result<()> {
        self.write(command, &state)?;
        self.settle(command, state).map(drop)
    }

    fn wait(here: &'a Workspace) -> Result<Self> {
        let id = here.tasks().id;
        let _turn = Lock::wait(&here.home, &format!("{id}.operation"))?;
        let fence = here.home.folder("locks")?.join(format!("{id}.git"));
        Ok(Self {
            here,
            journal: Journal::named(&here.home, &id),
            _fence: Fence::raise(&fence).context("cannot go on")?,
            _turn,
            _signals: Postponed::begin(),
        })
    }

    fn write(&self, command: &str, state: &State) -> Result<()> {
        let (command, state) = (command.into(), state.clone());
        self.journal.write(&Entry { command, state })
    }

    fn recorded(&self) -> Option<State> {
        Some(self.journal.read::<Entry>().ok()??.state)
    }

    /// Steps to the end. True if the operation is finished, and false if it is undone.
    fn settle(&self, command: &str, mut state: State) -> Result<bool> {
        let mut run = || loop {
            let next = step(self.here, &state).or_else(|error| match signals::is_pending() {
                true => step(self.here, &state),
                false => Err(error),
            });
            match next? {
                Next::State(next) => {
                    self.write(command, &next)?;
                    state = *next;
                }
                end => return self.journal.close().map(|()| matches!(end, Next::Finished)),
            }
        };
        run().map_err(|error| {
            Error::failed(format!(
                "{}\n`belay {command}` stopped halfway, as {} records.\n\
                 Put that right, and the next belay command here finishes or undoes it.\n\
                 To leave things as they are instead, remove that file.",
                error.message(),
                self.journal.path().display()
            ))
        })
    }

    /// Gives the command that it finished, if any.
    fn recover(&self) -> Result<Option<String>> {
        let Some(Entry { command, state }) = self.journal.read()? else {
            return Ok(None);
        };
        let is_finished = self.settle(&command, state)?;
        let did = if is_finished { "Finished" } else { "Undid" };
        note!("{did} `belay {command}`, which was cut short.");
        Ok(is_finished.then_some(command))
    }
}

impl Workspace {
    /// Finishes or undoes whatever was cut short in this tree or its repository. Gives the command
    /// that it finished, so that repeating that command is no error.
    pub fn recover(&self) -> Result<Option<String>> {
        self.checkpoints().finish_rollback()?;
        trial::remove_abandoned(self);
        if !Journal::named(&self.home, &self.tasks().id).is_open() {
            return Ok(None);
        }
        match Operation::wait(self) {
            // The operation is alive: one of its filters or hooks started this belay.
            Err(Error::Refused {
                reason: Reason::Locked,
                ..
            }) => Ok(None),
            operation => operation?.recover(),
        }
    }
}

/// Hands over an operation that was cut short before its project moved. `old` is the id that the
/// repository had, and the checkout that was at `from` is now at `to`.
pub fn follow(here: &Workspace, old: &str, from: &Path, to: &Path) -> Result<()> {
    let [old, new] = [old, &here.tasks().id].map(|id| Journal::named(&here.home, id));
    let Some(mut entry) = old.read::<Entry>()?.filter(|_| !new.is_open()) else {
        return Ok(());
    };
    match &mut entry.state {
        State::Starting { task, .. } | State::Started(task) => task.relocate(from, to),
        State::Moving(moving) | State::Moved(moving) => moving.relocate(from, to),
        State::Leaving(departure) | State::Clearing(departure) => departure.task.relocate(from, to),
    }
    new.write(&entry)?;
    old.close()
}
