//! Which checkpoints go: by count, by age, and oldest first until the store is under its cap.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::io;
use std::time::{Duration, SystemTime};

use super::cap::{Candidate, Weights};
use super::inventory::{Inventory, Marks};
use super::size_bound::SizeBound;
use super::{CACHES, Checkpoint, Git, History, Policy, Store, Sweep, list, measure, remove};
use crate::bytes::Bytes;
use crate::clock;

const SWEEP_EVERY: Duration = Duration::from_secs(24 * 60 * 60);

/// What a sweep did and found.
#[derive(Default)]
pub struct Swept {
    pub dropped: usize,
    pub size: u64,
    /// The id and root of each checkpoint that lacks some of its objects.
    pub damaged: Vec<(String, Bytes)>,
    /// What the cap cost each tree, by its root.
    pub for_cap: BTreeMap<Bytes, Loss>,
}

#[derive(Default)]
pub struct Loss {
    pub dropped: Vec<Checkpoint>,
    /// How many checkpoints the tree still has.
    pub left: usize,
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

        self.apply_cap(&mut histories, policy, sweep, &mut swept)?;
        if !swept.damaged.is_empty() {
            // They vouch for objects that are gone. Without them, the next checkpoint of each
            // tree stores its files again.
            self.drop_stat_caches()?;
        }
        self.save_size_bound(swept.size, clock::now())?;
        Ok(swept)
    }

    /// Gives back the space that nothing needs, and drops checkpoints until the cap is met or no
    /// more may go.
    fn apply_cap(
        &self,
        histories: &mut [History],
        policy: Policy,
        sweep: Sweep,
        swept: &mut Swept,
    ) -> io::Result<()> {
        let cap = policy.settings.max_size;
        let mut thorough = sweep != Sweep::Automatic;
        loop {
            let inventory = Inventory::take(self)?;
            let mut marks = Marks::new(&inventory, false);
            self.weigh(&mut marks, histories, policy, swept)?;
            let compacted = match self.compact(&inventory, |id| marks.contains(id), thorough) {
                // Dropping checkpoints may make the room that packing needs.
                Err(error) if error.kind() != io::ErrorKind::StorageFull => return Err(error),
                compacted => compacted,
            };
            swept.size = measure(&self.path);
            if swept.size <= cap {
                return compacted;
            }
            // Packing has changed what each checkpoint takes.
            let inventory = Inventory::take(self)?;
            let mut marks = Marks::new(&inventory, false);
            let weights = self.weigh(&mut marks, histories, policy, swept)?;
            let caches = measure(&self.path.join(CACHES));
            let choice = weights.choose(swept.size, cap, sweep == Sweep::Automatic);
            if choice.doomed.is_empty() && (thorough || !choice.meets_cap) {
                compacted?;
                if swept.size.saturating_sub(weights.waste + caches) <= cap {
                    self.drop_stat_caches()?;
                    swept.size = measure(&self.path);
                }
                return Ok(());
            }
            // Rewriting a large pack for a little waste is worth it only if that meets the cap.
            thorough |= choice.meets_cap;
            for history in histories.iter_mut() {
                let is_doomed = |one: &Checkpoint| choice.doomed.contains(&one.id);
                let doomed = history.checkpoints.iter().filter(|one| is_doomed(one));
                let doomed: Vec<_> = doomed.cloned().collect();
                if self.drop_checkpoints(history, is_doomed)? > 0 {
                    swept.dropped += doomed.len();
                    let loss = swept.for_cap.entry(history.root.clone()).or_default();
                    loss.dropped.extend(doomed);
                    loss.left = history.checkpoints.len();
                }
            }
        }
    }

    /// Drops by count and by age. The user's checkpoints and belay's own are counted apart.
    fn trim(&self, history: &mut History, policy: Policy, sweep: Sweep) -> io::Result<usize> {
        let keep = policy.keep(history, sweep).unwrap_or(usize::MAX);
        let mut doomed = HashSet::new();
        for automatic in [false, true] {
            let newest_first = history.checkpoints.iter().rev();
            let of_kind = newest_first.filter(|one| one.automatic == automatic);
            for (place, one) in of_kind.enumerate() {
                let is_old = place >= keep || one.has_expired(policy.settings.retention());
                if is_old && policy.spares(history, one).is_none() {
                    doomed.insert(one.id);
                }
            }
        }
        self.drop_checkpoints(history, |one| doomed.contains(&one.id))
    }

    /// Marks every object that is needed, and finds what each checkpoint takes. The most precious
    /// are marked first, so that a shared object is charged to the last checkpoint to go.
    fn weigh(
        &self,
        marks: &mut Marks,
        histories: &[History],
        policy: Policy,
        swept: &mut Swept,
    ) -> io::Result<Weights> {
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
        let (mut weights, mut charged) = (Weights::default(), HashSet::new());
        for (spared, one, history) in all {
            let before = marks.size;
            if !marks.mark(one.id)? {
                swept.damaged.push((one.short_id(), history.root.clone()));
            }
            let mut frees = marks.size - before + measure(&self.path.join(history.ref_name(one)));
            if charged.insert(&history.tree) {
                frees += self.bookkeeping_size(&history.tree);
            }
            let (id, tree) = (one.id, history.tree.clone());
            if spared {
                *weights.spared.entry(tree).or_default() += frees;
            } else {
                weights.candidates.push(Candidate { id, tree, frees });
            }
        }
        weights.candidates.reverse();
        weights.waste = marks.packed_waste();
        Ok(weights)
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
