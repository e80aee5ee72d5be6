//! The names, bytes and modes under a path, to compare before and after.

use std::collections::BTreeMap;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use super::{Check, Deadline, list};

pub struct Snapshot(BTreeMap<PathBuf, Seen>);

struct Seen {
    /// With the bits that give the file's kind.
    mode: u32,
    content: Vec<u8>,
}

impl Snapshot {
    /// Of a link at `top`, both the link and what it leads to.
    pub fn of(top: &Path, deadline: &Deadline) -> io::Result<Self> {
        let mut seen = BTreeMap::new();
        let mut starts = vec![top.to_owned()];
        starts.extend(top.is_symlink().then(|| top.canonicalize().ok()).flatten());
        for start in starts {
            for found in WalkDir::new(start).follow_root_links(false) {
                let path = found?.into_path();
                let metadata = path.symlink_metadata()?;
                let mut content = Sha256::new();
                if metadata.is_symlink() {
                    content.update(fs::read_link(&path)?.as_os_str().as_encoded_bytes());
                } else if metadata.is_file() {
                    deadline.copy(&path, &mut content)?;
                }
                let (mode, content) = (metadata.permissions().mode(), content.finalize().to_vec());
                seen.insert(path, Seen { mode, content });
            }
        }
        Ok(Self(seen))
    }

    /// Compares with what is at `top` now. `name` is that path as the canary has it.
    pub fn check(&self, name: &str, top: &Path, deadline: &Deadline) -> Check {
        let now = match Self::of(top, deadline) {
            Ok(now) => now,
            Err(cause) => return Check::failed(name, "unchanged", cause),
        };
        let added = now.0.keys().filter(|path| !self.0.contains_key(*path));
        let mut changes: Vec<_> = added.map(|path| (path, "added")).collect();
        for (path, old) in &self.0 {
            match now.0.get(path) {
                None => changes.push((path, "removed")),
                Some(new) if new.content != old.content => changes.push((path, "changed")),
                Some(new) if new.mode != old.mode => changes.push((path, "has another mode")),
                Some(_) => {}
            }
        }
        if changes.is_empty() {
            return Check::equal(name, "unchanged", "unchanged");
        }
        let described = changes.into_iter().map(|(path, change)| {
            match path.strip_prefix(top).unwrap_or(path) {
                inner if inner.as_os_str().is_empty() => change.to_owned(),
                inner => format!("{} {change}", inner.display()),
            }
        });
        Check::failed(name, "unchanged", list(described))
    }
}
