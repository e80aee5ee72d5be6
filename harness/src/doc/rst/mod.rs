//! reStructuredText, with the roles and directives of Sphinx.
//!
//! Whatever is indented is cut out, dedented and read again as a body of its own.

mod body;
mod directive;
mod inline;
mod lines;
mod markers;
mod substitution;
mod table;

use std::borrow::Cow;

use self::substitution::Substitutions;
use super::builder::Builder;
use super::excerpt::Excerpt;
use super::syntax::{Definitions, Syntax, backslashed};

pub const RST: Syntax = Syntax {
    read: |_, text, out| {
        let text = without_tabs(text, out);
        Reader::new(Substitutions::of(&text), out).body(&text);
        Ok(Definitions::default())
    },
    read_claim: |text, _, out| Reader::new(Substitutions::default(), out).inline(text),
    spellings: |text| {
        ["", "\\", "\\*`", "\\*`_|"]
            .map(|it| backslashed(text, it))
            .into()
    },
};

struct Reader<'a> {
    out: &'a mut Builder,
    substitutions: Substitutions,
    /// How many bodies or substitutions the reader is inside.
    depth: usize,
    /// The character that underlines each level of title, and whether it has an overline too.
    title_styles: Vec<(char, bool)>,
    /// The language of literal blocks, as `highlight` sets it.
    language: String,
    /// How many footnotes without a label have been referred to, and how many defined.
    unnamed_footnotes: [usize; 2],
}

impl<'a> Reader<'a> {
    fn new(substitutions: Substitutions, out: &'a mut Builder) -> Self {
        Self {
            out,
            substitutions,
            depth: 0,
            title_styles: Vec::new(),
            language: String::new(),
            unnamed_footnotes: [0, 0],
        }
    }

    /// Reads a body that lies inside another.
    fn nested(&mut self, text: &Excerpt) {
        if !text.text.trim().is_empty() && self.out.may_nest(self.depth, text.whole_span().start) {
            self.depth += 1;
            self.body(text);
            self.depth -= 1;
        }
    }

    /// Reads `text` as the words of one block.
    fn paragraph(&mut self, text: &Excerpt) {
        self.inline(text);
        self.out.separate(text.whole_span().end);
    }
}

/// `text` with spaces up to every eighth column in place of its tabs, as docutils reads it.
fn without_tabs<'a>(text: &'a Excerpt, out: &mut Builder) -> Cow<'a, Excerpt> {
    if !text.text.contains('\t') {
        return Cow::Borrowed(text);
    }
    let (mut spaced, mut at) = (Excerpt::default(), 0);
    for (tab, _) in text.text.match_indices('\t') {
        spaced.copy(text, at..tab);
        let since_stop = text.text[at..tab].rsplit('\n').next().unwrap_or_default();
        let (width, span) = (8 - since_stop.chars().count() % 8, text.span(tab..tab + 1));
        if !out.may_expand(width - 1, span.start) {
            break;
        }
        spaced.push_all(&" ".repeat(width), span);
        at = tab + 1;
    }
    spaced.copy(text, at..text.text.len());
    Cow::Owned(spaced)
}
