//! Says why a claim is stale, what it most likely became, and how it would be bound again.

use std::collections::{HashMap, HashSet};

use super::cover::Cover;
use super::locate::{Located, Occurrence, first_command, is_under, tabled};
use super::nearest::{Leftovers, likeness};
use super::{Backing, Claim, Mend, Nearest, Quote, Stale, Table, Target};
use crate::doc::{self, Document, Kind, Span};
use crate::extract::Part;

/// How alike text must be to be shown as what a claim became.
const ALIKE: f64 = 0.4;
/// The bar is higher where the likeness lets new text through the gate.
const ALIKE_TO_EXCUSE: f64 = 0.5;

/// Something that a claim may have become.
pub struct Successor {
    likeness: f64,
    text: String,
    span: Span,
    mends: Vec<Mend>,
    pub parts: Vec<Part>,
}

fn mend(keys: &[&str], value: String) -> Mend {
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
        let offered = match &claim.target {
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
        let alike = offered.into_iter().filter(|offer| offer.likeness >= least);
        offers.extend(alike.map(|offer| (index, offer)));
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

/// Why `claim` is stale, given what its lost copies became.
pub fn explain(
    claim: &Claim,
    located: &Located,
    became: &[Successor],
    document: &Document,
) -> Stale {
    let found = located.counted(claim);
    let anywhere = located.anywhere(&claim.target);
    let noun = match claim.target {
        Target::Quote(_) => "its text",
        Target::Table(_) => "its table",
        Target::Example(_) => "its console block",
        Target::Block(_) => "its code block",
    };
    let nearest = became.first().map(|successor| Nearest {
        text: successor.text.clone(),
        line: document.line(successor.span.start),
        span: successor.span.clone(),
    });
    let (id, doc) = (&claim.id, &claim.doc);
    let accept = format!("if it promises the same, run `docanary accept {id}`");
    let restore = format!(
        "restore it, or edit the claim at {}:{}",
        claim.file, claim.line
    );
    let mut stale = Stale {
        reason: format!("{noun} is no longer in {doc}"),
        help: Some(restore),
        wanted: claim.target.wanted(),
        line: (nearest.as_ref().map(|n| n.line)).or(found.first().map(|first| first.line)),
        nearest,
        mends: Vec::new(),
    };

    if let Some(defect) = found.iter().find_map(|found| found.defect.clone()) {
        stale.reason = defect;
    } else if !found.is_empty() {
        let (count, occurs, lines) = (found.len(), claim.occurs, lines(&found));
        stale.reason = format!(
            "{noun} occurs {} ({lines}), not {}",
            times(count),
            times(occurs)
        );
        stale.help = Some(match count > occurs {
            true => format!("say `occurs: {count}`, or pin the claim to a section with `under`"),
            false => format!("word every copy alike, or say `occurs: {count}` and claim the rest"),
        });
    } else if let (Some(under), Some(first)) = (&claim.under, anywhere.first())
        && became.iter().all(|successor| successor.text == first.text)
    {
        let is_heading = |block: &doc::Block| matches!(block.kind, Kind::Heading { .. });
        let mut sections = (document.blocks.iter().enumerate()).filter(|(_, b)| is_heading(b));
        stale.reason = match sections.any(|(at, _)| is_under(under, Some(at), document)) {
            true => format!("{noun} is no longer under `{under}`"),
            false => format!("{doc} has no heading `{under}`"),
        };
        (stale.line, stale.nearest) = (Some(first.line), None);
        if anywhere.len() == claim.occurs
            && let Some(heading) = document.heading_path(first.section).pop()
        {
            stale.reason += &format!("; it stands under `{heading}`");
            stale.mends = vec![mend(&["under"], doc::escape(heading, document.format))];
        }
    } else if let Some(successor) = became.first() {
        stale.reason = format!("{noun} was reworded");
        stale.mends = successor.mends.clone();
    }

    if let Some(name) = unlisted_value(claim, &stale) {
        stale.help = Some(format!(
            "if `{{{name}}}` is a value, list it: `values: [{name}]`"
        ));
        stale.mends.clear();
    } else if !stale.mends.is_empty() {
        stale.help = Some(accept);
    }
    stale
}

/// A `{name}` that was looked for as it stands, and is not in the document.
fn unlisted_value<'a>(claim: &'a Claim, stale: &Stale) -> Option<&'a str> {
    let Target::Quote(Quote::Text(pattern)) = &claim.target else {
        return None;
    };
    let nearest = &stale.nearest.as_ref()?.text;
    let opened = pattern.literals().flat_map(|text| text.split('{').skip(1));
    let mut names = opened.filter_map(|rest| Some(rest.split_once('}')?.0));
    names.find(|name| super::validate::is_value_name(name) && !nearest.contains('{'))
}

fn times(count: usize) -> String {
    match count {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        _ => format!("{count} times"),
    }
}

fn lines(found: &[&Occurrence]) -> String {
    const SHOWN: usize = 8;
    let mut lines: Vec<_> = found
        .iter()
        .take(SHOWN)
        .map(|o| o.line.to_string())
        .collect();
    lines.extend((found.len() > SHOWN).then(|| "…".to_owned()));
    let plural = if found.len() == 1 { "" } else { "s" };
    format!("line{plural} {}", lines.join(", "))
}
