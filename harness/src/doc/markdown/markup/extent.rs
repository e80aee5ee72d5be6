//! The stretches of markup that hold no prose: code spans, MDX statements and `<pre>`.

use std::ops::Range;

use pulldown_cmark::{Event, Parser};

use crate::doc::excerpt::Excerpt;
use crate::doc::markdown::html::Tag;

/// The length of the code span that opens with `ticks` backticks, or else of its paragraph.
pub fn code_span(text: &str, ticks: usize) -> Result<usize, usize> {
    let mut at = ticks;
    while let Some(next) = text[at..].find(['`', '\n']) {
        at += next;
        let run = text[at..].len() - text[at..].trim_start_matches('`').len();
        if run == ticks {
            return Ok(at + run);
        }
        at += run.max(1);
        if run == 0 && text[at..].trim_start_matches([' ', '\t']).starts_with('\n') {
            return Err(at);
        }
    }
    Err(text.len())
}

/// The length of an `import` or `export`: up to the first line end outside its brackets.
pub fn statement(text: &str) -> usize {
    let mut open = 0_usize;
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'{' | b'(' | b'[' => open += 1,
            b'}' | b')' | b']' => open = open.saturating_sub(1),
            b'\n' if text[at + 1..].starts_with([' ', '\t']) => {}
            b'\n' if open == 0 || text[at + 1..].starts_with('\n') => return at + 1,
            _ => {}
        }
    }
    text.len()
}

/// Preformatted HTML as it shows: tags dropped, and entities as their characters.
pub fn without_tags(text: &Excerpt, range: Range<usize>) -> Excerpt {
    let mut shown = Excerpt::default();
    let mut at = range.start;
    while at < range.end {
        let rest = &text.text[at..range.end];
        let first = rest.ceil_char_boundary(1);
        let piece = &rest[..first + rest[first..].find(['<', '&']).unwrap_or(rest.len() - first)];
        let mut read = Tag::parse(piece).map_or(0, |tag| tag.len);
        if let Some((named, len)) = entity(piece) {
            read = len;
            shown.push_all(&named, text.span(at..at + read));
        }
        shown.copy(text, at + read..at + piece.len());
        at += piece.len();
    }
    shown
}

/// The character of the entity that opens `text`, such as `&amp;`, and the entity's length.
pub fn entity(text: &str) -> Option<(String, usize)> {
    let name = text.strip_prefix('&')?;
    let rest = name.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '#');
    let len = text.len() - rest.strip_prefix(';')?.len();
    match &Parser::new(&text[..len]).collect::<Vec<_>>()[..] {
        [_, Event::Text(named), _] if named.chars().count() == 1 => Some((named.to_string(), len)),
        _ => None,
    }
}
