//! A path as git spells it: relative to the root, and any bytes.

use std::ffi::OsStr;
use std::fmt;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::bytes::Bytes;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "Bytes", from = "Bytes")]
pub struct RepoPath(PathBuf);

impl RepoPath {
    /// Drops the slash that git puts after a folder.
    pub fn new(bytes: &[u8]) -> Self {
        Self(OsStr::from_bytes(bytes.strip_suffix(b"/").unwrap_or(bytes)).into())
    }

    pub fn bytes(&self) -> &[u8] {
        self.0.as_os_str().as_bytes()
    }
}

impl std::ops::Deref for RepoPath {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.0
    }
}

impl AsRef<Path> for RepoPath {
    fn as_ref(&self) -> &Path {
        &self.0
    }
}

impl fmt::Display for RepoPath {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        Bytes::of(self).fmt(out)
    }
}

impl From<RepoPath> for Bytes {
    fn from(path: RepoPath) -> Self {
        Self::of(&path)
    }
}

impl From<Bytes> for RepoPath {
    fn from(bytes: Bytes) -> Self {
        Self::new(&bytes)
    }
}

/// Indented lines for a message: the first twenty, and a count of the rest.
pub fn listed(items: impl IntoIterator<Item = impl fmt::Display>) -> String {
    let mut items = items.into_iter();
    let shown = items.by_ref().take(20).map(|item| format!("  {item}"));
    let mut lines: Vec<_> = shown.collect();
    match items.count() {
        0 => {}
        rest => lines.push(format!("  and {rest} more")),
    }
    lines.join("\n")
}
