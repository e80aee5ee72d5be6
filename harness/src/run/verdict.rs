//! Turns the runs of a claim into its status.

use crate::claim::Known;
use crate::receipt::{ClaimRecord, RunRecord, Status};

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

fn admits(known: &Known, run: &RunRecord) -> bool {
    run.status == Status::Fail && known.fails_at.as_ref().is_none_or(|at| run.failed_at(at))
}
