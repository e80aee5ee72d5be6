//! Reads Markdown with pulldown-cmark, and again wherever a dialect nests more of it.

mod events;
mod generators;

use pulldown_cmark::{BrokenLink, LinkType, Options, Parser};

use super::Dialect;
use super::html::Elements;
use super::markup::{self, Piece, keep_inline};
use crate::doc::Kind;
use crate::doc::builder::Builder;
use crate::doc::excerpt::Excerpt;
use crate::doc::syntax::Definitions;

pub struct Reader<'a> {
    out: &'a mut Builder,
    elements: Elements,
    pub(super) dialect: Dialect,
    /// Inside tags, indentation is only layout and makes no code block.
    in_markup: bool,
    /// `None` when the document is not at hand: then any `[text][label]` is a link.
    labels: Option<&'a Definitions>,
    depth: usize,
    /// The labels of the `:::` admonitions that are open.
    colon_fences: Vec<usize>,
}

impl<'a> Reader<'a> {
    pub fn new(file: &Excerpt, labels: Option<&'a Definitions>, out: &'a mut Builder) -> Self {
        Self {
            out,
            elements: Elements::new(file),
            dialect: Dialect::default(),
            in_markup: false,
            labels,
            depth: 0,
            colon_fences: Vec::new(),
        }
    }

    pub fn document(mut self, text: &Excerpt) {
        if !self.dialect.is_mdx {
            self.parse(text, Options::ENABLE_FOOTNOTES);
        } else if let Some(comment) = self.markup(text) {
            self.out.never_closed("comment", comment);
        }
        if let Some(element) = self.elements.reveal() {
            self.out.never_closed("element", element);
        }
        for label in self.colon_fences {
            self.out.close_label(label);
        }
    }

    pub fn html(mut self, text: &Excerpt) {
        if let Some(comment) = self.markup(text) {
            self.out.never_closed("comment", comment);
        }
        self.out.end_kind(text.whole_span().end);
    }

    /// Reads `text` as one block, which no tag in it ends or outlasts.
    pub fn string(&mut self, text: &Excerpt) {
        if self.out.is_refused() {
            return;
        }
        self.out.set_kind(Kind::Value);
        self.words(text);
        self.out.end_block();
        self.elements.reveal();
    }

    /// Reads HTML or MDX, and returns the offset of a comment that is still open at its end.
    fn markup(&mut self, text: &Excerpt) -> Option<usize> {
        let outer = std::mem::replace(&mut self.in_markup, true);
        let mut open_comment = None;
        for piece in markup::split(text, self.dialect.is_mdx) {
            match piece {
                _ if self.out.is_refused() => break,
                Piece::Markdown(markdown) => self.nested(&markdown),
                Piece::Tag(tag, span) => self.elements.apply(&tag, span, self.out),
                Piece::Code(_) if self.elements.is_hidden() => {}
                Piece::Code(code) => self.out.add_code(code),
                Piece::OpenComment(offset) => open_comment = Some(offset),
            }
        }
        self.in_markup = outer;
        open_comment
    }

    /// Reads `text` as the words of one block, however its lines begin.
    fn words(&mut self, text: &Excerpt) {
        let is_mark =
            |c| "*_~`[<&\\".contains(c) || self.dialect.has_generators && ":{".contains(c);
        if !text.text.contains(is_mark) {
            return self.out.inline.literal(text, 0..text.text.len());
        }
        let mut inline = Excerpt::default();
        for line in text.lines(0) {
            keep_inline(&mut inline, text, line.start);
            inline.copy(text, line);
        }
        self.nested(&inline);
    }

    fn nested(&mut self, text: &Excerpt) {
        if self.out.may_nest(self.depth, text.span(0..0).start) && !text.text.trim().is_empty() {
            self.depth += 1;
            // The older syntax finds a footnote's reference even if its definition is outside `text`.
            self.parse(text, Options::ENABLE_OLD_FOOTNOTES);
            self.depth -= 1;
        }
    }

    fn parse(&mut self, text: &Excerpt, footnotes: Options) {
        let github = Options::ENABLE_GFM | Options::ENABLE_TABLES | Options::ENABLE_TASKLISTS;
        let options = github | Options::ENABLE_STRIKETHROUGH | footnotes;
        let labels = self.labels;
        let resolve = |link: BrokenLink| {
            let is_full = link.link_type != LinkType::Shortcut;
            let is_link = labels.map_or(is_full, |labels| labels.has(&link.reference));
            is_link.then(|| ("".into(), "".into()))
        };
        let parser = Parser::new_with_broken_link_callback(&text.text, options, Some(resolve));
        self.events(parser.into_offset_iter(), text);
    }
}
