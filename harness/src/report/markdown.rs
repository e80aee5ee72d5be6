//! The verification status: what fails, each gap with its reason, and what passed.

use super::code::Code;
use super::gfm::{Page, name, place, text};
use super::{finding, overview};
use crate::receipt::{ClaimRecord, ControlResult, Receipt, Status};

/// What matters most comes first, since a page over `limit` bytes loses its end.
pub fn render(receipt: &Receipt, limit: usize) -> String {
    let mut page = Page::within(limit);
    page.block("# Verification status");
    let (verdict, counts) = (overview::verdict(receipt), overview::tally(receipt));
    page.block(&format!("**{verdict}.** {counts}."));
    for caveat in overview::caveats(receipt) {
        page.block(&caveat);
    }
    documents(&mut page, receipt);
    failures(&mut page, receipt);
    for status in [Status::Known, Status::NotRun, Status::NotInspected] {
        listing(&mut page, receipt, status, "Reason", |claim| {
            text(overview::reason(claim))
        });
    }
    listing(&mut page, receipt, Status::Pass, "Evidence", evidence);
    derived(&mut page, receipt);
    if !receipt.warnings.is_empty() {
        page.block("## Warnings");
        let warnings = receipt.warnings.iter();
        page.table(["Warning"], warnings.map(|w| [text(&w.to_string())]));
    }
    page.block("## This run");
    let facts = overview::facts(receipt).into_iter();
    page.table(
        ["Fact", "Value"],
        facts.map(|(fact, value)| [text(&fact), text(&value)]),
    );
    page.finish()
}

fn documents(page: &mut Page, receipt: &Receipt) {
    let mut rows = overview::by_document(receipt);
    rows.values_mut()
        .for_each(|claims| claims.retain(|it| !it.derived));
    let rows = rows
        .into_iter()
        .filter(|(_, claims)| !claims.is_empty())
        .map(|(doc, claims)| {
            let passed = claims.iter().filter(|c| c.status == Status::Pass).count();
            let share = overview::percent(passed, claims.len());
            [
                name(doc),
                format!("{passed} of {} ({share}%)", claims.len()),
            ]
        });
    page.table(["Document", "Claims verified"], rows);
}

fn failures(page: &mut Page, receipt: &Receipt) {
    let findings = finding::all(receipt);
    if !findings.is_empty() {
        page.block("## What fails the gate");
    }
    for finding in findings {
        let place = finding
            .place
            .map(|(doc, line)| format!(" at {}", place(doc, line)));
        page.block(&format!(
            "### {}{}",
            finding.code,
            place.unwrap_or_default()
        ));
        page.verbatim(&finding.to_string());
    }
}

fn listing(
    page: &mut Page,
    receipt: &Receipt,
    status: Status,
    header: &str,
    cell: fn(&ClaimRecord) -> String,
) {
    let count = receipt.count(status);
    if count == 0 {
        return;
    }
    page.block(&format!("## {status} ({count})"));
    page.block(Code::Status(status).meaning());
    let claims = receipt.written().filter(|c| c.status == status);
    let rows = claims.map(|c| [name(&c.id), place(&c.doc, c.line), text(&c.text), cell(c)]);
    page.table(["Claim", "Where", "Text", header], rows);
}

fn derived(page: &mut Page, receipt: &Receipt) {
    let mut claims = Vec::from_iter(receipt.derived());
    if claims.is_empty() {
        return;
    }
    claims.sort_by_key(|claim| std::cmp::Reverse(claim.status));
    page.block(&format!("## Derived checks ({})", claims.len()));
    page.block(
        "A scan made these. A PASS says that a flag or subcommand exists, and not what it does.",
    );
    let rows = claims.into_iter().map(|c| {
        let kind = text(c.kind.as_deref().unwrap_or_default());
        [
            c.status.to_string(),
            place(&c.doc, c.line),
            kind,
            name(&c.text),
            text(overview::reason(c)),
        ]
    });
    page.table(["Result", "Where", "Kind", "Item", "Reason"], rows);
}

fn evidence(claim: &ClaimRecord) -> String {
    let mut canaries: Vec<_> = claim.runs.iter().map(|run| name(&run.canary)).collect();
    canaries.sort();
    canaries.dedup();
    let controls = claim.runs.iter().flat_map(|run| &run.controls);
    let caught = controls
        .filter(|c| c.result == ControlResult::Caught)
        .count();
    let controls = match &claim.uncontrolled {
        Some(reason) => format!("**uncontrolled**: {}", text(reason)),
        None => format!("{} caught", overview::plural(caught, "control")),
    };
    let waiver = |(key, reason): (&String, &String)| {
        format!("; **indifferent** to {}: {}", name(key), text(reason))
    };
    let waivers = String::from_iter(claim.indifferent.iter().map(waiver));
    format!("{}; {controls}{waivers}", canaries.join(", "))
}
