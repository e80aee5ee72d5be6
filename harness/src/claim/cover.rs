//! Which of a document's text is accounted for, and what is left.

use std::ops::Range;

use super::words::{is_denial, is_sign, trim};
use crate::doc::Document;
use crate::extract::Part;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mark {
    Open,
    /// By an entry of a word or two, such as a table's cell. It turns up by chance in other
    /// sentences, and should not cut them into pieces.
    Brief,
    Taken,
}

/// A mark for each byte of each block.
pub struct Cover<'a> {
    document: &'a Document,
    marks: Vec<Vec<Mark>>,
}

impl<'a> Cover<'a> {
    pub fn new(document: &'a Document) -> Self {
        let blocks = document.blocks.iter();
        let marks = blocks.map(|b| vec![Mark::Open; b.text.len()]).collect();
        Self { document, marks }
    }

    pub fn take(&mut self, part: &Part) {
        self.marks[part.block][part.range.clone()].fill(Mark::Taken);
    }

    /// Covers the parts of one match that nothing verifies: `prose`, or a claim that declares a gap.
    pub fn excuse_all(&mut self, parts: &[Part]) {
        match parts {
            [part] => self.excuse(part),
            cells => cells.iter().for_each(|cell| self.take(cell)),
        }
    }

    fn excuse(&mut self, part: &Part) {
        if part.text(self.document).split(' ').nth(2).is_some() {
            return self.take(part);
        }
        for mark in &mut self.marks[part.block][part.range.clone()] {
            *mark = Mark::Brief.max(*mark);
        }
    }

    /// Whether all of `part` is covered by more than a word or two.
    pub fn is_taken(&self, part: &Part) -> bool {
        let marks = &self.marks[part.block][part.range.clone()];
        marks.iter().all(|mark| *mark == Mark::Taken)
    }

    /// The stretches of `part` that still have a word that nothing accounts for, or a sign
    /// that changes the word it touches, as in `-5`, `50%`, `.env` and `dir/*`.
    pub fn left_in(&self, part: &Part) -> Vec<Part> {
        let (text, marks) = (
            &self.document.blocks[part.block].text,
            &self.marks[part.block],
        );
        let is_open = |range: &Range<usize>| {
            let mut chars = text[range.clone()].char_indices();
            chars.any(|(at, c)| {
                let (at, next) = (range.start + at, range.start + at + c.len_utf8());
                let trails = at > 0 && marks[at - 1] == Mark::Taken;
                let leads = marks.get(next) == Some(&Mark::Taken);
                let changes = match (trails, leads) {
                    (false, true) => is_sign(c) || "-.!".contains(c),
                    (true, false) => is_sign(c),
                    _ => false,
                };
                marks[at] == Mark::Open && (c.is_alphanumeric() || is_denial(c) || changes)
            })
        };
        let mut left = Vec::new();
        let mut start = part.range.start;
        for stretch in marks[part.range.clone()].split(|mark| *mark == Mark::Taken) {
            let range = start..start + stretch.len();
            start = range.end + 1;
            if !range.is_empty() && is_open(&range) {
                let (block, range) = (part.block, trim(text, range));
                left.push(Part { block, range });
            }
        }
        left
    }
}
