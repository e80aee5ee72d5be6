//! Gives an open file the path that it has for us, even if a process reached it through mounts
//! of its own. Inside bubblewrap, `/mnt/id` may be our `~/.ssh/id`.

use std::ffi::OsString;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

use rustix::fs::{Statx, makedev};

use super::thread::Thread;

/// File systems that store nothing once the process's own mounts are gone.
const IN_MEMORY: [&str; 6] = ["tmpfs", "ramfs", "proc", "sysfs", "devpts", "mqueue"];

/// The file's path, and whether it is virtual: in no folder on our disks.
pub fn locate(thread: &Thread, file: &OwnedFd, status: &Statx) -> io::Result<(PathBuf, bool)> {
    let shown = fs::read_link(format!("/proc/self/fd/{}", file.as_raw_fd()))?;
    // Pipes and sockets show as `pipe:[7]` and the like.
    if !shown.has_root() {
        return Ok((shown, true));
    }
    let ours = fs::symlink_metadata(&shown).map(|found| (found.dev(), found.ino()));
    let path = if ours.is_ok_and(|ours| ours == identity(status)) {
        shown
    } else {
        let text = shown.as_os_str().as_bytes();
        let text = text.strip_suffix(b" (deleted)").unwrap_or(text);
        let shown = PathBuf::from(OsString::from_vec(text.into()));
        match translate(thread, &shown, status)? {
            Some(path) => path,
            None => return Ok((shown, true)),
        }
    };
    let is_virtual = path.starts_with("/proc");
    Ok((path, is_virtual))
}

/// The device and inode.
pub fn identity(status: &Statx) -> (u64, u64) {
    let device = makedev(status.stx_dev_major, status.stx_dev_minor);
    (device, status.stx_ino)
}

/// Our path for what the thread's mounts show at `shown`. `None` if it is only in memory.
fn translate(thread: &Thread, shown: &Path, status: &Statx) -> io::Result<Option<PathBuf>> {
    let ours = Mount::all("/proc/self/mountinfo")?;
    let id = status.stx_mnt_id.to_string();
    if ours.iter().any(|mount| mount.id == id) {
        return Ok(Some(shown.to_owned()));
    }
    let unknown = || io::Error::other(format!("cannot tell where {} is", shown.display()));
    let theirs = Mount::all(&thread.proc("mountinfo"))?;
    let Some(mount) = theirs.iter().find(|mount| mount.id == id) else {
        // What `memfd_create` makes has no name, and is on a mount that no process lists.
        return (status.stx_nlink == 0).then_some(None).ok_or_else(unknown);
    };
    let root = fs::read_link(thread.proc("root"))?;
    let below = shown.strip_prefix(&root).ok();
    let below = below.and_then(|it| it.strip_prefix(mount.point.strip_prefix("/").ok()?).ok());
    let on_device = mount.root.join(below.ok_or_else(unknown)?);
    let same_device = ours.iter().filter(|our| our.device == mount.device);
    let paths = same_device.filter_map(|our| {
        let below = on_device.strip_prefix(&our.root).ok()?;
        Some((our.root.as_os_str().len(), our.point.join(below)))
    });
    match paths.max_by_key(|(depth, _)| *depth) {
        // Without the slash that joining an empty path leaves.
        Some((_, path)) => Ok(Some(path.components().collect())),
        None if IN_MEMORY.contains(&&*mount.kind) => Ok(None),
        None => Err(unknown()),
    }
}

/// A line of `mountinfo`, described in proc_pid_mountinfo(5).
struct Mount {
    id: String,
    device: String,
    /// The folder of the device that is mounted.
    root: PathBuf,
    point: PathBuf,
    kind: String,
}

impl Mount {
    fn all(table: &str) -> io::Result<Vec<Self>> {
        let table = fs::read(table)?;
        let lines = table.split(|&byte| byte == b'\n');
        Ok(lines.filter_map(Self::parse).collect())
    }

    fn parse(line: &[u8]) -> Option<Self> {
        let fields = Vec::from_iter(line.split(|&byte| byte == b' '));
        let [id, _, device, root, point, rest @ ..] = &fields[..] else {
            return None;
        };
        let kind = rest.iter().skip_while(|field| **field != b"-").nth(1)?;
        let text = |field| String::from_utf8_lossy(field).into_owned();
        Some(Self {
            id: text(id),
            device: text(device),
            root: unescape(root),
            point: unescape(point),
            kind: text(kind),
        })
    }
}

/// White space and backslashes are written in octal, as `\040`.
fn unescape(field: &[u8]) -> PathBuf {
    let mut parts = field.split(|&byte| byte == b'\\');
    let mut path = parts.next().unwrap_or_default().to_vec();
    for part in parts {
        let (digits, rest) = part.split_at(part.len().min(3));
        path.push(digits.iter().fold(0, |byte, digit| byte << 3 | digit & 7));
        path.extend(rest);
    }
    OsString::from_vec(path).into()
}
