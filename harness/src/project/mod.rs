//! Loads a project's settings, claims and canaries, and binds the claims to its documents.

mod config;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use config::{CONFIG_FILE, CommandDoc, Config, FileDocs, Subject};

use crate::canary::Library;
use crate::claim::{Binding, Claim, ClaimsFile};
use crate::doc::Document;
use crate::error::{Problem, Result};
use crate::yaml::Source;

#[derive(Debug)]
pub struct Project {
    /// The canonical path of the folder that holds `docanary.yaml`.
    pub dir: PathBuf,
    pub config: Config,
    /// `docanary.yaml`, for locating a problem in it.
    pub source: Source,
    pub claims: Vec<ClaimsFile>,
    pub library: Library,
}

/// What each command document printed, by its name.
pub type Outputs = BTreeMap<String, Vec<u8>>;

/// A project's documents as they are now, with its claims bound to them.
#[derive(Debug, Default)]
pub struct Bound {
    pub documents: Vec<Document>,
    pub binding: Binding,
    /// The SHA-256 of `docanary.yaml` and of each document, claims file, canary and fixture.
    pub digests: BTreeMap<String, String>,
    /// Command documents without an output. Their claims are not in `binding`.
    pub skipped: Vec<String>,
}

impl Project {
    /// The nearest folder at or above the current one that has a `docanary.yaml`.
    pub fn find_dir() -> Result<PathBuf> {
        Err(Problem::new("projects cannot be loaded yet"))
    }

    pub fn find() -> Result<Self> {
        Self::load(&Self::find_dir()?)
    }

    /// Loads the project in `dir`. It has claims, and every canary and fixture that they name.
    pub fn load(_dir: &Path) -> Result<Self> {
        Err(Problem::new("projects cannot be loaded yet"))
    }

    pub fn commands(&self) -> &[CommandDoc] {
        &self.config.commands
    }

    pub fn all_claims(&self) -> impl Iterator<Item = &Claim> {
        self.claims.iter().flat_map(|file| &file.claims)
    }

    /// The claim of this id, or an error that suggests one.
    pub fn claim(&self, id: &str) -> Result<&Claim> {
        let found = self.all_claims().find(|claim| claim.id == id);
        found.ok_or_else(|| Problem::new(format!("no claim has the id `{id}`")))
    }

    pub fn bind(&self, _outputs: &Outputs) -> Result<Bound> {
        Err(Problem::new("projects cannot be bound yet"))
    }
}
