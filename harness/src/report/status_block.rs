//! Keeps the counts of a receipt between two markers in a Markdown file.

use std::ops::Range;

use super::overview;
use crate::doc::{Document, Format};
use crate::error::{Problem, Result};
use crate::receipt::Receipt;

const BEGIN: &str = "<!-- docanary:begin -->";
const END: &str = "<!-- docanary:end -->";

/// `page` with its block brought up to date, and every other byte kept.
pub fn updated(name: &str, page: &str, receipt: &Receipt) -> Result<String> {
    let document = Document::new(name, page.as_bytes(), Format::Markdown)?;
    let (begin, end) = (marker(&document, BEGIN)?, marker(&document, END)?);
    if end.start < begin.start {
        let problem = Problem::new(format!("`{END}` comes before `{BEGIN}`"));
        return Err(problem.at(name, document.line(end.start)).help("swap them"));
    }
    let (bom, page) = page.split_at(page.len() - document.source.len());
    let opening = &page[begin.clone()];
    let indent = &opening[..opening.len() - opening.trim_start().len()];
    let newline = &opening[opening.trim_end_matches(['\r', '\n']).len()..];
    let block = block(receipt).into_iter();
    let block: String = block
        .map(|line| format!("{indent}{line}{newline}"))
        .collect();
    Ok([bom, &page[..begin.end], &block, &page[end.start..]].concat())
}

/// A code block, which is no part of a document's text and so can never be UNCLAIMED. It has no
/// time, commit or line, or writing it would put it out of date.
fn block(receipt: &Receipt) -> Vec<String> {
    let claims = overview::plural(receipt.written().count(), "claim");
    let heading = format!("{claims}. {}.", overview::verdict(receipt));
    let counts = overview::counts(receipt).map(|(_, count)| format!("  {count}"));
    let lines = ["```text".to_owned(), heading].into_iter().chain(counts);
    let lines = lines.chain(overview::derived(receipt));
    lines.chain(["```".to_owned()]).collect()
}

/// The one line outside code that is this marker, however it is spaced.
fn marker(document: &Document, marker: &str) -> Result<Range<usize>> {
    let letters = |text: &str| text.replace(char::is_whitespace, "");
    let wanted = letters(marker);
    let lines = document.source.split_inclusive('\n').scan(0, |at, line| {
        *at += line.len();
        Some((*at - line.len()..*at, line))
    });
    let in_code = |at: usize| document.code.iter().any(|code| code.span.contains(&at));
    let mut found = lines.filter(|(span, line)| {
        let opens = line.find("<!--");
        opens.is_some_and(|at| letters(line) == wanted && !in_code(span.start + at))
    });
    match (found.next(), found.next()) {
        (Some((only, _)), None) => Ok(only),
        (_, Some((second, _))) => Err(Problem::new(format!("a second `{marker}`"))
            .at(&document.name, document.line(second.start))
            .help("keep one status block")),
        (None, _) => Err(Problem::new(format!("no line `{marker}`"))
            .in_file(&document.name)
            .help(format!(
                "add the lines `{BEGIN}` and `{END}` where the status belongs"
            ))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::receipt::Status;
    use crate::receipt::samples::{claim, receipt};

    #[test]
    fn a_status_block_changes_nothing_around_it() {
        let run = receipt([claim("a", Status::Pass)]);
        let update = |page: &str| updated("README.md", page, &run);
        let markers = "<!-- docanary:begin -->\n<!-- docanary:end -->\n";
        let shown = format!("```\n{markers}```\n\n");
        let page = format!("\u{feff}{shown}<!--docanary:begin--> \nold\n<!-- docanary:end -->\n끝");
        let fresh = page.replace("old", "```text\n1 claim. The gate holds.\n  1 PASS\n```");
        for newline in ["\n", "\r\n"] {
            let [page, fresh] = [&page, &fresh].map(|text| text.replace('\n', newline));
            assert_eq!(update(&page).unwrap(), fresh);
            assert_eq!(update(&fresh).unwrap(), fresh);
        }
        let refusal = |page: &str| update(page).unwrap_err().to_string();
        assert!(refusal(&shown).contains("no line"));
        assert!(refusal(&markers.repeat(2)).starts_with("README.md:3: a second"));
        assert!(
            refusal("<!-- docanary:end -->\n<!-- docanary:begin -->\n").contains("comes before")
        );
    }
}
