//! Where the words of normalised text begin and end.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

use crate::doc::is_unspaced;

fn is_letter(c: char) -> bool {
    c.is_ascii_alphanumeric()
        || !c.is_ascii() && (c.is_alphanumeric() || is_combining_mark(c)) && !is_unspaced(c)
}

/// Whether three characters in a row are of one word, as in `can't`, `--no-ff`, `a.txt` or `1,000`.
fn joined(left: Option<char>, middle: char, right: Option<char>) -> bool {
    left.zip(right).is_some_and(|(left, right)| match middle {
        '\'' | '-' | '.' | '_' | '/' => is_letter(left) && is_letter(right),
        ',' | ':' => left.is_ascii_digit() && right.is_ascii_digit(),
        _ => false,
    })
}

/// Whether a match may start or end at this offset, which is to say that it is not inside a word.
pub fn is_edge(text: &str, at: usize) -> bool {
    let (mut before, mut after) = (text[..at].chars().rev(), text[at..].chars());
    let (Some(left), Some(right)) = (before.next(), after.next()) else {
        return true;
    };
    !(is_letter(left) && is_letter(right)
        || joined(Some(left), right, after.next())
        || joined(before.next(), left, Some(right)))
}

/// The edges in `range`, its two ends included.
pub fn edges(text: &str, range: Range<usize>) -> impl DoubleEndedIterator<Item = usize> {
    (range.start..=range.end).filter(|&at| text.is_char_boundary(at) && is_edge(text, at))
}

pub fn has_word(text: &str) -> bool {
    text.chars().any(char::is_alphanumeric)
}

/// Not the punctuation of a sentence, but part of a number, a path or a name.
pub fn is_sign(c: char) -> bool {
    "#$%&*+/<=>@\\^_~†‡±−≠≤≥°€£¥₩".contains(c)
}

/// A mark that says "no" without a word.
pub fn is_denial(c: char) -> bool {
    "✗✘✖✕×☓⨯☒❌❎🚫⛔🛑".contains(c)
}

/// The runs between spaces in `range`.
pub fn runs(text: &str, range: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let mut start = range.start;
    text[range].split(' ').filter_map(move |run| {
        let found = start..start + run.len();
        start = found.end + 1;
        (!run.is_empty()).then_some(found)
    })
}

/// Like [`runs`], but where a script has no spaces each character counts as a word.
pub fn words(text: &str, range: Range<usize>) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    for Range { mut start, end } in runs(text, range) {
        let from = start;
        let mut after_unspaced = false;
        for (offset, c) in text[from..end].char_indices() {
            if offset > 0 && (is_unspaced(c) || after_unspaced && is_letter(c)) {
                found.push(start..from + offset);
                start = from + offset;
            }
            after_unspaced = is_unspaced(c);
        }
        found.push(start..end);
    }
    found
}

/// `range` without the spaces around it, nor the punctuation that closes the text before it.
pub fn trim(text: &str, range: Range<usize>) -> Range<usize> {
    let piece = text[range.clone()].trim_end();
    let closing = piece.trim_start_matches(['.', ',', ';', ':', '!', '?', ')', '"', '\'']);
    let kept = closing.strip_prefix(' ').unwrap_or(piece).trim_start();
    let end = range.start + piece.len();
    end - kept.len()..end
}

/// Commands and code have no markup: only their white space is folded.
pub fn fold(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
