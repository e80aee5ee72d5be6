//! One expectation of a step, beside what was seen.

use std::fmt::{self, Display};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How many characters of a text a check quotes.
const QUOTED: usize = 240;
/// How many items of a list a check names.
const LISTED: usize = 12;

/// One expectation, beside what was seen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Check {
    /// What was looked at, such as `stdout` or `commits in main`.
    pub what: String,
    pub expected: Value,
    pub observed: Value,
    pub ok: bool,
}

impl Check {
    pub fn new(
        what: impl Display,
        expected: impl Into<Value>,
        observed: impl Into<Value>,
        ok: bool,
    ) -> Self {
        Self {
            what: what.to_string(),
            expected: expected.into(),
            observed: observed.into(),
            ok,
        }
    }

    pub fn failed(what: impl Display, expected: impl Into<Value>, seen: impl Into<Value>) -> Self {
        Self::new(what, expected, seen, false)
    }

    pub fn equal<T: Into<Value> + PartialEq>(what: impl Display, expected: T, observed: T) -> Self {
        let ok = expected == observed;
        Self::new(what, expected, observed, ok)
    }

    /// Whether this failed because a command could not be run at all.
    pub fn could_not_run(&self) -> bool {
        !self.ok && matches!(self.observed, Value::CannotRun | Value::NotFound)
    }
}

impl Display for Check {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (what, expected, observed) = (&self.what, &self.expected, &self.observed);
        write!(out, "{what}: expected {expected}, observed {observed}")
    }
}

// What a check expected or observed. In JSON it is the one string that `Display` gives, and
// reading a receipt is the only place where that string is taken apart.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(from = "Shown", into = "Shown")]
#[schemars(inline)]
pub enum Value {
    /// Exactly this text.
    Text(Quotation),
    Has(Quotation),
    Lacks(Quotation),
    /// Exit code 126.
    CannotRun,
    /// Exit code 127.
    NotFound,
    /// A description for people, from which no verdict is drawn.
    Words(String),
}

impl Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => write!(out, "{text}"),
            Self::Has(text) => write!(out, "has {text}"),
            Self::Lacks(text) => write!(out, "lacks {text}"),
            Self::CannotRun => out.write_str("126 (cannot be run)"),
            Self::NotFound => out.write_str("127 (command not found)"),
            Self::Words(words) => out.write_str(words),
        }
    }
}

// A value as the receipt's JSON has it.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
struct Shown(String);

impl From<Value> for Shown {
    fn from(value: Value) -> Self {
        Self(value.to_string())
    }
}

impl From<Shown> for Value {
    fn from(Shown(shown): Shown) -> Self {
        let quoted = Quotation::within(&shown).into_iter();
        let texts =
            quoted.flat_map(|it| [Self::Text, Self::Has, Self::Lacks].map(|of| of(it.clone())));
        let mut candidates = texts.chain([Self::CannotRun, Self::NotFound]);
        let found = candidates.find(|value| value.to_string() == shown);
        found.unwrap_or(Self::Words(shown))
    }
}

impl From<String> for Value {
    fn from(words: String) -> Self {
        Self::Words(words)
    }
}

impl From<&str> for Value {
    fn from(words: &str) -> Self {
        Self::Words(words.to_owned())
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::Words(count.to_string())
    }
}

impl From<Quotation> for Value {
    fn from(text: Quotation) -> Self {
        Self::Text(text)
    }
}

/// The start of some text. It is displayed on one line, in quotes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quotation {
    pub text: String,
    /// Whether the text went on.
    pub is_cut: bool,
}

impl Quotation {
    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        let bytes = bytes.as_ref();
        let start = String::from_utf8_lossy(&bytes[..bytes.len().min(4 * QUOTED + 4)]);
        let text: String = start.chars().take(QUOTED).collect();
        let is_cut = text.len() < start.len();
        Self { text, is_cut }
    }

    /// The first quotation in `shown`, with its escapes undone.
    fn within(shown: &str) -> Option<Self> {
        let (mut rest, mut text) = (shown.split_once('"')?.1.chars(), String::new());
        loop {
            text.push(match rest.next()? {
                '"' => break,
                '\\' => match rest.next()? {
                    'n' => '\n',
                    'r' => '\r',
                    't' => '\t',
                    '0' => '\0',
                    'u' => {
                        let digits = rest.by_ref().skip(1).take_while(|&digit| digit != '}');
                        char::from_u32(u32::from_str_radix(&String::from_iter(digits), 16).ok()?)?
                    }
                    other => other,
                },
                other => other,
            });
        }
        let is_cut = rest.next().is_some();
        Some(Self { text, is_cut })
    }
}

impl Display for Quotation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:?}{}", self.text, if self.is_cut { "…" } else { "" })
    }
}

/// The first items of a list, and how many more there are.
pub fn list<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    let items = Vec::from_iter(items);
    let shown = Vec::from_iter(items.iter().take(LISTED).map(AsRef::as_ref));
    match items.len() - shown.len() {
        0 => format!("[{}]", shown.join(", ")),
        more => format!("[{}, and {more} more]", shown.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_comes_back_from_json_as_it_was() {
        let long = "\u{301}é".repeat(QUOTED);
        let texts = ["", "a\n\"b\"\\n", "\0\r\t\u{1b}'\u{200b}…", &long].map(Quotation::of);
        let kinds = [Value::Text, Value::Has, Value::Lacks];
        let quoted = kinds.into_iter().flat_map(|kind| texts.clone().map(kind));
        let others = [Value::CannotRun, Value::NotFound, "matches /\"a\"/".into()];
        for value in quoted.chain(others) {
            let json = serde_json::to_value(&value).unwrap();
            assert_eq!(json, value.to_string());
            assert_eq!(serde_json::from_value::<Value>(json).unwrap(), value);
        }
    }
}
