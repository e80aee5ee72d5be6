//! `$BELAY_HOME/journal`: what an operation is about to do, written before it does it.
//!
//! A file is there from an operation's first change to its last. If the process that wrote it has
//! gone, the next command finishes or undoes the operation. The states are those of
//! `task::operation` and of `checkpoint::unfinished`.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Context, Result};
use crate::home::{Home, create_folder};
use crate::{durable, files, json_file};

/// One operation's file. Whoever writes it holds a lock that tells the living from the dead.
pub struct Journal {
    folder: PathBuf,
    file: PathBuf,
}

impl Journal {
    pub fn named(home: &Home, name: &str) -> Self {
        let folder = home.path().join("journal");
        let file = folder.join(format!("{name}.json"));
        Self { folder, file }
    }

    pub fn path(&self) -> &Path {
        &self.file
    }

    /// Whether an operation has begun and not ended. Every command asks, so this is one `stat`.
    pub fn is_open(&self) -> bool {
        self.file.exists()
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<Option<T>> {
        json_file::load(&self.file)
    }

    /// Replaces the state, which is on disk when this returns.
    pub fn write(&self, state: &impl Serialize) -> Result<()> {
        create_folder(&self.folder).context(self.folder.display())?;
        json_file::save(&self.file, state)?;
        durable::sync(&self.folder).context(self.folder.display())
    }

    pub fn close(&self) -> Result<()> {
        files::if_there(fs::remove_file(&self.file)).context(self.file.display())?;
        // The operation is over either way.
        let _ = durable::sync(&self.folder);
        Ok(())
    }
}
