//! Finds a project's canaries and fixtures and loads them by name.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Canary, Fixture};
use crate::error::Problem;

#[derive(Debug, Default)]
pub struct Library {
    pub canaries: BTreeMap<String, Arc<Canary>>,
    pub fixtures: BTreeMap<String, Arc<Fixture>>,
    /// The SHA-256 of every file that was read, by its path relative to the project.
    pub digests: BTreeMap<String, String>,
    pub warnings: Vec<Problem>,
}
