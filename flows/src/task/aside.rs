//! `$BELAY_HOME/aside`: files that a task's end would remove or replace, and that no commit holds.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::{Duration, SystemTime};

use regex::bytes::Regex;

use super::Name;
use crate::bytes::Bytes;
use crate::error::{Context, Result};
use crate::git::{Call, RepoPath, listed};
use crate::home::{Home, create_folder};
use crate::terminal::note;
use crate::{clock, durable, files};

/// How the names end that belay gives there and in `sessions`. The user may keep other things in
/// `$BELAY_HOME`.
static OURS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"-([0-9-]{10}T[0-9.]+Z|[0-9a-f]{16}\.json)$").expect("the tests compile it")
});

/// Names what it took when it is dropped, even after an error.
pub struct Aside {
    folder: PathBuf,
    taken: Vec<RepoPath>,
}

impl Aside {
    pub fn new(home: &Home, task: Option<&Name>) -> Self {
        let time = humantime::format_rfc3339_micros(SystemTime::now());
        let name = format!("{}-{time}", task.map_or("wip".into(), Name::flat)).replace(':', "");
        Self {
            folder: home.path().join("aside").join(name),
            taken: Vec::new(),
        }
    }

    /// Moves a file or folder here as `name`. One that is missing or an empty folder is left.
    pub fn take(&mut self, from: &Path, name: &RepoPath) -> Result<()> {
        if from.symlink_metadata().is_err() || fs::remove_dir(from).is_ok() {
            return Ok(());
        }
        move_to(from, &self.folder.join(name))?;
        self.taken.push(name.clone());
        Ok(())
    }

    /// Moves what is `left` of a worktree here, as a whole, so that a program that still works in it
    /// writes here too. It has to be the first thing taken.
    pub fn take_worktree(&mut self, from: &Path, left: Vec<RepoPath>) -> Result<()> {
        if fs::remove_dir(from).is_ok() {
            return Ok(());
        }
        move_to(from, &self.folder)?;
        self.taken = left;
        if self.taken.is_empty() {
            self.taken
                .push(RepoPath::new(b"files that were written meanwhile"));
        }
        Ok(())
    }

    /// Makes a file here as `name`, for `fill` to write.
    pub fn write(
        &mut self,
        name: &RepoPath,
        fill: impl FnOnce(&mut File) -> Result<()>,
    ) -> Result<()> {
        let to = self.folder.join(name);
        let file =
            create_folder(to.parent().unwrap_or(&self.folder)).and_then(|()| File::create(&to));
        fill(&mut file.context(to.display())?)?;
        durable::flush(&self.folder, [to.clone()]).context(to.display())?;
        self.taken.push(name.clone());
        Ok(())
    }

    /// The same for a file that has to stay where it is for now.
    pub fn take_copy(&mut self, from: &Path, name: &RepoPath) -> Result<()> {
        let to = self.folder.join(name);
        create_folder(to.parent().unwrap_or(&self.folder)).context(to.display())?;
        copy(from, &to).map(|()| self.taken.push(name.clone()))
    }
}

impl Drop for Aside {
    fn drop(&mut self) {
        if !self.taken.is_empty() {
            let (folder, names) = (self.folder.display(), listed(&self.taken));
            note!("No commit holds these, so they are kept in {folder}:\n{names}");
        }
    }
}

fn move_to(from: &Path, to: &Path) -> Result<()> {
    files::open_up(from);
    match create_folder(to.parent().unwrap_or(to)).and_then(|()| fs::rename(from, to)) {
        // A submodule's repository is on the project's file system, which may be another.
        Err(error) if error.kind() == io::ErrorKind::CrossesDevices => {
            copy(from, to)?;
            files::remove(from).context(format_args!("cannot remove {}", from.display()))
        }
        moved => moved.context(format_args!("cannot move {} aside", from.display())),
    }
}

/// The folders in `aside`, one for each time that files were put there.
pub fn list_aside(home: &Home) -> Vec<PathBuf> {
    let entries = fs::read_dir(home.path().join("aside"))
        .into_iter()
        .flatten()
        .flatten();
    let mut folders: Vec<_> = entries.map(|entry| entry.path()).collect();
    folders.retain(|folder| OURS.is_match(&Bytes::of(folder)));
    folders.sort();
    folders
}

/// Removes what was moved aside, and what hooks noted of sessions, longer ago than `retention`.
pub fn sweep_aside(home: &Home, retention: Duration) -> Result<()> {
    let folders = ["aside", "sessions"].map(|name| fs::read_dir(home.path().join(name)));
    for entry in folders.into_iter().flatten().flatten().flatten() {
        let (path, found) = (entry.path(), entry.metadata().ok());
        let age = found
            .and_then(|found| found.modified().ok())
            .map(clock::age);
        if age.is_some_and(|age| age > retention) && OURS.is_match(&Bytes::of(&path)) {
            let removed = files::remove(&path);
            removed.context(format_args!("cannot remove {}", path.display()))?;
        }
    }
    Ok(())
}

/// Copies a file or a folder, and flushes the copy to disk.
pub(super) fn copy(from: &Path, to: &Path) -> Result<()> {
    let copy = Call::new(Command::new("cp")).arg("-RPp");
    copy.arg(from).arg(to).run()?;
    let flushed = durable::flush(to.parent().unwrap_or(to), durable::files_in(to));
    flushed.context(format_args!("cannot flush {}", to.display()))
}
