//! `$BELAY_HOME`: the private folder that holds the store and everything else belay keeps.

use std::fs::DirBuilder;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::error::{Context, Error, Result};

#[derive(Clone, Debug)]
pub struct Home {
    path: PathBuf,
}

impl Home {
    /// Finds the folder and creates it if need be.
    pub fn locate() -> Result<Self> {
        let data = || xdg_folder("XDG_DATA_HOME", ".local/share");
        let path = path_variable("BELAY_HOME")
            .or_else(|| Some(data()?.join("belay")))
            .ok_or_else(|| Error::failed("HOME is not set; set it, or set BELAY_HOME"))?;
        create_private(&path)?;
        let path = path.canonicalize().context(path.display())?;
        Ok(Self { path })
    }

    /// Canonical.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// A folder inside, which exists afterwards and which only the user can enter.
    pub fn folder(&self, name: impl AsRef<Path>) -> Result<PathBuf> {
        let folder = self.path.join(name);
        create_private(&folder)?;
        Ok(folder)
    }
}

fn create_private(folder: &Path) -> Result<()> {
    create_folder(folder).context(format_args!("cannot create {}", folder.display()))
}

/// Makes a folder, and any above it, that only the user can enter.
pub fn create_folder(folder: &Path) -> std::io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(folder)
}

pub fn temporary_folder() -> Result<TempDir> {
    TempDir::with_prefix("belay-").context("cannot create a temporary folder")
}

/// A path from a setting or a tool's input, in which a leading `~` is the user's home.
pub fn expand(path: &str) -> PathBuf {
    let below_home = Path::new(path)
        .strip_prefix("~")
        .ok()
        .zip(path_variable("HOME"));
    below_home.map_or(path.into(), |(path, home)| home.join(path))
}

/// An environment variable that names a path. An empty one counts as unset.
pub fn path_variable(name: &str) -> Option<PathBuf> {
    let value = std::env::var_os(name).filter(|value| !value.is_empty());
    value.map(PathBuf::from)
}

/// An XDG base folder, or its default under `$HOME`.
pub fn xdg_folder(variable: &str, default: &str) -> Option<PathBuf> {
    path_variable(variable)
        .filter(|path| path.is_absolute())
        .or_else(|| Some(path_variable("HOME")?.join(default)))
}
