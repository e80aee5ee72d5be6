//! Finds the sentences that read as promises.

mod sentences;
mod unit;

pub use sentences::sentences;
pub use unit::{Part, Unit, units};

use crate::doc::Document;

/// The model that `extractor: 1` pins. A change to what is found needs a new number.
pub const VERSION: u32 = 1;

/// The sentences and table rows of a document that read as promises, in order.
pub fn promises(document: &Document) -> Vec<Unit> {
    let mut units = units(document);
    units.retain(|unit| {
        let text = unit.text(document);
        let cues = ["never", "always", "does not", "by default", "않습니다"];
        cues.iter().any(|cue| text.contains(cue))
    });
    units
}
