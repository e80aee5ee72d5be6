//! Tasks: starting one, running commands in it, committing its work, and landing or dropping it.

mod aside;
mod checkout;
mod draft;
mod land;
mod leftovers;
mod moved;
mod name;
mod ownership;
pub mod process;
mod publish;
mod record;
mod retire;
mod run;
mod squash;
mod start;
mod submodule;
mod summary;
mod trial;
mod wip;

pub use aside::sweep_aside;
pub use land::land;
pub use name::Name;
pub use ownership::{ChangeOwnership, Snapshot};
pub use publish::publish;
pub use retire::drop_task;
pub use run::{Run, folder_of, run, run_supervisor};
pub use start::start;
pub use summary::open_tasks;
pub use wip::{auto_wip, wip};

use crate::error::Result;
use crate::workspace::Workspace;

impl Workspace {
    /// The current one, for work on tasks, which may have been started before the project was moved.
    pub fn with_tasks() -> Result<Self> {
        let workspace = Self::current()?;
        moved::follow(&workspace).map(|()| workspace)
    }

    fn tasks(&self) -> record::Tasks<'_> {
        record::Tasks::of(&self.home, &self.tree)
    }
}
