//! Assembles blocks into sections, lists and tables, whichever syntax they were written in.

mod containers;
mod footnotes;
mod inline;
mod labels;
mod notices;
mod table;

use std::mem;

pub use self::containers::Container;
use self::containers::OpenContainer;
use self::footnotes::Footnotes;
pub use self::footnotes::label_key;
use self::inline::Inline;
use self::table::OpenTable;
use super::excerpt::{Excerpt, Origins};
use super::{Block, CodeBlock, Entry, Kind, Label, NumberedList, Style, Table};
use crate::error::Problem;

/// The order and nesting of a document's parts, for showing it.
#[derive(Clone, Copy, Debug)]
pub enum Layout {
    Open(Container),
    Close(Container),
    Block(usize),
    Table(usize),
    Code(usize),
    Rule,
}

/// What the blocks of one list or table share.
#[derive(Clone, Copy)]
struct Family {
    group: usize,
    lead_in: Option<usize>,
}

#[derive(Default)]
pub struct Builder {
    pub blocks: Vec<Block>,
    pub tables: Vec<Table>,
    pub code: Vec<CodeBlock>,
    pub labels: Vec<Label>,
    pub numbered: Vec<NumberedList>,
    pub entries: Vec<Entry>,
    pub layout: Vec<Layout>,
    pub footnotes: Footnotes,
    /// Each with the offset that it is about.
    pub warnings: Vec<(usize, Problem)>,
    /// The files that the document takes in, each after the offset at which it does.
    pub includes: Vec<(usize, String)>,
    pub docstrings: Vec<(usize, String)>,
    /// The limit that stopped the reading.
    pub refusal: Option<(usize, Problem)>,
    /// The text of the block that is being read.
    pub inline: Inline,
    /// The kind of that block, if it is not a paragraph or an item.
    kind: Option<Kind>,
    /// The labels on that block.
    badges: Vec<usize>,
    containers: Vec<OpenContainer>,
    table: Option<OpenTable>,
    section: Option<usize>,
    groups: usize,
    counted: usize,
    /// How many bytes macros and the like have added.
    expanded: usize,
}

impl Builder {
    pub fn set_kind(&mut self, kind: Kind) {
        self.kind = Some(kind);
    }

    /// Ends the block that is being read, and lets the next be a paragraph or an item again.
    pub fn end_kind(&mut self, offset: usize) {
        self.separate(offset);
        self.kind = None;
    }

    pub fn in_string(&self) -> bool {
        self.kind == Some(Kind::Value)
    }

    /// Ends the block that is being read. In a cell or a string it only adds a space.
    pub fn separate(&mut self, offset: usize) {
        if self.in_cell() || self.in_string() {
            self.inline.character(' ', offset..offset);
        } else {
            self.end_block();
        }
    }

    pub fn end_block(&mut self) {
        let Some(mut block) = self.take_text() else {
            return self.close_badges();
        };
        match (self.kind.take(), self.list()) {
            (Some(kind), _) => block.kind = kind,
            (None, Some(list)) => {
                (block.kind, block.group, block.lead_in) = (Kind::Item, list.group, list.lead_in);
            }
            (None, None) => {}
        }
        if let Kind::Heading { level } = block.kind {
            let mut above = std::iter::successors(self.section, |&at| self.blocks[at].section);
            let is_outer = |kind| matches!(kind, Kind::Heading { level: outer } if outer < level);
            block.section = above.find(|&at| is_outer(self.blocks[at].kind));
            self.section = Some(self.blocks.len());
        }
        self.layout.push(Layout::Block(self.blocks.len()));
        self.push(block);
    }

    fn take_text(&mut self) -> Option<Block> {
        let (folded, styles) = mem::take(&mut self.inline).finish()?;
        Some(Block {
            text: folded.text,
            styles,
            ..self.empty_block(folded.origins)
        })
    }

    fn empty_block(&mut self, origins: Origins) -> Block {
        Block {
            text: String::new(),
            kind: Kind::Paragraph,
            section: self.section,
            group: self.new_group(),
            lead_in: None,
            styles: Vec::new(),
            origins,
        }
    }

    fn push(&mut self, block: Block) {
        self.count(block.whole_span().start);
        self.blocks.push(block);
        self.close_badges();
    }

    fn new_group(&mut self) -> usize {
        self.groups += 1;
        self.groups
    }

    /// The block just before this point, if it ends with a colon.
    fn lead_in(&self) -> Option<usize> {
        let Layout::Block(index) = *self.layout.last()? else {
            return None;
        };
        let block = &self.blocks[index];
        let leads = block.text.ends_with([':', '：']);
        (leads && matches!(block.kind, Kind::Paragraph | Kind::Item)).then_some(index)
    }

    pub fn add_code(&mut self, code: CodeBlock) {
        self.separate(code.span.start);
        self.count(code.span.start);
        self.layout.push(Layout::Code(self.code.len()));
        let section = self.section;
        self.code.push(CodeBlock { section, ..code });
    }

    /// Adds a code block that opens at `start`, if `lines` have any text. In a cell they are words.
    pub fn add_lines_of_code(&mut self, language: &str, lines: &Excerpt, start: usize) {
        let Some(body) = lines.code_body() else {
            return;
        };
        let end = body.whole_span().end.max(start);
        if self.in_cell() {
            self.inline.styled(Style::Code, &body);
        } else {
            self.add_code(CodeBlock::new(language.to_owned(), body, start..end));
        }
    }

    /// Closes whatever the document left open.
    pub fn finish(&mut self, offset: usize) {
        self.close_table(offset);
        self.end_block();
        while !self.containers.is_empty() {
            self.close_if(|_| true);
        }
        self.entries.sort_by_key(|entry| entry.terms.start);
    }
}
