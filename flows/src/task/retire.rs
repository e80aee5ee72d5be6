//! Ending a task: its worktree is moved, then judged, and only then deleted.
//!
//! One rename takes the worktree from its path, so no later command can mistake a half-removed
//! folder for the task's work. Only the files that are then seen to be in a commit are deleted.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::aside::{Aside, sweep_aside};
use super::record::Task;
use super::{base, handover, kept, leftovers, moved, submodule};
use crate::checkpoint::Checkpoints;
use crate::error::{Context, Error, Result};
use crate::git::{Git, RepoPath, branch_ref};
use crate::terminal::note;
use crate::tree::GitDirs;
use crate::workspace::Workspace;
use crate::{files, signals};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Why {
    Landed,
    Dropped,
    /// A `start` is being undone.
    NeverStarted,
    /// The worktree is to be made again, so the branch and the record stay.
    Reopening,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Departure {
    pub task: Task,
    why: Why,
    /// The tree of the files that are safe in a commit. With none, the whole folder is put aside.
    pub stored: Option<String>,
    /// Commits that are to be kept under a ref.
    pub to_keep: Vec<String>,
    /// Commits that need no ref, since their work is on the base.
    pub squashed: Vec<String>,
    /// The commit that they were squashed into.
    pub landed: Option<String>,
    /// Where the task's branch was when its commits were judged.
    judged_tip: Option<String>,
}

/// Refuses, before anything changes, a worktree that is not belay's to remove.
pub fn guard_removal(task: &Task) -> Result<()> {
    if task.in_place() {
        return Ok(());
    }
    let git = GitDirs::of(&task.folder).filter(|_| task.has_folder());
    if git.is_some_and(|git| git.own.join("locked").exists()) {
        let folder = task.folder.display();
        let advice = format!("Run `git worktree unlock {folder}`, then try again.");
        return Err(Error::failed(format!(
            "the task's worktree is locked\n{advice}"
        )));
    }
    moved::guard_newcomer(task)
}

impl Departure {
    pub fn new(task: &Task, why: Why) -> Self {
        Self {
            task: task.clone(),
            why,
            stored: None,
            to_keep: Vec::new(),
            squashed: Vec::new(),
            landed: None,
            judged_tip: None,
        }
    }

    pub fn ends_task(&self) -> bool {
        matches!(self.why, Why::Landed | Why::Dropped)
    }

    /// Where the worktree is while it is judged. No task's name begins with a dot, and at the same
    /// depth its submodules still find their git folders.
    fn moved_folder(&self) -> PathBuf {
        let name = format!(".leaving-{}", self.task.name.flat());
        self.task.folder.with_file_name(name)
    }

    /// Renames the worktree, and puts under refs the work that only its git folder holds.
    pub fn leave(&self, here: &Workspace) -> Result<Self> {
        let (task, folder) = (&self.task, self.moved_folder());
        if task.in_place() {
            return Ok(self.clone());
        }
        let git = here.repository()?;
        if let Some(base) = &task.branch {
            git.flush(&branch_ref(base), task.head.as_deref())?;
        }
        // After a kill, the user may have reset the base before this goes on.
        let is_lost = |landed: &&String| !git.holds(landed).unwrap_or(false);
        for commit in self
            .to_keep
            .iter()
            .chain(self.landed.iter().filter(is_lost))
        {
            // After weeks, git may have collected it. The files that it held then go aside.
            if git.has_commit(commit)? {
                kept::under_ref(&git, task, commit)?;
            }
        }
        if !folder.exists() {
            files::open_up(&task.folder);
            let renamed = files::if_there(fs::rename(&task.folder, &folder));
            renamed.context(format_args!("cannot move {}", task.folder.display()))?;
        }
        let (own, tip) = (
            GitDirs::registered(git.root(), &task.folder),
            git.tip(&task.name.branch())?,
        );
        let stored = self.stored.as_ref().map(|id| git.find_tree(id));
        let stored = stored.transpose()?.flatten();
        let mut settled = self.squashed.clone();
        if let Some(landed) = &self.landed
            && !git.has_commit(landed)?
        {
            settled.clear();
        }
        settled.extend(tip.clone().filter(|_| self.why == Why::Reopening));
        if let Some(own) = &own {
            let files = self.is_intact().then_some(&*folder);
            let stored = stored.as_deref().unwrap_or("HEAD");
            submodule::share_all(task, files, stored, own, git.root())?;
            kept::staged_versions(here, task, own, stored)?;
        }
        for commit in kept::stranded(&git, task, own.as_deref(), &settled)? {
            if !self
                .landed
                .as_ref()
                .is_some_and(|landed| git.adds_nothing(&commit, landed))
            {
                kept::under_ref(&git, task, &commit)?;
            }
        }
        if self.ends_task() {
            self.hand_on_children(here, &git)?;
        }
        Ok(Self {
            judged_tip: tip,
            stored,
            ..self.clone()
        })
    }

    /// Deletes what is stored and puts the rest aside. The branch and the record go last.
    pub fn clear(&self, here: &Workspace) -> Result<()> {
        let task = &self.task;
        if !task.in_place() {
            let git = here.repository()?;
            self.clear_files(here, git.root())?;
            let branch = task.name.branch();
            if self.why != Why::Reopening
                && self.judged_tip.is_some()
                && git.tip(&branch)? == self.judged_tip
                && let Err(error) = git.call(["branch", "-qD", &branch]).sheltered().run()
            {
                note!("The branch {branch} stays: {}", error.message());
            }
        }
        if self.why == Why::Reopening {
            return Ok(());
        }
        if task.pinned {
            let tree = task.tree();
            let unpinned =
                Checkpoints::of(&here.home, &tree, &here.settings).unpin(task.name.as_str());
            // A checkpoint that is kept for too long is no reason to hold up every other task.
            unpinned.unwrap_or_else(|error| note!("warning: {}", error.message()));
        }
        let tasks = here.tasks();
        let _turn = tasks.turn()?;
        handover::after_end(&tasks, task)?;
        tasks.remove(&task.name)
    }

    /// Whether the moved folder is still a worktree whose files can be judged.
    fn is_intact(&self) -> bool {
        self.stored.is_some() && self.moved_folder().join(".git").is_file()
    }

    fn clear_files(&self, here: &Workspace, common: &Path) -> Result<()> {
        let (task, folder) = (&self.task, self.moved_folder());
        let own = GitDirs::registered(common, &task.folder);
        let modules = own.as_ref().map(|own| own.join("modules"));
        let has_own_modules = modules.as_deref().is_some_and(submodule::hold_work);
        let mut aside = Aside::new(&here.home, Some(&task.name));
        let judged = match (&own, &self.stored) {
            (Some(own), Some(stored)) if self.is_intact() => {
                let spent_modules = modules.as_deref().filter(|_| !has_own_modules);
                Some(leftovers::delete_stored(
                    own,
                    &folder,
                    stored,
                    spent_modules,
                ))
            }
            _ => None,
        };
        match judged {
            Some(Ok(left)) => aside.take_worktree(&folder, left)?,
            Some(Err(error)) if signals::is_pending() => return Err(error),
            unjudged => {
                if let Some(Err(error)) = unjudged {
                    note!(
                        "warning: cannot tell which files are committed: {}",
                        error.message()
                    );
                }
                aside.take(&folder, &RepoPath::new(b"folder"))?;
            }
        }
        if let Some(modules) = modules.filter(|_| has_own_modules) {
            aside.take(&modules, &RepoPath::new(b".git/modules"))?;
        }
        GitDirs::forget_worktree(common, &task.folder)?;
        if here.settings.auto_prune {
            sweep_aside(&here.home, here.settings.retention())
                .unwrap_or_else(|error| note!("{error}"));
        }
        Ok(())
    }

    /// The tasks that were started from this one get its base. To them its commits are ones that the
    /// base has lost, so each still lands only its own work.
    fn hand_on_children(&self, here: &Workspace, git: &Git) -> Result<()> {
        let (parent, tasks) = (&self.task, here.tasks());
        let _turn = tasks.turn()?;
        let others = tasks.readable().into_iter();
        for mut child in others.filter(|task| !task.in_place() && task.name != parent.name) {
            let has_lost_checkout = child.checkout == parent.folder;
            let has_lost_base = child.branch == Some(parent.name.branch());
            if has_lost_checkout {
                (child.checkout, child.identity) =
                    (parent.checkout.clone(), parent.identity.clone());
            }
            if has_lost_base {
                child.bases = &base::positions(git, &child)? | &base::positions(git, parent)?;
                (child.branch, child.base_entry) =
                    (parent.branch.clone(), parent.base_entry.clone());
                let base = child.branch.as_deref().unwrap_or_default();
                note!("The task {} now lands on {base}.", child.name);
            }
            if has_lost_checkout || has_lost_base {
                tasks.save(&child)?;
            }
        }
        Ok(())
    }
}
