//! Which working tree a folder belongs to.
//!
//! Only the file system is asked. An inherited `GIT_DIR` cannot redirect belay, and a repository
//! in a format that libgit2 does not know still gets its checkpoints.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::bytes::Bytes;
use crate::error::{Context, Error, Result};

/// A repository's working tree or, outside any repository, a plain folder.
#[derive(Clone, Debug)]
pub struct Tree {
    /// Canonical, so that a symlink or a subfolder leads to the same tree.
    pub root: PathBuf,
    /// Stands for `root` in file and ref names.
    pub id: String,
    pub git: Option<GitDirs>,
}

/// Where a working tree's repository is. Both paths are canonical.
#[derive(Clone, Debug)]
pub struct GitDirs {
    /// Holds this working tree's HEAD and index.
    pub own: PathBuf,
    /// Shared by all the repository's worktrees.
    pub common: PathBuf,
}

impl Tree {
    pub fn discover(folder: &Path) -> Result<Self> {
        let folder = folder
            .canonicalize()
            .context(format_args!("cannot find the folder {}", folder.display()))?;
        let ceilings = std::env::var_os("GIT_CEILING_DIRECTORIES").unwrap_or_default();
        let ceilings = std::env::split_paths(&ceilings).filter(|top| top.is_absolute());
        let ceilings: Vec<_> = ceilings.flat_map(fs::canonicalize).collect();
        let (root, git) = folder
            .ancestors()
            .take_while(|above| *above == folder || !ceilings.iter().any(|top| top == above))
            .find_map(|root| Some((root, Some(GitDirs::of(root)?))))
            .unwrap_or((&folder, None));
        Ok(Self {
            id: path_id(root),
            root: root.to_owned(),
            git,
        })
    }

    /// A path from the command line, relative to the root. Links are followed on the way to the
    /// root. Below it, a link is itself a path.
    pub fn name_of(&self, typed: &Path) -> Result<Bytes> {
        let mut path = PathBuf::new();
        let absolute = std::path::absolute(typed).context(typed.display())?;
        for part in absolute.components() {
            if !path.starts_with(&self.root) {
                path = path.join(part).canonicalize().unwrap_or(path.join(part));
            } else if part == Component::ParentDir {
                path.pop();
            } else {
                path.push(part);
            }
        }
        path.strip_prefix(&self.root).map(Bytes::of).map_err(|_| {
            let (typed, root) = (typed.display(), self.root.display());
            Error::usage(format!("{typed} is outside {root}; name a path inside it"))
        })
    }
}

impl GitDirs {
    /// The repository whose `.git`, a folder or a file, is directly in `root`.
    pub fn of(root: &Path) -> Option<Self> {
        let dot_git = root.join(".git");
        let own = follow(&dot_git, b"gitdir: ").or_else(|| dot_git.canonicalize().ok())?;
        let common = follow(&own.join("commondir"), b"").unwrap_or_else(|| own.clone());
        own.join("HEAD").exists().then_some(Self { own, common })
    }
}

/// The folder that one of git's pointer files names.
fn follow(pointer: &Path, prefix: &[u8]) -> Option<PathBuf> {
    let text = pointer.is_file().then(|| fs::read(pointer).ok())??;
    let target = OsStr::from_bytes(text.strip_prefix(prefix)?.trim_ascii_end());
    pointer.parent()?.join(target).canonicalize().ok()
}

/// Sixteen hex digits that stand for a canonical path.
pub fn path_id(path: &Path) -> String {
    hex::encode(&Sha256::digest(path.as_os_str().as_bytes())[..8])
}
