//! `docanary diff`.

use std::path::PathBuf;
use std::process::ExitCode;

use crate::error::Result;
use crate::receipt::Receipt;
use crate::receipt::diff::{Direction, diff};
use crate::report::comment;

/// Print what got better or worse between two receipts, as Markdown
#[derive(clap::Args)]
#[command(after_help = "Exits 1 if anything got worse.")]
pub struct Args {
    /// The earlier receipt
    old: PathBuf,
    /// The later receipt
    new: PathBuf,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let (old, new) = (Receipt::read(&args.old)?, Receipt::read(&args.new)?);
    let changes = diff(&old, &new);
    super::print(&comment::render(&changes, &old, &new))?;
    Ok(super::gate(
        changes.iter().all(|it| it.direction != Direction::Worse),
    ))
}
