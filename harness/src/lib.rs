//! docanary binds what a project's documents promise to canaries that run the real program.
//!
//! The library's API is [`testing`]: the sandbox, fixtures and git facts for a `#[test]`.
//! The other modules serve the binary and may change in any release.

pub mod testing;

// In the order in which data moves: a module uses only those above it.
#[doc(hidden)]
pub mod error;

mod digest;

mod text;

#[doc(hidden)]
pub mod yaml;

#[doc(hidden)]
pub mod doc;

#[doc(hidden)]
pub mod extract;

#[doc(hidden)]
pub mod claim;

#[doc(hidden)]
pub mod canary;

#[doc(hidden)]
pub mod sandbox;

#[doc(hidden)]
pub mod check;

#[doc(hidden)]
pub mod receipt;

#[doc(hidden)]
pub mod project;

#[doc(hidden)]
pub mod attempt;

#[doc(hidden)]
pub mod run;

#[doc(hidden)]
pub mod report;

#[doc(hidden)]
pub mod cli;
