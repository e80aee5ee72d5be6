//! Turns canary and fixture YAML into validated steps.

mod files;
mod library;
mod model;

pub use files::{Body, Entry};
pub use library::Library;
pub use model::{Boundary, Canary, Commit, Control, Fixture, Os, Place, Variables};
