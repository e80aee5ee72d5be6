//! Finds the Markdown between the tags of an HTML block or an MDX file.
//!
//! pulldown-cmark hands over an HTML block unread, and knows nothing of JSX.

mod extent;

use std::collections::VecDeque;
use std::mem;
use std::ops::Range;

use self::extent::{code_span, statement};
pub use self::extent::{entity, without_tags};
use super::html::Tag;
use crate::doc::excerpt::Excerpt;
use crate::doc::{CodeBlock, Span};

pub enum Piece<'a> {
    Markdown(Excerpt),
    /// A tag that separates blocks.
    Tag(Tag<'a>, Span),
    /// A `<pre>` element.
    Code(CodeBlock),
    /// The offset of a comment that is still open at the end.
    OpenComment(usize),
}

/// The pieces of `text`, in order.
pub fn split(text: &Excerpt, mdx: bool) -> impl Iterator<Item = Piece<'_>> {
    let mut scan = Scan {
        text,
        mdx,
        at: 0,
        found: VecDeque::new(),
        pending: Excerpt::default(),
        margin: Margin::Blank,
        follows_tag: false,
        in_code: false,
        searched_to: 0,
    };
    std::iter::from_fn(move || {
        while scan.found.is_empty() && scan.at < text.text.len() {
            scan.step();
        }
        scan.end_markdown();
        scan.found.pop_front()
    })
}

/// Keeps what is added next from opening a heading, list or other block, by putting a
/// zero-width space before it. The parser has no inline-only mode, and normalising drops the space.
pub fn keep_inline(markdown: &mut Excerpt, text: &Excerpt, at: usize) {
    markdown.push_all("\u{200b} ", text.span(at..at));
}

/// What stands before this point on its line.
#[derive(Clone, Copy, PartialEq)]
enum Margin {
    Blank,
    /// The marks of quotes and lists.
    Marks,
    Text,
}

struct Scan<'a> {
    text: &'a Excerpt,
    mdx: bool,
    at: usize,
    found: VecDeque<Piece<'a>>,
    /// The Markdown since the last tag that separates blocks.
    pending: Excerpt,
    margin: Margin,
    /// Whether such a tag stands earlier on this line.
    follows_tag: bool,
    in_code: bool,
    /// How far a search for the end of a tag or code span went in vain. To search there again
    /// would take quadratic time.
    searched_to: usize,
}

impl<'a> Scan<'a> {
    fn step(&mut self) {
        let text = self.text;
        let rest = &text.text[self.at..];
        let mdx = self.mdx;
        let opens_line = self.at == 0 || text.text[..self.at].ends_with('\n');
        match rest.as_bytes()[0] {
            b'\n' => {
                self.copy(1);
                (self.margin, self.follows_tag) = (Margin::Blank, false);
            }
            b' ' | b'\t' if self.follows_tag && self.margin == Margin::Blank => self.at += 1,
            b' ' | b'\t' => self.copy(1),
            b'<' if rest.starts_with("<!--") => {
                self.comment(rest[2..].find("-->").map(|at| at + 5))
            }
            b'{' if mdx && rest[1..].trim_start().starts_with("/*") => {
                let end = rest.find("*/");
                self.comment(end.and_then(|end| Some(end + rest[end..].find('}')? + 1)));
            }
            b'<' if mdx && (rest.starts_with("<>") || rest.starts_with("</>")) => {
                self.at += if rest.starts_with("<>") { 2 } else { 3 };
            }
            b'<' => self.tag(rest),
            b'i' | b'e' if mdx && opens_line && self.opens_statement(rest) => {
                self.at += statement(rest);
            }
            b'*' | b'_' | b'~' | b'`' | b'[' | b'\\' if self.in_code => {
                self.pending.push('\\', text.span(self.at..self.at));
                self.prose(1);
            }
            b'`' | b'~' => self.code(rest),
            b'\\' if rest[1..].starts_with(|c: char| c.is_ascii_punctuation()) => self.prose(2),
            b'>' | b'-' | b'+' | b'*' | b'.' | b')' | b'0'..=b'9'
                if self.margin != Margin::Text && !self.follows_tag =>
            {
                self.margin = Margin::Marks;
                self.copy(1);
            }
            _ => {
                let first = rest.ceil_char_boundary(1);
                let next = rest[first..].find(['\n', '<', '{', '`', '~', '\\', '*', '_', '[']);
                self.prose(next.map_or(rest.len(), |at| first + at));
            }
        }
    }

    fn copy(&mut self, len: usize) {
        self.pending.copy(self.text, self.at..self.at + len);
        self.at += len;
    }

    fn prose(&mut self, len: usize) {
        if self.follows_tag && self.margin == Margin::Blank {
            keep_inline(&mut self.pending, self.text, self.at);
        }
        self.margin = Margin::Text;
        self.copy(len);
    }

    fn end_markdown(&mut self) {
        if !self.pending.text.is_empty() {
            let markdown = mem::take(&mut self.pending).dedented();
            self.found.push_back(Piece::Markdown(markdown));
        }
    }

    fn comment(&mut self, len: Option<usize>) {
        if len.is_none() {
            let offset = self.text.span(self.at..self.at).start;
            self.found.push_back(Piece::OpenComment(offset));
        }
        self.at = len.map_or(self.text.text.len(), |len| self.at + len);
    }

    fn opens_statement(&self, rest: &str) -> bool {
        let before = &self.pending.text;
        (rest.starts_with("import ") || rest.starts_with("export "))
            && (before.is_empty() || before == "\n" || before.ends_with("\n\n"))
    }

    /// Copies a fenced block or a code span, in which nothing is a tag.
    fn code(&mut self, rest: &str) {
        let mark = char::from(rest.as_bytes()[0]);
        let fence = &rest[..rest.len() - rest.trim_start_matches(mark).len()];
        if self.margin != Margin::Text && !self.follows_tag && fence.len() >= 3 {
            let mut lines = self.text.lines(self.at);
            let info = &rest[fence.len()..lines.next().map_or(fence.len(), |line| line.len())];
            if mark == '~' || !info.contains('`') {
                let closes = |line: &Range<usize>| {
                    let line = self.text.text[line.clone()].trim_matches([' ', '\t', '>', '\n']);
                    line.starts_with(fence) && line.trim_start_matches(mark).is_empty()
                };
                let end = lines.find(closes).map(|line| line.end - self.at);
                return self.prose(rest[..end.unwrap_or(rest.len())].trim_end().len());
            }
        }
        let mut len = fence.len();
        if mark == '`' && self.at >= self.searched_to {
            match code_span(rest, len) {
                Ok(whole) => len = whole,
                Err(searched) => self.searched_to = self.at + searched,
            }
        }
        self.prose(len);
    }

    fn tag(&mut self, rest: &'a str) {
        let may_close = self.at >= self.searched_to;
        let tag = match if may_close { Tag::parse(rest) } else { Err(0) } {
            Ok(tag) => tag,
            Err(searched) => {
                self.searched_to = self.searched_to.max(self.at + searched);
                return self.inline_tag(1);
            }
        };
        let opens_line = self.margin == Margin::Blank;
        let after = rest[tag.len..].trim_start_matches([' ', '\t']);
        let ends_line = after.is_empty() || after.starts_with('\n');
        let is_raw = matches!(&*tag.name, "pre" | "script" | "style");
        let is_block = tag.is_block() || is_raw;
        let separates =
            is_block && (opens_line || !self.mdx) || opens_line && ends_line && !tag.is_inline();
        if !separates {
            if tag.name == "code" && !self.mdx {
                self.in_code = !tag.closes;
            }
            if tag.attributes.contains('{') {
                // CommonMark would take a tag with JSX in it for text.
                let span = self.text.span(self.at..self.at + tag.len);
                self.inline_tag(0);
                let text = tag
                    .attribute("text")
                    .filter(|it| !it.contains(['"', '\n', '|']));
                let text = text.map(|it| format!(" text=\"{it}\"")).unwrap_or_default();
                let plain = format!("<{}{text}/>", tag.name.replace('.', "-"));
                self.pending.push_all(&plain, span);
                self.at += tag.len;
            } else {
                self.inline_tag(tag.len);
            }
            return;
        }
        self.end_markdown();
        let start = self.at;
        self.at += tag.len;
        if is_raw && !tag.closes && !tag.attributes.ends_with('/') {
            self.raw_element(tag, start);
        } else {
            let span = self.text.span(start..self.at);
            self.found.push_back(Piece::Tag(tag, span));
        }
        (self.margin, self.follows_tag, self.in_code) = (Margin::Blank, true, false);
    }

    /// Copies a tag as inline text. At the start of a line it would open HTML blocks without end.
    fn inline_tag(&mut self, len: usize) {
        let before = self.pending.text.chars().next_back().unwrap_or(' ');
        if self.margin != Margin::Text && (before.is_whitespace() || before == '>') {
            keep_inline(&mut self.pending, self.text, self.at);
        }
        self.margin = Margin::Text;
        self.copy(len);
    }

    /// Passes over a script or a style, and takes `<pre>` for a code block.
    fn raw_element(&mut self, tag: Tag<'a>, start: usize) {
        let text = self.text;
        let closer = text.text[self.at..].match_indices("</").find(|(at, _)| {
            let name = text.text[self.at + at + 2..].get(..tag.name.len());
            name.is_some_and(|name| name.eq_ignore_ascii_case(&tag.name))
        });
        let end = closer.map_or(text.text.len(), |(at, _)| self.at + at);
        if tag.name == "pre" {
            let first = self.at + usize::from(text.text[self.at..].starts_with('\n'));
            let body = without_tags(text, first..end);
            let code = CodeBlock::new(String::new(), body, text.span(start..end));
            self.found.push_back(Piece::Code(code));
        } else {
            let span = text.span(start..self.at);
            self.found.push_back(Piece::Tag(tag, span));
        }
        self.at = end;
    }
}
