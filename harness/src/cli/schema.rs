//! `docanary schema`: prints the JSON Schema of a file format.

use std::process::ExitCode;

use schemars::generate::SchemaSettings;

use super::print;
use crate::canary::{CanaryFile, FixtureFile};
use crate::claim::ClaimsYaml;
use crate::error::{Context, Result};
use crate::project::ConfigYaml;
use crate::receipt::Receipt;

/// Print the JSON Schema of one of docanary's file formats
#[derive(clap::Args)]
pub struct Args {
    /// The kind of file.
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Config,
    Claims,
    #[value(alias = "canaries")]
    Canary,
    #[value(alias = "fixtures")]
    Fixture,
    Receipt,
}

pub fn run(args: Args) -> Result<ExitCode> {
    // The newest draft that the common YAML editors understand in full.
    let generator = SchemaSettings::draft07().into_generator();
    let schema = match args.format {
        Format::Config => generator.into_root_schema_for::<ConfigYaml>(),
        Format::Claims => generator.into_root_schema_for::<ClaimsYaml>(),
        Format::Canary => generator.into_root_schema_for::<CanaryFile>(),
        Format::Fixture => generator.into_root_schema_for::<FixtureFile>(),
        Format::Receipt => generator.into_root_schema_for::<Receipt>(),
    };
    print(&(serde_json::to_string_pretty(&schema).context("cannot write JSON")? + "\n"))?;
    Ok(ExitCode::SUCCESS)
}
