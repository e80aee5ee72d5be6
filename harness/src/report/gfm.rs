//! Writes GitHub-flavoured Markdown in which users' text stays text.

use std::sync::LazyLock;

use regex::Regex;

use super::inert::{defused, line};

const CUT: &str = "\n*Cut to fit. The receipt has the rest.*\n";

/// A page that stops growing at a limit, between whole parts.
pub struct Page {
    text: String,
    limit: usize,
    full: bool,
}

impl Page {
    /// `limit` is in bytes.
    pub fn within(limit: usize) -> Self {
        Self {
            text: String::new(),
            limit: limit - CUT.len(),
            full: false,
        }
    }

    /// Adds a heading or a paragraph that is Markdown already.
    pub fn block(&mut self, markdown: &str) {
        let gap = if self.text.is_empty() { "" } else { "\n" };
        self.push(&format!("{gap}{markdown}\n"));
    }

    /// Adds text from [`super::inert::legible`] as a code block.
    pub fn verbatim(&mut self, text: &str) {
        let fence = "`".repeat(longest_backticks(text).max(2) + 1);
        self.block(&format!("{fence}text\n{text}\n{fence}"));
    }

    pub fn table<const N: usize>(
        &mut self,
        headers: [&str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) {
        self.block(&format!(
            "| {} |\n|{}",
            headers.join(" | "),
            "---|".repeat(N)
        ));
        for row in rows {
            self.push(&format!("| {} |\n", row.join(" | ").replace('\n', " ")));
        }
    }

    pub fn finish(self) -> String {
        self.text + if self.full { CUT } else { "" }
    }

    fn push(&mut self, part: &str) {
        // A report is often printed into a CI log.
        let part = defused(part);
        self.full |= self.text.len() + part.len() > self.limit;
        if !self.full {
            self.text += &part;
        }
    }
}

/// Inline text that makes no markup, link, mention or emoji, in a table's cell too.
pub fn text(raw: &str) -> String {
    static BREAK: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"[@#]|:(?:[a-z0-9+-]|\\_)+|(?i-u:GH-)").expect("the pattern is valid")
    });
    let mut escaped = String::new();
    for character in line(raw).chars() {
        if r"\`*_[]<>&|~$".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    // GitHub finds mentions, issue numbers and `:emoji:` after backslashes are gone, but not
    // across a comment.
    let broken = BREAK.replace_all(&escaped, "$0<!---->");
    broken.replace("://", r"\://").replace("www.", r"www\.")
}

/// A name as a code span, or as text where a code span could not hold it.
pub fn name(raw: &str) -> String {
    match raw.is_empty() || raw.contains(['`', '|']) {
        true => text(raw),
        false => format!("`{}`", line(raw)),
    }
}

pub fn place(doc: &str, line: usize) -> String {
    name(&format!("{doc}:{line}"))
}

fn longest_backticks(text: &str) -> usize {
    let runs = text.split(|character| character != '`');
    runs.map(str::len).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use pulldown_cmark::{Event, Options, Parser};

    use super::*;

    #[test]
    fn markdown_keeps_text_as_text() {
        let said =
            r"*a* _b_ `c` [d](e) <b> &amp; | ~~f~~ \ $x$ @all #1 www.a.org http://a.org :a_b:\";
        let table = format!("| a |\n|---|\n| {} |\n", text(said));
        let texts = Parser::new_ext(&table, Options::all()).filter_map(|event| match event {
            Event::Text(text) => Some(text.to_string()),
            _ => None,
        });
        assert_eq!(texts.skip(1).collect::<String>(), said);
        let for_github = text("@all #1 GH-2 std::lock::x");
        assert!(
            !["@all", "#1", "GH-2", ":lock:"]
                .iter()
                .any(|it| for_github.contains(it))
        );
    }
}
