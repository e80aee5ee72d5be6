//! Choosing the checkpoints that go so that the store meets its cap.
//!
//! The oldest go first, but none goes in vain. A checkpoint that could never fit goes before any
//! other. A tree whose spared checkpoints exceed the cap is set apart, so that the other trees
//! share a cap's worth among themselves.

use std::collections::{BTreeMap, HashSet};

use git2::Oid;

/// What the checkpoints take on disk. An object that several share is charged to the last to go.
#[derive(Default)]
pub struct Weights {
    /// Oldest first.
    pub candidates: Vec<Candidate>,
    /// The bytes of each tree's spared checkpoints, by the tree's id.
    pub spared: BTreeMap<String, u64>,
    /// The bytes of packed objects that no checkpoint needs.
    pub waste: u64,
}

/// A checkpoint that the cap may take.
pub struct Candidate {
    pub id: Oid,
    pub tree: String,
    /// What dropping it frees once every older one is gone.
    pub frees: u64,
}

pub struct Choice {
    pub doomed: HashSet<Oid>,
    /// Whether the store meets the cap once these, and the waste, are gone.
    pub meets_cap: bool,
}

impl Weights {
    /// Chooses what to drop next from a store of `size` bytes. Weigh it again afterwards, since
    /// the objects that the dropped checkpoints shared are then charged to others. With `roomy`,
    /// up to a tenth more goes, so that a full store is not swept after every checkpoint.
    pub fn choose(&self, size: u64, cap: u64, roomy: bool) -> Choice {
        let needed = size.saturating_sub(self.waste);
        let droppable: u64 = self.candidates.iter().map(|one| one.frees).sum();
        let floor = needed.saturating_sub(droppable);
        let (oversize, set_apart) = self.oversize_trees(floor, cap);
        let room = cap.saturating_sub(floor.saturating_sub(set_apart));

        let hopeless = |one: &&Candidate| one.frees > room || oversize.contains(&*one.tree);
        let mut doomed: Vec<_> = self.candidates.iter().filter(hopeless).collect();
        if doomed.is_empty() {
            let slack = if roomy { cap.min(droppable) / 10 } else { 0 };
            let excess = droppable.saturating_sub(room);
            if excess > 0 || oversize.is_empty() {
                doomed = self.oldest(excess, slack);
            }
        }
        let freed: u64 = doomed.iter().map(|one| one.frees).sum();
        Choice {
            doomed: doomed.iter().map(|one| one.id).collect(),
            meets_cap: needed.saturating_sub(freed) <= cap,
        }
    }

    /// The fewest trees whose spared checkpoints must be left out of `floor` for it to fit in the
    /// cap, and the bytes that they take.
    fn oversize_trees(&self, floor: u64, cap: u64) -> (HashSet<&str>, u64) {
        let mut heaviest_last: Vec<_> = self.spared.iter().collect();
        heaviest_last.sort_by_key(|(_, bytes)| **bytes);
        let (mut trees, mut set_apart) = (HashSet::new(), 0);
        while floor.saturating_sub(set_apart) > cap
            && let Some((tree, bytes)) = heaviest_last.pop()
        {
            trees.insert(tree.as_str());
            set_apart += bytes;
        }
        (trees, set_apart)
    }

    /// The oldest candidates that free `excess`, and any more that fit within `slack` beyond it.
    fn oldest(&self, excess: u64, slack: u64) -> Vec<&Candidate> {
        let mut freed = 0;
        let goes = |one: &&Candidate| {
            let is_needed = freed < excess;
            freed += one.frees;
            is_needed || freed <= excess + slack
        };
        self.candidates.iter().take_while(goes).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The places of the candidates that go first under a cap of 100.
    fn doomed(spared: &[(&str, u64)], candidates: &[(&str, u64)]) -> Vec<u8> {
        let candidate = |(place, &(tree, frees)): (u8, &(&str, u64))| Candidate {
            id: Oid::from_bytes(&[place; 20]).unwrap(),
            tree: tree.into(),
            frees,
        };
        let weights = Weights {
            candidates: (0..).zip(candidates).map(candidate).collect(),
            spared: spared.iter().map(|&(tree, n)| (tree.into(), n)).collect(),
            waste: 0,
        };
        let size = spared.iter().chain(candidates).map(|(_, n)| n).sum();
        let doomed = weights.choose(size, 100, false).doomed;
        let mut places: Vec<_> = doomed.iter().map(|id| id.as_bytes()[0]).collect();
        places.sort();
        places
    }

    #[test]
    fn the_oldest_go_first() {
        assert_eq!(
            doomed(&[("a", 50)], &[("b", 30), ("a", 30), ("c", 20)]),
            [0]
        );
    }

    #[test]
    fn what_could_never_fit_goes_before_what_is_older() {
        assert_eq!(doomed(&[("a", 10)], &[("b", 5), ("big", 95)]), [1]);
    }

    #[test]
    fn an_oversize_tree_leaves_the_others_a_cap() {
        let spared = [("big", 500), ("a", 10)];
        assert_eq!(doomed(&spared, &[("a", 40), ("big", 1), ("b", 40)]), [1]);
        assert!(doomed(&spared, &[("a", 40), ("b", 50)]).is_empty());
        assert_eq!(doomed(&spared, &[("a", 40), ("b", 51)]), [0]);
    }
}
