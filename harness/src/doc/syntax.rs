//! The interface between a format's folder and the rest of `doc`.

use std::collections::HashSet;

use super::builder::{Builder, label_key};
use super::excerpt::Excerpt;
use crate::error::Result;

pub struct Syntax {
    /// Adds the blocks of a document, given its name for errors.
    pub read: fn(&str, &Excerpt, &mut Builder) -> Result<Definitions>,
    /// Adds a claim's text, given its document's definitions if that is at hand.
    pub read_claim: fn(&Excerpt, Option<&Definitions>, &mut Builder),
    /// Ways to write normalised text in a claim, the plainest first. The last always reads back.
    pub spellings: fn(&str) -> Vec<String>,
}

/// The names that a document defines and that a claim may use too, such as the labels of links.
#[derive(Clone, Debug, Default)]
pub struct Definitions(pub HashSet<String>);

impl Definitions {
    pub fn has(&self, label: &str) -> bool {
        !self.0.is_empty() && self.0.contains(&label_key(label))
    }
}

/// `text` with a backslash before each of `marks`.
pub fn backslashed(text: &str, marks: &str) -> String {
    let each = |c| [marks.contains(c).then_some('\\'), Some(c)];
    text.chars().flat_map(each).flatten().collect()
}
