//! A running bound on the store's size, which lets a checkpoint keep the cap without measuring.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::PathBuf;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::{PACKS, Store};

/// The file is overwritten in place, padded to this length, so that a full disk cannot stop it.
const LENGTH: usize = 256;

#[derive(Serialize, Deserialize)]
pub struct Ledger {
    /// The store is no larger than this.
    pub size: u64,
    pub swept: SystemTime,
    /// When the folder of packs last changed. If it has since, someone else has been at work.
    packs: (i64, i64),
}

impl Store {
    /// Call before writing. The ledger stays void until `settle`, so that after a crash or a
    /// failure the next checkpoint sweeps. `None` if it was void already.
    pub fn borrow_ledger(&self) -> io::Result<Option<Ledger>> {
        let json = fs::read(self.ledger_path()).unwrap_or_default();
        let ledger = serde_json::from_slice::<Ledger>(&json).ok();
        let packs = self.packs_changed()?;
        self.distrust_ledger()?;
        Ok(ledger.filter(|ledger| ledger.packs == packs))
    }

    pub fn distrust_ledger(&self) -> io::Result<()> {
        self.write_ledger("")
    }

    pub(super) fn settle(&self, size: u64, swept: SystemTime) -> io::Result<()> {
        let packs = self.packs_changed()?;
        self.write_ledger(&serde_json::to_string(&Ledger { size, swept, packs })?)
    }

    fn write_ledger(&self, json: &str) -> io::Result<()> {
        let mut options = File::options();
        let file = options.write(true).create(true).truncate(false);
        let file = file.open(self.ledger_path())?;
        file.write_all_at(format!("{json:LENGTH$}").as_bytes(), 0)
    }

    fn packs_changed(&self) -> io::Result<(i64, i64)> {
        let folder = fs::metadata(self.path.join(PACKS))?;
        Ok((folder.mtime(), folder.mtime_nsec()))
    }

    fn ledger_path(&self) -> PathBuf {
        self.path.join("belay/ledger")
    }
}
