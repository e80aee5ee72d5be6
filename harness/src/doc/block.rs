//! The parts of a document: blocks of text, tables and code blocks.

use std::ops::Range;

use super::excerpt::{Excerpt, Origins};

/// Byte offsets in a document's source.
pub type Span = Range<usize>;

/// The text within which a claim is matched: a heading, paragraph, list item, cell or string.
#[derive(Clone, Debug)]
pub struct Block {
    /// Normalised. Only a table's cell can be empty.
    pub text: String,
    pub kind: Kind,
    /// The index of the heading above; for a heading, that of its parent.
    pub section: Option<usize>,
    /// Equal for the blocks of one paragraph, list or table, and for a list's lead-in.
    pub group: usize,
    /// The index of the block that introduces this list item or table.
    pub lead_in: Option<usize>,
    /// How ranges of `text` were marked up, in the order in which they end.
    pub styles: Vec<(Style, Range<usize>)>,
    pub(super) origins: Origins,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Heading {
        level: u8,
    },
    Paragraph,
    /// A paragraph of a list item, at any depth.
    Item,
    /// A cell of a table's first line. `table` is an index in [`super::Document::tables`].
    Header {
        table: usize,
        column: usize,
    },
    /// A cell of a table's body, whose rows are counted from 0.
    Cell {
        table: usize,
        row: usize,
        column: usize,
    },
    /// A string in JSON or YAML.
    Value,
    /// A run of lines in plain text.
    Plain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Code,
    Emphasis,
    Link,
    Strong,
}

impl Block {
    /// Where a range of `text` stands in the source, with the marks at its two ends.
    pub fn span(&self, range: Range<usize>) -> Span {
        self.origins.span(range)
    }

    /// For each byte of `text`, whether it is in `style`. No byte is visited twice, however deep
    /// the marks are nested.
    pub fn styled(&self, style: Style) -> Vec<bool> {
        let mut within = vec![false; self.text.len()];
        let mut done_from = self.text.len();
        for (_, range) in self.styles.iter().rev().filter(|(s, _)| *s == style) {
            let start = range.start.min(done_from);
            within[start..range.end.min(done_from)].fill(true);
            done_from = start;
        }
        within
    }

    /// The ranges of `text` that are marked as code.
    pub fn code_spans(&self) -> impl Iterator<Item = Range<usize>> {
        let code = self.styles.iter().filter(|(it, _)| *it == Style::Code);
        code.map(|(_, range)| range.clone())
    }

    /// Where all of `text` stands in the source.
    pub fn whole_span(&self) -> Span {
        self.span(0..self.text.len())
    }
}

/// A table, as indices in [`super::Document::blocks`]. Every row is as wide as `headers`.
#[derive(Clone, Debug)]
pub struct Table {
    pub headers: Vec<usize>,
    pub rows: Vec<Vec<usize>>,
    pub section: Option<usize>,
    pub span: Span,
}

/// A block of code or output, which is shown as it is written.
#[derive(Clone, Debug)]
pub struct CodeBlock {
    /// What follows the opening fence, trimmed, or the language that another format gives it.
    pub info: String,
    /// With `\n` line ends, and without the prefixes of the quotes and lists around it.
    pub body: String,
    pub span: Span,
    /// The line on which the block opens.
    pub line: usize,
    /// The line of the first line of `body`.
    pub body_line: usize,
    pub section: Option<usize>,
    /// The command that runs it, if its project names one for its language.
    pub runner: Option<String>,
    pub(super) origins: Origins,
}

impl CodeBlock {
    /// Its lines and section are filled in once they are known.
    pub(super) fn new(info: String, body: Excerpt, span: Span) -> Self {
        Self {
            info,
            origins: body.origins,
            body: body.text,
            span,
            line: 0,
            body_line: 0,
            runner: None,
            section: None,
        }
    }

    /// Where a range of `body` stands in the source.
    pub fn body_span(&self, range: Range<usize>) -> Span {
        let span = self.origins.span(range);
        span.start.max(self.span.start)..span.end.max(self.span.start)
    }

    /// The first word of `info`: `console` in `console,ignore` and in `{.console title="x"}`.
    pub fn language(&self) -> &str {
        let mut words = self.info.split([' ', '\t', ',', '{', '}']);
        let first = words.find(|word| !word.is_empty()).unwrap_or_default();
        first.trim_start_matches('.')
    }

    /// Whether this is a terminal session: marked as one, or opening with a `$ ` prompt.
    pub fn is_console(&self) -> bool {
        self.language().eq_ignore_ascii_case("console") || self.body.trim_start().starts_with("$ ")
    }
}
