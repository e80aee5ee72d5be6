//! Turns canary and fixture YAML into validated steps.

mod files;
mod generate;
mod library;
mod model;
mod read;
mod reply;
mod step;
mod syntax;
mod variables;

pub use files::{Body, Entry};
pub use generate::{Case, ForAll, Generator};
pub use library::{Library, fixture_at};
pub use model::{Boundary, Canary, Commit, Context, Control, Fixture, Os, Place, is_program};
pub use reply::{Answer, Reply, RequestFilter, ToolCall};
pub use step::{Action, Exit, FileFacts, GitFacts, Matcher, Outputs, Scripts, Signal, Step};
pub use syntax::{CanaryFile, FixtureFile};
pub use variables::{Variables, expand, is_name};
