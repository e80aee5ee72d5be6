//! Reads plain text, source code and a command's output as runs of lines.

use std::ops::Range;

use super::Kind;
use super::builder::Builder;
use super::excerpt::Excerpt;
use super::syntax::{Definitions, Syntax};

const COMMENT_MARKS: [&str; 12] = [
    "///", "//!", "//", "/**", "/*", "*", "*/", "##", "#", "--", ";;", ";",
];

pub const PLAIN: Syntax = Syntax {
    read: |_, text, out| {
        read(out, text);
        Ok(Definitions::default())
    },
    read_claim: |text, _, out| read(out, text),
    // Only a comment mark at the start can be lost. A backtick guards it and is then dropped.
    spellings: |text| vec![text.to_owned(), format!("`{text}")],
};

fn read(out: &mut Builder, text: &Excerpt) {
    let mut lines = text.lines(0).peekable();
    let mut above = None;
    while let Some(line) = lines.next().filter(|_| !out.is_refused()) {
        let written = text.text[line.clone()].trim_start();
        let mark = comment_mark(written);
        let below = lines.peek().cloned();
        let below = below.and_then(|next| comment_mark(&text.text[next]));
        // Alone among other lines, a `#` or `--` is a word that wrapping happened to put first.
        let is_comment = above.is_none_or(|above| are_alike(above, mark)) || are_alike(below, mark);
        let words = &written[mark.filter(|_| is_comment).map_or(0, str::len)..];
        out.set_kind(Kind::Plain);
        if words.trim().is_empty() {
            out.end_block();
            above = None;
        } else {
            without_backticks(out, text, line.end - words.len()..line.end);
            above = Some(mark);
        }
    }
}

fn are_alike(one: Option<&str>, other: Option<&str>) -> bool {
    let is_starred = |mark: Option<&str>| mark.is_some_and(|mark| mark.contains('*'));
    one == other || is_starred(one) && is_starred(other)
}

fn comment_mark(line: &str) -> Option<&'static str> {
    let first = line.split_whitespace().next()?;
    COMMENT_MARKS.into_iter().find(|mark| *mark == first)
}

/// Adds text without its backticks, so that a claim matches with or without them.
fn without_backticks(out: &mut Builder, text: &Excerpt, range: Range<usize>) {
    let mut at = range.start;
    for part in text.text[range].split('`') {
        out.inline.literal(text, at..at + part.len());
        at += part.len() + 1;
    }
}
