//! The `belay.*` keys of git's configuration, with their defaults.

mod raw;

use std::path::PathBuf;
use std::time::Duration;

pub use raw::{Raw, pass_over_closed_home};

use crate::error::Result;
use crate::home::{expand, xdg_folder};
use crate::tree::Tree;

const MIB: u64 = 1 << 20;
const ALWAYS_PROTECTED: [&str; 4] = ["main", "master", "release/*", "deploy/*"];

#[derive(Clone, Debug)]
pub struct Settings {
    /// Checkpoints per tree; at least 1.
    pub keep: usize,
    pub max_size: u64,
    pub retention_days: u64,
    pub auto_prune: bool,
    pub auto_wip: bool,
    pub max_file_size: u64,
    pub checks: Vec<String>,
    /// Branch patterns, the built-in ones first.
    pub protected: Vec<String>,
    /// For keys that have no field here, such as a profile's.
    pub raw: Raw,
}

impl Settings {
    pub fn load(tree: &Tree) -> Result<Self> {
        let raw = Raw::read(tree)?;
        // These govern every project, so no one repository may set them.
        let shared = raw.without_repository();
        let protected = ALWAYS_PROTECTED
            .into_iter()
            .chain(raw.all("belay.protected"));
        Ok(Self {
            keep: raw.positive("belay.keep")?.unwrap_or(20) as usize,
            max_size: shared.positive("belay.maxSize")?.unwrap_or(500 * MIB),
            retention_days: shared.positive("belay.retentionDays")?.unwrap_or(30),
            auto_prune: raw.flag("belay.autoPrune")?.unwrap_or(true),
            auto_wip: raw.flag("belay.autoWip")?.unwrap_or(false),
            max_file_size: raw.positive("belay.maxFileSize")?.unwrap_or(10 * MIB),
            checks: raw.all("belay.check").map(String::from).collect(),
            protected: protected.map(String::from).collect(),
            raw,
        })
    }

    pub fn retention(&self) -> Duration {
        Duration::from_secs(self.retention_days.saturating_mul(24 * 60 * 60))
    }

    /// The user's own ignore file, as git finds it.
    pub fn excludes_file(&self) -> Option<PathBuf> {
        let default = || Some(xdg_folder("XDG_CONFIG_HOME", ".config")?.join("git/ignore"));
        self.raw
            .last("core.excludesFile")
            .map(expand)
            .or_else(default)
    }
}
