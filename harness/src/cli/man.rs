//! `docanary man`.

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::CommandFactory;

use crate::error::{Context, Result};

/// Write the man pages into a folder
#[derive(clap::Args)]
pub struct Args {
    /// Such as ~/.local/share/man/man1
    folder: PathBuf,
}

pub fn run(Args { folder }: Args) -> Result<ExitCode> {
    fs::create_dir_all(&folder).context(format!("cannot make {}", folder.display()))?;
    clap_mangen::generate_to(super::Cli::command(), &folder).context(folder.display())?;
    Ok(ExitCode::SUCCESS)
}
