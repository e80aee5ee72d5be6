//! docanary binds what a project's documents promise to canaries that run the real program.
//!
//! The library's API is [`testing`]: the sandbox, fixtures and git facts for a `#[test]`.
//! Hidden modules serve our own binary, tests and fuzz targets, and may change in any release.

pub mod testing;

// In the order in which data moves: a module uses only those above it.
#[doc(hidden)]
pub mod error;

mod ansi;

mod digest;

mod text;

#[doc(hidden)]
pub mod rules;

#[doc(hidden)]
pub mod yaml;

#[doc(hidden)]
pub mod shell;

#[doc(hidden)]
pub mod doc;

#[doc(hidden)]
pub mod extract;

#[doc(hidden)]
pub mod receipt;

mod sandbox;

mod step;

#[doc(hidden)]
pub mod canary;

#[doc(hidden)]
pub mod claim;

mod project;

mod attempt;

mod run;

mod report;

#[doc(hidden)]
pub mod cli;
