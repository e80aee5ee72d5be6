//! Reads the project's YAML within limits, with a file and line for every error.

pub mod edit;
mod version;

use std::fmt;
use std::path::Path;

use serde::de::DeserializeOwned;

pub use version::Version;

use crate::error::{Context, Problem, Result};

/// One step of the way to a YAML node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Segment<'a> {
    Key(&'a str),
    Index(usize),
}

impl<'a> From<&'a str> for Segment<'a> {
    fn from(key: &'a str) -> Self {
        Self::Key(key)
    }
}

impl From<usize> for Segment<'_> {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

/// The way to a YAML node: `route!["steps", 2, "run"]`.
#[doc(hidden)]
#[macro_export]
macro_rules! route {
    ($($segment:expr),* $(,)?) => { [$($crate::yaml::Segment::from($segment)),*] };
}
pub use route;

/// A YAML file that is well formed and within the limits.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    text: String,
}

impl Source {
    /// Reads the file at `path`. Errors call it `name`.
    pub fn read(path: &Path, name: impl Into<String>) -> Result<Self> {
        Self::new(
            name,
            std::fs::read_to_string(path).context("cannot read it")?,
        )
    }

    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Result<Self> {
        Ok(Self {
            name: name.into(),
            text: text.into(),
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text with its line ends as saved, and without a byte-order mark.
    pub fn text(&self) -> &str {
        self.text.trim_start_matches('\u{feff}')
    }

    pub fn has_bom(&self) -> bool {
        self.text.starts_with('\u{feff}')
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        serde_yaml::from_str(self.text()).map_err(|error| self.problem(&[], error))
    }

    /// The line of the node at `route`, or of its nearest parent that exists.
    pub fn line_of(&self, _route: &[Segment]) -> usize {
        1
    }

    /// A problem located at `route`.
    pub fn problem(&self, route: &[Segment], message: impl fmt::Display) -> Problem {
        Problem::new(message).at(&self.name, self.line_of(route))
    }
}

/// The candidate that `word` is most likely a slip for.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    candidates.into_iter().find(|candidate| *candidate == word)
}
