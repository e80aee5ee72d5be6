//! A claim's text with a hole for each value, and how it is matched.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use super::words::{edges, has_word, is_edge};
use crate::doc::{self, Block, Document, Format, Style};

/// Normalised text, with a hole for each value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pattern {
    /// The text before the first value.
    head: String,
    /// Each value's name, and the text after it.
    holes: Vec<(String, String)>,
    /// The text before it was normalised, and its values' names, if it has a `[`: whether that
    /// opens a link depends on the labels that the document defines.
    bracketed: Option<(String, Vec<String>)>,
    /// Whether it was written with its last character, a punctuation mark, in a code span.
    closes_in_code: bool,
}

/// Text that is searched, and how its ranges were marked up.
#[derive(Clone, Copy)]
struct Styled<'a> {
    text: &'a str,
    styles: &'a [(Style, Range<usize>)],
}

/// A place where a quote stands, as ranges of a block's text.
#[derive(Clone, Debug)]
pub struct Match {
    pub range: Range<usize>,
    /// One for each hole.
    pub values: Vec<Range<usize>>,
}

/// Holds a value's place while the text is normalised, where braces could be read as markup.
/// It is of a private-use plane, which Markdown takes for letters.
fn stand_in(index: usize) -> char {
    char::from_u32(0x10_0000 + index as u32).unwrap_or(char::MAX)
}

impl Pattern {
    /// Text that is normalised already, and has no values.
    pub fn literal(text: impl Into<String>) -> Self {
        Self {
            head: text.into(),
            holes: Vec::new(),
            bracketed: None,
            closes_in_code: false,
        }
    }

    /// Reads `text` as a document in `format` would be read, with `{name}` for each of `names`.
    pub fn new(text: &str, names: &[String], format: Format) -> Result<Self, String> {
        let mut marked = text.to_owned();
        for (index, name) in names.iter().enumerate() {
            marked = marked.replace(&format!("{{{name}}}"), &stand_in(index).to_string());
        }
        let mut pattern = Self::unmark(&doc::normalise(&marked, format), names);
        pattern.bracketed = marked.contains('[').then(|| (marked, names.to_vec()));
        let unquoted = text.trim_end_matches('`');
        pattern.closes_in_code = unquoted.len() < text.len() && unquoted.ends_with(CLOSING);
        let used = pattern.names();
        if let Some(name) = names.iter().find(|name| !used.contains(&name.as_str())) {
            return Err(format!(
                "the text has no `{{{name}}}`, which `values` lists"
            ));
        }
        match pattern.holes.split_last() {
            None if pattern.head.is_empty() => Err("the text has no words to look for".into()),
            Some(_) if !pattern.literals().any(has_word) => {
                Err("the text has no words besides its values".into())
            }
            Some((_, inner)) if inner.iter().any(|(_, after)| after.is_empty()) => {
                Err("nothing stands between two values, so they cannot be told apart".into())
            }
            _ => Ok(pattern),
        }
    }

    fn unmark(marked: &str, names: &[String]) -> Self {
        let name_of = |c: char| names.get((c as usize).checked_sub(stand_in(0) as usize)?);
        let mut literals = marked.split(|c| name_of(c).is_some()).map(str::to_owned);
        Self {
            head: literals.next().unwrap_or_default(),
            holes: (marked.chars().filter_map(name_of).cloned().zip(literals)).collect(),
            bracketed: None,
            closes_in_code: false,
        }
    }

    /// The pattern as it reads in `document`.
    pub fn read_in(&self, document: &Document) -> Cow<'_, Self> {
        let read = (self.bracketed.as_ref())
            .map(|(marked, names)| Self::unmark(&document.normalise(marked), names))
            .filter(|read| read.hole_names().eq(self.hole_names()));
        read.map_or(Cow::Borrowed(self), Cow::Owned)
    }

    /// The name of each hole, in order. A name that is used twice comes twice.
    pub fn hole_names(&self) -> impl Iterator<Item = &str> {
        self.holes.iter().map(|(name, _)| &**name)
    }

    pub fn names(&self) -> Vec<&str> {
        let unique: indexmap::IndexSet<_> = self.hole_names().collect();
        unique.into_iter().collect()
    }

    /// The text around the holes. The first and the last may be empty.
    pub fn literals(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&*self.head).chain(self.holes.iter().map(|(_, after)| &**after))
    }

    /// The match, starting no earlier than `floor`, in which literal number `anchor` is at `at`.
    pub fn around(&self, block: &Block, anchor: usize, at: usize, floor: usize) -> Option<Match> {
        let (text, styles) = (&*block.text, &*block.styles);
        let block = Styled { text, styles };
        if at < floor {
            return None;
        }
        if anchor == 0 {
            return self.starting_at(block, at);
        }
        // A value has no space in it, so the spaces before the anchor say in which run to start.
        let spaces = self.literals().take(anchor).flat_map(|l| l.matches(' '));
        let mut gaps = text[floor..at].rmatch_indices(' ').map(|(i, _)| floor + i);
        let last = match spaces.count() {
            0 => at,
            count => gaps.nth(count - 1)?,
        };
        let first = gaps.next().map_or(floor, |gap| gap + 1);
        if self.head.is_empty() {
            return self.starting_at(block, first);
        }
        (first..=last)
            .filter(|&start| text.is_char_boundary(start))
            .find_map(|start| self.starting_at(block, start))
    }

    /// The match that takes up all of `text`.
    pub fn match_all(&self, text: &str) -> Option<Match> {
        let found = self.starting_at(Styled { text, styles: &[] }, 0)?;
        text[found.range.end..]
            .trim_matches(CLOSING)
            .is_empty()
            .then_some(found)
    }

    /// Whether a match has taken the last character of a code span for its own full stop, as
    /// "It writes to `.`." would in "It writes to `..`."
    pub fn takes_code_for_stop(&self, block: &Block, end: usize) -> bool {
        let (matched, rest) = block.text.split_at(end);
        let is_doubled = matched.ends_with(CLOSING) && rest.starts_with(CLOSING);
        is_doubled && !self.closes_in_code && code_at(&block.styles, end - 1).is_some()
    }

    fn starting_at(&self, block: Styled, start: usize) -> Option<Match> {
        let text = block.text;
        if !text[start..].starts_with(&self.head) || !is_edge(text, start) {
            return None;
        }
        let mut at = start + self.head.len();
        let mut values: Vec<Range<usize>> = Vec::new();
        for (index, (name, after)) in self.holes.iter().enumerate() {
            let end = value_end(block, at, after, index + 1 == self.holes.len())?;
            let mut earlier = self.hole_names().zip(&values);
            if earlier.any(|(other, value)| other == name && text[value.clone()] != text[at..end]) {
                return None;
            }
            values.push(at..end);
            at = end + after.len();
        }
        is_edge(text, at).then_some(Match {
            range: start..at,
            values,
        })
    }

    /// The text with a stand-in for each value, and the names for which those stand.
    fn marked(&self) -> (String, Vec<String>) {
        let names: Vec<String> = self.names().into_iter().map(str::to_owned).collect();
        let mut marked = self.head.clone();
        for (name, after) in &self.holes {
            marked.extend(names.iter().position(|other| other == name).map(stand_in));
            marked.push_str(after);
        }
        (marked, names)
    }

    /// What to write as a claim's `text` to get this pattern in a document of `format`.
    pub fn written(&self, format: Format) -> String {
        let (marked, names) = self.marked();
        Self::unmark(&doc::escape(&marked, format), &names).to_string()
    }

    /// What to write as a claim's `text` for it to match `new`, with its values kept as values.
    pub fn reworded(&self, new: &str, format: Format) -> Option<String> {
        let (old, names) = self.marked();
        let old: Vec<&str> = old.split(' ').collect();
        let mut new: Vec<String> = new.split(' ').map(str::to_owned).collect();
        let is_hole = |c: char| c >= stand_in(0);
        let borrowed: Vec<&str> = new.iter().map(String::as_str).collect();
        for change in similar::capture_diff_slices(similar::Algorithm::Myers, &old, &borrowed) {
            let (was, now) = (&old[change.old_range()], change.new_range());
            let holes = was.iter().enumerate().filter(|(_, w)| w.contains(is_hole));
            let holes: Vec<_> = holes.collect();
            let has_digit = |&at: &usize| new[at].contains(|c: char| c.is_ascii_digit());
            let numbers: Vec<usize> = now.clone().filter(has_digit).collect();
            for (nth, &(place, word)) in holes.iter().enumerate() {
                let at = match numbers.len() == holes.len() {
                    true => numbers[nth],
                    false if was.len() == now.len() => now.start + place,
                    false => return None,
                };
                // The word keeps what surrounds its value, and takes the new closing punctuation.
                let closing = &new[at][new[at].trim_end_matches(CLOSING).len()..];
                new[at] = format!("{}{closing}", word.trim_end_matches(CLOSING));
            }
        }
        let escaped = doc::escape(&new.join(" "), format);
        Some(Self::unmark(&escaped, &names).to_string())
    }
}

/// To look at all of a block's styles for each of its values would take quadratic time.
const NEAR_STYLES: usize = 64;
const CLOSING: [char; 6] = ['.', ',', ';', ':', '!', '?'];

/// The code span that holds the byte at `offset`.
pub fn code_at(styles: &[(Style, Range<usize>)], offset: usize) -> Option<&Range<usize>> {
    let first = styles.partition_point(|(_, range)| range.end <= offset);
    let mut near = styles[first..].iter().take(NEAR_STYLES);
    let (_, code) = near.find(|(style, _)| *style == Style::Code)?;
    code.contains(&offset).then_some(code)
}

/// Where the value that begins at `start` ends, given the text that must follow it.
fn value_end(block: Styled, start: usize, after: &str, is_last: bool) -> Option<usize> {
    let text = block.text;
    let run = text[start..].split(' ').next()?;
    let least = start + run.chars().next()?.len_utf8();
    let most = start + run.len();
    if let Some((attached, _)) = after.split_once(' ') {
        let end = start + run.strip_suffix(attached)?.len();
        return (end >= least && text[end..].starts_with(after)).then_some(end);
    }
    if !is_last {
        return text[least..most].find(after).map(|offset| least + offset);
    }
    if after.is_empty() {
        // The full stop of "The default is 3." is the sentence's, but not that of "`./..`".
        let first = block.styles.partition_point(|(_, r)| r.end <= start);
        let near = block.styles[first..].iter().take(NEAR_STYLES);
        let code = near.filter(|(s, _)| *s == Style::Code);
        let in_code = code.filter(|(_, r)| r.start < most && r.end > start);
        let code_end = in_code.map(|(_, range)| range.end.min(most)).max();
        let end = (start + run.trim_end_matches(CLOSING).len()).max(code_end.unwrap_or(0));
        return Some(if end < least { most } else { end });
    }
    let closing = edges(text, least..most).rfind(|&end| text[least..end].ends_with(after));
    closing.map(|end| end - after.len())
}

impl fmt::Display for Pattern {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.head)?;
        (self.holes.iter()).try_for_each(|(name, after)| write!(out, "{{{name}}}{after}"))
    }
}
