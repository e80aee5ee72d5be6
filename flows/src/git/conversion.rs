//! Files that git calls unchanged, though it could not give their bytes back.
//!
//! A clean filter may drop something for good, as those that strip a notebook's output do, and so
//! may the conversion of line endings. Git LFS keeps it all.

use std::path::Path;

use bstr::ByteSlice;

use super::{Git, RepoPath, fields, names};
use crate::bytes::{Bytes, quoted};
use crate::error::Result;
use crate::home::temporary_folder;

impl Git {
    /// Which of the index's `wanted` files are neither their blob nor what a checkout makes of it.
    pub fn lossy(&self, wanted: impl Fn(&RepoPath) -> bool) -> Result<Vec<RepoPath>> {
        let list = self.call(["ls-files", "-sz", ":(exclude,attr:filter=lfs)"]);
        let list = list.bytes()?;
        let entries = fields(&list).filter_map(|entry| {
            let (label, path) = entry.split_once_str("\t")?;
            Some((RepoPath::new(path), label.split_str(" ").nth(1)?))
        });
        let entries = entries.filter(|(path, _)| wanted(path) && self.is_file(path));
        let (paths, blobs): (Vec<_>, Vec<_>) = entries.unzip();
        let on_disk = self.raw_ids(&self.root, &paths)?;
        let files = paths.into_iter().zip(on_disk).zip(blobs);
        let converted = files.filter(|((_, id), blob)| id.as_bytes() != *blob);
        let (paths, on_disk): (Vec<_>, Vec<_>) = converted.map(|(file, _)| file).unzip();
        if paths.is_empty() {
            return Ok(paths);
        }
        // What git cannot check out, it cannot give back.
        let Ok(afresh) = self.checked_out_ids(&paths) else {
            return Ok(paths);
        };
        let files = paths.into_iter().zip(on_disk.iter().zip(&afresh));
        let lossy = files.filter(|(_, (on_disk, afresh))| on_disk != afresh);
        Ok(lossy.map(|(path, _)| path).collect())
    }

    pub(super) fn is_file(&self, path: &RepoPath) -> bool {
        (self.root.join(path).symlink_metadata()).is_ok_and(|found| found.is_file())
    }

    fn checked_out_ids(&self, paths: &[RepoPath]) -> Result<Vec<String>> {
        let folder = temporary_folder()?;
        let options = ["--ignore-skip-worktree-bits", "-z", "--stdin", "--prefix"];
        let checkout = self.call(["checkout-index"].into_iter().chain(options));
        let checkout = checkout.arg(folder.path().join(""));
        checkout.input(names(paths)).run()?;
        self.raw_ids(folder.path(), paths)
    }

    /// The ids of the bytes of these files in `folder`.
    fn raw_ids(&self, folder: &Path, paths: &[RepoPath]) -> Result<Vec<String>> {
        let line = |path| quoted("", &Bytes::of(&folder.join(path))) + "\n";
        let hash = self.call(["hash-object", "--no-filters", "--stdin-paths"]);
        let ids = hash
            .input(String::from_iter(paths.iter().map(line)))
            .text()?;
        Ok(ids.lines().map(String::from).collect())
    }
}
