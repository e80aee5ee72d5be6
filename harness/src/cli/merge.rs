//! `docanary merge`.

use std::path::PathBuf;
use std::process::ExitCode;

use crate::error::Result;
use crate::receipt::Receipt;
use crate::receipt::merge::merge;
use crate::report::terminal;

/// Print one receipt from those of shards, and exit by its gate
#[derive(clap::Args)]
#[command(
    after_help = "A claim that no shard ran fails the gate. Shards of different inputs are refused."
)]
pub struct Args {
    /// The receipts of `verify --shard`, in any order
    #[arg(value_name = "RECEIPT", required = true)]
    receipts: Vec<PathBuf>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let shards = args.receipts.iter();
    let shards = shards.map(|path| Ok((path.display().to_string(), Receipt::read(path)?)));
    let whole = merge(shards.collect::<Result<_>>()?)?;
    super::print(&whole.to_json())?;
    terminal::aside(&whole);
    Ok(super::gate(whole.ok))
}
