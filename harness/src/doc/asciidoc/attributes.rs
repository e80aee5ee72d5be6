//! A document's attributes, such as `:version: 2`, and a block's, such as `[source,sh]`.

use std::borrow::Cow;
use std::collections::HashMap;

use crate::doc::builder::Builder;
use crate::doc::closers::{after, before};
use crate::doc::excerpt::Excerpt;

/// The attribute that turns on the syntax of the first AsciiDoc.
pub const OLDER_SYNTAX: &str = "compat-mode";

#[derive(Default)]
pub struct Attributes(HashMap<String, String>);

impl Attributes {
    pub fn has(&self, name: &str) -> bool {
        let name = name.to_lowercase();
        self.0.contains_key(&name) || ["asciidoctor", "backend-html5"].contains(&&*name)
    }

    /// Runs `:name: value`, or `:name!:`, which takes the name away.
    pub fn set(&mut self, name: &str, value: &Excerpt, out: &mut Builder) {
        let key = name.trim_matches('!').to_lowercase();
        if name.contains('!') {
            self.0.remove(&key);
        } else {
            let value = self.filled(value, out).text.trim().to_owned();
            self.0.insert(key, value);
        }
    }

    /// `text` with the value of each `{name}` that the document has set. Others stay as written.
    pub fn filled<'a>(&self, text: &'a Excerpt, out: &mut Builder) -> Cow<'a, Excerpt> {
        let written = text.text.as_str();
        let (mut filled, mut done) = (Excerpt::default(), 0);
        for (start, _) in written.match_indices('{') {
            let Some(name) = reference(&written[start..]) else {
                continue;
            };
            let end = start + name.len() + 2;
            let sides = (before(written, start), after(written, end));
            if let Some(value) = self.0.get(&name.to_lowercase())
                && !matches!(sides, ('\\', _) | ('+', '+'))
                && out.may_expand(value.len(), text.offset(start))
            {
                filled.copy(text, done..start);
                filled.push_all(value, text.span(start..end));
                done = end;
            }
        }
        if done == 0 {
            return Cow::Borrowed(text);
        }
        filled.copy(text, done..written.len());
        Cow::Owned(filled)
    }
}

/// The name in the `{name}` that opens `text`.
pub fn reference(text: &str) -> Option<&str> {
    let named = text.strip_prefix('{')?;
    let rest = named.trim_start_matches(is_name);
    (rest.len() < named.len() && rest.starts_with('}')).then(|| &named[..named.len() - rest.len()])
}

pub fn is_name(character: char) -> bool {
    character.is_alphanumeric() || "-_".contains(character)
}

/// The character that an attribute of AsciiDoc's own stands for.
pub fn built_in(name: &str) -> Option<&'static str> {
    Some(match name {
        "blank" | "empty" | "zwsp" | "wj" => "",
        "sp" | "nbsp" => " ",
        "amp" => "&",
        "apos" | "lsquo" | "rsquo" => "'",
        "quot" | "ldquo" | "rdquo" => "\"",
        "asterisk" => "*",
        "backslash" => "\\",
        "backtick" => "`",
        "brvbar" => "¦",
        "caret" => "^",
        "cpp" | "cxx" => "C++",
        "deg" => "°",
        "endsb" => "]",
        "gt" => ">",
        "lt" => "<",
        "plus" => "+",
        "pp" => "++",
        "startsb" => "[",
        "tilde" => "~",
        "two-colons" => "::",
        "two-semicolons" => ";;",
        "vbar" => "|",
        _ => return None,
    })
}

/// What stands between the brackets of a block's or a macro's attribute list.
#[derive(Default)]
pub struct AttributeList(pub String);

impl AttributeList {
    fn entries(&self) -> impl Iterator<Item = &str> {
        let mut in_quotes = false;
        let entries = self.0.split(move |each| {
            in_quotes ^= each == '"';
            each == ',' && !in_quotes
        });
        entries.map(str::trim)
    }

    /// The value that has no name and stands at `index`.
    pub fn positional(&self, index: usize) -> &str {
        let entry = self.entries().nth(index).filter(|it| !it.contains('='));
        entry.unwrap_or_default().trim_matches('"')
    }

    /// Such as `source` or `NOTE`, without the id, roles and options that may follow it.
    pub fn style(&self) -> &str {
        self.positional(0)
            .split(['#', '.', '%'])
            .next()
            .unwrap_or("")
    }

    pub fn named(&self, name: &str) -> Option<&str> {
        let mut pairs = self.entries().filter_map(|entry| entry.split_once('='));
        let (_, value) = pairs.find(|(key, _)| key.trim() == name)?;
        Some(value.trim().trim_matches(['"', '\'']))
    }

    /// Such as `deprecated` in `[.deprecated]` and in `[role=deprecated]`.
    pub fn roles(&self) -> impl Iterator<Item = &str> {
        let short = self.entries().filter(|it| !it.contains(['=', ' ']));
        let short = short.flat_map(|it| it.split('.').skip(1));
        let short = short.filter_map(|it| it.split(['#', '%']).next());
        short.chain(self.named("role").unwrap_or_default().split_whitespace())
    }

    pub fn has_option(&self, option: &str) -> bool {
        let named = self.named("options").or(self.named("opts"));
        let short = self.entries().flat_map(|it| it.split('%').skip(1));
        (named.unwrap_or_default().split(',').chain(short))
            .any(|each| each.trim().split(['#', '.']).next() == Some(option))
    }

    /// Takes in a further list for the same block. The one that names a style goes first.
    pub fn add(&mut self, list: &str) {
        if self.0.is_empty() {
            self.0 = list.to_owned();
        } else if self.0.len() < 1000 && self.style().is_empty() {
            self.0 = format!("{list},,{}", self.0);
        } else {
            self.0.extend([",,", list]);
        }
    }
}
