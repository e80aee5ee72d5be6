//! Files each claim and each unused entry in a [`Binding`], with the warning that it calls for.

use std::collections::HashSet;

use super::stale::noun;
use super::{Binding, Claim, ClaimsFile, Gone, Nearest, Placed, Stale, State};
use crate::error::Problem;

const PRUNE: &str = "if it is gone for good, `docanary accept --prune` removes the entry";

/// What becomes of the claims of a document that does not exist.
pub fn bind_missing(files: &[&ClaimsFile]) -> Binding {
    let mut binding = Binding::default();
    for file in files {
        let (doc, path, line) = (&file.doc, &file.path, file.doc_line);
        let reason = format!("{doc} does not exist");
        let help = format!("restore it, or correct `doc` at {path}:{line}");
        if file.claims.is_empty() {
            let warning = Problem::new(&reason).at(path, line);
            binding.warnings.push(warning.help(&help));
        }
        for claim in &file.claims {
            let stale = Stale {
                help: Some(help.clone()),
                ..Stale::absent(claim, reason.clone())
            };
            binding.add_stale(claim, stale, false);
        }
    }
    binding
}

impl Binding {
    pub fn extend(&mut self, other: Self) {
        self.claims.extend(other.claims);
        self.unclaimed.extend(other.unclaimed);
        self.warnings.extend(other.warnings);
        self.gone.extend(other.gone);
    }

    pub(super) fn add(&mut self, claim: &Claim, state: State) {
        let claim = claim.clone();
        self.claims.push(Placed { claim, state });
    }

    /// Says of the `moved` entries that their text is in the document `to`, and is not gone.
    pub fn mark_moved(&mut self, moved: &ClaimsFile, to: &str) {
        let claims = moved.claims.iter().map(|it| ("claims", it.index, it.line));
        let entries = claims.chain(moved.prose.iter().map(|it| ("prose", it.index, it.line)));
        let lines: HashSet<_> = entries.clone().map(|(.., line)| Some(line)).collect();
        let entries: HashSet<_> = entries.map(|(list, index, _)| (list, index)).collect();
        self.gone
            .retain(|it| it.file != moved.path || !entries.contains(&(it.list, it.index)));
        self.warnings
            .retain(|it| it.file.as_ref() != Some(&moved.path) || !lines.contains(&it.line));
        for Placed { claim, state } in &mut self.claims {
            if claim.file != moved.path || !entries.contains(&("claims", claim.index)) {
                continue;
            }
            let stale = Stale {
                help: Some(format!("to follow it, run `docanary accept {}`", claim.id)),
                moved_to: Some(to.to_owned()),
                ..Stale::absent(claim, format!("{} moved to {to}", noun(&claim.target)))
            };
            *state = if claim.may_lapse() {
                self.warnings.push(lapse_warning(claim, &stale));
                State::Lapsed(stale)
            } else {
                State::Stale(stale)
            };
        }
    }

    /// Warns of each entry, unless a finding already names it as what its text used to be.
    pub(super) fn add_gone_prose(&mut self, gone: Vec<Gone>, doc: &str) {
        let replaced = self.unclaimed.iter().flat_map(|text| &text.replaces);
        let replaced: HashSet<_> = replaced.map(|it| (&it.file, it.index)).collect();
        for entry in gone
            .iter()
            .filter(|it| !replaced.contains(&(&it.file, it.index)))
        {
            let message = match &entry.beside {
                Some(id) => format!("this prose is not beside `{id}` in {doc}"),
                None => format!("this prose is not in {doc}"),
            };
            let warning = Problem::new(message).at(&entry.file, entry.line);
            self.warnings.push(warning.help(PRUNE));
        }
        self.gone.extend(gone);
    }

    /// A claim that may lapse is only warned of, and is gone if nothing is left of its text.
    pub(super) fn add_stale(&mut self, claim: &Claim, stale: Stale, has_document: bool) {
        if !claim.may_lapse() {
            return self.add(claim, State::Stale(stale));
        }
        let mut warning = lapse_warning(claim, &stale);
        if stale.line.is_none() && has_document {
            warning = warning.help(PRUNE);
            self.gone.push(Gone {
                file: claim.file.clone(),
                line: claim.line,
                list: "claims",
                index: claim.index,
                text: stale.wanted.clone(),
                beside: None,
                item: None,
            });
        }
        self.warnings.push(warning);
        self.add(claim, State::Lapsed(stale));
    }
}

fn lapse_warning(claim: &Claim, stale: &Stale) -> Problem {
    let mut message = format!("`{}` is not inspected, and {}", claim.id, stale.reason);
    if let Some(Nearest { line, text, .. }) = &stale.nearest {
        message += &format!("; {}:{line} reads \"{text}\"", claim.doc);
    }
    Problem {
        help: stale.help.clone(),
        ..Problem::new(message).at(&claim.file, claim.line)
    }
}
