//! Assembles blocks into sections, lists and tables, whichever syntax they were written in.

use std::mem;

use super::excerpt::Origins;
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

struct OpenTable {
    table: Table,
    family: Family,
    row: Option<Vec<usize>>,
    /// Where the open cell begins.
    cell: Option<usize>,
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
        let (folded, styles) = mem::take(&mut self.inline).finish();
        (!folded.text.is_empty()).then(|| Block {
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
        if self.blocks.len() == MAX_BLOCKS {
            self.refusal.get_or_insert(Note {
                offset: block.whole_span().start,
                message: format!("over {MAX_BLOCKS} blocks of text, the limit for a document"),
                help: "split it into smaller files",
            });
        }
        self.blocks.push(block);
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
        self.layout.push(Layout::Code(self.code.len()));
        let section = self.section;
        self.code.push(CodeBlock { section, ..code });
    }

    pub fn in_table(&self) -> bool {
        self.table.is_some()
    }

    fn in_cell(&self) -> bool {
        self.table.as_ref().is_some_and(|open| open.cell.is_some())
    }

    pub fn open_table(&mut self, offset: usize) {
        self.close_table(offset);
        self.end_block();
        let (group, lead_in) = (self.new_group(), self.lead_in());
        self.table = Some(OpenTable {
            table: Table {
                headers: Vec::new(),
                rows: Vec::new(),
                section: self.section,
                span: offset..offset,
            },
            family: Family { group, lead_in },
            row: None,
            cell: None,
        });
    }

    pub fn open_row(&mut self, offset: usize) {
        self.close_row(offset);
        if let Some(open) = &mut self.table {
            open.row = Some(Vec::new());
        }
    }

    pub fn open_cell(&mut self, offset: usize) {
        self.close_cell();
        self.end_block();
        if let Some(open) = &mut self.table
            && let Some(row) = &open.row
            && (open.table.headers.is_empty() || row.len() < open.table.headers.len())
        {
            open.cell = Some(offset);
        }
    }

    pub fn close_cell(&mut self) {
        let Some(mut open) = self.table.take() else {
            return;
        };
        if let (Some(offset), Some(cells)) = (open.cell.take(), &mut open.row) {
            let (table, row, column) = (self.tables.len(), open.table.rows.len(), cells.len());
            let text = self.take_text();
            let block = Block {
                kind: match open.table.headers.is_empty() {
                    true => Kind::Header { table, column },
                    false => Kind::Cell { table, row, column },
                },
                group: open.family.group,
                lead_in: open.family.lead_in,
                ..text.unwrap_or_else(|| self.empty_block(Origins::point(offset)))
            };
            cells.push(self.blocks.len());
            self.push(block);
        }
        self.table = Some(open);
    }

    pub fn close_row(&mut self, offset: usize) {
        self.close_cell();
        let is_short = |open: &OpenTable| {
            let cells = open.row.as_ref().map_or(0, Vec::len);
            0 < cells && cells < open.table.headers.len()
        };
        while self.table.as_ref().is_some_and(is_short) {
            self.open_cell(offset);
            self.close_cell();
        }
        if let Some(open) = &mut self.table
            && let Some(cells) = open.row.take().filter(|cells| !cells.is_empty())
        {
            match open.table.headers.is_empty() {
                true => open.table.headers = cells,
                false => open.table.rows.push(cells),
            }
        }
    }

    pub fn close_table(&mut self, offset: usize) {
        self.close_row(offset);
        let open = self.table.take();
        if let Some(mut open) = open.filter(|open| !open.table.headers.is_empty()) {
            open.table.span.end = offset;
            self.layout.push(Layout::Table(self.tables.len()));
            self.tables.push(open.table);
        }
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
