//! Finishing a rollback that was killed.
//!
//! A rollback has one durable state. It is written once the way back is safe in the store, and
//! before the first file is touched. From then on the rollback is finished, never undone,
//! unless the tree has been switched to another branch.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::head::Position;
use super::plan::{Change, Item};
use super::restore::{draft_name, restore};
use super::rollback::Target;
use super::selection::{RestoreOverlap, Selection};
use super::{Checkpoints, disk};
use crate::bytes::Bytes;
use crate::error::{Context, Result};
use crate::files;
use crate::git::listed;
use crate::journal::Journal;
use crate::terminal::note;

#[derive(Serialize, Deserialize)]
pub(super) struct Restoring {
    /// The ids of the checkpoint to restore, and of the one that undoes it.
    pub to: String,
    pub undo: String,
    pub selection: Vec<Bytes>,
    /// The process, whose id is in the name of its half-written file.
    pub process: u32,
    pub head: Position,
}

impl Checkpoints<'_> {
    pub(super) fn journal(&self) -> Journal {
        Journal::named(self.home, &format!("{}.rollback", self.tree.id))
    }

    /// Restores what a killed rollback had not reached. A file that was edited since stays.
    pub fn finish_rollback(&self) -> Result<()> {
        let journal = self.journal();
        if !journal.is_open() {
            return Ok(());
        }
        // A rollback that is still alive holds the store's lock, so this waits for it.
        let mut session = self.open()?;
        let Some(mut restoring) = journal.read::<Restoring>()? else {
            return Ok(());
        };
        let load = |id| Target::load(&session, self.find(&session.history, id)?);
        let (target, before) = match (load(&restoring.to), load(&restoring.undo)) {
            (Ok(target), Ok(before)) => (target, before),
            (Err(error), _) | (_, Err(error)) => {
                let cause = error.message();
                note!("warning: a rollback was cut short, and cannot be finished: {cause}");
                return journal.close();
            }
        };
        let selection = Selection(restoring.selection.clone());
        let planned = target.plan(&before.root, &selection).changes;
        self.remove_drafts(&planned, restoring.process)?;
        if restoring.head.was_left(self.tree) {
            let (to, undo) = (&restoring.to, &restoring.undo);
            note!(
                "The rollback to {to:.12} was cut short on another branch, so it is not finished."
            );
            note!("The files as they were before it are in checkpoint {undo:.12}.");
            return journal.close();
        }
        restoring.process = std::process::id();
        journal.write(&restoring)?;

        let overlap = RestoreOverlap::Partial(&target.root, &selection);
        let present = self.scan(None, &[], overlap)?;
        let (left, edited) = untouched(&planned, target.plan(&present.root, &selection).changes);
        let root = disk::open_root(&self.tree.root).context(self.tree.root.display())?;
        let objects = session.store.objects();
        let objects = objects.map_err(session.store.cannot("read"))?;
        let mut failures = restore(&root, &objects, &left);
        session.end_rollback(failures.is_empty());
        journal.close()?;

        let (to, undo) = (&restoring.to, &restoring.undo);
        note!("Finished the rollback to {to:.12}, which was cut short.");
        note!("To undo it: belay rollback {undo:.12}");
        let why = || "it has changed since".to_owned();
        failures.extend(edited.into_iter().map(|change| (change.path, why())));
        if !failures.is_empty() {
            let lines = failures.iter().map(|(path, why)| format!("{path}: {why}"));
            note!("These were not restored:\n{}", listed(lines));
        }
        Ok(())
    }

    fn remove_drafts(&self, planned: &[Change], process: u32) -> Result<()> {
        let paths = planned.iter().map(|change| change.path.as_path());
        let drafts = paths.map(|path| path.with_file_name(draft_name(process)));
        for draft in BTreeSet::from_iter(drafts) {
            if files::file_below(&self.tree.root, &draft).is_some() {
                files::remove(&self.tree.root.join(&draft)).context(draft.display())?;
            }
        }
        Ok(())
    }
}

/// Of the changes that are needed now, the planned ones that would replace only what the way back
/// holds, and then the planned ones that would replace something newer.
fn untouched(planned: &[Change], needed: Vec<Change>) -> (Vec<Change>, Vec<Change>) {
    let blob = |change: &Change| change.from.and_then(Item::blob);
    let saved = planned.iter().map(|change| (&change.path, blob(change)));
    let saved: BTreeMap<_, _> = saved.collect();
    (needed.into_iter())
        .filter(|change| saved.contains_key(&change.path))
        .partition(|change| blob(change).is_none() || blob(change) == saved[&change.path])
}
