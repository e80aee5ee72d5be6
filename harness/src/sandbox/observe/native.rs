//! A system on which nothing can be observed. See `linux/` for what each item is for.

use std::ffi::c_char;
use std::io::{self, ErrorKind};
use std::os::fd::OwnedFd;

use super::{Activities, Assignment};

pub struct Filters;

impl Filters {
    pub fn new() -> Self {
        Self
    }

    pub fn install(&self, _activities: Activities) -> io::Result<OwnedFd> {
        Err(ErrorKind::Unsupported.into())
    }
}

pub enum Listener {}

impl Listener {
    pub fn start(_filter: OwnedFd, _assignment: Assignment) -> io::Result<Self> {
        Err(ErrorKind::Unsupported.into())
    }

    pub fn has_paused_calls(&self) -> bool {
        match *self {}
    }

    pub fn has_processes(&self) -> bool {
        match *self {}
    }
}

pub fn probe() -> Result<(), String> {
    Err("that takes Linux on x86-64 or ARM64".to_owned())
}

/// # Safety
/// As for `execve`.
pub unsafe fn execute_unseen(
    program: *const c_char,
    argv: *const *const c_char,
    envp: *const *const c_char,
) {
    // SAFETY: the caller's promise.
    unsafe { libc::execve(program, argv, envp) };
}
