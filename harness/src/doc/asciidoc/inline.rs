//! Finds the markup inside a paragraph, and adds the words that it shows.

use std::ops::Range;

use super::Reader;
use super::attributes::{OLDER_SYNTAX, built_in, is_name, reference};
use super::macros::{self, Macro};
use crate::doc::closers::{Closers, after, before};
use crate::doc::excerpt::Excerpt;
use crate::doc::{MAX_NESTING, Style, markdown};

/// Marks that enclose text anywhere, even inside a word, each with the mark that closes it.
const ANYWHERE: [(&str, &str, Shown); 12] = [
    ("+++", "+++", Shown::Html),
    ("++", "++", Shown::Verbatim),
    ("$$", "$$", Shown::Verbatim),
    ("**", "**", Shown::Styled(Style::Strong)),
    ("\"`", "`\"", Shown::Quoted('"')),
    ("'`", "`'", Shown::Quoted('\'')),
    ("``", "``", Shown::Styled(Style::Code)),
    ("__", "__", Shown::Styled(Style::Emphasis)),
    ("##", "##", Shown::Words),
    ("(((", ")))", Shown::Nothing),
    ("((", "))", Shown::Words),
    ("<<", ">>", Shown::Reference),
];
/// Marks that enclose whole words only.
const AROUND_WORDS: [(&str, Shown); 5] = [
    ("+", Shown::Verbatim),
    ("*", Shown::Styled(Style::Strong)),
    ("`", Shown::Styled(Style::Code)),
    ("_", Shown::Styled(Style::Emphasis)),
    ("#", Shown::Words),
];
/// What the older syntax has besides, and reads first.
const OLDER_QUOTES: (&str, &str, Shown) = ("``", "''", Shown::Quoted('"'));
const OLDER_AROUND_WORDS: [(&str, Shown); 3] = [
    ("`", Shown::Literal),
    ("+", Shown::Styled(Style::Code)),
    ("'", Shown::Styled(Style::Emphasis)),
];
const REPLACEMENTS: [(&str, &str); 10] = [
    ("(C)", "©"),
    ("(R)", "®"),
    ("(TM)", "™"),
    ("...", "…"),
    ("->", "→"),
    ("=>", "⇒"),
    ("<-", "←"),
    ("<=", "⇐"),
    ("`'", "'"),
    (" +\n", "\n"),
];

/// What becomes of the text between two marks.
#[derive(Clone, Copy, PartialEq)]
enum Shown {
    Styled(Style),
    Words,
    Quoted(char),
    Verbatim,
    /// Verbatim, and marked as code.
    Literal,
    Html,
    Reference,
    Nothing,
}

enum Markup<'a> {
    Enclosed(Shown, Range<usize>),
    Replaced(String),
    Macro(Macro<'a>),
}

/// One paragraph that is being read.
pub struct Scan<'a> {
    pub text: &'a Excerpt,
    pub closers: Closers<'a>,
    depth: usize,
    /// Whether the document is in the older syntax, which Asciidoctor calls compat mode.
    is_older: bool,
}

impl Reader<'_> {
    pub(super) fn inline(&mut self, text: &Excerpt) {
        let text = self.attributes.filled(text, self.out);
        let mut scan = Scan {
            text: &text,
            closers: Closers::new(&text.text),
            depth: 0,
            is_older: self.attributes.has(OLDER_SYNTAX),
        };
        self.words(0..text.text.len(), &mut scan);
    }

    /// Reads a part of a paragraph.
    pub(super) fn words(&mut self, range: Range<usize>, scan: &mut Scan) {
        let (text, written) = (scan.text, scan.text.text.as_str());
        let (mut at, mut done) = (range.start, range.start);
        scan.depth += 1;
        while at < range.end && scan.depth <= MAX_NESTING && !self.out.is_refused() {
            let is_escaped = written.as_bytes()[at] == b'\\' && at + 1 < range.end;
            let start = at + usize::from(is_escaped);
            let Some((markup, end)) = scan.markup(start..range.end, is_escaped) else {
                let rest = &written[at..range.end];
                let word = rest.find(|c: char| !c.is_ascii_alphanumeric());
                at += word.unwrap_or(rest.len()).max(rest.ceil_char_boundary(1));
                continue;
            };
            self.out.inline.literal(text, done..at);
            if is_escaped {
                // The backslash goes, and the mark that it guards stays as text.
                let mark = after(written, start);
                let rest = written[start..end].trim_start_matches(mark);
                (at, done) = (end - rest.len(), start);
            } else {
                self.add(markup, at..end, scan);
                (at, done) = (end, end);
            }
        }
        scan.depth -= 1;
        self.out.inline.literal(text, done..range.end);
    }

    /// Adds the words of HTML that is passed through. AsciiDoc has no mark of its own to strike
    /// text out, so authors write `+++<del>+++` before it and `+++</del>+++` after it.
    fn html(&mut self, text: &Excerpt, range: Range<usize>) {
        for part in text.text[range].split_inclusive('>') {
            let words = markdown::without_tags(text, text.range_of(part));
            self.out.inline.append(&words);
            match part.rsplit('<').next().unwrap_or_default() {
                "del>" | "s>" | "strike>" => self.out.inline.mute(true),
                "/del>" | "/s>" | "/strike>" => self.out.inline.mute(false),
                _ => {}
            }
        }
    }

    fn add(&mut self, markup: Markup, whole: Range<usize>, scan: &mut Scan) {
        let (text, span) = (scan.text, scan.text.span(whole));
        let (shown, inner) = match markup {
            Markup::Replaced(words) => return self.out.inline.generated(&words, span),
            Markup::Macro(call) => return self.call(&call, span, scan),
            Markup::Enclosed(shown, inner) => (shown, inner),
        };
        match shown {
            Shown::Styled(style) => {
                self.out.inline.open(style, span.start);
                self.words(inner, scan);
                self.out.inline.close(style, span.end);
            }
            Shown::Words => self.words(inner, scan),
            Shown::Quoted(quote) => {
                let inside = text.span(inner.clone());
                self.out.inline.character(quote, span.start..inside.start);
                self.words(inner, scan);
                self.out.inline.character(quote, inside.end..span.end);
            }
            Shown::Verbatim => self.out.inline.literal(text, inner),
            Shown::Literal => {
                self.out.inline.open(Style::Code, span.start);
                self.out.inline.literal(text, inner);
                self.out.inline.close(Style::Code, span.end);
            }
            Shown::Html => self.html(text, inner),
            Shown::Reference => {
                let written = &text.text[inner];
                let words = written.split_once(',').map_or(written, |it| it.1.trim());
                self.out.inline.open(Style::Link, span.start);
                self.words(text.range_of(words), scan);
                self.out.inline.close(Style::Link, span.end);
            }
            Shown::Nothing => {}
        }
    }
}

impl<'a> Scan<'a> {
    /// The markup that opens `range` and is closed within it, and where it ends.
    fn markup(&mut self, range: Range<usize>, is_escaped: bool) -> Option<(Markup<'a>, usize)> {
        let (text, at) = (self.text.text.as_str(), range.start);
        let rest = &text[range.clone()];
        let first = *rest.as_bytes().first()?;
        if first.is_ascii_lowercase() {
            if is_escaped {
                return macros::name(rest)
                    .map(|name| (Markup::Replaced(String::new()), at + name.len()));
            }
            let call = macros::find(range, self)?;
            let end = call.end;
            return Some((Markup::Macro(call), end));
        }
        if !first.is_ascii_punctuation() && !rest.starts_with(" +\n") {
            return None;
        }
        let replaced = |words: &str, len| Some((Markup::Replaced(words.to_owned()), at + len));
        if let Some(name) = reference(rest) {
            return replaced(built_in(name).or(is_escaped.then_some(""))?, name.len() + 2);
        }
        if let Some((character, len)) = markdown::entity(rest) {
            return replaced(&character, len);
        }
        if let Some((shown, inner, end)) = self.enclosed(range).or_else(|| self.bracketed(at, rest))
        {
            return Some((Markup::Enclosed(shown, inner), end));
        }
        if rest.starts_with("--") {
            let sides = [
                before(text, at - usize::from(is_escaped)),
                after(text, at + 2),
            ];
            let is_dash = sides.iter().all(|it| it.is_alphanumeric())
                || sides.iter().all(|it| it.is_whitespace());
            return replaced("—", 2).filter(|_| is_dash);
        }
        let (marks, words) = REPLACEMENTS.iter().find(|it| rest.starts_with(it.0))?;
        replaced(words, marks.len())
    }

    /// Text between two marks: how it shows, where it is, and where the closing mark ends.
    fn enclosed(&mut self, range: Range<usize>) -> Option<(Shown, Range<usize>, usize)> {
        let (text, at) = (self.text.text.as_str(), range.start);
        let rest = &text[range.clone()];
        let within = |shown, from, close: usize, mark: &str| {
            (close + mark.len() <= range.end).then_some((shown, from..close, close + mark.len()))
        };
        let is_older = self.is_older;
        let current = ANYWHERE
            .into_iter()
            .filter(|it| !is_older || !it.0.contains('`'));
        for (open, mark, shown) in is_older.then_some(OLDER_QUOTES).into_iter().chain(current) {
            let from = at + open.len();
            if rest.starts_with(open)
                && (shown != Shown::Reference || is_name(after(text, from)))
                && let Some(close) = self.closers.find(mark, from + 1, |_| true)
                && let Some(found) = within(shown, from, close, mark)
            {
                return Some(found);
            }
        }
        if let Some(mark) = ["^", "~"].into_iter().find(|it| rest.starts_with(it)) {
            let close = self.closers.find(mark, at + 2, |_| true)?;
            let space = [" ", "\n"].map(|it| self.closers.find(it, at, |_| true));
            let is_one_word = space.into_iter().flatten().all(|space| space > close);
            return within(Shown::Words, at + 1, close, mark).filter(|_| is_one_word);
        }
        let older = OLDER_AROUND_WORDS.into_iter().filter(|_| is_older);
        let (mark, shown) = older
            .chain(AROUND_WORDS)
            .find(|it| rest.starts_with(it.0))?;
        let last = before(text, at);
        let is_in_word = |c: char| c.is_alphanumeric() || c == '_' && mark == "_";
        if is_in_word(last) || ";:}".contains(last) || after(text, at + 1).is_whitespace() {
            return None;
        }
        let closes = |at| !before(text, at).is_whitespace() && !is_in_word(after(text, at + 1));
        within(
            shown,
            at + 1,
            self.closers.find(mark, at + 2, closes)?,
            mark,
        )
    }

    /// An anchor such as `[[id]]`, or marked text with a role such as `[.small]#words#`.
    fn bracketed(&mut self, at: usize, rest: &str) -> Option<(Shown, Range<usize>, usize)> {
        rest.strip_prefix('[')?;
        let close = self.closers.find("]", at, |_| true)?;
        let (inner, tail) = rest.split_at_checked(close + 1 - at)?;
        if let Some(anchor) = inner.strip_prefix("[[") {
            let id = anchor.trim_start_matches(|c| is_name(c) || ".:".contains(c));
            let is_anchor = anchor.starts_with(is_name) && id.starts_with([']', ',']);
            return (is_anchor && tail.starts_with(']')).then_some((
                Shown::Nothing,
                at..at,
                close + 2,
            ));
        }
        let role = inner[1..].trim_start_matches(|c| is_name(c) || ".#".contains(c));
        if role != "]" || !tail.starts_with(['#', '*', '_', '`']) {
            return None;
        }
        let (shown, words, end) = self.enclosed(close + 1..at + rest.len())?;
        let is_struck = inner.contains("line-through");
        Some((if is_struck { Shown::Nothing } else { shown }, words, end))
    }
}
