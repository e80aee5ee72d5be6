//! Which checkpoints go: by count, by age, and oldest first until the store is under its cap.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::io;
use std::time::{Duration, SystemTime};

use git2::Oid;

use super::inventory::{Inventory, Marks};
use super::size_bound::SizeBound;
use super::{CACHES, Checkpoint, Git, History, Store, list, measure, remove};
use crate::bytes::Bytes;
use crate::clock;
use crate::settings::Settings;
use crate::tree::Tree;

const SWEEP_EVERY: Duration = Duration::from_secs(24 * 60 * 60);

#[derive(Clone, Copy)]
pub struct Policy<'a> {
    pub settings: &'a Settings,
    /// The id of the tree that the command was run in.
    pub current: &'a str,
    /// What the command has just rolled back to.
    pub target: Option<Oid>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sweep {
    /// After a checkpoint: does no more work than the cap demands.
    Automatic,
    Full,
    /// Also reads every object, and drops the checkpoints that cannot be restored in full.
    Repair,
}

#[derive(Default)]
pub struct Swept {
    pub dropped: usize,
    pub size: u64,
    /// The id and root of each checkpoint that lacks some of its objects.
    pub damaged: Vec<(String, Bytes)>,
}

impl Policy<'_> {
    /// Why a checkpoint outlives the count and the cap, if it does.
    pub(super) fn spares(&self, history: &History, one: &Checkpoint) -> Option<&'static str> {
        let is_newest = history
            .checkpoints
            .last()
            .is_some_and(|newest| newest.id == one.id);
        if is_newest && history.tree == self.current {
            Some("this tree's newest")
        } else if self.target == Some(one.id) {
            Some("just restored")
        } else if one.has_expired(self.settings.retention()) {
            None
        } else if !one.tasks.is_empty() {
            Some("an open task's first")
        } else if is_newest && history.has_task() {
            Some("an open task's newest")
        } else {
            one.before_rollback.then_some("taken before a rollback")
        }
    }

    /// A tree's own `belay.keep`. One that cannot be reached is not trimmed by count.
    fn keep(&self, history: &History, sweep: Sweep) -> Option<usize> {
        if history.tree == self.current {
            return Some(self.settings.keep);
        }
        (sweep != Sweep::Automatic && history.checkpoints.len() > 1).then_some(())?;
        let tree = Tree::discover(history.root.as_path()).ok()?;
        (tree.id == history.tree).then_some(Settings::load(&tree).ok()?.keep)
    }
}

/// A checkpoint that the cap may take.
struct Candidate {
    id: Oid,
    /// What dropping it frees once every older one is gone.
    frees: u64,
}

impl Store {
    /// Saves a history, less what count and age now drop, unless it is still as `before`.
    pub fn save_trimmed(
        &self,
        history: &mut History,
        before: &History,
        policy: Policy,
    ) -> io::Result<()> {
        let saved = policy.settings.auto_prune && self.trim(history, policy, Sweep::Automatic)? > 0;
        if saved || history == before {
            Ok(())
        } else {
            self.save(history)
        }
    }

    /// Keeps the cap after a checkpoint. Usually the bound shows that no sweep is needed.
    pub fn tidy(&self, bound: SizeBound, policy: Policy) -> io::Result<Option<Swept>> {
        let mut size = bound.size.saturating_add(self.growth.get());
        if policy.settings.auto_prune {
            let (cap, due) = (policy.settings.max_size, is_due(bound.swept));
            if size > cap && !due {
                size = self.size();
            }
            if size > cap || due {
                return self.sweep(policy, Sweep::Automatic).map(Some);
            }
        }
        self.save_size_bound(size, bound.swept).map(|()| None)
    }

    pub fn sweep(&self, policy: Policy, sweep: Sweep) -> io::Result<Swept> {
        let attempt = || self.sweep_once(policy, sweep);
        match attempt() {
            // Freeing space takes a little of it, and the caches are the one thing to spare.
            Err(error) if error.kind() == io::ErrorKind::StorageFull => {
                self.drop_stat_caches().and_then(|()| attempt())
            }
            result => result,
        }
    }

    fn sweep_once(&self, policy: Policy, sweep: Sweep) -> io::Result<Swept> {
        self.void_size_bound()?;
        self.remove_leftovers()?;
        self.rebuild_pack_indexes(sweep == Sweep::Repair)?;
        let mut histories = self.histories()?;
        let mut swept = Swept::default();
        if sweep == Sweep::Repair {
            swept.dropped += self.drop_damaged(&mut histories)?;
        }
        for history in &mut histories {
            swept.dropped += self.trim(history, policy, sweep)?;
        }

        let cap = policy.settings.max_size;
        let mut thorough = sweep != Sweep::Automatic;
        loop {
            let inventory = Inventory::take(self)?;
            let mut marks = Marks::new(&inventory, false);
            let candidates = self.mark(&mut marks, &histories, policy, &mut swept)?;
            let (waste, no_room) = match self.compact(&inventory, |id| marks.contains(id), thorough)
            {
                // Dropping checkpoints may make the room that packing needs.
                Err(error) if error.kind() == io::ErrorKind::StorageFull => {
                    (marks.packed_waste(), Err(error))
                }
                compacted => (compacted?, Ok(())),
            };
            swept.size = measure(&self.path);
            if swept.size <= cap {
                no_room?;
                break;
            }
            let excess = (swept.size - cap).saturating_sub(waste);
            // Room to spare keeps a full store from being swept after every checkpoint.
            let slack = match sweep {
                Sweep::Automatic => cap.min(candidates.iter().map(|one| one.frees).sum()) / 10,
                Sweep::Full | Sweep::Repair => 0,
            };
            let (doomed, freed) = oldest(&candidates, excess, slack);
            if doomed.is_empty() && (thorough || excess > 0) {
                no_room?;
                if excess <= measure(&self.path.join(CACHES)) {
                    self.drop_stat_caches()?;
                    swept.size = measure(&self.path);
                }
                break;
            }
            // Rewriting a large pack for a little waste is worth it only if that meets the cap.
            thorough |= freed >= excess;
            for history in &mut histories {
                swept.dropped += self.drop_checkpoints(history, |one| doomed.contains(&one.id))?;
            }
        }
        if !swept.damaged.is_empty() {
            // They vouch for objects that are gone. Without them, the next checkpoint of each
            // tree stores its files again.
            self.drop_stat_caches()?;
        }
        self.save_size_bound(swept.size, clock::now())?;
        Ok(swept)
    }

    /// Drops by count and by age.
    fn trim(&self, history: &mut History, policy: Policy, sweep: Sweep) -> io::Result<usize> {
        let keep = policy.keep(history, sweep).unwrap_or(usize::MAX);
        let newest_first = history.checkpoints.iter().rev().enumerate();
        let doomed: HashSet<_> = newest_first
            .filter(|(place, one)| *place >= keep || one.has_expired(policy.settings.retention()))
            .filter(|(_, one)| policy.spares(history, one).is_none())
            .map(|(_, one)| one.id)
            .collect();
        self.drop_checkpoints(history, |one| doomed.contains(&one.id))
    }

    /// Marks all that is needed, the most precious first, so that a shared object is charged to
    /// the last checkpoint to go. Returns those that may go, oldest first.
    fn mark(
        &self,
        marks: &mut Marks,
        histories: &[History],
        policy: Policy,
        swept: &mut Swept,
    ) -> io::Result<Vec<Candidate>> {
        let mut all = Vec::new();
        for history in histories {
            let spared = |one| policy.spares(history, one).is_some();
            all.extend(
                history
                    .checkpoints
                    .iter()
                    .map(|one| (spared(one), one, history)),
            );
        }
        all.sort_by_key(|(spared, one, _)| Reverse((*spared, one.seen, one.serial)));

        let listed: HashSet<_> = all.iter().map(|(_, one, _)| one.id).collect();
        for found in self.repository()?.references().io()? {
            // A ref that the user has made is theirs to remove.
            if let Some(id) = found.io()?.target().filter(|id| !listed.contains(id)) {
                marks.mark(id)?;
            }
        }

        swept.damaged.clear();
        let (mut candidates, mut charged) = (Vec::new(), HashSet::new());
        for (spared, one, history) in all {
            let before = marks.size;
            if !marks.mark(one.id)? {
                swept.damaged.push((one.short_id(), history.root.clone()));
            }
            let mut frees = marks.size - before + measure(&self.path.join(history.ref_name(one)));
            if charged.insert(&history.tree) {
                frees += self.bookkeeping_size(&history.tree);
            }
            candidates.extend((!spared).then_some(Candidate { id: one.id, frees }));
        }
        candidates.reverse();
        Ok(candidates)
    }

    /// What a tree takes besides its objects and refs.
    pub(super) fn bookkeeping_size(&self, tree: &str) -> u64 {
        let refs = self.refs_folder(tree).metadata();
        let folder = refs.map_or(0, |folder| super::disk_size(&folder));
        folder + measure(&self.cache_path(tree)) + measure(&self.history_path(tree))
    }

    fn drop_damaged(&self, histories: &mut [History]) -> io::Result<usize> {
        let inventory = Inventory::take(self)?;
        let mut marks = Marks::new(&inventory, true);
        let mut dropped = 0;
        for history in histories {
            let mut lost = HashSet::new();
            for one in &history.checkpoints {
                lost.extend((!marks.mark(one.id)?).then_some(one.id));
            }
            dropped += self.drop_lost(history, |one| lost.contains(&one.id))?;
        }
        Ok(dropped)
    }

    pub fn drop_stat_caches(&self) -> io::Result<()> {
        let caches = list(&self.path.join(CACHES))?;
        caches.iter().try_for_each(|cache| remove(cache))
    }
}

/// Whether the daily sweep is due. A last sweep dated in the future, by a clock since corrected,
/// does not put it off.
fn is_due(swept: SystemTime) -> bool {
    let since = clock::now().duration_since(swept);
    since.unwrap_or_else(|ahead| ahead.duration()) >= SWEEP_EVERY
}

/// The oldest candidates that free `excess`, and any more that fit within `slack` beyond it.
fn oldest(candidates: &[Candidate], excess: u64, slack: u64) -> (HashSet<Oid>, u64) {
    let (mut doomed, mut freed) = (HashSet::new(), 0);
    for candidate in candidates {
        if freed >= excess && freed + candidate.frees > excess + slack {
            break;
        }
        freed += candidate.frees;
        doomed.insert(candidate.id);
    }
    (doomed, freed)
}
