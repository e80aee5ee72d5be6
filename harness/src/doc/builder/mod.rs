//! Assembles blocks into sections, lists and tables, whichever syntax they were written in.

mod table;

use std::mem;

use self::table::OpenTable;
use super::excerpt::Origins;
use super::footnotes::Footnotes;
use super::inline::Inline;
use super::{Block, CodeBlock, Kind, MAX_BLOCKS, Table};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    Quote,
    Bullets,
    Numbers { first: u64 },
    Item,
}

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

/// Something to tell the user about the place at `offset`.
pub struct Note {
    pub offset: usize,
    pub message: String,
    pub help: &'static str,
}

#[derive(Default)]
pub struct Builder {
    pub blocks: Vec<Block>,
    pub tables: Vec<Table>,
    pub code: Vec<CodeBlock>,
    pub layout: Vec<Layout>,
    pub footnotes: Footnotes,
    pub warnings: Vec<Note>,
    /// The limit that stopped the reading.
    pub refusal: Option<Note>,
    /// The text of the block that is being read.
    pub inline: Inline,
    /// The kind of that block, if it is not a paragraph or an item.
    pub kind: Option<Kind>,
    containers: Vec<(Container, Option<Family>)>,
    table: Option<OpenTable>,
    section: Option<usize>,
    groups: usize,
    counted: usize,
}

impl Builder {
    /// Ends the block that is being read. A cell or a string is one block whatever it holds.
    pub fn part(&mut self, offset: usize) {
        if self.in_cell() || self.kind == Some(Kind::Value) {
            self.inline.character(' ', offset..offset);
        } else {
            self.end_block();
        }
    }

    pub fn end_block(&mut self) {
        let Some(mut block) = self.take_text() else {
            return;
        };
        let list = self.list();
        match (self.kind.take(), list) {
            (Some(kind), _) => block.kind = kind,
            (None, Some(list)) => {
                (block.kind, block.group, block.lead_in) = (Kind::Item, list.group, list.lead_in);
            }
            (None, None) => {}
        }
        if let Kind::Heading { level } = block.kind {
            let mut above = std::iter::successors(self.section, |&at| self.blocks[at].section);
            block.section = above.find(
                |&at| matches!(self.blocks[at].kind, Kind::Heading { level: outer } if outer < level),
            );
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
    }

    /// One byte can open a block, and each block takes a hundred or more to hold.
    fn count(&mut self, offset: usize) {
        self.counted += 1;
        if self.counted == MAX_BLOCKS + 1 {
            self.refusal.get_or_insert(Note {
                offset,
                message: format!("over {MAX_BLOCKS} blocks, the limit for a document"),
                help: "split it into smaller files",
            });
        }
    }

    fn new_group(&mut self) -> usize {
        self.groups += 1;
        self.groups
    }

    fn list(&self) -> Option<Family> {
        self.containers.last()?.1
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

    pub fn open(&mut self, container: Container, offset: usize) {
        self.part(offset);
        if self.in_cell() {
            return;
        }
        if container == Container::Item {
            // HTML lets an item go unclosed.
            self.close_if(|open| open == Container::Item);
        }
        let family = match (container, self.list()) {
            (Container::Quote | Container::Item, list) => list,
            (_, Some(outer)) => {
                let parent = self.blocks.len().checked_sub(1);
                let lead_in = parent.filter(|&at| self.blocks[at].group == outer.group);
                Some(Family { lead_in, ..outer })
            }
            (_, None) => {
                let lead_in = self.lead_in();
                let shared = lead_in.map(|at| self.blocks[at].group);
                let group = shared.unwrap_or_else(|| self.new_group());
                Some(Family { group, lead_in })
            }
        };
        self.count(offset);
        self.containers.push((container, family));
        self.layout.push(Layout::Open(container));
    }

    pub fn close(&mut self, container: Container, offset: usize) {
        self.part(offset);
        if !self.in_cell() {
            self.close_if(|open| open == Container::Item && container != open);
            self.close_if(|open| mem::discriminant(&open) == mem::discriminant(&container));
        }
    }

    fn close_if(&mut self, matches: impl Fn(Container) -> bool) {
        if let Some((open, _)) = self.containers.pop_if(|(open, _)| matches(*open)) {
            self.layout.push(Layout::Close(open));
        }
    }

    pub fn add_code(&mut self, code: CodeBlock) {
        self.part(code.span.start);
        self.count(code.span.start);
        self.layout.push(Layout::Code(self.code.len()));
        let section = self.section;
        self.code.push(CodeBlock { section, ..code });
    }

    /// Closes whatever the document left open.
    pub fn finish(&mut self, offset: usize) {
        self.close_table(offset);
        self.end_block();
        while !self.containers.is_empty() {
            self.close_if(|_| true);
        }
    }
}
