//! The formats of a report, and the files that they are written to.

use std::path::PathBuf;
use std::str::FromStr;

use clap::ValueEnum;

use crate::error::Result;
use crate::receipt::{Receipt, write_atomically};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// The receipt itself
    Json,
}

pub fn render(receipt: &Receipt, format: Format) -> String {
    match format {
        Format::Json => receipt.to_json(),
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
