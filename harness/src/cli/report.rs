//! `docanary report`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::error::{Context, Problem, Result};
use crate::project::Project;
use crate::receipt::{Receipt, write_atomically};
use crate::report::{Format, render, status_block, terminal};

/// Print a report from a receipt
#[derive(clap::Args)]
pub struct Args {
    /// The receipt [default: .docanary/receipt.json]
    receipt: Option<PathBuf>,
    /// What to print
    #[arg(long, default_value = "markdown")]
    format: Format,
    /// Write the counts between the status markers of this Markdown file
    #[arg(long, value_name = "FILE")]
    update: Option<PathBuf>,
    /// With --update: write nothing, and exit 1 if the block is out of date
    #[arg(long, requires = "update")]
    check: bool,
}

pub fn run(args: Args) -> Result<ExitCode> {
    if args.update.is_some() && args.format != Format::Markdown {
        return Err(Problem::new("--update writes Markdown only").help("leave out --format"));
    }
    let receipt = match &args.receipt {
        Some(path) => Receipt::read(path)?,
        None => Receipt::read(&Project::find_dir()?.join(".docanary/receipt.json"))
            .map_err(|problem| problem.help("`docanary verify` writes it"))?,
    };
    match &args.update {
        Some(file) => update(file, &receipt, args.check),
        None => super::print(&render(&receipt, args.format)).map(|()| ExitCode::SUCCESS),
    }
}

fn update(file: &Path, receipt: &Receipt, only_check: bool) -> Result<ExitCode> {
    if !receipt.complete {
        return Err(Problem::new(
            "the receipt is of a partial run, which is not the project's status",
        )
        .help("verify every claim, or merge the shards"));
    }
    let name = file.display().to_string();
    let page = fs::read_to_string(file).context(format!("cannot read {name}"))?;
    let fresh = status_block::updated(&name, &page, receipt)?;
    if fresh == page {
        super::print(&format!("The status in {name} is up to date.\n"))?;
    } else if only_check {
        let problem = Problem::new("the status block is out of date").in_file(&name);
        terminal::error(&problem.help("run this command without --check"));
        return Ok(super::gate(false));
    } else {
        write_atomically(file, &fresh)?;
        super::print(&format!("Updated the status in {name}.\n"))?;
    }
    Ok(ExitCode::SUCCESS)
}
