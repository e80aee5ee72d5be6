//! Tasks: starting one, running commands in it, committing its work, and landing or dropping it.

mod aside;
mod checkout;
mod draft;
mod land;
mod ledger;
mod leftovers;
mod moved;
mod name;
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
pub use ledger::{Ledger, Snapshot};
pub use name::Name;
pub use publish::publish;
pub use retire::drop_task;
pub use run::{Run, keep, run};
pub use start::start;
pub use summary::open_tasks;
pub use wip::{auto_wip, wip};

use std::path::Path;

use crate::checkpoint::Checkpoints;
use crate::error::Result;
use crate::git::Git;
use crate::home::Home;
use crate::settings::Settings;
use crate::tree::Tree;

/// A working tree, with everything that acting on it takes.
pub struct Site {
    pub home: Home,
    pub tree: Tree,
    pub settings: Settings,
    pub git: Git,
}

impl Site {
    pub fn current() -> Result<Self> {
        Self::at(Path::new("."))
    }

    /// The same, for work on tasks, which may have been started before the project was moved.
    pub fn with_tasks() -> Result<Self> {
        let site = Self::current()?;
        moved::follow(&site).map(|()| site)
    }

    pub fn at(folder: &Path) -> Result<Self> {
        let tree = Tree::discover(folder)?;
        Ok(Self {
            home: Home::locate()?,
            settings: Settings::load(&tree)?,
            git: Git::at(&tree.root),
            tree,
        })
    }

    pub fn checkpoints(&self) -> Checkpoints<'_> {
        Checkpoints::of(&self.home, &self.tree, &self.settings)
    }

    fn tasks(&self) -> record::Tasks<'_> {
        record::Tasks::of(&self.home, &self.tree)
    }
}
