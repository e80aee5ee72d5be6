//! Cuts indented blocks out of a text.

use crate::doc::excerpt::{Excerpt, Line};

/// Where the lines from `at` end that are indented by `least` or more. Blank lines count only
/// between them.
pub fn end_of_indented(text: &Excerpt, at: usize, least: usize) -> usize {
    let written = text.lines_from(at).filter(|line| !line.is_blank());
    let indented = written.take_while(|line| line.indent() >= least);
    indented.last().map_or(at, |line| line.next)
}

/// Where the lines from `at` end that have text and pass `test`.
pub fn end_of_run(text: &Excerpt, at: usize, test: impl Fn(&Line) -> bool) -> usize {
    let lines = text.lines_from(at);
    let run = lines.take_while(|line| !line.is_blank() && test(line));
    run.last().map_or(at, |line| line.next)
}

pub fn skip_blank(text: &Excerpt, at: usize) -> usize {
    let first = text.lines_from(at).find(|line| !line.is_blank());
    first.map_or(text.text.len(), |line| line.start)
}

/// What follows a marker of `len` bytes, with the lines indented under it, and where they end.
pub fn hanging(text: &Excerpt, line: Line, len: usize) -> (Excerpt, usize) {
    let end = end_of_indented(text, line.next, 1);
    let mut body = text.slice(line.offset_of(line.text[len..].trim_start())..line.next);
    body.append(&text.slice(line.next..end).dedented());
    (body, end)
}

/// As [`hanging`] for a list item, whose lines stand under its first word. One that is further
/// in keeps the difference.
pub fn item(text: &Excerpt, line: Line, len: usize) -> (Excerpt, usize) {
    let first = line.text[len..].trim_start();
    if first.is_empty() {
        return hanging(text, line, len);
    }
    let start = line.offset_of(first);
    let margin = text.text[line.start..start].chars().count();
    let end = end_of_indented(text, line.next, 1);
    let mut body = text.slice(start..line.next);
    for line in text.lines_from(line.next).take_while(|it| it.start < end) {
        body.copy(text, line.start + line.indent().min(margin)..line.next);
    }
    (body, end)
}
