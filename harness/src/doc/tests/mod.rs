//! What a reader of each kind of document sees.

mod asciidoc;
mod console;
mod formats;
mod generators;
mod limits;
mod man;
mod markdown;
mod outline;
mod properties;
mod render;
mod rst;
mod soundness;
mod structure;

use super::*;

/// Reads `source`, and checks what must hold of every document.
fn read(source: &str, format: Format) -> Document {
    let document = Document::new("doc", source.as_bytes(), format).unwrap();
    soundness::assert_sound(&document);
    document
}

fn markdown(source: &str) -> Document {
    read(source, Format::Markdown)
}

/// The text of each block, with ` / ` between them.
fn text(document: &Document) -> String {
    let blocks: Vec<_> = document.blocks.iter().map(|block| &*block.text).collect();
    blocks.join(" / ")
}

/// Each source must read as the text beside it, whatever its line ends and with a byte-order mark.
#[track_caller]
fn assert_reads(format: Format, cases: &[(&str, &str)]) {
    let mut misread = String::new();
    for (source, expected) in cases {
        let windows = format!("\u{feff}{}", source.replace('\n', "\r\n"));
        let saved = [source, &*windows, &source.replace('\n', "\r")];
        let found = saved.map(|saved| text(&read(saved, format)));
        if let Some(found) = found.iter().find(|found| found != expected) {
            misread += &format!("\n{source:?}\n  reads {found:?}\n    not {expected:?}");
        }
    }
    assert!(misread.is_empty(), "{misread}");
}

/// How the first occurrence of `words` is written in the source.
fn written<'a>(document: &'a Document, words: &str) -> &'a str {
    let mut blocks = document.blocks.iter();
    let span = blocks.find_map(|block| {
        let start = block.text.find(words)?;
        Some(block.span(start..start + words.len()))
    });
    &document.source[span.unwrap_or_else(|| panic!("no {words:?} in {:?}", text(document)))]
}

fn lines(document: &Document) -> Vec<usize> {
    let starts = document.blocks.iter().map(|block| block.whole_span().start);
    starts.map(|start| document.line(start)).collect()
}

fn joined(document: &Document, blocks: impl IntoIterator<Item = usize>, gap: &str) -> String {
    Vec::from_iter(blocks.into_iter().map(|at| &*document.blocks[at].text)).join(gap)
}

/// The header and the rows of the first table, with `|` between cells.
fn rows(document: &Document) -> Vec<String> {
    let table = &document.tables[0];
    let rows = [&table.headers].into_iter().chain(&table.rows);
    rows.map(|row| joined(document, row.clone(), "|")).collect()
}

/// Each entry as `terms: description`.
fn entries(document: &Document) -> Vec<String> {
    let parts =
        |it: &Entry| [&it.terms, &it.description].map(|it| joined(document, it.clone(), " "));
    Vec::from_iter(document.entries.iter().map(|it| parts(it).join(": ")))
}

fn code(document: &Document) -> Vec<(&str, &str)> {
    Vec::from_iter(document.code.iter().map(|it| (&*it.info, &*it.body)))
}

fn labels(document: &Document) -> Vec<(&str, Range<usize>)> {
    Vec::from_iter((document.labels.iter()).map(|it| (&*it.text, it.blocks.clone())))
}

fn includes(document: &Document) -> Vec<(&str, usize)> {
    Vec::from_iter(document.includes.iter().map(|it| (&*it.path, it.line)))
}

fn warned_lines(document: &Document) -> Vec<usize> {
    document.warnings.iter().filter_map(|it| it.line).collect()
}
