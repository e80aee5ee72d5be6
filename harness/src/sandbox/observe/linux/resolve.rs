//! Finds where a path of another process lands, by walking it as the kernel is about to.
//!
//! `canonicalize` would not do: the path may not exist, and the process has its own working
//! folder, `/proc/self` and perhaps root and mounts.

use std::ffi::{OsStr, OsString};
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path, PathBuf};

use rustix::fs::{AtFlags, CWD, FileType, Mode, OFlags, ResolveFlags, Statx, StatxFlags};
use rustix::fs::{PROC_SUPER_MAGIC, fstatfs, openat, openat2, readlinkat, statx};
use rustix::io::Errno;

use super::calls::Name;
use super::mounts;
use super::thread::Thread;

/// The kernel gives up after this many links.
const MOST_LINKS: usize = 40;

const PLACE: OFlags = OFlags::PATH.union(OFlags::CLOEXEC);

/// Where a path leads.
pub struct Landing {
    pub path: PathBuf,
    /// What the path was before each link on the way was followed.
    pub links: Vec<PathBuf>,
    /// What is there now, if anything.
    pub found: Option<Statx>,
    /// Whether it is in no folder on our disks: a pipe, `/proc` or a private `tmpfs`, say.
    pub is_virtual: bool,
}

impl Landing {
    pub fn file_type(&self) -> Option<FileType> {
        self.found.as_ref().map(file_type)
    }
}

/// A path with all that decides where it leads.
pub struct Request {
    /// A descriptor of the process, or `AT_FDCWD`.
    pub folder: i32,
    /// If empty, the descriptor is the file.
    pub path: PathBuf,
    /// Whether a link at the end is followed.
    pub follows: bool,
    /// Whether the descriptor stands in for the root, as with `RESOLVE_IN_ROOT`.
    pub is_rooted: bool,
}

impl Request {
    /// Reads the arguments of a call. `None` if they name no file, so that the call must fail.
    pub fn of(thread: &Thread, name: Name) -> io::Result<Option<Self>> {
        let argument = |at: Option<usize>| at.map(|at| thread.args[at]);
        let folder = argument(name.folder).map_or(libc::AT_FDCWD, |fd| fd as i32);
        let has = |flag| argument(name.flags).unwrap_or(0) as i32 & flag != 0;
        let Some(path) = thread.path(argument(name.path).unwrap_or(0))? else {
            return Ok(None);
        };
        if path.as_os_str().is_empty() && folder == libc::AT_FDCWD && !has(libc::AT_EMPTY_PATH) {
            return Ok(None);
        }
        let follows =
            name.follows && !has(libc::AT_SYMLINK_NOFOLLOW) || has(libc::AT_SYMLINK_FOLLOW);
        Ok(Some(Self::new(folder, path, follows)))
    }

    pub fn new(folder: i32, path: PathBuf, follows: bool) -> Self {
        Self {
            folder,
            path,
            follows,
            is_rooted: false,
        }
    }

    /// `None` if the descriptor is not open.
    pub fn resolve(&self, thread: &Thread) -> io::Result<Option<Landing>> {
        let start = if self.path.has_root() {
            Some(self.root(thread)?)
        } else {
            thread.file(self.folder)?
        };
        let Some(here) = start else { return Ok(None) };
        let mut walk = Walk {
            thread,
            request: self,
            here,
            left: Vec::new(),
            links: Vec::new(),
            follows: self.follows,
        };
        walk.prepend(&self.path);
        walk.finish().map(Some)
    }

    fn root(&self, thread: &Thread) -> io::Result<OwnedFd> {
        if self.is_rooted {
            return thread.file(self.folder)?.ok_or(Errno::BADF.into());
        }
        Ok(thread.place("root")?)
    }
}

struct Walk<'a> {
    thread: &'a Thread,
    request: &'a Request,
    here: OwnedFd,
    /// The components still to take, the next one last.
    left: Vec<OsString>,
    links: Vec<PathBuf>,
    follows: bool,
}

impl Walk<'_> {
    fn finish(mut self) -> io::Result<Landing> {
        while let Some(next) = self.left.pop() {
            if !self.step(&next)? {
                self.left.push(next);
                break;
            }
        }
        let status = status(&self.here)?;
        let (path, is_virtual) = mounts::locate(self.thread, &self.here, &status)?;
        Ok(Landing {
            path: self.with_rest(path),
            found: self.left.is_empty().then_some(status),
            links: self.links,
            is_virtual,
        })
    }

    /// Takes one component, and says whether it leads anywhere.
    fn step(&mut self, name: &OsStr) -> io::Result<bool> {
        if name == ".." && self.is_at_root()? {
            return Ok(true);
        }
        let Some(entry) = self.open(name, OFlags::NOFOLLOW)? else {
            return Ok(false);
        };
        let stops = self.left.is_empty() && !self.follows;
        if stops || file_type(&status(&entry)?) != FileType::Symlink {
            self.here = entry;
            return Ok(true);
        }
        if self.links.len() == MOST_LINKS {
            return Ok(false);
        }
        let (folder, _) = mounts::locate(self.thread, &self.here, &status(&self.here)?)?;
        self.links.push(self.with_rest(folder.join(name)));
        if fstatfs(&entry)?.f_type == PROC_SUPER_MAGIC {
            if name == "self" || name == "thread-self" {
                self.here = self.thread.place("")?;
                return Ok(true);
            }
            // Links such as `fd/3` lead straight to a file, whatever their text. Those at the
            // top of /proc, such as `mounts`, are ordinary.
            if status(&self.here)?.stx_ino != 1 {
                let file = self.open(name, OFlags::empty())?;
                return Ok(file.map(|file| self.here = file).is_some());
            }
        }
        let text = readlinkat(&entry, c"", Vec::new())?;
        let text = Path::new(OsStr::from_bytes(text.as_bytes()));
        if text.has_root() {
            self.here = self.request.root(self.thread)?;
        }
        self.prepend(text);
        Ok(true)
    }

    /// Makes `path` the next to be taken.
    fn prepend(&mut self, path: &Path) {
        // A slash at the end makes the kernel follow the last link whatever the call.
        let text = path.as_os_str().as_bytes();
        self.follows |= self.left.is_empty() && (text.ends_with(b"/") || text.ends_with(b"/."));
        let names = path.components().rev();
        let names = names.filter(|it| matches!(it, Component::Normal(_) | Component::ParentDir));
        self.left.extend(names.map(|it| it.as_os_str().to_owned()));
        self.skip_plain_folders();
    }

    /// Takes all but the last component in one call, if none of them is a link or `..`.
    fn skip_plain_folders(&mut self) {
        if self.left.len() < 3 || self.left.iter().any(|name| name == "..") {
            return;
        }
        let folders = PathBuf::from_iter(self.left[1..].iter().rev());
        let plain = ResolveFlags::NO_SYMLINKS;
        if let Ok(folder) = openat2(&self.here, folders, PLACE, Mode::empty(), plain) {
            self.here = folder;
            self.left.truncate(1);
        }
    }

    /// `None` where the process's own walk will fail too.
    fn open(&self, name: &OsStr, flags: OFlags) -> io::Result<Option<OwnedFd>> {
        match openat(&self.here, name, PLACE | flags, Mode::empty()) {
            Err(Errno::NOENT | Errno::NOTDIR | Errno::NAMETOOLONG | Errno::ACCESS) => Ok(None),
            opened => Ok(Some(opened?)),
        }
    }

    fn is_at_root(&self) -> io::Result<bool> {
        let root = status(&self.request.root(self.thread)?)?;
        let here = status(&self.here)?;
        Ok((here.stx_mnt_id, here.stx_ino) == (root.stx_mnt_id, root.stx_ino))
    }

    fn with_rest(&self, mut path: PathBuf) -> PathBuf {
        for name in self.left.iter().rev() {
            if name == ".." {
                path.pop();
            } else {
                path.push(name);
            }
        }
        path
    }
}

fn status(file: &OwnedFd) -> io::Result<Statx> {
    let wanted = StatxFlags::TYPE | StatxFlags::INO | StatxFlags::NLINK | StatxFlags::MNT_ID;
    Ok(statx(file, c"", AtFlags::EMPTY_PATH, wanted)?)
}

fn file_type(status: &Statx) -> FileType {
    FileType::from_raw_mode(status.stx_mode.into())
}

/// Checks that `statx` names a file's mount. That came with the last of the other features
/// that observing needs.
pub fn probe() -> io::Result<()> {
    let root = statx(CWD, c"/", AtFlags::empty(), StatxFlags::MNT_ID)?;
    if root.stx_mask & StatxFlags::MNT_ID.bits() == 0 {
        return Err(io::ErrorKind::Unsupported.into());
    }
    Ok(())
}
