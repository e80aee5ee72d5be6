//! Binds claims to the text of their documents.

mod binding;
mod model;

pub use binding::{Binding, Case, Found, Nearest, Placed, Rule, Stale, State, Unclaimed};
pub use model::{
    Backing, Claim, ClaimsFile, Digest, Example, Kind, Known, Pattern, Prose, Quote, Rows, Table,
    Target,
};

use crate::doc::{Document, Format};
use crate::error::Result;
use crate::yaml::Source;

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

impl ClaimsFile {
    /// `format_of` says how the document of a name is read, since text is normalised alike.
    pub fn parse(source: &Source, _format_of: impl Fn(&str) -> Format) -> Result<Self> {
        Err(source.problem(&[], "claims cannot be read yet"))
    }
}

/// Every occurrence of each claim's target, whatever its `occurs` and `under` say.
pub fn locate(claims: &[&Claim], _document: &Document) -> Vec<Option<Found>> {
    vec![None; claims.len()]
}

/// The variable in which the value of this name reaches a canary.
pub fn variable(name: &str) -> String {
    format!("CLAIM_{}", name.to_ascii_uppercase().replace('-', "_"))
}
