//! The paths in a repository's index, which are in checkpoints even where a rule ignores them.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use super::cache::{Stamp, Stamper};
use crate::bytes::Bytes;
use crate::terminal::note;
use crate::tree::GitDirs;

pub struct Tracked {
    /// Where the repository's top is in the tree.
    top: Bytes,
    git: PathBuf,
    pub stamp: Stamp,
    /// Sorted. Read on demand: the stat cache usually has every answer.
    paths: OnceLock<Vec<Vec<u8>>>,
}

impl Tracked {
    pub fn new(top: &Bytes, git: &GitDirs, stamper: &Stamper) -> Self {
        let index = rustix::fs::stat(git.own.join("index"));
        Self {
            top: top.clone(),
            git: git.own.clone(),
            stamp: index.map_or(Stamp::ABSENT, |index| stamper.stamp(&index)),
            paths: OnceLock::new(),
        }
    }

    /// Whether the path, or anything below it, is tracked.
    pub fn holds(&self, path: &[u8]) -> bool {
        let paths = self.paths.get_or_init(|| self.read());
        let path = &path[self.top.len() + usize::from(!self.top.is_empty())..];
        let first_from = |start: &[u8]| paths.get(paths.partition_point(|one| &one[..] < start));
        let folder = [path, b"/"].concat();
        first_from(path).is_some_and(|one| one == path)
            || first_from(&folder).is_some_and(|one| one.starts_with(&folder))
    }

    fn read(&self) -> Vec<Vec<u8>> {
        let index = self.git.join("index");
        let paths = match git2::Index::open(&index) {
            Ok(index) => Some(index.iter().map(|entry| entry.path).collect()),
            Err(_) => self.ask_git(),
        };
        // Only a warning: a user whose repository is wrecked needs a rollback most of all.
        let mut paths = paths.unwrap_or_else(|| {
            let index = index.display();
            note!("warning: cannot read {index}, so tracked files that are ignored are left out");
            Vec::new()
        });
        paths.sort();
        paths
    }

    /// Lists the index with the git program, since libgit2 cannot read a split, sparse or SHA-256 one.
    fn ask_git(&self) -> Option<Vec<Vec<u8>>> {
        let mut git = Command::new("git");
        git.env_clear()
            .envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        git.current_dir(&self.git).stdin(Stdio::null());
        git.args(["--git-dir=.", "-c", "core.fsmonitor=", "ls-files", "-z"]);
        crate::terminal::announce(&git);
        let listed = git.output().ok().filter(|listed| listed.status.success())?;
        Some(
            listed
                .stdout
                .split(|byte| *byte == 0)
                .map(Vec::from)
                .collect(),
        )
    }
}
