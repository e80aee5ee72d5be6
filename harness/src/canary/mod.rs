//! Turns canary and fixture files into validated canaries.

mod file;
mod fixture;
mod generate;
mod library;
mod model;

pub use file::{CanaryFile, ControlKeys, warn_of_needs};
pub use fixture::{Fixture, FixtureFile};
pub use generate::{Case, ForAll};
pub use library::{Library, fixture_at};
pub use model::{Boundary, Canary, Context, Control, Os, Requirement, is_program};
