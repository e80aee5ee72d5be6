//! docanary binds what a project's documents promise to canaries that run the real program.
//!
//! The library's API is [`testing`]: the sandbox, fixtures and git facts for a `#[test]`.
//! Hidden modules serve our own binary, tests and fuzz targets, and may change in any release.
//!
//! Without the default features, `cli` and `serve`, the crate is that API alone.

// The lower modules also hold what only the program uses.
#![cfg_attr(
    not(all(feature = "cli", feature = "serve")),
    allow(dead_code, unused_imports)
)]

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

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod extract;

#[doc(hidden)]
pub mod receipt;

mod sandbox;

mod step;

#[doc(hidden)]
pub mod canary;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod claim;

#[cfg(feature = "cli")]
mod project;

mod attempt;

#[cfg(feature = "cli")]
mod scan;

#[cfg(feature = "cli")]
mod run;

#[cfg(feature = "cli")]
mod report;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
