//! Shows events and receipts to people and to other programs, one file per format.

mod badge;
mod code;
pub mod comment;
mod evidence;
mod finding;
mod format;
mod gfm;
mod github;
mod html;
mod in_toto;
pub mod inert;
mod junit;
mod markdown;
mod overview;
mod sarif;
pub mod status_block;
pub mod terminal;
#[cfg(test)]
mod tests;
mod words;

pub use self::format::{Format, Target, render};
