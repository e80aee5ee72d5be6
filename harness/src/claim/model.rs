//! A claim: the one thing it points at in a document, and the one thing that backs it.

use std::fmt;
use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Pattern;
use super::pattern::code_at;
use crate::digest::sha256;
use crate::doc::{Block, Document};
use crate::step::Exit;

/// One file under `claims/`, validated.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClaimsFile {
    /// Relative to the project.
    pub path: String,
    /// A path, or the name of a command document.
    pub doc: String,
    pub doc_line: usize,
    pub claims: Vec<Claim>,
    pub prose: Vec<Prose>,
}

/// Text that somebody read and found to promise nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prose {
    pub quote: Quote,
    /// The id of the claim that it was read beside. It covers its text beside no other.
    pub beside: Option<String>,
    /// Its place in a numbered list, counted from 1.
    pub item: Option<usize>,
    pub line: usize,
    /// The place in its file's list.
    pub index: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    pub id: String,
    pub doc: String,
    /// The claims file, relative to the project.
    pub file: String,
    /// The line in `file`.
    pub line: usize,
    /// The place in `file`'s list of claims.
    pub index: usize,
    pub kind: Kind,
    pub target: Target,
    /// The heading, normalised, that the target must stand under.
    pub under: Option<String>,
    /// How often the target must be found.
    pub occurs: usize,
    pub backing: Backing,
    /// Only beside a backing that can fail.
    pub known: Option<Known>,
    /// The flags and cells whose controls are waived, each with its reason.
    pub indifferent: indexmap::IndexMap<String, String>,
}

/// Whether the text promises something, or says that a boundary does not exist.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    #[default]
    Promise,
    /// A boundary that does not exist; the canary shows it being crossed.
    Absent,
}

/// What a claim points at.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Quote(Quote),
    Table(Table),
    /// The console block whose first command is this, or a block with a runner that starts so.
    Example(String),
    /// The code block that starts with these words.
    Block(String),
}

/// A run of words within one paragraph, list item or table cell, or all the cells of a row.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Quote {
    Text(Pattern),
    Digest(Digest),
}

/// Stands in for text that may not be copied. `docanary extract --digest TEXT` prints one.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Digest {
    /// How many words the normalised text has, counted between spaces.
    #[schemars(range(min = 1))]
    pub words: usize,
    /// The SHA-256 of the normalised text, in hexadecimal.
    pub sha256: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Table {
    /// Each value's name, and the normalised header of its column.
    pub columns: Vec<(String, String)>,
    pub rows: Rows,
}

/// The rows that a table claim answers for. The text of any of its cells names a row.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Rows {
    Only(Vec<String>),
    AllExcept(Vec<String>),
}

/// What stands behind a claim.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Backing {
    Canaries(Vec<String>),
    /// The target, a console block, is the canary.
    Example(Example),
    /// Names of cases in a JUnit file.
    Tests(Vec<String>),
    NotRun(String),
    NotInspected(String),
}

/// How a console block is run. Each field means what it does in a canary.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Example {
    /// How the last command has to end. Default: with 0.
    pub exit: Option<Exit>,
    pub fixture: Option<String>,
    pub needs: Vec<String>,
    pub subjects: Option<Vec<String>>,
    pub uncontrolled: Option<String>,
}

/// A divergence that is admitted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Known {
    pub reason: String,
    /// The name of the only step at which it may fail.
    pub fails_at: Option<String>,
}

impl Target {
    /// What is looked for, in one line.
    pub fn wanted(&self) -> String {
        match self {
            Self::Quote(quote) => quote.to_string(),
            Self::Table(table) => table.headers().collect::<Vec<_>>().join(" | "),
            Self::Example(words) | Self::Block(words) => words.clone(),
        }
    }

    /// The variables in which what it reads from the document reaches canaries.
    pub fn variables(&self) -> Vec<String> {
        let names = match self {
            Self::Quote(Quote::Text(pattern)) => pattern.names(),
            Self::Table(table) => table.columns.iter().map(|(name, _)| &**name).collect(),
            Self::Block(_) => vec!["block"],
            Self::Quote(Quote::Digest(_)) | Self::Example(_) => Vec::new(),
        };
        names.into_iter().map(super::variable).collect()
    }
}

impl Quote {
    /// The text as it reads in `document`, whose link labels decide what a bracket means.
    pub(super) fn text_in(&self, document: &Document) -> String {
        match self {
            Self::Text(pattern) => pattern.read_in(document).to_string(),
            Self::Digest(_) => self.to_string(),
        }
    }

    /// The digest of its text in `document`, by which both kinds of quote are looked up.
    pub(super) fn digest(&self, document: &Document) -> Digest {
        match self {
            Self::Text(_) => Digest::of(&self.text_in(document)),
            Self::Digest(digest) => digest.clone(),
        }
    }

    /// Whether a match at `range` of `block` has only a part of a code span.
    pub(super) fn cuts_code(&self, block: &Block, range: &Range<usize>) -> bool {
        let is_inside = |at: usize| code_at(&block.styles, at).is_some_and(|code| code.start < at);
        is_inside(range.start)
            || is_inside(range.end)
            || matches!(self, Self::Text(it) if it.takes_code_for_stop(block, range.end))
    }
}

impl fmt::Display for Quote {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(pattern) => pattern.fmt(out),
            Self::Digest(Digest { words, sha256 }) => {
                write!(out, "{words} words with the digest {sha256:.12}")
            }
        }
    }
}

impl Digest {
    pub fn of(normalised: &str) -> Self {
        Self {
            words: normalised.split(' ').count(),
            sha256: sha256(normalised),
        }
    }
}

impl Table {
    pub fn headers(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|(_, header)| &**header)
    }
}

impl Backing {
    /// Whether something runs for the claim, as opposed to a declared gap.
    pub fn is_bound(&self) -> bool {
        !matches!(self, Self::NotRun(_) | Self::NotInspected(_))
    }
}
