//! The formats that are read, and how a claim's text is read and written in each.

use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::builder::Builder;
use super::excerpt::Excerpt;
use super::syntax::{Definitions, Syntax};
use super::{asciidoc, man, markdown, plain, rst, strings};
use crate::rules::Rules;

/// How a document is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    Markdown,
    Mdx,
    Json,
    Yaml,
    Plain,
    Rst,
    Asciidoc,
    Man,
    /// Markdown as `version: 1` reads it, without the marks of site generators.
    #[serde(rename = "markdown", skip_deserializing)]
    #[schemars(skip)]
    MarkdownV1,
    #[serde(rename = "mdx", skip_deserializing)]
    #[schemars(skip)]
    MdxV1,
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
            Some("rst") => Self::Rst,
            Some("adoc" | "asciidoc") => Self::Asciidoc,
            Some("1" | "2" | "3" | "4" | "5" | "6" | "7" | "8" | "9") => Self::Man,
            _ => Self::Plain,
        }
    }

    /// How a project with these rules reads a file, given the format that it declares, if any.
    pub fn under(rules: Rules, declared: Option<Self>, path: impl AsRef<Path>) -> Self {
        match declared.unwrap_or_else(|| Self::of(path)) {
            format if rules.reads_more_markup() => format,
            Self::Markdown => Self::MarkdownV1,
            Self::Mdx => Self::MdxV1,
            Self::Rst | Self::Asciidoc | Self::Man if declared.is_none() => Self::Plain,
            format => format,
        }
    }

    /// Whether it is written for people to read, with headings, lists and tables.
    pub fn is_prose(self) -> bool {
        !matches!(self, Self::Json | Self::Yaml | Self::Plain)
    }

    /// Whether text that no claim covers can be asked about. In plain text, claims are only matched.
    pub fn is_accounted(self) -> bool {
        self != Self::Plain
    }

    pub(super) fn syntax(self) -> Syntax {
        match self {
            Self::Markdown => markdown::MARKDOWN,
            Self::Mdx => markdown::MDX,
            Self::MarkdownV1 => markdown::MARKDOWN_V1,
            Self::MdxV1 => markdown::MDX_V1,
            Self::Json => strings::JSON,
            Self::Yaml => strings::YAML,
            Self::Plain => plain::PLAIN,
            Self::Rst => rst::RST,
            Self::Asciidoc => asciidoc::ASCIIDOC,
            Self::Man => man::MAN,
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
