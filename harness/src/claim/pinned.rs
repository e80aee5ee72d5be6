//! The rows and numbered items that have to be recorded whole, since a bound claim depends on them.
//!
//! An entry that covers `true` wherever it stands cannot tell that one row's default became `true`.
//! So a row with a bound part needs an entry with all of its cells, and an item one with its number.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::caveat::Words;
use super::neighbours::Home;
use super::rows::{self, RowIndex};
use super::standing::Standing;
use super::{Quote, Target};
use crate::doc::{Document, Kind, NumberedList};
use crate::extract::Part;

/// Stands in a recorded row or item for a value that canaries check, and that may therefore change.
const ANY: &str = "...";

/// A row or an item that needs an entry of its own.
pub struct Pinned<'a> {
    /// A row's cells, or an item's first paragraph.
    pub parts: Vec<Part>,
    /// The bound claim that depends on it, and where that stands.
    pub claim: &'a str,
    pub home: Home,
    /// An item's place in its list, counted from 1.
    pub item: Option<usize>,
    /// The text as the document has it.
    pub text: String,
    /// The text as it is recorded: with [`ANY`] for values, and with each stale claim's old wording,
    /// so that a rewording is reported once.
    pub recorded: String,
}

/// What the claims make of each block.
#[derive(Default)]
struct Claimed<'a> {
    /// The first bound claim in it.
    bound: HashMap<usize, &'a str>,
    /// The place, among the document's claims, of the first claim in it.
    first: HashMap<usize, usize>,
    /// The cells that a bound claim holds in place by itself: through its row or its column.
    held: HashSet<usize>,
    /// How stretches of it are spelt in an entry.
    respelt: HashMap<usize, Vec<(Range<usize>, String)>>,
}

impl<'a> Claimed<'a> {
    fn new(document: &Document, standings: &[Standing<'a>]) -> Self {
        let mut claimed = Self::default();
        for (nth, standing) in standings.iter().enumerate() {
            let claim = standing.claim;
            for part in standing.parts() {
                claimed.first.entry(part.block).or_insert(nth);
            }
            for successor in &standing.became {
                if let ([part], Target::Quote(Quote::Text(old))) =
                    (&*successor.parts, &claim.target)
                    && (!claim.may_lapse() || document.blocks[part.block].kind == Kind::Item)
                {
                    claimed.respell(part, Vec::from_iter(old.literals()).join(ANY));
                }
            }
            if !claim.backing.is_bound() {
                continue;
            }
            let found = standing
                .occurrences
                .iter()
                .map(|it| (&it.parts, &it.values));
            let new = standing.became.iter().map(|it| (&it.parts, &it.values));
            for (parts, values) in found.chain(new) {
                for part in parts {
                    claimed.bound.entry(part.block).or_insert(&claim.id);
                }
                if parts.len() > 1 {
                    let is_cell =
                        |it: &&Part| matches!(document.blocks[it.block].kind, Kind::Cell { .. });
                    let held = parts.iter().filter(is_cell).chain(values);
                    claimed.held.extend(held.map(|part| part.block));
                }
                for value in values {
                    claimed.respell(value, ANY.to_owned());
                }
            }
        }
        claimed
    }

    fn respell(&mut self, part: &Part, text: String) {
        let edits = self.respelt.entry(part.block).or_default();
        edits.push((part.range.clone(), text));
    }

    fn spelt(&self, block: usize, document: &Document) -> String {
        let text = &document.blocks[block].text;
        let mut edits = Vec::from_iter(self.respelt.get(&block).into_iter().flatten());
        edits.sort_by_key(|(range, _)| range.start);
        let (mut spelt, mut copied) = (String::new(), 0);
        for (range, new) in edits {
            if range.start >= copied {
                spelt += &text[copied..range.start];
                spelt += new;
                copied = range.end;
            }
        }
        spelt + &text[copied..]
    }

    /// The first bound claim in `blocks`, and where it stands.
    fn bound_in(
        &self,
        blocks: impl IntoIterator<Item = usize>,
        document: &Document,
    ) -> Option<(&'a str, Home)> {
        blocks.into_iter().find_map(|block| {
            let id = self.bound.get(&block)?;
            Some((*id, Home::Group(document.blocks[block].group)))
        })
    }

    /// Whether each item has a claim, and the claims are written in the order of the items.
    fn gives_order(&self, list: &NumberedList) -> bool {
        let first = |item: &Range<usize>| self.first.get(&item.start);
        let places: Option<Vec<_>> = list.items.iter().map(first).collect();
        places.is_some_and(|places| places.is_sorted_by(|one, next| one < next))
    }
}

/// The rows and items that need an entry. `has_items` says where some items already have one, and
/// `recorded_cells` are the cells of the rows that do.
pub fn pinned<'a>(
    document: &Document,
    standings: &[Standing<'a>],
    rows: &RowIndex,
    has_items: &HashSet<Home>,
    recorded_cells: &HashSet<String>,
) -> Vec<Pinned<'a>> {
    let claimed = Claimed::new(document, standings);
    let mut pinned = Vec::new();
    for row in &rows.rows {
        let body = document.tables[row.table].rows.iter();
        let body = body.take(if row.is_header { usize::MAX } else { 0 });
        let cells = row.cells.iter().chain(body.flatten()).copied();
        let Some((claim, home)) = claimed.bound_in(cells, document) else {
            continue;
        };
        let parts = row.parts(document);
        if !parts.iter().all(|cell| claimed.held.contains(&cell.block)) {
            let spelt = Vec::from_iter(row.cells.iter().map(|&it| claimed.spelt(it, document)));
            pinned.push(Pinned {
                parts,
                claim,
                home,
                item: None,
                text: row.text.clone(),
                recorded: rows::join(spelt.iter().map(String::as_str)),
            });
        }
    }
    pinned.extend(emptied_rows(document, &claimed, recorded_cells));
    for list in document.numbered.iter().filter(|list| list.items.len() > 1) {
        let blocks = lead_in(list, document).into_iter();
        let blocks = blocks.chain(list.items.iter().cloned().flatten());
        let Some((claim, home)) = claimed.bound_in(blocks, document) else {
            continue;
        };
        if claimed.gives_order(list) && !has_items.contains(&home) {
            continue;
        }
        for (number, item) in (1..).zip(&list.items) {
            if !item.is_empty() && document.blocks[item.start].kind == Kind::Item {
                pinned.push(Pinned {
                    parts: vec![Part::whole(item.start, document)],
                    claim,
                    home,
                    item: Some(number),
                    text: document.blocks[item.start].text.clone(),
                    recorded: claimed.spelt(item.start, document),
                });
            }
        }
    }
    pinned
}

/// The bound cells that were recorded in a row whose other cells are now empty. Such a cell is no
/// row any more, and losing a "yes" changes the statement as much as a "no" would.
fn emptied_rows<'a>(
    document: &Document,
    claimed: &Claimed<'a>,
    recorded_cells: &HashSet<String>,
) -> Vec<Pinned<'a>> {
    let emptied = |cells: &Vec<usize>| {
        let mut filled = cells
            .iter()
            .filter(|&&it| !document.blocks[it].text.is_empty());
        let (&cell, None) = (filled.next()?, filled.next()) else {
            return None;
        };
        let (claim, home) = claimed.bound_in([cell], document)?;
        let recorded = claimed.spelt(cell, document);
        recorded_cells.contains(&recorded).then(|| Pinned {
            parts: vec![Part::whole(cell, document)],
            claim,
            home,
            item: None,
            text: document.blocks[cell].text.clone(),
            recorded,
        })
    };
    let rows = document.tables.iter().flat_map(|table| &table.rows);
    rows.filter_map(emptied).collect()
}

/// The block that leads into a list: by its colon, or by speaking of an order just before it.
fn lead_in(list: &NumberedList, document: &Document) -> Option<usize> {
    list.lead_in.or_else(|| {
        let before = list.items.first()?.start.checked_sub(1)?;
        let block = &document.blocks[before];
        let leads = block.kind == Kind::Paragraph && Words::of(&block.text).speaks_of_order();
        leads.then_some(before)
    })
}
