//! Finds the sentences that read as promises.

mod defaults;
mod features;
mod grammar;
mod language;
mod lexicon;
mod model;
mod sentences;
mod token;
mod unit;
mod unspaced;
mod wording;

pub use defaults::headings_with_defaults;
pub use features::{Features, Names, describe};
pub use unit::{Part, Unit, units};

use std::ops::Range;

use crate::doc::{Block, Document};
use crate::error::Problem;
use crate::rules::Rules;

/// A version of the extractor. Projects pin one so that an upgrade cannot turn them red, so a
/// change to what is found needs a new version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extractor {
    V1 = 1,
    V2 = 2,
}

impl Extractor {
    pub const ALL: [Self; 2] = [Self::V1, Self::V2];
    /// What `init` pins, and what is used where there is no project.
    pub const NEWEST: Self = Self::V2;

    /// The one that a project uses unless it pins another.
    pub fn default_for(rules: Rules) -> Self {
        match rules.defaults_to_extractor_2() {
            true => Self::V2,
            false => Self::V1,
        }
    }

    /// The number that `docanary.yaml` gives for it.
    pub fn version(self) -> u32 {
        self as u32
    }

    /// The sentences of a block, as ranges of its text.
    pub fn sentences(self, block: &Block) -> Vec<Range<usize>> {
        let spaced = sentences::sentences(block);
        match self.reads_unspaced() {
            true => sentences::cut_at_ideographic_stops(block, spaced),
            false => spaced,
        }
    }

    /// The sentences and table rows of a document that read as promises, in order.
    ///
    /// No verdict depends on the sentences beside it, so rewording one cannot make a promise of
    /// another.
    pub fn promises(self, document: &Document) -> Vec<Unit> {
        let mut promises = Vec::new();
        describe(document, self, |unit, features| {
            let is_usage = document.is_usage(unit.parts[0].block);
            promises.extend((!is_usage && model::is_promise(&features, self)).then_some(unit));
        });
        promises
    }

    /// The warning for a document that is mostly in a language which this model lacks.
    pub fn language_warning(self, document: &Document) -> Option<Problem> {
        let language = language::unread(document, self)?;
        let message = format!(
            "extractor {} does not know this language ({language}), so it misses the promises here",
            self.version()
        );
        let help = "in `docs`, say `strict: true` to guard all of its text, or `accounting: false`";
        Some(Problem::new(message).in_file(&document.name).help(help))
    }

    /// Whether it knows Chinese and Japanese, which put no spaces between words or sentences.
    fn reads_unspaced(self) -> bool {
        self >= Self::V2
    }

    /// Whether it tells the language of each sentence, and not of each paragraph.
    fn tells_language_by_sentence(self) -> bool {
        self >= Self::V2
    }

    /// Whether the description in an option list is read as one under an option's heading.
    fn reads_option_lists(self) -> bool {
        self >= Self::V2
    }

    /// Whether a plain promise is judged as if no code block followed it.
    fn keeps_plain_promises(self) -> bool {
        self >= Self::V2
    }
}
