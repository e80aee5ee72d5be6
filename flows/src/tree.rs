//! Which working tree a folder belongs to.
//!
//! Only the file system is asked. An inherited `GIT_DIR` cannot redirect belay, and a repository
//! in a format that libgit2 does not know still gets its checkpoints.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::error::{Context, Result};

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
        let ceilings: Vec<_> = std::env::split_paths(&ceilings).collect();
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
