//! Reads what follows `..`: a directive, a footnote, or something that shows no words.

use super::lines::{end_of_run, hanging};
use super::{Reader, markers, table};
use crate::doc::builder::Container;
use crate::doc::excerpt::Excerpt;
use crate::doc::markdown;
use crate::doc::sphinx::{self, Role};

/// A directive, cut into its parts.
pub struct Directive {
    /// In lower case.
    pub name: String,
    pub arguments: Excerpt,
    /// Each option's name and value.
    pub options: Vec<(Excerpt, Excerpt)>,
    pub content: Excerpt,
}

impl Directive {
    /// Reads `block`, which is what follows the two dots.
    pub fn parse(block: &Excerpt) -> Option<Self> {
        /// No directive has more. Further lines are read as its content.
        const MAX_OPTIONS: usize = 100;
        let (name, rest) = markers::directive(&block.text)?;
        let first = block.line_at(0);
        let name = name.to_lowercase();
        let mut at = match sphinx::role_of(&name) {
            // Code that lacks the blank line before it is still code.
            Role::Code | Role::Table => first.next,
            _ => end_of_run(block, first.next, |it| markers::field(it.text).is_none()),
        };
        let arguments = block.slice(first.offset_of(rest.trim_start())..at);
        let mut options = Vec::new();
        while let Some(name) = markers::field(block.line_at(at).text)
            && options.len() < MAX_OPTIONS
        {
            let line = block.line_at(at);
            let value;
            (value, at) = match block.line_at(line.next).is_blank() {
                true => (block.part(line.text[name.len() + 2..].trim()), line.next),
                false => hanging(block, line, name.len() + 2),
            };
            options.push((block.part(name), value));
        }
        Some(Self {
            name,
            arguments,
            options,
            content: block.slice(at..block.text.len()).dedented(),
        })
    }

    pub fn option(&self, name: &str) -> Option<&Excerpt> {
        let found = self.options.iter().find(|(key, _)| key.text == name);
        found.map(|(_, value)| value)
    }

    pub fn argument(&self) -> &str {
        self.arguments.text.trim()
    }

    /// The description of an image.
    pub fn alt(&self) -> &str {
        self.option("alt").map_or("", |alt| &alt.text)
    }
}

impl Reader<'_> {
    /// Reads `block`, which follows the two dots at `start`.
    pub(super) fn explicit(&mut self, block: &Excerpt, start: usize) {
        let first = block.line_at(0);
        let label = first.text.strip_prefix('[');
        if let Some((label, rest)) = label.and_then(|it| it.split_once(']'))
            && !label.contains(' ')
        {
            let label = self.footnote_label(label, 1);
            self.out.footnotes.open(&label, self.out.blocks.len());
            self.nested(&block.slice(first.offset_of(rest.trim_start())..block.text.len()));
            self.out.footnotes.close(self.out.blocks.len());
        } else if let Some(directive) = Directive::parse(block) {
            self.directive(&directive, start);
        }
    }

    /// The key of a footnote. Those without a name are paired with their references by order:
    /// `side` is 0 for a reference and 1 for a definition.
    pub(super) fn footnote_label(&mut self, label: &str, side: usize) -> String {
        if !matches!(label, "#" | "*") {
            return label.to_owned();
        }
        self.unnamed_footnotes[side] += 1;
        format!("unnamed {}", self.unnamed_footnotes[side])
    }

    fn directive(&mut self, it: &Directive, start: usize) {
        let (arguments, content) = (&it.arguments, &it.content);
        if let Some(file) = it.option("file").or(it.option("url")) {
            self.out.include(&file.text, start);
        }
        let marker = start..arguments.whole_span().start.max(start + 2);
        match sphinx::role_of(&it.name) {
            Role::Wordless if it.name == "highlight" => self.language = it.argument().to_owned(),
            Role::Wordless => {}
            Role::Code => self.out.add_lines_of_code(it.argument(), content, start),
            Role::Raw if it.argument() == "html" => markdown::read_html(content, self.out),
            Role::Raw => {}
            Role::Image => {
                markdown::image(it.alt(), it.argument(), marker, self.out);
                self.out.separate(start);
                self.nested(content);
            }
            Role::Docstring => {
                self.out.docstring(it.argument(), start);
                self.nested(content);
            }
            Role::Include => {
                let named = Some(it.argument()).filter(|path| !path.is_empty());
                // Docutils ships files such as `<isonum.txt>`, which only name characters.
                if !it.argument().starts_with('<') && it.option("literal").is_none() {
                    self.out.include(named.unwrap_or(&it.name), start);
                }
                self.nested(content);
            }
            role @ (Role::Admonition | Role::Versioned) => {
                let words = match role {
                    Role::Versioned => arguments.text.trim_start_matches(|c| !" \n".contains(c)),
                    _ => &arguments.text,
                };
                let mut body = arguments.part(words.trim_start());
                body.append(content);
                self.out.open_admonition(&it.name, marker);
                self.nested(&body);
                self.out.close(Container::Quote, body.whole_span().end);
            }
            Role::Table => {
                self.paragraph(arguments);
                table::directive(self, it, start);
            }
            Role::Object => self.object(it),
            Role::Wrapper => self.nested(content),
            Role::Titled => {
                self.paragraph(arguments);
                self.nested(content);
            }
        }
    }

    /// Reads the description of an option, a setting, a function or the like.
    fn object(&mut self, it: &Directive) {
        let mut description = Excerpt::default();
        for (name, value) in &it.options {
            if ["default", "type", "value"].contains(&&*name.text) {
                let (colon, end) = (name.whole_span().end, value.whole_span().end);
                description.append(name);
                description.push_all(": ", colon..colon);
                description.append(value);
                description.push_all("\n\n", end..end);
            }
        }
        description.append(&it.content);
        let signatures = |reader: &mut Self| {
            for line in it.arguments.lines_from(0) {
                reader.signature(&it.arguments, line.text);
            }
        };
        self.entry(signatures, &description);
    }
}
