//! The few lines that sum up a receipt, in every format.

use crate::receipt::{ClaimRecord, Gap, Receipt, Status};

/// A claim's status, marked if it passed with no control.
pub fn label(claim: &ClaimRecord) -> &'static str {
    match (claim.status, &claim.uncontrolled) {
        (Status::Pass, Some(_)) => "PASS (uncontrolled)",
        (status, _) => status.label(),
    }
}

/// Why a claim is anything less than a controlled PASS.
pub fn reason(claim: &ClaimRecord) -> &str {
    let given = claim.reason.as_ref().or(claim.uncontrolled.as_ref());
    given.map_or("", String::as_str)
}

pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn uncontrolled(receipt: &Receipt) -> usize {
    let passed = receipt.claims.iter().filter(|c| c.status == Status::Pass);
    passed.filter(|claim| claim.uncontrolled.is_some()).count()
}

/// Each status that occurs with its count, such as `12 PASS (1 uncontrolled)`.
pub fn counts(receipt: &Receipt) -> impl Iterator<Item = (Status, String)> {
    Status::ALL.into_iter().filter_map(|status| {
        let count = receipt.count(status);
        let text = match (status, uncontrolled(receipt)) {
            (Status::Pass, bare @ 1..) => format!("{count} {status} ({bare} uncontrolled)"),
            _ => format!("{count} {status}"),
        };
        (count > 0).then_some((status, text))
    })
}

pub fn verdict(receipt: &Receipt) -> &'static str {
    match (receipt.ok, receipt.complete) {
        (true, true) => "The gate holds",
        (true, false) => "The gate holds for the claims that were selected",
        (false, _) => "The gate does not hold",
    }
}

/// What limits the run as a whole, so that a reader takes it for no more than it is.
pub fn caveats(receipt: &Receipt) -> Vec<String> {
    let mut caveats = Vec::new();
    let left_out = |claim: &&ClaimRecord| claim.gap == Some(Gap::LeftOut);
    if let count @ 1.. = receipt.claims.iter().filter(left_out).count() {
        let claims = plural(count, "claim");
        caveats.push(format!("This is a partial run: it left out {claims}."));
    }
    let ran = |claim: &ClaimRecord| claim.runs.iter().any(|run| !run.steps.is_empty());
    if receipt.claims.iter().any(ran) {
        let held = receipt.boundaries;
        let boundaries = [
            (held.writes, "writes"),
            (held.network, "the network"),
            (held.processes, "processes"),
        ];
        let absent = boundaries.into_iter().filter(|(held, _)| !held);
        caveats.extend(absent.map(|(_, what)| format!("The sandbox could not confine {what}.")));
    }
    caveats
}
