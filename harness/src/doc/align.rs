//! Traces a string that a parser has decoded back to where its characters were written.

use super::excerpt::Excerpt;

/// `value`, with each character traced to its place in `written`, which may differ in its white
/// space, in marks and margins between the characters and, if it `has_escapes`, by those.
pub fn aligned(value: &str, written: &Excerpt, has_escapes: bool) -> Excerpt {
    if value == written.text {
        return written.clone();
    }
    let mut traced = Excerpt::default();
    let mut at = 0;
    for character in value.chars() {
        let len = loop {
            let rest = &written.text[at..];
            let Some(next) = rest.chars().next() else {
                break 0;
            };
            let (len, is_space, fits) = match escape(rest).filter(|_| has_escapes) {
                Some((len, is_space)) => (len, is_space, !is_space),
                None => (next.len_utf8(), next.is_whitespace(), next == character),
            };
            match (character.is_whitespace(), is_space) {
                (true, true) => break len,
                (true, false) => break 0,
                (false, _) if fits => break len,
                (false, _) => at += len,
            }
        };
        traced.push(character, written.span(at..at + len));
        at += len;
    }
    traced
}

/// The length of the JSON or YAML escape that opens `text`, and whether it is white space.
fn escape(text: &str) -> Option<(usize, bool)> {
    let letter = text.strip_prefix('\\')?.chars().next()?;
    let digits = match letter {
        'x' => 2,
        'u' => 4,
        'U' => 8,
        _ => {
            let is_space = letter.is_whitespace() || "nrtfvN_LP".contains(letter);
            return Some((1 + letter.len_utf8(), is_space));
        }
    };
    let code = u32::from_str_radix(text.get(2..2 + digits)?, 16).ok()?;
    let is_pair = (0xd800..0xdc00).contains(&code)
        && text.get(6..12).is_some_and(|low| low.starts_with("\\u"));
    let is_space = char::from_u32(code).is_some_and(char::is_whitespace);
    Some((if is_pair { 12 } else { 2 + digits }, is_space))
}
