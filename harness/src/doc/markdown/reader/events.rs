//! What each of the parser's events adds to the document.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Tag, TagEnd};

use super::Reader;
use crate::doc::align::aligned;
use crate::doc::builder::{Container, Layout};
use crate::doc::excerpt::Excerpt;
use crate::doc::markdown::{badge, dialect, html};
use crate::doc::{CodeBlock, Kind, LabelKind, Span, Style};

/// The state of one pass of the parser over one excerpt.
#[derive(Default)]
struct Pass {
    /// What has been read in some other way, or is hidden.
    skip: Range<usize>,
    /// The lines of the open code or HTML block.
    lines: Option<Excerpt>,
    /// Where the last text ended.
    read_to: usize,
    at_line_start: bool,
    /// The line that opened the code block, less its fence.
    fence: Option<Excerpt>,
    /// The latest mark of a site generator, which the parser may have cut into several events.
    mark: Range<usize>,
}

impl Reader<'_> {
    pub(super) fn events<'e>(
        &mut self,
        all: impl Iterator<Item = (Event<'e>, Span)>,
        text: &Excerpt,
    ) {
        let mut pass = Pass::default();
        for (event, range) in all {
            if self.out.is_refused() {
                return;
            }
            let holds =
                |outer: &Range<usize>| outer.contains(&range.start) && range.end <= outer.end;
            // A paragraph that is all one mark began before the mark was seen, and has to end.
            let is_marked = holds(&pass.mark) && range.start > pass.mark.start;
            if !holds(&pass.skip) && !is_marked {
                self.event(event, range, text, &mut pass);
            }
        }
    }

    fn event(&mut self, event: Event, range: Range<usize>, text: &Excerpt, pass: &mut Pass) {
        let at_line_start = std::mem::take(&mut pass.at_line_start);
        let span = text.span(range.clone());
        match event {
            Event::Start(tag) => self.start(tag, range, text, pass),
            Event::End(tag) => self.end(tag, range, text, pass),
            Event::InlineHtml(written) => {
                if let Ok(tag) = html::Tag::parse(&written) {
                    self.elements.apply(&tag, span, self.out);
                }
            }
            Event::Text(_) if at_line_start && self.admonition(range.start, text, pass) => {}
            Event::Text(value) | Event::Html(value) => self.text(&value, range, text, pass),
            _ if self.elements.is_hidden() => {}
            Event::Code(code) => {
                let code = aligned(&code, &text.slice(range), false);
                self.out.inline.open(Style::Code, span.start);
                self.out.inline.literal(&code, 0..code.text.len());
                self.out.inline.close(Style::Code, span.end);
            }
            Event::SoftBreak | Event::HardBreak => {
                self.out.inline.character('\n', span);
                pass.at_line_start = true;
            }
            Event::FootnoteReference(label) => match self.labels {
                Some(all) if !all.has(&format!("^{label}")) => self.out.inline.literal(text, range),
                _ => self.out.footnotes.refer(&label, self.out.blocks.len()),
            },
            Event::TaskListMarker(false) => self.out.label_container(LabelKind::Unticked, "", span),
            Event::Rule => {
                self.out.separate(span.start);
                self.out.layout.push(Layout::Rule);
            }
            _ => {}
        }
    }

    fn text(&mut self, value: &str, mut range: Range<usize>, text: &Excerpt, pass: &mut Pass) {
        let is_verbatim = text.text[range.clone()] == *value;
        let is_escaped = range.start > pass.read_to && text.text[..range.start].ends_with('\\');
        pass.read_to = range.end;
        if pass.skip.contains(&range.start) {
            range.start = pass.skip.end;
        } else if range.contains(&pass.skip.start) && !pass.skip.is_empty() {
            range.end = pass.skip.start;
        }
        let inline = &mut self.out.inline;
        match &mut pass.lines {
            Some(lines) if is_verbatim => lines.copy(text, range),
            Some(lines) => lines.push_all(value, text.span(range)),
            None if self.elements.is_hidden() || range.is_empty() => {}
            None if !is_verbatim => inline.generated(value, text.span(range)),
            None if is_escaped => {
                let rest = text.text.ceil_char_boundary(range.start + 1);
                inline.marked_from(text.span(range.start - 1..range.start).start);
                inline.literal(text, range.start..rest);
                self.prose(text, rest..range.end, &mut pass.mark);
            }
            None => self.prose(text, range, &mut pass.mark),
        }
    }

    fn start(&mut self, tag: Tag, range: Range<usize>, text: &Excerpt, pass: &mut Pass) {
        let offset = text.span(range.clone()).start;
        let written = &text.text[range.clone()];
        pass.at_line_start = matches!(tag, Tag::Paragraph | Tag::Item);
        match tag {
            Tag::Emphasis => self.out.inline.open(Style::Emphasis, offset),
            Tag::Strong => self.out.inline.open(Style::Strong, offset),
            Tag::Link { .. } => self.out.inline.open(Style::Link, offset),
            Tag::Strikethrough => self.out.inline.mute(true),
            Tag::Image { dest_url, .. } => {
                if !self.elements.is_hidden() {
                    let description = written[2..].split(['[', ']']).next().unwrap_or_default();
                    badge::image(description, &dest_url, text.span(range), self.out);
                }
                self.out.inline.mute(true);
            }
            Tag::Paragraph => self.out.separate(offset),
            Tag::Heading { level, .. } => {
                self.out.separate(offset);
                self.out.set_kind(Kind::Heading { level: level as u8 });
                pass.at_line_start = !written.starts_with('#');
                if let Some(id) = dialect::heading_id(written) {
                    pass.skip = range.start + id..range.end;
                }
            }
            Tag::BlockQuote(_) => {
                self.out.open(Container::Quote, offset);
                if let Some(marker) = dialect::alert(written) {
                    pass.skip = range.start..range.start + marker;
                    let kind = written[..marker].trim_matches(|c: char| !c.is_alphanumeric());
                    let marker = text.span(pass.skip.clone());
                    self.out
                        .label_container(LabelKind::Admonition, kind, marker);
                }
            }
            Tag::List(None) => self.out.open(Container::Bullets, offset),
            Tag::List(Some(first)) => self.out.open(Container::Numbers { first }, offset),
            Tag::Item => self.out.open(Container::Item, offset),
            Tag::FootnoteDefinition(label) => {
                self.out.separate(offset);
                self.out.footnotes.open(&label, self.out.blocks.len());
            }
            Tag::Table(_) => self.out.open_table(offset),
            // The line that closes an admonition, taken for one more row.
            Tag::TableRow if written.trim().trim_start_matches(':').is_empty() => {
                self.colon_fence("", offset..offset);
                pass.skip = range;
            }
            Tag::TableHead | Tag::TableRow => self.out.open_row(offset),
            // A cell that a short row lacks is given the place of the next line.
            Tag::TableCell if range.is_empty() && text.text[..range.start].ends_with('\n') => {}
            Tag::TableCell => self.out.open_cell(offset),
            Tag::CodeBlock(CodeBlockKind::Fenced(info)) => {
                let line = text.part(text.line_at(range.start).text);
                pass.fence = Some(aligned(info.trim(), &line, false));
                pass.lines = Some(Excerpt::default());
                pass.read_to = text.lines(range.start).next().map_or(0, |line| line.end);
            }
            Tag::CodeBlock(_) | Tag::HtmlBlock => pass.lines = Some(Excerpt::default()),
            _ => self.out.separate(offset),
        }
    }

    fn end(&mut self, tag: TagEnd, range: Range<usize>, text: &Excerpt, pass: &mut Pass) {
        let trimmed = range.start + text.text[range.clone()].trim_end().len();
        let offset = text.span(range.start..trimmed).end;
        let inline = &mut self.out.inline;
        match tag {
            TagEnd::Emphasis => inline.close(Style::Emphasis, offset),
            TagEnd::Strong => inline.close(Style::Strong, offset),
            TagEnd::Link => inline.close(Style::Link, offset),
            TagEnd::Strikethrough | TagEnd::Image => inline.mute(false),
            TagEnd::Heading(_) => self.out.end_kind(offset),
            TagEnd::BlockQuote(_) => self.out.close(Container::Quote, offset),
            TagEnd::List(false) => self.out.close(Container::Bullets, offset),
            TagEnd::List(true) => self.out.close(Container::Numbers { first: 1 }, offset),
            TagEnd::Item => self.out.close(Container::Item, offset),
            TagEnd::FootnoteDefinition => {
                self.out.separate(offset);
                self.out.footnotes.close(self.out.blocks.len());
            }
            TagEnd::Table => self.out.close_table(offset),
            TagEnd::TableHead | TagEnd::TableRow => self.out.close_row(offset),
            TagEnd::TableCell => self.out.close_cell(),
            TagEnd::CodeBlock => self.code_block(range.start..trimmed, text, pass),
            TagEnd::HtmlBlock => {
                if let Some(comment) = self.markup(&pass.lines.take().unwrap_or_default()) {
                    // Markdown ends the block at a blank line, but a browser's comment goes on.
                    let rest = text.text[range.end..].find("-->");
                    pass.skip = range.end..rest.map_or(text.text.len(), |at| range.end + at + 3);
                    if rest.is_none() {
                        self.out.never_closed("comment", comment);
                    }
                }
            }
            _ => self.out.separate(offset),
        }
    }

    fn code_block(&mut self, range: Range<usize>, text: &Excerpt, pass: &mut Pass) {
        let body = pass.lines.take().unwrap_or_default();
        let span = text.span(range.clone());
        let info = pass.fence.take();
        if info.is_none() && self.in_markup {
            return self.nested(&body.dedented());
        }
        let after_body = text.text.get(pass.read_to..range.end).unwrap_or_default();
        if info.is_some() && !after_body.contains(['`', '~']) {
            self.out.never_closed("code fence", span.start);
        }
        let info = info.unwrap_or_default();
        if !self.elements.is_hidden() && !self.directive(&info, &body, span.clone()) {
            self.out.add_code(CodeBlock::new(info.text, body, span));
        }
    }

    /// Opens the label of a `:::kind` line, or closes the innermost one at a bare `:::`.
    fn colon_fence(&mut self, kind: &str, marker: Span) {
        if !kind.is_empty() {
            let label = self.out.open_label(LabelKind::Admonition, kind, marker);
            self.colon_fences.push(label);
        } else if let Some(label) = self.colon_fences.pop() {
            self.out.close_label(label);
        }
    }

    /// Reads the admonition whose marker is at `start`, if one is.
    fn admonition(&mut self, start: usize, text: &Excerpt, pass: &mut Pass) -> bool {
        if text.text[..start].ends_with('\\') {
            return false;
        }
        let Some(found) = dialect::admonition(text, start) else {
            return false;
        };
        let span = text.span(start..found.end);
        let has_body = !found.body.text.is_empty();
        self.out.end_kind(span.start);
        let marker = text.span(start..found.title.end.max(start));
        if has_body {
            self.out.open_admonition(found.kind, marker);
        } else if text.text[start..].starts_with(':') {
            self.colon_fence(found.kind, marker);
        }
        self.words(&text.slice(found.title));
        self.out.separate(span.end);
        if has_body {
            self.nested(&found.body);
            self.out.close(Container::Quote, span.end);
        }
        pass.skip = start..found.end;
        pass.at_line_start = true;
        true
    }
}
