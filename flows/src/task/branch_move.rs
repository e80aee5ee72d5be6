//! Moving a branch together with the index and files of the working tree that has it checked out.

use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::aside::Aside;
use super::operation::{Operation, State};
use super::record::Wip;
use super::retire::Departure;
use super::{Name, sync};
use crate::error::{Context, Error, Reason, Result};
use crate::git::{Git, RepoPath, Update, listed};
use crate::terminal::note;
use crate::workspace::Workspace;
use crate::{files, guard};

#[derive(Clone, Serialize, Deserialize)]
pub struct Move {
    pub task: Option<Name>,
    pub branch: String,
    /// `None` is a branch with no commit. If the two are equal, only files and the index change.
    pub from: Option<String>,
    pub to: Option<String>,
    pub update: Option<Update>,
    pub then: Then,
}

/// What is left to do once the branch has moved.
#[derive(Clone, Serialize, Deserialize)]
pub enum Then {
    Nothing,
    /// Records a WIP commit, which may conclude the merge that `sync` began.
    Wip {
        wip: Wip,
        ends_merge: bool,
    },
    /// Records the commit that stood for the base, and on a conflict begins to merge `merging`.
    Sync {
        base: String,
        merging: Option<String>,
    },
    Depart(Box<Departure>),
}

impl Move {
    /// Makes the whole move, or none of it. `why` goes into the reflog.
    pub fn make(self, here: &Workspace, command: &str, why: &str) -> Result<()> {
        let act = || {
            let mut git = here.repository()?;
            if let Some(update) = &self.update {
                update.begin()?;
                git = Git::at(&update.folder);
                // With the index locked, nobody can switch branches any more.
                if git.branch()?.as_ref() != Some(&self.branch) {
                    let message = format!("{} has just left its branch.", git.root().display());
                    return Err(Error::refused(Reason::Conflict, message + "\nTry again."));
                }
            }
            if self.from != self.to {
                git.move_branch(&self.branch, self.from.as_deref(), self.to.as_deref(), why)?;
            }
            Ok(State::Moved(self.clone()))
        };
        Operation::begin(here)?.attempt(command, State::Moving(self.clone()), act)
    }

    /// Whether the branch got there, even if someone has moved it on since.
    pub(super) fn has_happened(&self, here: &Workspace) -> Result<bool> {
        let git = here.repository()?;
        let tip = git.tip(&self.branch)?;
        if tip == self.from || tip == self.to {
            return Ok(tip != self.from);
        }
        let (Some(tip), Some(to)) = (&tip, &self.to) else {
            return Ok(false);
        };
        let log = git.reflog(&crate::git::branch_ref(&self.branch))?;
        let mut since = log
            .iter()
            .take_while(|it| Some(&it.id) != self.from.as_ref());
        let was_new =
            || (self.from.as_ref()).map_or(Ok(true), |it| git.is_ancestor(to, it).map(|old| !old));
        Ok(self.from != self.to
            && git.has_commit(to)?
            && (since.any(|entry| entry.id == *to) || was_new()? && git.is_ancestor(to, tip)?))
    }

    /// Whether no branch decided the matter, and the user has since taken the index back.
    pub(super) fn was_abandoned(&self) -> bool {
        self.from == self.to && self.update.as_ref().is_some_and(Update::was_unlocked)
    }

    pub(super) fn undo(&self) -> Result<()> {
        let edited = self.update.as_ref().map(Update::undo).transpose()?;
        let edited = listed(edited.unwrap_or_default());
        if !edited.is_empty() {
            note!("These were edited meanwhile, so they stay as they are:\n{edited}");
        }
        Ok(())
    }

    /// Gives the departure that is to follow, if the task has landed.
    pub(super) fn finish(&self, here: &Workspace) -> Result<Option<Departure>> {
        if let Some(update) = &self.update {
            let mut aside = Aside::new(&here.home, self.task.as_ref());
            let taken_back = update.finish(|file, path| {
                aside.take_copy(file, &RepoPath::new(&[b"replaced/", path.bytes()].concat()))
            })?;
            if !taken_back.is_empty()
                && let Some(to) = &self.to
                && Git::at(&update.folder)
                    .is_ancestor(to, "HEAD")
                    .unwrap_or(false)
            {
                let (to, paths) = (crate::git::short(to), listed(taken_back));
                note!("warning: a later commit took back what {to} changed in:\n{paths}");
            }
        }
        let tasks = here.tasks();
        let task = self.task.as_ref().map(|name| tasks.find(name));
        match (&self.then, task.transpose()?.flatten()) {
            (Then::Depart(departure), _) => return Ok(Some(*departure.clone())),
            (Then::Nothing, _) | (_, None) => {}
            (Then::Wip { wip, ends_merge }, Some(task)) => {
                if *ends_merge {
                    self.in_git_folder(|own| {
                        let remove = |name| files::if_there(fs::remove_file(own.join(name)));
                        sync::MERGE_FILES.into_iter().try_for_each(remove)
                    })?;
                }
                tasks.update(&task.name, |task| {
                    task.wips.retain(|earlier| earlier.id != wip.id);
                    task.wips.push(wip.clone());
                    if task.in_place() {
                        task.branch = Some(self.branch.clone());
                    }
                })?;
            }
            (Then::Sync { base, merging }, Some(task)) => {
                tasks.update(&task.name, |task| {
                    task.bases.insert(base.clone());
                    task.merging = merging.clone();
                })?;
                if let Some(merging) = merging {
                    self.in_git_folder(|own| sync::begin_merge(own, &task, merging))?;
                }
            }
        }
        Ok(None)
    }

    pub(super) fn relocate(&mut self, from: &Path, to: &Path) {
        if let Some(update) = self.update.as_mut().filter(|update| update.folder == from) {
            update.folder = to.into();
        }
        if let Then::Depart(departure) = &mut self.then {
            departure.task.relocate(from, to);
        }
    }

    /// Does nothing if the working tree has gone.
    fn in_git_folder(&self, write: impl FnOnce(&Path) -> std::io::Result<()>) -> Result<()> {
        let git = self.update.as_ref().map(|update| &update.folder);
        let git = git.and_then(|folder| crate::tree::GitDirs::of(folder));
        git.map_or(Ok(()), |git| write(&git.own).context(git.own.display()))
    }
}

impl Workspace {
    /// Git for the repository's refs and objects. It works after this tree's folder has gone.
    pub(super) fn repository(&self) -> Result<Git> {
        Ok(Git::in_git_folder(&guard::repository(&self.tree)?.common))
    }
}
