//! Pairs each stale claim with the text, table or code block that it most likely became.

use std::collections::{HashMap, HashSet};

use super::cover::Cover;
use super::locate::{Located, first_command, is_under, tabled};
use super::nearest::{Leftovers, likeness};
use super::{Backing, Claim, Mend, Quote, Table, Target};
use crate::doc::{self, Document, Span};
use crate::extract::Part;

/// How alike text must be to be shown as what a claim became.
const ALIKE: f64 = 0.4;
/// The bar is higher where the likeness lets new text through the gate.
const ALIKE_TO_EXCUSE: f64 = 0.5;

/// Something that a claim may have become.
pub struct Successor {
    likeness: f64,
    pub text: String,
    pub span: Span,
    pub mends: Vec<Mend>,
    pub parts: Vec<Part>,
}

pub fn mend(keys: &[&str], value: String) -> Mend {
    let keys = keys.iter().map(|&key| key.to_owned()).collect();
    Mend { keys, value }
}

/// For each stale claim, what its lost copies became. The likeliest pairs are made first, and
/// text goes to one target only: a deleted sentence does not take over its reworded neighbour.
pub fn successors(
    stale: &[&Claim],
    located: &Located,
    document: &Document,
    cover: &Cover,
    taken: &HashSet<usize>,
) -> Vec<Vec<Successor>> {
    let leftovers = std::cell::LazyCell::new(|| Leftovers::new(document, cover));
    let mut lost = Vec::new();
    let mut offers = Vec::new();
    for (index, claim) in stale.iter().enumerate() {
        let found = located.counted(claim).len();
        lost.push(claim.occurs.saturating_sub(found));
        let mut offered = match &claim.target {
            _ if lost[index] == 0 => Vec::new(),
            Target::Quote(Quote::Digest(_)) => Vec::new(),
            Target::Quote(Quote::Text(pattern)) => (leftovers
                .like(&pattern.to_string(), lost[index]))
            .into_iter()
            .map(|like| {
                let text = like.part.text(document).to_owned();
                let reworded = pattern.reworded(&text, document.format);
                Successor {
                    likeness: like.likeness,
                    mends: Vec::from_iter(reworded.map(|text| mend(&["text"], text))),
                    span: like.part.span(document),
                    parts: vec![like.part],
                    text,
                }
            })
            .collect(),
            Target::Table(table) => similar_tables(table, document),
            Target::Example(_) | Target::Block(_) => similar_code(&claim.target, document, taken),
        };
        let least = match claim.backing {
            Backing::NotInspected(_) => ALIKE_TO_EXCUSE,
            _ => ALIKE,
        };
        offered.retain(|offer| offer.likeness >= least);
        // An edit in the claim's own section is likelier than a move, even to an intact copy.
        let is_home = |offer: &Successor| {
            let section = |part: &Part| document.blocks[part.block].section;
            let place = claim.under.as_ref().zip(offer.parts.first());
            place.is_some_and(|(under, part)| is_under(under, section(part), document))
        };
        if offered.iter().any(is_home) {
            offered.retain(is_home);
        }
        offers.extend(offered.into_iter().map(|offer| (index, offer)));
    }
    offers.sort_by(|(_, one), (_, other)| other.likeness.total_cmp(&one.likeness));

    let mut chosen: Vec<Vec<Successor>> = stale.iter().map(|_| Vec::new()).collect();
    let mut given: HashMap<Option<usize>, Vec<(Span, usize)>> = HashMap::new();
    for (index, offer) in offers {
        let near = given
            .entry(offer.parts.first().map(|p| p.block))
            .or_default();
        let is_spoken_for = near.iter().any(|(span, owner)| {
            let overlaps = span.start < offer.span.end && offer.span.start < span.end;
            let is_text = matches!(stale[index].target, Target::Quote(_));
            overlaps && (*owner == index || is_text && stale[*owner].target != stale[index].target)
        });
        if chosen[index].len() < lost[index] && !is_spoken_for {
            near.push((offer.span.clone(), index));
            chosen[index].push(offer);
        }
    }
    chosen
}

/// Tables in which each header that is gone has one like it, or one in its place.
fn similar_tables(wanted: &Table, document: &Document) -> Vec<Successor> {
    let similar = |table: &doc::Table| {
        let headers = table.headers.iter().map(|&h| &*document.blocks[h].text);
        let (kept, mut spare): (Vec<_>, Vec<_>) =
            headers.partition(|header| wanted.headers().any(|other| other == *header));
        let mut renamed = wanted.clone();
        let mut mends = Vec::new();
        for (name, header) in &mut renamed.columns {
            if !kept.contains(&header.as_str()) {
                let alike = |at: &usize| likeness(header, spare[*at]);
                let best = (0..spare.len())
                    .rev()
                    .max_by(|a, b| alike(a).total_cmp(&alike(b)))?;
                *header = spare.remove(best).to_owned();
                mends.push(mend(&["table", name], doc::escape(header, document.format)));
            }
        }
        let read = tabled(&renamed, table, document).filter(|_| !mends.is_empty())?;
        let pairs = wanted.headers().zip(renamed.headers());
        let alike: f64 = pairs.map(|(old, new)| likeness(old, new)).sum();
        Some(Successor {
            likeness: alike / wanted.columns.len() as f64,
            text: Target::Table(renamed).wanted(),
            span: table.span.clone(),
            mends,
            parts: read.parts,
        })
    };
    document.tables.iter().filter_map(similar).collect()
}

/// The code blocks that no claim has `taken`, by how they open.
fn similar_code(target: &Target, document: &Document, taken: &HashSet<usize>) -> Vec<Successor> {
    let wanted = target.wanted();
    let free = (document.code.iter().enumerate()).filter(|(at, _)| !taken.contains(at));
    let similar = |(_, code): (usize, &doc::CodeBlock)| {
        let (key, text) = match target {
            Target::Example(_) => ("example", first_command(code)?),
            _ => {
                let words = code.body.split_whitespace().take(wanted.split(' ').count());
                ("block", words.collect::<Vec<_>>().join(" "))
            }
        };
        Some(Successor {
            likeness: likeness(&wanted, &text),
            span: code.span.clone(),
            mends: vec![mend(&[key], text.clone())],
            parts: Vec::new(),
            text,
        })
    };
    let alike = free
        .filter_map(similar)
        .filter(|code| code.likeness >= ALIKE);
    alike.collect()
}
