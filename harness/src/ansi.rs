//! Finds and removes a terminal's escape sequences, such as colours and links.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

/// An unfinished sequence ends at the next control character, so it never takes a later line.
static SEQUENCE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"\x1b(\[[ -?]*[@-~]?|[\]PX^_][^\x00-\x1f]*\x07?|[ -/]*[0-~])?";
    Regex::new(pattern).expect("the pattern is valid")
});

/// Where each escape sequence stands in `text`.
pub fn sequences(text: &str) -> impl Iterator<Item = Range<usize>> {
    let found = text.contains('\x1b').then(|| SEQUENCE.find_iter(text));
    found.into_iter().flatten().map(|found| found.range())
}

/// `text` without its escape sequences. Tabs and other control characters stay.
pub fn strip(text: &str) -> String {
    if !text.contains('\x1b') {
        return text.to_owned();
    }
    SEQUENCE.replace_all(text, "").into_owned()
}
