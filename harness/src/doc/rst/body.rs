//! Reads a run of paragraphs, titles, lists and literal blocks.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::lines::{end_of_indented, end_of_run, hanging, item, skip_blank};
use super::markers::{self, adornment, opens_with};
use super::{Reader, table};
use crate::doc::builder::{Container, Layout};
use crate::doc::excerpt::{Excerpt, Line};
use crate::doc::{Kind, LabelKind, Style};

impl Reader<'_> {
    pub(super) fn body(&mut self, text: &Excerpt) {
        let mut at = skip_blank(text, 0);
        while at < text.text.len() && !self.out.is_refused() {
            at = skip_blank(text, self.element(text, text.line_at(at)));
        }
    }

    /// Reads what begins on `line`, and returns where it ends.
    fn element(&mut self, text: &Excerpt, line: Line) -> usize {
        let below = text.line_at(line.next);
        let is_underlined = self.depth == 0 && underlines(below, line);
        if line.indent() > 0 {
            let end = end_of_indented(text, line.start, 1);
            let quote = text.slice(line.start..end).dedented();
            self.out.open(Container::Quote, text.offset(line.start));
            self.nested(&quote);
            self.out.close(Container::Quote, quote.whole_span().end);
            end
        } else if line.text == ".." && below.is_blank() {
            line.next
        } else if opens_with(line.text, "..") {
            let (block, end) = hanging(text, line, 2);
            self.explicit(&block, text.offset(line.start));
            end
        } else if opens_with(line.text, "__") {
            hanging(text, line, 2).1
        } else if let Some(end) = self.list(text, line, is_underlined) {
            end
        } else if let Some(name) = markers::field(line.text) {
            let (description, end) = hanging(text, line, name.len() + 2);
            self.entry(|it| it.paragraph(&text.part(name)), &description);
            end
        } else if let Some(len) = markers::options(line.text)
            && (len < line.text.len() || below.indent() > 0 && !below.is_blank())
            && !is_underlined
        {
            let (description, end) = hanging(text, line, len);
            self.entry(|it| it.signature(text, &line.text[..len]), &description);
            end
        } else if opens_with(line.text, ">>>") {
            let end = end_of_run(text, line.start, |_| true);
            self.out.add_lines_of_code(
                "pycon",
                &text.slice(line.start..end),
                text.offset(line.start),
            );
            end
        } else if opens_with(line.text, "|") {
            self.line_block(text, line)
        } else if let Some(end) = table::drawn(self, text, line) {
            end
        } else if let Some(end) = self.overlined(text, line, below) {
            end
        } else if let Some(mark) = adornment(below.text).filter(|_| is_underlined) {
            self.title(&text.part(line.text), (mark, false));
            below.next
        } else if below.indent() > 0 && !below.is_blank() {
            let end = end_of_indented(text, below.start, 1);
            let description = text.slice(below.start..end).dedented();
            self.entry(|it| it.paragraph(&text.part(line.text)), &description);
            end
        } else {
            let end = end_of_run(text, line.start, |line| line.indent() == 0);
            self.prose(text, line.start..end)
        }
    }

    /// Reads a paragraph and, if it ends with `::`, the literal block after it.
    fn prose(&mut self, text: &Excerpt, lines: Range<usize>) -> usize {
        let written = text.text[lines.clone()].trim_end();
        let Some(words) = written.strip_suffix("::").filter(|it| !it.ends_with('\\')) else {
            self.paragraph(&text.part(written));
            return lines.end;
        };
        let keeps_colon = words.ends_with(|c: char| !c.is_whitespace());
        self.paragraph(&text.part(&written[..words.len() + usize::from(keeps_colon)]));
        let first = text.line_at(skip_blank(text, lines.end));
        // Without an indent, the block is the lines that open with the same punctuation mark.
        let end = match first.text.chars().next() {
            Some(mark) if mark.is_ascii_punctuation() && !opens_with(first.text, "..") => {
                end_of_run(text, first.start, |line| line.text.starts_with(mark))
            }
            _ => end_of_indented(text, first.start, 1),
        };
        let body = text.slice(first.start..end);
        self.out
            .add_lines_of_code(&self.language, &body, body.whole_span().start);
        end
    }

    /// Reads the bullet list or numbered list that begins on `first`, if one does.
    fn list(&mut self, text: &Excerpt, first: Line, is_underlined: bool) -> Option<usize> {
        let numbered = |line: Line| {
            // Otherwise it is a sentence that begins with an initial or a year.
            let below = text.line_at(line.next);
            let is_apart = below.is_blank() || below.indent() > 0;
            markers::enumerator(line.text)
                .filter(|_| is_apart || markers::enumerator(below.text).is_some())
        };
        let container = match markers::bullet(first.text) {
            Some(_) => Container::Bullets,
            None => Container::Numbers {
                first: numbered(first).filter(|_| !is_underlined)?.1,
            },
        };
        let marker = |line: Line| match container {
            Container::Bullets => markers::bullet(line.text),
            _ => numbered(line).map(|(len, _)| len),
        };
        self.out.open(container, text.offset(first.start));
        let (mut line, mut end) = (first, first.start);
        while let Some(len) = marker(line).filter(|_| !self.out.is_refused()) {
            let body;
            (body, end) = item(text, line, len);
            self.out.open(Container::Item, text.offset(line.start));
            // The format has no boxes, but a reader takes this for one all the same.
            if body.text.starts_with("[ ] ") {
                let span = body.span(0..3);
                self.out.label_container(LabelKind::Unticked, "", span);
            }
            self.nested(&body);
            line = text.line_at(skip_blank(text, end));
        }
        self.out.close(container, text.offset(end));
        Some(end.max(first.next))
    }

    /// Adds an option, a field or a definition. `terms` reads what is described.
    pub(super) fn entry(&mut self, terms: impl FnOnce(&mut Self), description: &Excerpt) {
        let span = description.whole_span();
        self.out.open(Container::Entry, span.start);
        terms(self);
        self.out.open(Container::Description, span.start);
        self.nested(description);
        self.out.close(Container::Description, span.end);
        self.out.close(Container::Entry, span.end);
    }

    /// Adds `words`, a part of `text`, as a block that is all code.
    pub(super) fn signature(&mut self, text: &Excerpt, words: &str) {
        let words = text.part(words);
        self.out.inline.styled(Style::Code, &words);
        self.out.separate(words.whole_span().end);
    }

    fn line_block(&mut self, text: &Excerpt, first: Line) -> usize {
        let is_part = |line: &Line| opens_with(line.text, "|") || line.indent() > 0;
        let end = end_of_run(text, first.start, is_part);
        let mut words = Excerpt::default();
        for line in text.lines_from(first.start).take_while(|it| it.start < end) {
            words.copy(
                text,
                line.start + usize::from(line.indent() == 0)..line.next,
            );
        }
        self.paragraph(&words);
        end
    }

    /// Reads a title between two lines of punctuation, or such a line alone, which is a rule.
    fn overlined(&mut self, text: &Excerpt, line: Line, below: Line) -> Option<usize> {
        let mark = adornment(line.text)?;
        let under = text.line_at(below.next);
        if !below.is_blank() && under.text == line.text && self.depth == 0 {
            self.title(&text.part(below.text), (mark, true));
            return Some(under.next);
        }
        (line.text.len() >= 4).then(|| {
            self.out.layout.push(Layout::Rule);
            line.next
        })
    }

    fn title(&mut self, words: &Excerpt, style: (char, bool)) {
        if !self.title_styles.contains(&style) {
            self.title_styles.push(style);
        }
        let outer = self.title_styles.iter().take_while(|it| **it != style);
        let level = outer.count().min(5) as u8 + 1;
        self.out.set_kind(Kind::Heading { level });
        self.inline(words);
        self.out.end_kind(words.whole_span().end);
    }
}

fn underlines(below: Line, title: Line) -> bool {
    adornment(below.text).is_some() && below.text.len() >= title.text.width().min(4)
}
