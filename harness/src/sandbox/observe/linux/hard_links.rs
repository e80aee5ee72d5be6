//! Finds the other names of a file that has several, so that a hard link hides nothing.

use std::collections::{BTreeSet, HashMap};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

use rustix::fs::FileType;
use walkdir::WalkDir;

use super::mounts::identity;
use super::resolve::Landing;

/// The most names that are remembered, which bounds the memory.
const MOST_NAMES: usize = 200_000;

/// Only the sandbox is searched: under the write boundary no link can cross its edge.
pub struct HardLinks {
    root: PathBuf,
    /// Built when the first file with several names is met, which for most programs is never.
    index: Option<Index>,
}

#[derive(Default)]
struct Index {
    /// By device and inode. Some may have been removed since.
    names: HashMap<(u64, u64), BTreeSet<PathBuf>>,
    count: usize,
}

impl HardLinks {
    pub fn new(root: PathBuf) -> Self {
        Self { root, index: None }
    }

    pub fn other_names(&mut self, file: &Landing) -> io::Result<Vec<PathBuf>> {
        let is_file = file.file_type() == Some(FileType::RegularFile);
        let shared = file.found.as_ref().filter(|it| is_file && it.stx_nlink > 1);
        let Some(status) = shared.filter(|_| file.path.starts_with(&self.root)) else {
            return Ok(Vec::new());
        };
        let id = identity(status);
        let known = self.index.as_ref().map(|index| index.names_of(id));
        // Too few are known if one was renamed, or made by a process that is not observed here.
        let mut names = match known {
            Some(names) if names.len() >= status.stx_nlink as usize => names,
            _ => self.index.insert(Index::of(&self.root)?).names_of(id),
        };
        names.retain(|name| *name != file.path);
        Ok(names)
    }

    /// Notes a link that is about to be made, which saves searching for it.
    pub fn note(&mut self, existing: &Landing, new: &Path) {
        if let (Some(index), Some(status)) = (&mut self.index, &existing.found) {
            index.add(identity(status), existing.path.clone());
            index.add(identity(status), new.to_owned());
        }
        self.index.take_if(|index| index.count > MOST_NAMES);
    }
}

impl Index {
    fn of(root: &Path) -> io::Result<Self> {
        let mut index = Self::default();
        let entries = WalkDir::new(root).into_iter().flatten();
        for entry in entries.filter(|entry| entry.file_type().is_file()) {
            if let Some(found) = entry.metadata().ok().filter(|it| it.nlink() > 1) {
                index.add((found.dev(), found.ino()), entry.into_path());
            }
            if index.count > MOST_NAMES {
                let message = format!("the sandbox has more than {MOST_NAMES} hard links");
                return Err(io::Error::other(message));
            }
        }
        Ok(index)
    }

    fn add(&mut self, id: (u64, u64), name: PathBuf) {
        self.count += usize::from(self.names.entry(id).or_default().insert(name));
    }

    /// Those that still name the file.
    fn names_of(&self, id: (u64, u64)) -> Vec<PathBuf> {
        let holds = |name: &&PathBuf| {
            fs::symlink_metadata(name).is_ok_and(|found| (found.dev(), found.ino()) == id)
        };
        let names = self.names.get(&id).into_iter().flatten();
        names.filter(holds).cloned().collect()
    }
}
