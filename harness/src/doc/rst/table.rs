//! The four kinds of table: grids, simple tables, `list-table` and `csv-table`.

use std::mem;

use unicode_width::UnicodeWidthChar;

use super::directive::Directive;
use super::lines::{end_of_run, item, skip_blank};
use super::{Reader, markers};
use crate::doc::excerpt::{Excerpt, Line};
use crate::doc::{MAX_BLOCKS, csv};

/// Reads the grid or simple table whose top is `line`, if it is one, and returns where it ends.
pub fn drawn(reader: &mut Reader, text: &Excerpt, line: Line) -> Option<usize> {
    let is_grid = line.text.starts_with("+-") && is_border(line.text, "+-");
    let is_simple = line.text.contains(' ') && is_border(line.text, "= ");
    if !is_grid && !is_simple {
        return None;
    }
    let read = match reader.out.in_table() {
        true => Err(line.start),
        false if is_grid => grid(reader, text, line),
        false => simple(reader, text, line),
    };
    Some(read.unwrap_or_else(|fault| {
        let message = "this table is malformed or lies in another, so it is read as a paragraph";
        let help = "line its cells up with its borders, and close it with one";
        reader.out.warn(text.offset(fault), message, help);
        let end = end_of_run(text, line.start, |_| true);
        reader.paragraph(&text.slice(line.next..end));
        end
    }))
}

fn is_border(line: &str, marks: &str) -> bool {
    line.starts_with(['+', '=', '-']) && line.chars().all(|each| marks.contains(each))
}

/// The offset in `line` of the character in each of `columns`, as far as the line reaches.
fn offsets(line: &str, columns: &[usize]) -> Vec<usize> {
    let (mut found, mut column) = (Vec::new(), 0);
    for (at, character) in line.char_indices() {
        let width = character.width().unwrap_or(1);
        while width > 0 && columns.get(found.len()).is_some_and(|it| *it <= column) {
            found.push(at);
        }
        column += width;
    }
    found
}

/// Adds one line's part of a cell.
fn extend(cell: &mut Excerpt, text: &Excerpt, part: &str) {
    let range = text.range_of(part.trim_end());
    cell.copy(text, range.clone());
    cell.push('\n', text.span(range.end..range.end));
}

/// Reads a grid, or returns the offset of the line that does not fit it.
fn grid(reader: &mut Reader, text: &Excerpt, top: Line) -> Result<usize, usize> {
    let end = end_of_run(text, top.start, |line| line.text.starts_with(['+', '|']));
    let lines = || text.lines_from(top.start).take_while(|it| it.start < end);
    let mut is_edge = vec![false; top.text.len()];
    let mut is_closed = false;
    for line in lines() {
        if offsets(line.text, &[top.text.len() - 1]) != [line.text.len() - 1] {
            return Err(line.start);
        }
        is_closed = is_border(line.text, "+-=");
        if is_closed {
            (line.text.match_indices('+')).for_each(|(at, _)| is_edge[at] = true);
        }
    }
    let edges = Vec::from_iter((0..is_edge.len()).filter(|&at| is_edge[at]));
    if !is_closed || end == top.next || edges.last() != Some(&(top.text.len() - 1)) {
        return Err(top.start);
    }
    let (columns, start) = (edges.len() - 1, text.offset(top.start));
    reader.out.open_table(start);
    if !lines().any(|line| line.text.starts_with("+=")) {
        reader.out.blank_header(columns, start);
    }
    // The rows that a cell still spans, and for each column the row in which its cell began.
    let mut rows: Vec<Vec<Excerpt>> = Vec::new();
    let mut began = vec![0; columns];
    for line in lines().skip(1) {
        if (rows.len() + 1) * columns > MAX_BLOCKS {
            reader.out.refuse_blocks(text.offset(line.start));
        }
        if reader.out.is_refused() {
            break;
        }
        let (at, bytes) = (offsets(line.text, &edges), line.text.as_bytes());
        let is_drawn = |edge: &usize| b"|+".contains(&bytes[at[*edge]]);
        let drawn = Vec::from_iter((0..at.len()).filter(is_drawn));
        let next_row = rows.len().max(1);
        for pair in drawn.windows(2) {
            let part = line
                .text
                .get(at[pair[0]] + 1..at[pair[1]])
                .unwrap_or(&line.text[..0]);
            if bytes[at[pair[0]]] == b'+' && is_border(part, "-=") {
                began[pair[0]..pair[1]].fill(next_row);
            } else {
                let row = began[pair[0]];
                rows.resize_with(rows.len().max(row + 1), || {
                    vec![Excerpt::default(); columns]
                });
                extend(&mut rows[row][pair[0]], text, part);
            }
        }
        if is_border(line.text, "+-=") {
            began.fill(0);
            rows.drain(..).for_each(|cells| row(reader, cells, start));
        }
    }
    reader.out.close_table(text.offset(end));
    Ok(end)
}

/// Reads a simple table, or returns its offset if it has no bottom.
fn simple(reader: &mut Reader, text: &Excerpt, top: Line) -> Result<usize, usize> {
    let mut borders = text.lines_from(top.next);
    let mut border = || borders.find(|line| is_border(line.text, "= "));
    let second = border().filter(|it| it.text.len() == top.text.len());
    let second = second.ok_or(top.start)?;
    let has_header = !text.line_at(second.next).is_blank();
    let bottom = if has_header { border() } else { Some(second) };
    let bottom = bottom.ok_or(top.start)?;

    let later = top.text.match_indices(" =").map(|(at, _)| at + 1);
    let columns = Vec::from_iter(std::iter::once(0).chain(later));
    let start = text.offset(top.start);
    reader.out.open_table(start);
    if !has_header {
        reader.out.blank_header(columns.len(), start);
    }
    let mut cells = Vec::new();
    let lines = text.lines_from(top.next);
    for line in lines.take_while(|line| line.start <= bottom.start) {
        if reader.out.is_refused() {
            break;
        }
        let is_rule =
            is_border(line.text, "= ") || line.text.len() > 1 && is_border(line.text, "- ");
        let mut at = offsets(line.text, &columns);
        let first_column = &line.text[..at.get(1).copied().unwrap_or(line.text.len())];
        if is_rule || !first_column.trim().is_empty() {
            row(reader, mem::take(&mut cells), start);
        }
        if is_rule {
            continue;
        }
        // A word that runs over the gap before a column belongs to a cell that spans both.
        at.push(line.text.len());
        for column in (1..at.len() - 1).rev() {
            if !line.text[..at[column]].ends_with(' ') {
                at[column] = at[column + 1];
            }
        }
        cells.resize_with(columns.len(), Excerpt::default);
        for (cell, pair) in cells.iter_mut().zip(at.windows(2)) {
            extend(cell, text, &line.text[pair[0]..pair[1]]);
        }
    }
    reader.out.close_table(text.offset(bottom.next));
    Ok(bottom.next)
}

/// Reads the content of `table`, `list-table` or `csv-table`.
pub fn directive(reader: &mut Reader, it: &Directive, start: usize) {
    let header_rows = it.option("header-rows");
    let has_header = header_rows.is_some_and(|rows| rows.text.trim() != "0");
    let content = &it.content;
    if it.name == "table" || reader.out.in_table() {
        return reader.nested(content);
    }
    if it.name == "list-table" {
        // Anything but a list of lists is still text.
        let is_list = |text: &Excerpt| {
            let mut outer = (text.lines_from(0)).filter(|it| !it.is_blank() && it.indent() == 0);
            outer.all(|line| markers::bullet(line.text).is_some())
        };
        if !is_list(content) || !items(content).all(|cells| is_list(&cells)) {
            let message = "this table is not a list of lists, so it is read as text";
            reader.out.warn(start, message, "write each row as `* -`");
            return reader.nested(content);
        }
        reader.out.open_table(start);
        if !has_header {
            let columns = items(content).next().map(|first| items(&first).count());
            reader.out.blank_header(columns.unwrap_or(0), start);
        }
        items(content).for_each(|cells| row(reader, items(&cells), start));
    } else {
        let separator = match it.option("delim").map(|it| it.text.trim().as_bytes()) {
            Some(&[mark]) => mark,
            _ => b',',
        };
        reader.out.open_table(start);
        match it.option("header") {
            Some(header) => {
                let named = csv::columns(header, separator) > 1;
                let fields = csv::fields(header, if named { separator } else { b',' });
                row(reader, fields.map(|(field, _)| field), start);
            }
            None if has_header => {}
            None => (reader.out).blank_header(csv::columns(content, separator), start),
        }
        let mut fields = csv::fields(content, separator).peekable();
        while fields.peek().is_some() && !reader.out.is_refused() {
            let mut has_ended = false;
            let cells = std::iter::from_fn(|| {
                let field;
                (field, has_ended) = fields.next_if(|_| !has_ended)?;
                Some(field)
            });
            row(reader, cells, start);
        }
    }
    reader.out.close_table(content.whole_span().end.max(start));
}

/// The items of a bullet list.
fn items(text: &Excerpt) -> impl Iterator<Item = Excerpt> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let line = text.line_at(skip_blank(text, at));
        let body;
        (body, at) = item(text, line, markers::bullet(line.text)?);
        Some(body)
    })
}

/// Adds a row. A cell without text is given the place of the one before it, or else `start`.
fn row(reader: &mut Reader, cells: impl IntoIterator<Item = Excerpt>, start: usize) {
    let mut offset = start;
    reader.out.open_row(offset);
    for cell in cells {
        if reader.out.is_refused() {
            break;
        }
        offset = offset.max(cell.whole_span().start);
        reader.out.open_cell(offset);
        reader.nested(&cell.dedented());
    }
    reader.out.close_row(offset);
}
