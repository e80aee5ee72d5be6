//! Binds claims to the text of their documents.

mod account;
mod bind;
mod binding;
mod cover;
mod file;
mod locate;
mod model;
mod nearest;
mod pattern;
mod search;
mod stale;
mod successor;
#[cfg(test)]
mod tests;
mod validate;
mod words;

use std::path::{Component, Path, PathBuf};

pub use bind::{bind, bind_missing};
pub use binding::{
    Binding, Case, Found, Gone, Mend, Nearest, Placed, Rule, Stale, State, Unclaimed,
};
pub use file::ClaimsYaml;
pub use locate::{count, locate};
pub use model::{
    Backing, Claim, ClaimsFile, Digest, Example, Kind, Known, Prose, Quote, Rows, Table, Target,
};
pub use pattern::Pattern;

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
