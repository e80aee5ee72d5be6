//! Reports what processes attempt: connections, programs, writes and reads.
//!
//! An observed process starts under a seccomp filter, which its threads and descendants inherit
//! and cannot remove. The filter pauses each system call of interest until a listener has
//! read its arguments and told the [`Observer`]s. Nothing is stored here, so memory does not
//! grow with the number of calls.

#[cfg_attr(
    all(
        target_os = "linux",
        any(target_arch = "x86_64", target_arch = "aarch64")
    ),
    path = "linux/mod.rs"
)]
mod native;
mod session;
mod trial;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;

pub(super) use self::native::{Filters, execute_unseen};
pub(super) use self::session::Observation;
pub(super) use self::trial::trial;

/// A kind of attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Network,
    Programs,
    Writes,
    Reads,
}

/// A set of [`Activity`] values, small enough to send to a keeper.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Activities(pub(super) u8);

impl Activities {
    pub(super) const ALL: Self = Self(0b1111);

    pub fn has(self, activity: Activity) -> bool {
        self.0 & 1 << activity as u8 != 0
    }
}

impl FromIterator<Activity> for Activities {
    fn from_iter<I: IntoIterator<Item = Activity>>(activities: I) -> Self {
        let bits = activities.into_iter().map(|activity| 1 << activity as u8);
        Self(bits.fold(0, |all, one| all | one))
    }
}

/// One thing that a process attempted, whether or not the kernel then allowed it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Access {
    /// A connection or a datagram.
    Connection(SocketAddr),
    /// A DNS query.
    LookUp {
        server: SocketAddr,
        /// The name as it was sent, and then without the system's search domain if it has one.
        /// Empty if the query could not be read.
        names: Vec<String>,
    },
    Program {
        /// The file name that was asked for, and then those that its links lead to.
        names: Vec<PathBuf>,
        /// The same for the program on its `#!` line.
        interpreter: Vec<PathBuf>,
    },
    Write(Target),
    Read(Target),
}

impl Access {
    pub fn activity(&self) -> Activity {
        match self {
            Self::Connection(_) | Self::LookUp { .. } => Activity::Network,
            Self::Program { .. } => Activity::Programs,
            Self::Write(_) => Activity::Writes,
            Self::Read(_) => Activity::Reads,
        }
    }
}

/// The file that a path leads to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    /// Absolute, with no link in it.
    pub path: PathBuf,
    /// What the path was before each link on the way was followed.
    pub links: Vec<PathBuf>,
    /// Whether it is a device, a pipe, part of `/proc` or the like, and so no stored file.
    pub is_special: bool,
}

/// Judges attempts as they happen. It is called on listeners' threads while the process waits.
pub trait Observer: Send + Sync {
    /// What it needs to be told of. It may be told of more.
    fn activities(&self) -> Activities;

    /// `program` names the program that made the attempt. It reads `/proc`, so call it sparingly.
    fn saw(&self, access: &Access, program: &dyn Fn() -> String);

    /// Something happened that may have hidden an attempt.
    fn missed(&self, why: &str);
}

/// What a listener needs besides the filter's descriptor.
pub struct Assignment {
    pub observers: Vec<Arc<dyn Observer>>,
    /// `$SANDBOX`.
    pub root: PathBuf,
    /// A UDP socket in the sandbox's network, if no real name server can be reached from there.
    pub name_server: Option<std::net::UdpSocket>,
}
