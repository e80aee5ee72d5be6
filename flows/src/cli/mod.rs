//! The command line: one file for each verb on checkpoints, and one for those on tasks.

mod checkpoint;
mod diff;
mod log;
mod prune;
mod rollback;
mod status;
mod tasks;

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::error::{Context, Result};
use crate::terminal::{self, say};
use crate::workspace::Workspace;

/// Checkpoints, guarded WIP commits, squash landing and a task lock for coding agents
#[derive(Parser)]
#[command(name = "belay", version)]
#[command(
    after_help = "Exit status: 0 done or nothing to do, 1 failed, 2 usage, 3 refused by a guard."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Show each git command and check as it starts
    #[arg(short, long, global = true, display_order = 100)]
    verbose: bool,
}

#[derive(Subcommand)]
enum Command {
    Checkpoint(checkpoint::Args),
    Log(log::Args),
    Diff(diff::Args),
    Rollback(rollback::Args),
    Status(status::Args),
    Prune(prune::Args),
    #[command(flatten)]
    Tasks(tasks::Command),
    /// Print a completion script for a shell
    Completions {
        shell: clap_complete::Shell,
    },
    /// Write the man pages into a folder
    Man {
        folder: PathBuf,
    },
}

pub fn run() -> Result<ExitCode> {
    let Cli { command, verbose } = Cli::parse();
    if verbose {
        terminal::be_verbose();
    }
    match command {
        Command::Checkpoint(args) => checkpoint::run(args, &Workspace::recovered()?)?,
        Command::Log(args) => log::run(args, &Workspace::recovered()?)?,
        Command::Diff(args) => diff::run(args, &Workspace::recovered()?)?,
        Command::Rollback(args) => rollback::run(args, &Workspace::recovered()?)?,
        Command::Status(args) => status::run(args, &Workspace::recovered()?)?,
        Command::Prune(args) => prune::run(args, &Workspace::recovered()?)?,
        Command::Tasks(command) => return tasks::run(command),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "belay", &mut script);
            print(&script[..])?;
        }
        Command::Man { folder } => fs::create_dir_all(&folder)
            .and_then(|()| clap_mangen::generate_to(Cli::command(), &folder))
            .context(format_args!("cannot write to {}", folder.display()))?,
    }
    Ok(ExitCode::SUCCESS)
}

/// Copies to standard output. A reader that stops early, as `head` does, is no failure.
fn print(mut text: impl io::Read) -> Result<()> {
    let mut out = io::stdout().lock();
    match io::copy(&mut text, &mut out).and_then(|_| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        printed => printed.context("cannot write to standard output"),
    }
}

fn print_json(value: &impl serde::Serialize) -> Result<()> {
    say!(
        "{}",
        serde_json::to_string_pretty(value).context("cannot write JSON")?
    );
    Ok(())
}
