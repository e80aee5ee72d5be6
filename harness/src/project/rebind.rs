//! Brings claims files up to their documents: new wording is adopted, and what is gone removed.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::edits::Edits;
use super::{Bound, Move, Project, Recording};
use crate::claim::{Claim, Gone, Stale, Unclaimed};
use crate::error::Result;
use crate::yaml::{Segment, route};

impl Project {
    /// Saves the mends of the `stale` claims, and carries over those that moved to another document.
    /// The prose and the lapsed claims that moved with one go along. Returns what was carried.
    pub fn rebind(&self, stale: &[(&Claim, &Stale)], bound: &Bound) -> Result<Vec<Move>> {
        let mut by_file = IndexMap::<&str, Vec<_>>::new();
        for &(claim, why) in stale {
            let mends = why.mends.iter().map(|mend| (claim.index, mend));
            by_file.entry(&claim.file).or_default().extend(mends);
        }
        let mut edits = Edits::new(self);
        for (name, mends) in by_file.into_iter().filter(|(_, it)| !it.is_empty()) {
            edits.edit(name, |editor| {
                mends.into_iter().try_for_each(|(index, mend)| {
                    let mut route = Vec::from(route!["claims", index]);
                    route.extend(mend.keys.iter().map(|key| Segment::Key(key)));
                    editor.set(&route, &mend.value)
                })
            })?;
        }
        let chosen: HashSet<_> = stale.iter().map(|(claim, _)| &claim.id).collect();
        let mut moves = bound.moves.clone();
        moves.retain(|it| {
            it.entries
                .claims
                .iter()
                .any(|claim| chosen.contains(&claim.id))
        });
        self.carry(&moves, &mut edits)?;
        edits.save()?;
        Ok(moves)
    }

    /// Records these findings of `bound`, each in place of the entry that it replaces.
    pub fn rerecord(&self, texts: &[Unclaimed], bound: &Bound) -> Result<()> {
        let by_document = self.claims_by_document();
        let mut recording = Recording::new(self);
        for document in &bound.documents {
            let files = by_document.get(&*document.name).map_or(&[][..], |it| it);
            let open = texts.iter().filter(|text| text.doc == document.name);
            recording.add(document, files, &Vec::from_iter(open.cloned()), &[], &[])?;
        }
        recording.save()
    }

    /// Removes the entries that are `gone` from their files.
    pub fn prune(&self, gone: &[Gone]) -> Result<()> {
        let mut by_file = IndexMap::<&str, Vec<&Gone>>::new();
        for entry in gone {
            by_file.entry(&entry.file).or_default().push(entry);
        }
        let mut edits = Edits::new(self);
        for (name, entries) in by_file {
            edits.edit(name, |editor| {
                let mut entries = entries.into_iter();
                entries.try_for_each(|entry| editor.remove(&route![entry.list], entry.index))
            })?;
        }
        edits.save()
    }
}
