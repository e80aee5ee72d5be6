//! Reads each string value of a JSON or YAML file as a paragraph of Markdown.

use std::collections::HashMap;
use std::ops::Range;

use serde::de::IgnoredAny;

use super::align::aligned;
use super::builder::Builder;
use super::excerpt::Excerpt;
use super::markdown::{MARKDOWN_V1, Reader, link_labels};
use super::syntax::{Definitions, Syntax};
use crate::error::{Problem, Result};
use crate::text::Lines;
use crate::yaml::{self, MAX_DEPTH};

pub const JSON: Syntax = Syntax {
    read: |name, file, out| read(name, file, out, json),
    ..MARKDOWN_V1
};
pub const YAML: Syntax = Syntax {
    read: |name, file, out| read(name, file, out, |n, t, each| yaml::strings(n, t, each)),
    ..MARKDOWN_V1
};

/// Takes each string's value and where it is written.
type Visitor<'a> = &'a mut dyn FnMut(&str, Range<usize>);
type Parser = fn(&str, &str, Visitor) -> Result<()>;

fn read(name: &str, file: &Excerpt, out: &mut Builder, parse: Parser) -> Result<Definitions> {
    let labels = link_labels(&file.text);
    let mut reader = Reader::new(file, Some(&labels), out);
    parse(name, &file.text, &mut |value, range| {
        let has_escapes = file.text[..range.start].ends_with('"');
        let value = value.replace("\r\n", "\n").replace('\r', "\n");
        reader.string(&aligned(&value, &file.slice(range), has_escapes));
    })?;
    Ok(labels)
}

fn json(name: &str, text: &str, each: Visitor) -> Result<()> {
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
        each(&unquoted(text, &inside), inside);
    }
    Ok(())
}

/// Decodes a string. One with half a surrogate pair, which Rust cannot hold, stays as written.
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
    while let Some(mark) = text[at..].find(['"', '{', '}', '[', ']']) {
        let start = at + mark;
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
