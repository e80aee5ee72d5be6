//! Shows a document as HTML with spans marked in place.
//!
//! The page is written from the blocks alone, so nothing of a document reaches it but text:
//! no tag, attribute, link target or image.

use super::builder::{Container, Layout};
use super::{Block, Document, Format, Kind, Span, Style};
use crate::ansi;

/// The document as inert HTML. Each piece of `marks[i]` follows what `open_mark(i)` gives, which
/// has to open a `mark` element.
/// Plain text, JSON and YAML are shown as they are written.
pub fn render(
    source: &str,
    format: Format,
    marks: &[Span],
    mut open_mark: impl FnMut(usize) -> String,
) -> String {
    let mut page = Page::new(marks, &mut open_mark);
    match format
        .is_prose()
        .then(|| Document::new("", source.as_bytes(), format))
    {
        Some(Ok(read)) => read.layout.iter().for_each(|part| page.part(&read, *part)),
        _ => {
            let layers = marks.iter().cloned().enumerate();
            page.html.push_str("<pre>\n");
            page.layered(source, layers.map(|(i, span)| (Layer::Mark(i), span)));
            page.html.push_str("</pre>\n");
        }
    }
    page.html
}

/// Outermost first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Layer {
    Mark(usize),
    Style(&'static str),
}

struct Page<'a> {
    html: String,
    /// The containers that the page is inside.
    open: Vec<Container>,
    open_mark: &'a mut dyn FnMut(usize) -> String,
    /// Ordered by where they begin, each with its index and the furthest end so far.
    marks: Vec<(Span, usize, usize)>,
}

impl<'a> Page<'a> {
    fn new(marks: &[Span], open_mark: &'a mut dyn FnMut(usize) -> String) -> Self {
        let mut sorted: Vec<_> = marks.iter().cloned().zip(0..).collect();
        sorted.sort_by_key(|(span, _)| span.start);
        let marks = sorted.into_iter().scan(0, |reach, (span, index)| {
            *reach = span.end.max(*reach);
            Some((span, index, *reach))
        });
        Self {
            html: String::new(),
            open: Vec::new(),
            open_mark,
            marks: marks.collect(),
        }
    }

    fn marks_in(&self, within: Span) -> impl Iterator<Item = (usize, &Span)> {
        let first = self.marks.partition_point(|mark| mark.2 <= within.start);
        let near = self.marks[first..].iter();
        near.take_while(move |(span, ..)| span.start < within.end)
            .filter(move |(span, ..)| span.end > within.start)
            .map(|(span, index, _)| (*index, span))
    }

    fn part(&mut self, document: &Document, part: Layout) {
        match part {
            Layout::Open(container) => self.open.push(container),
            Layout::Close(_) => drop(self.open.pop()),
            _ => {}
        }
        match part {
            Layout::Open(Container::Numbers { first }) if first != 1 => {
                self.html += &format!("<ol start=\"{first}\">");
            }
            Layout::Open(container) => self.html.extend(["<", element(container), ">"]),
            Layout::Close(container) => self.html.extend(["</", element(container), ">\n"]),
            Layout::Rule => self.html.push_str("<hr>\n"),
            Layout::Block(index) => match document.blocks[index].kind {
                Kind::Heading { level } => {
                    self.block(&format!("h{level}"), &document.blocks[index])
                }
                _ if self.open.last() == Some(&Container::Entry) => {
                    self.block("dt", &document.blocks[index]);
                }
                _ => self.block("p", &document.blocks[index]),
            },
            Layout::Table(index) => {
                let table = &document.tables[index];
                self.html.push_str("<table><thead>");
                self.row(document, "th", &table.headers);
                self.html.push_str("</thead><tbody>");
                for row in &table.rows {
                    self.row(document, "td", row);
                }
                self.html.push_str("</tbody></table>\n");
            }
            Layout::Code(index) => {
                let code = &document.code[index];
                let marks = self.marks_in(code.span.clone());
                let whole = |(i, _)| (Layer::Mark(i), 0..code.body.len());
                let layers: Vec<_> = marks.map(whole).collect();
                self.html.push_str("<pre><code>");
                self.layered(&code.body, layers);
                self.html.push_str("</code></pre>\n");
            }
        }
    }

    fn row(&mut self, document: &Document, cell: &str, blocks: &[usize]) {
        self.html.push_str("<tr>");
        for &index in blocks {
            self.block(cell, &document.blocks[index]);
        }
        self.html.push_str("</tr>");
    }

    fn block(&mut self, element: &str, block: &Block) {
        let marks = self.marks_in(block.whole_span());
        let marks =
            marks.filter_map(|(i, span)| Some((Layer::Mark(i), block.origins.range(span)?)));
        let styles = block.styles.iter().map(|(style, range)| {
            let element = match style {
                Style::Code => "code",
                Style::Emphasis => "em",
                Style::Link => "u",
                Style::Strong => "strong",
            };
            (Layer::Style(element), range.clone())
        });
        let layers: Vec<_> = marks.chain(styles).collect();
        self.html.extend(["<", element, ">"]);
        self.layered(&block.text, layers);
        self.html.extend(["</", element, ">\n"]);
    }

    /// Writes `text` inside layers that may overlap, reopening those that another one cuts.
    fn layered(&mut self, text: &str, layers: impl IntoIterator<Item = (Layer, Span)>) {
        let mut edges = Vec::new();
        for (layer, range) in layers.into_iter().filter(|(_, range)| !range.is_empty()) {
            edges.push((text.floor_char_boundary(range.start), layer, 1));
            edges.push((text.ceil_char_boundary(range.end), layer, -1));
        }
        edges.sort_unstable();
        let mut covering = std::collections::BTreeMap::new();
        let mut open = Vec::new();
        let mut written = 0;
        for together in edges.chunk_by(|a, b| a.0 == b.0) {
            self.text(&text[written..together[0].0]);
            written = together[0].0;
            for (_, layer, step) in together {
                *covering.entry(*layer).or_insert(0) += step;
            }
            covering.retain(|_, count| *count != 0);
            let pairs = open.iter().zip(covering.keys());
            let kept = pairs.take_while(|(a, b)| a == b).count();
            for layer in open.drain(kept..).rev() {
                match layer {
                    Layer::Mark(_) => self.html.push_str("</mark>"),
                    Layer::Style(element) => self.html.extend(["</", element, ">"]),
                }
            }
            for &layer in covering.keys().skip(kept) {
                match layer {
                    Layer::Mark(index) => self.html += &(self.open_mark)(index),
                    Layer::Style(element) => self.html.extend(["<", element, ">"]),
                }
                open.push(layer);
            }
        }
        self.text(&text[written..]);
    }

    fn text(&mut self, text: &str) {
        let escaped = minijinja::HtmlEscape(&ansi::strip(text)).to_string();
        let shown = |each: &char| !each.is_control() || matches!(each, '\n' | '\t');
        self.html.extend(escaped.chars().filter(shown));
    }
}

fn element(container: Container) -> &'static str {
    match container {
        Container::Quote => "blockquote",
        Container::Bullets => "ul",
        Container::Numbers { .. } => "ol",
        Container::Item => "li",
        Container::Entry => "dl",
        Container::Description => "dd",
    }
}
