//! One working tree's checkpoints: taking, comparing and restoring them.

mod attributes;
mod cache;
mod coverage;
mod disk;
mod head;
mod ignore;
mod listing;
mod manifest;
mod patch;
mod plan;
mod restore;
mod rollback;
mod scan;
mod selection;
mod session;
mod snapshot;
mod tracked;
mod unfinished;

pub use self::plan::{Change, Item};
pub use self::rollback::Preview;
use self::selection::RestoreOverlap;
pub use self::selection::Selection;
use self::session::{Label, Session};
use crate::error::{Error, Result};
use crate::home::{Home, path_variable};
use crate::settings::Settings;
use crate::store::{Checkpoint, History, Policy};
use crate::tree::Tree;

/// The checkpoints of one working tree. Each call waits for the store's lock and frees it before
/// it returns.
pub struct Checkpoints<'a> {
    home: &'a Home,
    tree: &'a Tree,
    settings: &'a Settings,
}

pub struct Taken {
    /// The checkpoint that holds the present state.
    pub id: String,
    /// False if nothing had changed.
    pub created: bool,
}

impl<'a> Checkpoints<'a> {
    pub fn of(home: &'a Home, tree: &'a Tree, settings: &'a Settings) -> Self {
        Self {
            home,
            tree,
            settings,
        }
    }

    /// Takes a checkpoint on belay's own account and applies retention. Warnings go to standard
    /// error.
    pub fn take(&self, message: &str) -> Result<Taken> {
        self.take_and(Label::Automatic(message), |_| {})
    }

    /// Takes a checkpoint that the user asked for, which belay's own never push out by count.
    pub fn take_by_hand(&self, message: Option<&str>) -> Result<Taken> {
        self.take_and(Label::ByHand(message), |_| {})
    }

    /// Starts the history of a new worktree whose path an ended task had before. That task's
    /// checkpoints lose their numbers, and can still be restored by id.
    pub fn begin_anew(&self) -> Result<()> {
        let Session {
            store, mut history, ..
        } = self.open()?;
        self.journal().close()?;
        if history.checkpoints.is_empty() {
            return Ok(());
        }
        for checkpoint in &mut history.checkpoints {
            checkpoint.of_ended_task = true;
        }
        store.save(&history).map_err(store.cannot("write to"))
    }

    /// Takes a checkpoint that retention spares, with the tree's newest, until `unpin`.
    pub fn take_pinned(&self, message: &str, task: &str) -> Result<Taken> {
        self.take_and(Label::Automatic(message), |history| {
            let mut pins = history.checkpoints.iter().flat_map(|one| &one.tasks);
            if !pins.any(|pin| pin == task)
                && let Some(newest) = history.checkpoints.last_mut()
            {
                newest.tasks.push(task.into());
            }
        })
    }

    pub fn unpin(&self, task: &str) -> Result<()> {
        let Session {
            store, mut history, ..
        } = self.open()?;
        for checkpoint in &mut history.checkpoints {
            checkpoint.tasks.retain(|pin| pin != task);
        }
        history.older_tasks.retain(|pin| pin != task);
        store.save(&history).map_err(store.cannot("write to"))
    }

    pub fn policy(&self) -> Policy<'a> {
        Policy {
            settings: self.settings,
            current: &self.tree.id,
            target: None,
        }
    }

    /// Lists the checkpoints, newest first.
    pub fn list(&self) -> Result<Vec<Checkpoint>> {
        Ok(self.open()?.history.checkpoints.into_iter().rev().collect())
    }

    fn take_and(&self, label: Label, pin: impl FnOnce(&mut History)) -> Result<Taken> {
        self.refuse_unbounded()?;
        self.finish_rollback()?;
        let mut session = self.open()?;
        let bound = session.begin()?;
        let (batch, cache) = (session.batch()?, session.stat_cache());
        let cache = session.valid_part(&cache);
        let present = self.scan(Some(&batch), cache, RestoreOverlap::None);
        let taken = present.and_then(|present| session.record(batch, &present, cache, label, pin));
        let (checkpoint, created) = taken.inspect_err(|_| session.abandon())?;
        session.finish(bound);
        let id = checkpoint.short_id();
        Ok(Taken { id, created })
    }

    fn refuse_unbounded(&self) -> Result<()> {
        let root = &self.tree.root;
        let home = path_variable("HOME").and_then(|home| home.canonicalize().ok());
        let what = if root.parent().is_none() {
            "the whole file system"
        } else if home.as_ref() == Some(root) {
            "your whole home folder"
        } else if root == self.home.path() || root.starts_with(self.home.path().join("store")) {
            "belay's own store"
        } else {
            return Ok(());
        };
        Err(Error::failed(format!(
            "a checkpoint of {} would hold {what}\n\
             Go to a project's folder, and run `git init` there if it has no repository of its own.",
            root.display()
        )))
    }
}
