//! Turns the runs of a claim into its status.

use crate::claim::Known;
use crate::error::Problem;
use crate::receipt::{Check, ClaimRecord, RunRecord, Status};

/// Gives `record` the verdict of the worst of `runs`. With no runs it keeps the one that it has.
pub fn decide(record: &mut ClaimRecord, runs: Vec<RunRecord>, known: Option<&Known>) {
    // An admitted failure ranks below a gap or an error, so that it hides neither.
    let rank = |run: &RunRecord| match known {
        Some(known) if admits(known, run) => (Status::Known, None),
        _ => (run.status, run.gap),
    };
    // Reversed, since the last of equals wins and the first is the one to show.
    let Some(worst) = runs.iter().rev().max_by_key(|run| rank(run)) else {
        return;
    };
    (record.status, record.gap) = rank(worst);
    record.reason = worst.reason.clone();
    let has_passed = |run: &RunRecord| matches!(run.status, Status::Pass | Status::Vacuous);
    match known {
        Some(known) if runs.iter().all(has_passed) => {
            record.status = Status::Stale;
            record.reason = Some(format!(
                "it now passes, so remove `known` ({})",
                known.reason
            ));
        }
        Some(known) if record.status == Status::Known => {
            record.reason = Some(known.reason.clone());
        }
        Some(Known {
            fails_at: Some(step),
            ..
        }) if record.status == Status::Fail => {
            let reason = record.reason.take().unwrap_or_default();
            record.reason = Some(format!("{reason}; it is known to fail only at `{step}`"));
        }
        _ if record.status == Status::Pass => {
            record.uncontrolled = runs.iter().find_map(|run| run.uncontrolled.clone());
        }
        _ => {}
    }
    for row in &mut record.rows {
        let own = runs.iter().filter(|run| row.asked_for(run));
        let own = own.map(|run| rank(run).0).max();
        // A `known` that now passes is stale in every row.
        let own = own.filter(|_| record.status != Status::Stale);
        row.status = own.unwrap_or(record.status);
    }
    if record.status == worst.status {
        record.reason = record.reason.take().map(|it| record.naming_row(worst, it));
    }
    record.runs = runs;
}

/// Warns if `known` admits a command that never started: that is more often a slip in the canary
/// than the divergence which its author meant.
pub fn doubt(record: &ClaimRecord) -> Option<Problem> {
    let runs = record
        .runs
        .iter()
        .filter(|_| record.status == Status::Known);
    let mut failed = runs.filter_map(RunRecord::failed_step);
    let step = failed.find(|step| step.checks.iter().any(Check::could_not_run))?;
    let message = format!(
        "claim `{}`: `known` admits that {} could not run a command",
        record.id,
        step.title()
    );
    let problem = Problem::new(message).at(&record.declared.file, record.declared.line);
    Some(
        problem
            .help("check its name; if the program is truly missing, test that with `command -v`"),
    )
}

fn admits(known: &Known, run: &RunRecord) -> bool {
    run.status == Status::Fail && known.fails_at.as_ref().is_none_or(|at| run.failed_at(at))
}
