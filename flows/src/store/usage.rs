//! How large the store is, and what makes it so.

use std::cmp::Reverse;
use std::io;

use bytesize::ByteSize;
use serde::Serialize;

use super::inventory::{Inventory, Marks};
use super::retention::{Loss, Swept};
use super::{Policy, Store, measure};
use crate::terminal::{count, note};

const MOST_NAMED: usize = 5;

#[derive(Serialize)]
pub struct Usage {
    pub size: u64,
    /// Largest first.
    pub projects: Vec<Project>,
    /// Why the store is over its cap, if it is, and what to do.
    pub over_cap: Option<String>,
}

#[derive(Serialize)]
pub struct Project {
    pub path: String,
    pub checkpoints: usize,
    /// Content that projects share counts for each of them.
    pub size: u64,
}

impl Swept {
    /// Says what the sweep dropped for the cap, and what it could not put right.
    pub fn report(&self, store: &Store, policy: Policy) -> io::Result<()> {
        let cap = ByteSize(policy.settings.max_size);
        for (root, Loss { dropped, left }) in &self.for_cap {
            let all = count(dropped.len(), "checkpoint");
            note!("note: for the cap of {cap}, dropped {all} of {root}, which has {left} left");
            for one in dropped.iter().filter(|one| !one.automatic) {
                note!("  {}  {}", one.short_id(), one.subject());
            }
        }
        if self.size > policy.settings.max_size {
            note!("warning: {}", store.why_cap_is_unmet(self.size, policy)?);
        }
        for (id, root) in &self.damaged {
            note!("warning: the store has lost part of checkpoint {id} of {root}");
        }
        if !self.damaged.is_empty() {
            note!(
                "`belay checkpoint` there stores again the files that still exist.\n\
                 `belay prune --repair` then drops the checkpoints that remain damaged."
            );
        }
        Ok(())
    }
}

impl Store {
    pub fn size(&self) -> u64 {
        measure(&self.path)
    }

    pub fn usage(&self, policy: Policy) -> io::Result<Usage> {
        let histories = self.histories()?;
        let inventory = Inventory::take(self)?;
        let mut projects = Vec::new();
        let mut spared = Marks::new(&inventory, false);
        for history in &histories {
            let mut marks = Marks::new(&inventory, false);
            for checkpoint in &history.checkpoints {
                marks.mark(checkpoint.id)?;
                if policy.spares(history, checkpoint).is_some() {
                    spared.mark(checkpoint.id)?;
                }
            }
            projects.push(Project {
                path: history.root.to_string(),
                checkpoints: history.checkpoints.len(),
                size: marks.size + self.bookkeeping_size(&history.tree),
            });
        }
        projects.sort_by_key(|project| Reverse(project.size));

        let (size, cap) = (self.size(), policy.settings.max_size);
        let over_cap = if size <= cap {
            None
        } else if spared.size > cap {
            Some(self.why_cap_is_unmet(size, policy)?)
        } else {
            let cause = if policy.settings.auto_prune {
                "it has not been pruned from here since it passed the cap"
            } else {
                "belay.autoPrune is off"
            };
            let over = over(size, cap);
            Some(format!("{over}: {cause}.\nRun `belay prune`."))
        };
        Ok(Usage {
            size,
            projects,
            over_cap,
        })
    }

    /// Explains why pruning cannot bring the store under its cap.
    fn why_cap_is_unmet(&self, size: u64, policy: Policy) -> io::Result<String> {
        let mut kept = Vec::new();
        for history in &self.histories()? {
            for one in history.checkpoints.iter().rev() {
                let line = |why| format!("\n  {} of {}: {why}", one.short_id(), history.root);
                kept.extend(policy.spares(history, one).map(line));
            }
        }
        let cause = match kept.len() {
            0 => "even an empty store takes more.".into(),
            all => {
                let named = kept[..all.min(MOST_NAMED)].concat();
                let all = count(all, "checkpoint");
                format!("it keeps {all} that may be the only copy of some work.{named}")
            }
        };
        Ok(format!(
            "{}, and pruning cannot meet it: {cause}\n\
             Ignore large files, or raise the cap with `git config --global belay.maxSize`.",
            over(size, policy.settings.max_size)
        ))
    }
}

fn over(size: u64, cap: u64) -> String {
    let (size, cap) = (ByteSize(size), ByteSize(cap));
    format!("the store takes {size}, over the cap of {cap}")
}
