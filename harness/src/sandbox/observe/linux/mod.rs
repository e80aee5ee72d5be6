//! Observation through seccomp's user notification, described in seccomp_unotify(2).

mod calls;
mod files;
mod filter;
mod hard_links;
mod listener;
mod look_ups;
mod mounts;
mod network;
mod programs;
mod resolve;
mod thread;

use std::{fs, io};

pub use self::filter::{Filters, execute_unseen};
pub use self::listener::Listener;

/// Checks what observing needs of this process. A keeper has to try the filter itself.
pub fn probe() -> Result<(), String> {
    let own = fs::read_link("/proc/self").unwrap_or_default();
    if own.as_os_str() != std::process::id().to_string().as_str() {
        return Err("/proc does not show this process".to_owned());
    }
    resolve::probe().map_err(|cause| format!("that takes Linux 5.8 or later ({cause})"))
}

/// The value of a raw system call, or the error that it set.
fn checked(status: libc::c_long) -> io::Result<libc::c_long> {
    if status < 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(status)
}
