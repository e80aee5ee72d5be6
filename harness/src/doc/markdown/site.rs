//! The marks that site generators read in a line of Markdown, none of which shows words.

use crate::doc::closers::before;

pub enum Mark<'a> {
    /// The character of a code such as `:rocket:`. It is kept, as a tick or a cross is a statement.
    Emoji(&'static str),
    /// What stands inside a tag of Hugo, GitBook or Liquid, or in kramdown's `{: .note }`.
    Tag(&'a str),
    /// A tag that brings in this file.
    Include(&'a str),
    /// Liquid's `{% comment %}` with all that it hides, or the name of a MyST role.
    Hidden,
    /// A Liquid comment without an end, which hides all that follows.
    OpenComment,
}

/// The mark that opens at `at`, and its length.
pub fn mark(text: &str, at: usize) -> Option<(Mark<'_>, usize)> {
    let rest = &text[at..];
    if let Some(named) = rest.strip_prefix(':') {
        let is_name = |c: char| c.is_ascii_alphanumeric() || "_+-".contains(c);
        let name = &named[..named.find(|c| !is_name(c))?];
        let is_code =
            named[name.len()..].starts_with(':') && !before(text, at).is_ascii_alphanumeric();
        let emoji = emojis::get_by_shortcode(name).filter(|_| is_code)?;
        return Some((Mark::Emoji(emoji.as_str()), name.len() + 2));
    }
    let pairs = [
        ("{{<", ">}}"),
        ("{{%", "%}}"),
        ("{%", "%}"),
        ("{{#", "}}"),
        ("{", "}"),
    ];
    let (open, close) = pairs.into_iter().find(|(open, _)| rest.starts_with(open))?;
    // To stop at the next brace keeps a page full of them from being searched over and over.
    let reach = rest[open.len()..].split('{').next()?;
    let (inner, _) = reach
        .split_once(close)
        .filter(|it| !it.0.contains("\n\n"))?;
    let len = open.len() + inner.len() + close.len();
    let mut words = inner.trim_matches(['-', '/']).split_whitespace();
    let mark = match (open, words.next()?) {
        ("{", _) if is_role(inner) && rest[len..].starts_with('`') => Mark::Hidden,
        ("{", _) => Mark::Tag(inner.strip_prefix(':').filter(|it| is_kramdown(it))?),
        (_, "include" | "include_relative" | "include-markdown" | "readfile") => {
            Mark::Include(words.next()?.trim_start_matches("file=").trim_matches('"'))
        }
        ("{{#", _) => return None,
        ("{%", "comment") => return Some(comment(rest)),
        _ => Mark::Tag(inner),
    };
    Some((mark, len))
}

/// The Liquid comment that opens `text`, and its length.
fn comment(text: &str) -> (Mark<'_>, usize) {
    let end = text.find("endcomment");
    let end = end.and_then(|at| Some(at + text[at..].find("%}")? + 2));
    end.map_or((Mark::OpenComment, text.len()), |len| (Mark::Hidden, len))
}

fn is_role(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_lowercase())
        && name
            .chars()
            .all(|c| c.is_ascii_lowercase() || ":-".contains(c))
}

/// Whether `{:attributes}` is kramdown's. A tuple of Elixir, such as `{:ok, file}`, is not.
fn is_kramdown(attributes: &str) -> bool {
    let first = attributes.split_whitespace().next().unwrap_or_default();
    first.starts_with(['.', '#', ':', '/']) || first == "toc" || first.contains("=\"")
}
