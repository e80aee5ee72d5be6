//! Binds claims to the text of their documents.

mod account;
mod alike;
mod bind;
mod binding;
mod caveat;
mod code;
mod context;
mod cover;
mod earlier;
mod file;
mod indifferent;
mod locate;
mod model;
mod nearest;
mod neighbours;
mod outcome;
mod pattern;
mod pinned;
mod prose;
mod rows;
mod search;
mod stale;
mod standing;
mod successor;
mod tables;
#[cfg(test)]
mod tests;
mod validate;
mod words;

use std::path::{Component, Path, PathBuf};

pub use alike::likeness;
pub use bind::bind;
pub use binding::{
    Binding, Case, Draft, Found, Gone, Mend, Nearest, Placed, Rule, Stale, State, Unclaimed,
};
pub use caveat::negations;
pub use file::ClaimsYaml;
pub use indifferent::named_flags;
pub use locate::{count, count_targets, locate};
pub use model::{
    Backing, Claim, ClaimsFile, Digest, Example, Kind, Known, Prose, Quote, Rows, Table, Target,
};
pub use outcome::bind_missing;
pub use pattern::Pattern;
pub use stale::place_in;

use crate::doc::Document;
use crate::extract::{Extractor, Unit};
use crate::rules::Rules;

/// How a document is bound, and what is asked of it.
#[derive(Clone, Copy)]
pub struct Policy<'a> {
    pub rules: Rules,
    pub accounting: Accounting,
    /// Cuts the document into sentences.
    pub extractor: Extractor,
    /// The units of the document that read as promises.
    pub promises: &'a [Unit],
    /// Whether to ask also for what is only worth recording: console blocks and tables' headers.
    pub is_recording: bool,
    /// The versions of the document before this one, by their place from the newest, which is 0.
    pub earlier: &'a dyn Fn(usize) -> Option<Document>,
}

impl Policy<'_> {
    /// Matches the claims, and asks for no other text.
    pub fn matching(rules: Rules) -> Self {
        Self {
            rules,
            accounting: Accounting::Off,
            extractor: Extractor::default_for(rules),
            promises: &[],
            is_recording: false,
            earlier: &|_| None,
        }
    }
}

/// Which of a document's text has to be accounted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Accounting {
    /// None of it.
    Off,
    /// What stands beside a bound claim or reads as a promise.
    Promises,
    /// All but its headings.
    Strict,
}

/// The variable in which the value of this name reaches a canary.
pub fn variable(name: &str) -> String {
    format!("CLAIM_{}", name.to_ascii_uppercase().replace('-', "_"))
}

/// The one spelling of a document's path: `./docs//a.md` is `docs/a.md`.
pub fn doc_name(written: &str) -> String {
    let parts = Path::new(written.trim()).components();
    let path: PathBuf = parts.filter(|part| *part != Component::CurDir).collect();
    path.to_string_lossy().into_owned()
}
