//! The paths that a rollback is limited to.

use std::path::PathBuf;

use super::snapshot::{Folder, Node};
use crate::bytes::Bytes;
use crate::error::Result;
use crate::tree::Tree;

/// The chosen paths, relative to the tree's root. They are literal names, not patterns.
pub struct Selection(pub Vec<Bytes>);

impl Selection {
    /// Reads paths as the user typed them. An empty list selects the whole tree.
    pub fn new(tree: &Tree, typed: &[PathBuf]) -> Result<Self> {
        if typed.is_empty() {
            return Ok(Self(vec![Bytes::default()]));
        }
        let names = typed.iter().map(|path| tree.name_of(path));
        names.collect::<Result<_>>().map(Self)
    }

    pub fn covers(&self, path: &Bytes) -> bool {
        self.0.iter().any(|chosen| path.is_within(chosen))
    }

    /// Whether the path is covered, or is a folder on the way to one that is.
    pub fn reaches(&self, path: &Bytes) -> bool {
        self.covers(path) || self.0.iter().any(|chosen| chosen.is_within(path))
    }
}

/// How much of a folder a rollback would write over. A scan captures that part even if it is
/// ignored, so that the rollback can be undone.
#[derive(Clone, Copy)]
pub enum RestoreOverlap<'a> {
    None,
    /// The names that are both in this folder of the checkpoint and in the selection.
    Partial(&'a Folder, &'a Selection),
    /// All of it, because a file is to take the folder's place.
    Whole,
}

impl RestoreOverlap<'_> {
    /// The overlap for the entry `name` of `folder`.
    pub fn at(self, folder: &Bytes, name: &[u8]) -> Self {
        let Self::Partial(target, selection) = self else {
            return self;
        };
        let path = folder.join(name);
        match target.get(name) {
            Some(Node::Folder { folder, .. }) if selection.reaches(&path) => {
                Self::Partial(folder, selection)
            }
            Some(_) if selection.covers(&path) => Self::Whole,
            _ => Self::None,
        }
    }
}
