//! Counts a document's blocks from the look of its lines, before it is parsed.
//!
//! The Markdown parser builds its whole tree before it yields anything, so a count of what it
//! yields would come too late to save the memory. For the other formats this only saves time.

use super::excerpt::Excerpt;
use super::{Format, MAX_BLOCKS};

/// The offset of the line on which `text` is seen to pass the limit, if it is. What is missed
/// here is counted when it is read.
pub fn past_limit(text: &Excerpt, format: Format) -> Option<usize> {
    if !format.is_prose() || text.text.len() <= MAX_BLOCKS {
        return None;
    }
    let mut census = Census {
        format,
        above: "",
        in_code: false,
        in_list: false,
        table: None,
    };
    let mut blocks = 0;
    for line in text.text.split('\n') {
        blocks += census.count(line);
        if blocks > MAX_BLOCKS {
            return Some(text.offset(text.range_of(line).start));
        }
        census.above = line;
    }
    None
}

/// What the lines so far say of the next one.
struct Census<'a> {
    format: Format,
    above: &'a str,
    in_code: bool,
    /// Whether an indented bullet is an item, and not a line of code.
    in_list: bool,
    table: Option<Cells>,
}

/// How the lines of an open table show their cells.
#[derive(Clone, Copy)]
enum Cells {
    /// Each line has this many.
    Columns(usize),
    /// This mark stands between two.
    Between(u8),
    /// A bar stands before each.
    AfterBars,
}

impl Census<'_> {
    fn count(&mut self, line: &str) -> usize {
        if let Some(cells) = self.table {
            if !self.ends_table(line, cells) {
                return self.in_table(line, cells);
            }
            self.table = None;
            return 0;
        }
        let is_fence = match self.format {
            Format::Asciidoc => line == "----" || line == "....",
            Format::Man => matches!(line, ".EX" | ".EE" | ".nf" | ".fi"),
            _ => line.starts_with("```") || line.starts_with("~~~"),
        };
        self.in_code ^= is_fence;
        if self.in_code {
            return usize::from(is_fence);
        }
        self.table = self.opened_table(line);
        match (self.table, self.format) {
            // The headers, on the line above.
            (Some(Cells::Columns(columns)), _) if !self.above.starts_with('|') => columns,
            (Some(_), _) => 0,
            (None, Format::Man) => in_roff(line, self.above),
            (None, _) => self.in_markup(line),
        }
    }

    fn opened_table(&self, line: &str) -> Option<Cells> {
        let runs_of = |mark| {
            let runs = line.as_bytes().chunk_by(|one, next| one == next);
            Cells::Columns(runs.filter(|run| run[0] == mark).count())
        };
        match (self.format, line.as_bytes()) {
            (Format::Man, [b'.', b'T', b'S', ..]) => Some(Cells::Between(b'\t')),
            (Format::Asciidoc, b"|===") if self.above.contains("csv") => Some(Cells::Between(b',')),
            (Format::Asciidoc, b"|===") => Some(Cells::AfterBars),
            (Format::Asciidoc, b",===" | b":===") => Some(Cells::Between(line.as_bytes()[0])),
            (Format::Man | Format::Asciidoc, _) => None,
            (Format::Rst, [b'.', ..]) if line.starts_with(".. csv-table::") => {
                Some(Cells::Between(b','))
            }
            (Format::Rst, _) => (is_border(line) && line.contains(" =")).then(|| runs_of(b'=')),
            _ => (is_made_of(line, b"|-:> ") && line.contains('|') && line.contains('-'))
                .then(|| runs_of(b'-')),
        }
    }

    fn ends_table(&self, line: &str, cells: Cells) -> bool {
        match (self.format, cells) {
            (Format::Man, _) => line.starts_with(".TE"),
            (Format::Asciidoc, _) => matches!(line.as_bytes(), [_, b'=', b'=', b'=', ..]),
            (Format::Rst, Cells::Columns(_)) => line.is_empty() && is_border(self.above),
            (Format::Rst, _) => !matches!(line.as_bytes(), [] | [b' ' | b'\t', ..]),
            _ => is_made_of(line, b"> \t"),
        }
    }

    fn in_table(&mut self, line: &str, cells: Cells) -> usize {
        let named = match self.format {
            Format::Man if line.ends_with(';') => line.split_once("tab("),
            Format::Rst if line.len() < 32 => line.split_once(":delim: "),
            _ => None,
        };
        if let Some(mark) = named.and_then(|(_, rest)| rest.bytes().next()) {
            self.table = Some(Cells::Between(mark));
            return 0;
        }
        match (cells, line.as_bytes()) {
            (_, []) => 0,
            // A border, or a row that goes on from the line above.
            (Cells::Columns(_), [b' ' | b'=', ..]) if self.format == Format::Rst => 0,
            (Cells::Columns(columns), _) => columns,
            (Cells::AfterBars, _) => count(line, b'|'),
            (Cells::Between(mark), _) => {
                let unquoted = line.split('"').step_by(2);
                match unquoted.map(|part| count(part, mark)).sum() {
                    0 => usize::from(self.format != Format::Man),
                    marks => marks + 1,
                }
            }
        }
    }

    fn in_markup(&mut self, line: &str) -> usize {
        let (above, format) = (self.above, self.format);
        let words = line.trim_ascii_start();
        let (mut rest, mut items) = (words.as_bytes(), 0);
        while let Some(after) = after_item_mark(rest) {
            (rest, items) = (after, items + 1);
        }
        let least_code_indent = if format == Format::Rst { 1 } else { 4 };
        if !words.is_empty() && line.len() - words.len() < least_code_indent {
            self.in_list = items > 0 || words.starts_with(".. list-table::");
        }
        let quotes = |line: &str| line.bytes().take_while(|byte| *byte == b'>').count();
        match line.as_bytes() {
            _ if items > 0 && self.in_list => items + usize::from(!rest.is_empty()),
            [b' ', ..] if format == Format::Rst => {
                2 * usize::from(above.starts_with(char::is_alphanumeric))
            }
            [] | [b' ' | b'\t', ..] => 0,
            _ if format == Format::Asciidoc && line.contains(":: ") => 2,
            [b'>', ..] => quotes(line).saturating_sub(quotes(above)),
            [b'|', ..] => count(line, b'|') - 1,
            [b'#', ..] => 1,
            [b'<', ..] => ["<td", "<li", "<p>"]
                .map(|tag| memchr::memmem::find_iter(line.as_bytes(), tag).count())
                .iter()
                .sum(),
            _ => usize::from(above.is_empty()),
        }
    }
}

fn in_roff(line: &str, above: &str) -> usize {
    match line.as_bytes() {
        [b'.', b'T', b'P', ..] | [b'.', b'I', b'P', b' ', ..] | [b'.', b'I', b't', ..] => 2,
        [b'.', b'P', b'P' | b'p', ..] | [b'.', b'S', b'H' | b'h', ..] => 1,
        [] | [b'.', ..] => 0,
        _ => usize::from(above.is_empty()) + count(line, b'\t'),
    }
}

/// What follows the `- `, `** `, `#. ` or `12) ` that opens `line`.
fn after_item_mark(line: &[u8]) -> Option<&[u8]> {
    let mut rest = line;
    while let [b'0'..=b'9', b'0'..=b'9', ..] | [b'*', b'*', ..] = rest {
        rest = &rest[1..];
    }
    match rest {
        [b'-' | b'*' | b'+' | b'.', b' ', words @ ..]
        | [b'0'..=b'9' | b'#', b'.' | b')', b' ', words @ ..] => Some(words),
        _ => None,
    }
}

fn is_border(line: &str) -> bool {
    line.starts_with('=') && is_made_of(line, b"= ")
}

fn is_made_of(line: &str, marks: &[u8]) -> bool {
    line.bytes().all(|byte| marks.contains(&byte))
}

fn count(text: &str, mark: u8) -> usize {
    memchr::memchr_iter(mark, text.as_bytes()).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sees_cells_and_items_however_they_are_written() {
        let row = |mark: &str| format!("{}\n", ["a"; 100].join(mark));
        let rule = |cell: &str, mark: &str| format!("{}\n", [cell; 100].join(mark));
        let items = |item: &str| item.repeat(50);
        for (format, head, hundred_blocks) in [
            (Format::Markdown, row("|") + &rule("-", "|"), row("|")),
            (Format::Markdown, "<table>\n".into(), rule("<td>a", "")),
            (Format::Markdown, String::new(), items(" 12) a\n")),
            (Format::Rst, rule("=", " "), row(" ")),
            (
                Format::Rst,
                ".. csv-table::\n\n".into(),
                format!(" {}", row(",")),
            ),
            (Format::Rst, ".. list-table::\n\n".into(), items("   - a\n")),
            (Format::Asciidoc, ",===\n".into(), row(",")),
            (Format::Asciidoc, "[format=csv]\n|===\n".into(), row(",")),
            (Format::Asciidoc, "|===\n".into(), rule("a|", "")),
            (Format::Man, ".TS\ntab(:);\nl.\n".into(), row(":")),
        ] {
            for (times, is_past) in [(9_990, false), (10_010, true)] {
                let source = head.clone() + &hundred_blocks.repeat(times);
                let seen = past_limit(&Excerpt::of(&source), format);
                assert_eq!(seen.is_some(), is_past, "{times} of {hundred_blocks}");
            }
        }
    }
}
