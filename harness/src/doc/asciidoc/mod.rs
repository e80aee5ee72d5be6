//! AsciiDoc, as Asciidoctor reads it.
//!
//! A delimited block is cut out and read again as a document of its own.

mod attributes;
mod blocks;
mod inline;
mod lists;
mod macros;
mod markers;
mod source;
mod table;

use self::attributes::Attributes;
use super::builder::Builder;
use super::excerpt::Excerpt;
use super::syntax::{Definitions, Syntax};

pub const ASCIIDOC: Syntax = Syntax {
    read: |_, text, out| {
        Reader::new(out).blocks(text);
        Ok(Definitions::default())
    },
    read_claim: |text, _, out| Reader::new(out).inline(text),
    spellings: |text| {
        let as_number = |c: char| match c.is_ascii_punctuation() {
            true => format!("&#{};", u32::from(c)),
            false => c.into(),
        };
        let numbered = text.chars().map(as_number).collect();
        vec![text.to_owned(), format!("pass:[{text}]"), numbered]
    },
};

struct Reader<'a> {
    out: &'a mut Builder,
    attributes: Attributes,
    /// How many delimited blocks the reader is inside.
    depth: usize,
    /// The footnotes of the block that is being read, each after its label. They follow it.
    footnotes: Vec<(String, Excerpt)>,
}

impl<'a> Reader<'a> {
    fn new(out: &'a mut Builder) -> Self {
        Self {
            out,
            attributes: Attributes::default(),
            depth: 0,
            footnotes: Vec::new(),
        }
    }

    /// Reads the blocks that lie inside another.
    fn nested(&mut self, text: &Excerpt) {
        if !text.text.trim().is_empty() && self.out.may_nest(self.depth, text.whole_span().start) {
            self.depth += 1;
            self.blocks(text);
            self.depth -= 1;
        }
    }

    /// Reads `text` as the words of one block.
    fn paragraph(&mut self, text: &Excerpt) {
        self.inline(text);
        self.out.separate(text.whole_span().end);
    }

    fn add_footnotes(&mut self) {
        if self.out.in_table() {
            return;
        }
        for (label, words) in std::mem::take(&mut self.footnotes) {
            self.out.footnotes.open(&label, self.out.blocks.len());
            self.paragraph(&words);
            self.out.footnotes.close(self.out.blocks.len());
        }
    }
}
