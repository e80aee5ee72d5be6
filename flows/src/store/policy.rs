//! The rules of retention for one command: how many checkpoints a tree keeps, and which are spared.

use git2::Oid;

use super::{Checkpoint, History};
use crate::settings::Settings;
use crate::tree::Tree;

#[derive(Clone, Copy)]
pub struct Policy<'a> {
    pub settings: &'a Settings,
    /// The id of the tree that the command was run in.
    pub current: &'a str,
    /// What the command has just rolled back to.
    pub target: Option<Oid>,
}

/// How much work a pass over the whole store does.
#[derive(Clone, Copy, PartialEq)]
pub enum Sweep {
    /// After a checkpoint: does no more work than the cap demands.
    Automatic,
    Full,
    /// Also reads every object, and drops the checkpoints that cannot be restored in full.
    Repair,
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
        } else if history.restoring_to == Some(one.serial) {
            Some("an unfinished rollback restores it")
        } else if !one.tasks.is_empty() {
            Some("an open task's first")
        } else if is_newest && history.has_task() {
            Some("an open task's newest")
        } else {
            one.before_rollback.then_some("taken before a rollback")
        }
    }

    /// A tree's own `belay.keep`. One that cannot be reached is not trimmed by count.
    pub(super) fn keep(&self, history: &History, sweep: Sweep) -> Option<usize> {
        if history.tree == self.current {
            return Some(self.settings.keep);
        }
        (sweep != Sweep::Automatic && history.checkpoints.len() > 1).then_some(())?;
        let tree = Tree::discover(history.root.as_path()).ok()?;
        (tree.id == history.tree).then_some(Settings::load(&tree).ok()?.keep)
    }
}
