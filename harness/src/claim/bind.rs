//! Binds the claims of one document, and finds the text that they leave over.

use std::collections::HashSet;

use super::account::Rules;
use super::cover::Cover;
use super::locate::Located;
use super::stale::explain;
use super::successor::successors;
use super::{
    Accounting, Backing, Binding, Claim, ClaimsFile, Found, Gone, Placed, Rule, Stale, State,
    Target,
};
use crate::doc::Document;
use crate::error::Problem;
use crate::extract::Unit;

const PRUNE: &str = "if it is gone for good, `docanary accept --prune` removes the entry";

/// Binds the claims of `files` to their document, in which `promises` read as promises.
pub fn bind(
    document: &Document,
    files: &[&ClaimsFile],
    accounting: Accounting,
    promises: &[Unit],
) -> Binding {
    let claims: Vec<&Claim> = files.iter().flat_map(|file| &file.claims).collect();
    let prose: Vec<_> = (files.iter())
        .flat_map(|file| file.prose.iter().map(move |prose| (file, prose)))
        .map(|(file, prose)| (Target::Quote(prose.quote.clone()), &file.path, prose))
        .collect();
    let targets = claims.iter().map(|claim| &claim.target);
    let located = Located::new(targets.chain(prose.iter().map(|p| &p.0)), document);

    let mut binding = Binding::default();
    let mut cover = Cover::new(document);
    let mut rules = Rules::new(document, accounting, promises);
    for (target, file, entry) in &prose {
        let occurrences = located.anywhere(target);
        (occurrences.iter().flat_map(|o| &o.parts)).for_each(|part| cover.excuse(part));
        if occurrences.is_empty() {
            let message = format!("this prose is not in {}", document.name);
            let warning = Problem::new(message).at(file, entry.line);
            binding.warnings.push(warning.help(PRUNE));
            binding.gone.push(Gone {
                file: (*file).clone(),
                list: "prose",
                index: entry.index,
                text: target.wanted(),
            });
        }
    }

    let mut found = Vec::new();
    let mut stale = Vec::new();
    let mut taken_code = HashSet::new();
    for &claim in &claims {
        let occurrences = located.counted(claim);
        for part in occurrences.iter().flat_map(|o| &o.parts) {
            if claim.backing.is_bound() {
                cover.take(part);
                rules.bind(part, &claim.id);
            } else {
                cover.excuse(part);
            }
        }
        let cases = occurrences.iter().flat_map(|o| &o.cases);
        taken_code.extend(cases.filter_map(|case| case.code_block));
        let holds = occurrences.len() == claim.occurs;
        let holds = holds && occurrences.iter().all(|o| o.defect.is_none());
        let here = holds.then(|| Found::of(&occurrences)).flatten();
        stale.extend(here.is_none().then_some(claim));
        found.push(here);
    }

    let became = successors(&stale, &located, document, &cover, &taken_code);
    for (claim, successors) in stale.iter().zip(&became) {
        for part in successors.iter().flat_map(|successor| &successor.parts) {
            if claim.backing.is_bound() {
                rules.bind(part, &claim.id);
            }
            if !is_lapsing(claim)
                && matches!(claim.target, Target::Quote(_))
                && let Some(mut wording) = rules.ask(part)
            {
                wording.rule = Rule::Reworded(claim.id.clone());
                binding.unclaimed.push(wording);
            }
            cover.take(part);
        }
    }
    binding.unclaimed.extend(rules.unclaimed(&cover));
    binding.unclaimed.sort_by_key(|text| text.span.start);

    let mut became = became.into_iter();
    for (claim, found) in claims.into_iter().zip(found) {
        match found {
            Some(found) => binding.place(claim, State::Found(found)),
            None => {
                let became = became.next().unwrap_or_default();
                binding.place_stale(claim, explain(claim, &located, &became, document), true);
            }
        }
    }
    binding
}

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
                reason: reason.clone(),
                help: Some(help.clone()),
                wanted: claim.target.wanted(),
                line: None,
                nearest: None,
                mends: Vec::new(),
            };
            binding.place_stale(claim, stale, false);
        }
    }
    binding
}

/// Nothing verified such a claim, so a change to its text is no reason to fail.
fn is_lapsing(claim: &Claim) -> bool {
    matches!(claim.backing, Backing::NotInspected(_))
}

impl Binding {
    pub fn extend(&mut self, other: Self) {
        self.claims.extend(other.claims);
        self.unclaimed.extend(other.unclaimed);
        self.warnings.extend(other.warnings);
        self.gone.extend(other.gone);
    }

    fn place(&mut self, claim: &Claim, state: State) {
        let claim = claim.clone();
        self.claims.push(Placed { claim, state });
    }

    fn place_stale(&mut self, claim: &Claim, stale: Stale, has_document: bool) {
        if !is_lapsing(claim) {
            return self.place(claim, State::Stale(stale));
        }
        let mut message = format!("`{}` is not inspected, and {}", claim.id, stale.reason);
        if let Some(nearest) = &stale.nearest {
            message += &format!(
                "; {}:{} reads \"{}\"",
                claim.doc, nearest.line, nearest.text
            );
        }
        let mut help = stale.help.clone();
        if stale.line.is_none() && has_document {
            help = Some(PRUNE.to_owned());
            self.gone.push(Gone {
                file: claim.file.clone(),
                list: "claims",
                index: claim.index,
                text: stale.wanted.clone(),
            });
        }
        self.warnings.push(Problem {
            help,
            ..Problem::new(message).at(&claim.file, claim.line)
        });
        self.place(claim, State::Lapsed(stale));
    }
}
