//! Binds claims to the text of their documents.

mod binding;
mod model;

pub use binding::{Binding, Case, Found, Nearest, Placed, Rule, Stale, State, Unclaimed};
pub use model::{
    Backing, Claim, ClaimsFile, Digest, Example, Kind, Known, Pattern, Prose, Quote, Rows, Table,
    Target,
};
