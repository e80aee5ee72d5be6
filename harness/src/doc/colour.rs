//! Finds the terminal escapes, colours and links, in a program's output or text pasted from it.

use std::ops::Range;

pub fn escapes(text: &str) -> impl Iterator<Item = Range<usize>> {
    let starts = memchr::memchr_iter(0x1b, text.as_bytes());
    starts.map(|at| at..text.len() - after_escape(&text[at + 1..]).len())
}

/// What follows an escape, given what follows its first byte.
fn after_escape(rest: &str) -> &str {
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
