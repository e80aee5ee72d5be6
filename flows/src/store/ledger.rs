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
pub struct Ledger {
    /// The store is no larger than this.
    pub size: u64,
    pub swept: SystemTime,
}

impl Ledger {
    /// Makes the next checkpoint that may prune do a sweep.
    const UNKNOWN: Self = Self {
        size: u64::MAX,
        swept: UNIX_EPOCH,
    };
}

impl Store {
    /// Call before writing, and before reading a stat cache. The ledger stays void until `settle`,
    /// so that after a crash or a failure the next checkpoint sweeps.
    pub fn borrow_ledger(&self) -> io::Result<Ledger> {
        let json = fs::read(self.ledger_path()).unwrap_or_default();
        let written = fs::metadata(self.ledger_path()).and_then(|file| file.modified());
        self.distrust_ledger()?;
        let Ok(ledger) = serde_json::from_slice::<Ledger>(&json) else {
            return Ok(Ledger::UNKNOWN);
        };
        if !self.objects_changed_since(written?)? {
            return Ok(ledger);
        }
        // Something else has added or removed objects, perhaps ones that a cache vouches for.
        self.drop_stat_caches()?;
        Ok(Ledger::UNKNOWN)
    }

    pub fn distrust_ledger(&self) -> io::Result<()> {
        self.write_ledger("")
    }

    pub(super) fn settle(&self, size: u64, swept: SystemTime) -> io::Result<()> {
        self.write_ledger(&serde_json::to_string(&Ledger { size, swept })?)
    }

    fn write_ledger(&self, json: &str) -> io::Result<()> {
        let file = open_in_place(&self.ledger_path())?;
        file.write_all_at(format!("{json:LENGTH$}").as_bytes(), 0)
    }

    /// A time in the future tells only of a clock that has since been put back.
    fn objects_changed_since(&self, then: SystemTime) -> io::Result<bool> {
        let objects = self.path.join("objects");
        let mut times = vec![fs::metadata(&objects)?.modified()?];
        for folder in fs::read_dir(objects)? {
            times.push(folder?.metadata()?.modified()?);
        }
        let now = SystemTime::now();
        Ok(times.into_iter().any(|time| then < time && time <= now))
    }

    fn ledger_path(&self) -> PathBuf {
        self.path.join("belay/ledger")
    }
}
