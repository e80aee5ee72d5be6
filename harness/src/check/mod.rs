//! Compares a sandbox's state with what a step expects.

mod capture;
mod deadline;
mod exit;
mod file;
mod git;
mod repo;
mod snapshot;
mod text;

use std::fmt::Display;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::capture::Capture;
pub use self::deadline::Deadline;
pub use self::exit::{crashed, exit, exits};
pub use self::file::file;
pub use self::git::git;
pub use self::repo::Repo;
pub use self::snapshot::Snapshot;
pub use self::text::{text, watch};
use crate::canary::{Variables, expand};

/// How many characters of a text a check quotes.
const QUOTED: usize = 240;
/// How many items of a list a check names.
const LISTED: usize = 12;

/// One expectation, beside what was seen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Check {
    /// What was looked at, such as `stdout` or `commits in main`.
    pub what: String,
    pub expected: String,
    pub observed: String,
    pub ok: bool,
}

impl Check {
    pub fn new(
        what: impl Display,
        expected: impl Display,
        observed: impl Display,
        ok: bool,
    ) -> Self {
        Self {
            what: what.to_string(),
            expected: expected.to_string(),
            observed: observed.to_string(),
            ok,
        }
    }

    pub fn failed(what: impl Display, expected: impl Display, observed: impl Display) -> Self {
        Self::new(what, expected, observed, false)
    }

    pub fn equal<T: Display + PartialEq>(what: impl Display, expected: T, observed: T) -> Self {
        let ok = expected == observed;
        Self::new(what, expected, observed, ok)
    }

    /// `expected` is a number once its variables are expanded; anything else equals no count.
    pub fn count(what: impl Display, expected: &str, found: usize, variables: &Variables) -> Self {
        let expected = expand(expected, variables);
        let ok = expected.parse() == Ok(found);
        Self::new(what, expected, found, ok)
    }
}

/// The start of some text, on one line and in quotes.
pub fn quote(bytes: impl AsRef<[u8]>) -> String {
    let bytes = bytes.as_ref();
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(4 * QUOTED + 4)]);
    let shown: String = start.chars().take(QUOTED).collect();
    let cut = if shown.len() < start.len() { "…" } else { "" };
    format!("{shown:?}{cut}")
}

fn list<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<_> = items.into_iter().collect();
    let shown: Vec<_> = items.iter().take(LISTED).map(AsRef::as_ref).collect();
    match items.len() - shown.len() {
        0 => format!("[{}]", shown.join(", ")),
        more => format!("[{}, and {more} more]", shown.join(", ")),
    }
}

impl std::fmt::Display for Check {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (what, expected, observed) = (&self.what, &self.expected, &self.observed);
        write!(out, "{what}: expected {expected}, observed {observed}")
    }
}
