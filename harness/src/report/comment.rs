//! The difference between two receipts, as a comment for a pull request.

use super::gfm::{Page, name, text};
use super::inert::clip;
use super::markdown::place;
use super::overview;
use crate::receipt::Receipt;
use crate::receipt::diff::{Change, Direction, Item};

/// The longest comment that GitHub takes.
const COMMENT_BYTES: usize = 65_536;
const CELL_WIDTH: usize = 300;

pub fn render(changes: &[Change], new: &Receipt) -> String {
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
    for (direction, heading) in sections {
        if going(direction).next().is_some() {
            page.block(&format!("### {heading}"));
            let headers = ["Claim", "Was", "Now", "Where", "Text", "Reason"];
            page.table(headers, going(direction).map(row));
        }
    }
    page.finish()
}

fn row(change: &Change) -> [String; 6] {
    let cell = |raw| text(&clip(raw, CELL_WIDTH));
    let (id, was, now, doc, line, said, reason) = match change.item {
        Item::Kept(old, c) => (
            &*c.id,
            overview::label(old),
            overview::label(c),
            &c.doc,
            c.line,
            &c.text,
            overview::reason(c),
        ),
        Item::Added(c) => {
            let (now, reason) = (overview::label(c), overview::reason(c));
            (&*c.id, "new", now, &c.doc, c.line, &c.text, reason)
        }
        Item::Deleted(c) => (
            &*c.id,
            overview::label(c),
            "deleted",
            &c.doc,
            c.line,
            &c.text,
            "",
        ),
        Item::Unclaimed(u) => ("", "new", "UNCLAIMED", &u.doc, u.line, &u.text, &*u.reason),
        Item::Accounted(u) => ("", "UNCLAIMED", "resolved", &u.doc, u.line, &u.text, ""),
    };
    [
        name(id),
        was.into(),
        now.into(),
        place(doc, line),
        cell(said),
        cell(reason),
    ]
}
