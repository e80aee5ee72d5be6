//! A side index, in which a commit is put together without touching what the user has staged.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use tempfile::TempDir;

use super::{Change, Git, RepoPath, Status};
use crate::error::{Context, Result};

pub struct Index {
    /// Git in the same working tree, using this index.
    pub git: Git,
    _folder: TempDir,
}

impl Index {
    /// Holds `tree`. It starts from `cache`, another index, so that git need not read every file.
    pub fn holding(git: &Git, tree: &str, cache: Option<&Path>) -> Result<Self> {
        let folder = TempDir::with_prefix("belay-").context("cannot create a temporary folder")?;
        let file = folder.path().join("index");
        if let Some(cache) = cache.filter(|cache| cache.exists()) {
            copy_with_time(cache, &file).context(cache.display())?;
        }
        let git = Git {
            index: Some(file),
            ..git.clone()
        };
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
                let names = paths.iter().flat_map(|path| [path.bytes(), b"\0"]);
                let arguments = [&["update-index"], how, &["-z", "--stdin"]].concat();
                let call = self.git.call(arguments);
                call.input(names.collect::<Vec<_>>().concat()).run()?;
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
    pub fn stage<'a>(&self, changes: impl IntoIterator<Item = &'a Change>) -> Result<()> {
        let mut entries = Vec::new();
        for change in changes {
            entries.extend(format!("{} {}\t", change.mode, change.new).bytes());
            entries.extend(change.path.bytes());
            entries.push(0);
        }
        let call = self.call(["update-index", "-z", "--index-info"]);
        call.input(entries).run()?;
        // Only speed depends on the refresh.
        let _ = self.call(["update-index", "-q", "--refresh"]).run();
        Ok(())
    }
}
