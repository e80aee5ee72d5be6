//! The tables between `.TS` and `.TE`.

use super::tokens::Request;
use super::writer::Writer;
use crate::doc::excerpt::Excerpt;

pub struct Tbl {
    start: usize,
    separator: char,
    /// Whether the lines that describe the columns are being read.
    in_layout: bool,
    columns: usize,
    /// How many cells the open row has.
    cells: usize,
    /// Whether a cell is open that goes on to a `T}`.
    in_long_cell: bool,
}

impl Tbl {
    pub fn open(start: usize, writer: &mut Writer) -> Self {
        writer.end_code();
        writer.end_paragraph(start);
        writer.out.open_table(start);
        Self {
            start,
            separator: '\t',
            in_layout: true,
            columns: 0,
            cells: 0,
            in_long_cell: false,
        }
    }

    /// Whether `request` is for the table alone. The others may add words to it.
    pub fn takes_request(&mut self, request: &Request) -> bool {
        self.in_layout |= request.name == "T&";
        matches!(&*request.name, "T&" | "TH" | "TS")
    }

    pub fn text(&mut self, line: &Excerpt, writer: &mut Writer) {
        let (text, span) = (&line.text, line.whole_span());
        if self.in_layout {
            return self.layout(text.trim());
        }
        let mut at = 0;
        if self.in_long_cell {
            let Some(rest) = text.strip_prefix("T}") else {
                writer.write(line);
                return writer.end_line();
            };
            self.in_long_cell = false;
            match rest.find(self.separator) {
                Some(found) => at = 2 + found + self.separator.len_utf8(),
                None => return self.end_row(span.end, writer),
            }
        } else if is_rule(text) {
            return;
        } else {
            writer.out.open_row(span.start);
        }
        for cell in text[at..].split(self.separator) {
            let content = line.slice(at..at + cell.len());
            let start = line.span(at..at).start;
            at += cell.len() + self.separator.len_utf8();
            if writer.out.is_refused() {
                return;
            }
            writer.end_paragraph(start);
            writer.out.open_cell(start);
            self.cells += 1;
            self.in_long_cell = cell.trim() == "T{" && at > text.len();
            if !self.in_long_cell && !is_rule(cell) {
                writer.write(&content);
            }
        }
        if !self.in_long_cell {
            self.end_row(span.end, writer);
        }
    }

    /// Reads the options, which end with `;`, or a line of the layout, which ends with `.`.
    fn layout(&mut self, line: &str) {
        let (options, rows) = line.rsplit_once(';').unwrap_or(("", line));
        let tab = options.to_ascii_lowercase().find("tab");
        if let Some((_, named)) = tab.and_then(|at| options[at..].split_once('(')) {
            self.separator = named.chars().next().unwrap_or('\t');
        }
        for row in rows.split(',') {
            let keys = row.split([' ', '\t', '|']);
            let keys = keys.filter(|key| key.starts_with(|c| "lrcnaLRCNA^".contains(c)));
            self.columns = self.columns.max(keys.count());
        }
        self.in_layout = !rows.ends_with('.');
    }

    fn end_row(&mut self, offset: usize, writer: &mut Writer) {
        // A title across the table must not leave the rows under it without columns.
        for _ in std::mem::take(&mut self.cells)..self.columns {
            writer.out.open_cell(offset);
        }
        writer.out.close_row(offset);
        writer.out.doubt_header();
    }

    pub fn close(&mut self, is_ended: bool, offset: usize, writer: &mut Writer) {
        writer.out.close_table(offset);
        writer.end_paragraph(offset);
        if !is_ended || self.in_layout {
            let message = "this table is malformed, so some of its text may be unguarded";
            let help = "end its layout with `.`, and the table with `.TE`";
            writer.out.warn(self.start, message, help);
        }
    }
}

fn is_rule(text: &str) -> bool {
    matches!(text.trim(), "" | "_" | "=" | "\\_" | "\\^")
}
