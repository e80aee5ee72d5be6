//! A running bound on the store's size, which lets a checkpoint keep the cap without measuring.

use std::fs;
use std::io;
use std::os::unix::fs::FileExt;
use std::path::PathBuf;
use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use super::{Store, open_in_place};

/// The file is overwritten in place, padded to this length, so that a full disk cannot stop it.
const LENGTH: usize = 256;

#[derive(Serialize, Deserialize)]
pub struct SizeBound {
    /// The store is no larger than this.
    pub size: u64,
    pub swept: SystemTime,
}

impl SizeBound {
    /// Makes the next checkpoint that may prune do a sweep.
    const UNKNOWN: Self = Self {
        size: u64::MAX,
        swept: UNIX_EPOCH,
    };
}

impl Store {
    /// Reads the bound and voids it on disk until `save_size_bound`, so that after a crash or a
    /// failure the next checkpoint sweeps. Call it before writing, and before reading a stat cache.
    pub fn take_size_bound(&self) -> io::Result<SizeBound> {
        let json = fs::read(self.size_bound_path()).unwrap_or_default();
        let written = fs::metadata(self.size_bound_path()).and_then(|file| file.modified());
        self.void_size_bound()?;
        let Ok(bound) = serde_json::from_slice::<SizeBound>(&json) else {
            return Ok(SizeBound::UNKNOWN);
        };
        if !self.objects_changed_since(written?)? {
            return Ok(bound);
        }
        // Something else has added or removed objects, perhaps ones that a cache vouches for.
        self.drop_stat_caches()?;
        Ok(SizeBound::UNKNOWN)
    }

    pub fn void_size_bound(&self) -> io::Result<()> {
        self.write_size_bound("")
    }

    pub(super) fn save_size_bound(&self, size: u64, swept: SystemTime) -> io::Result<()> {
        self.write_size_bound(&serde_json::to_string(&SizeBound { size, swept })?)
    }

    fn write_size_bound(&self, json: &str) -> io::Result<()> {
        let file = open_in_place(&self.size_bound_path())?;
        file.write_all_at(format!("{json:LENGTH$}").as_bytes(), 0)
    }

    /// Whether an object was added or removed after `then`. Times in the future are passed over:
    /// they come from a clock that has since been put back.
    fn objects_changed_since(&self, then: SystemTime) -> io::Result<bool> {
        let objects = self.path.join("objects");
        let mut times = vec![fs::metadata(&objects)?.modified()?];
        for folder in fs::read_dir(objects)? {
            times.push(folder?.metadata()?.modified()?);
        }
        let now = SystemTime::now();
        Ok(times.into_iter().any(|time| then < time && time <= now))
    }

    fn size_bound_path(&self) -> PathBuf {
        self.path.join("belay/ledger")
    }
}
