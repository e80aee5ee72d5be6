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

pub fn enter_network(network: Network) -> io::Result<Option<OwnedFd>> {
    match network {
        Network::Inherited => Ok(None),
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

pub fn spread_out(_parent: &Path) {}

/// # Safety
/// None is needed here: it closes nothing.
pub unsafe fn close_range(_range: &Range<i32>) -> bool {
    false
}
