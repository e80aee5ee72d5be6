//! Turns canary and fixture files into validated canaries.

mod file;
mod fixture;
mod generate;
mod library;
mod model;

pub use file::CanaryFile;
pub use fixture::{Fixture, FixtureFile};
pub use generate::{Case, ForAll};
pub use library::{Library, fixture_at};
pub use model::{Boundary, Canary, Context, Control, Os, is_program};
