//! Binds the claims of one document, and finds the text that they leave over.

use std::collections::HashSet;

use super::account::{Accountant, label_text};
use super::alike::Texts;
use super::cover::Cover;
use super::locate::Located;
use super::neighbours::Neighbours;
use super::pinned::{Pinned, pinned};
use super::prose::ProseEntries;
use super::stale::explain;
use super::standing::Standing;
use super::successor::find_successors;
use super::{Accounting, Binding, ClaimsFile, Draft, Gone, Policy, Rule, State, Target, Unclaimed};
use crate::doc::Document;
use crate::extract::Part;

/// How alike unclaimed text must be to a `prose` entry that is gone, to be taken for its new wording.
const ALIKE_TO_REPLACE: f64 = 0.5;

/// Binds the claims of `files` to their document.
pub fn bind(document: &Document, files: &[&ClaimsFile], policy: &Policy) -> Binding {
    let claims = files.iter().flat_map(|file| &file.claims);
    let prose = files.iter().flat_map(|file| &file.prose);
    let prose = Vec::from_iter(prose.map(|entry| Target::Quote(entry.quote.clone())));
    let targets = claims.clone().map(|claim| &claim.target).chain(&prose);
    let located = Located::new(targets, document, policy.rules);
    let mut standings = Vec::from_iter(claims.map(|claim| Standing::new(claim, &located)));
    if standings.iter().any(|standing| standing.found.is_none()) {
        let mut cover = cover_of(document, &standings, |_| true);
        let excused = prose.iter().flat_map(|it| located.anywhere(it));
        excused.for_each(|it| cover.excuse_all(&it.parts));
        find_successors(&mut standings, &located, &cover, policy);
    }

    let (mut unclaimed, gone) = account(files, &standings, &located, policy);
    unclaimed.sort_by_key(|text| text.span.start);
    if policy.rules.reports_rewording_once() {
        pair(&gone, &mut unclaimed);
    }
    let mut binding = Binding {
        unclaimed,
        ..Binding::default()
    };
    binding.add_gone_prose(gone, &document.name);

    let new_targets = standings
        .iter()
        .flat_map(|it| it.became.first()?.target.as_ref());
    let reworded = Located::new(new_targets, document, policy.rules);
    for standing in &standings {
        match &standing.found {
            Some(found) => binding.add(standing.claim, State::Found(found.clone())),
            None => {
                let stale = explain(standing, &located, &reworded, policy);
                binding.add_stale(standing.claim, stale, true);
            }
        }
    }
    binding
}

/// The text that the claims cover. That of a lapsed claim counts only where `is_excused`.
fn cover_of<'a>(
    document: &'a Document,
    standings: &[Standing],
    is_excused: impl Fn(&Part) -> bool,
) -> Cover<'a> {
    let mut cover = Cover::new(document);
    for standing in standings {
        let has_lapsed = standing.claim.may_lapse() && standing.found.is_none();
        let counts = |part: &Part| !has_lapsed || is_excused(part);
        for found in &standing.occurrences {
            if standing.claim.backing.is_bound() {
                found.parts.iter().for_each(|part| cover.take(part));
            } else if found.parts.iter().all(counts) {
                cover.excuse_all(&found.parts);
            }
        }
        standing
            .new_parts()
            .filter(|part| counts(part))
            .for_each(|part| cover.take(part));
    }
    cover
}

/// The text that has to be accounted for and is not, and the `prose` entries that cover nothing.
fn account(
    files: &[&ClaimsFile],
    standings: &[Standing],
    located: &Located,
    policy: &Policy,
) -> (Vec<Unclaimed>, Vec<Gone>) {
    let document = located.document;
    let neighbours = Neighbours::new(document, standings, policy);
    let accountant = Accountant::new(document, policy, &neighbours);
    let mut prose = ProseEntries::new(document, files, standings, &neighbours);

    // What bears on a bound claim has to be read again when it changes, though it only lapsed:
    // it may be that claim's default, or its exception.
    let bound = standings.iter().filter(|it| it.claim.backing.is_bound());
    let occurrences = bound.flat_map(|it| &it.occurrences);
    let headings: HashSet<usize> = occurrences.filter_map(|it| it.section).collect();
    let mut cover = cover_of(document, standings, |part| {
        !policy.rules.ties_text_to_place()
            || neighbours.claims(part).is_empty() && !headings.contains(&part.block)
    });
    let mut places = Vec::new();
    if policy.rules.ties_text_to_place() {
        let has_items = prose.homes_with_items(&neighbours);
        let cells = prose.recorded_cells();
        places = pinned(document, standings, &located.rows, &has_items, &cells);
    }
    let pinned_blocks = places.iter().flat_map(|it| &it.parts).map(|it| it.block);
    prose.cover(&mut cover, located, &neighbours, &pinned_blocks.collect());

    let mut found = Vec::new();
    let claimed_rows = claimed_rows(standings, document);
    for place in &places {
        let is_claimed = |place: &Pinned| {
            let texts = [&place.text, &place.recorded];
            texts
                .iter()
                .any(|&it| claimed_rows.contains(&(place.parts[0].block, it.clone())))
        };
        if !prose.records(place) && !is_claimed(place) {
            found.push(accountant.pinned(place, &cover));
        }
        place.parts.iter().for_each(|part| cover.take(part));
    }
    for &(label, id) in &neighbours.labels {
        let label = &document.labels[label];
        if !prose.records_label(&label_text(label), id) {
            found.push(accountant.label(label, id));
        }
    }
    if policy.accounting == Accounting::Off {
        return (Vec::new(), prose.gone());
    }
    found.extend(new_wordings(standings, &accountant));
    found.extend(accountant.text(&cover, &located.rows));
    let spans = standings.iter().flat_map(|standing| {
        let found = standing.occurrences.iter().flat_map(|it| it.spans.first());
        found.chain(standing.became.iter().map(|it| &it.span))
    });
    found.extend(accountant.examples(&spans.map(|span| span.start).collect()));
    (found, prose.gone())
}

/// The first cell of each row that a claim spells out whole, and the text that the claim gives it.
fn claimed_rows(standings: &[Standing], document: &Document) -> HashSet<(usize, String)> {
    let mut rows = HashSet::new();
    for standing in standings {
        let Target::Quote(quote) = &standing.claim.target else {
            continue;
        };
        for found in standing
            .occurrences
            .iter()
            .filter(|_| standing.found.is_some())
        {
            if let [first, _, ..] = &*found.parts {
                rows.insert((first.block, found.text.clone()));
            }
        }
        for successor in &standing.became {
            if let [first, _, ..] = &*successor.parts {
                rows.insert((first.block, quote.text_in(document)));
            }
        }
    }
    rows
}

/// What stale claims became, where a rule asks for that text.
fn new_wordings(standings: &[Standing], accountant: &Accountant) -> Vec<Unclaimed> {
    let mut found = Vec::new();
    for Standing { claim, became, .. } in standings {
        if claim.may_lapse() || !matches!(claim.target, Target::Quote(_)) {
            continue;
        }
        found.extend(became.iter().filter_map(|successor| {
            Some(Unclaimed {
                rule: Rule::Reworded(claim.id.clone()),
                text: successor.text.clone(),
                span: successor.span.clone(),
                ..successor
                    .parts
                    .iter()
                    .find_map(|part| accountant.ask(part))?
            })
        }));
    }
    found
}

/// Tells each finding which entry it is the new wording of. The likeliest pairs are made first.
fn pair(gone: &[Gone], unclaimed: &mut [Unclaimed]) {
    if gone.is_empty() || unclaimed.is_empty() {
        return;
    }
    let texts = Texts::new(unclaimed.iter().map(Unclaimed::recorded_text));
    let mut offers = Vec::new();
    for (old, entry) in gone.iter().enumerate() {
        let alike = texts.like(&entry.text, 0).into_iter();
        offers.extend(alike.map(|(new, likeness)| (likeness, old, new)));
    }
    offers.retain(|(likeness, ..)| *likeness >= ALIKE_TO_REPLACE);
    offers.sort_by(|one, other| other.0.total_cmp(&one.0));
    let mut paired = HashSet::new();
    for (_, old, new) in offers {
        let text = &mut unclaimed[new];
        let is_free = text.replaces.is_none() && !matches!(text.rule, Rule::Reworded(_));
        if is_free && text.draft != Draft::Example && paired.insert(old) {
            text.replaces = Some(gone[old].clone());
        }
    }
}
