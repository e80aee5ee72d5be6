//! The formats of a report, and the files that they are written to.

use std::path::PathBuf;
use std::str::FromStr;

use clap::ValueEnum;

use super::{badge, github, html, in_toto, junit, markdown, sarif};
use crate::error::Result;
use crate::receipt::{Receipt, json, write_atomically};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// The status of every claim, for people
    Markdown,
    /// Each document with its claims marked in place
    Html,
    /// JUnit XML
    Junit,
    /// SARIF 2.1.0
    Sarif,
    /// Annotations for GitHub Actions
    Github,
    /// Markdown for a step summary in GitHub Actions
    GithubSummary,
    /// An in-toto test-result statement
    InToto,
    /// An SVG badge
    Badge,
}

pub fn render(receipt: &Receipt, format: Format) -> String {
    match format {
        Format::Markdown => markdown::render(receipt, usize::MAX),
        Format::Html => html::render(receipt),
        Format::Junit => junit::render(receipt),
        Format::Sarif => json(&sarif::log(receipt)),
        Format::Github => github::annotations(receipt),
        Format::GithubSummary => markdown::render(receipt, github::SUMMARY_BYTES),
        Format::InToto => json(&in_toto::statement(receipt)),
        Format::Badge => badge::render(receipt),
    }
}

/// A report to write, given as `FORMAT=FILE`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    pub format: Format,
    pub path: PathBuf,
}

impl Target {
    pub fn write(&self, receipt: &Receipt) -> Result<()> {
        write_atomically(&self.path, &render(receipt, self.format))
    }
}

impl FromStr for Target {
    type Err = String;

    fn from_str(text: &str) -> std::result::Result<Self, String> {
        let (name, path) = text
            .split_once('=')
            .filter(|(_, path)| !path.is_empty())
            .ok_or("expected FORMAT=FILE, such as html=report.html")?;
        let format = Format::from_str(name, false).map_err(|_| {
            let known = Format::value_variants().iter();
            let known = known.filter_map(Format::to_possible_value);
            let known: Vec<_> = known.map(|value| value.get_name().to_owned()).collect();
            format!("no format is called `{name}`: use {}", known.join(", "))
        })?;
        Ok(Self {
            format,
            path: path.into(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_target_names_a_format_and_a_file() {
        let target: Target = "in-toto=a=b.json".parse().unwrap();
        assert_eq!(
            (target.format, target.path),
            (Format::InToto, "a=b.json".into())
        );
        assert!("html=".parse::<Target>().is_err());
        assert!(
            "pdf=a"
                .parse::<Target>()
                .unwrap_err()
                .contains("markdown, html")
        );
    }
}
