//! Limiting where a command may write, with Landlock.

use std::path::PathBuf;

use crate::error::{Error, Result};

pub use system::Rules;

fn unenforceable(cause: impl std::fmt::Display) -> Error {
    Error::failed(format!(
        "the profile confines this command, which cannot be enforced here: {cause}\n\
         It takes Landlock, on Linux 6.2 or later."
    ))
}

#[cfg(target_os = "linux")]
mod system {
    use std::path::Path;

    use landlock::{
        ABI, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
        RulesetCreatedAttr, path_beneath_rules,
    };

    use super::{PathBuf, Result, unenforceable};

    /// POSIX semaphores and shared memory are files in `/dev/shm`.
    const DEVICES: [&str; 9] = [
        "/dev/null",
        "/dev/zero",
        "/dev/full",
        "/dev/random",
        "/dev/urandom",
        "/dev/shm",
        "/dev/tty",
        "/dev/ptmx",
        "/dev/pts",
    ];

    pub struct Rules(RulesetCreated);

    impl Rules {
        pub fn allowing(writable: &[PathBuf]) -> Result<Self> {
            // Before its third version, Landlock lets any file be truncated.
            let writes = AccessFs::from_write(ABI::V3);
            let streams = ["/dev/stdout", "/dev/stderr"].map(Path::new).into_iter();
            let paths = (writable.iter().map(PathBuf::as_path))
                .chain(DEVICES.map(Path::new))
                .chain(streams.filter(|stream| stream.is_file()));
            Ruleset::default()
                .set_compatibility(CompatLevel::HardRequirement)
                .handle_access(writes)
                .and_then(Ruleset::create)
                .and_then(|rules| rules.add_rules(path_beneath_rules(paths, writes)))
                .map(Self)
                .map_err(unenforceable)
        }

        /// Binds the calling process and whatever it starts.
        pub fn enforce(self) -> Result<()> {
            self.0.restrict_self().map(drop).map_err(unenforceable)
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use super::{PathBuf, Result, unenforceable};

    pub enum Rules {}

    impl Rules {
        pub fn allowing(_writable: &[PathBuf]) -> Result<Self> {
            Err(unenforceable("this is not Linux"))
        }

        pub fn enforce(self) -> Result<()> {
            match self {}
        }
    }
}
