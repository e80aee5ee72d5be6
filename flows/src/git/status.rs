//! What `git status` says of a working tree, whatever the user's settings would hide.

use std::collections::{BTreeMap, BTreeSet};

use super::{Change, Git, RepoPath, fields, is_null};
use crate::error::Result;

#[derive(Clone, Debug, Default)]
pub struct Status {
    /// `None` before the first commit.
    pub head: Option<String>,
    /// `None` on a detached HEAD.
    pub branch: Option<String>,
    pub dirty: BTreeMap<RepoPath, Dirty>,
}

/// A path that differs from HEAD, in the index or on disk.
#[derive(Clone, Debug, Default)]
pub struct Dirty {
    /// The blob in HEAD.
    pub committed: Option<String>,
    /// The blob in the index, if it is staged. For a staged deletion, that is all zeros.
    pub staged: Option<String>,
    /// The mode in the index.
    pub staged_mode: String,
    /// What is on disk is not what is in the index.
    pub edited: bool,
    pub deleted: bool,
    pub unmerged: bool,
    /// It is on disk and not in the index.
    pub untracked: bool,
    /// An untracked folder that is a repository of its own.
    pub nested: bool,
}

impl Dirty {
    /// Whether all that differs is the commit that a submodule has checked out.
    pub fn is_moved_submodule(&self) -> bool {
        self.staged_mode == super::changes::SUBMODULE && self.staged.is_none() && !self.deleted
    }
}

impl Git {
    pub fn status(&self) -> Result<Status> {
        let output = self.call([
            "--no-optional-locks",
            "status",
            "--porcelain=v2",
            "-z",
            "--branch",
            "--no-ahead-behind",
            "--no-renames",
            "--untracked-files=all",
            "--ignore-submodules=dirty",
        ]);
        let mut status = Status::default();
        for line in fields(&output.bytes()?) {
            status.read(line);
        }
        Ok(status)
    }

    /// The files and folders that an ignore rule matches.
    pub fn ignored(&self) -> Result<BTreeSet<RepoPath>> {
        let options = [
            "--porcelain=v2",
            "-z",
            "--no-renames",
            "-unormal",
            "--ignored=matching",
        ];
        let list = self.call(["--no-optional-locks", "status"].into_iter().chain(options));
        let list = list.bytes()?;
        let paths = fields(&list).filter_map(|line| line.strip_prefix(b"! "));
        Ok(paths.map(RepoPath::new).collect())
    }

    /// Which of the files that these changes replace have edits that `git status` was told to
    /// overlook, with `--assume-unchanged` or `--skip-worktree`.
    pub fn hidden_edits(&self, changes: &[Change]) -> Result<Vec<RepoPath>> {
        let list = self.call(["ls-files", "-vz"]).bytes()?;
        let flagged = fields(&list).filter(|entry| entry[0] != b'H');
        let flagged: BTreeSet<_> = flagged.map(|entry| RepoPath::new(&entry[2..])).collect();
        let mut edited = Vec::new();
        for Change { path, old, .. } in changes {
            if flagged.contains(path) && self.is_file(path) {
                let blob = self.call(["hash-object", "--"]).arg(&**path).text()?;
                edited.extend((!old.contains(&blob)).then(|| path.clone()));
            }
        }
        Ok(edited)
    }
}

impl Status {
    /// What is staged at these paths, as changes to HEAD.
    pub fn staged<'a>(&self, paths: impl IntoIterator<Item = &'a RepoPath>) -> Vec<Change> {
        let change = |path: &RepoPath| {
            let entry = self.dirty.get(path)?;
            Some(Change {
                path: path.clone(),
                old: entry.committed.iter().cloned().collect(),
                mode: entry.staged_mode.clone(),
                new: entry.staged.clone()?,
            })
        };
        paths.into_iter().filter_map(change).collect()
    }

    fn read(&mut self, line: &[u8]) {
        let count = match line[0] {
            b'#' => 3,
            b'1' => 9,
            b'u' => 11,
            _ => 2,
        };
        let words: Vec<_> = line.splitn(count, |byte| *byte == b' ').collect();
        let text = |word: &[u8]| String::from_utf8_lossy(word).into_owned();
        let blob = |id: &[u8]| Some(text(id)).filter(|id| !is_null(id));
        match words[..] {
            [b"#", b"branch.oid", id] => self.head = (id != b"(initial)").then(|| text(id)),
            [b"#", b"branch.head", name] => {
                self.branch = (name != b"(detached)").then(|| text(name));
            }
            [b"1", &[index, disk], .., mode, _, in_head, in_index, path] => {
                let entry = self.entry(path);
                entry.committed = blob(in_head);
                entry.staged = (index != b'.').then(|| text(in_index));
                entry.staged_mode = text(mode);
                entry.edited = disk != b'.';
                entry.deleted = index == b'D' || disk == b'D';
            }
            [b"u", .., path] => {
                let entry = self.entry(path);
                (entry.unmerged, entry.edited) = (true, true);
            }
            // These come last, so a file that is gone from the index alone is not deleted.
            [b"?", path] => {
                let entry = self.entry(path);
                (entry.deleted, entry.edited, entry.untracked) = (false, true, true);
                entry.nested = path.ends_with(b"/");
            }
            _ => {}
        }
    }

    fn entry(&mut self, path: &[u8]) -> &mut Dirty {
        self.dirty.entry(RepoPath::new(path)).or_default()
    }
}
