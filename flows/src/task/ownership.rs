//! Whose change is whose, in a tree that a person and an agent both edit.
//!
//! The agent works in spells: a task's runs, or a session's tool calls. What was dirty before the
//! first, and what changes between two, is the user's.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::fate::{self, Fate};
use crate::error::{Error, Reason, Result};
use crate::git::{Git, RepoPath, Status, listed};
use crate::workspace::Workspace;

/// The dirty files of one moment.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Snapshot(BTreeMap<RepoPath, Seen>);

#[derive(Clone, Serialize, Deserialize)]
struct Seen {
    /// See `fingerprint`.
    content: String,
    /// The blobs in the index, if staged, and in HEAD.
    staged: Option<String>,
    committed: Option<String>,
}

impl Snapshot {
    pub fn take(workspace: &Workspace) -> Result<Self> {
        if workspace.tree.git.is_none() {
            return Ok(Self::default());
        }
        let seen = workspace
            .git
            .status()?
            .dirty
            .into_iter()
            .map(|(path, entry)| {
                let seen = Seen {
                    content: fingerprint(&workspace.tree.root.join(&path)),
                    staged: entry.staged,
                    committed: entry.committed,
                };
                (path, seen)
            });
        Ok(Self(seen.collect()))
    }

    /// The files that have changed since, as they are now. `None` if none has.
    pub fn rewritten(mut self, root: &Path) -> Option<Self> {
        self.0.retain(|path, seen| {
            let before = std::mem::replace(&mut seen.content, fingerprint(&root.join(path)));
            before != seen.content
        });
        (!self.0.is_empty()).then_some(self)
    }
}

const NO_CONTENT: &str = "none";

/// A path's kind and, if it has content, the SHA-256 of that.
fn fingerprint(path: &Path) -> String {
    let read = || -> io::Result<String> {
        let (found, mut hash) = (path.symlink_metadata()?, Sha256::new());
        let kind = if found.is_symlink() {
            hash.update(fs::read_link(path)?.as_os_str().as_encoded_bytes());
            "link"
        } else if found.is_file() {
            io::copy(&mut File::open(path)?, &mut hash)?;
            let runs = found.permissions().mode() & 0o100 != 0;
            if runs { "program" } else { "file" }
        } else {
            return Ok(NO_CONTENT.into());
        };
        Ok(format!("{kind} {}", hex::encode(hash.finalize())))
    };
    read().unwrap_or_else(|_| NO_CONTENT.into())
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ChangeOwnership {
    /// The user's files, as the user left them.
    users: Snapshot,
    /// The tree as the agent's last spell left it. `None` during a spell and before the first.
    left: Option<Snapshot>,
    /// What was ignored at the start, and stays the user's if the agent changes the rules.
    #[serde(default)]
    ignored: BTreeSet<RepoPath>,
    /// The user's changes that went between two spells, as into a stash, and so may come back.
    #[serde(default)]
    shelved: Snapshot,
}

impl ChangeOwnership {
    pub fn new(workspace: &Workspace, users: Snapshot) -> Result<Self> {
        let ignored = workspace.tree.git.as_ref().map(|_| workspace.git.ignored());
        Ok(Self {
            users,
            left: None,
            ignored: ignored.transpose()?.unwrap_or_default(),
            shelved: Snapshot::default(),
        })
    }

    /// A spell begins, so whatever changed since the last one ended is the user's.
    pub fn begin(&mut self, Snapshot(mut now): Snapshot) {
        let Some(Snapshot(left)) = self.left.take() else {
            return;
        };
        let users = &mut self.users.0;
        users.retain(|path, seen| {
            let stays = now.contains_key(path) || !left.contains_key(path);
            if !stays && seen.content != NO_CONTENT {
                self.shelved.0.insert(path.clone(), seen.clone());
            }
            stays
        });
        now.retain(|path, now| {
            let Some(left) = left.get(path) else {
                return true;
            };
            // A later edit by the user does not make up for the agent's edit of their file.
            let intact = (users.get(path)).is_none_or(|theirs| {
                theirs.content == left.content || theirs.committed != left.committed
            });
            let staged = now.staged.is_some() && now.staged != left.staged;
            intact && (now.content != left.content || staged)
        });
        users.extend(now);
    }

    pub fn end(&mut self, now: Snapshot) {
        self.left = Some(now);
    }

    /// Ends the spell that is under way, if one is.
    pub fn end_any_spell(&mut self, now: Snapshot) {
        self.left.get_or_insert(now);
    }

    /// Which of the agent's `paths` nobody has written to since its last spell.
    pub fn as_left<'a>(
        &self,
        root: &Path,
        status: &Status,
        paths: impl IntoIterator<Item = &'a RepoPath>,
    ) -> Snapshot {
        let Some(Snapshot(left)) = &self.left else {
            return Snapshot::default();
        };
        let seen = |path: &RepoPath| {
            let seen = match status.dirty.contains_key(path) {
                true => left.get(path)?.clone(),
                false => Seen {
                    content: fingerprint(&root.join(path)),
                    staged: None,
                    committed: None,
                },
            };
            (seen.content == fingerprint(&root.join(path))).then(|| (path.clone(), seen))
        };
        Snapshot(paths.into_iter().filter_map(seen).collect())
    }

    /// Takes what a hook or a check has made of those files for the agent's work. The next spell
    /// would otherwise take it for the user's.
    pub fn accept(&mut self, Snapshot(rewritten): Snapshot) {
        if let Some(Snapshot(left)) = &mut self.left {
            left.extend(rewritten);
        }
    }

    /// Keeps these files the user's for as long as they are untracked.
    pub fn leave_out(&mut self, paths: Vec<RepoPath>) {
        self.ignored.extend(paths);
    }

    /// The agent's dirty paths among those `wanted`. Refuses if one of the user's has changed.
    pub fn own(
        &self,
        git: &Git,
        status: &Status,
        wanted: impl Fn(&RepoPath) -> bool,
    ) -> Result<Vec<RepoPath>> {
        let (mut changed, mut released, mut renamed) = (Vec::new(), BTreeSet::new(), Vec::new());
        for (path, seen) in self.users.0.iter().filter(|(path, _)| wanted(path)) {
            if fingerprint(&git.root().join(path)) == seen.content {
                continue;
            }
            match Fate::of(git, status, path, seen.committed.as_deref())? {
                Fate::Edited => changed.push(path),
                Fate::Committed => _ = released.insert(path),
                Fate::Carried { to } => renamed.extend(to),
            }
        }
        if !changed.is_empty() {
            let message = format!(
                "These held your uncommitted changes, and have changed since:\n{}\n\
                 Commit them yourself, restore them with `belay rollback N PATH`, \
                 or name other paths to `belay wip`.",
                listed(changed)
            );
            return Err(Error::refused(Reason::UserChanges, message));
        }
        let own = status.dirty.iter().filter(|(path, entry)| {
            let is_untracked = entry.committed.is_none() && entry.staged.is_none();
            let was_ignored = is_untracked && self.ignored.iter().any(|top| path.starts_with(top));
            let is_unshelved = |seen: &Seen| {
                seen.committed == entry.committed
                    && seen.content == fingerprint(&git.root().join(path))
            };
            wanted(path)
                && !entry.nested
                && !self.shelved.0.get(*path).is_some_and(is_unshelved)
                && !renamed.contains(path)
                && !was_ignored
                && (!self.holds(path) || released.contains(path))
        });
        let mut paths = Vec::new();
        for (path, entry) in own {
            if !(entry.is_moved_submodule() && fate::was_left_behind(git, path)?) {
                paths.push(path.clone());
            }
        }
        Ok(paths)
    }

    pub fn holds(&self, path: &RepoPath) -> bool {
        self.users.0.contains_key(path)
    }

    /// What `git add` or `git rm` has staged since the last spell. `git mv` stages too, but as a side effect.
    pub fn staged_since<'a>(&self, status: &'a Status) -> BTreeSet<&'a RepoPath> {
        let deleted = status.dirty.values().filter(|entry| entry.deleted);
        let gone: BTreeSet<_> = deleted.map(|entry| &entry.committed).collect();
        let added: BTreeSet<_> = status.dirty.values().map(|entry| &entry.staged).collect();
        let staged = status.dirty.iter().filter(|(path, entry)| {
            let left = self.left.as_ref().and_then(|left| left.0.get(path));
            let is_moved = match entry.deleted {
                true => entry.committed.is_some() && added.contains(&entry.committed),
                false => gone.contains(&entry.staged),
            };
            entry.staged.is_some()
                && !is_moved
                && left.is_none_or(|left| left.staged != entry.staged)
        });
        staged.map(|(path, _)| path).collect()
    }
}
