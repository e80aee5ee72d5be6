//! Turns a document in any of the formats into blocks of normalised text with source spans.

mod align;
mod asciidoc;
mod block;
mod builder;
mod census;
mod closers;
mod console;
mod csv;
mod excerpt;
mod fold;
mod format;
mod man;
mod markdown;
mod outline;
mod plain;
#[cfg(feature = "cli")]
mod render;
mod revise;
mod rst;
mod sphinx;
mod strings;
mod syntax;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

pub use block::{Block, CodeBlock, Kind, Span, Style, Table};
pub use console::{Command, console, console_under, output_matches};
pub use fold::is_unspaced;
pub use format::{Format, escape, normalise};
pub use outline::{Entry, Include, Label, LabelKind, NumberedList, docstring_warning};
#[cfg(feature = "cli")]
pub use render::render;
pub use revise::{RevisedLine, revise_output};

use self::builder::{Builder, Layout};
use self::excerpt::Excerpt;
use self::syntax::Definitions;
use crate::error::{Problem, Result};
use crate::text::{self, BOM, Decoded, Lines, Saved};

/// The largest document that is read.
pub const MAX_BYTES: usize = 16 << 20;
/// How many paragraphs, lists, items, cells, strings and the like a document may hold.
const MAX_BLOCKS: usize = 1_000_000;
/// How much text macros, substitutions and attributes may add to a document.
const MAX_EXPANSION: usize = 4 << 20;
/// How deep admonitions, indented tags, macros and the like may lie inside one another.
const MAX_NESTING: usize = 16;

/// The text, tables and code that a reader of a file sees, in order.
#[derive(Clone, Debug)]
pub struct Document {
    pub name: String,
    pub format: Format,
    /// The text with its line ends as saved. Every [`Span`] lies in it.
    pub source: String,
    pub blocks: Vec<Block>,
    pub tables: Vec<Table>,
    pub code: Vec<CodeBlock>,
    pub labels: Vec<Label>,
    pub numbered: Vec<NumberedList>,
    /// The entries of option lists and definition lists. Markdown writes those as plain items.
    pub entries: Vec<Entry>,
    /// For each [`Block::group`] that refers to footnotes, the blocks of each.
    pub footnotes: HashMap<usize, Vec<Range<usize>>>,
    /// For the user to see: text that was not read, such as what follows an unclosed comment.
    pub warnings: Vec<Problem>,
    pub includes: Vec<Include>,
    /// What Sphinx's autodoc takes in, each with the name of its class or function as the path.
    pub docstrings: Vec<Include>,
    layout: Vec<Layout>,
    defined: Definitions,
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
        // Plain text may be a program's output, which can hold any bytes.
        if format != Format::Plain {
            decoded = decoded.intact(&name)?;
        }
        let (source, saved) = (decoded.text, decoded.saved);
        let lines = Lines::of(&source);
        let mut parts = Builder::default();
        let text = Excerpt::of(&source);
        let defined = match census::past_limit(&text, format) {
            None => (format.syntax().read)(&name, &text, &mut parts)?,
            Some(offset) => {
                parts.refuse_blocks(offset);
                Definitions::default()
            }
        };
        parts.finish(source.len());

        let locate = |(offset, problem): (usize, Problem)| problem.at(&name, lines.at(offset));
        if let Some(refusal) = parts.refusal {
            return Err(locate(refusal));
        }
        for code in &mut parts.code {
            code.line = lines.at(code.span.start);
            code.body_line = lines.at(code.body_span(0..0).start);
        }
        let include = |(offset, path)| Include {
            path,
            line: lines.at(offset),
        };
        Ok(Self {
            includes: parts.includes.into_iter().map(include).collect(),
            docstrings: parts.docstrings.into_iter().map(include).collect(),
            warnings: parts.warnings.into_iter().map(locate).collect(),
            footnotes: parts.footnotes.by_group(&parts.blocks),
            blocks: parts.blocks,
            tables: parts.tables,
            code: parts.code,
            labels: parts.labels,
            numbered: parts.numbered,
            entries: parts.entries,
            layout: parts.layout,
            name,
            format,
            source,
            defined,
            lines,
            saved,
        })
    }

    /// As [`normalise`], but knowing the names that this document defines, such as `[labels]`.
    pub fn normalise(&self, text: &str) -> String {
        self.format.normalise(text, Some(&self.defined))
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

    /// Whether a block only shows how something is called, and so promises nothing: a line of a
    /// manual's synopsis, or the name of an option. A name that gives a default is a statement.
    pub fn is_usage(&self, index: usize) -> bool {
        let block = &self.blocks[index];
        let mut headings = self.headings(block.section);
        if self.format == Format::Man && headings.any(|(_, it)| it.text == "SYNOPSIS") {
            return !block.text.ends_with('.') || block.text.ends_with("..");
        }
        let next = self.entries.partition_point(|it| it.terms.start <= index);
        let is_term = next > 0 && self.entries[next - 1].terms.contains(&index);
        let is_code = || block.code_spans().any(|it| it.len() == block.text.len());
        is_term
            && (block.text.starts_with('-') || is_code())
            && !block.text.to_lowercase().contains("default")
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
