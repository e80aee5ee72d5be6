//! Follows claims whose text has moved to another document, and carries them over to its file.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;

use super::edits::Edits;
use super::history::History;
use super::{Bound, Project};
use crate::claim::{self, Claim, ClaimsFile, Quote, Stale, State, Target};
use crate::doc::{self, Document};
use crate::error::Result;
use crate::yaml::route;

/// The entries of one claims file whose text now stands in another document.
#[derive(Clone, Debug)]
pub struct Move {
    /// The name of that document.
    pub to: String,
    /// The file with only those entries. Each claim's `under` is as it will be.
    pub entries: ClaimsFile,
}

impl Project {
    /// Finds the claims that have moved, and says so in place of the findings that they cause.
    pub(super) fn follow_moves(&self, bound: &mut Bound) {
        let is_file = |name: &str| !self.config.is_command(name);
        let lost = bound
            .binding
            .claims
            .iter()
            .filter_map(|placed| match &placed.state {
                State::Stale(why) | State::Lapsed(why) if why.is_absent => {
                    Some((&placed.claim, why))
                }
                _ => None,
            });
        let lost = Vec::from_iter(lost.filter(|(claim, _)| is_file(&claim.doc)));
        if lost.is_empty() {
            return;
        }
        let documents = Vec::from_iter(bound.documents.iter().filter(|it| is_file(&it.name)));
        let mut arrivals = IndexMap::<&str, Vec<(&Document, Claim)>>::new();
        for &document in &documents {
            for (id, arrived) in self.arrivals(&lost, document) {
                arrivals.entry(id).or_default().push((document, arrived));
            }
        }
        let mut by_file = IndexMap::<(String, &str), (&Document, Vec<Claim>)>::new();
        for (document, claim) in arrivals.into_values().filter(|it| it.len() == 1).flatten() {
            let moved = by_file.entry((claim.file.clone(), &document.name));
            moved.or_insert((document, Vec::new())).1.push(claim);
        }
        let mut taken = HashSet::new();
        for ((path, _), (document, claims)) in by_file {
            let Some(file) = self.claims.iter().find(|file| file.path == path) else {
                continue;
            };
            let gone = bound.binding.gone.iter();
            let gone = gone.filter(|entry| entry.file == path && entry.list == "prose");
            let gone: HashSet<_> = gone.map(|entry| entry.index).collect();
            let has_document = documents.iter().any(|it| it.name == file.doc);
            let ids: HashSet<_> = claims.iter().map(|claim| &claim.id).collect();
            let targets =
                Vec::from_iter(file.prose.iter().map(|it| Target::Quote(it.quote.clone())));
            let counts = claim::count_targets(&targets, document, self.config.rules);
            let prose = file.prose.iter().zip(counts).filter(|(entry, count)| {
                let is_left_over = *count > 0 && (!has_document || gone.contains(&entry.index));
                let follows = entry
                    .beside
                    .as_ref()
                    .map_or(is_left_over, |id| ids.contains(id));
                follows && taken.insert((path.clone(), entry.index))
            });
            let prose = prose.map(|(entry, _)| entry.clone()).collect();
            let entries = ClaimsFile {
                claims,
                prose,
                ..file.clone()
            };
            let to = document.name.clone();
            bound.moves.push(Move { to, entries });
        }
        for Move { to, entries } in &bound.moves {
            bound.binding.mark_moved(entries, to);
        }
        if self.config.rules.reports_rewording_once() {
            self.account_for_arrivals(bound);
        }
    }

    /// Those of the `lost` claims whose text has come to `document`, as they would be there.
    fn arrivals<'a>(
        &self,
        lost: &[(&'a Claim, &Stale)],
        document: &Document,
    ) -> Vec<(&'a str, Claim)> {
        let own = self.all_claims().filter(|claim| claim.doc == document.name);
        let claimed: HashSet<_> = own.map(|claim| &claim.target).collect();
        let is_free =
            |claim: &Claim| claim.doc != document.name && !claimed.contains(&claim.target);
        let lost = Vec::from_iter(lost.iter().filter(|(claim, _)| is_free(claim)));
        let claims = Vec::from_iter(lost.iter().map(|(claim, _)| *claim));
        let placed = claim::place_in(&claims, document, self.config.rules);
        let mut by_source = IndexMap::<&str, Vec<_>>::new();
        for (&&(claim, why), arrived) in lost.iter().zip(placed) {
            let arrived = arrived.map(|arrived| (claim, why, arrived));
            by_source.entry(&claim.doc).or_default().extend(arrived);
        }
        let mut found = Vec::new();
        for (source, arrived) in by_source.into_iter().filter(|(_, it)| !it.is_empty()) {
            let targets = Vec::from_iter(arrived.iter().map(|(claim, ..)| claim.target.clone()));
            let are_new = self.are_new(&targets, source, &document.name);
            for ((claim, why, arrived), is_new) in arrived.into_iter().zip(are_new) {
                // With no history, a rewording in place is likelier than a move.
                if is_new.unwrap_or(why.nearest.is_none()) {
                    found.push((&*claim.id, arrived));
                }
            }
        }
        found
    }

    /// For each target, whether `to` lacked it when `from` last had it, if history can tell.
    fn are_new(&self, targets: &[Target], from: &str, to: &str) -> Vec<Option<bool>> {
        let mut answers = vec![None; targets.len()];
        for revision in History::new(self, from).revisions() {
            let counts = |name: &str| match self.document_at(name, revision) {
                Some(then) => claim::count_targets(targets, &then, self.config.rules),
                None => vec![0; targets.len()],
            };
            for ((answer, here), there) in answers.iter_mut().zip(counts(from)).zip(counts(to)) {
                *answer = answer.or((here > 0).then_some(there == 0));
            }
            if answers.iter().all(Option::is_some) {
                break;
            }
        }
        answers
    }

    /// Asks of each document that text moved to only what will be unclaimed once it is accepted.
    fn account_for_arrivals(&self, bound: &mut Bound) {
        let by_document = self.claims_by_document();
        for document in &bound.documents {
            let arriving = bound.moves.iter().filter(|it| it.to == document.name);
            let arriving = Vec::from_iter(arriving.map(|it| &it.entries));
            if !arriving.is_empty() {
                let own = by_document
                    .get(&*document.name)
                    .into_iter()
                    .flatten()
                    .copied();
                let binding = self.bind_one(document, &Vec::from_iter(own.chain(arriving)));
                let unclaimed = &mut bound.binding.unclaimed;
                unclaimed.retain(|text| text.doc != document.name);
                unclaimed.extend(binding.unclaimed);
            }
        }
    }

    /// Takes the entries of `moves` out of their files, and adds each to its new document's file.
    pub(super) fn carry(&self, moves: &[Move], edits: &mut Edits) -> Result<()> {
        let mut removals = HashMap::<&str, Vec<(&str, usize)>>::new();
        for Move { to, entries } in moves {
            let source = edits.source(&entries.path)?;
            let claims = entries.claims.iter().map(|claim| ("claims", claim.index));
            let prose = entries.prose.iter().map(|entry| ("prose", entry.index));
            let copy = |(list, index)| source.copy_of(&route![list, index]);
            let copied_claims: Vec<_> = claims.clone().map(copy).collect::<Result<_>>()?;
            let copied_prose: Vec<_> = prose.clone().map(copy).collect::<Result<_>>()?;
            let name = edits.file_for(to)?;
            let arrived = edits.edit(&name, |editor| {
                editor.append(&[], "claims", &copied_claims)?;
                editor.append(&[], "prose", &copied_prose)
            })?;
            let format = self.config.format_of(to);
            let copies = &arrived.claims[arrived.claims.len() - entries.claims.len()..];
            edits.edit(&name, |editor| {
                for (copy, claim) in copies.iter().zip(&entries.claims) {
                    if let Some(under) = claim.under.as_ref().filter(|_| copy.under != claim.under)
                    {
                        editor.set(
                            &route!["claims", copy.index, "under"],
                            &doc::escape(under, format),
                        )?;
                    }
                    // Another format reads the same marks otherwise.
                    if let Target::Quote(Quote::Text(pattern)) = &claim.target
                        && copy.target.wanted() != claim.target.wanted()
                    {
                        editor.set(
                            &route!["claims", copy.index, "text"],
                            &pattern.written(format),
                        )?;
                    }
                }
                Ok(())
            })?;
            removals
                .entry(&entries.path)
                .or_default()
                .extend(claims.chain(prose));
        }
        for (name, entries) in removals {
            edits.edit(name, |editor| {
                let mut entries = entries.into_iter();
                entries.try_for_each(|(list, index)| editor.remove(&route![list], index))
            })?;
        }
        Ok(())
    }
}
