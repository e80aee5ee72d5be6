//! `docanary check`: binds and validates, and runs nothing.

use std::process::ExitCode;

use serde_json::{Value, json};

use super::{gate, print};
use crate::claim::State;
use crate::error::{Problem, Result};
use crate::project::{CONFIG_FILE, Outputs, Project};
use crate::receipt::{self, ClaimRecord, Receipt, Status, Unclaimed};
use crate::report::terminal;

/// Validate the project and match claims to documents, without running anything
#[derive(clap::Args)]
pub struct Args {
    /// Print the findings as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let project = Project::find()?;
    let bound = project.bind(&Outputs::new())?;
    let survey = crate::run::survey(&project, &bound);
    if args.json {
        print(&receipt::json(&findings(&survey, &bound.skipped)))?;
        return Ok(gate(survey.ok));
    }

    terminal::findings(&survey);
    if !bound.skipped.is_empty() {
        let skipped = bound.skipped.join(", ");
        terminal::say(&format!(
            "Skipped command documents, which `verify` reads: {skipped}\n"
        ));
    }
    let states = bound.binding.claims.iter().map(|placed| &placed.state);
    let found = states.filter(|it| matches!(it, State::Found(_))).count();
    let [stale, unclaimed] = [Status::Stale, Status::Unclaimed].map(|it| survey.count(it));
    terminal::say(&format!(
        "{found} matched, {stale} stale, {unclaimed} unclaimed. Nothing was run.\n"
    ));
    Ok(gate(survey.ok))
}

/// Each entry has a place, so that a script can take an editor there.
fn findings(survey: &Receipt, skipped: &[String]) -> Value {
    let stale = |claim: &ClaimRecord| {
        json!({
            "id": claim.id,
            "doc": claim.doc,
            "line": claim.line,
            "text": claim.text,
            "nearest": claim.nearest.as_ref().map(|nearest| &nearest.text),
            "reason": claim.reason,
            "help": claim.help,
            "declared": claim.declared,
        })
    };
    let unclaimed = |text: &Unclaimed| json!({"doc": text.doc, "line": text.line, "text": text.text, "reason": text.reason});
    let warning = |problem: &Problem| {
        json!({
            "file": problem.file.as_deref().unwrap_or(CONFIG_FILE),
            "line": problem.line.unwrap_or(1),
            "message": problem.message,
            "help": problem.help,
        })
    };
    let claims = survey.claims.iter();
    json!({
        "ok": survey.ok,
        "stale": Vec::from_iter(claims.filter(|it| it.status == Status::Stale).map(stale)),
        "unclaimed": Vec::from_iter(survey.unclaimed_findings().map(unclaimed)),
        "warnings": Vec::from_iter(survey.warnings.iter().map(warning)),
        "skipped": skipped,
    })
}
