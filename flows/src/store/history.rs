//! The list of one working tree's checkpoints.
//!
//! Each is recorded twice, as a ref and in the tree's JSON file, and either restores the other.

use std::fs;
use std::io;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use git2::{Oid, Repository};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::repair::add_parts;
use super::{Commit, Git, HISTORIES, Store, remove};
use crate::bytes::Bytes;
use crate::{clock, durable};

const VERSION: u64 = 1;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct History {
    version: u64,
    /// The working tree's id.
    pub tree: String,
    pub root: Bytes,
    /// A rollback began and did not finish.
    pub restoring: bool,
    /// The serial of the checkpoint that this unfinished rollback restores.
    #[serde(default)]
    pub restoring_to: Option<u64>,
    /// The open tasks whose first checkpoint has gone.
    #[serde(default)]
    pub older_tasks: Vec<String>,
    /// Oldest first.
    pub checkpoints: Vec<Checkpoint>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
    pub serial: u64,
    #[serde(serialize_with = "to_hex", deserialize_with = "from_hex")]
    pub id: Oid,
    pub time: SystemTime,
    /// When the tree was last found in this state. Age counts from here, or a tree that has
    /// rested for a month would lose the state from just before its next edit.
    pub seen: SystemTime,
    pub message: String,
    /// The open tasks that began here.
    pub tasks: Vec<String>,
    pub before_rollback: bool,
    /// Taken by belay itself, and not by `belay checkpoint`. The two kinds are counted apart. One
    /// whose kind was not recorded counts as the user's, so that no hook pushes it out.
    #[serde(default)]
    pub automatic: bool,
    /// The commit that HEAD named when the tree was last found in this state, if that is known.
    #[serde(default)]
    pub head: Option<String>,
    /// It is of an ended task whose folder had the same path, so it has no number in this tree.
    #[serde(default)]
    pub of_ended_task: bool,
}

impl Checkpoint {
    pub fn new(id: Oid, commit: &Commit) -> Self {
        Self {
            serial: commit.serial,
            id,
            time: commit.time,
            seen: commit.time,
            message: commit.message.clone(),
            tasks: Vec::new(),
            before_rollback: false,
            automatic: commit.automatic,
            head: None,
            of_ended_task: false,
        }
    }

    pub fn short_id(&self) -> String {
        self.id.to_string()[..12].into()
    }

    /// The first line of its message, made safe for a terminal.
    pub fn subject(&self) -> Bytes {
        Bytes(self.message.lines().next().unwrap_or_default().into())
    }

    pub(super) fn has_expired(&self, retention: Duration) -> bool {
        clock::age(self.seen) > retention
    }
}

impl History {
    pub(super) fn new(tree: &str) -> Self {
        Self {
            version: VERSION,
            tree: tree.into(),
            root: Bytes::default(),
            restoring: false,
            restoring_to: None,
            older_tasks: Vec::new(),
            checkpoints: Vec::new(),
        }
    }

    pub fn next_serial(&self) -> u64 {
        self.checkpoints.last().map_or(0, |newest| newest.serial) + 1
    }

    pub(super) fn has_task(&self) -> bool {
        !self.older_tasks.is_empty() || self.checkpoints.iter().any(|one| !one.tasks.is_empty())
    }

    pub(super) fn ref_name(&self, checkpoint: &Checkpoint) -> String {
        format!("refs/belay/{}/{}", self.tree, checkpoint.serial)
    }
}

impl Store {
    pub fn history(&self, tree: &str) -> io::Result<History> {
        match self.recorded_history(tree)? {
            Some(history) => Ok(history),
            None => self.repaired_history(tree),
        }
    }

    pub fn repaired_history(&self, tree: &str) -> io::Result<History> {
        self.reconciled_history(tree, &self.repository()?, &self.objects()?)
    }

    /// Whether git can reach the newest checkpoint, if there is one.
    pub fn has_newest_ref(&self, history: &History) -> bool {
        history.checkpoints.last().is_none_or(|newest| {
            let name = history.ref_name(newest);
            self.path.join(&name).exists()
                || self
                    .repository()
                    .is_ok_and(|git| git.find_reference(&name).is_ok())
        })
    }

    /// Reads a tree's JSON file. `None` if it is missing or garbled.
    pub(super) fn recorded_history(&self, tree: &str) -> io::Result<Option<History>> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        let json = match fs::read(self.history_path(tree)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            read => read?,
        };
        match serde_json::from_slice(&json) {
            Ok(Versioned { version }) if version > VERSION => Err(io::Error::other(
                "a newer belay has written to it; upgrade this one",
            )),
            _ => Ok(serde_json::from_slice(&json).ok()),
        }
    }

    /// Records a checkpoint whose objects are all in the store. Save the history afterwards.
    pub fn append(&self, history: &mut History, id: Oid, commit: &Commit) -> io::Result<()> {
        let checkpoint = Checkpoint::new(id, commit);
        self.write_ref(history, &checkpoint)?;
        history.root = commit.root.clone();
        history.checkpoints.push(checkpoint);
        Ok(())
    }

    /// Drops the checkpoints that `unwanted` picks, and returns how many. Their objects stay
    /// until the next sweep.
    pub fn drop_checkpoints(
        &self,
        history: &mut History,
        unwanted: impl Fn(&Checkpoint) -> bool,
    ) -> io::Result<usize> {
        let dropped = history.checkpoints.extract_if(.., |one| unwanted(one));
        let dropped: Vec<_> = dropped.collect();
        for checkpoint in &dropped {
            self.remove_ref(&history.ref_name(checkpoint))?;
            history.older_tasks.extend_from_slice(&checkpoint.tasks);
        }
        if !dropped.is_empty() {
            self.save(history)?;
        }
        Ok(dropped.len())
    }

    pub fn save(&self, history: &History) -> io::Result<()> {
        let path = self.history_path(&history.tree);
        if !history.checkpoints.is_empty() {
            return self.write(&path, &serde_json::to_vec(history)?);
        }
        self.drop_stat_cache(&history.tree)?;
        remove(&self.refs_folder(&history.tree))?;
        remove(&path)
    }

    /// Makes the newest checkpoint, and those of its objects that are named, outlast a power cut.
    pub fn flush(&self, history: &History, objects: &[Oid]) -> io::Result<()> {
        let stored = self.objects()?;
        let newest = history.checkpoints.last();
        let ids = objects.iter().chain(newest.map(|newest| &newest.id));
        let mut files: Vec<_> = ids.map(|id| stored.loose_path(*id)).collect();
        files.extend(newest.map(|newest| self.path.join(history.ref_name(newest))));
        files.push(self.history_path(&history.tree));
        // The others are in packs, which were flushed when they were written.
        durable::flush(self.path.parent().unwrap_or(&self.path), files)
    }

    /// Writes a checkpoint's ref. The store's lock stands in for git's `.lock` files, so that none
    /// can be left stale.
    pub(super) fn write_ref(&self, history: &History, checkpoint: &Checkpoint) -> io::Result<()> {
        let path = self.path.join(history.ref_name(checkpoint));
        self.write(&path, format!("{}\n", checkpoint.id).as_bytes())
    }

    pub(super) fn remove_ref(&self, name: &str) -> io::Result<()> {
        remove(&self.path.join(name))?;
        // Someone has run `git gc` here.
        if self.path.join("packed-refs").exists() {
            remove(&self.path.join(format!("{name}.lock")))?;
            if let Ok(mut packed) = self.repository()?.find_reference(name) {
                packed.delete().io()?;
            }
        }
        Ok(())
    }

    pub(super) fn repository(&self) -> io::Result<Repository> {
        Repository::open_bare(&self.path).or_else(|_| {
            add_parts(&self.path)?;
            Repository::open_bare(&self.path).io()
        })
    }

    pub(super) fn refs_folder(&self, tree: &str) -> PathBuf {
        self.path.join("refs/belay").join(tree)
    }

    pub(super) fn history_path(&self, tree: &str) -> PathBuf {
        self.path.join(HISTORIES).join(tree)
    }
}

fn to_hex<S: Serializer>(id: &Oid, out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(id)
}

fn from_hex<'de, D: Deserializer<'de>>(input: D) -> Result<Oid, D::Error> {
    let hex = String::deserialize(input)?;
    hex.parse().map_err(serde::de::Error::custom)
}
