//! Markdown and MDX. `reader` drives the others, and none of them calls it back.

mod badge;
mod dialect;
mod html;
mod markup;
mod reader;
mod site;

pub use self::markup::{entity, without_tags};
pub use self::{badge::image, dialect::link_labels, reader::Reader};
use super::syntax::{Syntax, backslashed};
use super::{builder::Builder, excerpt::Excerpt};

/// What is read beyond GitHub's Markdown and admonitions.
#[derive(Clone, Copy, Default)]
struct Dialect {
    is_mdx: bool,
    /// MyST's directives, emoji codes, and the tags of kramdown, Hugo and GitBook.
    has_generators: bool,
}

pub const MARKDOWN: Syntax = syntax::<false, true>();
pub const MDX: Syntax = syntax::<true, true>();
pub const MARKDOWN_V1: Syntax = syntax::<false, false>();
pub const MDX_V1: Syntax = syntax::<true, false>();

const fn syntax<const IS_MDX: bool, const HAS_GENERATORS: bool>() -> Syntax {
    Syntax {
        read: |_, text, out| {
            let labels = link_labels(&text.text);
            let body = text.slice(dialect::front_matter(text)..text.text.len());
            let mut reader = Reader::new(text, Some(&labels), out);
            (reader.dialect.is_mdx, reader.dialect.has_generators) = (IS_MDX, HAS_GENERATORS);
            reader.document(&body);
            Ok(labels)
        },
        read_claim: |text, labels, out| {
            let mut reader = Reader::new(text, labels, out);
            reader.dialect.has_generators = HAS_GENERATORS;
            reader.string(text);
        },
        // A bracket is never left bare, since the document decides whether a `[label]` is a link.
        spellings: |text| {
            let marks = ["[", "\\[<", "\\[<*_~`&", "\\[<*_~`&:{"];
            marks.map(|marks| backslashed(text, marks)).into()
        },
    }
}

/// Reads the HTML that a document in another format holds.
pub fn read_html(html: &Excerpt, out: &mut Builder) {
    Reader::new(html, None, out).html(html);
}
