//! Gives each mark in a rendered document its status, and a label that links to its panel.

use minijinja::HtmlEscape;

use super::entry::Entry;
use crate::doc::{self, Format};
use crate::receipt::{DocumentRecord, Span};

/// Text that is marked with one label: a sentence, or the cells of a table's row.
struct Group<'a> {
    /// The entry's place among those of the document.
    owner: usize,
    class: &'a str,
    /// Taken when it is written, since a group's text may come in several pieces.
    label: Option<&'a str>,
    spans: &'a [Span],
}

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
    let owners = entries.iter().enumerate();
    let mut groups = Vec::from_iter(owners.flat_map(|(at, entry)| groups(at, entry, text)));
    let (mut spans, mut group_of_span) = (Vec::new(), Vec::new());
    for (at, group) in groups.iter().enumerate() {
        let ranges = group.spans.iter().map(|span| span.start..span.end);
        spans.extend(ranges.filter(|range| text.get(range.clone()).is_some()));
        group_of_span.resize(spans.len(), at);
    }

    let mut placed = vec![false; entries.len()];
    let html = doc::render(text, format.unwrap_or(Format::of(name)), &spans, |span| {
        let group = &mut groups[group_of_span[span]];
        placed[group.owner] = true;
        let (class, anchor) = (group.class, HtmlEscape(&entries[group.owner].anchor));
        let link = |label| format!(r##"<a class="label" href="#{anchor}">{label}</a>"##);
        let link = group.label.take().map(link).unwrap_or_default();
        format!(r#"<mark data-status="{class}" data-for="{anchor}">{link}"#)
    });
    let unplaced = entries.iter().zip(placed).filter(|(_, placed)| !placed);
    (html, unplaced.map(|(entry, _)| *entry).collect())
}

/// A table's rows are marked by their own verdicts, and its header not at all. Any other entry
/// gets one label on each line where it begins.
fn groups<'a>(owner: usize, entry: &'a Entry, text: &str) -> Vec<Group<'a>> {
    let group = |class: &'a str, label, spans| Group {
        owner,
        class,
        label: Some(label),
        spans,
    };
    if !entry.rows.is_empty() {
        let rows = entry.rows.iter();
        return Vec::from_iter(rows.map(|row| group(&row.class, row.label, &row.record.spans)));
    }
    let share_a_line = |a: &Span, b: &Span| {
        let between = text.get(a.end..b.start);
        between.is_some_and(|between| !between.contains(['\n', '\r']))
    };
    let lines = entry.spans.chunk_by(share_a_line);
    Vec::from_iter(lines.map(|spans| group(&entry.class, &entry.label, spans)))
}
