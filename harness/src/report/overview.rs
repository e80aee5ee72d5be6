//! The few lines that sum up a receipt, in every format.

use indexmap::IndexMap;

use super::code::Code;
use crate::receipt::{Allow, ClaimRecord, Gap, Receipt, Status};

/// Why a claim is anything less than a controlled PASS.
pub fn reason(claim: &ClaimRecord) -> &str {
    let given = claim.reason.as_ref().or(claim.uncontrolled.as_ref());
    given.map_or("", String::as_str)
}

pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn uncontrolled(receipt: &Receipt) -> usize {
    let codes = receipt.claims.iter().map(Code::of);
    codes.filter(|code| *code == Code::Uncontrolled).count()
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

/// The counts on one line.
pub fn tally(receipt: &Receipt) -> String {
    let counts = Vec::from_iter(counts(receipt).map(|(_, count)| count));
    if counts.is_empty() {
        "No claim is written".to_owned()
    } else {
        counts.join(", ")
    }
}

/// The derived claims on one line, such as `52 derived checks: 50 PASS, 2 NOT RUN`, if there are any.
pub fn derived(receipt: &Receipt) -> Option<String> {
    let counts = Status::ALL.into_iter().filter_map(|status| {
        let count = receipt.derived().filter(|it| it.status == status).count();
        (count > 0).then(|| format!("{count} {status}"))
    });
    let counts = Vec::from_iter(counts).join(", ");
    let all = plural(receipt.derived().count(), "derived check");
    (!counts.is_empty()).then(|| format!("{all}: {counts}"))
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
    let apart = derived(receipt).map(|it| format!("Counted apart, {it}."));
    let mut caveats = Vec::from_iter(apart);
    let left_out = |claim: &&ClaimRecord| claim.gap == Some(Gap::LeftOut);
    if let count @ 1.. = receipt.claims.iter().filter(left_out).count() {
        let claims = plural(count, "claim");
        caveats.push(format!("This is a partial run: it left out {claims}."));
    }
    if let count @ 1.. = receipt.downgrades.len()
        && receipt.policy.allow.contains(&Allow::Downgrade)
    {
        caveats.push(format!("This run allowed {}.", plural(count, "downgrade")));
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

/// The claims of each document, in the receipt's order, documents that are gone included.
pub fn by_document(receipt: &Receipt) -> IndexMap<&str, Vec<&ClaimRecord>> {
    let names = receipt.documents.iter().map(|doc| (&*doc.name, Vec::new()));
    let mut documents: IndexMap<_, _> = names.collect();
    for claim in &receipt.claims {
        documents.entry(&*claim.doc).or_default().push(claim);
    }
    documents
}

/// Rounded down, so that 100 means all.
pub fn percent(part: usize, whole: usize) -> usize {
    (100 * part).checked_div(whole).unwrap_or(0)
}

/// What was verified, when and with what, as names and values.
pub fn facts(receipt: &Receipt) -> Vec<(String, String)> {
    let mut facts = Vec::new();
    let mut fact = |name: &str, value: &str| facts.push((name.to_owned(), value.to_owned()));
    if let Some(source) = &receipt.source {
        let commit = source.commit.as_deref().unwrap_or("none yet");
        let dirty = if source.dirty {
            ", with uncommitted changes"
        } else {
            ""
        };
        fact("commit", &format!("{commit}{dirty}"));
    }
    if let Some(base) = &receipt.policy.base {
        fact("base", base);
    }
    fact("time", &receipt.time);
    for (name, subject) in &receipt.subjects {
        let identity = if subject.is_command {
            format!("the command {}", subject.program)
        } else {
            format!("sha256 {}", subject.sha256)
        };
        fact(&format!("subject {name}"), &identity);
    }
    for (tool, version) in &receipt.tools {
        fact(tool, version);
    }
    if receipt.repository.as_ref().is_some_and(|r| r.unchanged) {
        fact(
            "own repository",
            "unchanged, nothing pushed, no hook installed",
        );
    }
    facts
}
