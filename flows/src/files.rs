//! Copying, comparing and removing files, without ever following a symbolic link.

use std::fs::{self, File, Metadata, Permissions};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Component, Path, PathBuf};

/// Takes a missing file for success.
pub fn if_there(done: io::Result<()>) -> io::Result<()> {
    match done {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        done => done,
    }
}

/// Whether nothing but folders, or nothing at all, is on the way from `root` to `path`.
pub fn is_reached_without_links(root: &Path, path: &Path) -> bool {
    let is_no_folder = |above| {
        root.join(above)
            .symlink_metadata()
            .is_ok_and(|it| !it.is_dir())
    };
    !path.ancestors().skip(1).any(is_no_folder)
}

/// The file or link at `path` in `root`, unless it is a folder or lies beyond a link.
pub fn file_below(root: &Path, path: &Path) -> Option<Metadata> {
    let found = root.join(path).symlink_metadata().ok()?;
    (!found.is_dir() && is_reached_without_links(root, path)).then_some(found)
}

/// Whether two links have one target, or a file holds all or the first part of another.
pub fn is_start_of(part: &Path, whole: &Path) -> bool {
    match (fs::read_link(part), fs::read_link(whole)) {
        (Ok(part), Ok(whole)) => part == whole,
        (Err(_), Err(_)) => {
            fs::read(whole).is_ok_and(|all| fs::read(part).is_ok_and(|it| is_cut_short(&it, &all)))
        }
        _ => false,
    }
}

/// Whether writing `whole` could have left `part`. A kill or a full disk stops a write at the end of
/// a block, so a file that ends anywhere else was shortened by its user.
pub fn is_cut_short(part: &[u8], whole: &[u8]) -> bool {
    const SMALLEST_BLOCK: usize = 512;
    part == whole || part.len().is_multiple_of(SMALLEST_BLOCK) && whole.starts_with(part)
}

/// Gives a file a second name or, where that is impossible, copies it. Makes the folders above.
pub fn link_or_copy(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to.parent().unwrap_or(to))?;
    match fs::hard_link(from, to) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => copy_file(from, to),
        linked => linked,
    }
}

/// Copies a link as a link, and a file with its mode and the time at which it was written.
pub fn copy_file(from: &Path, to: &Path) -> io::Result<()> {
    let found = from.symlink_metadata()?;
    if found.is_symlink() {
        return symlink(fs::read_link(from)?, to);
    }
    fs::copy(from, to)?;
    File::open(to)?.set_modified(found.modified()?)
}

/// Removes the folder at `path` in `root` and then those above it, for as long as they are empty.
pub fn remove_empty_folders(root: &Path, path: &Path) {
    for folder in path.ancestors().filter(|it| !it.as_os_str().is_empty()) {
        if if_there(fs::remove_dir(root.join(folder))).is_err() {
            return;
        }
    }
}

/// Lets the owner change a folder. A read-only one, as in a Go module cache, can be neither moved
/// nor emptied.
pub fn open_up(path: &Path) {
    let folder = path.symlink_metadata().ok().filter(Metadata::is_dir);
    let mode = folder.map(|folder| folder.permissions().mode());
    if let Some(mode) = mode.filter(|mode| mode & 0o700 != 0o700) {
        let _ = fs::set_permissions(path, Permissions::from_mode(mode | 0o700));
    }
}

/// Whether any program has the file open for writing. Linux then grants no lease on it.
#[cfg(target_os = "linux")]
pub fn is_open_for_writing(path: &Path) -> bool {
    use std::os::fd::AsRawFd;
    const F_SETSIG: libc::c_int = 10;
    let Ok(file) = File::open(path) else {
        return true;
    };
    // SAFETY: both calls take an open descriptor and a number. The lease ends when the file is closed.
    let is_refused = unsafe {
        // A writer that comes meanwhile is announced by a signal, and SIGURG does no harm.
        libc::fcntl(file.as_raw_fd(), F_SETSIG, libc::SIGURG);
        libc::fcntl(file.as_raw_fd(), libc::F_SETLEASE, libc::F_RDLCK) != 0
    };
    // NFS refuses in the same way whenever its server has not delegated the file.
    let is_nfs =
        || rustix::fs::fstatfs(&file).is_ok_and(|it| it.f_type == rustix::fs::NFS_SUPER_MAGIC);
    is_refused && io::Error::last_os_error().kind() == ErrorKind::WouldBlock && !is_nfs()
}

#[cfg(not(target_os = "linux"))]
pub fn is_open_for_writing(_: &Path) -> bool {
    false
}

/// Removes a file, or a folder with all that is in it, if there is one.
pub fn remove(path: &Path) -> io::Result<()> {
    let remove_it = || {
        if !path.symlink_metadata()?.is_dir() {
            return fs::remove_file(path);
        }
        open_up(path);
        fs::read_dir(path)?.try_for_each(|entry| remove(&entry?.path()))?;
        fs::remove_dir(path)
    };
    if_there(remove_it())
}

/// Where a link with this text leads, by one step.
pub fn beside(link: &Path, text: &Path) -> PathBuf {
    let mut target = PathBuf::new();
    for part in link.with_file_name("").join(text).components() {
        match part {
            Component::ParentDir => _ = target.pop(),
            part => target.push(part),
        }
    }
    target
}
