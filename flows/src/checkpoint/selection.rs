//! The paths that a rollback is limited to.

use std::path::PathBuf;

use super::snapshot::{Folder, Node};
use crate::bytes::Bytes;
use crate::error::Result;
use crate::tree::Tree;

/// Relative to the root, and never patterns.
pub struct Selection(pub Vec<Bytes>);

impl Selection {
    /// From paths as the user typed them. None means the whole tree.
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

/// What a rollback would put in a folder. Whatever is in its way is captured, ignored or not.
#[derive(Clone, Copy)]
pub enum Way<'a> {
    Clear,
    Through(&'a Folder, &'a Selection),
    /// A file is to take the folder's place.
    Everything,
}

impl Way<'_> {
    /// `Clear` if the entry is not in the way.
    pub fn at(self, folder: &Bytes, name: &[u8]) -> Self {
        let Self::Through(target, selection) = self else {
            return self;
        };
        let path = folder.join(name);
        match target.get(name) {
            Some(Node::Folder { folder, .. }) if selection.reaches(&path) => {
                Self::Through(folder, selection)
            }
            Some(_) if selection.covers(&path) => Self::Everything,
            _ => Self::Clear,
        }
    }
}
