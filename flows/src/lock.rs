//! One task per working tree.
//!
//! The operating system holds the lock, on a descriptor that no child inherits. So there is no
//! process id to trust and no stale lock to break: it is free the moment its holder is gone.

use std::fs::{File, TryLockError};
use std::io::{self, Write};
use std::path::PathBuf;

use crate::error::{Context, Error, Reason, Result};
use crate::home::Home;
use crate::tree::Tree;

const FOLDER: &str = "locks";
/// A working tree has three files there: the lock, the holder's name, and the keeper's lock.
const LOCK: &str = "lock";
const SIGN: &str = "holder";
const KEEPER: &str = "keeper";

/// Held until it is dropped.
pub struct Lock {
    file: File,
}

impl Lock {
    /// Takes a working tree for a task, or refuses with the holder's name.
    pub fn take(home: &Home, tree: &Tree, task: &str) -> Result<Self> {
        let mut sign = Self::wait(home, &name(tree, SIGN))?.file;
        let (file, path) = create(home, &name(tree, LOCK))?;
        if let Some(holder) = attempt(&file, &sign).context(path.display())? {
            let root = tree.root.display();
            let advice =
                "Wait for it to end, or use `belay start NAME` for a worktree of your own.";
            let message = format!("The task {holder} holds {root}.\n{advice}");
            return Err(Error::refused(Reason::Locked, message));
        }
        // If the last holder was killed a moment ago, its command is still being ended.
        Self::for_keeper(home, tree)?;
        let signed = sign.set_len(0).and_then(|()| write!(sign, "{task}"));
        signed.context("cannot record the lock's holder")?;
        Ok(Self { file })
    }

    /// Held by a command's keeper until it has cleared up.
    pub fn for_keeper(home: &Home, tree: &Tree) -> Result<Self> {
        Self::wait(home, &name(tree, KEEPER))
    }

    /// Waits for its turn at something that belay itself does, such as landing.
    pub fn wait(home: &Home, name: &str) -> Result<Self> {
        let (file, path) = create(home, name)?;
        file.lock().context(path.display())?;
        Ok(Self { file })
    }
}

/// The task that holds a working tree now. Asking writes nothing.
pub fn holder(home: &Home, tree: &Tree) -> Result<Option<String>> {
    let folder = home.path().join(FOLDER);
    let open = |part| {
        let path = folder.join(name(tree, part));
        // On NFS, only a file that is open for writing can be locked.
        let writable = File::options().read(true).write(true).open(&path);
        writable.or_else(|_| File::open(&path))
    };
    let look = || {
        let sign = open(SIGN)?;
        sign.lock()?;
        let holder = attempt(&open(LOCK)?, &sign)?;
        if holder.is_none() {
            open(KEEPER)?.lock()?;
        }
        Ok::<_, io::Error>(holder)
    };
    match look() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        holder => holder.context(folder.display()),
    }
}

/// Takes `lock`, or gives its holder's name. The caller holds `sign`, the file with that name, so
/// nobody reads the name of an earlier holder, and nobody is refused because another only looked.
fn attempt(lock: &File, sign: &File) -> io::Result<Option<String>> {
    match lock.try_lock() {
        Ok(()) => Ok(None),
        Err(TryLockError::WouldBlock) => io::read_to_string(sign).map(Some),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

fn name(tree: &Tree, part: &str) -> String {
    format!("{}.{part}", tree.id)
}

fn create(home: &Home, name: &str) -> Result<(File, PathBuf)> {
    let path = home.folder(FOLDER)?.join(name);
    let mut options = File::options();
    let options = options.read(true).write(true).create(true).truncate(false);
    Ok((options.open(&path).context(path.display())?, path))
}
