//! Which footnotes each paragraph, list or table refers to.

use std::collections::HashMap;
use std::ops::Range;

use crate::doc::Block;

/// A label as it is compared: in lower case, with its white space folded.
pub fn label_key(label: &str) -> String {
    let words: Vec<_> = label.split_whitespace().collect();
    words.join(" ").to_lowercase()
}

/// The references to footnotes and their definitions, as indices of blocks.
#[derive(Default)]
pub struct Footnotes {
    references: Vec<(usize, String)>,
    definitions: HashMap<String, Range<usize>>,
    open: Vec<(String, usize)>,
}

impl Footnotes {
    pub fn refer(&mut self, label: &str, block: usize) {
        self.references.push((block, label_key(label)));
    }

    pub fn open(&mut self, label: &str, first: usize) {
        self.open.push((label_key(label), first));
    }

    /// Ends the open definition. Of two with one label, the first counts.
    pub fn close(&mut self, end: usize) {
        if let Some((label, first)) = self.open.pop().filter(|(_, first)| *first < end) {
            self.definitions.entry(label).or_insert(first..end);
        }
    }

    /// For each group of blocks that refers to any, the blocks of each of its footnotes.
    pub fn by_group(self, blocks: &[Block]) -> HashMap<usize, Vec<Range<usize>>> {
        let mut by_group = HashMap::<_, Vec<_>>::new();
        for (block, label) in &self.references {
            if let Some((block, note)) = blocks.get(*block).zip(self.definitions.get(label)) {
                by_group.entry(block.group).or_default().push(note.clone());
            }
        }
        by_group
    }
}
