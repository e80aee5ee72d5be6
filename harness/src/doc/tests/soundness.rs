//! What holds of every document, whatever it says. The fuzz targets use this file too.

use super::{Document, Kind, escape, normalise, render};

pub fn assert_sound(document: &Document) {
    let (source, format) = (&document.source, document.format);
    let mut marks = Vec::new();
    for block in &document.blocks {
        let text = &block.text;
        let is_cell = matches!(block.kind, Kind::Header { .. } | Kind::Cell { .. });
        assert!(is_cell || !text.is_empty(), "an empty block in {source:?}");
        assert!(text.trim() == text && !text.contains("  "), "{text:?}");

        let mut last_start = 0;
        for (at, character) in text.char_indices() {
            let span = block.span(at..at + character.len_utf8());
            assert!(source.get(span.clone()).is_some(), "{span:?} in {source:?}");
            assert!(span.start >= last_start, "{span:?} in {source:?}");
            last_start = span.start;
        }
        for (_, range) in &block.styles {
            assert!(text.get(range.clone()).is_some(), "{range:?} in {text:?}");
        }

        let escaped = escape(text, format);
        assert_eq!(&normalise(&escaped, format), text, "as {escaped:?}");
        assert_eq!(&document.normalise(&escaped), text, "as {escaped:?}");
        marks.push(block.whole_span());
    }
    for (index, table) in document.tables.iter().enumerate() {
        for (row, cells) in table.rows.iter().enumerate() {
            assert_eq!(cells.len(), table.headers.len(), "{source:?}");
            for (column, &cell) in cells.iter().enumerate() {
                let table = index;
                assert_eq!(
                    document.blocks[cell].kind,
                    Kind::Cell { table, row, column }
                );
            }
        }
        marks.push(table.span.clone());
    }
    let labelled = document.labels.iter().map(|label| &label.blocks);
    let items = document.numbered.iter().flat_map(|list| &list.items);
    let described = document.entries.iter().map(|entry| &entry.description);
    for blocks in labelled.chain(items).chain(described) {
        assert!(document.blocks.get(blocks.clone()).is_some(), "{source:?}");
    }
    marks.extend(document.labels.iter().map(|label| label.span.clone()));
    marks.extend(document.code.iter().map(|code| code.span.clone()));
    for span in &marks {
        assert!(source.get(span.clone()).is_some(), "{span:?} in {source:?}");
    }
    assert_inert(&render(source, format, &marks, numbered_mark));
}

/// Opens a mark that shows which one it is.
pub fn numbered_mark(index: usize) -> String {
    format!("<mark data-mark=\"{index}\">")
}

/// Only our own elements, properly nested, and no attribute but a number.
fn assert_inert(html: &str) {
    let ours = "blockquote code dd dl dt em h1 h2 h3 h4 h5 h6 li mark ol p pre strong table tbody td th \
        thead tr u ul";
    let mut open = Vec::new();
    for tag in html.split('<').skip(1) {
        let tag = tag.split_once('>').expect("a whole tag").0;
        let (name, attribute) = tag.split_once(' ').unwrap_or((tag, ""));
        let attribute = attribute.replace(|each: char| each.is_ascii_digit(), "");
        assert!(["", "start=\"\"", "data-mark=\"\""].contains(&&*attribute));
        if let Some(closed) = name.strip_prefix('/') {
            assert_eq!(open.pop(), Some(closed), "{html}");
        } else if name != "hr" {
            assert!(ours.split(' ').any(|each| each == name), "{html}");
            open.push(name);
        }
    }
    assert!(open.is_empty(), "{html}");
}
