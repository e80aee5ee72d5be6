//! Shows events and receipts to people and to other programs, one file per format.

mod finding;
mod format;
mod inert;
mod overview;
pub mod terminal;
mod words;

pub use self::format::{Format, Target, render};
