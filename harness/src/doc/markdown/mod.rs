//! Markdown and MDX. `reader` drives the others, and none of them calls it back.

mod badge;
mod dialect;
mod html;
mod markup;
mod reader;

pub use self::{dialect::link_labels, reader::Reader};
use super::syntax::{Definitions, Syntax};
use super::{builder::Builder, excerpt::Excerpt};

pub const MARKDOWN: Syntax = Syntax {
    read: |_, text, out| Ok(read(text, false, out)),
    read_claim: |text, labels, out| Reader::new(text, labels, out).string(text),
    // A bracket is never left bare, since the document decides whether a `[label]` is a link.
    spellings: |text| ["[", "\\[<", "\\[<*_~`&"].map(|m| escape(text, m)).into(),
};
pub const MDX: Syntax = Syntax {
    read: |_, text, out| Ok(read(text, true, out)),
    ..MARKDOWN
};

fn read(text: &Excerpt, mdx: bool, out: &mut Builder) -> Definitions {
    let labels = link_labels(&text.text);
    let body = text.slice(dialect::front_matter(text)..text.text.len());
    Reader::new(text, Some(&labels), out).document(&body, mdx);
    labels
}

fn escape(text: &str, marks: &str) -> String {
    let each = |c| [marks.contains(c).then_some('\\'), Some(c)];
    text.chars().flat_map(each).flatten().collect()
}
