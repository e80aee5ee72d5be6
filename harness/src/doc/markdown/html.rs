//! What an HTML tag or a JSX component does to the text around it.

use std::collections::{HashMap, HashSet};

use crate::doc::builder::{Builder, Container};
use crate::doc::excerpt::Excerpt;
use crate::doc::{Kind, Span, Style};

const BLOCKS: &str = "article aside blockquote caption center dd details div dl dt figcaption \
    figure footer h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section summary table tbody td \
    tfoot th thead tr ul";
const INLINE: &str = "a abbr b br code del em i img ins kbd mark s samp small span strike strong \
    sub sup tt u var wbr";

pub struct Tag<'a> {
    /// In lower case.
    pub name: String,
    written_name: &'a str,
    pub closes: bool,
    pub attributes: &'a str,
    /// Of the whole tag, as written.
    pub len: usize,
}

impl<'a> Tag<'a> {
    /// The tag that opens `text`, or else how far the search for its end went.
    pub fn parse(text: &'a str) -> Result<Self, usize> {
        let named = text.strip_prefix('<').ok_or(0_usize)?;
        let closes = named.starts_with('/');
        let named = &named[usize::from(closes)..];
        let rest =
            named.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "-.".contains(c));
        if !named.starts_with(|c: char| c.is_ascii_alphabetic())
            || !rest.starts_with(|c: char| c.is_whitespace() || "/>".contains(c))
        {
            return Err(0);
        }
        let before = text.len() - rest.len();
        let (mut quote, mut braces) = (None, 0_usize);
        for (at, byte) in rest.bytes().enumerate() {
            match (byte, quote) {
                (b'\n', _) if braces == 0 && rest[at + 1..].starts_with('\n') => {
                    return Err(before + at);
                }
                (_, Some(open)) => quote = (byte != open).then_some(open),
                (b'{', _) => braces += 1,
                (b'}', _) => braces = braces.saturating_sub(1),
                _ if braces > 0 => {}
                (b'"' | b'\'', _) => quote = Some(byte),
                (b'<', _) => return Err(before + at),
                (b'>', _) => {
                    return Ok(Self {
                        name: named[..named.len() - rest.len()].to_ascii_lowercase(),
                        written_name: &named[..named.len() - rest.len()],
                        closes,
                        attributes: &rest[..at],
                        len: before + at + 1,
                    });
                }
                _ => {}
            }
        }
        Err(text.len())
    }

    /// The value of an attribute, if that is in quotes.
    pub fn attribute(&self, name: &str) -> Option<&'a str> {
        let mut named = self.attributes.match_indices(name);
        named.find_map(|(at, _)| {
            let (before, rest) = self.attributes.split_at(at);
            let value = rest[name.len()..].strip_prefix('=')?;
            let quote = value.chars().next().filter(|it| "\"'".contains(*it))?;
            let value = value[1..].split(quote).next();
            value.filter(|_| before.ends_with(char::is_whitespace))
        })
    }

    pub fn is_block(&self) -> bool {
        BLOCKS.split(' ').any(|name| name == self.name)
    }

    pub fn is_inline(&self) -> bool {
        INLINE.split(' ').any(|name| name == self.name)
    }

    fn strikes(&self) -> bool {
        matches!(&*self.name, "del" | "s" | "strike")
    }

    fn hides(&self) -> bool {
        let attributes = self.attributes.to_ascii_lowercase();
        let mut unquoted = attributes.split(['"', '\'']).step_by(2);
        let style = attributes.replace([' ', '"', '\''], "");
        let hiding_rules = ["display:none", "visibility:hidden", ":line-through"];
        self.strikes()
            || matches!(&*self.name, "script" | "style" | "template")
            || unquoted.any(|part| part.split([' ', '\n', '=']).any(|word| word == "hidden"))
            || hiding_rules.iter().any(|rule| style.contains(rule))
    }
}

/// The elements that the reader is inside, as far as they matter.
#[derive(Default)]
pub struct Elements {
    /// Where the last closing tag of each name stands.
    closers: HashMap<String, usize>,
    /// The element that hides the text, and how many of its name are open.
    hiding: Option<(String, usize)>,
    hidden_from: usize,
    /// Where a table opened whose first cell is still to come.
    table: Option<usize>,
    tables_in_cell: usize,
    /// The names of the placeholders that have been warned of.
    placeholders: HashSet<String>,
}

impl Elements {
    pub fn new(file: &Excerpt) -> Self {
        let mut elements = Self::default();
        for (at, _) in file.text.match_indices("</") {
            let name = file.text[at + 2..].split(['>', '<', ' ', '\n']).next();
            let name = name.unwrap_or_default().to_ascii_lowercase();
            elements.closers.insert(name, file.span(at..at).start);
        }
        elements
    }

    pub fn is_hidden(&self) -> bool {
        self.hiding.is_some()
    }

    /// Ends the hiding, and says where it began.
    pub fn reveal(&mut self) -> Option<usize> {
        self.hiding.take().map(|_| self.hidden_from)
    }

    /// Whether a closing tag follows. If not, `tag` is most likely a placeholder: `new <template>`.
    fn is_closed(&self, tag: &Tag, offset: usize) -> bool {
        let last_closer = self.closers.get(&tag.name);
        !tag.attributes.ends_with('/') && last_closer.is_some_and(|&at| at > offset)
    }

    /// Whether `tag` opens, closes or lies in an element that hides its text.
    fn conceals(&mut self, tag: &Tag, offset: usize) -> bool {
        match &mut self.hiding {
            Some((name, open)) if *name == tag.name => {
                *open = if tag.closes { *open - 1 } else { *open + 1 };
                self.hiding.take_if(|(_, open)| *open == 0);
            }
            Some(_) => {}
            None if !tag.closes && tag.hides() => {
                self.hiding = self.is_closed(tag, offset).then(|| (tag.name.clone(), 1));
                self.hidden_from = offset;
                return self.is_hidden();
            }
            None => return false,
        }
        true
    }

    /// Warns if `tag` looks like the `<FILE>` of a usage line, which a browser does not show.
    fn warn_of_placeholder(&mut self, tag: &Tag, offset: usize, out: &mut Builder) {
        let needs_no_closer = tag.is_block() || matches!(&*tag.name, "br" | "wbr");
        let is_bare =
            !tag.closes && !tag.attributes.contains('=') && !tag.attributes.ends_with('/');
        if is_bare
            && !needs_no_closer
            && !self.is_closed(tag, offset)
            && self.placeholders.insert(tag.name.clone())
        {
            let name = tag.written_name;
            let message =
                format!("`<{name}>` is read as an HTML tag, so it is not shown or checked");
            out.warn(
                offset,
                &message,
                "put it in backticks, or write `\\<` for its `<`",
            );
        }
    }

    /// Does to `out` what `tag` does to the text around it.
    pub fn apply(&mut self, tag: &Tag, span: Span, out: &mut Builder) {
        if self.conceals(tag, span.start) {
            return;
        }
        self.warn_of_placeholder(tag, span.start, out);
        super::badge::tag(tag, span.clone(), out);
        let style = match &*tag.name {
            "a" => Style::Link,
            "b" | "strong" => Style::Strong,
            "em" | "i" => Style::Emphasis,
            "code" | "kbd" | "samp" | "tt" => Style::Code,
            "br" => return out.inline.character(' ', span),
            _ if tag.strikes() && !tag.closes => return out.inline.mute(true),
            _ if !tag.is_block() => return,
            _ if out.in_string() => return out.separate(span.start),
            _ => return self.block_tag(tag, span, out),
        };
        if tag.closes {
            return out.inline.close(style, span.end);
        }
        out.inline.open(style, span.start);
    }

    fn block_tag(&mut self, tag: &Tag, span: Span, out: &mut Builder) {
        out.separate(span.start);
        let container = match &*tag.name {
            "ul" | "dl" => Container::Bullets,
            "ol" => Container::Numbers { first: 1 },
            "li" => Container::Item,
            "blockquote" => Container::Quote,
            "table" | "tr" | "th" | "td" => return self.table_tag(tag, span, out),
            name => {
                if let [b'h', level @ b'1'..=b'6'] = name.as_bytes() {
                    out.end_kind(span.start);
                    if !tag.closes {
                        out.set_kind(Kind::Heading {
                            level: level - b'0',
                        });
                    }
                }
                return;
            }
        };
        if tag.closes {
            out.close(container, span.end);
        } else if container == Container::Item || self.is_closed(tag, span.start) {
            out.open(container, span.start);
        }
    }

    /// Builds a table. One that does not begin with a header is page layout, so its cells are prose.
    fn table_tag(&mut self, tag: &Tag, span: Span, out: &mut Builder) {
        match (&*tag.name, tag.closes) {
            ("table", false) if !self.is_closed(tag, span.start) => {}
            ("table", false) if out.in_table() => self.tables_in_cell += 1,
            ("table", false) => self.table = Some(span.start),
            ("table", true) if self.tables_in_cell > 0 => self.tables_in_cell -= 1,
            _ if self.tables_in_cell > 0 => {}
            ("table", true) => out.close_table(span.end),
            ("tr", false) => out.open_row(span.start),
            ("tr", true) => out.close_row(span.start),
            (_, true) => out.close_cell(),
            (cell, false) => {
                if let (Some(start), "th") = (self.table.take(), cell) {
                    out.open_table(start);
                    out.open_row(start);
                }
                out.open_cell(span.end);
            }
        }
    }
}
