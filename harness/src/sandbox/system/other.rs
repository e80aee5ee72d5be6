//! A system with no boundary to offer. See `linux.rs` for what each function is for.

use std::io::{self, ErrorKind};
use std::ops::Range;
use std::os::fd::OwnedFd;
use std::path::Path;

use super::Network;

pub fn write_rules(_root: &Path) -> io::Result<OwnedFd> {
    Err(ErrorKind::Unsupported.into())
}

pub fn signal_rules() -> Option<OwnedFd> {
    None
}

pub fn confine_writes_by_mounts(_root: &OwnedFd) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}

pub fn enter_landlock(_rules: &OwnedFd) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}

pub fn enter_network(network: Network) -> io::Result<()> {
    match network {
        Network::Inherited => Ok(()),
        Network::Own | Network::OwnAsUser => Err(ErrorKind::Unsupported.into()),
    }
}

pub fn has_only_loopback() -> bool {
    false
}

pub fn adopt_orphans() -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}

pub fn kill_children() -> bool {
    false
}

/// A plain fork, so the caller learns of a failure only from the exit code.
///
/// # Safety
/// `life` may only make system calls.
pub unsafe fn vfork(_stack: &mut [u8], life: &mut dyn FnMut()) -> io::Result<i32> {
    let (mut started, closes_on_exec) = io::pipe()?;
    // SAFETY: the caller's promise.
    match unsafe { libc::fork() } {
        -1 => Err(io::Error::last_os_error()),
        0 => {
            life();
            // SAFETY: it ends the process and runs nothing of the parent's.
            unsafe { libc::_exit(127) }
        }
        pid => {
            drop(closes_on_exec);
            io::Read::read(&mut started, &mut [0]).map(|_| pid)
        }
    }
}

/// # Safety
/// None is needed here: it closes nothing.
pub unsafe fn close_range(_range: &Range<i32>) -> bool {
    false
}
