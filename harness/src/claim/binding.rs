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
    pub line: usize,
    /// `claims` or `prose`.
    pub list: &'static str,
    pub index: usize,
    pub text: String,
    /// The `beside` and `item` of a `prose` entry.
    pub beside: Option<String>,
    pub item: Option<usize>,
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
    /// The heading over the first occurrence, as an index in the document's blocks.
    pub section: Option<usize>,
    /// The names of the option whose description holds the first occurrence, as in a man page.
    pub option: Option<String>,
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
    /// For `table`, the row's cells as indices in `Document::blocks`.
    pub cells: Vec<usize>,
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
    /// Whether its target is nowhere in the document.
    pub is_absent: bool,
    /// The other document in which its text now stands.
    pub moved_to: Option<String>,
}

impl Stale {
    /// For a claim of whose text the document has nothing.
    pub(super) fn absent(claim: &Claim, reason: String) -> Self {
        Self {
            reason,
            help: None,
            wanted: claim.target.wanted(),
            line: None,
            nearest: None,
            mends: Vec::new(),
            is_absent: true,
            moved_to: None,
        }
    }

    /// Whether `accept` can bind the claim again.
    pub fn can_be_accepted(&self) -> bool {
        !self.mends.is_empty() || self.moved_to.is_some()
    }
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
    /// The sentence that it is a part of, if it is not a whole one.
    pub sentence: Option<String>,
}

/// Words that have to be accounted for and are not.
#[derive(Clone, Debug)]
pub struct Unclaimed {
    pub doc: String,
    pub line: usize,
    pub text: String,
    pub span: Range<usize>,
    pub rule: Rule,
    pub draft: Draft,
    /// The `prose` entry of which it is most likely the new wording.
    pub replaces: Option<Gone>,
}

/// How unclaimed text would be recorded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Draft {
    /// As a claim that is not inspected.
    Promise,
    /// As an `example` claim that is not inspected. The text is the block's first command.
    Example,
    /// As `prose`: once beside each of these claims or, with none, tied to no place.
    Prose(Vec<String>),
    /// As the `prose` entry of a row or a numbered item, and a claim for each promise in it.
    Pinned {
        /// With `...` for the values that canaries check.
        text: String,
        beside: String,
        item: Option<usize>,
        promises: Vec<String>,
    },
}

impl Unclaimed {
    /// The text as its entry would spell it.
    pub fn recorded_text(&self) -> &str {
        match &self.draft {
            Draft::Pinned { text, .. } => text,
            Draft::Promise | Draft::Example | Draft::Prose(_) => &self.text,
        }
    }

    /// Why it has to be accounted for, as a user is told.
    pub fn reason(&self) -> String {
        let reason = match &self.rule {
            Rule::Strict if self.draft == Draft::Example => {
                "it is a console block in a strict document".to_owned()
            }
            Rule::Strict => "it is in a strict document".to_owned(),
            Rule::Beside(id) => format!("it stands beside the claim `{id}`"),
            Rule::Row(id) => format!("the claim `{id}` depends on this row as a whole"),
            Rule::Item(id, number) => {
                format!("it is item {number} of a list on whose order the claim `{id}` depends")
            }
            Rule::Withdraws(id) => format!("it may withdraw the claim `{id}`"),
            Rule::Promise => "it reads as a promise".to_owned(),
            Rule::Reworded(id) => format!("it may be the new wording of `{id}`"),
        };
        match &self.replaces {
            None => reason,
            Some(old) if old.text != self.recorded_text() => {
                format!("{reason}, and was recorded as \"{}\"", old.text)
            }
            Some(Gone {
                item: Some(number), ..
            }) if matches!(self.rule, Rule::Item(_, now) if now != *number) => {
                format!("{reason}, and was recorded as item {number}")
            }
            Some(_) => format!("{reason}, and was recorded in another place"),
        }
    }
}

/// Why text has to be accounted for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rule {
    /// It is in a strict document.
    Strict,
    /// It shares a paragraph, list or table with the claim of this id.
    Beside(String),
    /// It is a row with a part of the claim of this id, or the headers over one.
    Row(String),
    /// It has this number in a list that the claim of this id is in or leads into.
    Item(String, usize),
    /// It may withdraw the claim of this id from outside its paragraph.
    Withdraws(String),
    /// It reads as a promise.
    Promise,
    /// One of the above, and the nearest text of the stale claim of this id.
    Reworded(String),
}

impl Rule {
    /// The bound claim that the text bears on. Only a person can say that it still holds.
    pub fn bears_on(&self) -> Option<&str> {
        match self {
            Self::Beside(id) | Self::Row(id) | Self::Item(id, _) | Self::Withdraws(id) => Some(id),
            Self::Strict | Self::Promise | Self::Reworded(_) => None,
        }
    }
}
