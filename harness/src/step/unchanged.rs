//! The `unchanged` step.

use std::collections::BTreeMap;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

use schemars::JsonSchema;
use serde::Deserialize;
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use super::deadline::Deadline;
use super::values::Needles;
use super::{Kind, Mentions, Performed, StepContext, Steps};
use crate::error::Result;
use crate::receipt::{Check, list};
use crate::sandbox::OWN_FOLDER;
use crate::yaml::Cursor;

/// Checks that some steps leave files and folders as they were.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Unchanged {
    /// Paths that have to exist, and to keep their names, bytes and modes.
    unchanged: Needles,
    /// The steps that must not change them.
    during: Steps,
}

impl Kind for Unchanged {
    fn validate(&mut self, at: &Cursor) -> Result<()> {
        self.during = Steps::read(&at.get("during"))?;
        if self.during.is_empty() {
            return Err(at.problem("`unchanged` needs steps under `during`"));
        }
        Ok(())
    }

    fn describe(&self) -> String {
        format!("unchanged {}", self.unchanged.join(" "))
    }

    fn mentions(&self) -> Mentions<'_> {
        Mentions {
            steps: &self.during,
            ..Mentions::default()
        }
    }

    fn execute(&self, context: &mut StepContext) -> Performed {
        let own = context.sandbox().root().join(OWN_FOLDER);
        let mut before = Vec::new();
        for written in self.unchanged.iter() {
            let (name, path) = context.locate(written);
            let snapshot = Snapshot::of(&path, &own, context.deadline());
            context.deadline().is_met()?;
            let snapshot = snapshot.map_err(|cause| {
                context.fail(Check::failed(
                    &name,
                    "present beforehand",
                    cause.to_string(),
                ))
            })?;
            before.push((name, path, snapshot));
        }
        context.execute(&self.during)?;
        context.settle()?;
        for (name, path, snapshot) in before {
            context.check([snapshot.check(&name, &path, &own, context.deadline())]);
        }
        Ok(())
    }
}

/// The names, bytes and modes under a path.
struct Snapshot(BTreeMap<PathBuf, Seen>);

struct Seen {
    /// With the bits that give the file's kind.
    mode: u32,
    content: Vec<u8>,
}

impl Snapshot {
    /// If `top` is a link, this covers both the link and what it leads to. The folder `own` is left
    /// out: a stand-in leaves its notes there, and seeing those would pass for catching a control.
    fn of(top: &Path, own: &Path, deadline: &Deadline) -> io::Result<Self> {
        let mut seen = BTreeMap::new();
        let mut starts = vec![top.to_owned()];
        starts.extend(top.is_symlink().then(|| top.canonicalize().ok()).flatten());
        for start in starts {
            let walk = WalkDir::new(start).follow_root_links(false).into_iter();
            for found in walk.filter_entry(|it| it.path() != own) {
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
    fn check(&self, name: &str, top: &Path, own: &Path, deadline: &Deadline) -> Check {
        let now = match Self::of(top, own, deadline) {
            Ok(now) => now,
            Err(cause) => return Check::failed(name, "unchanged", cause.to_string()),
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
