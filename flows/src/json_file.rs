//! Versioned JSON records, which are replaced whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use crate::error::{Context, Error, Result};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    record: T,
}

/// `None` if there is no such file.
pub fn read(file: &Path) -> Result<Option<String>> {
    match fs::read_to_string(file) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        text => text.map(Some).context(file.display()),
    }
}

pub fn load<T: DeserializeOwned>(file: &Path) -> Result<Option<T>> {
    let Some(text) = read(file)? else {
        return Ok(None);
    };
    let file = file.display();
    let damaged = format!("{file} is damaged (remove it to forget the record; no work is in it)");
    let Versioned::<serde_json::Value> { version, record } =
        serde_json::from_str(&text).context(&damaged)?;
    if version != VERSION {
        return Err(Error::failed(format!(
            "{file} has version {version}, and this belay reads version {VERSION}; upgrade belay"
        )));
    }
    serde_json::from_value(record).context(damaged)
}

pub fn save(file: &Path, record: &impl Serialize) -> Result<()> {
    let version = VERSION;
    let text = serde_json::to_string_pretty(&Versioned { version, record });
    replace(file, &text.context(file.display())?)
}

/// Keeps the file's mode and, if it is a symbolic link, the link.
pub fn replace(file: &Path, text: &str) -> Result<()> {
    let file = file.canonicalize().unwrap_or_else(|_| file.into());
    let write = || -> io::Result<()> {
        let folder = file.parent().unwrap_or(&file);
        fs::create_dir_all(folder)?;
        let mut draft = NamedTempFile::new_in(folder)?;
        draft.write_all(text.as_bytes())?;
        if let Ok(before) = file.metadata() {
            draft.as_file().set_permissions(before.permissions())?;
        }
        draft.as_file().sync_all()?;
        draft.persist(&file)?;
        Ok(())
    };
    write().context(format_args!("cannot write {}", file.display()))
}
