//! The formats that are read, and how a claim's text is read and written in each.

use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::builder::Builder;
use super::excerpt::Excerpt;
use super::syntax::{Definitions, Syntax};
use super::{markdown, plain, strings};

/// How a document is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    Markdown,
    Mdx,
    Json,
    Yaml,
    Plain,
}

impl Format {
    /// The format that a file's extension names.
    pub fn of(path: impl AsRef<Path>) -> Self {
        let extension = path.as_ref().extension().unwrap_or_default();
        match extension.to_ascii_lowercase().to_str() {
            Some("md" | "markdown" | "mdown" | "mkd") => Self::Markdown,
            Some("mdx") => Self::Mdx,
            Some("json") => Self::Json,
            Some("yaml" | "yml") => Self::Yaml,
            _ => Self::Plain,
        }
    }

    /// Whether text that no claim covers can be asked about. In plain text, claims are only matched.
    pub fn is_accounted(self) -> bool {
        self != Self::Plain
    }

    pub(super) fn syntax(self) -> Syntax {
        match self {
            Self::Markdown => markdown::MARKDOWN,
            Self::Mdx => markdown::MDX,
            Self::Json => strings::JSON,
            Self::Yaml => strings::YAML,
            Self::Plain => plain::PLAIN,
        }
    }

    pub(super) fn normalise(self, text: &str, defined: Option<&Definitions>) -> String {
        let mut out = Builder::default();
        (self.syntax().read_claim)(&Excerpt::of(text), defined, &mut out);
        out.finish(text.len());
        Vec::from_iter(out.blocks.iter().map(|block| &*block.text)).join(" ")
    }
}

/// A claim's text as it would stand in a block of a document in `format`.
pub fn normalise(text: &str, format: Format) -> String {
    format.normalise(text, None)
}

/// Text that [`normalise`] turns back into exactly `normalised`, with few marks added.
pub fn escape(normalised: &str, format: Format) -> String {
    let mut spellings = (format.syntax().spellings)(normalised);
    let safest = spellings.pop().unwrap_or_default();
    let reads_back = |text: &String| normalise(text, format) == normalised;
    spellings.into_iter().find(reads_back).unwrap_or(safest)
}
