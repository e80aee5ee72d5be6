//! Recognises the lines that open a block, a section or a list item.

use super::attributes::is_name;
use crate::doc::builder::Container;

pub const ADMONITIONS: [&str; 5] = ["NOTE", "TIP", "IMPORTANT", "WARNING", "CAUTION"];

/// The line that closes the block which `line` opens.
pub fn delimiter(line: &str) -> Option<&str> {
    let repeats = |text: &str, mark| text.bytes().all(|each| each == mark);
    let is_delimiter = match *line.as_bytes() {
        [b'`', b'`', b'`', ..] if !line[3..].contains('`') => return Some(&line[..3]),
        [b'-', b'-'] => true,
        [b'|' | b',' | b':' | b'!', _, _, _, ..] => repeats(&line[1..], b'='),
        [mark, _, _, _, ..] => b"-.=*_+/".contains(&mark) && repeats(line, mark),
        _ => false,
    };
    is_delimiter.then_some(line)
}

pub fn is_comment(line: &str) -> bool {
    line.starts_with("//") && !line.starts_with("///")
}

/// The name and the value in `:name: value`.
pub fn attribute_entry(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.strip_prefix(':')?.split_once(':')?;
    let is_named = !name.is_empty() && name.trim_matches('!').chars().all(is_name);
    (is_named && (value.is_empty() || value.starts_with([' ', '\t']))).then_some((name, value))
}

/// What stands between the brackets of a line such as `[source,sh]`. An anchor has nothing.
pub fn attribute_list(line: &str) -> Option<&str> {
    let inner = line.strip_prefix('[')?.strip_suffix(']')?;
    match inner.chars().next() {
        Some('[') => (inner.find(']') == Some(inner.len() - 1)).then_some(""),
        // A sentence may begin and end with a bracket too.
        _ if inner.contains(']') && !inner.contains('"') => None,
        Some(first) => (is_name(first) || ".#%{,\"'".contains(first)).then_some(inner),
        None => Some(""),
    }
}

/// The words of `.Title`.
pub fn block_title(line: &str) -> Option<&str> {
    let words = line.strip_prefix('.')?;
    let first = words.strip_prefix('.').unwrap_or(words).chars().next()?;
    (!" \t.".contains(first)).then_some(words)
}

/// The level and the words of `== Title` or `## Title`.
pub fn heading(line: &str) -> Option<(u8, &str)> {
    let mark = line.chars().next().filter(|it| "=#".contains(*it))?;
    let words = line.trim_start_matches(mark);
    let marks = &line[..line.len() - words.len()];
    let bare = words.strip_suffix(marks).filter(|it| it.ends_with(' '));
    (marks.len() <= 6 && words.starts_with([' ', '\t']))
        .then(|| (marks.len() as u8, bare.unwrap_or(words)))
}

/// The level of `line`, if `below` underlines it as a title.
pub fn underlined(line: &str, below: &str) -> Option<u8> {
    let mark = below.chars().next()?;
    let level = "=-~^+".find(mark)? as u8 + 1;
    let is_title = line.contains(char::is_alphanumeric) && !line.starts_with(['.', ' ', '\t']);
    let fits = below.len() > 1 && line.chars().count().abs_diff(below.len()) < 2;
    (is_title && fits && below.chars().all(|each| each == mark)).then_some(level)
}

/// The name, target and attributes of `name::target[attributes]`.
pub fn block_macro(line: &str) -> Option<(&str, &str, &str)> {
    let (name, rest) = line.strip_suffix(']')?.split_once("::")?;
    let (target, inner) = rest.split_once('[')?;
    (["image", "video", "audio", "toc"].contains(&name) && !target.starts_with(' '))
        .then_some((name, target, inner))
}

/// The first line of a list item.
pub struct Item<'a> {
    /// Equal for the items of one list, and different for a list inside it.
    pub marker: &'a str,
    pub container: Container,
    /// For a description list.
    pub term: &'a str,
    pub words: &'a str,
}

pub fn item(line: &str) -> Option<Item<'_>> {
    let line = line.trim_start();
    let (mark, words) = line.split_once([' ', '\t']).unwrap_or_default();
    let is_run = |of| (1..=5).contains(&mark.len()) && mark.chars().all(|each| each == of);
    let numbers = |first| Container::Numbers { first };
    let callout = mark.strip_prefix('<').and_then(|it| it.strip_suffix('>'));
    let (marker, container) = match mark.as_bytes() {
        _ if is_run('*') || mark == "-" || mark == "•" => (mark, Container::Bullets),
        _ if is_run('.') => (mark, numbers(1)),
        [b'a'..=b'z', b'.'] => ("a.", numbers(1)),
        [b'A'..=b'Z', b'.'] => ("A.", numbers(1)),
        _ if callout.is_some_and(|it| it == "." || it.parse::<u8>().is_ok()) => ("<1>", numbers(1)),
        _ => match mark.strip_suffix('.').and_then(|it| it.parse().ok()) {
            Some(first) => ("1.", numbers(first)),
            None => return described(line),
        },
    };
    Some(Item {
        marker,
        container,
        term: &line[..0],
        words: words.trim_start(),
    })
}

/// Reads `term:: words`.
fn described(line: &str) -> Option<Item<'_>> {
    line.split_inclusive([' ', '\t']).find_map(|word| {
        let word = word.trim_end();
        let markers = ["::::", ":::", "::", ";;"];
        let marker = markers.into_iter().find(|it| word.ends_with(it))?;
        let end = word.as_ptr().addr() - line.as_ptr().addr() + word.len();
        (end > marker.len() && !is_comment(line)).then(|| Item {
            marker,
            container: Container::Entry,
            term: &line[..end - marker.len()],
            words: line[end..].trim_start(),
        })
    })
}
