//! `$BELAY_HOME/aside`: files that a task's end would remove or replace, and that no commit holds.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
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
use crate::{clock, durable};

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
    pub fn new(home: &Home, task: &Name) -> Self {
        let time = humantime::format_rfc3339_micros(SystemTime::now());
        let name = format!("{}-{time}", task.flat()).replace(':', "");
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
        open_up(from);
        let to = self.folder.join(name);
        let parent = create_folder(to.parent().unwrap_or(&self.folder));
        match parent.and_then(|()| fs::rename(from, &to)) {
            // A submodule's repository is on the project's file system, which may be another.
            Err(error) if error.kind() == io::ErrorKind::CrossesDevices => {
                copy(from, &to)?;
                remove(from).context(format_args!("cannot remove {}", from.display()))?;
            }
            moved => moved.context(format_args!("cannot move {} aside", from.display()))?,
        }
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

/// Removes what was moved aside, and what hooks noted of sessions, longer ago than `retention`.
pub fn sweep_aside(home: &Home, retention: Duration) -> Result<()> {
    let folders = ["aside", "sessions"].map(|name| fs::read_dir(home.path().join(name)));
    for entry in folders.into_iter().flatten().flatten().flatten() {
        let (path, found) = (entry.path(), entry.metadata().ok());
        let age = found
            .and_then(|found| found.modified().ok())
            .map(clock::age);
        if age.is_some_and(|age| age > retention) && OURS.is_match(&Bytes::of(&path)) {
            let removed = remove(&path);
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

/// A read-only folder, as in a Go module cache, can be neither moved nor emptied.
pub(super) fn open_up(path: &Path) {
    if let Some(folder) = path.symlink_metadata().ok().filter(fs::Metadata::is_dir) {
        let mode = folder.permissions().mode() | 0o700;
        let _ = fs::set_permissions(path, Permissions::from_mode(mode));
    }
}

fn remove(path: &Path) -> io::Result<()> {
    if !path.symlink_metadata()?.is_dir() {
        return fs::remove_file(path);
    }
    open_up(path);
    fs::read_dir(path)?.try_for_each(|entry| remove(&entry?.path()))?;
    fs::remove_dir(path)
}
