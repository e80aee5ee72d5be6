//! A table's row as one text: its cells, with ` | ` between them.

use std::collections::HashMap;

use super::pattern::Match;
use super::{Digest, Quote};
use crate::doc::{Document, Span};
use crate::extract::Part;

/// A row, or a table's line of headers, in which at least two cells have text.
pub struct Row<'a> {
    /// Every cell, as an index in [`Document::blocks`].
    pub cells: &'a [usize],
    pub table: usize,
    pub is_header: bool,
    pub text: String,
}

impl Row<'_> {
    /// The cells that have text.
    pub fn parts(&self, document: &Document) -> Vec<Part> {
        let cells = self.cells.iter().map(|&cell| Part::whole(cell, document));
        cells.filter(|cell| !cell.range.is_empty()).collect()
    }

    pub fn span(&self, document: &Document) -> Span {
        span_of(&self.parts(document), document)
    }
}

/// The source from the first of `parts` to the last.
pub fn span_of(parts: &[Part], document: &Document) -> Span {
    let spans = parts.iter().map(|part| part.span(document));
    let joined = spans.reduce(|one, other| one.start.min(other.start)..one.end.max(other.end));
    joined.unwrap_or_default()
}

/// Joins the texts of a row's cells. An empty cell keeps its place, unless it ends the row.
pub fn join<'a>(cells: impl IntoIterator<Item = &'a str>) -> String {
    let mut cells = Vec::from_iter(cells);
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    let pieces = cells.iter().flat_map(|&cell| ["|", cell]).skip(1);
    Vec::from_iter(pieces.filter(|piece| !piece.is_empty())).join(" ")
}

/// Whether `text` has the form of a row.
pub fn is_row(text: &str) -> bool {
    text.contains(" | ")
}

/// All the rows of a document, indexed by their text.
#[derive(Default)]
pub struct RowIndex<'a> {
    pub rows: Vec<Row<'a>>,
    by_text: HashMap<Digest, Vec<usize>>,
}

impl<'a> RowIndex<'a> {
    pub fn new(document: &'a Document) -> Self {
        let mut index = Self::default();
        for (table, lines) in document.tables.iter().enumerate() {
            for (nth, cells) in [&lines.headers].into_iter().chain(&lines.rows).enumerate() {
                let texts = cells.iter().map(|&cell| &*document.blocks[cell].text);
                if texts.clone().filter(|text| !text.is_empty()).count() < 2 {
                    continue;
                }
                let text = join(texts);
                let equal = index.by_text.entry(Digest::of(&text)).or_default();
                equal.push(index.rows.len());
                index.rows.push(Row {
                    cells,
                    table,
                    is_header: nth == 0,
                    text,
                });
            }
        }
        index
    }

    /// The rows that `quote` spells out from the first cell to the last.
    pub fn matches(&self, quote: &Quote, document: &Document) -> Vec<(&Row<'a>, Match)> {
        if let Quote::Text(pattern) = quote {
            if !pattern.literals().any(|text| text.contains('|')) {
                return Vec::new();
            }
            if !pattern.names().is_empty() {
                let pattern = pattern.read_in(document);
                let rows = self.rows.iter();
                let matched = rows.filter_map(|row| Some((row, pattern.match_all(&row.text)?)));
                return matched.collect();
            }
        }
        let equal = self.by_text.get(&quote.digest(document));
        let rows = equal.into_iter().flatten().map(|&at| &self.rows[at]);
        let whole = |row: &Row| Match {
            range: 0..row.text.len(),
            values: Vec::new(),
        };
        rows.map(|row| (row, whole(row))).collect()
    }
}
