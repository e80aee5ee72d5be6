//! What belay remembers of each open task: `$BELAY_HOME/tasks/REPOSITORY/NAME.json`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::moved::Identity;
use super::{ChangeOwnership, Name};
use crate::error::{Context, Error, Reason, Result};
use crate::git::{ReflogEntry, RepoPath};
use crate::home::Home;
use crate::lock::{self, Lock};
use crate::tree::{GitDirs, Tree, path_id};
use crate::workspace::Workspace;
use crate::{durable, files, json_file};

#[derive(Clone, Serialize, Deserialize)]
pub struct Task {
    pub name: Name,
    /// The working tree in which it was started.
    pub checkout: PathBuf,
    /// The working tree in which its work is done.
    pub folder: PathBuf,
    /// That of `checkout`, where the file system gives one.
    #[serde(default)]
    pub identity: Option<Identity>,
    /// Where it lands.
    pub branch: Option<String>,
    /// HEAD when it was started.
    pub head: Option<String>,
    /// The newest entry in the base's reflog at that time.
    #[serde(default)]
    pub base_entry: Option<ReflogEntry>,
    /// More commits that have been its base: those that `sync` merged, and an ended parent task's.
    #[serde(default)]
    pub bases: BTreeSet<String>,
    /// The commit that the last `sync` began to merge, if it met a conflict.
    #[serde(default)]
    pub merging: Option<String>,
    pub ledger: ChangeOwnership,
    /// Another task has started or run in its folder since, so what changes now is not its work.
    #[serde(default)]
    pub displaced: bool,
    /// What a `wip` found staged by the user, with the blob that HEAD had. It stays theirs when it
    /// is unstaged, as it is by a rebase with `--autostash`.
    #[serde(default)]
    pub left_staged: BTreeMap<RepoPath, Option<String>>,
    pub wips: Vec<Wip>,
    /// When it last started or ran.
    pub active: SystemTime,
    /// A run began and has not reported its end. With the lock free, it was killed.
    pub running: bool,
    pub interrupted: bool,
    /// Whether it has a first checkpoint, which retention spares.
    pub pinned: bool,
    /// Its worktree is new, and the commands that prepare one have yet to succeed there.
    #[serde(default)]
    pub needs_setup: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Wip {
    pub id: String,
    /// Its author's time and its subject, by which it is still known after a rebase.
    pub stamp: String,
}

impl Wip {
    pub const FORMAT: &str = "%H %at %s";

    pub fn parse(line: &str) -> Self {
        let (id, stamp) = line.split_once(' ').unwrap_or_default();
        let (id, stamp) = (id.into(), stamp.into());
        Self { id, stamp }
    }
}

impl Task {
    pub fn in_place(&self) -> bool {
        self.folder == self.checkout
    }

    /// Whether its folder is still a place to work in.
    pub fn has_folder(&self) -> bool {
        match self.in_place() {
            true => self.folder.is_dir(),
            // To git, a worktree that never got its index is one in which every file was deleted.
            false => GitDirs::of(&self.folder).is_some_and(|git| git.own.join("index").exists()),
        }
    }

    /// Notes that the working tree at `from` is now at `to`.
    pub fn relocate(&mut self, from: &Path, to: &Path) {
        for path in [&mut self.checkout, &mut self.folder] {
            if path == from {
                *path = to.into();
            }
        }
    }

    /// Enough of its tree to name it, even after its folder has gone.
    pub fn tree(&self) -> Tree {
        Tree {
            id: path_id(&self.folder),
            root: self.folder.clone(),
            git: None,
        }
    }

    pub fn workspace(&self) -> Result<Workspace> {
        if !self.has_folder() {
            let (name, folder) = (&self.name, self.folder.display());
            return Err(Error::failed(format!(
                "the folder of the task {name}, {folder}, is gone or is no longer a worktree\n\
                 If its project was moved, run `belay status` there. Otherwise\n\
                 `belay start {name}` makes a worktree again, and `belay drop {name}` ends the task."
            )));
        }
        let workspace = Workspace::at(&self.folder)?;
        workspace
            .checkpoints()
            .finish_rollback()
            .map(|()| workspace)
    }

    /// `live` says whether one of its runs holds the lock now.
    pub fn was_interrupted(&self, live: bool) -> bool {
        self.interrupted || self.running && !live
    }

    pub fn guard_interrupted(&self, live: bool) -> Result<()> {
        if !self.was_interrupted(live) {
            return Ok(());
        }
        let message = format!(
            "The last run of {} was killed or timed out, so its work may be half done.\n\
             Run it again, or look it over and use `belay wip --resume` or `belay land --resume`.",
            self.name
        );
        Err(Error::refused(Reason::Interrupted, message))
    }
}

/// One repository's tasks, whichever of its worktrees asks.
pub struct Tasks<'a> {
    home: &'a Home,
    pub id: String,
}

impl<'a> Tasks<'a> {
    pub fn of(home: &'a Home, tree: &Tree) -> Self {
        // A plain folder keeps its tasks through `git init`.
        let common = tree.git.as_ref().map(|git| git.common.clone());
        let id = path_id(&common.unwrap_or_else(|| tree.root.join(".git")));
        Self { home, id }
    }

    pub fn of_every_repository(home: &'a Home) -> Vec<Self> {
        let folders = fs::read_dir(home.path().join("tasks")).into_iter();
        let ids = (folders.flatten().flatten()).flat_map(|one| one.file_name().into_string());
        ids.map(|id| Self { home, id }).collect()
    }

    fn folder(&self) -> PathBuf {
        self.home.path().join("tasks").join(&self.id)
    }

    fn file(&self, name: &Name) -> PathBuf {
        self.folder().join(format!("{}.json", name.flat()))
    }

    /// Held around any change of a record.
    pub fn turn(&self) -> Result<Lock> {
        Lock::wait(self.home, &format!("{}.tasks", self.id))
    }

    pub fn find(&self, name: &Name) -> Result<Option<Task>> {
        json_file::load(&self.file(name))
    }

    pub fn get(&self, name: &Name) -> Result<Task> {
        self.find(name)?.ok_or_else(|| {
            let advice = "`belay status` lists the open ones.";
            Error::failed(format!("this repository has no task {name}\n{advice}"))
        })
    }

    /// The one that last started or ran comes last.
    pub fn all(&self) -> Result<Vec<Task>> {
        let mut tasks = self.records().collect::<Result<Vec<_>>>()?;
        tasks.sort_by_key(|task| task.active);
        Ok(tasks)
    }

    /// The same, for work that another task's damaged record must not hold up.
    pub fn readable(&self) -> Vec<Task> {
        let mut tasks: Vec<_> = self.records().flatten().collect();
        tasks.sort_by_key(|task| task.active);
        tasks
    }

    fn records(&self) -> impl Iterator<Item = Result<Task>> {
        let entries = fs::read_dir(self.folder()).into_iter().flatten().flatten();
        let files = entries.map(|entry| entry.path());
        let files = files.filter(|file| file.extension().is_some_and(|end| end == "json"));
        files.filter_map(|file| json_file::load(&file).transpose())
    }

    /// The task that is at work in a tree, and whether it holds the lock.
    pub fn current(&self, tree: &Tree) -> Result<Option<(Task, bool)>> {
        let holder = lock::holder(self.home, tree)?;
        let here = self.all()?.into_iter();
        let here = here.filter(|task| task.folder == tree.root).map(|task| {
            let live = holder.as_deref() == Some(task.name.as_str());
            (task, live)
        });
        Ok(here.max_by_key(|(_, live)| *live))
    }

    pub fn save(&self, task: &Task) -> Result<()> {
        self.home.folder("tasks")?;
        json_file::save(&self.file(&task.name), task)?;
        durable::sync(&self.folder()).context(self.folder().display())
    }

    pub fn update(&self, name: &Name, change: impl FnOnce(&mut Task)) -> Result<()> {
        let _turn = self.turn()?;
        let mut task = self.get(name)?;
        change(&mut task);
        self.save(&task)
    }

    pub fn remove(&self, name: &Name) -> Result<()> {
        let file = self.file(name);
        let removed = files::if_there(fs::remove_file(&file));
        removed
            .and_then(|()| durable::sync(&self.folder()))
            .context(file.display())
    }
}
