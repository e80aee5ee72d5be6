//! `docanary check`.

use std::process::ExitCode;

use crate::error::{Problem, Result};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<ExitCode> {
    Err(Problem::new("`check` is not available yet"))
}
