//! Merging two commits without touching an index or a file.

use std::collections::BTreeSet;

use bstr::ByteSlice;

use super::{Git, RepoPath, fields};
use crate::bytes::Bytes;
use crate::error::{Error, Reason, Result};

pub struct Merge {
    /// With conflict markers in the files that conflict.
    pub tree: String,
    /// The index entries of those files, each `MODE ID STAGE`, a tab and the path.
    pub conflicts: Vec<Bytes>,
}

impl Merge {
    pub fn conflicting_paths(&self) -> BTreeSet<RepoPath> {
        paths_of(&self.conflicts)
    }
}

pub(super) fn paths_of(entries: &[Bytes]) -> BTreeSet<RepoPath> {
    let halves = entries.iter().filter_map(|one| one.split_once_str("\t"));
    halves.map(|(_, path)| RepoPath::new(path)).collect()
}

impl Git {
    /// Whether merging `commit` into `other` is known to change nothing, as after a rebase.
    pub fn adds_nothing(&self, commit: &str, other: &str) -> bool {
        // Where a merge driver has a say, an unchanged result proves nothing.
        let is_same = |one, two| {
            let merged = self
                .merge(one, two)
                .ok()
                .filter(|it| it.conflicts.is_empty());
            merged.is_some_and(|it| self.tree_of(Some(other)).is_ok_and(|tree| tree == it.tree))
        };
        is_same(other, commit) && is_same(commit, other)
    }

    /// The two revisions also label the conflict markers.
    pub fn merge(&self, ours: &str, theirs: &str) -> Result<Merge> {
        let options = ["--write-tree", "-z", "--no-messages"];
        let mut call = self.call([&["merge-tree"], &options[..], &[ours, theirs]].concat());
        let output = call.output()?;
        let mut lines = fields(&output.stdout);
        let tree = lines.next().map(|id| id.to_str_lossy().into_owned());
        let conflicts: Vec<_> = lines.map(|entry| Bytes(entry.into())).collect();
        match (output.status.code(), tree, conflicts.is_empty()) {
            (Some(0), Some(tree), true) | (Some(1), Some(tree), false) => {
                Ok(Merge { tree, conflicts })
            }
            // Some conflicts, such as a folder that was renamed two ways, leave no file unmerged.
            (Some(1), Some(_), true) => {
                let mut again = self.call(["merge-tree", "--write-tree", ours, theirs]);
                let said = again.output()?.said();
                let said = said.split_once('\n').unwrap_or_default().1.trim();
                let advice = "Resolve it with `git merge` in the task's folder.";
                let reason = Reason::Conflict;
                Err(Error::refused(reason, format!("{said}\n{advice}")))
            }
            _ => Err(call.failure(&output)),
        }
    }
}
