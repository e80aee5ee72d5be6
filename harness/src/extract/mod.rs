//! Finds the sentences that read as promises.

mod features;
mod grammar;
mod lexicon;
mod model;
mod sentences;
mod token;
mod unit;
mod wording;

pub use features::{Features, Names, describe};
pub use unit::{Part, Unit, units};

use std::ops::Range;

use crate::doc::{Block, Document};
use crate::rules::Rules;

/// A version of the extractor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extractor {
    V1,
}

impl Extractor {
    /// The one that a project uses unless it pins another.
    pub fn default_for(_: Rules) -> Self {
        Self::V1
    }

    /// The sentences of a block, as ranges of its text.
    pub fn sentences(self, block: &Block) -> Vec<Range<usize>> {
        sentences::sentences(block)
    }
}

/// The model that `extractor: 1` pins. A change to what is found needs a new number.
pub const VERSION: u32 = 1;

/// The sentences and table rows of a document that read as promises, in order.
///
/// No verdict depends on the sentences beside it, so rewording one cannot make a promise of another.
pub fn promises(document: &Document) -> Vec<Unit> {
    let mut promises = Vec::new();
    describe(document, |unit, features| {
        let is_usage = document.is_usage(unit.parts[0].block);
        promises.extend((!is_usage && model::is_promise(&features)).then_some(unit));
    });
    promises
}
