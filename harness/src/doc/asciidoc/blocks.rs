//! Reads a run of sections, paragraphs, lists and delimited blocks.

use std::mem;

use super::attributes::{AttributeList, OLDER_SYNTAX};
use super::lists::Lists;
use super::markers::{self, ADMONITIONS, Item};
use super::source::Source;
use super::{Reader, table};
use crate::doc::builder::{Container, Layout};
use crate::doc::excerpt::{Excerpt, Line};
use crate::doc::{Kind, LabelKind, markdown};

/// The state of one pass over one text.
struct Pass<'a> {
    source: Source<'a>,
    lists: Lists,
    /// Whether a `+` has joined the next block to the open list item.
    is_attached: bool,
    /// Whether the last line was blank.
    follows_blank: bool,
    /// For the next block.
    attributes: AttributeList,
}

impl Reader<'_> {
    pub(super) fn blocks(&mut self, text: &Excerpt) {
        let mut pass = Pass {
            source: Source::new(text),
            lists: Lists::default(),
            is_attached: false,
            follows_blank: true,
            attributes: AttributeList::default(),
        };
        while let Some(line) = pass.source.next(self) {
            if !self.preamble(line, &mut pass) {
                self.block_with_roles(line, &mut pass);
                self.add_footnotes();
                pass.is_attached = false;
            }
            pass.follows_blank = line.is_blank();
        }
        pass.lists.close(0, text.whole_span().end, self.out);
    }

    /// Reads `line` if it only prepares for the next block, and says whether it does.
    fn preamble(&mut self, line: Line, pass: &mut Pass) -> bool {
        let (text, start) = (pass.source.text, pass.source.text.offset(line.start));
        let parts_lists = pass.follows_blank && !pass.is_attached;
        if line.text == "+" && pass.lists.is_open() {
            pass.is_attached = true;
        } else if line.text.starts_with("////") && markers::delimiter(line.text).is_some() {
            if !pass.source.skip_comment(line.text) {
                self.out.never_closed("comment", start);
            }
        } else if let Some((name, value)) = markers::attribute_entry(line.text) {
            let mut value = text.part(value);
            while value.text.ends_with(" \\")
                && let Some(more) = pass.source.next(self)
            {
                value.pop();
                value.append(&text.part(more.text.trim_start()));
            }
            self.attributes.set(name, &value, self.out);
        } else if let Some(list) = markers::attribute_list(line.text) {
            pass.attributes.add(list);
        } else if let Some(title) = markers::block_title(line.text) {
            if parts_lists {
                pass.lists.close(0, start, self.out);
            }
            self.paragraph(&text.part(title));
        } else if markers::is_comment(line.text) {
            if parts_lists {
                pass.lists.close(0, start, self.out);
            }
        } else {
            return line.is_blank();
        }
        true
    }

    /// Reads a block under a label for each of its roles, since a style sheet may show it as
    /// deprecated. One that is struck through has no words.
    fn block_with_roles(&mut self, line: Line, pass: &mut Pass) {
        let roles = Vec::from_iter(pass.attributes.roles()).join(" ");
        if roles.is_empty() {
            return self.block(line, pass);
        }
        if roles.contains("line-through") {
            pass.attributes = AttributeList("comment".into());
        }
        let start = pass.source.text.offset(line.start);
        let label = self.out.open_label(LabelKind::Badge, &roles, start..start);
        self.block(line, pass);
        self.out.close_label(label);
    }

    fn block(&mut self, line: Line, pass: &mut Pass) {
        let (text, start) = (pass.source.text, pass.source.text.offset(line.start));
        let attributes = mem::take(&mut pass.attributes);
        let is_rule = ["'''", "---", "***", "___", "* * *", "- - -", "<<<"].contains(&line.text);
        let is_plain = !is_rule && !is_code(&attributes) && markers::heading(line.text).is_none();
        if let Some(item) = markers::item(line.text).filter(|_| is_plain) {
            return self.item(&item, line, pass);
        }
        let is_indented = line.text.starts_with([' ', '\t']);
        let delimiter = markers::delimiter(line.text);
        let heading = markers::heading(line.text);
        let describes = pass.lists.lacks_description() && delimiter.is_none() && heading.is_none();
        if pass.is_attached || is_indented || describes {
            pass.lists.describe(start, self.out);
        } else {
            pass.lists.close(0, start, self.out);
        }
        let may_be_title = !pass.lists.is_open() && !self.out.in_table() && !is_code(&attributes);
        if let Some(delimiter) = delimiter {
            self.delimited(line, delimiter, &attributes, pass);
        } else if is_rule {
            self.out.layout.push(Layout::Rule);
        } else if let Some((level, words)) = heading.filter(|_| may_be_title) {
            self.heading(level, &text.part(words));
        } else if let Some(below) = pass.source.peek(self).filter(|_| may_be_title)
            && let Some(level) = markers::underlined(line.text, below.text)
        {
            pass.source.next(self);
            if level == 1 && self.out.blocks.is_empty() {
                // Asciidoctor takes an underlined title for a sign of the older syntax.
                self.attributes
                    .set(OLDER_SYNTAX, &Excerpt::default(), self.out);
            }
            self.heading(level, &text.part(line.text));
        } else if let Some((name, target, inner)) = markers::block_macro(line.text) {
            if name == "image" {
                self.image(target, inner, text.span(text.range_of(line.text)));
                self.out.separate(start);
            }
        } else if is_code(&attributes) || is_indented && !describes && attributes.style().is_empty()
        {
            let mut lines = Excerpt::default();
            lines.append_line(text, line);
            let in_list = pass.lists.is_open();
            let ends = |next: Line| next.is_blank() || in_list && next.text == "+";
            lines.append(&pass.source.until(self, ends));
            (self.out).add_lines_of_code(attributes.positional(1), &lines, start);
        } else {
            let lines = self.rest_of_paragraph(line, pass);
            self.prose(&lines, &attributes);
        }
    }

    fn heading(&mut self, level: u8, words: &Excerpt) {
        self.out.set_kind(Kind::Heading { level });
        self.inline(words);
        self.out.end_kind(words.whole_span().end);
    }

    fn item(&mut self, item: &Item, line: Line, pass: &mut Pass) {
        let (text, start) = (pass.source.text, pass.source.text.offset(line.start));
        pass.lists.open_item(item, start, self.out);
        self.paragraph(&text.part(item.term));
        if item.words.is_empty() {
            return;
        }
        pass.lists.describe(start, self.out);
        let boxes = ["[ ] ", "[x] ", "[*] "];
        let after_box = boxes.iter().find_map(|it| item.words.strip_prefix(it));
        if item.words.starts_with(boxes[0]) {
            let span = text.span(text.range_of(&item.words[..3]));
            self.out.label_container(LabelKind::Unticked, "", span);
        }
        let words = self.rest_of_paragraph(line.narrowed(after_box.unwrap_or(item.words)), pass);
        self.paragraph(&words);
    }

    /// `first` and the lines that go on with it, less comments.
    fn rest_of_paragraph(&mut self, first: Line, pass: &mut Pass) -> Excerpt {
        let in_list = pass.lists.is_open();
        // Attributes may follow the line that names the author, directly under the title.
        let in_header = !pass.follows_blank && self.out.blocks.len() == 1 && !in_list;
        let ends = |line: Line| {
            line.is_blank()
                || markers::delimiter(line.text).is_some()
                || markers::attribute_list(line.text).is_some()
                || in_list && (line.text == "+" || markers::item(line.text).is_some())
                || in_header && markers::attribute_entry(line.text).is_some()
        };
        let mut lines = Excerpt::default();
        lines.append_line(pass.source.text, first);
        while let Some(line) = pass.source.peek(self).filter(|line| !ends(*line)) {
            pass.source.next(self);
            if !markers::is_comment(line.text) {
                lines.append_line(pass.source.text, line);
            }
        }
        lines
    }

    /// Reads a paragraph, which may be an admonition or a quote.
    fn prose(&mut self, lines: &Excerpt, attributes: &AttributeList) {
        let span = lines.whole_span();
        let (kind, words) = match lines.text.split_once(": ") {
            Some((kind, words)) if ADMONITIONS.contains(&kind) => (kind, words),
            _ => (attributes.style(), &*lines.text),
        };
        if ADMONITIONS.contains(&kind) {
            let marker = span.start..lines.offset(lines.range_of(words).start);
            self.out.open_admonition(&kind.to_lowercase(), marker);
            self.paragraph(&lines.part(words));
            self.out.close(Container::Quote, span.end);
        } else if words.starts_with("> ") {
            let mut quoted = Excerpt::default();
            for line in lines.lines_from(0) {
                let inner = line.text.strip_prefix('>').map(str::trim_start);
                quoted.append_line(lines, line.narrowed(inner.unwrap_or(line.text)));
            }
            self.out.open(Container::Quote, span.start);
            self.nested(&quoted);
            self.out.close(Container::Quote, span.end);
        } else if kind != "comment" {
            self.paragraph(lines);
        }
    }

    /// Reads the block that `line` opens and `delimiter` closes.
    fn delimited(&mut self, line: Line, delimiter: &str, list: &AttributeList, pass: &mut Pass) {
        let marker = pass.source.text.span(pass.source.text.range_of(line.text));
        let includes = self.out.includes.len();
        let content = pass.source.until(self, |line| line.text == delimiter);
        let is_closed = pass.source.next(self).is_some();
        let is_code = match delimiter.as_bytes() {
            b"--" => is_code(list),
            [mark, ..] => b"-.`".contains(mark),
            [] => false,
        };
        if !is_closed && (is_code || list.style() == "comment") {
            self.out.never_closed("block", marker.start);
        } else if !is_closed {
            let message = "this block is never closed";
            self.out.warn(marker.start, message, "close it");
        }
        if is_code {
            // What is included in a listing is code, which promises nothing.
            self.out.includes.truncate(includes);
            let fenced = Some(line.text[delimiter.len()..].trim()).filter(|it| !it.is_empty());
            let language = fenced.unwrap_or(list.positional(1));
            let content = self.listing(content, list);
            self.out.add_lines_of_code(language, &content, marker.start);
        } else if delimiter.starts_with(['|', ',', ':', '!']) {
            table::read(self, &content, delimiter, list, marker.start);
        } else if delimiter.starts_with('+') && list.style().is_empty() {
            markdown::read_html(&content, self.out);
        } else if ADMONITIONS.contains(&list.style()) {
            (self.out).open_admonition(&list.style().to_lowercase(), marker.clone());
            self.nested(&content);
            self.out.close(Container::Quote, marker.end);
        } else if !["comment", "stem", "latexmath", "asciimath"].contains(&list.style()) {
            self.nested(&content);
        }
    }

    /// The lines of a listing as a reader would copy them: without callouts such as `# <1>`, and
    /// with the values of attributes if the block asks for them.
    fn listing(&mut self, content: Excerpt, list: &AttributeList) -> Excerpt {
        let mut lines = Excerpt::default();
        for line in content.lines_from(0) {
            let callout = line
                .text
                .strip_suffix('>')
                .and_then(|it| it.rsplit_once(" <"));
            let code = match callout {
                Some((code, number)) if number == "." || number.parse::<u8>().is_ok() => code
                    .trim_end_matches(" //")
                    .trim_end_matches(" #")
                    .trim_end(),
                _ => line.text,
            };
            lines.append_line(&content, line.narrowed(code));
        }
        match list
            .named("subs")
            .is_some_and(|it| it.contains("attributes"))
        {
            true => self.attributes.filled(&lines, self.out).into_owned(),
            false => lines,
        }
    }
}

fn is_code(attributes: &AttributeList) -> bool {
    ["source", "listing", "literal"].contains(&attributes.style())
}
