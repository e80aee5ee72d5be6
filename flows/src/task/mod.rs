//! Tasks: starting one, running commands in it, committing its work, and landing or dropping it.

mod aside;
mod base;
mod branch_move;
mod checkout;
mod dependencies;
mod draft;
mod drop;
mod fate;
mod handover;
mod kept;
mod land;
mod leftovers;
mod moved;
mod name;
mod operation;
mod ownership;
pub mod process;
mod proposal;
mod publish;
mod record;
mod retire;
mod run;
mod setup;
mod show;
mod squash;
mod start;
mod submodule;
mod summary;
mod sync;
mod trial;
mod wip;

pub use aside::{list_aside, sweep_aside};
pub use drop::drop_task;
pub use land::land;
pub use name::Name;
pub use ownership::{ChangeOwnership, Snapshot};
pub use publish::publish;
pub use run::{Run, folder_of, run, run_supervisor};
pub use setup::set_up;
pub use show::show;
pub use start::start;
pub use summary::open_tasks;
pub use sync::sync;
pub use wip::{auto_wip, wip};

use std::path::Path;

use crate::error::Result;
use crate::terminal::note;
use crate::workspace::Workspace;

impl Workspace {
    /// The current one, once whatever was cut short there is settled. If that fails, a command that
    /// leaves tasks alone still works.
    pub fn recovered() -> Result<Self> {
        Self::recovered_at(Path::new("."))
    }

    pub fn recovered_at(folder: &Path) -> Result<Self> {
        let workspace = Self::at(folder)?;
        if let Err(error) = workspace.recover() {
            note!("warning: {}", error.message());
        }
        Ok(workspace)
    }

    /// Takes over the tasks that were started before the project was moved. This reads the records
    /// of every project, so it is kept for `status` and for a task that is not found.
    pub fn look_for_moved_tasks(&self) -> Result<Option<String>> {
        match moved::follow(self)? {
            true => self.recover(),
            false => Ok(None),
        }
    }

    /// Makes the record of one task true before a command acts on it. Gives what `recover` does.
    fn catch_up_on(&self, name: &Name) -> Result<Option<String>> {
        let finished = self.recover()?;
        if self
            .tasks()
            .find(name)?
            .is_some_and(|task| task.has_folder())
        {
            return Ok(finished);
        }
        Ok(self.look_for_moved_tasks()?.or(finished))
    }

    fn tasks(&self) -> record::Tasks<'_> {
        record::Tasks::of(&self.home, &self.tree)
    }
}
