//! Reads the project's YAML within limits, with a file and line for every error.

mod cursor;
mod de;
pub mod edit;
mod events;
mod explain;
mod outline;
mod scalar;
mod strings;
#[cfg(test)]
mod tests;
mod version;

use std::fmt;
use std::ops::Range;
use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;

pub use cursor::{Cursor, Place};
pub use de::{Json, keys_of};
pub use explain::did_you_mean;
pub use scalar::{Scalar, TextOr, TextOrKeys, Texts};
pub use strings::strings;
pub use version::Version;

use self::outline::Node;
use crate::error::{Problem, Result};
use crate::text::{self, Decoded, Lines, Saved};

/// The largest file that is read, and the most text that its aliases may expand to.
pub const MAX_BYTES: usize = 4 << 20;
/// How many keys and values a file may hold, with its aliases expanded.
pub const MAX_NODES: usize = 250_000;
/// How deep lists and maps may lie inside one another.
pub const MAX_DEPTH: usize = 64;

const KIND: &str = "a YAML file";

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
    /// Whether the file had a byte-order mark, which it keeps when it is edited.
    has_bom: bool,
    lines: Lines,
    root: Node,
}

impl Source {
    /// Reads the file at `path`. Errors call it `name`.
    pub fn read(path: &Path, name: impl Into<String>) -> Result<Self> {
        let name = name.into();
        let bytes = text::read(path, &name, MAX_BYTES)?;
        text::within(bytes.len(), &name, MAX_BYTES, KIND)?;
        let decoded = Decoded::new(&bytes).intact(&name)?;
        Ok(Self {
            has_bom: decoded.saved != Saved::Utf8,
            ..Self::new(name, decoded.text)?
        })
    }

    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Result<Self> {
        let (name, text) = (name.into(), text.into());
        text::within(text.len(), &name, MAX_BYTES, KIND)?;
        let lines = Lines::of(&text);
        let root = outline::outline(&text).map_err(|fault| fault.locate(&name, &text))?;
        Ok(Self {
            name,
            text,
            has_bom: false,
            lines,
            root,
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text with its line ends as saved.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Reads a file whose `version`, if it has one, is a [`Version`].
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        self.parse_versioned::<T, Version>()
    }

    /// Reads a file whose `version`, if it has one, is a `V`.
    pub fn parse_versioned<T, V>(&self) -> Result<T>
    where
        T: DeserializeOwned,
        V: TryFrom<u64, Error = String>,
    {
        serde_yaml::from_str(self.text()).map_err(|error| {
            self.other_version::<V>().unwrap_or_else(|| {
                explain::misfit(&error, &self.root).locate(&self.name, self.text())
            })
        })
    }

    /// A file in another version of the format is refused for that, not for its new keys.
    fn other_version<V: TryFrom<u64, Error = String>>(&self) -> Option<Problem> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        self.root.child("version".into())?;
        let Versioned { version } = serde_yaml::from_str(self.text()).ok()?;
        let refusal = V::try_from(version).err()?;
        Some(
            self.problem(&["version".into()], refusal)
                .help("upgrade docanary"),
        )
    }

    /// The node at `route`, or else its nearest parent that exists.
    fn node(&self, route: &[Segment]) -> std::result::Result<&Node, &Node> {
        route
            .iter()
            .try_fold(&self.root, |node, &segment| node.child(segment).ok_or(node))
    }

    /// Where the value at `route` stands in [`Self::text`], with its quotes or brackets.
    pub fn span_of(&self, route: &[Segment]) -> Option<Range<usize>> {
        let span = &self.node(route).ok()?.span;
        Some(span.start..span.start + self.text()[span.clone()].trim_end().len())
    }

    /// The value at `route` as it is written, unless there is none.
    pub fn written(&self, route: &[Segment]) -> Option<&str> {
        self.span_of(route).map(|span| &self.text[span])
    }

    /// Where the key that ends `route` begins in [`Self::text`].
    pub fn key_offset_of(&self, route: &[Segment]) -> Option<usize> {
        Some(self.node(route).ok()?.offset)
    }

    /// The line of the node at `route`, or of its nearest parent that exists.
    pub fn line_of(&self, route: &[Segment]) -> usize {
        let (Ok(node) | Err(node)) = self.node(route);
        self.lines.at(node.offset)
    }

    /// A problem located at `route`.
    pub fn problem(&self, route: &[Segment], message: impl fmt::Display) -> Problem {
        Problem::new(message).at(&self.name, self.line_of(route))
    }
}
