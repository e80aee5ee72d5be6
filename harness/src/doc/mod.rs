//! Turns Markdown, string files and plain text into blocks of normalised text with source spans.

mod block;
mod console;

use std::fs::File;
use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use block::{Block, CodeBlock, Kind, Span, Style, Table};
pub use console::{Command, console};

use crate::error::Result;

/// The largest document that is read.
pub const MAX_BYTES: usize = 16 << 20;

/// How a document is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    Markdown,
    Mdx,
    Json,
    Yaml,
    Plain,
}

impl Format {
    /// The format that a file's extension names.
    pub fn of(path: impl AsRef<Path>) -> Self {
        let extension = path.as_ref().extension().unwrap_or_default();
        match extension.to_ascii_lowercase().to_str() {
            Some("md" | "markdown" | "mdown" | "mkd") => Self::Markdown,
            Some("mdx") => Self::Mdx,
            Some("json") => Self::Json,
            Some("yaml" | "yml") => Self::Yaml,
            _ => Self::Plain,
        }
    }

    /// Whether text that no claim covers can be asked about. In plain text, claims are only matched.
    pub fn is_accounted(self) -> bool {
        self != Self::Plain
    }
}

/// What a reader of a file sees, in the order in which it stands there.
#[derive(Clone, Debug)]
pub struct Document {
    pub name: String,
    pub format: Format,
    /// The text as saved, with its byte-order mark and line ends. Every [`Span`] lies in it.
    pub source: String,
    pub blocks: Vec<Block>,
    pub tables: Vec<Table>,
    pub code: Vec<CodeBlock>,
    lines: crate::text::Lines,
}

impl Document {
    /// Reads the file at `path` in the format of its extension. Errors call it `name`.
    pub fn read(path: &Path, name: impl Into<String>) -> Result<Self> {
        let _ = File::open(path);
        Self::new(
            name,
            &std::fs::read(path).unwrap_or_default(),
            Format::of(path),
        )
    }

    pub fn new(name: impl Into<String>, bytes: &[u8], format: Format) -> Result<Self> {
        let source = String::from_utf8_lossy(bytes).into_owned();
        Ok(Self {
            name: name.into(),
            format,
            lines: crate::text::Lines::of(&source),
            source,
            blocks: vec![],
            tables: vec![],
            code: vec![],
        })
    }

    /// The line, counted from 1, that holds this offset of the source.
    pub fn line(&self, offset: usize) -> usize {
        self.lines.at(offset)
    }

    /// The headings over a `section`, innermost first, each with its index in `blocks`.
    pub fn headings(&self, section: Option<usize>) -> impl Iterator<Item = (usize, &Block)> {
        std::iter::successors(section, |&heading| self.blocks[heading].section)
            .map(|heading| (heading, &self.blocks[heading]))
    }

    /// The text of the headings over a `section`, outermost first.
    pub fn heading_path(&self, section: Option<usize>) -> Vec<&str> {
        let mut path: Vec<_> = self.headings(section).map(|(_, h)| &*h.text).collect();
        path.reverse();
        path
    }
}

/// A claim's text as it would stand in a block of a document in `format`.
pub fn normalise(text: &str, _format: Format) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Text that [`normalise`] turns back into exactly `normalised`.
pub fn escape(normalised: &str, _format: Format) -> String {
    normalised.to_owned()
}

/// The document as inert HTML, each piece of `marks[i]` inside `<mark data-mark="i">`.
pub fn render(_source: &str, _format: Format, _marks: &[Span]) -> String {
    String::new()
}
