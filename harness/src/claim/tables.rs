//! Finds the tables that `table` claims point at, and reads their rows.

use std::collections::HashMap;

use super::locate::Occurrence;
use super::{Case, Rows, Table, variable};
use crate::doc::{self, Document, Kind};
use crate::extract::Part;

/// For each header, the tables that have it.
pub fn tables_by_header(document: &Document) -> HashMap<&str, Vec<usize>> {
    let mut index: HashMap<_, Vec<usize>> = HashMap::new();
    for (at, table) in document.tables.iter().enumerate() {
        for &header in &table.headers {
            let holders = index.entry(&*document.blocks[header].text).or_default();
            if holders.last() != Some(&at) {
                holders.push(at);
            }
        }
    }
    index
}

/// A table read as a claim asks, if it has all of the claim's headers.
pub fn tabled(wanted: &Table, table: &doc::Table, document: &Document) -> Option<Occurrence> {
    let text = |&block: &usize| document.blocks[block].text.as_str();
    let headers: Vec<_> = table.headers.iter().map(text).collect();
    let column_of = |header| headers.iter().position(|other| *other == header);
    let columns: Vec<_> = wanted.headers().map(column_of).collect::<Option<_>>()?;
    let is_named = |row: &[usize], name: &String| row.iter().any(|cell| text(cell) == name);
    let rows = table.rows.iter().filter(|row| match &wanted.rows {
        Rows::Only(names) => names.iter().any(|name| is_named(row, name)),
        Rows::AllExcept(names) => !names.iter().any(|name| is_named(row, name)),
    });

    let whole = |block: usize| Part::whole(block, document);
    let mut values = Vec::from_iter(columns.iter().map(|&it| whole(table.headers[it])));
    let mut parts: Vec<_> = table.headers.iter().copied().map(whole).collect();
    let mut cases = Vec::new();
    for row in rows {
        let cells = columns.iter().map(|&column| row[column]);
        parts.extend(cells.clone().map(whole));
        // The first cell names its row, so an entry for the row spells it out.
        values.extend(cells.clone().filter(|&cell| cell != row[0]).map(whole));
        let names = wanted.columns.iter().map(|(name, _)| variable(name));
        let shown = row.iter().find(|cell| !text(cell).is_empty());
        let start = shown.map_or(table.span.start, |&cell| whole(cell).span(document).start);
        cases.push(Case {
            line: document.line(start),
            values: names.zip(cells.map(|c| text(&c).to_owned())).collect(),
            code_block: None,
            cells: row.clone(),
        });
    }
    parts.retain(|part| !part.range.is_empty());

    let is_twice = |header: &&str| headers.iter().filter(|h| *h == header).count() > 1;
    let lost_row = match &wanted.rows {
        Rows::Only(names) => (names.iter()).find(|n| !table.rows.iter().any(|r| is_named(r, n))),
        Rows::AllExcept(_) => None,
    };
    let defect = (wanted.headers().find(is_twice))
        .map(|header| format!("its table has two columns headed `{header}`"))
        .or(lost_row.map(|name| format!("its table has no row `{name}`")))
        .or(cases.is_empty().then(|| "its table has no rows".to_owned()));
    Some(Occurrence {
        line: document.line(table.span.start),
        section: table.section,
        text: headers.join(" | "),
        spans: parts.iter().map(|part| part.span(document)).collect(),
        caption: caption(table, document),
        parts,
        values,
        cases,
        defect,
    })
}

/// The paragraph just before a table.
pub fn caption(table: &doc::Table, document: &Document) -> Option<usize> {
    let before = table.headers.first()?.checked_sub(1)?;
    matches!(document.blocks[before].kind, Kind::Paragraph | Kind::Item).then_some(before)
}

/// Of several tables with the same headers, leaves out those that have none of the claim's `rows`.
pub fn drop_twins(found: &mut Vec<Occurrence>) {
    if found.iter().any(|table| !table.cases.is_empty()) {
        found.retain(|table| !table.cases.is_empty());
    }
}
