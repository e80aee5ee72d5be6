//! `docanary extract`.

use std::process::ExitCode;

use crate::error::{Problem, Result};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<ExitCode> {
    Err(Problem::new("`extract` is not available yet"))
}
