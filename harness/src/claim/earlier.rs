//! Rules out, as a claim's new wording, the text that stood in the document before it was changed.
//!
//! Manuals are full of sentences that differ by a word. When one is deleted, its neighbour looks
//! like its rewording, and only an earlier version of the document can tell the two apart.

use std::collections::HashMap;

use super::account::{pieces, pieces_of};
use super::locate::{Located, Occurrence};
use super::successor::Successor;
use super::{Claim, Policy};
use crate::doc::Document;
use crate::extract::{Extractor, Part};

/// Drops each offer that is made of text which the claim's last matching version held elsewhere.
pub fn drop_old_text(
    offers: &mut [(&Claim, Vec<Successor>)],
    document: &Document,
    policy: &Policy,
) {
    let mut open = Vec::from_iter(offers.iter_mut().filter(|(_, it)| !it.is_empty()));
    let mut versions = (0..).map_while(policy.earlier);
    let now = std::cell::LazyCell::new(|| tally(document, policy.extractor));
    while !open.is_empty()
        && let Some(earlier) = versions.next()
    {
        let targets = Vec::from_iter(open.iter().map(|(claim, _)| &claim.target));
        let located = Located::new(targets, &earlier, policy.rules);
        let then = tally(&earlier, policy.extractor);
        open.retain_mut(|(claim, offered)| {
            let own = located.counted(claim);
            if own.len() != claim.occurs {
                return true;
            }
            let texts_of = |it: &&Occurrence| {
                let start = it.spans.first().map_or(0, |span| span.start);
                texts(&it.parts, start, &earlier, policy.extractor)
            };
            let own = Vec::from_iter(own.iter().flat_map(texts_of));
            let is_old = |text: &String| {
                let count = |tally: &HashMap<String, usize>| tally.get(text).copied().unwrap_or(0);
                count(&now) + own.iter().filter(|it| *it == text).count() <= count(&then)
            };
            offered.retain(|offer| {
                let texts = texts(&offer.parts, offer.span.start, document, policy.extractor);
                !texts.iter().all(is_old)
            });
            false
        });
    }
}

/// How often a document has each sentence, cell, row and code block.
fn tally(document: &Document, extractor: Extractor) -> HashMap<String, usize> {
    let sentences = pieces(document, extractor).map(|it| it.text(document).to_owned());
    let code = document.code.iter().map(|code| code.body.clone());
    let lines = document.tables.iter();
    let lines = lines.flat_map(|table| table.rows.iter().chain([&table.headers]));
    let rows = lines.map(|cells| line_text(cells, document));
    let mut tally = HashMap::new();
    for text in sentences.chain(code).chain(rows) {
        *tally.entry(text).or_default() += 1;
    }
    tally
}

/// What [`tally`] counts of a match: its sentences, its row, its table's headers, or else the code
/// block at the offset `start`.
fn texts(parts: &[Part], start: usize, document: &Document, extractor: Extractor) -> Vec<String> {
    use crate::doc::Kind::{Cell, Header};
    match (
        parts,
        parts.first().map(|it| document.blocks[it.block].kind),
    ) {
        ([_, _, ..], Some(Header { table, .. })) => {
            vec![line_text(&document.tables[table].headers, document)]
        }
        ([_, _, ..], Some(Cell { table, row, .. })) => {
            vec![line_text(&document.tables[table].rows[row], document)]
        }
        ([part, ..], _) => {
            let mut around = pieces_of(part.block, document, extractor);
            around.retain(|it| it.range.start < part.range.end && part.range.start < it.range.end);
            around.iter().map(|it| it.text(document).into()).collect()
        }
        ([], _) => {
            let at = document.code.partition_point(|it| it.span.start < start);
            Vec::from_iter(document.code.get(at).map(|code| code.body.clone()))
        }
    }
}

/// A line of a table, marked so that it differs from a cell that stands alone in it.
fn line_text(cells: &[usize], document: &Document) -> String {
    let cells = cells.iter().map(|&cell| &document.blocks[cell].text);
    cells.map(|text| format!("{text}\n")).collect()
}
