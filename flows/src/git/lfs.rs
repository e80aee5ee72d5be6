//! The files that Git LFS keeps outside of git's objects.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::{Change, Git};
use crate::error::{Context, Result};
use crate::{durable, files};

/// Git LFS reads no more than this of a pointer.
const LARGEST_POINTER: u64 = 1024;

impl Git {
    /// The folder in which Git LFS keeps this repository's files, if it has any.
    pub fn lfs_objects(&self, common: &Path) -> Result<Option<PathBuf>> {
        Ok(Some(self.lfs_folder(common)?).filter(|objects| objects.is_dir()))
    }

    fn lfs_folder(&self, common: &Path) -> Result<PathBuf> {
        let storage = self.call(["config", "--path", "lfs.storage"]).maybe()?;
        let folder = common.join(storage.as_deref().unwrap_or("lfs"));
        Ok(folder.join("objects"))
    }

    /// Gives another repository the files that it lacks, as no fetch does. Both are git folders.
    pub fn share_lfs_files(&self, other: &Self) -> Result<()> {
        let (from, to) = (self.lfs_folder(&self.root)?, other.lfs_folder(&other.root)?);
        for file in durable::files_in(&from) {
            let link = to.join(file.strip_prefix(&from).unwrap_or(&file));
            if !link.exists() {
                files::link_or_copy(&file, &link).context(link.display())?;
            }
        }
        Ok(())
    }

    /// Where in that folder the files are that these changes point to.
    pub fn lfs_files(&self, changes: &[Change]) -> Result<BTreeSet<PathBuf>> {
        let (mut blobs, mut files) = (self.blobs()?, BTreeSet::new());
        for change in changes.iter().filter(|change| change.has_content()) {
            if blobs.size(&change.new)? > LARGEST_POINTER {
                continue;
            }
            blobs.lines(&change.new, |line| {
                let id = line.trim_ascii().strip_prefix(b"oid sha256:");
                let id = id.and_then(|id| hex::decode(id).ok());
                if let Some(id) = id.filter(|id| id.len() == 32).map(hex::encode) {
                    files.insert(PathBuf::from_iter([&id[..2], &id[2..4], &id]));
                }
            })?;
        }
        Ok(files)
    }
}
