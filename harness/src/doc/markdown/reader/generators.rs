//! Reads what site generators add: MyST's directives, tags and emoji codes.

use std::ops::Range;

use super::Reader;
use crate::doc::builder::Container;
use crate::doc::excerpt::Excerpt;
use crate::doc::markdown::site::{self, Mark};
use crate::doc::sphinx::{self, Role};
use crate::doc::{CodeBlock, Span};

impl Reader<'_> {
    /// Adds prose less the marks in it. `last` is the latest mark, which may outlast `range`.
    pub(super) fn prose(&mut self, text: &Excerpt, range: Range<usize>, last: &mut Range<usize>) {
        let mut done = range.start.max(last.end).min(range.end);
        let starts = memchr::memchr2_iter(b':', b'{', text.text[range.clone()].as_bytes());
        for at in starts.map(|at| range.start + at) {
            let is_open = self.dialect.has_generators && at >= done;
            let Some((mark, len)) = is_open.then(|| site::mark(&text.text, at)).flatten() else {
                continue;
            };
            self.out.inline.prose(text, done..at);
            *last = at..at + len;
            done = last.end.min(range.end);
            let span = text.span(last.clone());
            match mark {
                Mark::Emoji(emoji) => self.out.inline.generated(emoji, span),
                Mark::Tag(inner) => self.out.badge(&inner.replace(['"', '=', '.'], " "), span),
                Mark::Include(path) => self.out.include(path, span.start),
                Mark::OpenComment => self.out.never_closed("comment", span.start),
                Mark::Hidden => {}
            }
        }
        self.out.inline.prose(text, done..range.end);
    }

    /// Reads a fenced block as a MyST directive, if `info` names one, and says whether it does.
    /// Any other name in braces is a language, as in Quarto's `{python}`.
    pub(super) fn directive(&mut self, info: &Excerpt, body: &Excerpt, span: Span) -> bool {
        let named = info
            .text
            .strip_prefix('{')
            .and_then(|it| it.split_once('}'));
        let Some((name, argument)) = named.filter(|_| self.dialect.has_generators) else {
            return false;
        };
        if name == "eval-rst" {
            let message = "reStructuredText inside Markdown is not read, so its text is unguarded";
            self.out
                .warn(span.start, message, "write it in MyST's own syntax");
        }
        let Some(role) = sphinx::known_role(name) else {
            return false;
        };
        let (argument, content) = (argument.trim(), without_options(body));
        self.out.separate(span.start);
        match role {
            Role::Code => {
                let code = CodeBlock::new(argument.to_owned(), content, span);
                self.out.add_code(code);
                return true;
            }
            Role::Wordless => return true,
            Role::Docstring => self.out.docstring(argument, span.start),
            Role::Include => self.out.include(argument, span.start),
            Role::Admonition | Role::Versioned => self.out.open_admonition(name, info.whole_span()),
            _ => {}
        }
        let words = match role {
            Role::Versioned => argument.trim_start_matches(|c| c != ' '),
            Role::Admonition | Role::Object | Role::Table | Role::Titled => argument,
            _ => &argument[..0],
        };
        self.words(&info.part(words));
        self.out.separate(span.start);
        self.nested(&content);
        if matches!(role, Role::Admonition | Role::Versioned) {
            self.out.close(Container::Quote, span.end);
        }
        true
    }
}

/// A directive's body less the `:name: value` lines, or the YAML, that may open it.
fn without_options(body: &Excerpt) -> Excerpt {
    let first = body.line_at(0);
    let last = match first.text {
        "---" => body.lines_from(first.next).find(|line| line.text == "---"),
        _ => {
            let is_option = |line: &str| {
                let name = line.strip_prefix(':').and_then(|it| it.split_once(':'));
                name.is_some_and(|(name, _)| !name.is_empty() && !name.contains(' '))
                    && (site::mark(line, 0).is_none() || line.starts_with(":link:"))
            };
            body.lines_from(0)
                .take_while(|it| is_option(it.text))
                .last()
        }
    };
    let mut rest = body.lines_from(last.map_or(0, |line| line.next));
    let start = rest.find(|line| !line.is_blank());
    body.slice(start.map_or(body.text.len(), |line| line.start)..body.text.len())
}
