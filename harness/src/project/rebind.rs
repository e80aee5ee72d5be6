//! Brings claims files up to their documents: new wording is adopted, and what is gone removed.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::{Bound, Project};
use crate::claim::{self, Accounting, Claim, ClaimsFile, Gone, Stale, State};
use crate::error::Result;
use crate::yaml::edit::Editor;
use crate::yaml::{Segment, Source, route};

type Mending<'a> = (&'a Claim, &'a Stale);

impl Project {
    /// Saves the mends of those `stale` claims that they really bind again, and returns their ids.
    pub fn rebind<'a>(&self, stale: &[Mending<'a>], bound: &Bound) -> Result<HashSet<&'a str>> {
        let mut by_file = IndexMap::<&str, Vec<Mending>>::new();
        for &(claim, why) in stale.iter().filter(|(_, why)| !why.mends.is_empty()) {
            by_file.entry(&claim.file).or_default().push((claim, why));
        }
        let mut rebound = HashSet::new();
        let mut edited = Vec::new();
        for (name, mut claims) in by_file {
            let source = self.read_yaml(name)?;
            let trial = mended(&source, &claims)?;
            let trial = ClaimsFile::parse(&trial, |doc| self.config.format_of(doc))?;
            let Some(document) = bound.documents.iter().find(|d| d.name == trial.doc) else {
                continue;
            };
            let placed = claim::bind(document, &[&trial], Accounting::Off, &[]).claims;
            claims.retain(|(claim, _)| matches!(placed[claim.index].state, State::Found(_)));
            if !claims.is_empty() {
                edited.push(mended(&source, &claims)?);
                rebound.extend(claims.iter().map(|(claim, _)| claim.id.as_str()));
            }
        }
        edited.iter().try_for_each(|file| file.save(&self.dir))?;
        Ok(rebound)
    }

    /// Removes the entries that are `gone` from their files.
    pub fn prune(&self, gone: &[Gone]) -> Result<()> {
        let mut by_file = IndexMap::<&str, Vec<&Gone>>::new();
        for entry in gone {
            by_file.entry(&entry.file).or_default().push(entry);
        }
        let pruned = |(name, entries): (&str, Vec<&Gone>)| {
            let source = self.read_yaml(name)?;
            let mut editor = Editor::new(&source);
            for entry in entries {
                editor.remove(&route![entry.list], entry.index)?;
            }
            editor.finish()
        };
        let edited: Vec<_> = by_file.into_iter().map(pruned).collect::<Result<_>>()?;
        edited.iter().try_for_each(|file| file.save(&self.dir))
    }
}

fn mended(source: &Source, claims: &[Mending]) -> Result<Source> {
    let mut editor = Editor::new(source);
    for (claim, stale) in claims {
        for mend in &stale.mends {
            let mut route = Vec::from(route!["claims", claim.index]);
            route.extend(mend.keys.iter().map(|key| Segment::Key(key)));
            editor.set(&route, &mend.value)?;
        }
    }
    editor.finish()
}
