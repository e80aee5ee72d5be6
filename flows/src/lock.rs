//! One task per working tree.
//!
//! The operating system holds the lock, on a descriptor that no child inherits. So there is no
//! process id to trust and no stale lock to break: it is free the moment its holder is gone.

use std::fs::{File, TryLockError};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Mutex, MutexGuard};

use crate::error::{Context, Error, Reason, Result};
use crate::home::Home;
use crate::tree::Tree;

const FOLDER: &str = "locks";
/// A working tree has three files there: the lock, the holder's name, and the keeper's lock.
const LOCK: &str = "lock";
const SIGN: &str = "holder";
const KEEPER: &str = "keeper";

/// Tells a belay that a hook or a check starts which locks the belays above it hold.
const HELD_ABOVE: &str = "BELAY_LOCKS";

/// The names of the locks that this process holds.
static HELD: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// Held until it is dropped.
pub struct Lock {
    file: File,
    name: String,
}

impl Lock {
    /// Takes a working tree for a task, or refuses with the holder's name.
    pub fn take(home: &Home, tree: &Tree, task: &str) -> Result<Self> {
        let turn = Self::wait(home, &name(tree, SIGN))?;
        let mut sign = &turn.file;
        let (file, path) = create(home, &name(tree, LOCK))?;
        if let Some(holder) = attempt(&file, sign).context(path.display())? {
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
        Ok(Self::held(file, &name(tree, LOCK)))
    }

    /// Held by a command's keeper until it has cleared up.
    pub fn for_keeper(home: &Home, tree: &Tree) -> Result<Self> {
        Self::wait(home, &name(tree, KEEPER))
    }

    /// Waits for its turn at something that belay itself does, such as landing. Refuses if the
    /// holder is the belay that started this one, which would never let go.
    pub fn wait(home: &Home, name: &str) -> Result<Self> {
        if held_above().iter().any(|held| held == name) {
            let message = "This command was started by a hook or a check of another belay \
                           command, and would wait for that one for ever.\nRun it afterwards.";
            let refusal = || Error::refused(Reason::Locked, message);
            return Self::if_free(home, name)?.ok_or_else(refusal);
        }
        let (file, path) = create(home, name)?;
        file.lock().context(path.display())?;
        Ok(Self::held(file, name))
    }

    /// `None` if someone has the lock.
    pub fn if_free(home: &Home, name: &str) -> Result<Option<Self>> {
        let (file, path) = create(home, name)?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Ok(None),
            taken => taken
                .context(path.display())
                .map(|()| Some(Self::held(file, name))),
        }
    }

    fn held(file: File, name: &str) -> Self {
        held_here().push(name.into());
        let name = name.into();
        Self { file, name }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        held_here().retain(|name| *name != self.name);
    }
}

/// Tells a program, and so any belay that it starts, which locks it must not wait for.
pub fn announce_to(command: &mut Command) {
    let held = [held_above(), held_here().clone()].concat();
    if !held.is_empty() {
        command.env(HELD_ABOVE, held.join(" "));
    }
}

fn held_here() -> MutexGuard<'static, Vec<String>> {
    HELD.lock().expect("nothing panics while it is held")
}

fn held_above() -> Vec<String> {
    let names = std::env::var(HELD_ABOVE).unwrap_or_default();
    names.split_whitespace().map(String::from).collect()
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
