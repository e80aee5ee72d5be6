//! Compares the claims of the base with today's, by their words and by their ids.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::strictness::Strictness;
use crate::claim::{self, Accounting, Claim, ClaimsFile, Found, Placed, Policy, Stale, State};
use crate::doc::Document;
use crate::project::{Bound, CONFIG_FILE, Project};
use crate::receipt::Downgrade;
use crate::yaml::route;

const UNBOUND: &str = "it lost its canaries";

/// A claim's place in its document today.
struct Cover<'a> {
    span: &'a Range<usize>,
    /// `None` if the claim is not bound.
    strictness: Option<Strictness>,
}

/// The project at the base beside today's.
struct Comparison<'a> {
    then: &'a Project,
    now: &'a Project,
    bound: &'a Bound,
    /// Whether a claim counts for more than the canaries behind its present words.
    follows_claims: bool,
}

/// `is_new` tells a document that the base did not have.
pub fn downgrades(
    then: &Project,
    now: &Project,
    bound: &Bound,
    is_new: impl Fn(&str) -> bool,
) -> Vec<Downgrade> {
    let rules = then.config.rules.max(now.config.rules);
    let comparison = Comparison {
        then,
        now,
        bound,
        follows_claims: rules.follows_claims_from_base(),
    };
    let mut found = comparison.of_settings(&is_new);
    let of_claims = comparison.by_text(is_new);
    let told = HashSet::<_>::from_iter(of_claims.iter().map(|it| it.id.clone()));
    found.extend(of_claims);
    found.extend(comparison.by_id().filter(|it| !told.contains(&it.id)));
    found
}

impl Comparison<'_> {
    fn of_settings(&self, is_new: impl Fn(&str) -> bool) -> Vec<Downgrade> {
        let (then, now) = (&self.then.config, &self.now.config);
        let lost = |key: &str, reason: String| Downgrade {
            id: key.to_owned(),
            doc: CONFIG_FILE.to_owned(),
            line: self.now.source.line_of(&route![key]),
            text: String::new(),
            reason,
        };
        let mut found = Vec::new();
        if now.rules < then.rules {
            let (was, is) = (then.rules.version(), now.rules.version());
            found.push(lost(
                "version",
                format!("`version` went from {was} to {is}"),
            ));
        }
        if then.scan.is_some() && now.scan.is_none() {
            found.push(lost("scan", "`scan` was removed".to_owned()));
        }
        if !self.follows_claims {
            return found;
        }
        if then.extractor.is_some() && now.extractor.is_none() {
            found.push(lost("extractor", "`extractor` was turned off".to_owned()));
        }
        for name in self.bound.documents.iter().map(|it| &it.name) {
            let (was, is) = (then.accounting_of(name), now.accounting_of(name));
            if is < was && then.lists(name) && !is_new(name) {
                let change = match is {
                    Accounting::Off => "now has `accounting: false`",
                    _ => "is no longer `strict`",
                };
                found.push(lost("docs", format!("{name} {change}")));
            }
        }
        found
    }

    /// Follows each claim's words, whatever claims have them now.
    fn by_text(&self, is_new: impl Fn(&str) -> bool) -> Vec<Downgrade> {
        let mut found = Vec::new();
        let mut by_document = Vec::from_iter(self.then.claims_by_document());
        by_document.sort_by_key(|(name, _)| *name);
        for (name, files) in by_document {
            let listed = self.bound.documents.iter().find(|doc| doc.name == name);
            // A document that was taken off the list still says what it said.
            let reread = || Document::read(&self.now.dir.join(name), name).ok();
            let unlisted = listed.is_none().then(reread).flatten();
            match listed.or(unlisted.as_ref()) {
                Some(document) => found.extend(self.in_document(document, &files)),
                None if self.then.config.is_command(name) => {
                    let claims = files.iter().flat_map(|file| &file.claims);
                    found.extend(
                        claims
                            .filter(|it| it.backing.is_bound())
                            .map(|it| Downgrade {
                                id: it.id.clone(),
                                doc: it.doc.clone(),
                                line: 1,
                                text: String::new(),
                                reason: "its command is no longer among `docs`".to_owned(),
                            }),
                    );
                }
                // It may live on under another name.
                None => {
                    let new = self.bound.documents.iter().filter(|it| is_new(&it.name));
                    found.extend(new.flat_map(|it| self.in_document(it, &files)));
                }
            }
        }
        found
    }

    /// What the claims of `files`, which are the base's, have lost in today's `document`.
    fn in_document(&self, document: &Document, files: &[&ClaimsFile]) -> Vec<Downgrade> {
        let covers = covers(self.now, self.bound, &document.name);
        let rules = self.then.config.rules;
        let placed = claim::bind(document, files, &Policy::matching(rules)).claims;
        let claims = Vec::from_iter(placed.iter().map(|it| &it.claim));
        let anywhere = claim::locate(&claims, document, rules);
        let lost = |(Placed { claim, state }, anywhere): (&Placed, &Option<Found>)| {
            // A claim that still fits its `under` and `occurs` stands for those places alone, and
            // any other for every place that has its text.
            let found = match (state, anywhere) {
                (State::Found(found), _) | (_, Some(found)) => found,
                (State::Stale(stale) | State::Lapsed(stale), None) => {
                    return self.reworded_into_prose(claim, stale, document, &covers);
                }
            };
            let reason = if claim.backing.is_bound() {
                loss(document, found, &Strictness::of(self.then, claim), &covers)?
            } else {
                self.is_forgotten(claim, found, &covers)
                    .then(|| "it was recorded as a promise, and no claim has it now".to_owned())?
            };
            Some(downgrade(claim.id.clone(), &document.name, found, reason))
        };
        placed.iter().zip(&anywhere).filter_map(lost).collect()
    }

    /// Whether text that was a declared gap is still there, and is no claim any more.
    fn is_forgotten(&self, claim: &Claim, found: &Found, covers: &[Cover]) -> bool {
        let is_recorded = |span| covers.iter().any(|it| it.overlaps(span));
        let has_lapsed =
            |it: &Placed| it.claim.id == claim.id && matches!(it.state, State::Lapsed(_));
        self.follows_claims
            && !found.spans.iter().any(is_recorded)
            && !self.bound.binding.claims.iter().any(has_lapsed)
    }

    /// A claim that is gone, and whose nearest text is a new entry under `prose`.
    fn reworded_into_prose(
        &self,
        claim: &Claim,
        stale: &Stale,
        document: &Document,
        covers: &[Cover],
    ) -> Option<Downgrade> {
        let nearest = stale.nearest.as_ref().filter(|_| self.follows_claims)?;
        let is_prose_in = |project: &Project| {
            let mut prose = project.claims.iter().flat_map(|file| &file.prose);
            prose.any(|it| it.quote.to_string() == nearest.text)
        };
        let is_lost = !covers.iter().any(|it| it.overlaps(&nearest.span))
            && self.now.all_claims().all(|it| it.id != claim.id)
            && is_prose_in(self.now)
            && !is_prose_in(self.then);
        is_lost.then(|| Downgrade {
            id: claim.id.clone(),
            doc: document.name.clone(),
            line: nearest.line,
            text: nearest.text.clone(),
            reason: "its new wording is filed as `prose`".to_owned(),
        })
    }

    /// Follows each bound claim's id, whatever its words are now and wherever they stand.
    fn by_id(&self) -> impl Iterator<Item = Downgrade> {
        let followed = self.then.all_claims().filter(|_| self.follows_claims);
        let followed = followed.filter(|it| it.backing.is_bound());
        let followed: HashMap<_, _> = followed.map(|it| (&it.id, it)).collect();
        self.bound.binding.claims.iter().filter_map(move |placed| {
            let (claim, State::Found(found)) = (&placed.claim, &placed.state) else {
                return None;
            };
            let was = Strictness::of(self.then, followed.get(&claim.id)?);
            let reason = if claim.backing.is_bound() {
                weakened(Strictness::of(self.now, claim).given_up_since(&was)?)
            } else {
                UNBOUND.to_owned()
            };
            Some(downgrade(claim.id.clone(), &claim.doc, found, reason))
        })
    }
}

fn downgrade(id: String, doc: &str, found: &Found, reason: String) -> Downgrade {
    Downgrade {
        id,
        doc: doc.to_owned(),
        line: found.line,
        text: found.text.clone(),
        reason,
    }
}

fn weakened(weakness: String) -> String {
    format!("its claim is now {weakness}")
}

impl Cover<'_> {
    fn overlaps(&self, span: &Range<usize>) -> bool {
        self.span.start < span.end && span.start < self.span.end
    }
}

fn covers<'a>(project: &Project, bound: &'a Bound, doc: &str) -> Vec<Cover<'a>> {
    let mut covers = Vec::new();
    for placed in bound.binding.claims.iter().filter(|it| it.claim.doc == doc) {
        if let State::Found(found) = &placed.state {
            let is_bound = placed.claim.backing.is_bound();
            covers.extend(found.spans.iter().map(|span| Cover {
                span,
                strictness: is_bound.then(|| Strictness::of(project, &placed.claim)),
            }));
        }
    }
    covers.sort_by_key(|cover| cover.span.start);
    covers
}

/// Why `found` is verified less than it was, if it is.
fn loss(document: &Document, found: &Found, then: &Strictness, covers: &[Cover]) -> Option<String> {
    found.spans.iter().find_map(|span| {
        let here = covers.iter().filter(|it| it.overlaps(span));
        let judged = here.filter_map(|it| Some((it, it.strictness.as_ref()?.given_up_since(then))));
        let (as_good, worse): (Vec<_>, Vec<_>) = judged.partition(|(_, lost)| lost.is_none());
        let has_words = |gap: Range<usize>| {
            (document.source.get(gap)).is_some_and(|text| text.contains(char::is_alphanumeric))
        };
        let mut from = span.start;
        let mut is_bare = false;
        for (cover, _) in as_good {
            is_bare |= has_words(from..cover.span.start);
            from = from.max(cover.span.end);
        }
        let weakness = worse.into_iter().find_map(|(_, lost)| lost);
        (is_bare || has_words(from..span.end))
            .then(|| weakness.map_or(UNBOUND.to_owned(), weakened))
    })
}
