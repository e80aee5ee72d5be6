//! Going back to a checkpoint: the preview, the checkpoint that undoes it, and the restore.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::os::fd::OwnedFd;

use git2::Oid;

use super::head::{HeadMove, Position};
use super::manifest::Manifest;
use super::patch::Patcher;
use super::plan::{Item, Omissions, Plan, Planner};
use super::restore::restore;
use super::scan::Scanned;
use super::selection::{RestoreOverlap, Selection};
use super::snapshot::{Folder, Node};
use super::unfinished::Restoring;
use super::{Checkpoints, Label, Session, disk};
use crate::bytes::Bytes;
use crate::error::{Context, Error, Reason, Result};
use crate::signals::Postponed;
use crate::store::{Batch, Checkpoint, Commit, History};

/// A change that has not been made.
pub struct Preview {
    pub target: Checkpoint,
    pub plan: Plan,
    pub head_move: Option<HeadMove>,
    /// The unified diff. It is a file so that a slow reader does not keep the store locked.
    pub patch: File,
}

pub struct RolledBack {
    /// The checkpoint of the state just before.
    pub undo: Checkpoint,
    pub restored: usize,
    /// Paths that are not as the checkpoint has them, and why.
    pub failures: BTreeMap<Bytes, String>,
}

pub(super) struct Target {
    pub root: Folder,
    omissions: Omissions,
}

impl Checkpoints<'_> {
    /// Works out what a rollback would change. `which` is a number or an id. The patch stops soon
    /// after `patch_limit` bytes.
    pub fn preview(&self, which: &str, selection: &Selection, patch_limit: u64) -> Result<Preview> {
        let session = self.open()?;
        let checkpoint = self.find(&session.history, which)?.clone();
        let target = Target::load(&session, &checkpoint)?;
        let cache = session.stat_cache();
        let overlap = RestoreOverlap::Partial(&target.root, selection);
        let present = self.scan(None, session.valid_part(&cache), overlap)?;
        let is_known = |path: &&Bytes| {
            path.is_empty() || present.root.find(path).or(target.root.find(path)).is_some()
        };
        if let Some(path) = selection.0.iter().find(|path| !is_known(path)) {
            let id = checkpoint.short_id();
            return Err(Error::failed(format!(
                "{path} is neither in checkpoint {id} nor among the files that belay covers\n\
                 `belay diff {id}` lists what can be restored."
            )));
        }
        if let Some(path) = selection
            .0
            .iter()
            .find(|path| target.root.find(path).is_none())
            && let Some(Node::LeftOut(why)) = present.root.find(path)
        {
            return Err(Error::failed(format!(
                "{path} {why}, so the checkpoint does not hold it"
            )));
        }
        let plan = target.plan(&present.root, selection);
        let patch = self
            .write_patch(&session, &plan, patch_limit)
            .context("cannot write the diff")?;
        Ok(Preview {
            head_move: HeadMove::since(self.tree, &checkpoint),
            target: checkpoint,
            plan,
            patch,
        })
    }

    /// Saves the present state, then restores `to`. With `approved`, it changes nothing unless that
    /// is still the plan.
    pub fn roll_back(
        &self,
        to: &Checkpoint,
        selection: &Selection,
        approved: Option<&Plan>,
    ) -> Result<RolledBack> {
        let mut session = self.open()?;
        session.policy.target = Some(to.id);
        let target = Target::load(&session, self.find(&session.history, &to.id.to_string())?)?;
        let untouched =
            |error: Error| Error::failed(format!("{}\nNo file was changed.", error.message()));
        let bound = session.begin().map_err(untouched)?;
        let root = disk::open_root(&self.tree.root).context(self.tree.root.display())?;

        // Every file is read afresh: what is about to be overwritten is not left to a cache.
        let overlap = RestoreOverlap::Partial(&target.root, selection);
        let batch = session.batch().map_err(untouched)?;
        let present = self.scan(Some(&batch), &[], overlap).map_err(untouched);
        let present = present.inspect_err(|_| session.abandon())?;
        let plan = target.plan(&present.root, selection);
        if approved.is_some_and(|approved| *approved != plan) {
            let _ = session.store.drop_stat_cache(&self.tree.id);
            return Err(Error::refused(
                Reason::NotApproved,
                "files changed while you were deciding\nRun the rollback again to see what it would do now.",
            ));
        }
        let message = format!("before rollback to {}", to.short_id());
        let undo = session.record(
            batch,
            &present,
            &[],
            Label::Automatic(&message),
            |history| pin_before_rollback(history, to),
        );
        let undo = undo.map_err(untouched)?.0;
        let secured = secure(&session, &root, &present, &plan);
        secured
            .map_err(session.store.cannot("save the present state in"))
            .map_err(untouched)?;

        let objects = session
            .store
            .objects()
            .map_err(session.store.cannot("read"))?;
        let (journal, _signals) = (self.journal(), Postponed::begin());
        let restoring = Restoring {
            to: to.id.to_string(),
            undo: undo.id.to_string(),
            selection: selection.0.clone(),
            process: std::process::id(),
            head: Position::of(self.tree),
        };
        journal.write(&restoring).map_err(untouched)?;
        let mut failures = restore(&root, &objects, &plan.changes);
        let restored = plan
            .changes
            .iter()
            .filter(|change| !failures.contains_key(&change.path))
            .count();
        session.end_rollback(failures.is_empty());
        journal.close()?;
        failures.extend(plan.blocked);
        session.finish(bound);
        Ok(RolledBack {
            undo,
            restored,
            failures,
        })
    }

    /// Finds a checkpoint. A short run of digits is its number, and anything else the start of its id.
    pub(super) fn find<'h>(&self, history: &'h History, which: &str) -> Result<&'h Checkpoint> {
        let newest_first = history.checkpoints.iter().rev();
        let numbered = newest_first.clone().filter(|one| !one.of_ended_task);
        let found = match which.parse::<usize>() {
            Ok(number) if which.len() < 7 => number
                .checked_sub(1)
                .and_then(|skip| numbered.clone().nth(skip)),
            _ => {
                let start = which.to_lowercase();
                let mut matching =
                    newest_first.filter(|one| one.id.to_string().starts_with(&start));
                matching
                    .next()
                    .filter(|_| start.len() >= 4 && matching.next().is_none())
            }
        };
        found.ok_or_else(|| {
            let next = match numbered.count() {
                0 => "It has none yet: `belay checkpoint` takes one.".into(),
                all => format!("`belay log` lists its checkpoints, numbered 1 to {all}."),
            };
            let root = self.tree.root.display();
            Error::failed(format!("{root} has no checkpoint {which}\n{next}"))
        })
    }

    fn write_patch(&self, session: &Session, plan: &Plan, limit: u64) -> io::Result<File> {
        let patcher = Patcher {
            root: &disk::open_root(&self.tree.root)?,
            objects: &session.store.objects()?,
        };
        let mut out = BufWriter::new(
            tempfile::tempfile().or_else(|_| tempfile::tempfile_in(self.home.path()))?,
        );
        for change in &plan.changes {
            patcher.write(change, &mut out)?;
            if out.stream_position()? > limit {
                break;
            }
        }
        out.flush()?;
        out.rewind()?;
        Ok(out.into_inner()?)
    }
}

impl Target {
    pub fn load(session: &Session, checkpoint: &Checkpoint) -> Result<Self> {
        let load = || {
            let objects = session.store.objects()?;
            let commit = Commit::read(&objects, checkpoint.id)?;
            let modes = Manifest::of(&commit)?.modes;
            let root = Folder::load(&objects, commit.tree, &Bytes::default(), &modes)?;
            let mut omissions = Omissions::default();
            let since = session
                .history
                .checkpoints
                .iter()
                .filter(|one| one.serial >= checkpoint.serial);
            for commit in since.filter_map(|one| Commit::read(&objects, one.id).ok()) {
                omissions.add(&Manifest::of(&commit)?);
            }
            Ok(Self { root, omissions })
        };
        load().map_err(|cause: io::Error| {
            Error::failed(format!(
                "cannot read checkpoint {}: {cause}\n\
                 Try another. `belay prune --repair` drops those that are damaged.",
                checkpoint.short_id()
            ))
        })
    }

    pub fn plan(&self, present: &Folder, selection: &Selection) -> Plan {
        let mut planner = Planner {
            selection,
            omissions: &self.omissions,
            plan: Plan::default(),
        };
        planner.folder(&Bytes::default(), Some(present), Some(&self.root));
        planner.plan
    }
}

/// Pins the newest checkpoint as the way back from a rollback, in place of the last such pin. If
/// that earlier rollback did not finish, its pin stays, since it still holds the user's work.
fn pin_before_rollback(history: &mut History, to: &Checkpoint) {
    let newest = history.checkpoints.len() - 1;
    for (place, one) in history.checkpoints.iter_mut().enumerate() {
        one.before_rollback = place == newest || one.before_rollback && history.restoring;
    }
    (history.restoring, history.restoring_to) = (true, Some(to.serial));
}

/// Makes sure that all that the plan destroys can be read back from the store, even after a power
/// cut. The store may have had a damaged copy of a file already.
fn secure(session: &Session, root: &OwnedFd, present: &Scanned, plan: &Plan) -> io::Result<()> {
    let objects = session.store.objects()?;
    let batch = Batch::new(session.store.objects()?);
    let mut needed: Vec<Oid> = vec![present.tree];
    present.root.walk(&Bytes::default(), &mut |_, entry| {
        if let Node::Folder { id: Some(tree), .. } = entry.node {
            needed.push(tree);
        }
    });
    for change in &plan.changes {
        needed.extend(change.from.and_then(Item::blob));
        if let Some(Item::File { id, .. }) = change.from
            && !objects.is_intact(id)
        {
            let (folder, name) = disk::open_parent(root, &change.path)?;
            let file = disk::open_file(folder, name)?;
            batch.overwrite(&file, file.metadata()?.len())?;
        }
    }
    batch.finish(&session.store)?;
    needed.sort();
    needed.dedup();
    if let Some(id) = needed.iter().find(|id| !objects.is_intact(**id)) {
        return Err(io::Error::other(format!(
            "object {id} is damaged; `belay prune --repair` clears that"
        )));
    }
    session.store.flush(&session.history, &needed)
}
