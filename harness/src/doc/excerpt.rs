//! Text cut from a document, which remembers where each of its characters stood.

use std::ops::Range;

use super::Span;

/// Either a verbatim copy of the source, or one character that is written otherwise there.
#[derive(Clone, Copy, Debug)]
struct Run {
    at: u32,
    len: u32,
    start: u32,
    end: u32,
}

impl Run {
    fn is_verbatim(self) -> bool {
        self.end - self.start == self.len
    }

    fn text(self) -> Range<usize> {
        self.at as usize..(self.at + self.len) as usize
    }

    /// The source of the part of `range` that lies in this run.
    fn source(self, range: &Range<usize>) -> Span {
        if !self.is_verbatim() {
            return self.start as usize..self.end as usize;
        }
        let text = self.text();
        let shift = |at: usize| self.start as usize + at.clamp(text.start, text.end) - text.start;
        shift(range.start)..shift(range.end)
    }

    /// The text of the part of `span` that lies in this run.
    fn text_of(self, span: &Span) -> Range<usize> {
        if !self.is_verbatim() {
            return self.text();
        }
        let (start, end) = (self.start as usize, self.end as usize);
        let shift = |at: usize| self.at as usize + at.clamp(start, end) - start;
        shift(span.start)..shift(span.end)
    }
}

/// Maps offsets in a text to offsets in the source. Neither ever goes down.
#[derive(Clone, Debug, Default)]
pub struct Origins(Vec<Run>);

impl Origins {
    /// For an empty text that stands at `offset`.
    pub fn point(offset: usize) -> Self {
        let mut origins = Self::default();
        origins.push(0, offset..offset);
        origins
    }

    fn push(&mut self, len: usize, span: Span) {
        let floor = self.0.last().map_or((0, 0), |last| (last.start, last.end));
        // After a copy of several characters, only its end is sure to lie past each of them.
        let is_copy = |last: &Run| last.is_verbatim() && last.len > 1;
        let follows_copy = self.0.last().is_some_and(is_copy);
        let start = (span.start as u32).max(if follows_copy { floor.1 } else { floor.0 });
        let run = Run {
            at: self.0.last().map_or(0, |last| last.at + last.len),
            len: len as u32,
            start,
            end: (span.end as u32).max(start),
        };
        match self.0.last_mut() {
            Some(last) if last.is_verbatim() && run.is_verbatim() && floor.1 == run.start => {
                last.len += run.len;
                last.end = run.end;
            }
            _ => self.0.push(run),
        }
    }

    /// The runs that hold `range`, or the one in which an empty range lies.
    fn holding(&self, range: &Range<usize>) -> &[Run] {
        let after = self.0.partition_point(|run| run.at as usize <= range.start);
        let end = self.0.partition_point(|run| (run.at as usize) < range.end);
        &self.0[after.saturating_sub(1)..end.max(after)]
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        let runs = self.holding(&range);
        let (Some(first), Some(last)) = (runs.first(), runs.last()) else {
            return 0..0;
        };
        let (start, end) = (first.source(&range).start, last.source(&range).end);
        if !range.is_empty() {
            return start..end.max(start);
        }
        let is_past = range.start >= last.text().end;
        if is_past { end..end } else { start..start }
    }

    /// The part of the text that comes from `span`, if any does.
    pub fn range(&self, span: &Span) -> Option<Range<usize>> {
        let first = self.0.partition_point(|run| run.end as usize <= span.start);
        let end = self.0.partition_point(|r| (r.start as usize) < span.end);
        let runs = self.0.get(first..end)?;
        let range = runs.first()?.text_of(span).start..runs.last()?.text_of(span).end;
        (!range.is_empty()).then_some(range)
    }
}

/// One line of an [`Excerpt`].
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Without the white space at its end.
    pub text: &'a str,
    pub start: usize,
    /// Where the line after it begins.
    pub next: usize,
}

impl<'a> Line<'a> {
    pub fn is_blank(self) -> bool {
        self.text.is_empty()
    }

    pub fn indent(self) -> usize {
        self.text.len() - self.text.trim_start_matches(' ').len()
    }

    /// Where `part`, a slice of this line, begins in the excerpt.
    pub fn offset_of(self, part: &str) -> usize {
        self.start + (part.as_ptr().addr() - self.text.as_ptr().addr())
    }

    /// This line with only `text`, a slice of it.
    pub fn narrowed(self, text: &'a str) -> Self {
        let start = self.offset_of(text);
        Self {
            text,
            start,
            ..self
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Excerpt {
    pub text: String,
    pub origins: Origins,
}

impl Excerpt {
    /// `source` with every line end as `\n`.
    pub fn of(source: &str) -> Self {
        let mut excerpt = Self::default();
        let mut at = 0;
        for piece in source.split_inclusive('\r') {
            let line = piece.trim_end_matches('\r');
            if !line.is_empty() {
                excerpt.text.push_str(line);
                excerpt.origins.push(line.len(), at..at + line.len());
            }
            at += piece.len();
            if line.len() < piece.len() && !source[at..].starts_with('\n') {
                excerpt.push('\n', at - 1..at);
            }
        }
        excerpt
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        self.origins.span(range)
    }

    /// Text that the source spells otherwise, as all of `span`.
    pub fn generated(text: &str, span: Span) -> Self {
        let mut excerpt = Self::default();
        excerpt.push_all(text, span);
        excerpt
    }

    pub fn whole_span(&self) -> Span {
        self.span(0..self.text.len())
    }

    pub fn push(&mut self, character: char, span: Span) {
        self.text.push(character);
        self.origins.push(character.len_utf8(), span);
    }

    /// Adds text that the source spells otherwise, as all of `span`.
    pub fn push_all(&mut self, text: &str, span: Span) {
        text.chars().for_each(|each| self.push(each, span.clone()));
    }

    pub fn copy(&mut self, from: &Self, range: Range<usize>) {
        if range.is_empty() {
            return;
        }
        self.text.push_str(&from.text[range.clone()]);
        for run in from.origins.holding(&range) {
            let len = run.text().end.min(range.end) - run.text().start.max(range.start);
            self.origins.push(len, run.source(&range));
        }
    }

    pub fn slice(&self, range: Range<usize>) -> Self {
        let mut slice = Self::default();
        slice.copy(self, range);
        slice
    }

    pub fn append(&mut self, more: &Self) {
        self.copy(more, 0..more.text.len());
    }

    /// Adds the text of one of `from`'s lines, and a line break.
    pub fn append_line(&mut self, from: &Self, line: Line) {
        let end = line.start + line.text.len();
        self.copy(from, line.start..end);
        match from.text[end..].starts_with('\n') {
            true => self.copy(from, end..end + 1),
            false => self.push('\n', from.span(end..end)),
        }
    }

    /// The offset in the source of the character at `at`.
    pub fn offset(&self, at: usize) -> usize {
        self.span(at..at).start
    }

    /// Where `part`, a slice of this text, lies in it.
    pub fn range_of(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.len()
    }

    /// `part`, a slice of this text, as an excerpt of its own.
    pub fn part(&self, part: &str) -> Self {
        self.slice(self.range_of(part))
    }

    /// Takes off the last character, and returns it with its place in the source.
    pub fn pop(&mut self) -> Option<(char, Span)> {
        let last = self.text.pop()?;
        let at = self.text.len();
        let span = self.span(at..at + last.len_utf8());
        self.origins.0.pop_if(|run| run.at as usize >= at);
        if let Some(run) = self.origins.0.last_mut().filter(|run| run.text().end > at) {
            run.len -= last.len_utf8() as u32;
            run.end = span.start as u32;
        }
        Some((last, span))
    }

    /// Lets the last character stand for the source up to `end`, such as a closing `**`.
    pub fn stretch_to(&mut self, end: usize) {
        if let Some((last, span)) = self.pop() {
            self.push(last, span.start..end.max(span.end));
        }
    }

    /// Each character with its offset here and its place in the source.
    pub fn characters(&self) -> impl Iterator<Item = (usize, char, Span)> {
        self.origins.0.iter().flat_map(|run| {
            let inside = self.text[run.text()].char_indices();
            inside.map(move |(offset, character)| {
                let at = run.at as usize + offset;
                (at, character, run.source(&(at..at + character.len_utf8())))
            })
        })
    }

    /// The range of each line from `start` on, with its `\n`.
    pub fn lines(&self, start: usize) -> impl Iterator<Item = Range<usize>> {
        let lines = self.text[start..].split_inclusive('\n');
        lines.scan(start, |at, line| {
            *at += line.len();
            Some(*at - line.len()..*at)
        })
    }

    /// The line that begins at `start`. At the end of the text it is blank.
    pub fn line_at(&self, start: usize) -> Line<'_> {
        let rest = &self.text[start..];
        let len = rest.find('\n').map_or(rest.len(), |at| at + 1);
        let (text, next) = (rest[..len].trim_end(), start + len);
        Line { text, start, next }
    }

    pub fn lines_from(&self, start: usize) -> impl Iterator<Item = Line<'_>> {
        let next = |line: &Line| Some(self.line_at(line.next));
        std::iter::successors(Some(self.line_at(start)), next).take_while(|it| it.start < it.next)
    }

    /// As the body of a code block, if any line has text: dedented, with no blank line at either
    /// end, and with a last line break.
    pub fn code_body(&self) -> Option<Self> {
        let first = self.text.find(|each: char| !each.is_whitespace())?;
        let start = self.text[..first].rfind('\n').map_or(0, |at| at + 1);
        let mut body = self.slice(start..self.text.trim_end().len()).dedented();
        let end = body.whole_span().end;
        body.push('\n', end..end);
        Some(body)
    }

    /// Without the indentation that all of its lines share.
    pub fn dedented(&self) -> Self {
        let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
        let written = self.text.lines().filter(|line| !line.trim().is_empty());
        let shared = written.map(indent).min().unwrap_or(0);
        let mut dedented = Self::default();
        for line in self.lines(0) {
            let cut = shared.min(indent(&self.text[line.clone()]));
            dedented.copy(self, line.start + cut..line.end);
        }
        dedented
    }
}
