//! Which footnotes each paragraph, list or table refers to.

use std::collections::HashMap;
use std::ops::Range;

use super::Block;
use super::dialect::Labels;

/// Gathered while a document is read. Positions are indices of blocks.
#[derive(Default)]
pub struct Footnotes {
    references: Vec<(usize, String)>,
    definitions: HashMap<String, Range<usize>>,
    open: Vec<(String, usize)>,
}

impl Footnotes {
    pub fn refer(&mut self, label: &str, block: usize) {
        self.references.push((block, Labels::key(label)));
    }

    pub fn open(&mut self, label: &str, first: usize) {
        self.open.push((Labels::key(label), first));
    }

    /// Of two definitions with one label, readers see the first.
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
