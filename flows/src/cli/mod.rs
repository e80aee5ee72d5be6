//! The command line: one file per verb.

pub mod tasks;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::error::Result;

/// Checkpoints, guarded WIP commits, squash landing and a task lock for coding agents
#[derive(Parser)]
#[command(name = "belay", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Tasks(tasks::Command),
}

pub fn run() -> Result<ExitCode> {
    match Cli::parse().command {
        Command::Tasks(command) => tasks::run(command),
    }
}
