//! The few lines that sum up a receipt, in every format.

use indexmap::IndexMap;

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
    fact("time", &receipt.time);
    for (name, subject) in &receipt.subjects {
        fact(
            &format!("subject {name}"),
            &format!("sha256 {}", subject.sha256),
        );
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

/// A project's file as a path from the root of its repository.
pub fn in_repository(receipt: &Receipt, file: &str) -> String {
    let source = receipt.source.as_ref().filter(|_| !file.starts_with('/'));
    let whole = format!("{}{file}", source.map_or("", |source| &source.prefix));
    let mut parts = Vec::new();
    for part in whole.split('/').filter(|part| *part != ".") {
        if part != ".." || parts.pop_if(|last| *last != "..").is_none() {
            parts.push(part);
        }
    }
    parts.join("/")
}

/// What a finding's code says, in a sentence.
pub fn meaning(code: &str) -> &'static str {
    match code {
        "PASS" => "Every canary passed, and failed under each control that ran.",
        "PASS (uncontrolled)" => "Every canary passed, but nothing showed that one can fail.",
        "KNOWN" => "It fails, and the claim admits it.",
        "NOT RUN" => "A canary exists or is planned, but did not execute.",
        "NOT INSPECTED" => "Nothing looks at it.",
        "VACUOUS" => "The canary passes under a control too, so it shows nothing.",
        "ERROR" => "A fixture or setup step failed, so there is no verdict on the program.",
        "FAIL" => "The program does not do what the document says.",
        "STALE" => "The claim no longer fits its document or its canary.",
        "UNCLAIMED" => "The text has to be accounted for, and is not.",
        "DOWNGRADE" => "The text is verified less than at the base revision.",
        _ => "The run as a whole cannot be relied on.",
    }
}

/// A finding's code as an identifier, such as `not-run`.
pub fn slug(code: &str) -> String {
    code.to_lowercase()
        .replace(' ', "-")
        .replace(['(', ')'], "")
}
