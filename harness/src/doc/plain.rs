//! Reads plain text, source code and a command's output as runs of lines.

use std::ops::Range;

use super::Kind;
use super::builder::Builder;
use super::excerpt::Excerpt;

const COMMENT_MARKS: [&str; 12] = [
    "///", "//!", "//", "/**", "/*", "*", "*/", "##", "#", "--", ";;", ";",
];

pub fn read(out: &mut Builder, text: &Excerpt) {
    let mut lines = text.lines(0).peekable();
    let mut above = None;
    while let Some(line) = lines.next().filter(|_| out.refusal.is_none()) {
        let written = text.text[line.clone()].trim_start();
        let mark = comment_mark(written);
        let below = lines
            .peek()
            .and_then(|next| comment_mark(&text.text[next.clone()]));
        // Alone among other lines, a `#` or `--` is a word that wrapping happened to put first.
        let is_comment = above.is_none_or(|above| are_alike(above, mark)) || are_alike(below, mark);
        let words = &written[mark.filter(|_| is_comment).map_or(0, str::len)..];
        out.kind = Some(Kind::Plain);
        if words.trim().is_empty() {
            out.end_block();
            above = None;
        } else {
            visible(out, text, line.end - words.len()..line.end);
            above = Some(mark);
        }
    }
}

fn are_alike(one: Option<&str>, other: Option<&str>) -> bool {
    one == other
        || [one, other]
            .iter()
            .all(|mark| mark.is_some_and(|mark| mark.contains('*')))
}

fn comment_mark(line: &str) -> Option<&'static str> {
    let first = line.split_whitespace().next()?;
    COMMENT_MARKS.into_iter().find(|mark| *mark == first)
}

/// Adds `range` without its colour codes, and without backticks, which a claim may or may not have.
fn visible(out: &mut Builder, text: &Excerpt, mut range: Range<usize>) {
    while let Some(found) = text.text[range.clone()].find(['`', '\x1b']) {
        let at = range.start + found;
        out.inline.literal(text, range.start..at);
        let rest = &text.text[at..range.end];
        let after = rest.strip_prefix('`').unwrap_or_else(|| after_escape(rest));
        range.start = range.end - after.len();
    }
    out.inline.literal(text, range);
}

/// What follows the terminal escape, a colour or a link, that opens `text`.
fn after_escape(text: &str) -> &str {
    let rest = text.strip_prefix('\x1b').unwrap_or(text);
    if let Some(code) = rest.strip_prefix('[') {
        let last = code.trim_start_matches(|each| (' '..='?').contains(&each));
        last.strip_prefix(|each| ('@'..='~').contains(&each))
            .unwrap_or(last)
    } else if let Some(link) = rest.strip_prefix(']') {
        let end = link.trim_start_matches(|each: char| !each.is_control());
        end.strip_prefix('\x07').unwrap_or(end)
    } else {
        rest.strip_prefix('\\')
            .or(rest.strip_prefix("(B"))
            .unwrap_or(rest)
    }
}

/// `text` as a terminal shows it. Unlike the library's function for this, it keeps tabs.
pub fn without_escapes(text: &str) -> String {
    let mut parts = text.split('\x1b');
    parts
        .next()
        .into_iter()
        .chain(parts.map(after_escape))
        .collect()
}
