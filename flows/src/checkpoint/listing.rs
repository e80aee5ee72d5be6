//! An open folder and the names in it.

use std::io;
use std::os::fd::{BorrowedFd, OwnedFd};

use rustix::fs::{AtFlags, Dir, FileType, statat};

use super::disk;

pub struct Listing {
    folder: Dir,
    pub mode: u32,
    /// Sorted, each with whether it is a folder.
    pub names: Vec<(Box<[u8]>, bool)>,
}

impl Listing {
    pub fn read(handle: OwnedFd) -> io::Result<Self> {
        let mode = disk::permissions(&rustix::fs::fstat(&handle)?);
        let mut folder = Dir::new(handle)?;
        let mut names = Vec::<(Box<[u8]>, bool)>::new();
        while let Some(entry) = folder.read().transpose()? {
            let name = entry.file_name().to_bytes();
            let is_folder = match entry.file_type() {
                _ if matches!(name, b"." | b"..") => continue,
                // Some file systems do not say.
                FileType::Unknown => statat(folder.fd()?, name, AtFlags::SYMLINK_NOFOLLOW)
                    .is_ok_and(|stat| FileType::from_raw_mode(stat.st_mode).is_dir()),
                kind => kind.is_dir(),
            };
            names.push((name.into(), is_folder));
        }
        names.sort_unstable();
        // A name that is replaced during the listing can appear twice.
        names.dedup_by(|a, b| a.0 == b.0);
        Ok(Self {
            folder,
            mode,
            names,
        })
    }

    pub fn handle(&self) -> io::Result<BorrowedFd<'_>> {
        Ok(self.folder.fd()?)
    }

    pub fn has(&self, wanted: &[u8]) -> bool {
        let found = self
            .names
            .binary_search_by(|(name, _)| (**name).cmp(wanted));
        found.is_ok()
    }

    pub fn subfolder(&self, name: &[u8]) -> io::Result<Self> {
        Self::read(disk::open_folder(self.handle()?, name)?)
    }
}
