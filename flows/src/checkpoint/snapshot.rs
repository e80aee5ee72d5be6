//! A working tree in memory, as a scan found it or as a checkpoint holds it.

use std::io;

use git2::Oid;

use super::manifest::Modes;
use crate::bytes::Bytes;
use crate::store::{Objects, TreeEntry};

#[derive(Default)]
pub struct Folder {
    /// Sorted by name.
    pub entries: Vec<Entry>,
}

pub struct Entry {
    pub name: Box<[u8]>,
    pub node: Node,
}

pub enum Node {
    File {
        mode: u32,
        id: Oid,
    },
    Link {
        id: Oid,
    },
    Folder {
        mode: u32,
        /// `None` if all that it holds is left out. It is then left out too, so that writing an
        /// ignored file is never a change.
        id: Option<Oid>,
        folder: Folder,
    },
    LeftOut(LeftOut),
}

/// Why something is in no checkpoint.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum LeftOut {
    #[error("is ignored")]
    Ignored,
    #[error("cannot be read")]
    Unreadable,
    #[error("is a socket, pipe or device")]
    Special,
    #[error("belongs to git or to belay")]
    Reserved,
}

impl Folder {
    pub fn get(&self, name: &[u8]) -> Option<&Node> {
        let found = self
            .entries
            .binary_search_by(|entry| (*entry.name).cmp(name));
        Some(&self.entries[found.ok()?].node)
    }

    /// The node at a path below this folder.
    pub fn find(&self, path: &[u8]) -> Option<&Node> {
        let mut names = path.split(|byte| *byte == b'/');
        let first = self.get(names.next()?)?;
        names.try_fold(first, |node, name| node.folder()?.get(name))
    }

    /// Calls `visit` with every entry at any depth, and the path of the folder it is in.
    pub fn walk(&self, path: &Bytes, visit: &mut impl FnMut(&Bytes, &Entry)) {
        for entry in &self.entries {
            visit(path, entry);
            if let Some(folder) = entry.node.folder() {
                folder.walk(&path.join(&entry.name), visit);
            }
        }
    }

    /// The entries of its git tree.
    pub fn tree_entries(&self) -> Vec<TreeEntry<'_>> {
        let mut held = Vec::with_capacity(self.entries.len());
        for Entry { name, node } in &self.entries {
            let (mode, id) = match *node {
                Node::File { mode, id } if is_executable(mode) => (TreeEntry::EXECUTABLE, id),
                Node::File { id, .. } => (TreeEntry::FILE, id),
                Node::Link { id } => (TreeEntry::LINK, id),
                Node::Folder { id: Some(id), .. } => (TreeEntry::FOLDER, id),
                Node::Folder { id: None, .. } | Node::LeftOut(_) => continue,
            };
            held.push(TreeEntry { mode, name, id });
        }
        held
    }

    /// Reads the git tree of the folder at `path`.
    pub fn load(objects: &Objects, tree: Oid, path: &Bytes, modes: &Modes) -> io::Result<Self> {
        let (_, tree) = objects.read(tree)?;
        let mut entries = Vec::new();
        for TreeEntry { mode, name, id } in TreeEntry::decode(&tree)? {
            if matches!(name, b"" | b"." | b".." | b".git") || name.contains(&b'/') {
                return Err(io::Error::other("a tree object holds an unsafe name"));
            }
            let path = path.join(name);
            let exact = |usual| modes.unusual.get(&path).copied().unwrap_or(usual);
            let file = |usual| Node::File {
                mode: exact(usual),
                id,
            };
            let node = match mode {
                TreeEntry::LINK => Node::Link { id },
                TreeEntry::EXECUTABLE => file(modes.executable),
                TreeEntry::FOLDER => Node::Folder {
                    mode: exact(modes.folder),
                    id: Some(id),
                    folder: Self::load(objects, id, &path, modes)?,
                },
                _ => file(modes.file),
            };
            let name = name.into();
            entries.push(Entry { name, node });
        }
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(Self { entries })
    }
}

impl Node {
    pub fn folder(&self) -> Option<&Folder> {
        match self {
            Self::Folder { folder, .. } => Some(folder),
            _ => None,
        }
    }
}

pub fn is_executable(mode: u32) -> bool {
    mode & 0o100 != 0
}
