//! Splits the tables that reStructuredText and AsciiDoc write as comma-separated values.

use super::excerpt::Excerpt;

/// Each field of `text` with its place in the source kept, and whether it ends its row.
pub fn fields(text: &Excerpt, separator: u8) -> impl Iterator<Item = (Excerpt, bool)> {
    let bytes = text.text.trim_end().as_bytes();
    let (mut at, mut ends_row) = (0, true);
    std::iter::from_fn(move || {
        let is_skipped = |byte: &&u8| **byte == b' ' || ends_row && **byte == b'\n';
        at += bytes.get(at..)?.iter().take_while(is_skipped).count();
        if at == bytes.len() && ends_row {
            return None;
        }
        let mut in_quotes = bytes.get(at) == Some(&b'"');
        at += usize::from(in_quotes);
        let (mut field, mut from) = (text.slice(at..at), at);
        while let Some(&byte) = bytes.get(at) {
            if !in_quotes && (byte == separator || byte == b'\n') {
                break;
            }
            at += 1;
            if in_quotes && byte == b'"' {
                // Of two quotes, the second is text.
                in_quotes = bytes.get(at) == Some(&b'"');
                field.copy(text, from..at - 1);
                from = at;
                at += usize::from(in_quotes);
            }
        }
        field.copy(text, from..at);
        ends_row = bytes.get(at) != Some(&separator);
        at += 1;
        Some((field, ends_row))
    })
}

/// How many fields the first row has.
pub fn columns(text: &Excerpt, separator: u8) -> usize {
    let last = fields(text, separator).position(|(_, ends_row)| ends_row);
    last.map_or(0, |last| last + 1)
}
