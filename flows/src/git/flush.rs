//! Flushing a ref and its objects to disk.
//!
//! By default git flushes only packs. Setting `core.fsync` for belay's own calls would miss the
//! objects that an agent's `git add` has written.

use super::Git;
use crate::durable::{files_in, flush};
use crate::error::{Context, Result};
use crate::tree::GitDirs;

impl Git {
    /// Passes over the objects that `since` or a remote has.
    pub fn flush(&self, reference: &str, since: Option<&str>) -> Result<()> {
        let common = GitDirs::of(&self.root).map_or(self.root.clone(), |git| git.common);
        let objects = ["--objects", "--no-object-names", "--missing=allow-any"];
        let range = ["--ignore-missing", reference, "--not", "--remotes"];
        let words = ["rev-list"].into_iter().chain(objects).chain(range);
        let ids = self.call(words.chain(since).chain(["--"])).text()?;
        let loose = ids.lines().filter_map(|id| id.split_at_checked(2));
        let loose = loose.map(|(folder, name)| common.join("objects").join(folder).join(name));
        let refs = files_in(&common.join("reftable")).chain([common.join(reference)]);
        let mut files: Vec<_> = loose.chain(refs).collect();
        if let Some(folder) = self.lfs_objects(&common)? {
            let range = [reference.into()].into_iter();
            let commits = self.commits(range.chain(since.map(|id| format!("^{id}"))))?;
            let large = self.lfs_files(&self.all_changes_of(&commits)?)?;
            files.extend(large.iter().map(|file| folder.join(file)));
        }
        let flushed = flush(&common, files);
        flushed.context(format_args!("cannot flush {}", common.display()))
    }
}
