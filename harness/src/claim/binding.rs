//! What binding finds: where each claim is or why it is stale, and the text left over.

use std::ops::Range;

use indexmap::IndexMap;

use super::Claim;
use crate::error::Problem;

#[derive(Clone, Debug, Default)]
pub struct Binding {
    /// By document, then by claims file, then as written.
    pub claims: Vec<Placed>,
    pub unclaimed: Vec<Unclaimed>,
    pub warnings: Vec<Problem>,
    pub gone: Vec<Gone>,
}

/// An entry that verified nothing, and of whose text nothing is left in its document.
#[derive(Clone, Debug)]
pub struct Gone {
    pub file: String,
    /// `claims` or `prose`.
    pub list: &'static str,
    pub index: usize,
    pub text: String,
}

/// A claim, and what its document says of it today.
#[derive(Clone, Debug)]
pub struct Placed {
    pub claim: Claim,
    pub state: State,
}

#[derive(Clone, Debug)]
pub enum State {
    Found(Found),
    /// Fails the gate.
    Stale(Stale),
    /// Stale, but `not-inspected`: nothing was verified, so it is only among the warnings.
    Lapsed(Stale),
}

#[derive(Clone, Debug)]
pub struct Found {
    /// Of the first occurrence, in the document.
    pub line: usize,
    /// As the document has it, normalised. A digest's text is here too.
    pub text: String,
    /// Bytes of the document's source.
    pub spans: Vec<Range<usize>>,
    /// One for each occurrence or table row; never empty. Two may have the same variables.
    pub cases: Vec<Case>,
}

/// One run that the document asks for.
#[derive(Clone, Debug)]
pub struct Case {
    pub line: usize,
    /// Values and mapped cells by their full names, such as `CLAIM_KEEP`.
    pub values: IndexMap<String, String>,
    /// For `block` and `example`, the code block's place in `Document::code`.
    pub code_block: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Stale {
    pub reason: String,
    pub help: Option<String>,
    /// What the claim looks for, normalised.
    pub wanted: String,
    /// Where the document comes closest, if anywhere.
    pub line: Option<usize>,
    pub nearest: Option<Nearest>,
    /// The edits that would bind the claim again. Empty where only a person can say.
    pub mends: Vec<Mend>,
}

/// A new value for one of a claim's keys.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mend {
    /// The keys that lead to it from the claim.
    pub keys: Vec<String>,
    pub value: String,
}

/// The text that a stale claim most likely became.
#[derive(Clone, Debug)]
pub struct Nearest {
    pub text: String,
    pub line: usize,
    pub span: Range<usize>,
}

/// Words that have to be accounted for and are not.
#[derive(Clone, Debug)]
pub struct Unclaimed {
    pub doc: String,
    pub line: usize,
    pub text: String,
    pub span: Range<usize>,
    pub rule: Rule,
    /// Whether it reads as a promise. Of a table's row, a short cell such as "yes" does not.
    pub promise: bool,
}

/// Why text has to be accounted for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rule {
    /// It is in a strict document.
    Strict,
    /// It shares a paragraph, list or table with the claim of this id.
    Beside(String),
    /// It reads as a promise.
    Promise,
    /// One of the above, and the nearest text of the stale claim of this id.
    Reworded(String),
}
