//! `docanary verify --update`: the pass that rewrites examples, before the run that judges them.

use std::collections::BTreeMap;

use similar::TextDiff;

use crate::claim::{Backing, Claim};
use crate::error::Result;
use crate::project::{Project, Revision};
use crate::receipt::{Policy, Selection};
use crate::report::terminal;
use crate::run::{self, Options, RunHistory};
use crate::sandbox::Host;
use crate::step::{Correction, Corrections};

/// Runs the selected examples, writes what they printed into their documents and shows the change.
pub fn update_examples(host: &Host, project: &Project, options: &Options) -> Result<()> {
    let chosen = &options.selection.ids;
    let is_updated = |claim: &&Claim| {
        matches!(claim.backing, Backing::Example(_))
            && claim.known.is_none()
            && (chosen.is_empty() || chosen.contains(&claim.id))
    };
    let ids = Vec::from_iter(
        project
            .all_claims()
            .filter(is_updated)
            .map(|it| it.id.clone()),
    );
    if ids.is_empty() {
        return Ok(());
    }
    let gathered = Corrections::default();
    let options = Options {
        selection: Selection {
            ids,
            ..options.selection.clone()
        },
        policy: Policy {
            no_controls: true,
            ..Policy::default()
        },
        keep: false,
        corrections: Some(gathered.clone()),
        ..options.clone()
    };
    let receipt = run::verify(
        host,
        project,
        &options,
        &mut RunHistory::default(),
        &mut |_| {},
    )?;
    if receipt.interrupted {
        return Ok(());
    }
    // By line, so that two claims on one block rewrite it once.
    let mut documents: BTreeMap<_, BTreeMap<usize, Correction>> = BTreeMap::new();
    for it in gathered.take() {
        let of_document = documents.entry(it.place.file.clone()).or_default();
        of_document.insert(it.place.line + it.command.line, it);
    }
    for (name, corrections) in &documents {
        let Ok(mut revision) = Revision::of(project, name).inspect_err(terminal::warning) else {
            continue;
        };
        for correction in corrections.values().rev() {
            revision
                .apply(correction)
                .unwrap_or_else(|refusal| terminal::warning(&refusal));
        }
        if revision.after != revision.before {
            revision.save()?;
            terminal::step("Updated", name);
            let diff = TextDiff::from_lines(&revision.before, &revision.after);
            terminal::say_inert(
                &diff
                    .unified_diff()
                    .header(name, name)
                    .to_string()
                    .replace("\r\n", "\n"),
            );
        }
    }
    Ok(())
}
