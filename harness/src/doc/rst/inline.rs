//! Reads the markup inside a paragraph: emphasis, literals, roles, links and substitutions.

use std::ops::Range;

use super::Reader;
use super::substitution::Substitution;
use crate::doc::closers::{Closers, after, before};
use crate::doc::excerpt::Excerpt;
use crate::doc::{Span, Style, markdown, sphinx};

/// Roles whose text shows just as it is written.
const VERBATIM: &str = "code command file kbd literal math regexp samp";
/// Roles that mark words and not code.
const WORDS: &str = "abbr abbreviation acronym dfn doc download emphasis guilabel menuselection \
    numref pep ref rfc sub subscript sup superscript term title title-reference";

/// A piece of markup, as offsets in its paragraph.
struct Markup<'a> {
    whole: Range<usize>,
    inner: &'a str,
    kind: Kind<'a>,
}

enum Kind<'a> {
    Styled(Style),
    Literal,
    Role(&'a str),
    Link,
    Footnote,
    Substitution,
}

impl Reader<'_> {
    pub(super) fn inline(&mut self, text: &Excerpt) {
        let written = text.text.as_str();
        let mut closers = Closers::new(written);
        let (mut at, mut done) = (0, 0);
        while at < written.len() && !self.out.is_refused() {
            let rest = &written[at..];
            let found = may_open(before(written, at)).then(|| markup(written, at, &mut closers));
            if let Some(markup) = found.flatten() {
                self.unescaped(text, done..at);
                (at, done) = (markup.whole.end, markup.whole.end);
                self.add(&markup, text);
            } else if let Some(escaped) = rest.strip_prefix('\\') {
                at += 1 + escaped.chars().next().map_or(0, char::len_utf8);
            } else {
                at += name(rest).len().max(after(written, at).len_utf8());
            }
        }
        self.unescaped(text, done..written.len());
    }

    /// Adds text in which a backslash guards the next character, or removes it if it is a space.
    fn unescaped(&mut self, text: &Excerpt, range: Range<usize>) {
        let (inline, mut at) = (&mut self.out.inline, range.start);
        while let Some(found) = text.text[at..range.end].find('\\') {
            let mark = at + found;
            inline.literal(text, at..mark);
            at = text.text.ceil_char_boundary(mark + 2).min(range.end);
            if !text.text[mark + 1..at].trim().is_empty() {
                inline.marked_from(text.offset(mark));
                inline.literal(text, mark + 1..at);
            }
        }
        inline.literal(text, at..range.end);
    }

    fn add(&mut self, markup: &Markup, text: &Excerpt) {
        let (span, inner) = (text.span(markup.whole.clone()), markup.inner);
        let is_among = |roles: &str, role| roles.split(' ').any(|each| each == role);
        let (style, shown) = match markup.kind {
            Kind::Styled(style) => (style, inner),
            Kind::Literal => (Style::Code, inner),
            Kind::Link => (Style::Link, sphinx::shown(inner).trim_matches(['<', '>'])),
            // Docutils has no such roles, but these are the names that authors give theirs.
            Kind::Role("del" | "strike" | "strikethrough") => return,
            Kind::Role("strong") => (Style::Strong, inner),
            Kind::Role(role) if is_among(VERBATIM, role) => (Style::Code, inner),
            Kind::Role(role) if is_among(WORDS, role) => (Style::Emphasis, sphinx::shown(inner)),
            Kind::Role(_) => (Style::Code, sphinx::shown(inner.trim_start_matches('!'))),
            Kind::Footnote => return self.footnote(markup, text),
            Kind::Substitution => match self.substitutions.get(inner) {
                Some(substitution) => return self.substitute(&substitution, span),
                // Sphinx defines some in its settings, so the name stands in for the words.
                None => return self.unescaped(text, markup.whole.clone()),
            },
        };
        self.out.inline.open(style, span.start);
        if let Kind::Role(series @ ("pep" | "rfc")) = markup.kind
            && shown == inner
        {
            let prefix = format!("{} ", series.to_uppercase());
            self.out.inline.generated(&prefix, span.start..span.start);
        }
        match markup.kind {
            Kind::Literal | Kind::Role("code" | "math") => {
                self.out.inline.literal(text, text.range_of(shown));
            }
            _ => self.unescaped(text, text.range_of(shown)),
        }
        self.out.inline.close(style, span.end);
    }

    /// A footnote's mark shows no words, and a citation shows its label.
    fn footnote(&mut self, markup: &Markup, text: &Excerpt) {
        let label = self.footnote_label(markup.inner, 0);
        if markup.inner.starts_with(char::is_alphabetic) {
            let whole = &markup.whole;
            self.out.inline.literal(text, whole.start..whole.end - 1);
        } else {
            self.out.inline.drop_last_space();
        }
        self.out.footnotes.refer(&label, self.out.blocks.len());
    }

    fn substitute(&mut self, substitution: &Substitution, span: Span) {
        let len = match substitution {
            Substitution::Words(text) | Substitution::Characters(text) => text.len(),
            Substitution::Image { alt, address } => alt.len() + address.len(),
        };
        if !self.out.may_expand(len, span.start) || !self.out.may_nest(self.depth, span.start) {
            return;
        }
        match substitution {
            Substitution::Image { alt, address } => markdown::image(alt, address, span, self.out),
            Substitution::Characters(text) => self.out.inline.generated(text, span),
            Substitution::Words(words) => {
                self.depth += 1;
                self.inline(&Excerpt::generated(words, span));
                self.depth -= 1;
            }
        }
    }
}

/// The markup that opens at `at`, if any does and is closed.
fn markup<'a>(text: &'a str, at: usize, closers: &mut Closers) -> Option<Markup<'a>> {
    let rest = &text[at..];
    let mut enclosed = |opener: usize, mark| enclosed(text, at, at + opener, mark, closers);
    let (kind, (inner, end)) = match rest.as_bytes() {
        [b'*', b'*', ..] => (Kind::Styled(Style::Strong), enclosed(2, "**")?),
        [b'*', ..] => (Kind::Styled(Style::Emphasis), enclosed(1, "*")?),
        [b'`', b'`', ..] => (Kind::Literal, enclosed(2, "``")?),
        [b'_', b'`', ..] => (Kind::Link, enclosed(2, "`")?),
        [b'`', ..] => {
            let (inner, end) = enclosed(1, "`")?;
            match role(&text[end..]) {
                Some(role) => (Kind::Role(role), (inner, end + role.len() + 2)),
                None if underscores(text, end) > end => {
                    (Kind::Link, (inner, underscores(text, end)))
                }
                None => (Kind::Styled(Style::Code), (inner, end)),
            }
        }
        [b':', ..] => {
            let role = role(rest).filter(|role| rest[role.len() + 2..].starts_with('`'))?;
            (Kind::Role(role), enclosed(role.len() + 3, "`")?)
        }
        [b'|', next, ..] if *next != b'|' => {
            let (inner, end) = enclosed(1, "|")?;
            (Kind::Substitution, (inner, underscores(text, end)))
        }
        [b'[', ..] => {
            let sign = usize::from(rest[1..].starts_with(['#', '*']));
            let label = &rest[1..1 + sign + name(&rest[1 + sign..]).len()];
            let end = at + label.len() + 3;
            let is_closed = !label.is_empty() && rest[1 + label.len()..].starts_with("]_");
            (is_closed && may_close(after(text, end))).then_some(())?;
            (Kind::Footnote, (label, end))
        }
        _ => {
            let name = name(rest);
            let end = underscores(text, at + name.len());
            (!name.is_empty() && end > at + name.len()).then_some(())?;
            (Kind::Link, (name, end))
        }
    };
    let whole = at..end;
    Some(Markup { whole, inner, kind })
}

/// The text from `from` to the `mark` that closes the markup at `start`, and where that mark ends.
fn enclosed<'a>(
    text: &'a str,
    start: usize,
    from: usize,
    mark: &'static str,
    closers: &mut Closers,
) -> Option<(&'a str, usize)> {
    let first = after(text, from);
    let mut pairs = "'\"<([{".chars().zip("'\">)]}".chars());
    if first.is_whitespace() || pairs.any(|pair| pair == (before(text, start), first)) {
        return None;
    }
    let closes = |at: usize| {
        let (last, end) = (before(text, at), at + mark.len());
        let is_escaped = last == '\\' && mark != "``" && before(text, at - 1) != '\\';
        let is_link = matches!(mark, "`" | "|") && underscores(text, end) > end;
        !last.is_whitespace() && !is_escaped && (is_link || may_close(after(text, end)))
    };
    let end = closers.find(mark, from + first.len_utf8(), closes)?;
    Some((&text[from..end], end + mark.len()))
}

/// Where the `_` or `__` of a link ends that stands at `at`, or `at` itself if none does.
fn underscores(text: &str, at: usize) -> usize {
    let closes =
        |mark: &&str| text[at..].starts_with(mark) && may_close(after(text, at + mark.len()));
    at + ["__", "_"].into_iter().find(closes).map_or(0, str::len)
}

/// The name in the `:name:` that opens `text`.
fn role(text: &str) -> Option<&str> {
    let name = name(text.strip_prefix(':')?);
    (!name.is_empty() && text[1 + name.len()..].starts_with(':')).then_some(name)
}

/// The letters and digits that open `text`, with single marks between them: `a.b-c`.
fn name(text: &str) -> &str {
    let mut end = 0;
    for (at, character) in text.char_indices() {
        if character.is_alphanumeric() {
            end = at + character.len_utf8();
        } else if at != end || at == 0 || !"-_.:+".contains(character) {
            break;
        }
    }
    &text[..end]
}

fn may_open(before: char) -> bool {
    is_boundary(before, "-:/'\"<([{")
}

fn may_close(after: char) -> bool {
    is_boundary(after, "-.,:;!?\\/'\")]}>")
}

fn is_boundary(character: char, marks: &str) -> bool {
    character.is_whitespace()
        || !character.is_alphanumeric() && (!character.is_ascii() || marks.contains(character))
}
