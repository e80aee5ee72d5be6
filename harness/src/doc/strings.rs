//! Reads each string value of a JSON or YAML file as a paragraph.

use std::collections::HashMap;
use std::ops::Range;

use serde::de::IgnoredAny;

use super::Kind;
use super::excerpt::Excerpt;
use super::markdown::Reader;
use crate::error::{Problem, Result};
use crate::text::Lines;
use crate::yaml::MAX_DEPTH;

pub fn json(reader: &mut Reader, name: &str, file: &Excerpt) -> Result<()> {
    let text = file.text.as_str();
    if text.trim().is_empty() {
        return Ok(());
    }
    serde_json::from_str::<IgnoredAny>(text).map_err(|error| {
        let cause = error.to_string();
        let cause = cause.split(" at line ").next().unwrap_or_default();
        Problem::new(format!("invalid JSON: {cause}"))
            .at(name, error.line())
            .help("look for a comment, or a comma too many or too few")
    })?;
    let values = values(text).map_err(|at| {
        let message = format!("nested over {MAX_DEPTH} levels deep, the limit for a JSON file");
        Problem::new(message).at(name, Lines::of(text).at(at))
    })?;
    for inside in values {
        paragraph(reader, &unquoted(text, &inside), file, inside);
        if reader.out.refusal.is_some() {
            break;
        }
    }
    Ok(())
}

/// Half a surrogate pair is valid JSON and no Rust string: it stays as written.
fn unquoted(text: &str, inside: &Range<usize>) -> String {
    let string = serde_json::from_str(&text[inside.start - 1..inside.end + 1]);
    string.unwrap_or_else(|_| text[inside.clone()].to_owned())
}

/// Where the string values of valid JSON stand, or else where it is nested too deep. Of a key that
/// an object has twice, programs see the last.
fn values(text: &str) -> std::result::Result<Vec<Range<usize>>, usize> {
    let mut values = Vec::new();
    // For each open object or array: its keys, each with its number, and where each one's values begin.
    let mut objects: Vec<(HashMap<String, usize>, Vec<usize>)> = Vec::new();
    let mut at = 0;
    while let Some(start) = text[at..]
        .find(['"', '{', '}', '[', ']'])
        .map(|mark| at + mark)
    {
        at = start + 1;
        match &text[start..at] {
            "{" | "[" if objects.len() == MAX_DEPTH => return Err(start),
            "{" | "[" => objects.push(Default::default()),
            "}" | "]" => drop(objects.pop()),
            _ => {
                let mut strings = serde_json::Deserializer::from_str(&text[start..]).into_iter();
                let _: Option<serde_json::Result<IgnoredAny>> = strings.next();
                at = start + strings.byte_offset();
                let inside = start + 1..at - 1;
                let is_key = text[at..].trim_start().starts_with(':');
                let Some((keys, starts)) = objects.last_mut().filter(|_| is_key) else {
                    values.push(Some(inside));
                    continue;
                };
                starts.push(values.len());
                if let Some(earlier) = keys.insert(unquoted(text, &inside), starts.len() - 1) {
                    values[starts[earlier]..starts[earlier + 1]].fill(None);
                }
            }
        }
    }
    Ok(values.into_iter().flatten().collect())
}

pub fn yaml(reader: &mut Reader, name: &str, file: &Excerpt) -> Result<()> {
    crate::yaml::strings(name, &file.text, |value, range| {
        paragraph(reader, value, file, range);
    })
}

fn paragraph(reader: &mut Reader, value: &str, file: &Excerpt, range: Range<usize>) {
    if reader.out.refusal.is_none() {
        let has_escapes = file.text[..range.start].ends_with('"');
        let value = value.replace("\r\n", "\n").replace('\r', "\n");
        reader.string(&aligned(&value, &file.slice(range), has_escapes));
    }
}

impl Reader<'_> {
    /// Reads `text` as one block, which no tag in it ends or outlasts.
    pub fn string(&mut self, text: &Excerpt) {
        self.out.kind = Some(Kind::Value);
        self.words(text);
        self.out.end_block();
        self.elements.reveal();
    }
}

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
