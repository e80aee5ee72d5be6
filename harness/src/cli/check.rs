//! `docanary check`: binds and validates, and runs nothing.

use std::process::ExitCode;

use super::gate;
use crate::claim::{Rule, State};
use crate::error::Result;
use crate::project::{Outputs, Project};
use crate::report::terminal;

/// Validate the project and match claims to documents, without running anything
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<ExitCode> {
    let project = Project::find()?;
    let bound = project.bind(&Outputs::new())?;
    terminal::findings(&crate::run::survey(&project, &bound));

    let states = || bound.binding.claims.iter().map(|placed| &placed.state);
    let found = states()
        .filter(|state| matches!(state, State::Found(_)))
        .count();
    let stale = states()
        .filter(|state| matches!(state, State::Stale(_)))
        .count();
    // A stale claim's new wording is shown, and counted, with that claim.
    let texts = bound.binding.unclaimed.iter();
    let unclaimed = texts
        .filter(|text| !matches!(text.rule, Rule::Reworded(_)))
        .count();
    if !bound.skipped.is_empty() {
        let skipped = bound.skipped.join(", ");
        terminal::say(&format!(
            "Skipped command documents, which `verify` reads: {skipped}\n"
        ));
    }
    terminal::say(&format!(
        "{found} matched, {stale} stale, {unclaimed} unclaimed. Nothing was run.\n"
    ));
    Ok(gate(stale == 0 && unclaimed == 0))
}
