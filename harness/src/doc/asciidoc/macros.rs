//! Inline macros, such as `link:address[words]`, and the words that each shows.

use std::ops::Range;

use super::Reader;
use super::attributes::AttributeList;
use super::inline::Scan;
use crate::doc::closers::before;
use crate::doc::{Span, Style, markdown};

const SCHEMES: [&str; 5] = ["http", "https", "ftp", "irc", "file"];
const NAMES: &str = "anchor asciimath btn footnote icon image indexterm indexterm2 kbd latexmath \
    link mailto menu pass stem xref";

pub struct Macro<'a> {
    name: &'a str,
    /// For an address, all of it.
    target: &'a str,
    /// What stands between the brackets.
    inner: &'a str,
    pub end: usize,
}

/// The name of the macro, or the scheme of the address, that opens `text`.
pub fn name(text: &str) -> Option<&str> {
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric())?);
    let is_macro = rest.starts_with(':') && NAMES.split(' ').any(|it| it == name);
    (is_macro || SCHEMES.contains(&name) && rest.starts_with("://")).then_some(name)
}

/// The macro or address that opens `range` and ends within it.
pub fn find<'a>(range: Range<usize>, scan: &mut Scan<'a>) -> Option<Macro<'a>> {
    let text = scan.text.text.as_str();
    let rest = &text[range.clone()];
    let name = name(rest)?;
    let is_address = SCHEMES.contains(&name);
    let from = range.start + name.len() + 1;
    let mut next = |mark| {
        let found = scan.closers.find(mark, from, |_| true);
        found.map_or(range.end, |at| at.min(range.end))
    };
    let open = next("[");
    let gap = next("\n").min(if name == "menu" { open } else { next(" ") });
    if open == range.end || gap < open {
        // Nothing in a bare address is markup, but for the marks that may close around it.
        let target = text[range.start..gap].trim_end_matches(['*', '_', '`', '#', '.', ',']);
        let (inner, end) = (&target[..0], range.start + target.len());
        return is_address.then_some(Macro {
            name,
            target,
            inner,
            end,
        });
    }
    let close = closing_bracket(open..range.end, scan)?;
    Some(Macro {
        name,
        target: &text[if is_address { range.start } else { from }..open],
        inner: &text[open + 1..close],
        end: close + 1,
    })
}

/// The bracket that closes the first of `range`. A link inside a footnote has a pair of its own.
fn closing_bracket(range: Range<usize>, scan: &mut Scan) -> Option<usize> {
    let (text, open) = (scan.text.text.as_str(), range.start);
    let mut next = |from| {
        scan.closers
            .find("]", from, |_| true)
            .filter(|at| *at < range.end)
    };
    let is_footnote = text[..open].ends_with("footnote:");
    let (mut depth, mut from) = (1, open + 1);
    loop {
        let close = next(from)?;
        if is_footnote {
            depth += text[from..close].matches('[').count();
        }
        depth -= usize::from(before(text, close) != '\\');
        from = close + 1;
        if depth == 0 || next(from).is_none() {
            return Some(close);
        }
    }
}

impl Reader<'_> {
    pub(super) fn call(&mut self, call: &Macro, span: Span, scan: &mut Scan) {
        let (text, inline) = (scan.text, &mut self.out.inline);
        match call.name {
            "anchor" | "indexterm" => {}
            "image" | "icon" => self.image(call.target, call.inner, span),
            "pass" | "stem" | "latexmath" | "asciimath" => {
                inline.literal(text, text.range_of(call.inner));
            }
            "kbd" | "btn" => inline.styled(Style::Code, &text.part(call.inner)),
            "menu" => {
                inline.append(&text.part(call.target));
                if !call.inner.is_empty() {
                    inline.generated(" > ", span.start..span.start);
                    inline.append(&text.part(call.inner));
                }
            }
            "footnote" => {
                let label = match call.target {
                    "" => format!("at {}", span.start),
                    named => named.to_owned(),
                };
                self.out.footnotes.refer(&label, self.out.blocks.len());
                self.footnotes.push((label, text.part(call.inner)));
            }
            _ => {
                inline.open(Style::Link, span.start);
                match link_words(call.inner) {
                    "" => inline.literal(text, text.range_of(call.target)),
                    words => self.words(text.range_of(words), scan),
                }
                self.out.inline.close(Style::Link, span.end);
            }
        }
    }

    pub(super) fn image(&mut self, address: &str, attributes: &str, span: Span) {
        let list = AttributeList(attributes.to_owned());
        let alt = list.named("alt").unwrap_or(list.positional(0));
        markdown::image(alt, address, span, self.out);
    }
}

/// The words of a link, without the attributes that may follow them.
fn link_words(inner: &str) -> &str {
    let words = match inner.split_once('=') {
        Some((before, _)) if before.starts_with('"') => before.split('"').nth(1).unwrap_or(before),
        Some((before, _)) => match before.rsplit_once(',').unwrap_or((&before[..0], before)) {
            (words, name) if ["window", "role", "title", "opts", "id"].contains(&name.trim()) => {
                words
            }
            _ => inner,
        },
        None => inner,
    };
    words.trim().trim_end_matches('^')
}
