//! Reads Markdown with pulldown-cmark, and again wherever a dialect nests more of it.

mod events;

use pulldown_cmark::{BrokenLink, LinkType, Options, Parser};

use self::events::Pass;
use super::MAX_NESTING;
use super::builder::{Builder, Note};
use super::dialect::Labels;
use super::excerpt::Excerpt;
use super::html::Elements;

pub struct Reader<'a> {
    pub out: Builder,
    pub elements: Elements<'a>,
    pub mdx: bool,
    /// Inside tags, indentation is only layout and makes no code block.
    pub in_markup: bool,
    /// `None` when the document is not at hand: then any `[text][label]` is a link.
    labels: Option<&'a Labels>,
    depth: usize,
}

impl<'a> Reader<'a> {
    pub fn new(source: &'a str, labels: Option<&'a Labels>) -> Self {
        Self {
            out: Builder::default(),
            elements: Elements::new(source),
            mdx: false,
            in_markup: false,
            labels,
            depth: 0,
        }
    }

    /// Reads `text` as the words of one block, however its lines begin.
    pub fn words(&mut self, text: &Excerpt) {
        if !text
            .text
            .contains(['*', '_', '~', '`', '[', '<', '&', '\\'])
        {
            return self.out.inline.literal(text, 0..text.text.len());
        }
        let mut inline = Excerpt::default();
        for line in text.lines(0) {
            inline.keep_inline(text.span(line.clone()).start);
            inline.copy(text, line);
        }
        self.nested(&inline);
    }

    pub fn nested(&mut self, text: &Excerpt) {
        if self.depth == MAX_NESTING {
            self.out.refusal.get_or_insert(Note {
                offset: text.span(0..0).start,
                message: format!("nested over {MAX_NESTING} levels deep, the limit for a document"),
                help: "put fewer admonitions or tags inside one another",
            });
        } else if !text.text.trim().is_empty() {
            self.depth += 1;
            // The older syntax needs no definition at hand, and here those are out of sight.
            self.parse(text, Options::ENABLE_OLD_FOOTNOTES);
            self.depth -= 1;
        }
    }

    pub fn document(&mut self, text: &Excerpt) {
        self.parse(text, Options::ENABLE_FOOTNOTES);
    }

    fn parse(&mut self, text: &Excerpt, footnotes: Options) {
        let options = Options::ENABLE_TABLES
            | Options::ENABLE_STRIKETHROUGH
            | Options::ENABLE_TASKLISTS
            | Options::ENABLE_GFM
            | footnotes;
        let labels = self.labels;
        let resolve = |link: BrokenLink| {
            let is_link = labels.map_or(link.link_type != LinkType::Shortcut, |labels| {
                labels.has(&link.reference)
            });
            is_link.then(|| ("".into(), "".into()))
        };
        let parser = Parser::new_with_broken_link_callback(&text.text, options, Some(resolve));
        let mut pass = Pass::default();
        for (event, range) in parser.into_offset_iter() {
            if self.out.refusal.is_some() {
                return;
            }
            if !pass.skips(&range) {
                self.event(event, range, text, &mut pass);
            }
        }
    }

    pub fn never_closed(&mut self, what: &str, offset: usize) {
        self.out.warnings.push(Note {
            offset,
            message: format!("this {what} is never closed, so what follows it is not read as text"),
            help: "close it",
        });
    }
}
