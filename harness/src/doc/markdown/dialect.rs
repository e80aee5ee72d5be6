//! What documentation sites add to CommonMark: front matter, admonitions and heading ids.

use std::ops::Range;

use crate::doc::builder::label_key;
use crate::doc::excerpt::Excerpt;
use crate::doc::syntax::Definitions;

/// The length of the front matter that opens `text`. Prose between two rules is not that.
pub fn front_matter(text: &Excerpt) -> usize {
    let mut lines = text.lines(0);
    let fence = lines.next().map(|first| text.text[first].trim_end());
    let Some(fence @ ("---" | "+++")) = fence else {
        return 0;
    };
    let mut has_key = false;
    for range in lines {
        let line = text.text[range.clone()].trim_end();
        if line == fence || line == "..." {
            return if has_key { range.end } else { 0 };
        }
        let is_entry = match fence {
            "+++" => line.contains('=') || line.starts_with('['),
            _ => line.contains(": ") || line.ends_with(':'),
        };
        let continues = has_key && line.starts_with([' ', '\t', '-', ']', '}']);
        if !(is_entry || continues || line.is_empty() || line.starts_with('#')) {
            break;
        }
        has_key |= is_entry && !line.starts_with('#');
    }
    0
}

/// The labels that `text` defines for links and, after a `^`, for footnotes.
pub fn link_labels(text: &str) -> Definitions {
    let lines = text.lines();
    let lines = lines.map(|line| line.trim_start_matches([' ', '\t', '>']));
    let labels = lines.filter_map(|line| line.strip_prefix('[')?.split_once("]:"));
    Definitions(labels.map(|(label, _)| label_key(label)).collect())
}

/// The length of the `> [!NOTE]` that opens a quote.
pub fn alert(quote: &str) -> Option<usize> {
    let name = quote.strip_prefix('>')?.trim_start().strip_prefix("[!")?;
    let rest = name.trim_start_matches(is_name).strip_prefix(']')?;
    Some(quote.len() - rest.strip_prefix(['+', '-']).unwrap_or(rest).len())
}

/// Where the `{#id}` begins that ends a heading.
pub fn heading_id(heading: &str) -> Option<usize> {
    let (words, id) = heading.trim_end().strip_suffix('}')?.rsplit_once('{')?;
    let id = id.trim_start_matches([':', ' ']);
    id.starts_with('#').then_some(words.len())
}

/// `:::tip Title`, its closing `:::`, or `!!! note "Title"` with the lines indented under it.
pub struct Admonition<'a> {
    /// Such as `tip`. It is empty for a closing `:::`.
    pub kind: &'a str,
    pub title: Range<usize>,
    pub body: Excerpt,
    pub end: usize,
}

/// The admonition whose marker stands at `start`, the first text of its line.
pub fn admonition(text: &Excerpt, start: usize) -> Option<Admonition<'_>> {
    let rest = &text.text[start..];
    let markers = [":::", "!!!", "???+", "???", "=== \""];
    let marker = markers.into_iter().find(|it| rest.starts_with(it))?;
    let line = text.lines(start).next()?;
    let written = text.text[line.clone()].trim_end();
    let (title, (body, end)) = match marker {
        ":::" => (colon_title(written), (Excerpt::default(), line.end)),
        _ => (bang_title(written), indented_under(text, line)),
    };
    // With neither a body nor a quoted title, it is only a sentence that shouts.
    let is_bare = body.text.trim().is_empty() && !written.ends_with('"');
    if marker != ":::" && is_bare && !title.is_empty() {
        return None;
    }
    let title_start = title.as_ptr().addr() - text.text.as_ptr().addr();
    let named = written.trim_start_matches([':', '!', '?', '+', '=', ' ', '{', '.']);
    Some(Admonition {
        kind: &named[..named.len() - named.trim_start_matches(is_name).len()],
        title: title_start..title_start + title.len(),
        body,
        end,
    })
}

fn bang_title(line: &str) -> &str {
    if let Some((_, quoted)) = line.strip_suffix('"').and_then(|line| line.split_once('"')) {
        return quoted;
    }
    let kind = line.trim_start_matches(['!', '?', '+', ' ']);
    let rest = kind.trim_start_matches(|each: char| !each.is_whitespace());
    match rest {
        " inline" | " inline end" => &rest[..0],
        title => title,
    }
}

fn colon_title(line: &str) -> &str {
    let named = line.trim_matches(':').trim_start();
    let rest = match named.strip_prefix('{') {
        Some(braced) => braced.split_once('}').map_or(braced, |(_, rest)| rest),
        None => named.trim_start_matches(is_name),
    };
    match rest.chars().next() {
        Some('[') => rest[1..].rsplit_once(']').map_or(rest, |(title, _)| title),
        Some('{') => rest.split_once('}').map_or(rest, |(_, rest)| rest),
        _ => rest,
    }
}

/// The lines that stand four columns further in than `marker`, and where they end.
fn indented_under(text: &Excerpt, marker: Range<usize>) -> (Excerpt, usize) {
    let margin = text.text[..marker.start].rsplit('\n').next().unwrap_or("");
    let advance = |column: usize, each: char| match each {
        '\t' => column + 4 - column % 4,
        _ => column + 1,
    };
    let wanted = margin.chars().fold(0, advance) + 4;
    let depth = margin.matches('>').count();
    let (mut body, mut end) = (Excerpt::default(), marker.end);
    for line in text.lines(marker.end) {
        let written = &text.text[line.clone()];
        let (mut column, mut quotes) = (0, 0);
        let rest = written.trim_start_matches(|each| {
            let is_margin =
                column < wanted && (" \t".contains(each) || each == '>' && quotes < depth);
            if is_margin {
                column = advance(column, each);
                quotes += usize::from(each == '>');
            }
            is_margin
        });
        if quotes < depth || column < wanted && !rest.trim().is_empty() {
            break;
        }
        body.copy(text, line.end - rest.len()..line.end);
        end = line.end;
    }
    (body, end)
}

fn is_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '-' || character == '_'
}
