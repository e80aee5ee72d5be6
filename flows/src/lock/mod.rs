//! One task per working tree.
//!
//! The operating system holds the lock, on a descriptor that no child inherits. So there is no
//! process id to trust and no stale lock to break: it is free the moment its holder is gone.

use std::fs::{File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::error::{Context, Error, Reason, Result};
use crate::home::Home;
use crate::tree::Tree;

/// Held until it is dropped.
pub struct Lock {
    file: File,
}

impl Lock {
    /// Takes a working tree for a task, or refuses with the holder's name.
    pub fn take(home: &Home, tree: &Tree, task: &str) -> Result<Self> {
        let mut sign = Self::wait(home, &format!("{}.holder", tree.id))?.file;
        let lock = attempt(home, tree, &sign)?.map_err(|holder| {
            let root = tree.root.display();
            let advice =
                "Wait for it to end, or use `belay start NAME` for a worktree of your own.";
            let message = format!("The task {holder} holds {root}.\n{advice}");
            Error::refused(Reason::Locked, message)
        })?;
        let signed = sign.set_len(0).and_then(|()| write!(sign, "{task}"));
        signed.context("cannot record the lock's holder")?;
        Ok(lock)
    }

    /// Held by a command's keeper until it has cleared up.
    pub fn for_keeper(home: &Home, tree: &Tree) -> Result<Self> {
        Self::wait(home, &format!("{}.keeper", tree.id))
    }

    /// Waits for its turn at something that belay itself does, such as landing.
    pub fn wait(home: &Home, name: &str) -> Result<Self> {
        let path = path(home, name)?;
        let file = open(&path)?;
        file.lock().context(path.display())?;
        Ok(Self { file })
    }
}

/// The task that holds a working tree now.
pub fn holder(home: &Home, tree: &Tree) -> Result<Option<String>> {
    let sign = Lock::wait(home, &format!("{}.holder", tree.id))?;
    let holder = attempt(home, tree, &sign.file)?.err();
    Ok(holder)
}

/// The lock, or its holder's name. The caller holds `sign`, the file with that name, so nobody
/// reads the name of an earlier holder, and nobody is refused because another only looked.
fn attempt(home: &Home, tree: &Tree, sign: &File) -> Result<std::result::Result<Lock, String>> {
    let path = path(home, &format!("{}.lock", tree.id))?;
    let file = open(&path)?;
    match file.try_lock() {
        // If the last holder was killed a moment ago, its command is still being ended.
        Ok(()) => return Lock::for_keeper(home, tree).map(|_| Ok(Lock { file })),
        Err(TryLockError::WouldBlock) => io::read_to_string(sign).map(Err),
        Err(TryLockError::Error(error)) => Err(error),
    }
    .context(path.display())
}

fn path(home: &Home, name: &str) -> Result<PathBuf> {
    Ok(home.folder("locks")?.join(name))
}

fn open(path: &Path) -> Result<File> {
    let mut options = File::options();
    let options = options.read(true).write(true).create(true).truncate(false);
    options.open(path).context(path.display())
}
