//! One visit to the locked store on behalf of a working tree.

use std::io;

use git2::Oid;

use super::cache::Record;
use super::manifest::Manifest;
use super::scan::Scanned;
use super::{Checkpoints, head};
use crate::bytes::Bytes;
use crate::clock;
use crate::error::Result;
use crate::store::{
    Batch, Checkpoint, Commit, History, Kind, Objects, Policy, SizeBound, Store, Sweep, object_id,
};
use crate::terminal::note;

/// A checkpoint's age is kept to this many seconds, so that finding no change writes nothing.
const SEEN_WITHIN: u64 = 60 * 60;

/// Who takes a checkpoint, with the message for the log.
#[derive(Clone, Copy)]
pub enum Label<'a> {
    /// `belay checkpoint`, with the message if one was given.
    ByHand(Option<&'a str>),
    /// belay itself: for a hook, a task or a rollback.
    Automatic(&'a str),
}

impl<'a> Label<'a> {
    fn text(self) -> &'a str {
        match self {
            Self::ByHand(message) => message.unwrap_or("checkpoint"),
            Self::Automatic(message) => message,
        }
    }
}

pub struct Session<'a> {
    checkpoints: &'a Checkpoints<'a>,
    pub store: Store,
    pub history: History,
    pub policy: Policy<'a>,
    /// The tree and manifest of the newest checkpoint, if the store can still read them.
    newest: Option<(Oid, Manifest)>,
}

impl Checkpoints<'_> {
    pub(super) fn open(&self) -> Result<Session<'_>> {
        let store = Store::open(self.home)?;
        let mut history = store.history(&self.tree.id).map_err(store.cannot("read"))?;
        let newest = read_newest(&store, &mut history).map_err(store.cannot("read"))?;
        Ok(Session {
            checkpoints: self,
            store,
            history,
            policy: self.policy(),
            newest,
        })
    }
}

fn read_newest(store: &Store, history: &mut History) -> io::Result<Option<(Oid, Manifest)>> {
    let read = |history: &History, objects: Objects| {
        let commit = Commit::read(&objects, history.checkpoints.last()?.id).ok()?;
        objects
            .holds(commit.tree)
            .then_some((commit.tree, Manifest::of(&commit).ok()?))
    };
    let newest = read(history, store.objects()?).filter(|_| store.has_newest_ref(history));
    if newest.is_some() || history.checkpoints.is_empty() {
        return Ok(newest);
    }
    store.drop_stat_caches()?;
    store.void_size_bound()?;
    *history = store.repaired_history(&history.tree)?;
    Ok(read(history, store.objects()?))
}

impl Session<'_> {
    /// Takes the bound on the store's size. Call it before any write, and hand the result to `finish`.
    pub fn begin(&self) -> Result<SizeBound> {
        self.store
            .take_size_bound()
            .map_err(self.store.cannot("write to"))
    }

    pub fn batch(&self) -> Result<Batch> {
        self.store
            .objects()
            .map(Batch::new)
            .map_err(self.store.cannot("read"))
    }

    pub fn stat_cache(&self) -> Vec<u8> {
        self.store.stat_cache(&self.history.tree)
    }

    /// The root's record in a stat cache, or nothing if the cache cannot be trusted.
    pub fn valid_part<'c>(&self, cache: &'c [u8]) -> &'c [u8] {
        let root = self
            .newest
            .as_ref()
            .and_then(|(tree, _)| Record::root(cache, *tree));
        root.unwrap_or_default()
    }

    /// Makes the newest checkpoint hold `present`, and says whether that took a new one.
    pub fn record(
        &mut self,
        batch: Batch,
        present: &Scanned,
        cache: &[u8],
        label: Label,
        pin: impl FnOnce(&mut History),
    ) -> Result<(Checkpoint, bool)> {
        let same = |(tree, manifest): &(Oid, Manifest)| {
            *tree == present.tree && manifest.is_like(&present.manifest)
        };
        let is_ours = |newest: &Checkpoint| !newest.of_ended_task;
        let is_new = !self.newest.as_ref().is_some_and(same)
            || !self.history.checkpoints.last().is_some_and(is_ours);
        let before = self.history.clone();
        let written = if is_new {
            self.commit(batch, present, label)
        } else {
            batch.finish(&self.store)
        };
        let saved = written.and_then(|()| {
            pin(&mut self.history);
            let checkpoints = &mut self.history.checkpoints;
            let newest = checkpoints.last_mut().expect("it was found or made above");
            if clock::age(newest.seen).as_secs() > SEEN_WITHIN {
                newest.seen = clock::now();
            }
            newest.head = head::current(self.checkpoints.tree);
            // The user asked for this state, so it is theirs even though a hook saved it first.
            if newest.automatic
                && let Label::ByHand(message) = label
            {
                newest.automatic = false;
                newest.message = message.unwrap_or(&newest.message).into();
            }
            let newest = newest.clone();
            let saved = self
                .store
                .save_trimmed(&mut self.history, &before, self.policy);
            saved.map(|()| newest)
        });
        let newest = saved.map_err(self.store.cannot("write to"))?;
        if present.record != cache {
            // The checkpoint is safe without it.
            let _ = self
                .store
                .save_stat_cache(&self.history.tree, &Record::file(&present.record));
        }
        for path in &present.manifest.unreadable {
            note!("warning: {path} cannot be read, and is not in the checkpoint");
        }
        Ok((newest, is_new))
    }

    fn commit(&mut self, batch: Batch, present: &Scanned, label: Label) -> io::Result<()> {
        let commit = Commit {
            tree: present.tree,
            time: clock::now(),
            serial: self.history.next_serial(),
            root: Bytes::of(&self.checkpoints.tree.root),
            manifest: serde_json::to_string(&present.manifest)?,
            message: label.text().into(),
            automatic: matches!(label, Label::Automatic(_)),
        };
        let bytes = commit.encode();
        let id = object_id(Kind::Commit, &bytes);
        batch.add(id, Kind::Commit, &bytes)?;
        batch.finish(&self.store)?;
        self.store.append(&mut self.history, id, &commit)
    }

    /// Notes that a rollback is over, and whether it restored all that it could.
    pub fn end_rollback(&mut self, is_complete: bool) {
        if is_complete {
            (self.history.restoring, self.history.restoring_to) = (false, None);
            // If this fails, two checkpoints are merely kept for longer.
            let _ = self.store.save(&self.history);
        }
    }

    /// Gives back the space that a failed checkpoint took, which may be all that the disk had.
    pub fn abandon(&self) {
        if self.policy.settings.auto_prune {
            let swept = self.store.sweep(self.policy, Sweep::Automatic);
            let _ = swept.and_then(|swept| swept.report(&self.store, self.policy));
        }
    }

    /// Applies the cap. The checkpoint is safe by now, so whatever goes wrong is only a warning.
    pub fn finish(self, bound: SizeBound) {
        let policy = self.policy;
        let tidied = self.store.tidy(bound, policy);
        let reported = tidied
            .and_then(|swept| swept.map_or(Ok(()), |swept| swept.report(&self.store, policy)));
        if let Err(cause) = reported {
            note!("warning: {}", self.store.cannot("prune")(cause).message());
        }
    }
}
