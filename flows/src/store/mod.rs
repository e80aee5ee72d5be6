//! The bare git repository that holds the checkpoints of every project.
//!
//! Whenever a process dies, the store is whole: files arrive by rename, objects before the ref
//! that needs them, and they leave in the opposite order.

mod batch;
mod cap;
mod commit;
mod compact;
mod history;
mod inventory;
mod objects;
mod pack;
mod policy;
mod repair;
mod retention;
mod size_bound;
mod usage;

use std::cell::Cell;
use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

pub use self::batch::Batch;
pub use self::commit::Commit;
pub use self::history::{Checkpoint, History};
pub use self::objects::{Kind, LARGE, Objects, TreeEntry, blob_id, object_id};
pub use self::pack::crc;
pub use self::policy::{Policy, Sweep};
pub use self::size_bound::SizeBound;
use crate::error::{Context, Error, Result};
use crate::home::{Home, create_folder};
use crate::terminal::note;

/// Files being written. Whoever holds the lock may delete any that are left.
const SCRATCH: &str = "belay/scratch";
/// One JSON file per working tree.
const HISTORIES: &str = "belay/trees";
/// One stat cache per working tree.
const CACHES: &str = "belay/caches";
const PACKS: &str = "objects/pack";

/// The store, locked against every other belay until this is dropped.
pub struct Store {
    path: PathBuf,
    /// At most this many bytes have been added since the store was opened.
    growth: Cell<u64>,
    _lock: File,
}

impl Store {
    /// Waits for the lock, then creates the store or puts back what it lacks.
    pub fn open(home: &Home) -> Result<Self> {
        let lock_path = home.path().join("store.lock");
        let lock = open_in_place(&lock_path).or_else(|_| File::open(&lock_path));
        let lock = lock.and_then(wait_for);
        let store = Self {
            path: home.path().join("store"),
            growth: Cell::new(0),
            _lock: lock.context(format_args!("cannot lock {}", lock_path.display()))?,
        };
        store.lay_out().map_err(store.cannot("set up"))?;
        Ok(store)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Turns a cause into an error that names the store and a way out.
    pub fn cannot(&self, verb: &str) -> impl Fn(io::Error) -> Error {
        move |cause| {
            let next = match cause.kind() {
                io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
                    "Free some space: `belay prune` may, with a lower belay.maxSize."
                }
                io::ErrorKind::InvalidData => {
                    "`belay prune --repair` drops what is damaged. Failing that, move the store away."
                }
                _ => "Put that right, or set BELAY_HOME to another folder.",
            };
            let path = self.path.display();
            Error::failed(format!("cannot {verb} the store {path}: {cause}\n{next}"))
        }
    }

    /// The objects as they are now: open them again after packs have been replaced.
    pub fn objects(&self) -> io::Result<Objects> {
        Objects::open(&self.path)
    }

    /// Reads a tree's stat cache, which is empty if it has none.
    pub fn stat_cache(&self, tree: &str) -> Vec<u8> {
        fs::read(self.cache_path(tree)).unwrap_or_default()
    }

    /// Overwrites a tree's stat cache in place. It carries a checksum, so a torn one costs only time.
    pub fn save_stat_cache(&self, tree: &str, cache: &[u8]) -> io::Result<()> {
        let file = open_in_place(&self.cache_path(tree))?;
        let before = disk_size(&file.metadata()?);
        (&file).write_all(cache)?;
        file.set_len(cache.len() as u64)?;
        self.grow(growth_bound(&file)?.saturating_sub(before));
        Ok(())
    }

    pub fn drop_stat_cache(&self, tree: &str) -> io::Result<()> {
        remove(&self.cache_path(tree))
    }

    fn cache_path(&self, tree: &str) -> PathBuf {
        self.path.join(CACHES).join(tree)
    }

    fn grow(&self, bytes: u64) {
        self.growth.set(self.growth.get() + bytes);
    }

    /// Writes a whole file or leaves the old one.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut file = scratch_file(&self.path)?;
        file.write_all(bytes)?;
        self.grow(install(file, path)?);
        Ok(())
    }
}

fn wait_for(lock: File) -> io::Result<File> {
    if lock.try_lock().is_err() {
        if io::stderr().is_terminal() {
            note!("waiting for another belay to finish with the store");
        }
        lock.lock()?;
    }
    Ok(lock)
}

fn open_in_place(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    options.write(true).create(true).truncate(false).mode(0o600);
    options.open(path)
}

fn scratch_file(store: &Path) -> io::Result<NamedTempFile> {
    NamedTempFile::new_in(store.join(SCRATCH))
}

/// Gives a finished file its name, and returns at least the bytes by which the store grew.
fn install(file: NamedTempFile, path: &Path) -> io::Result<u64> {
    let file = file.persist(path).or_else(|failure| {
        create_folder(path.parent().unwrap_or(path))?;
        failure.file.persist(path).map_err(io::Error::from)
    })?;
    growth_bound(&file)
}

/// The most that a new file can add to the store: itself, and a new or larger folder.
fn growth_bound(file: &File) -> io::Result<u64> {
    let metadata = file.metadata()?;
    Ok(disk_size(&metadata) + 3 * metadata.blksize())
}

/// The larger of the space taken and the length, so that the cap holds by either measure.
fn disk_size(metadata: &fs::Metadata) -> u64 {
    (metadata.blocks() * 512).max(metadata.len())
}

/// The bytes on disk at and below `path`.
fn measure(path: &Path) -> u64 {
    let entries = walkdir::WalkDir::new(path).into_iter().flatten();
    let sizes = entries.filter_map(|entry| Some(disk_size(&entry.metadata().ok()?)));
    sizes.sum()
}

/// Removes a file or a whole folder, if it is there.
fn remove(path: &Path) -> io::Result<()> {
    match fs::symlink_metadata(path) {
        Ok(found) if found.is_dir() => fs::remove_dir_all(path),
        Ok(_) => fs::remove_file(path),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        Err(error) => Err(error),
    }
}

fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?;
    entries.map(|entry| Ok(entry?.path())).collect()
}

fn name_of(path: &Path) -> &str {
    let name = path.file_name().and_then(|name| name.to_str());
    name.unwrap_or_default()
}

/// Opens a file that holds objects. An error names it, since its mode or owner may be the cause.
fn open_named(path: &Path) -> io::Result<File> {
    File::open(path)
        .map_err(|cause| io::Error::new(cause.kind(), format!("{}: {cause}", path.display())))
}

fn damaged(what: impl std::fmt::Display) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, what.to_string())
}

/// Gives libgit2's failures the type that the rest of the store's have.
trait Git<T> {
    fn io(self) -> io::Result<T>;
}

impl<T> Git<T> for std::result::Result<T, git2::Error> {
    fn io(self) -> io::Result<T> {
        self.map_err(|error| damaged(error.message()))
    }
}
