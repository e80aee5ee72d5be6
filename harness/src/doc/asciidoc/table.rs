//! Tables, whose cells flow into rows whatever the lines that they are written on.

use super::Reader;
use super::attributes::AttributeList;
use super::markers::is_comment;
use crate::doc::excerpt::Excerpt;
use crate::doc::{MAX_BLOCKS, csv};

struct Cell {
    text: Excerpt,
    /// Whether it begins on the table's first line.
    is_on_top: bool,
    shape: Shape,
}

/// What the marks before a cell say, as in `2+|` or `.3+a|`.
#[derive(Clone, Copy)]
struct Shape {
    columns: usize,
    rows: usize,
    copies: usize,
    holds_blocks: bool,
}

const PLAIN: Shape = Shape {
    columns: 1,
    rows: 1,
    copies: 1,
    holds_blocks: false,
};

pub fn read(reader: &mut Reader, lines: &Excerpt, mark: &str, list: &AttributeList, start: usize) {
    let mut content = Excerpt::default();
    for line in lines.lines_from(0).filter(|line| !is_comment(line.text)) {
        content.append_line(lines, line);
    }
    let separator = match (
        list.named("separator").map(str::as_bytes),
        list.named("format"),
    ) {
        (Some(&[separator]), _) => separator,
        (_, Some("csv")) => b',',
        (_, Some("tsv")) => b'\t',
        (_, Some("dsv")) => b':',
        _ => mark.as_bytes()[0],
    };
    let is_csv = b",\t:".contains(&separator) || list.named("format") == Some("csv");
    let cells = || match is_csv {
        true => Box::new(separated(&content, separator)) as Box<dyn Iterator<Item = Cell>>,
        false => Box::new(prefixed(&content, separator.into())),
    };
    if reader.out.in_table() {
        return cells().for_each(|cell| reader.paragraph(&cell.text));
    }
    let on_top = cells().take_while(|cell| cell.is_on_top);
    let widths = on_top.map(|cell| cell.shape.columns.saturating_mul(cell.shape.copies));
    let mut holds_blocks = column_styles(list.named("cols").unwrap_or_default());
    if holds_blocks.is_empty() {
        holds_blocks = vec![
            false;
            widths
                .fold(0, usize::saturating_add)
                .clamp(1, MAX_BLOCKS + 1)
        ];
    }
    let columns = holds_blocks.len();
    let top = content.line_at(0);
    let is_set_apart = !top.is_blank()
        && top.next < content.text.len()
        && content.line_at(top.next).is_blank()
        && !list.has_option("noheader");
    reader.out.open_table(start);
    if !is_set_apart && !list.has_option("header") {
        reader.out.blank_header(columns, start);
    }

    // For each column, the first place that no cell from an earlier row or column covers.
    let mut free_from = vec![0; columns];
    let mut place = 0;
    for Cell { text, shape, .. } in cells() {
        let offset = text.whole_span().start.max(start);
        for copy in 0..shape.copies {
            loop {
                if place % columns == 0 {
                    reader.out.open_row(offset);
                }
                reader.out.open_cell(offset);
                if place / columns >= free_from[place % columns] || reader.out.is_refused() {
                    break;
                }
                place += 1;
            }
            if !reader.out.may_expand(text.text.len() * copy.min(1), offset) {
                return;
            }
            let (row, column) = (place / columns, place % columns);
            free_from[column..columns.min(column + shape.columns)].fill(row + shape.rows);
            match shape.holds_blocks || holds_blocks[column] {
                true => reader.nested(&text.part(text.text.trim_start())),
                false => reader.inline(&text),
            }
            place += 1;
        }
    }
    reader.out.close_table(lines.whole_span().end.max(start));
}

/// For each column that `cols` describes, whether it holds blocks.
fn column_styles(cols: &str) -> Vec<bool> {
    if let Ok(count) = cols.parse::<usize>() {
        return vec![false; count.min(MAX_BLOCKS + 1)];
    }
    let specs = cols.split([',', ';']).filter(|_| !cols.is_empty());
    let columns = specs.flat_map(|spec| {
        let count = spec.split_once('*').and_then(|it| it.0.trim().parse().ok());
        std::iter::repeat_n(spec.trim().ends_with('a'), count.unwrap_or(1))
    });
    columns.take(MAX_BLOCKS + 1).collect()
}

fn separated(content: &Excerpt, separator: u8) -> impl Iterator<Item = Cell> {
    csv::fields(content, separator).scan(true, |is_on_top, (text, ends_row)| {
        let cell = Cell {
            text,
            is_on_top: *is_on_top,
            shape: PLAIN,
        };
        *is_on_top &= !ends_row;
        Some(cell)
    })
}

/// The cells of a table in which each opens with `separator`.
fn prefixed(content: &Excerpt, separator: char) -> impl Iterator<Item = Cell> {
    let text = content.text.as_str();
    let first = text.len() - text.trim_start().len();
    let top_end = content.line_at(first).next;
    let marks = text.match_indices(separator).map(|(at, _)| at);
    let ends = marks.filter(|&at| !text[..at].ends_with('\\'));
    let (mut from, mut shape) = (0, None);
    ends.chain([text.len()]).filter_map(move |end| {
        let written = &text[from..end];
        let last_word = written.rsplit(char::is_whitespace).next().unwrap_or("");
        let is_apart = last_word.len() < written.len() || from == 0;
        let next_shape = shape_of(last_word).filter(|_| is_apart && end < text.len());
        let words = &written[..written.len() - next_shape.map_or(0, |_| last_word.len())];
        let mut cell = Excerpt::default();
        for part in words.split_inclusive(separator) {
            let escaped = part.strip_suffix(separator);
            cell.append(&content.part(escaped.map_or(part, |it| &it[..it.len() - 1])));
            if escaped.is_some() {
                cell.append(&content.part(&part[part.len() - 1..]));
            }
        }
        let is_on_top = from < top_end;
        from = end + 1;
        // Text before the first separator is a cell too.
        let own = shape.replace(next_shape.unwrap_or(PLAIN));
        let shape = own.or((!words.trim().is_empty()).then_some(PLAIN))?;
        Some(Cell {
            text: cell,
            is_on_top,
            shape,
        })
    })
}

fn shape_of(marks: &str) -> Option<Shape> {
    let unstyled = marks.strip_suffix(['a', 'd', 'e', 'h', 'l', 'm', 's']);
    let counts = unstyled.unwrap_or(marks).trim_end_matches(['<', '^', '>']);
    let counts = match counts.len() < unstyled.unwrap_or(marks).len() {
        true => counts.trim_end_matches(['.', '<', '^', '>']),
        false => counts,
    };
    let number = |digits: &str| match digits {
        "" => Some(1),
        _ => digits
            .parse::<u16>()
            .ok()
            .filter(|it| *it > 0)
            .map(usize::from),
    };
    let mut shape = Shape {
        holds_blocks: marks.ends_with('a'),
        ..PLAIN
    };
    if let Some(copies) = counts.strip_suffix('*').filter(|it| !it.is_empty()) {
        shape.copies = number(copies)?;
    } else if !counts.is_empty() {
        let span = counts.strip_suffix('+').filter(|it| !it.is_empty())?;
        let (columns, rows) = span.split_once('.').unwrap_or((span, ""));
        (shape.columns, shape.rows) = (number(columns)?, number(rows)?);
    }
    Some(shape)
}
