//! One working tree's checkpoints: taking, comparing and restoring them.

use std::path::PathBuf;

use crate::error::Result;
use crate::home::Home;
use crate::settings::Settings;
use crate::tree::Tree;

/// Each call waits for the store's lock and frees it before it returns.
pub struct Checkpoints<'a> {
    home: &'a Home,
    tree: &'a Tree,
    settings: &'a Settings,
}

pub struct Taken {
    /// The checkpoint that holds the present state.
    pub id: String,
    /// False if nothing had changed.
    pub created: bool,
}

impl<'a> Checkpoints<'a> {
    pub fn of(home: &'a Home, tree: &'a Tree, settings: &'a Settings) -> Self {
        Self {
            home,
            tree,
            settings,
        }
    }

    /// Takes a checkpoint and applies retention. Warnings go to standard error.
    pub fn take(&self, _message: &str) -> Result<Taken> {
        todo!()
    }

    /// Takes a checkpoint that retention spares, with the tree's newest, until `unpin`.
    pub fn take_pinned(&self, _message: &str, _task: &str) -> Result<Taken> {
        todo!()
    }

    pub fn unpin(&self, _task: &str) -> Result<()> {
        todo!()
    }

    /// The files, relative to the root, that differ between two checkpoints. `None` if either
    /// has been pruned.
    pub fn changed_paths(&self, _from: &str, _to: &str) -> Result<Option<Vec<PathBuf>>> {
        todo!()
    }
}
