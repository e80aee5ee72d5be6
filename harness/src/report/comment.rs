//! The difference between two receipts, as a comment for a pull request.

use super::code::Code;
use super::finding::Finding;
use super::gfm::{Page, name, place, text};
use super::inert::clip;
use super::overview;
use crate::receipt::diff::{Change, Direction, Item};
use crate::receipt::{Failure, Receipt, Status};

/// The longest comment that GitHub takes.
const COMMENT_BYTES: usize = 65_536;
const CELL_WIDTH: usize = 300;

pub fn render(changes: &[Change], old: &Receipt, new: &Receipt) -> String {
    let sections = [
        (Direction::Worse, "Worse"),
        (Direction::Better, "Better"),
        (Direction::Neither, "Other changes"),
    ];
    let going = |direction| changes.iter().filter(move |c| c.direction == direction);
    let mut page = Page::within(COMMENT_BYTES);
    page.block(&match (
        going(Direction::Worse).count(),
        going(Direction::Better).count(),
    ) {
        _ if changes.is_empty() => "## docanary: no change".to_owned(),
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
    page.finish()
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
    let cell = |raw| text(&clip(raw, CELL_WIDTH));
    [
        name(finding.id.unwrap_or_default()),
        was.into(),
        now.unwrap_or(finding.code.label()).into(),
        (finding.place).map_or_else(String::new, |(doc, line)| place(doc, line)),
        cell(finding.text),
        cell(if now.is_none() { &finding.message } else { "" }),
    ]
}
