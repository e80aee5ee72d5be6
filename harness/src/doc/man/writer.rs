//! Decodes roff's text into the block or the example that is being read.

use std::collections::HashMap;
use std::mem;
use std::ops::Range;

use super::glyphs::{glyph, numbered};
use super::tokens::Escape;
use crate::doc::builder::Builder;
use crate::doc::excerpt::Excerpt;
use crate::doc::{Kind, Span, Style};

pub struct Writer<'a> {
    pub out: &'a mut Builder,
    font: Option<Style>,
    previous_font: Option<Style>,
    /// While lines are not filled: where that began, and the lines since.
    code: Option<(usize, Excerpt)>,
    /// The space or line break that is due before the next text.
    gap: Option<char>,
    /// Whether the next text is joined to the last, as after `\c`.
    is_joined: bool,
    translations: HashMap<char, char>,
}

impl<'a> Writer<'a> {
    pub fn new(out: &'a mut Builder) -> Self {
        Self {
            out,
            font: None,
            previous_font: None,
            code: None,
            gap: None,
            is_joined: false,
            translations: HashMap::new(),
        }
    }

    /// Adds text that may hold escapes.
    pub fn write(&mut self, text: &Excerpt) {
        self.close_gap(text.whole_span().start);
        let mut at = 0;
        while let Some(found) = text.text[at..].find('\\') {
            self.copy(text, at..at + found);
            let start = at + found;
            let escape = Escape::parse(&text.text[start..]);
            at = start + escape.len;
            let span = text.span(start..at);
            match shown(&escape) {
                _ if escape.letter == 'f' => self.select_font(escape.argument, span),
                _ if escape.letter == 'c' => self.is_joined = true,
                Some(shown) => self.push(&shown, span),
                None => self.copy(text, start..at),
            }
        }
        self.copy(text, at..text.text.len());
    }

    /// Adds words that a macro stands for.
    pub fn generate(&mut self, words: &str, offset: usize) {
        self.close_gap(offset);
        self.push(words, offset..offset);
    }

    /// Adds roff that a macro at `span` stands for.
    pub fn stand_for(&mut self, roff: &str, span: Span) {
        self.write(&Excerpt::generated(roff, span));
    }

    fn copy(&mut self, text: &Excerpt, range: Range<usize>) {
        match &mut self.code {
            Some((_, code)) => code.copy(text, range),
            None => self.out.inline.literal(text, range),
        }
    }

    fn push(&mut self, text: &str, span: Span) {
        for character in text.chars() {
            let character = *self.translations.get(&character).unwrap_or(&character);
            match &mut self.code {
                Some((_, code)) => code.push(character, span.clone()),
                None => self.out.inline.character(character, span.clone()),
            }
        }
    }

    /// Runs `.tr`, whose argument is pairs of characters. Only named characters are replaced.
    pub fn translate(&mut self, pairs: Option<&Excerpt>) {
        let mut scratch = Builder::default();
        Writer::new(&mut scratch).write(pairs.unwrap_or(&Excerpt::default()));
        let mut characters = scratch.inline.written().chars();
        while let Some(from) = characters.next() {
            let to = characters.next().unwrap_or(' ');
            self.translations.insert(from, to);
        }
    }

    /// Puts `gap` before the next text, unless that is joined on or a line break is due.
    pub fn separate(&mut self, gap: char) {
        if !self.is_joined && self.gap != Some('\n') {
            self.gap = Some(gap);
        }
    }

    pub fn end_line(&mut self) {
        self.separate('\n');
    }

    /// Lets the next text follow the last with no space.
    pub fn join(&mut self) {
        (self.gap, self.is_joined) = (None, true);
    }

    pub fn is_joined(&self) -> bool {
        self.is_joined
    }

    fn close_gap(&mut self, offset: usize) {
        self.is_joined = false;
        if let Some(gap) = self.gap.take() {
            self.push(gap.encode_utf8(&mut [0; 4]), offset..offset);
        }
    }

    /// Changes to the font that `\f` or `.ft` names.
    pub fn select_font(&mut self, name: &str, mark: Span) {
        let font = match name {
            "P" | "" => self.previous_font,
            "B" | "3" | "BI" | "4" => Some(Style::Strong),
            "I" | "2" => Some(Style::Emphasis),
            _ if name.starts_with(['C', 'V']) => Some(Style::Code),
            _ => None,
        };
        self.set_font(font, mark);
    }

    pub fn set_font(&mut self, font: Option<Style>, mark: Span) {
        self.previous_font = mem::replace(&mut self.font, font);
        if self.code.is_some() || font == self.previous_font {
            return;
        }
        if let Some(old) = self.previous_font {
            let end = if font.is_some() { mark.start } else { mark.end };
            self.out.inline.close(old, end);
        }
        if let Some(new) = font {
            self.close_gap(mark.start);
            self.out.inline.open(new, mark.start);
        }
    }

    /// Adds `text` in a font of its own.
    pub fn write_in(&mut self, font: Option<Style>, text: &Excerpt) {
        let span = text.whole_span();
        self.set_font(font, span.start..span.start);
        self.write(text);
        self.set_font(None, span.end..span.end);
    }

    /// Ends a paragraph, or adds an empty line to an example.
    pub fn blank_line(&mut self, offset: usize) {
        if self.in_code() {
            self.close_gap(offset);
            self.end_line();
        } else {
            self.end_paragraph(offset);
        }
    }

    pub fn end_paragraph(&mut self, offset: usize) {
        (self.gap, self.is_joined) = (None, false);
        (self.font, self.previous_font) = (None, None);
        self.out.separate(offset);
    }

    /// Ends what is being read, and lets the next block be a heading.
    pub fn begin_heading(&mut self, level: u8, offset: usize) {
        self.end_code();
        self.end_paragraph(offset);
        if !self.out.in_table() {
            self.out.set_kind(Kind::Heading { level });
        }
    }

    pub fn in_code(&self) -> bool {
        self.code.is_some()
    }

    /// Begins an example. In a table its lines stay the text of their cell.
    pub fn begin_code(&mut self, offset: usize) {
        if !self.in_code() && !self.out.in_table() {
            self.end_paragraph(offset);
            self.code = Some((offset, Excerpt::default()));
        }
    }

    /// Ends the example, if one with any text is open, and says where it began.
    pub fn end_code(&mut self) -> Option<usize> {
        let (start, lines) = self.code.take()?;
        self.end_paragraph(start);
        self.out.add_lines_of_code("", &lines, start);
        (!lines.text.trim().is_empty()).then_some(start)
    }
}

/// The text that an escape shows, unless it names a glyph that we do not know.
fn shown(escape: &Escape) -> Option<String> {
    Some(match escape.letter {
        '(' => return glyph(escape.argument),
        'N' => return numbered(escape.argument),
        'e' | 'E' => "\\".into(),
        ' ' | '~' | '0' | 't' => " ".into(),
        'h' if escape.argument.starts_with(|c| "+123456789".contains(c)) => " ".into(),
        letter if "&|^%:/,){}!?$*abcdfghklmnoprsuvwxzABDFHLMORSVXYZ".contains(letter) => "".into(),
        other => other.into(),
    })
}
