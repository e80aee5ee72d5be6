//! What a document says about its blocks from outside their text: labels, order and terms.

use std::ops::Range;

use super::{Document, Span};
use crate::error::Problem;

/// A mark that qualifies some blocks without being part of their text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub kind: LabelKind,
    /// The kind of an admonition, such as `deprecated`, or the words of a badge.
    pub text: String,
    pub span: Span,
    /// The blocks that it marks. For one that stands alone, an empty range at the next block.
    pub blocks: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LabelKind {
    Admonition,
    /// An image, an icon, or a component such as `<Badge text="Beta"/>`.
    Badge,
    /// The empty box of a task list.
    Unticked,
}

/// A list whose order matters. One that is nested in another is a list of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NumberedList {
    /// The block that introduces it.
    pub lead_in: Option<usize>,
    /// The blocks of each item, with those of the lists inside it.
    pub items: Vec<Range<usize>>,
}

/// One entry of an option list or definition list. Its blocks are items of one group.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The blocks that name what is described, such as `-k, --keep`. Never empty.
    pub terms: Range<usize>,
    /// The blocks that describe it. The last term is their [`super::Block::lead_in`].
    pub description: Range<usize>,
}

/// Another file whose text a document takes in. It is not followed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Include {
    /// As it is written.
    pub path: String,
    pub line: usize,
}

impl Include {
    /// Says that its text is unguarded. `document` is the name of the one that includes it.
    pub fn warning(&self, document: &str) -> Problem {
        let path = &self.path;
        Problem::new(format!(
            "`{path}` is included and not read, so its text is unguarded"
        ))
        .at(document, self.line)
        .help("if it is a file of prose, list it in `docs`")
    }
}

/// One warning for all the docstrings that `documents` take in, since a library has hundreds.
pub fn docstring_warning<'a>(documents: impl IntoIterator<Item = &'a Document>) -> Option<Problem> {
    let of_document = |it: &'a Document| it.docstrings.iter().map(move |one| (&it.name, one));
    let mut all = documents.into_iter().flat_map(of_document);
    let (document, Include { path, line }) = all.next()?;
    let others = match all.count() {
        0 => String::new(),
        count => format!(", as is that of {count} more"),
    };
    let message = format!(
        "the docstring of `{path}` is included and not read, so its text is unguarded{others}"
    );
    let help = "to bind its sentences, give `docs` a `command` such as `python3 -m pydoc MODULE`";
    Some(Problem::new(message).at(document, *line).help(help))
}
