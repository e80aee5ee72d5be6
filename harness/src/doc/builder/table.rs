//! Gathers cells into rows as wide as their table's headers.

use super::{Builder, Family, Layout};
use crate::doc::excerpt::Origins;
use crate::doc::{Block, Kind, Table};

pub(super) struct OpenTable {
    table: Table,
    family: Family,
    row: Option<Vec<usize>>,
    /// Where the open cell begins.
    cell: Option<usize>,
}

impl Builder {
    pub fn in_table(&self) -> bool {
        self.table.is_some()
    }

    pub(super) fn in_cell(&self) -> bool {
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
        let mut taken = self.table.take();
        if let Some(open) = &mut taken
            && let (Some(offset), Some(cells)) = (open.cell.take(), &mut open.row)
        {
            let (table, row, column) = (self.tables.len(), open.table.rows.len(), cells.len());
            let text = self.take_text();
            let block = Block {
                kind: match open.table.headers[..] {
                    [] => Kind::Header { table, column },
                    _ => Kind::Cell { table, row, column },
                },
                group: open.family.group,
                lead_in: open.family.lead_in,
                ..text.unwrap_or_else(|| self.empty_block(Origins::point(offset)))
            };
            cells.push(self.blocks.len());
            self.push(block);
        }
        self.table = taken;
    }

    pub fn close_row(&mut self, offset: usize) {
        self.close_cell();
        let is_short = |open: &OpenTable| {
            let cells = open.row.as_ref().map_or(0, Vec::len);
            0 < cells && cells < open.table.headers.len()
        };
        while self.table.as_ref().is_some_and(is_short) && !self.is_refused() {
            self.open_cell(offset);
            self.close_cell();
        }
        if let Some(open) = &mut self.table
            && let Some(cells) = open.row.take().filter(|cells| !cells.is_empty())
        {
            match open.table.headers[..] {
                [] => open.table.headers = cells,
                _ => open.table.rows.push(cells),
            }
        }
    }

    /// Gives the open table an empty header, so that its first row is read as a statement.
    pub fn blank_header(&mut self, columns: usize, offset: usize) {
        self.open_row(offset);
        for _ in 0..columns {
            self.open_cell(offset);
            if self.is_refused() {
                break;
            }
        }
        self.close_row(offset);
    }

    /// For formats that do not mark a header. If the only row so far names an option or holds a
    /// sentence, it becomes the first row of the body.
    pub fn doubt_header(&mut self) {
        let Some(open) = self.table.as_mut().filter(|it| it.table.rows.is_empty()) else {
            return;
        };
        let Some(&first) = open.table.headers.first() else {
            return;
        };
        let says_much = |cell: &Block| {
            cell.text.starts_with('-') || cell.text.ends_with('.') && cell.text.contains(' ')
        };
        let columns = open.table.headers.len();
        if first + columns != self.blocks.len() || !self.blocks[first..].iter().any(says_much) {
            return;
        }
        open.table.headers.clear();
        let (table, start) = (self.tables.len(), open.table.span.start);
        let cells = self.blocks.split_off(first);
        self.blank_header(columns, start);
        let row = Vec::from_iter((0..columns).map(|column| self.blocks.len() + column));
        for (column, cell) in cells.into_iter().enumerate() {
            let row = 0;
            let kind = Kind::Cell { table, row, column };
            self.blocks.push(Block { kind, ..cell });
        }
        if let Some(open) = &mut self.table {
            open.table.rows.push(row);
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
}
