//! What the `prose` entries of a document cover, and which of them cover nothing any more.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;

use super::cover::Cover;
use super::locate::Located;
use super::neighbours::{Home, Neighbours};
use super::pinned::Pinned;
use super::rows::is_row;
use super::standing::Standing;
use super::{ClaimsFile, Digest, Gone, Prose, Target};
use crate::doc::Document;

struct Entry<'a> {
    file: &'a str,
    prose: &'a Prose,
    reach: Reach,
    is_used: bool,
}

/// Beside which bound claims an entry covers its text.
enum Reach {
    /// Beside any. So does one that is tied to a stale claim, whose place cannot be told.
    All,
    /// Beside those that stand here. Where the text bears on no bound claim, it is covered too.
    Homes(HashSet<Home>),
    /// It names no claim of this document, and covers nothing.
    Nothing,
}

impl Reach {
    fn includes(&self, home: Home) -> bool {
        match self {
            Self::All => true,
            Self::Homes(homes) => homes.contains(&home),
            Self::Nothing => false,
        }
    }
}

pub struct ProseEntries<'a> {
    entries: Vec<Entry<'a>>,
    /// The entries that have each text.
    by_text: HashMap<Digest, Vec<usize>>,
}

impl<'a> ProseEntries<'a> {
    pub fn new(
        document: &Document,
        files: &[&'a ClaimsFile],
        standings: &[Standing],
        neighbours: &Neighbours,
    ) -> Self {
        let by_id: HashMap<_, _> = standings.iter().map(|it| (&it.claim.id, it)).collect();
        let reach = |prose: &Prose| match prose.beside.as_ref().map(|id| by_id.get(id)) {
            None => Reach::All,
            Some(None) => Reach::Nothing,
            Some(Some(standing)) if standing.found.is_none() && !standing.claim.may_lapse() => {
                Reach::All
            }
            Some(Some(standing)) => Reach::Homes(neighbours.homes(&standing.claim.id).collect()),
        };
        let (mut entries, mut by_text) = (Vec::new(), HashMap::<_, Vec<_>>::new());
        for (file, prose) in files
            .iter()
            .flat_map(|it| it.prose.iter().map(move |p| (it, p)))
        {
            let equal = by_text.entry(prose.quote.digest(document)).or_default();
            equal.push(entries.len());
            entries.push(Entry {
                file: &file.path,
                reach: reach(prose),
                prose,
                is_used: false,
            });
        }
        Self { entries, by_text }
    }

    /// Where entries record the numbers of items.
    pub fn homes_with_items(&self, neighbours: &Neighbours) -> HashSet<Home> {
        let items = self.entries.iter().filter(|it| it.prose.item.is_some());
        let ids = items.filter_map(|entry| entry.prose.beside.as_ref());
        ids.flat_map(|id| neighbours.homes(id)).collect()
    }

    /// The cells of the rows that entries record beside a claim.
    pub fn recorded_cells(&self) -> HashSet<String> {
        let tied = self.entries.iter().filter(|it| it.prose.beside.is_some());
        let texts = Vec::from_iter(tied.map(|it| it.prose.quote.to_string()));
        let cells = texts
            .iter()
            .filter(|it| is_row(it))
            .flat_map(|it| it.split('|'));
        cells.map(|cell| cell.trim().to_owned()).collect()
    }

    /// Excuses the text that the entries cover. An entry for a row or an item does not count here
    /// in a block that is `pinned`: [`Self::records`] decides that.
    pub fn cover(
        &mut self,
        cover: &mut Cover,
        located: &Located,
        neighbours: &Neighbours,
        pinned: &HashSet<usize>,
    ) {
        let mut by_quote = IndexMap::<_, Vec<&mut Entry>>::new();
        for entry in &mut self.entries {
            if !matches!(entry.reach, Reach::Nothing) {
                by_quote.entry(&entry.prose.quote).or_default().push(entry);
            }
        }
        for (quote, mut entries) in by_quote {
            let mut seen = HashMap::new();
            for occurrence in located.anywhere(&Target::Quote(quote.clone())) {
                let Some(first) = occurrence.parts.first() else {
                    continue;
                };
                let is_pinned = pinned.contains(&first.block);
                if is_pinned && is_row(&occurrence.text) {
                    continue;
                }
                let homes = Vec::from_iter(neighbours.claims(first).into_iter().map(|it| it.0));
                let is_covered = seen
                    .entry((homes, is_pinned))
                    .or_insert_with_key(|(homes, _)| use_for(&mut entries, homes, is_pinned));
                if *is_covered {
                    cover.excuse_all(&occurrence.parts);
                }
            }
        }
    }

    /// Whether an entry records this row or item in its place.
    pub fn records(&mut self, pinned: &Pinned) -> bool {
        let fits =
            |entry: &Entry| entry.prose.item == pinned.item && entry.reach.includes(pinned.home);
        self.use_entries(&[&pinned.text, &pinned.recorded], fits)
    }

    /// Whether an entry records the label of this text for the claim `id`.
    pub fn records_label(&mut self, text: &str, id: &str) -> bool {
        let fits = |entry: &Entry| entry.prose.beside.as_ref().is_none_or(|it| it == id);
        self.use_entries(&[text, &text.to_lowercase()], fits)
    }

    fn use_entries(&mut self, texts: &[&str], fits: impl Fn(&Entry) -> bool) -> bool {
        let equal = texts
            .iter()
            .flat_map(|it| self.by_text.get(&Digest::of(it)));
        let mut found = false;
        for &index in equal.flatten() {
            let entry = &mut self.entries[index];
            if fits(entry) {
                (entry.is_used, found) = (true, true);
            }
        }
        found
    }

    /// The entries that cover nothing. One that waits on a stale claim is not yet among them.
    pub fn gone(&self) -> Vec<Gone> {
        let waits = |it: &Entry| it.prose.beside.is_some() && matches!(it.reach, Reach::All);
        let unused = self.entries.iter().filter(|it| !it.is_used && !waits(it));
        let gone = |entry: &Entry| Gone {
            file: entry.file.to_owned(),
            line: entry.prose.line,
            list: "prose",
            index: entry.prose.index,
            text: entry.prose.quote.to_string(),
            beside: entry.prose.beside.clone(),
            item: entry.prose.item,
        };
        unused.map(gone).collect()
    }
}

/// Marks the entries of one text that apply in `homes`. Says whether each home has one.
fn use_for(entries: &mut [&mut Entry], homes: &[Home], is_pinned: bool) -> bool {
    let mut open: HashSet<Home> = homes.iter().copied().collect();
    let mut is_any_used = false;
    for entry in entries {
        let applies = homes.is_empty() || homes.iter().any(|&home| entry.reach.includes(home));
        if applies && !(is_pinned && entry.prose.item.is_some()) {
            (entry.is_used, is_any_used) = (true, true);
            open.retain(|&home| !entry.reach.includes(home));
        }
    }
    is_any_used && open.is_empty()
}
