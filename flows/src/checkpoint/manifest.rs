//! What a checkpoint records beside its git tree: exact modes, and what was left out.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io;

use serde::{Deserialize, Serialize};

use super::ignore::Source;
use super::snapshot::{Folder, LeftOut, Node, is_executable};
use crate::bytes::Bytes;
use crate::store::Commit;

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    pub modes: Modes,
    /// With `ignore`, this tells a path that was left out from one that did not exist.
    pub unreadable: Vec<Bytes>,
    pub ignore: Vec<Source>,
}

/// Permission bits: the commonest of each kind, and the paths that differ.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Modes {
    pub file: u32,
    pub executable: u32,
    pub folder: u32,
    pub unusual: BTreeMap<Bytes, u32>,
}

impl Manifest {
    pub fn describe(root: &Folder, mut ignore: Vec<Source>) -> Self {
        let mut counts = [(); 3].map(|()| BTreeMap::<u32, usize>::new());
        let mut unreadable = Vec::new();
        root.walk(&Bytes::default(), &mut |folder, entry| {
            if let Some((kind, mode)) = kind_and_mode(&entry.node) {
                *counts[kind].entry(mode).or_default() += 1;
            } else if matches!(entry.node, Node::LeftOut(LeftOut::Unreadable)) {
                unreadable.push(folder.join(&entry.name));
            }
        });
        let usual = counts.each_ref().map(|counts| {
            let commonest = counts.iter().min_by_key(|(_, count)| Reverse(**count));
            commonest.map_or(0, |(mode, _)| *mode)
        });
        let mut unusual = BTreeMap::new();
        if counts.iter().any(|counts| counts.len() > 1) {
            root.walk(&Bytes::default(), &mut |folder, entry| {
                let found = kind_and_mode(&entry.node);
                if let Some((_, mode)) = found.filter(|(kind, mode)| usual[*kind] != *mode) {
                    unusual.insert(folder.join(&entry.name), mode);
                }
            });
        }
        ignore.sort_by(|a, b| a.folder.cmp(&b.folder));
        let [file, executable, folder] = usual;
        Self {
            modes: Modes {
                file,
                executable,
                folder,
                unusual,
            },
            unreadable,
            ignore,
        }
    }

    pub fn of(commit: &Commit) -> io::Result<Self> {
        Ok(serde_json::from_str(&commit.manifest)?)
    }

    /// Whether two manifests describe the same files. Ignore rules are not compared, so that a new
    /// cache folder with a `.gitignore` of `*` does not count as a change.
    pub fn is_like(&self, other: &Self) -> bool {
        self.modes == other.modes && self.unreadable == other.unreadable
    }
}

/// A node's permission bits, and its kind as an index: 0 file, 1 executable, 2 folder.
fn kind_and_mode(node: &Node) -> Option<(usize, u32)> {
    match *node {
        Node::File { mode, .. } => Some((is_executable(mode).into(), mode)),
        Node::Folder { mode, id, .. } => id.map(|_| (2, mode)),
        Node::Link { .. } | Node::LeftOut(_) => None,
    }
}
