//! A side index, in which a commit is put together without touching what the user has staged.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::Path;

use bstr::ByteSlice;
use tempfile::TempDir;

use super::{Call, Change, Git, RepoPath, SEE_EDITS, Status, fields, names};
use crate::bytes::Bytes;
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
    ///
    /// What is staged comes first, since the disk may not show it: a file outside a sparse
    /// checkout's cone, a mode under `core.fileMode=false`, or an empty submodule's commit.
    pub fn take(&self, paths: &[RepoPath], status: &Status) -> Result<String> {
        self.git
            .set_entries(status.staged(paths).iter().map(entry))?;
        let edited = paths.iter().filter(|path| status.dirty[path].edited);
        let (gone, present): (Vec<_>, Vec<_>) = edited.partition(|path| status.dirty[path].deleted);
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
pub(super) fn copy_with_time(from: &Path, to: &Path) -> io::Result<()> {
    let written = fs::metadata(from)?.modified()?;
    fs::copy(from, to)?;
    File::options().write(true).open(to)?.set_modified(written)
}

impl Git {
    /// Makes these changes to the index. A file that a sparse checkout leaves out stays left out.
    pub fn stage(&self, changes: &[Change]) -> Result<()> {
        let skipped = self.skipped()?;
        self.set_entries(changes.iter().map(entry))?;
        let kept = changes.iter().filter(|change| !change.is_deletion());
        let paths = kept.map(|change| &change.path);
        self.skip(paths.filter(|path| skipped.contains(*path)))
    }

    pub(super) fn is_sparse(&self) -> Result<bool> {
        let setting = self.call(["config", "--bool", "core.sparseCheckout"]);
        Ok(setting.maybe()?.as_deref() == Some("true"))
    }

    /// The index's files that are not expected on disk, as in a sparse checkout.
    pub(super) fn skipped(&self) -> Result<BTreeSet<RepoPath>> {
        let list = self.call(["ls-files", "-tz"]).bytes()?;
        let paths = fields(&list).filter_map(|entry| entry.strip_prefix(b"S "));
        Ok(paths.map(RepoPath::new).collect())
    }

    /// Marks files as not expected on disk, so that their absence is no deletion.
    pub(super) fn skip<'a>(&self, paths: impl IntoIterator<Item = &'a RepoPath>) -> Result<()> {
        let paths = names(paths);
        if paths.is_empty() {
            return Ok(());
        }
        let skip = self.update_index(&["--skip-worktree", "-z", "--stdin"]);
        skip.input(paths).run()
    }

    /// Stages these files as they are on disk.
    pub fn add<'a>(&self, paths: impl IntoIterator<Item = &'a RepoPath>) -> Result<()> {
        let add = self.update_index(&["--add", "--replace", "-z", "--stdin"]);
        add.input(names(paths)).run()
    }

    /// Replaces the index's entries for some files with those of a conflict.
    pub(super) fn stage_conflicts(&self, entries: &[Bytes]) -> Result<()> {
        let Some(id) = entries
            .first()
            .and_then(|first| first.split_str(" ").nth(1))
        else {
            return Ok(());
        };
        let removal = format!("0 {}\t", "0".repeat(id.len()));
        let paths = super::merge::paths_of(entries).into_iter();
        let removals = paths.map(|path| [removal.as_bytes(), path.bytes()].concat());
        self.set_entries(removals.chain(entries.iter().map(|entry| entry.to_vec())))
    }

    /// Has git look again at the files whose times have changed.
    pub fn refresh(&self) -> Result<()> {
        let refresh = self.update_index(&["-q", "--unmerged", "--refresh"]);
        refresh.maybe().map(drop)
    }

    /// `tree`, with these changes made.
    pub fn tree_with(&self, tree: &str, changes: &[Change]) -> Result<String> {
        match changes {
            [] => Ok(tree.into()),
            _ => self.build_tree(tree, changes.iter().map(entry)),
        }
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
        let entries = bstr::join("\0", entries);
        if entries.is_empty() {
            return Ok(());
        }
        let call = self.update_index(&["-z", "--index-info"]);
        call.input(entries).run()
    }

    fn update_index(&self, options: &[&str]) -> Call {
        self.call([&SEE_EDITS[..], &["update-index"], options].concat())
    }
}

fn entry(change: &Change) -> Vec<u8> {
    let label = format!("{} {}\t", change.mode, change.new);
    [label.as_bytes(), change.path.bytes()].concat()
}
