//! A side index, in which a commit is put together without touching what the user has staged.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use bstr::ByteSlice;
use tempfile::TempDir;

use super::{Call, Change, Git, RepoPath, SEE_EDITS, Status, fields, names};
use crate::error::{Context, Result};
use crate::home::temporary_folder;

pub struct Index {
    /// Git in the same working tree, using this index.
    pub git: Git,
    _folder: TempDir,
}

impl Index {
    /// Holds `tree`. It starts from `cache`, another index, so that git need not read every file.
    pub fn holding(git: &Git, tree: &str, cache: Option<&Path>) -> Result<Self> {
        let folder = temporary_folder()?;
        let file = folder.path().join("index");
        if let Some(cache) = cache.filter(|cache| cache.exists()) {
            copy_with_time(cache, &file).context(cache.display())?;
        }
        let git = git.with("GIT_INDEX_FILE", file);
        git.call(["read-tree", "-i", "--reset", tree]).run()?;
        Ok(Self {
            git,
            _folder: folder,
        })
    }

    /// Takes these paths from the working tree, as names and never as patterns, and gives the tree.
    pub fn take(&self, paths: &[RepoPath], status: &Status) -> Result<String> {
        let (gone, present): (Vec<_>, Vec<_>) =
            paths.iter().partition(|path| status.dirty[path].deleted);
        let removing = &["--force-remove"][..];
        for (paths, how) in [(gone, removing), (present, &["--add", "--replace"])] {
            if !paths.is_empty() {
                let arguments = [&["update-index"], how, &["-z", "--stdin"]].concat();
                self.git.call(arguments).input(names(paths)).run()?;
            }
        }
        self.git.call(["write-tree"]).text()
    }
}

/// Git distrusts the entries that are as new as the index, so a copy must not look newer.
fn copy_with_time(from: &Path, to: &Path) -> io::Result<()> {
    let written = fs::metadata(from)?.modified()?;
    fs::copy(from, to)?;
    File::options().write(true).open(to)?.set_modified(written)
}

impl Git {
    /// Brings the index up to a commit that was made beside it, for these changes only.
    pub fn stage(&self, changes: &[Change]) -> Result<()> {
        self.set_entries(changes.iter().map(entry))?;
        // Only speed depends on the refresh.
        let _ = self.update_index(["-q", "--refresh"]).run();
        Ok(())
    }

    /// `tree`, with these changes made.
    pub fn tree_with(&self, tree: &str, changes: &[Change]) -> Result<String> {
        self.build_tree(tree, changes.iter().map(entry))
    }

    /// The index as a tree, less any paths that are in conflict.
    pub fn staged_tree(&self) -> Result<String> {
        let list = self.call(["ls-files", "-sz"]).bytes()?;
        let is_merged = |entry: &&[u8]| {
            let label = entry.split_once_str("\t").unwrap_or_default().0;
            label.ends_with(b" 0")
        };
        let merged = fields(&list).filter(is_merged).map(Vec::from);
        self.build_tree(&self.tree_of(None)?, merged)
    }

    fn build_tree(&self, base: &str, entries: impl Iterator<Item = Vec<u8>>) -> Result<String> {
        let index = Index::holding(self, base, None)?;
        index.git.set_entries(entries)?;
        index.git.call(["write-tree"]).text()
    }

    fn set_entries(&self, entries: impl Iterator<Item = Vec<u8>>) -> Result<()> {
        let call = self.update_index(["-z", "--index-info"]);
        call.input(bstr::join("\0", entries)).run()
    }

    fn update_index(&self, options: [&str; 2]) -> Call {
        self.call([&SEE_EDITS[..], &["update-index"], &options].concat())
    }
}

fn entry(change: &Change) -> Vec<u8> {
    let label = format!("{} {}\t", change.mode, change.new);
    [label.as_bytes(), change.path.bytes()].concat()
}
