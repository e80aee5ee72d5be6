//! A claim's text, normalised as a document's is, and the way back.

use super::dialect::Labels;
use super::excerpt::Excerpt;
use super::markdown::Reader;
use super::{Document, Format, plain};

/// A claim's text as it would stand in a block of a document in `format`.
pub fn normalise(text: &str, format: Format) -> String {
    read(text, format, None)
}

impl Document {
    /// As [`normalise`], but knowing which `[labels]` this document defines as links.
    pub fn normalise(&self, text: &str) -> String {
        read(text, self.format, Some(&self.labels))
    }
}

fn read(text: &str, format: Format, labels: Option<&Labels>) -> String {
    let mut reader = Reader::new(text, labels);
    match format {
        Format::Plain => plain::read(&mut reader.out, &Excerpt::of(text)),
        _ => reader.string(&Excerpt::of(text)),
    }
    reader.out.finish(text.len());
    let blocks: Vec<_> = reader.out.blocks.iter().map(|block| &*block.text).collect();
    blocks.join(" ")
}

/// Text that [`normalise`] turns back into exactly `normalised`, with few marks added.
pub fn escape(normalised: &str, format: Format) -> String {
    let reads_back = |text: &str| normalise(text, format) == normalised;
    if format == Format::Plain {
        // Only a comment mark at the start can be lost, and a backtick before it is dropped.
        let guard = if reads_back(normalised) { "" } else { "`" };
        return format!("{guard}{normalised}");
    }
    let escaping = |marks: &str| {
        let mut escaped = String::new();
        for character in normalised.chars() {
            escaped.extend(marks.contains(character).then_some('\\'));
            escaped.push(character);
        }
        escaped
    };
    // Whether a `[label]` is a link depends on the document, so a bracket is never left bare.
    let lighter = ["[", "\\[<"].map(escaping);
    let enough = lighter.into_iter().find(|text| reads_back(text));
    enough.unwrap_or_else(|| escaping("\\[<*_~`&"))
}
