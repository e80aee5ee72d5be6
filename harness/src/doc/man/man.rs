//! The macros of the man language, which has indents and tags where others have lists.

use std::mem;

use super::tokens::Request;
use super::writer::Writer;
use crate::doc::Style;
use crate::doc::builder::Container;
use crate::doc::excerpt::Excerpt;

/// The longest paragraph, in bytes, that an indent after it turns into the name of an option.
const MAX_TERM: usize = 200;

#[derive(Default)]
pub struct Man {
    pub has_title: bool,
    /// What the next line of text is, if not more of the paragraph.
    awaited: Option<Awaited>,
    /// How many `.RS` are open.
    indent: usize,
    /// Each with one item or entry open. A list stays open until text comes that is not in it,
    /// because a page never says where one ends.
    lists: Vec<List>,
    /// Whether a paragraph at the margin was asked for since the last text.
    at_margin: bool,
    /// Whether the open paragraph is the first after a tag.
    follows_tag: bool,
    /// The address of the open link, and whether the link has words of its own.
    link: Option<(Excerpt, bool)>,
}

#[derive(Clone, Copy)]
enum Awaited {
    Heading,
    Tag,
}

struct List {
    container: Container,
    indent: usize,
    /// Whether it is a paragraph with an indent under it, which only the end of the indent ends.
    is_indented: bool,
    /// Whether it is an entry that has only terms so far.
    lacks_description: bool,
}

impl Man {
    /// Runs `request`, and says whether it is a macro of this language.
    pub fn request(&mut self, request: &Request, writer: &mut Writer) -> bool {
        let start = request.span.start;
        match &*request.name {
            "TH" | "SH" | "SS" => self.heading(request, writer),
            "PP" | "P" | "LP" | "HP" | "SY" | "YS" => {
                writer.blank_line(start);
                (self.at_margin, self.follows_tag) = (true, false);
                if request.name == "SY" {
                    self.in_fonts("B", request, writer);
                }
            }
            "IP" if request.word(0).trim().is_empty() => {
                writer.blank_line(start);
                self.follows_tag = false;
            }
            "TP" | "TQ" | "IP" => {
                self.await_tag(start, writer);
                if let ("IP", Some(tag)) = (&*request.name, request.args.first()) {
                    self.text(&tag.text, writer);
                }
            }
            "RS" | "INDENT" => self.indent(start, writer),
            "RE" | "UNINDENT" => {
                if !writer.in_code() {
                    writer.end_paragraph(start);
                }
                self.indent = self.indent.saturating_sub(1);
                self.follows_tag = false;
            }
            "EX" | "nf" if self.awaited.is_none() => {
                writer.end_code();
                writer.end_paragraph(start);
                self.begin_text(start, writer);
                writer.begin_code(start);
            }
            "EE" => drop(writer.end_code()),
            "B" | "I" | "BI" | "BR" | "IB" | "IR" | "RB" | "RI" => {
                self.in_fonts(&request.name, request, writer);
            }
            "SB" => self.in_fonts("B", request, writer),
            "SM" | "URL" | "MTO" => self.in_fonts("R", request, writer),
            "OP" | "MR" => self.bracketed(request, writer),
            "UR" | "MT" => self.link = request.args.first().map(|it| (it.text.clone(), false)),
            "UE" | "ME" => self.end_link(request, writer),
            "EX" | "nf" | "PD" | "DT" | "UC" | "AT" | "IX" | "LINKSTYLE" => {}
            _ => return false,
        }
        true
    }

    pub fn text(&mut self, line: &Excerpt, writer: &mut Writer) {
        let start = line.whole_span().start;
        // DocBook and Asciidoctor write a bullet by moving back into the margin.
        if line.text.starts_with("\\h'-") && line.text.ends_with("\\c") && !writer.in_code() {
            self.await_tag(start, writer);
            writer.write(line);
            return self.end_tag(start, writer);
        }
        self.begin_text(start, writer);
        writer.write(line);
        self.end_line(line.whole_span().end, writer);
    }

    /// Opens and closes lists so that what comes next stands in the right one.
    pub fn begin_text(&mut self, offset: usize, writer: &mut Writer) {
        if let Some((_, has_words)) = &mut self.link {
            *has_words = true;
        }
        if self.awaited.is_some() || writer.in_code() || writer.out.in_table() {
            return;
        }
        let (indent, at_margin) = (self.indent, mem::take(&mut self.at_margin));
        self.close_lists(offset, writer, |list| {
            list.indent > indent || list.indent == indent && at_margin && !list.is_indented
        });
        if let Some(entry) = self.lists.last_mut()
            && mem::take(&mut entry.lacks_description)
        {
            writer.out.open(Container::Description, offset);
        }
    }

    fn end_line(&mut self, offset: usize, writer: &mut Writer) {
        writer.end_line();
        match self.awaited {
            Some(_) if writer.is_joined() => {}
            Some(Awaited::Heading) => {
                self.awaited = None;
                writer.end_paragraph(offset);
                writer.out.end_kind(offset);
            }
            Some(Awaited::Tag) => self.end_tag(offset, writer),
            None => {}
        }
    }

    fn heading(&mut self, request: &Request, writer: &mut Writer) {
        let (start, is_title) = (request.span.start, request.name == "TH");
        writer.end_code();
        self.close_lists(start, writer, |_| true);
        *self = Self {
            has_title: self.has_title || is_title,
            awaited: Some(Awaited::Heading),
            ..Self::default()
        };
        let (level, words) = match &*request.name {
            "TH" => (1, 1),
            "SH" => (2, usize::MAX),
            _ => (3, usize::MAX),
        };
        writer.begin_heading(level, start);
        for word in request.args.iter().take(words) {
            writer.write(&word.text);
            writer.separate(' ');
        }
        if is_title || !request.args.is_empty() {
            self.end_line(request.span.end, writer);
        }
    }

    /// Writes the arguments in one font with spaces, or in two by turns without.
    fn in_fonts(&mut self, fonts: &str, request: &Request, writer: &mut Writer) {
        if request.args.is_empty() {
            return;
        }
        self.begin_text(request.span.start, writer);
        for (arg, font) in request.args.iter().zip(fonts.chars().cycle()) {
            let style = match font {
                'B' => Some(Style::Strong),
                'I' => Some(Style::Emphasis),
                _ => None,
            };
            writer.write_in(style, &arg.text);
            if fonts.len() == 1 {
                writer.separate(' ');
            }
        }
        self.end_line(request.span.end, writer);
    }

    /// Writes `.OP -k n` as `[-k n]`, and `.MR ls 1 ,` as `ls(1),`.
    fn bracketed(&mut self, request: &Request, writer: &mut Writer) {
        self.begin_text(request.span.start, writer);
        let marks = match (&*request.name, request.args.len()) {
            ("MR", _) => ["", "(", ")"],
            (_, 1) => ["[", "", "]"],
            _ => ["[", " ", "]"],
        };
        for (index, mark) in marks.into_iter().enumerate() {
            let arg = request.args.get(index).map(|arg| &arg.text);
            writer.generate(
                mark,
                arg.map_or(request.span.end, |it| it.whole_span().start),
            );
            arg.into_iter().for_each(|text| writer.write(text));
        }
        self.end_line(request.span.end, writer);
    }

    /// Ends a link. As in other formats, its address is text only if it has no words.
    fn end_link(&mut self, request: &Request, writer: &mut Writer) {
        if let Some((address, false)) = self.link.take() {
            self.begin_text(request.span.start, writer);
            writer.write_in(Some(Style::Link), &address);
        }
        for punctuation in &request.args {
            writer.join();
            writer.write(&punctuation.text);
        }
        self.end_line(request.span.end, writer);
    }

    fn await_tag(&mut self, offset: usize, writer: &mut Writer) {
        writer.end_code();
        writer.end_paragraph(offset);
        writer.out.end_kind(offset);
        self.awaited = (!writer.out.in_table()).then_some(Awaited::Tag);
    }

    /// Opens the item or entry that the text since [`Self::await_tag`] is the tag of.
    fn end_tag(&mut self, offset: usize, writer: &mut Writer) {
        if self.awaited.take().is_none() {
            return;
        }
        let tag = mem::take(&mut writer.out.inline);
        let container = container_of(tag.written());
        let (indent, at_margin) = (self.indent, mem::take(&mut self.at_margin));
        let goes_on = |list: &List| match (list.container, container) {
            (Container::Entry, Container::Entry) => list.lacks_description && !at_margin,
            (Container::Numbers { .. }, Container::Numbers { first }) => first > 1,
            (open, new) => open == new,
        };
        self.close_lists(offset, writer, |list| {
            list.indent > indent || list.indent == indent && !list.is_indented && !goes_on(list)
        });
        let innermost = self.lists.last();
        if !innermost.is_some_and(|list| list.indent == indent && !list.is_indented) {
            self.open_list(container, false, offset, writer);
        }
        if container == Container::Entry {
            writer.out.inline = tag;
        } else {
            writer.out.open(Container::Item, offset);
        }
        writer.end_paragraph(offset);
        self.follows_tag = true;
    }

    /// Runs `.RS`. Generated pages write an option as a short paragraph with an indent after it.
    fn indent(&mut self, offset: usize, writer: &mut Writer) {
        self.indent += 1;
        let above = writer.out.inline.written().trim();
        let is_term = (1..=MAX_TERM).contains(&above.len())
            && (above.starts_with('-') || !above.ends_with(['.', ':', '。', '：']));
        if is_term && !self.follows_tag && self.awaited.is_none() && !writer.out.in_table() {
            let term = mem::take(&mut writer.out.inline);
            self.open_list(Container::Entry, true, offset, writer);
            writer.out.inline = term;
        }
        if !writer.in_code() {
            writer.end_paragraph(offset);
        }
        self.follows_tag = false;
    }

    fn open_list(&mut self, container: Container, is_indented: bool, at: usize, to: &mut Writer) {
        if let Some(outer) = self.lists.last_mut()
            && mem::take(&mut outer.lacks_description)
        {
            to.out.open(Container::Description, at);
        }
        to.out.open(container, at);
        self.lists.push(List {
            container,
            indent: self.indent,
            is_indented,
            lacks_description: container == Container::Entry,
        });
    }

    fn close_lists(&mut self, offset: usize, writer: &mut Writer, ends: impl Fn(&List) -> bool) {
        while let Some(list) = self.lists.pop_if(|list| ends(list)) {
            if list.container == Container::Entry && !list.lacks_description {
                writer.out.close(Container::Description, offset);
            }
            writer.out.close(list.container, offset);
        }
    }
}

/// The kind of list that a tag such as `•`, `2.` or `--keep` stands in.
fn container_of(tag: &str) -> Container {
    let tag = tag.trim();
    let number = tag.strip_suffix(['.', ')']);
    match number.and_then(|it| it.trim_start_matches('(').parse().ok()) {
        Some(first) => Container::Numbers { first },
        None if ["", "•", "*", "-", "o", "+", "·", "○", "–", "—"].contains(&tag) => {
            Container::Bullets
        }
        None => Container::Entry,
    }
}
