//! Pairs each stale claim with the text, table or code block that it most likely became.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};

use super::alike::{Texts, likeness};
use super::code::{command_key, first_command};
use super::cover::Cover;
use super::earlier::drop_old_text;
use super::locate::{Located, is_under};
use super::nearest::Leftovers;
use super::pattern::code_at;
use super::rows::{Row, is_row, span_of};
use super::standing::Standing;
use super::tables::tabled;
use super::{Claim, Mend, Pattern, Policy, Quote, Table, Target};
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
    /// The edits that would point the claim at it, and the target that they give.
    pub mends: Vec<Mend>,
    pub target: Option<Target>,
    /// As in an occurrence.
    pub parts: Vec<Part>,
    pub values: Vec<Part>,
}

pub fn mend(keys: &[&str], value: String) -> Mend {
    let keys = keys.iter().map(|&key| key.to_owned()).collect();
    Mend { keys, value }
}

/// Tells each stale claim what its lost copies became, among the text that `cover` leaves.
pub fn find_successors(
    standings: &mut [Standing],
    located: &Located,
    cover: &Cover,
    policy: &Policy,
) {
    let document = located.document;
    let cases = standings
        .iter()
        .flat_map(|it| &it.occurrences)
        .flat_map(|it| &it.cases);
    let taken_code: HashSet<usize> = cases.filter_map(|case| case.code_block).collect();
    let leftovers = LazyCell::new(|| Leftovers::new(document, cover, policy.extractor));
    let free_rows = LazyCell::new(|| {
        let is_free = |row: &&Row| row.parts(document).iter().any(|it| !cover.is_taken(it));
        let rows = Vec::from_iter(located.rows.rows.iter().filter(is_free));
        (Texts::new(rows.iter().map(|row| &*row.text)), rows)
    });
    let offers_for = |standing: &Standing| {
        let (claim, lost) = (standing.claim, lost_copies(standing));
        let mut offered = Vec::new();
        match &claim.target {
            _ if lost == 0 => {}
            Target::Quote(Quote::Digest(_)) => {}
            Target::Quote(Quote::Text(pattern)) => {
                let wanted = pattern.to_string();
                let rows = is_row(&wanted).then(|| free_rows.0.like(&wanted, lost));
                for (index, likeness) in rows.into_iter().flatten() {
                    let row = free_rows.1[index];
                    let (parts, text) = (row.parts(document), row.text.clone());
                    offered.push(reworded(pattern, parts, text, likeness, document));
                }
                offered.retain(|row| row.likeness >= least_likeness(claim));
                for like in offered
                    .is_empty()
                    .then(|| leftovers.like(&wanted, lost))
                    .into_iter()
                    .flatten()
                {
                    let part = with_whole_code(like.part, document);
                    let text = part.text(document).to_owned();
                    offered.push(reworded(pattern, vec![part], text, like.likeness, document));
                }
            }
            Target::Table(table) => offered = similar_tables(table, document),
            Target::Example(_) | Target::Block(_) => {
                offered = similar_code(&claim.target, document, &taken_code);
            }
        }
        offered.retain(|offer| offer.likeness >= least_likeness(claim));
        offered
    };
    let mut offers = Vec::from_iter(standings.iter().map(|it| (it.claim, offers_for(it))));
    drop_old_text(&mut offers, document, policy);
    let mut all = Vec::new();
    for (index, (claim, mut offered)) in offers.into_iter().enumerate() {
        prefer_own_section(claim, &mut offered, document);
        all.extend(offered.into_iter().map(|offer| (index, offer)));
    }
    hand_out(all, standings);
}

fn lost_copies(standing: &Standing) -> usize {
    standing
        .claim
        .occurs
        .saturating_sub(standing.occurrences.len())
}

fn least_likeness(claim: &Claim) -> f64 {
    if claim.may_lapse() {
        ALIKE_TO_EXCUSE
    } else {
        ALIKE
    }
}

/// An edit in the claim's own section is likelier than a move, even to an intact copy.
fn prefer_own_section(claim: &Claim, offered: &mut Vec<Successor>, document: &Document) {
    let is_home = |offer: &Successor| {
        let section = |part: &Part| document.blocks[part.block].section;
        let place = claim.under.as_ref().zip(offer.parts.first());
        place.is_some_and(|(under, part)| is_under(under, section(part), document))
    };
    if offered.iter().any(is_home) {
        offered.retain(is_home);
    }
}

/// Gives each offer to the claim at its index. The likeliest pairs are made first, and text goes to
/// one target only: a deleted sentence does not take over its reworded neighbour.
fn hand_out(mut offers: Vec<(usize, Successor)>, standings: &mut [Standing]) {
    offers.sort_by(|(_, one), (_, other)| other.likeness.total_cmp(&one.likeness));
    let mut given: HashMap<_, Vec<(Span, usize)>> = HashMap::new();
    for (index, offer) in offers {
        // A row and a sentence in it are two statements, so each can have a claim.
        let place = (
            offer.parts.first().map(|it| it.block),
            offer.parts.len() > 1,
        );
        let near = given.entry(place).or_default();
        let target = |index: usize| &standings[index].claim.target;
        let is_spoken_for = near.iter().any(|(span, owner)| {
            let overlaps = span.start < offer.span.end && offer.span.start < span.end;
            let is_text = matches!(target(index), Target::Quote(_));
            overlaps && (*owner == index || is_text && target(*owner) != target(index))
        });
        if standings[index].became.len() < lost_copies(&standings[index]) && !is_spoken_for {
            near.push((offer.span.clone(), index));
            standings[index].became.push(offer);
        }
    }
}

/// Widens `part` so that it neither starts nor ends inside a code span.
fn with_whole_code(Part { block, range }: Part, document: &Document) -> Part {
    let styles = &document.blocks[block].styles;
    let start = code_at(styles, range.start).map_or(range.start, |code| code.start);
    let end = code_at(styles, range.end - 1).map_or(range.end, |code| code.end);
    Part {
        block,
        range: start..end,
    }
}

/// `text` as what `pattern` became.
fn reworded(
    pattern: &Pattern,
    parts: Vec<Part>,
    text: String,
    likeness: f64,
    document: &Document,
) -> Successor {
    let written = pattern.reworded(&text, document.format);
    let names = Vec::from_iter(pattern.names().into_iter().map(str::to_owned));
    let read = written
        .as_ref()
        .and_then(|it| Pattern::new(it, &names, document.format).ok());
    Successor {
        likeness,
        text,
        span: span_of(&parts, document),
        mends: Vec::from_iter(written.map(|text| mend(&["text"], text))),
        target: read.map(|pattern| Target::Quote(Quote::Text(pattern))),
        parts,
        values: Vec::new(),
    }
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
            text: Vec::from_iter(renamed.headers()).join(" | "),
            target: Some(Target::Table(renamed)),
            values: read.values,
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
        let (key, text, pointing): (_, _, fn(String) -> Target) = match target {
            Target::Example(_) if code.runner.is_some() => {
                ("example", command_key(&code.body), Target::Example)
            }
            Target::Example(_) => ("example", first_command(code)?, Target::Example),
            _ => {
                let words = code.body.split_whitespace().take(wanted.split(' ').count());
                ("block", words.collect::<Vec<_>>().join(" "), Target::Block)
            }
        };
        Some(Successor {
            likeness: likeness(&wanted, &text),
            span: code.span.clone(),
            mends: vec![mend(&[key], text.clone())],
            target: Some(pointing(text.clone())),
            parts: Vec::new(),
            values: Vec::new(),
            text,
        })
    };
    let alike = free
        .filter_map(similar)
        .filter(|code| code.likeness >= ALIKE);
    alike.collect()
}
