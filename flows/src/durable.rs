//! Making a copy outlast a power cut, before the original is removed.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

/// Flushes those of the files that exist, and their names in every folder up to `top`.
pub fn flush(top: &Path, files: impl IntoIterator<Item = PathBuf>) -> io::Result<()> {
    let files: Vec<_> = files.into_iter().filter(|file| file.is_file()).collect();
    let paths = files.iter().flat_map(|file| file.ancestors());
    let paths: BTreeSet<_> = paths.filter(|path| path.starts_with(top)).collect();
    // Each flush waits for the disk, so for many it is quicker to wait once for everything.
    #[cfg(target_os = "linux")]
    if files.len() > 256 {
        return Ok(rustix::fs::syncfs(File::open(top)?)?);
    }
    paths.into_iter().rev().try_for_each(sync)
}

/// Every file at or below a path.
pub fn files_in(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = WalkDir::new(path).follow_root_links(false).into_iter();
    let files = entries.flatten().filter(|one| one.file_type().is_file());
    files.map(walkdir::DirEntry::into_path)
}

/// Flushes a file's bytes, or a folder's names.
pub fn sync(path: &Path) -> io::Result<()> {
    match File::open(path).and_then(|file| file.sync_all()) {
        // `git gc` may have just packed it, and some file systems cannot flush a folder.
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::InvalidInput) => {
            Ok(())
        }
        synced => synced,
    }
}
