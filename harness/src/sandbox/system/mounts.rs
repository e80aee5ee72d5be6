//! The write boundary for a canary whose program makes a sandbox of its own.
//!
//! Landlock forbids every mount, so bubblewrap cannot start under it. Here the keeper gets its
//! own view of the mounts, in which all but the sandbox is read-only. It runs in a fork, and so
//! does not allocate.

use std::ffi::CStr;
use std::io;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};

use libc::{AT_FDCWD, AT_RECURSIVE, MOUNT_ATTR_RDONLY, c_long, mount_attr, syscall};
use rustix::process::{chdir, fchdir};
use rustix::thread::{UnshareFlags, set_no_new_privs};

use super::{succeeded, unshare_as_user};

/// Leaves only `root`, shared memory, devices and `/proc` writable.
///
/// The caller has to enter another user namespace afterwards. That locks the mounts, which root
/// could otherwise make writable again.
pub fn confine_writes_by_mounts(root: &OwnedFd) -> io::Result<()> {
    set_no_new_privs(true)?;
    // Unlike a descriptor, the working folder moves to the new namespace.
    fchdir(root)?;
    unshare_as_user(UnshareFlags::NEWNS)?;
    let writable = [c".", c"/dev/shm"].map(|path| (copy_mount(path), path));
    let read_only = mount_attr {
        attr_set: MOUNT_ATTR_RDONLY,
        attr_clr: 0,
        // So that what the machine mounts later does not arrive writable.
        propagation: libc::MS_PRIVATE as _,
        userns_fd: 0,
    };
    set_attributes(c"/", AT_RECURSIVE, &read_only)?;
    // A new user namespace is set up by writing there.
    let writable_again = mount_attr {
        attr_set: 0,
        attr_clr: MOUNT_ATTR_RDONLY,
        ..read_only
    };
    set_attributes(c"/proc", 0, &writable_again)?;
    for (copy, path) in writable {
        match copy {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {}
            copy => attach(&copy?, path)?,
        }
    }
    Ok(chdir(c"/")?)
}

/// A copy of the mount at `path` that is attached nowhere yet.
fn copy_mount(path: &CStr) -> io::Result<OwnedFd> {
    let flags = libc::OPEN_TREE_CLONE | libc::OPEN_TREE_CLOEXEC | AT_RECURSIVE as u32;
    // SAFETY: it only reads the path.
    let fd: c_long = unsafe { syscall(libc::SYS_open_tree, AT_FDCWD, path.as_ptr(), flags) };
    if fd < 0 {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the kernel has just opened it.
    Ok(unsafe { OwnedFd::from_raw_fd(fd as i32) })
}

fn attach(mount: &OwnedFd, path: &CStr) -> io::Result<()> {
    let (from, empty, to) = (mount.as_raw_fd(), c"".as_ptr(), path.as_ptr());
    let flags = libc::MOVE_MOUNT_F_EMPTY_PATH | libc::MOVE_MOUNT_T_SYMLINKS;
    // SAFETY: it only reads the paths.
    succeeded(unsafe { syscall(libc::SYS_move_mount, from, empty, AT_FDCWD, to, flags) })
}

fn set_attributes(path: &CStr, flags: i32, attributes: &mount_attr) -> io::Result<()> {
    let (call, size) = (libc::SYS_mount_setattr, size_of::<mount_attr>());
    // SAFETY: it only reads the path and `size` bytes of the attributes.
    succeeded(unsafe { syscall(call, AT_FDCWD, path.as_ptr(), flags, attributes, size) })
}
