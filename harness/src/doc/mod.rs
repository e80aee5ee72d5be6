//! Turns Markdown, string files and plain text into blocks of normalised text with source spans.

mod block;
mod builder;
mod colour;
mod console;
mod dialect;
mod excerpt;
mod fold;
mod footnotes;
mod html;
mod inline;
mod markdown;
mod markup;
mod plain;
mod render;
mod strings;
#[cfg(test)]
mod tests;
mod wording;

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use block::{Block, CodeBlock, Kind, Span, Style, Table};
pub use console::{Command, console, output_matches};
pub use render::render;
pub use wording::{escape, normalise};

use self::builder::{Builder, Layout, Note};
use self::dialect::Labels;
use self::excerpt::Excerpt;
use self::markdown::Reader;
use crate::error::{Problem, Result};
use crate::text::{self, BOM, Decoded, Lines, Saved};

/// The largest document that is read.
pub const MAX_BYTES: usize = 16 << 20;
/// How many paragraphs, lists, items, cells, strings and the like a document may hold.
const MAX_BLOCKS: usize = 1_000_000;
/// How deep admonitions and indented tags may lie inside one another.
const MAX_NESTING: usize = 16;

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
    /// The text with its line ends as saved. Every [`Span`] lies in it.
    pub source: String,
    pub blocks: Vec<Block>,
    pub tables: Vec<Table>,
    pub code: Vec<CodeBlock>,
    /// For each [`Block::group`] that refers to footnotes, the blocks of each.
    pub footnotes: HashMap<usize, Vec<Range<usize>>>,
    /// For the user to see: a fence, comment or hidden element that is never closed.
    pub warnings: Vec<Problem>,
    layout: Vec<Layout>,
    labels: Labels,
    lines: Lines,
    saved: Saved,
}

impl Document {
    /// Reads the file at `path` in the format of its extension. Errors call it `name`.
    pub fn read(path: &Path, name: impl Into<String>) -> Result<Self> {
        let name = name.into();
        let bytes = text::read(path, &name, MAX_BYTES)?;
        Self::new(name, &bytes, Format::of(path))
    }

    pub fn new(name: impl Into<String>, bytes: &[u8], format: Format) -> Result<Self> {
        let name = name.into();
        text::within(bytes.len(), &name, MAX_BYTES, "a document")?;
        let mut decoded = Decoded::new(bytes);
        // A program may print any bytes, and a claim still matches only what is legible.
        if format != Format::Plain {
            decoded = decoded.intact(&name)?;
        }
        let (source, saved) = (decoded.text, decoded.saved);
        let lines = Lines::of(&source);
        let text = Excerpt::of(&source);
        let labels = Labels::of(&text.text);
        let mut parts = parts(&name, &text, format, Reader::new(&source, Some(&labels)))?;
        parts.finish(source.len());

        let locate = |note: Note| {
            let problem = Problem::new(note.message).help(note.help);
            problem.at(&name, lines.at(note.offset))
        };
        if let Some(refusal) = parts.refusal {
            return Err(locate(refusal));
        }
        for code in &mut parts.code {
            code.line = lines.at(code.span.start);
            code.body_line = lines.at(code.body_offset);
        }
        Ok(Self {
            warnings: parts.warnings.into_iter().map(locate).collect(),
            footnotes: parts.footnotes.by_group(&parts.blocks),
            blocks: parts.blocks,
            tables: parts.tables,
            code: parts.code,
            layout: parts.layout,
            name,
            format,
            source,
            labels,
            lines,
            saved,
        })
    }

    /// The line, counted from 1, that holds this offset of the source.
    pub fn line(&self, offset: usize) -> usize {
        self.lines.at(offset)
    }

    /// Turns offsets of the source, which must not go down, into offsets of the file's bytes.
    pub fn file_offsets(&self) -> impl FnMut(usize) -> usize {
        let (mut read, mut units) = (0, BOM.len_utf16());
        move |offset| match self.saved {
            Saved::Utf8 => offset,
            Saved::Utf8WithBom => BOM.len_utf8() + offset,
            Saved::Utf16 => {
                units += self.source[read..offset].encode_utf16().count();
                read = offset;
                2 * units
            }
        }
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

fn parts(name: &str, text: &Excerpt, format: Format, mut reader: Reader) -> Result<Builder> {
    let body = || text.slice(dialect::front_matter(text)..text.text.len());
    match format {
        Format::Markdown => reader.document(&body()),
        Format::Mdx => {
            reader.mdx = true;
            if let Some(comment) = reader.markup(&body()) {
                reader.never_closed("comment", comment);
            }
        }
        Format::Json => strings::json(&mut reader, name, text)?,
        Format::Yaml => strings::yaml(&mut reader, name, text)?,
        Format::Plain => plain::read(&mut reader.out, text),
    }
    if let Some(element) = reader.elements.reveal() {
        reader.never_closed("element", element);
    }
    Ok(reader.out)
}
