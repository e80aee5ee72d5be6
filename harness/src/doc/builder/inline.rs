//! Gathers the text of one block, less its marks, and normalises it.

use std::collections::HashMap;
use std::ops::Range;

use crate::ansi;
use crate::doc::excerpt::Excerpt;
use crate::doc::fold::{fold, is_cjk};
use crate::doc::{Span, Style};

type Styles = Vec<(Style, Range<usize>)>;

#[derive(Default)]
pub struct Inline {
    raw: Excerpt,
    /// Where the marks begin that the next character is to stand for as well.
    opening: Option<usize>,
    open: Vec<(Style, usize)>,
    styles: Vec<(Style, Span)>,
    /// Runs of `*`, `_` and `~` in `raw` that CommonMark took for text.
    loose: Vec<Range<usize>>,
    /// How many strike-throughs and images the reader is inside.
    muted: usize,
}

impl Inline {
    /// Drops the text that is added from here on, or with `false` ends one such stretch.
    pub fn mute(&mut self, begins: bool) {
        self.muted = self
            .muted
            .saturating_add_signed(if begins { 1 } else { -1 });
    }

    /// The text so far, before it is normalised.
    pub fn written(&self) -> &str {
        &self.raw.text
    }

    /// Adds text in which nothing is a mark.
    pub fn literal(&mut self, from: &Excerpt, mut range: Range<usize>) {
        let Some(first) = from.text[range.clone()].chars().next() else {
            return;
        };
        if self.opening.is_some() {
            let rest = range.start + first.len_utf8();
            self.character(first, from.span(range.start..rest));
            range.start = rest;
        }
        if self.muted == 0 {
            self.raw.copy(from, range);
        }
    }

    /// Adds all of `text`, in which nothing is a mark.
    pub fn append(&mut self, text: &Excerpt) {
        self.literal(text, 0..text.text.len());
    }

    /// As [`Self::append`], in `style`.
    pub fn styled(&mut self, style: Style, text: &Excerpt) {
        let span = text.whole_span();
        self.open(style, span.start);
        self.append(text);
        self.close(style, span.end);
    }

    /// Takes back the space that had to stand before a mark that shows no words.
    pub fn drop_last_space(&mut self) {
        if self.raw.text.ends_with([' ', '\n']) {
            self.raw.pop();
        }
    }

    /// Adds text that may hold emphasis marks which CommonMark did not pair.
    pub fn prose(&mut self, from: &Excerpt, range: Range<usize>) {
        let start = self.raw.text.len();
        self.literal(from, range);
        let bytes = self.raw.text.as_bytes();
        for at in memchr::memchr3_iter(b'*', b'_', b'~', &bytes[start..]).map(|at| start + at) {
            match self.loose.last_mut() {
                Some(run) if run.end == at && bytes[run.start] == bytes[at] => run.end += 1,
                _ => self.loose.push(at..at + 1),
            }
        }
    }

    pub fn character(&mut self, character: char, span: Span) {
        let start = self.opening.take().unwrap_or(span.start);
        if self.muted == 0 {
            self.raw.push(character, start..span.end);
        }
    }

    /// Adds text that the source spells otherwise, as all of `span`.
    pub fn generated(&mut self, text: &str, span: Span) {
        text.chars().for_each(|c| self.character(c, span.clone()));
    }

    /// Makes the span of the next character begin at `start`, so that it takes in a mark.
    pub fn marked_from(&mut self, start: usize) {
        self.opening.get_or_insert(start);
    }

    pub fn open(&mut self, style: Style, start: usize) {
        self.marked_from(start);
        self.open.push((style, start));
    }

    pub fn close(&mut self, style: Style, end: usize) {
        let Some((_, start)) = self.open.pop_if(|(open, _)| *open == style) else {
            return;
        };
        if self.opening.take().is_none() && self.muted == 0 {
            self.raw.stretch_to(end);
        }
        self.styles.push((style, start..end));
    }

    /// The normalised text, and how its ranges were marked up, if any is left.
    pub fn finish(self) -> Option<(Excerpt, Styles)> {
        if self.raw.text.is_empty() {
            return None;
        }
        let mut dropped = self.marks_beside_cjk();
        dropped.extend(ansi::sequences(&self.raw.text));
        dropped.sort_by_key(|range| range.start);
        let mut dropped = dropped.into_iter().peekable();
        let kept = self.raw.characters().filter_map(|(at, character, span)| {
            while dropped.next_if(|range| range.end <= at).is_some() {}
            let is_dropped = dropped.peek().is_some_and(|range| range.start <= at);
            (!is_dropped).then_some((character, span))
        });
        let folded = fold(kept);
        let traced = |(style, span): &(Style, Span)| Some((*style, folded.origins.range(span)?));
        let styles = self.styles.iter().filter_map(traced).collect();
        (!folded.text.is_empty()).then_some((folded, styles))
    }

    /// The emphasis marks that touch a Korean, Chinese or Japanese letter. CommonMark leaves
    /// them in the text, since it closes `**"this"**` only before a space or punctuation.
    fn marks_beside_cjk(&self) -> Vec<Range<usize>> {
        let text = &self.raw.text;
        let mut openers: HashMap<&str, (Range<usize>, bool)> = HashMap::new();
        let mut dropped = Vec::new();
        for run in &self.loose {
            let mark = &text[run.clone()];
            if mark.len() > 3 || mark.starts_with('~') && mark != "~~" {
                continue;
            }
            let before = text[..run.start].chars().next_back().unwrap_or(' ');
            let after = text[run.end..].chars().next().unwrap_or(' ');
            let bounds = |inside: char, outside: char| {
                !inside.is_whitespace() && (is_cjk(outside) || !outside.is_alphanumeric())
            };
            if bounds(before, after)
                && let Some((opener, beside_cjk)) = openers.remove(mark)
            {
                match (beside_cjk || is_cjk(after), mark) {
                    (false, _) => {}
                    (true, "~~") => dropped.push(opener.start..run.end),
                    (true, _) => dropped.extend([opener, run.clone()]),
                }
            } else if bounds(after, before) {
                openers.insert(mark, (run.clone(), is_cjk(before)));
            }
        }
        dropped
    }
}
