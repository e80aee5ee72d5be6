//! Where sandboxes' folders go, and their removal.

use std::fs::{self, Permissions};
use std::io::{self, ErrorKind};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::{env, mem};

use tempfile::TempDir;

use crate::error::{Problem, Result};

pub const REPO: &str = "repo";
pub const HOME: &str = "home";
pub const TMP: &str = "tmp";
pub const ORIGIN: &str = "origin.git";
pub const GIT_CONFIG: &str = ".system.gitconfig";

/// A socket's path holds 104 bytes on macOS. This leaves half of them to the canary.
const LONGEST_PARENT: usize = 35;

const LEAST_ROOM: u64 = 1 << 20;
const FEWEST_FILES: u64 = 64;

/// Makes folders that are removed when they are dropped.
pub struct Folders {
    parent: PathBuf,
    shared: Mutex<Weak<SharedFolder>>,
    /// A warning for each folder that could not be removed.
    warnings: Arc<Mutex<Vec<Problem>>>,
}

/// The folder that holds a run's sandboxes side by side, where users' scripts look for them.
/// It goes with the last of them, unless one was kept.
struct SharedFolder(PathBuf);

impl Drop for SharedFolder {
    fn drop(&mut self) {
        let _ = fs::remove_dir(&self.0);
    }
}

impl Folders {
    pub fn new() -> Result<Self> {
        Ok(Self {
            parent: parent()?,
            shared: Mutex::default(),
            warnings: Arc::default(),
        })
    }

    pub fn create(&self) -> Result<Folder> {
        let made = self.shared().and_then(|shared| {
            Ok(Folder {
                path: private_folder(&shared.0, "", 4)?.keep(),
                warnings: Some(self.warnings.clone()),
                _shared: shared,
            })
        });
        made.map_err(|cause| unusable(&self.parent, &cause))
    }

    fn shared(&self) -> io::Result<Arc<SharedFolder>> {
        let mut current = self.shared.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(shared) = current.upgrade() {
            return Ok(shared);
        }
        let path = private_folder(&self.parent, "canary", 6)?.keep();
        let shared = Arc::new(SharedFolder(path));
        *current = Arc::downgrade(&shared);
        Ok(shared)
    }

    pub fn take_warnings(&self) -> Vec<Problem> {
        mem::take(&mut self.warnings.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// Removed when it is dropped.
pub struct Folder {
    pub path: PathBuf,
    /// Where a failure to remove it is noted. `None` once it is to be kept.
    warnings: Option<Arc<Mutex<Vec<Problem>>>>,
    _shared: Arc<SharedFolder>,
}

impl Folder {
    /// Whether its disk has so little room that a write may just have failed.
    pub fn lacks_room(&self) -> bool {
        rustix::fs::statvfs(&self.path).is_ok_and(|disk| {
            let (blocks, files) = match rustix::process::geteuid().is_root() {
                true => (disk.f_bfree, disk.f_ffree),
                false => (disk.f_bavail, disk.f_favail),
            };
            // A file system that does not count one of these gives 0 for its total.
            disk.f_blocks > 0 && blocks.saturating_mul(disk.f_frsize) < LEAST_ROOM
                || disk.f_files > 0 && files < FEWEST_FILES
        })
    }

    pub fn keep(mut self) -> PathBuf {
        self.warnings = None;
        mem::take(&mut self.path)
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        if let Some(warnings) = &self.warnings
            && let Err(warning) = remove(&self.path)
        {
            warnings
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .push(warning);
        }
    }
}

fn private_folder(parent: &Path, prefix: &str, random_letters: usize) -> io::Result<TempDir> {
    tempfile::Builder::new()
        .prefix(prefix)
        .rand_bytes(random_letters)
        .permissions(Permissions::from_mode(0o700))
        .tempdir_in(parent)
}

/// The caller's temporary folder, or `/tmp` if that is too long for sockets or holds a colon,
/// which git's list of ceilings cannot.
fn parent() -> Result<PathBuf> {
    let given = env::temp_dir();
    let parent = given
        .canonicalize()
        .map_err(|cause| unusable(&given, &cause))?;
    let bytes = parent.as_os_str().as_encoded_bytes();
    if bytes.len() <= LONGEST_PARENT && !bytes.contains(&b':') {
        return Ok(parent);
    }
    // Inside another sandbox `/tmp` is out of bounds.
    let short = fs::canonicalize("/tmp").ok();
    Ok(short
        .filter(|short| private_folder(short, "canary", 6).is_ok())
        .unwrap_or(parent))
}

fn unusable(parent: &Path, cause: &io::Error) -> Problem {
    let parent = parent.display();
    Problem::new(format!("cannot make a sandbox in {parent}: {cause}"))
        .help("set TMPDIR to a writable folder with free space")
}

fn remove(path: &Path) -> Result<()> {
    let removed = fs::remove_dir_all(path).or_else(|_| {
        unlock(path);
        fs::remove_dir_all(path)
    });
    match removed {
        Err(cause) if cause.kind() != ErrorKind::NotFound => {
            let message = format!("cannot remove the sandbox {}: {cause}", path.display());
            Err(Problem::new(message).help("remove it by hand"))
        }
        _ => Ok(()),
    }
}

/// Opens up every folder, each before it is listed. Links are not followed.
fn unlock(root: &Path) {
    let mut waiting = vec![root.to_owned()];
    while let Some(path) = waiting.pop() {
        if fs::symlink_metadata(&path).is_ok_and(|found| found.is_dir()) {
            let _ = fs::set_permissions(&path, Permissions::from_mode(0o700));
            let entries = fs::read_dir(&path).into_iter().flatten().flatten();
            waiting.extend(entries.map(|entry| entry.path()));
        }
    }
}
