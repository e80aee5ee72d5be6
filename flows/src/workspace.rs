//! The context of every verb: a working tree, its settings, and belay's own folder.

use std::path::Path;

use crate::checkpoint::Checkpoints;
use crate::error::Result;
use crate::git::Git;
use crate::home::Home;
use crate::settings::Settings;
use crate::tree::Tree;

/// A working tree, with everything that acting on it takes.
pub struct Workspace {
    pub home: Home,
    pub tree: Tree,
    pub settings: Settings,
    pub git: Git,
}

impl Workspace {
    pub fn current() -> Result<Self> {
        Self::at(Path::new("."))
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
}
