//! An SVG badge with the number of claims verified. It holds no text of the user's.

use super::overview;
use crate::receipt::{Receipt, Status};

const LABEL: &str = "doc claims";
const GREEN: &str = "#1a7f37";
const AMBER: &str = "#9a6700";
const RED: &str = "#cf222e";

pub fn render(receipt: &Receipt) -> String {
    let (passed, all) = (receipt.count(Status::Pass), receipt.written().count());
    let mut message = format!("{passed}/{all} verified");
    let uncontrolled = overview::uncontrolled(receipt);
    if uncontrolled > 0 {
        message += &format!(", {uncontrolled} uncontrolled");
    }
    if let derived @ 1.. = receipt.derived().count() {
        message += &format!(", {derived} derived");
    }
    let is_admitted = receipt.derived().any(|it| it.status == Status::Known);
    let (colour, message) = match (receipt.ok, receipt.complete) {
        (false, _) => (RED, format!("failing, {message}")),
        (true, false) => (AMBER, format!("partial, {message}")),
        _ if passed - uncontrolled < all.max(1) || is_admitted => (AMBER, message),
        _ => (GREEN, message),
    };
    // `textLength` fits whichever font the reader has to these widths.
    let (label_width, message_width) = (LABEL.len() * 6, message.len() * 6);
    let (left, right) = (label_width + 12, message_width + 12);
    let (width, message_start) = (left + right, left + 6);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="20" role="img" aria-label="{LABEL}: {message}">
  <title>{LABEL}: {message}</title>
  <clipPath id="round"><rect width="{width}" height="20" rx="3"/></clipPath>
  <g clip-path="url(#round)">
    <rect width="{left}" height="20" fill="#555"/>
    <rect x="{left}" width="{right}" height="20" fill="{colour}"/>
  </g>
  <g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">
    <text x="6" y="14" textLength="{label_width}">{LABEL}</text>
    <text x="{message_start}" y="14" textLength="{message_width}">{message}</text>
  </g>
</svg>
"##
    )
}
