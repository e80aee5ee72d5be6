//! Gives each mark in a rendered document its status, and a label that links to its panel.

use minijinja::HtmlEscape;

use super::Entry;
use crate::doc::{self, Format};
use crate::receipt::DocumentRecord;

const MARK: &str = "<mark data-mark=\"";

/// The document's HTML, and the entries that have no place in it.
pub fn marked<'a>(
    document: Option<&DocumentRecord>,
    entries: &[&'a Entry<'a>],
) -> (String, Vec<&'a Entry<'a>>) {
    let Some(DocumentRecord {
        name, format, text, ..
    }) = document
    else {
        return (String::new(), entries.to_vec());
    };
    let (mut spans, mut owners) = (Vec::new(), Vec::new());
    for (owner, entry) in entries.iter().enumerate() {
        let mut previous = None;
        for span in entry
            .spans
            .iter()
            .filter(|s| text.get(s.start..s.end).is_some())
        {
            // A table has a span for each cell, and one label for each row is enough.
            let between = previous
                .replace(span.end)
                .and_then(|end| text.get(end..span.start));
            let needs_label = between.is_none_or(|between| between.contains(['\n', '\r']));
            spans.push(span.start..span.end);
            owners.push((owner, needs_label));
        }
    }
    let rendered = doc::render(text, format.unwrap_or(Format::of(name)), &spans);

    let mut placed = vec![false; entries.len()];
    let mut pieces = rendered.split(MARK);
    let mut html = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (index, rest) = piece.split_once("\">").expect("a mark's tag is closed");
        let (owner, needs_label) = &mut owners[index.parse::<usize>().expect("it is an index")];
        let Entry {
            anchor,
            class,
            label,
            ..
        } = entries[*owner];
        let anchor = HtmlEscape(anchor);
        html += &format!(r#"<mark data-status="{class}" data-for="{anchor}">"#);
        if std::mem::take(needs_label) {
            html += &format!(r##"<a class="label" href="#{anchor}">{label}</a>"##);
            placed[*owner] = true;
        }
        html += rest;
    }
    let unplaced = entries.iter().zip(placed).filter(|(_, placed)| !placed);
    (html, unplaced.map(|(entry, _)| *entry).collect())
}
