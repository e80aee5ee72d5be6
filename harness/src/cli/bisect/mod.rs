//! `docanary bisect`.

mod programs;
mod scratch;

use std::collections::HashSet;
use std::process::ExitCode;

use self::scratch::{Outcome, Scratch};
use crate::error::{Problem, Result};
use crate::project::Project;
use crate::receipt::{Gap, Status};
use crate::report::terminal;

/// Find the commit at which a claim stopped holding
#[derive(clap::Args)]
#[command(after_help = "It works in a throwaway clone, and leaves your checkout as it is.")]
pub struct Args {
    /// The claim
    id: String,
    /// A revision at which it passes
    #[arg(long, value_name = "REV")]
    good: String,
    /// A later revision at which it does not
    #[arg(long, value_name = "REV", default_value = "HEAD")]
    bad: String,
}

pub fn run(Args { id, good, bad }: Args) -> Result<ExitCode> {
    let (clone, [good_commit, bad_commit]) = Scratch::of(&Project::find_dir()?, [&good, &bad])?;
    let judge = |commit: &str| -> Result<Outcome> {
        let outcome = clone.verify(commit, &id)?;
        terminal::step(outcome.label(), &clone.describe(commit)?);
        Ok(outcome)
    };
    let last = judge(&bad_commit)?;
    if last.status() == Some(Status::Pass) {
        return Err(Problem::new(format!(
            "`{id}` passes at {bad}, so there is nothing to find"
        ))
        .help("only commits are tested; name a failing one with --bad"));
    }
    let first = judge(&good_commit)?;
    if first.status() != Some(Status::Pass) {
        return Err(Problem::new(format!(
            "`{id}` does not pass at {good}: {}",
            first.reason()
        ))
        .help("give --good a commit that has the claim, and at which a fresh clone passes it"));
    }

    clone.git(&[
        "bisect",
        "start",
        "--no-checkout",
        &bad_commit,
        &good_commit,
    ])?;
    let mut judged = HashSet::from([good_commit, bad_commit]);
    let mut culprit = last;
    let last = culprit.label();
    // git is done when it has no commit to offer that was not judged.
    loop {
        let commit = clone.git(&["rev-parse", "BISECT_HEAD"])?;
        if !judged.insert(commit.clone()) {
            break;
        }
        let outcome = judge(&commit)?;
        let term = term(&outcome, last);
        clone.mark(term, &commit)?;
        if term == "bad" {
            culprit = outcome;
        }
    }

    let suspects = clone.git(&[
        "rev-list",
        "refs/bisect/bad",
        "--not",
        "--glob=refs/bisect/good-*",
    ])?;
    let is_found = suspects.lines().count() == 1;
    let mut told = match is_found {
        true => format!("`{id}` stopped holding at:\n"),
        false => format!("Some commits could not be judged. `{id}` stopped holding at one of:\n"),
    };
    for commit in suspects.lines() {
        told += &clone.git(&["show", "--no-patch", "--format=%H %s", commit])?;
        told.push('\n');
    }
    terminal::say_inert(&format!(
        "{told}{}: {}\n",
        culprit.label(),
        culprit.reason()
    ));
    Ok(super::gate(is_found))
}

/// A commit with no verdict on the claim is skipped, unless that is the very fault looked for.
fn term(outcome: &Outcome, at_bad_end: &str) -> &'static str {
    let is_undecided = match outcome {
        Outcome::Judged(claim) => claim.status == Status::Error || claim.gap > Some(Gap::Declared),
        Outcome::Unjudged(_) => true,
    };
    match outcome.status() {
        Some(Status::Pass) => "good",
        _ if is_undecided && outcome.label() != at_bad_end => "skip",
        _ => "bad",
    }
}
