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
            without_backticks(out, text, line.end - words.len()..line.end);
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

/// A claim may or may not put backticks around what plain text leaves bare.
fn without_backticks(out: &mut Builder, text: &Excerpt, mut range: Range<usize>) {
    for part in text.text[range.clone()].split('`') {
        out.inline
            .literal(text, range.start..range.start + part.len());
        range.start += part.len() + 1;
    }
}
