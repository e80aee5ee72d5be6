//! Edits to YAML text that keep its comments, order and line ends.

use std::fmt::Write as _;
use std::ops::Range;
use std::path::Path;

use super::{Segment, Source};
use crate::error::{Context, Problem, Result};
use crate::text::BOM;

/// A new item of a list. Its values are YAML already: see [`scalar`].
pub enum Item {
    Scalar(String),
    Map(Vec<(&'static str, String)>),
    /// From another list: as it was written there, less its indentation, and between brackets.
    Copied {
        lines: String,
        flow: String,
    },
}

impl Item {
    fn block(&self, indent: &str) -> String {
        format!("\n{indent}- {}", self.joined(&format!("\n{indent}  ")))
    }

    fn flow(&self) -> String {
        match self {
            Self::Scalar(text) | Self::Copied { flow: text, .. } => text.clone(),
            Self::Map(_) => format!("{{{}}}", self.joined(", ")),
        }
    }

    fn joined(&self, between: &str) -> String {
        match self {
            Self::Scalar(text) => text.clone(),
            Self::Copied { lines, .. } => lines.replace('\n', between),
            Self::Map(entries) => {
                let entries = entries.iter().map(|(key, value)| format!("{key}: {value}"));
                entries.collect::<Vec<_>>().join(between)
            }
        }
    }
}

/// `text` as YAML that reads back as exactly that string, in a block or between brackets.
pub fn scalar(text: &str) -> String {
    let is_unprintable = |c: char| {
        c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | BOM | '\u{fffe}' | '\u{ffff}')
    };
    let is_tame = |c: char| c.is_alphanumeric() || " .-_/()'".contains(c);
    let typed = ["null", "true", "false", "yes", "no", "on", "off", "y", "n"];
    if text.starts_with(char::is_alphabetic)
        && !text.ends_with(' ')
        && text.chars().all(is_tame)
        && !typed.iter().any(|word| word.eq_ignore_ascii_case(text))
    {
        return text.to_owned();
    }
    if text.contains(['"', '\\']) && !text.contains(is_unprintable) {
        return format!("'{}'", text.replace('\'', "''"));
    }
    let mut quoted = String::from('"');
    for c in text.chars() {
        let _ = match c {
            '"' | '\\' => write!(quoted, "\\{c}"),
            _ if is_unprintable(c) => write!(quoted, "\\u{:04x}", c as u32),
            _ => quoted.write_char(c),
        };
    }
    quoted + "\""
}

/// Collects edits to one file. Routes are those of the file as it was read.
pub struct Editor<'a> {
    source: &'a Source,
    edits: Vec<(Range<usize>, String)>,
}

impl<'a> Editor<'a> {
    pub fn new(source: &'a Source) -> Self {
        let edits = Vec::new();
        Self { source, edits }
    }

    fn by_hand(&self, route: &[Segment]) -> Problem {
        let problem = self
            .source
            .problem(route, "this is an alias, which cannot be edited");
        problem.help("write it out, or make the change by hand")
    }

    /// Gives the scalar at `route` a new text.
    pub fn set(&mut self, route: &[Segment], text: &str) -> Result<()> {
        self.replace(route, None, &scalar(text))
    }

    /// Gives the scalar at `route` a new `value`, which is YAML, and its key a new name if `key`.
    pub fn replace(&mut self, route: &[Segment], key: Option<&str>, value: &str) -> Result<()> {
        let found = self.source.span_of(route);
        let span = found.ok_or_else(|| self.by_hand(route))?;
        let text = self.source.text();
        if let Some((key, at)) = key.zip(self.source.key_offset_of(route)) {
            let colon = text[at..].find(':').map_or(at, |colon| at + colon);
            self.edits.push((at..colon, key.to_owned()));
        }
        let old = &text[span.clone()];
        let anchor = match old.starts_with('&') {
            true => old.find(char::is_whitespace).unwrap_or(old.len()),
            false => 0,
        };
        let header = old[anchor..]
            .trim_start()
            .lines()
            .next()
            .unwrap_or_default();
        let comment = match header.find('#') {
            Some(at) if header.starts_with(['|', '>']) => format!(" {}", &header[at..]),
            _ => String::new(),
        };
        let gap = if anchor > 0 { " " } else { "" };
        let new = format!("{gap}{value}{comment}");
        self.edits.push((span.start + anchor..span.end, new));
        Ok(())
    }

    /// Adds `items` to the end of the list at `key` of the map at `parent`, making it if need be.
    pub fn append(&mut self, parent: &[Segment], key: &str, items: &[Item]) -> Result<()> {
        if items.is_empty() {
            return Ok(());
        }
        let (source, text) = (self.source, self.source.text());
        let route = [parent, &[Segment::Key(key)]].concat();
        let map = source.span_of(parent).unwrap_or_default();
        let margin = " ".repeat(map.start - self.line_start(map.start));
        let block = |indent: &str| {
            items
                .iter()
                .map(|item| item.block(indent))
                .collect::<String>()
        };
        let flow = |between: &str| Vec::from_iter(items.iter().map(Item::flow)).join(between);
        let in_flow = text[map.clone()].starts_with('{');
        let item = |index| self.item(&route, index);
        let last = (0..).map_while(item).last();

        let (place, new) = match (source.span_of(&route), last) {
            (Some(list), _) if text[list.clone()].starts_with('*') => {
                return Err(self.by_hand(&route));
            }
            (None, _) if in_flow => {
                let at = map.start + 1;
                (at..at, format!("{key}: [{}], ", flow(", ")))
            }
            (None, _) => {
                let list = block(&format!("{margin}  "));
                (self.after(map.end), format!("\n{margin}{key}:{list}"))
            }
            (Some(list), Some(last)) if last.end < list.end => {
                let between = match items {
                    [Item::Scalar(_)] => ", ".to_owned(),
                    _ => format!(",\n{margin}  "),
                };
                (last.end..last.end, format!("{between}{}", flow(&between)))
            }
            (Some(list), Some(_)) => {
                let mut lines = text[self.line_start(list.start)..].lines();
                let first = lines.find(|line| line.trim_start().starts_with('-'));
                let indent = first.and_then(|line| line.split('-').next());
                (self.after(list.end), block(indent.unwrap_or_default()))
            }
            (Some(list), None) if text[list.clone()].contains('\n') => {
                let at = list.end - 1;
                (at..at, format!("{margin}  {}", flow(", ")))
            }
            (Some(list), None) if in_flow => (list, format!(" [{}]", flow(", "))),
            (Some(list), None) => {
                // `[]`, `~` or nothing gives way to a list in a block.
                let kept = text[..list.start].trim_end_matches(' ').len();
                self.edits.push((kept..list.end, String::new()));
                (self.after(list.end), block(&format!("{margin}  ")))
            }
        };
        self.edits.push((place, new));
        Ok(())
    }

    /// Removes an item of the list at `route`, with any comment that is on its lines.
    pub fn remove(&mut self, route: &[Segment], index: usize) -> Result<()> {
        let text = self.source.text();
        let spans = self.source.span_of(route).zip(self.item(route, index));
        let (list, item) = spans.ok_or_else(|| self.by_hand(route))?;
        let range = if text[list.clone()].starts_with('[') {
            let rest = text[item.end..].trim_start();
            let rest = rest
                .strip_prefix(',')
                .map(|rest| rest.trim_start_matches(' '));
            item.start..rest.map_or(item.end, |rest| text.len() - rest.len())
        } else {
            // From the line end before its dash, which may stand on a line of its own.
            let mut start = self.line_start(item.start);
            while start > list.start && !text[start..].trim_start_matches(' ').starts_with('-') {
                start = self.line_start(start - 1);
            }
            let before = &text[..start];
            let before = before
                .strip_suffix("\r\n")
                .unwrap_or(&before[..start.saturating_sub(1)]);
            before.len()..self.line_end(item.end)
        };
        self.edits.push((range, String::new()));
        Ok(())
    }

    fn item(&self, list: &[Segment], index: usize) -> Option<Range<usize>> {
        self.source
            .span_of(&[list, &[Segment::Index(index)]].concat())
    }

    fn line_end(&self, offset: usize) -> usize {
        let text = self.source.text();
        text[offset..]
            .find(['\n', '\r'])
            .map_or(text.len(), |length| offset + length)
    }

    fn line_start(&self, offset: usize) -> usize {
        let before = &self.source.text()[..offset];
        before.rfind(['\n', '\r']).map_or(0, |end| end + 1)
    }

    /// The end of the line at `offset`, or of the indented comments that follow it.
    fn after(&self, offset: usize) -> Range<usize> {
        let text = self.source.text();
        let mut end = self.line_end(offset);
        loop {
            let next = text[end..].trim_start_matches(['\n', '\r']);
            if !(next.starts_with(' ') && next.trim_start_matches(' ').starts_with('#')) {
                return end..end;
            }
            end = self.line_end(text.len() - next.len());
        }
    }

    /// The edited file, which is well formed and within the limits.
    pub fn finish(mut self) -> Result<Source> {
        let text = self.source.text();
        let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let mut edited = String::new();
        let mut copied = 0;
        self.edits.sort_by_key(|(range, _)| range.start);
        for (range, new) in &self.edits {
            edited += &text[copied..range.start];
            edited += &new.replace('\n', newline);
            copied = range.end;
        }
        edited += &text[copied..];
        Ok(Source {
            has_bom: self.source.has_bom,
            ..Source::new(self.source.name(), edited)?
        })
    }
}

impl Source {
    /// The item at `route`, with the comments on its lines, for adding to another list.
    pub fn copy_of(&self, route: &[Segment]) -> Result<Item> {
        let editor = Editor::new(self);
        let span = self.span_of(route).ok_or_else(|| editor.by_hand(route))?;
        let rest = &self.text[span.end..editor.line_end(span.end)];
        let comment = if rest.trim_start().starts_with('#') {
            rest
        } else {
            ""
        };
        let column = span.start - editor.line_start(span.start);
        let unindented = self.text[span].lines().map(|line| {
            let indent = line.len() - line.trim_start_matches(' ').len();
            &line[indent.min(column)..]
        });
        let lines = Vec::from_iter(unindented).join("\n") + comment;
        let value = serde_yaml::from_str::<serde_json::Value>(&lines);
        let flow = value.map_err(|_| editor.by_hand(route))?.to_string();
        Ok(Item::Copied { lines, flow })
    }

    /// Writes the file under `dir`, whole or not at all, through any link and keeping its mode.
    pub fn save(&self, dir: &Path) -> Result<()> {
        let path = dir.join(&self.name);
        let path = path.canonicalize().unwrap_or(path);
        let mode = path.metadata().ok().map(|old| old.permissions());
        let text = String::from_iter(self.has_bom.then_some(BOM)) + &self.text;
        let written = crate::text::replace(&path, &text, mode).context("cannot write it");
        written.map_err(|problem| problem.in_file(&self.name))
    }
}

#[cfg(test)]
mod tests;
