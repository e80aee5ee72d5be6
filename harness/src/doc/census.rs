//! Counts a document's blocks from the look of its lines, before it is parsed.
//!
//! The Markdown parser builds its whole tree before it yields anything, so a count of what it
//! yields would come too late to save the memory. For the other formats this only saves time.

use super::excerpt::Excerpt;
use super::{Format, MAX_BLOCKS};

/// The offset of the line on which `text` is seen to pass the limit, if it is. What is missed
/// here is counted when it is read.
pub fn past_limit(text: &Excerpt, format: Format) -> Option<usize> {
    if !format.is_prose() || text.text.len() <= MAX_BLOCKS {
        return None;
    }
    let (mut blocks, mut in_code, mut above) = (0, false, "");
    for line in text.text.split('\n') {
        let is_fence = match format {
            Format::Asciidoc => line == "----" || line == "....",
            Format::Man => matches!(line, ".EX" | ".EE" | ".nf" | ".fi"),
            _ => line.starts_with("```") || line.starts_with("~~~"),
        };
        in_code ^= is_fence;
        blocks += match format {
            _ if in_code => usize::from(is_fence),
            Format::Man => in_roff(line, above),
            _ => in_markup(line, above, format),
        };
        if blocks > MAX_BLOCKS {
            return Some(text.offset(text.range_of(line).start));
        }
        above = line;
    }
    None
}

fn in_roff(line: &str, above: &str) -> usize {
    match line.as_bytes() {
        [b'.', b'T', b'P', ..] | [b'.', b'I', b'P', b' ', ..] | [b'.', b'I', b't', ..] => 2,
        [b'.', b'P', b'P' | b'p', ..] | [b'.', b'S', b'H' | b'h', ..] => 1,
        [] | [b'.', ..] => 0,
        _ => usize::from(above.is_empty()) + line.matches('\t').count(),
    }
}

fn in_markup(line: &str, above: &str, format: Format) -> usize {
    let count = |text: &str, mark| memchr::memchr_iter(mark, text.as_bytes()).count();
    let quotes = |line: &str| line.bytes().take_while(|byte| *byte == b'>').count();
    let (mut rest, mut items) = (line.as_bytes(), 0);
    while let [b'-' | b'*' | b'+' | b'.', b' ', words @ ..]
    | [b'0'..=b'9', b'.', b' ', words @ ..] = rest
    {
        (rest, items) = (words, items + 1);
    }
    match rest {
        _ if items > 0 => items + usize::from(!rest.is_empty()),
        [b' ', ..] if format == Format::Rst => {
            2 * usize::from(above.starts_with(char::is_alphanumeric))
        }
        [] | [b' ' | b'\t', ..] => 0,
        _ if format == Format::Asciidoc && line.contains(":: ") => 2,
        [b'>', ..] => quotes(line).saturating_sub(quotes(above)),
        [b'|', ..] => count(line, b'|') - usize::from(format != Format::Asciidoc),
        [b'#', ..] => 1,
        _ => usize::from(above.is_empty()),
    }
}
