//! Cuts a document into what is judged as one: a sentence, or a row of a table.

use std::ops::Range;

use super::Extractor;
use crate::doc::{Document, Kind, Span};

/// A sentence, or a row of a table's body.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unit {
    /// One for a sentence; for a row, one for each cell that has text. Never empty.
    pub parts: Vec<Part>,
    /// From the first part to the last, in the source.
    pub span: Span,
}

/// A range of the normalised text of one of [`Document::blocks`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    pub block: usize,
    pub range: Range<usize>,
}

impl Part {
    /// All the text of a block.
    pub fn whole(block: usize, document: &Document) -> Self {
        let range = 0..document.blocks[block].text.len();
        Self { block, range }
    }

    pub fn text<'a>(&self, document: &'a Document) -> &'a str {
        &document.blocks[self.block].text[self.range.clone()]
    }

    pub fn span(&self, document: &Document) -> Span {
        document.blocks[self.block].span(self.range.clone())
    }
}

impl Unit {
    pub(super) fn new(document: &Document, parts: Vec<Part>) -> Option<Self> {
        let span = parts.first()?.span(document).start..parts.last()?.span(document).end;
        Some(Self { parts, span })
    }

    /// The normalised text, with ` | ` between the cells of a row.
    pub fn text(&self, document: &Document) -> String {
        let parts: Vec<_> = self.parts.iter().map(|part| part.text(document)).collect();
        parts.join(" | ")
    }
}

/// Every unit of a document, in order. Headings and the headers of tables have none.
pub fn units(document: &Document, extractor: Extractor) -> Vec<Unit> {
    let mut units = Vec::new();
    for (index, block) in document.blocks.iter().enumerate() {
        match block.kind {
            Kind::Cell {
                table,
                row,
                column: 0,
            } => {
                let cells = document.tables[table].rows[row].iter().map(|&block| Part {
                    block,
                    range: 0..document.blocks[block].text.len(),
                });
                let parts = cells.filter(|cell| !cell.range.is_empty()).collect();
                units.extend(Unit::new(document, parts));
            }
            Kind::Heading { .. } | Kind::Header { .. } | Kind::Cell { .. } => {}
            Kind::Paragraph | Kind::Item | Kind::Value | Kind::Plain => {
                for range in extractor.sentences(block) {
                    let part = Part {
                        block: index,
                        range,
                    };
                    units.extend(Unit::new(document, vec![part]));
                }
            }
        }
    }
    units
}
