//! Turns a fixture into a confined folder and its processes. Only this module spawns or kills.
//!
//! A [`Host`] lasts for a run and makes each [`Sandbox`]. A sandbox's processes are all children
//! of its keeper, a small process that enters the boundaries once and ends them all at the end.

mod cancel;
mod environment;
mod files;
mod fixture;
mod folder;
mod host;
mod instance;
mod keeper;
mod libgit2;
mod observe;
mod processes;
mod rest;
mod spawn;
mod streams;
mod system;
#[cfg(test)]
mod tests;
mod watch;

pub use self::cancel::Cancel;
pub use self::files::{Body, Entry};
pub use self::fixture::{Commit, Layout};
pub use self::folder::Folder;
pub use self::host::{Host, Setup};
pub use self::instance::Sandbox;
pub use self::keeper::{ProcessId, Reach};
pub use self::libgit2::forget_callers_git_settings;
pub use self::observe::{Access, Activities, Activity, Observer, Target};
pub use self::processes::{Ending, Event, Stream};
pub use self::rest::GroupState;
pub use self::spawn::{Input, Spawn};

/// The folder under `$SANDBOX` for docanary's stand-ins and their notes. No observer is told of
/// what is read or written there.
pub const OWN_FOLDER: &str = ".docanary";

/// The name of the folder with the links and scripts by which subjects are started. Reading such a
/// script, and running its shell, is docanary's doing and not the subject's.
pub const LAUNCHERS: &str = "docanary-subjects";

/// `SIGKILL` for 9, and `signal N` for a number that has no name.
pub fn signal_name(signal: i32) -> String {
    signal_hook::low_level::signal_name(signal)
        .map_or_else(|| format!("signal {signal}"), str::to_owned)
}
