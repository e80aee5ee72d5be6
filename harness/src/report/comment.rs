//! The difference between two receipts, as a comment for a pull request.

use std::collections::HashSet;

use super::code::Code;
use super::finding::Finding;
use super::gfm::{Page, name, place, text};
use super::inert::{clip, legible};
use super::overview;
use crate::receipt::diff::{Change, Direction, Item, Novelty, new_waiver, to_review};
use crate::receipt::{ClaimRecord, Failure, Receipt, RunRecord, Status};

/// The longest comment that GitHub takes.
const COMMENT_BYTES: usize = 65_536;
const CELL_WIDTH: usize = 300;
const TEXT_WIDTH: usize = 1000;
const STEPS_WIDTH: usize = 4000;

pub fn render(changes: &[Change], old: &Receipt, new: &Receipt) -> String {
    let sections = [
        (Direction::Worse, "Worse"),
        (Direction::Better, "Better"),
        (Direction::Neither, "Other changes"),
    ];
    let going = |direction| changes.iter().filter(move |c| c.direction == direction);
    let novel = to_review(old, new);
    let mut page = Page::within(COMMENT_BYTES);
    page.block(&match (
        going(Direction::Worse).count(),
        going(Direction::Better).count(),
    ) {
        _ if changes.is_empty() && novel.is_empty() => "## docanary: no change".to_owned(),
        (worse, better) => format!("## docanary: {worse} worse, {better} better"),
    });
    page.block(&format!("{}.", overview::verdict(new)));
    for caveat in overview::caveats(new) {
        page.block(&caveat);
    }
    if !old.complete {
        page.block("The earlier receipt is of a partial run, so a change may be missing.");
    }
    for (direction, heading) in sections {
        if going(direction).next().is_some() {
            page.block(&format!("### {heading}"));
            let headers = ["Claim", "Was", "Now", "Where", "Text", "Reason"];
            page.table(headers, going(direction).map(|change| row(change, new)));
        }
    }
    review(&mut page, &novel);
    page.finish()
}

/// Sets each sentence beside the steps that back it. A canary's steps are shown once.
fn review(page: &mut Page, novel: &[(&ClaimRecord, Novelty)]) {
    if novel.is_empty() {
        return;
    }
    page.block("### To review");
    page.block("No control can tell whether these steps are about these sentences.");
    let quotation = |raw| format!("“{}”", text(&clip(raw, TEXT_WIDTH)));
    let mut shown = HashSet::new();
    for (claim, novelty) in novel {
        let what = match novelty {
            Novelty::NewlyBound => "is newly bound".to_owned(),
            Novelty::Reworded(was) => format!("was reworded from {}", quotation(was)),
            Novelty::OtherCanaries => "has other canaries".to_owned(),
        };
        let (id, at) = (name(&claim.id), place(&claim.doc, claim.line));
        page.block(&format!("{id} at {at} {what}:"));
        page.block(&format!("> {}", quotation(&claim.text)));
        let mut named = HashSet::new();
        for run in claim.runs.iter().filter(|run| named.insert(&run.canary)) {
            let (canary, steps) = (name(&run.canary), steps(run));
            if steps.is_empty() {
                page.block(&format!("It rests on {canary}, of which no step ran here."));
            } else if shown.insert(steps.clone()) {
                page.block(&format!("The steps of {canary}, in {}:", name(&run.file)));
                page.verbatim(&legible(&clip(&steps, STEPS_WIDTH)));
            } else {
                page.block(&format!("The steps of {canary} are shown above."));
            }
        }
    }
}

/// What each step ran and what it expected. `setup` is left out, since it is no evidence.
fn steps(run: &RunRecord) -> String {
    let mut lines = Vec::new();
    for step in run.steps.iter().filter(|step| !step.setup) {
        let script = step.script.as_deref().map(str::trim);
        // A step with no `name` is called by the start of its script.
        if !script.is_some_and(|it| it.starts_with(step.name.trim_end_matches('…'))) {
            lines.push(step.name.clone());
        }
        lines.extend(script.map(|it| format!("$ {}", it.replace('\n', "\n  "))));
        let checks = step.checks.iter();
        lines.extend(checks.map(|check| format!("    {}: {}", check.what, check.expected)));
    }
    lines.join("\n")
}

fn row(change: &Change, new: &Receipt) -> [String; 6] {
    let (was, now, finding) = match change.item {
        Item::Kept(old, claim) => (Code::of(old).label(), None, Finding::of_claim(new, claim)),
        Item::Added(claim) => ("new", None, Finding::of_claim(new, claim)),
        Item::Deleted(claim) => (
            Code::of(claim).label(),
            Some("deleted"),
            Finding::of_claim(new, claim),
        ),
        Item::Failure(failure) => ("new", None, Finding::of(new, failure)),
        Item::Accounted(loose) => (
            Status::Unclaimed.label(),
            Some("resolved"),
            Finding::of(new, Failure::Unclaimed(loose)),
        ),
    };
    let waiver = match change.item {
        Item::Kept(old, claim) if finding.message.is_empty() => new_waiver(old, claim),
        _ => None,
    };
    let waiver = waiver.map(|it| format!("it is now indifferent to {it}"));
    let reason = waiver.as_deref().unwrap_or(&finding.message);
    let cell = |raw| text(&clip(raw, CELL_WIDTH));
    [
        name(finding.id.unwrap_or_default()),
        was.into(),
        now.unwrap_or(finding.code.label()).into(),
        (finding.place).map_or_else(String::new, |(doc, line)| place(doc, line)),
        cell(finding.text),
        cell(if now.is_none() { reason } else { "" }),
    ]
}
