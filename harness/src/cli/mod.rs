//! The command line, one file per verb.

mod accept;
mod bisect;
mod check;
mod completions;
mod diff;
mod extract;
mod init;
mod list;
mod man;
mod merge;
mod new;
mod report;
mod scan;
mod schema;
mod update;
mod verify;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::error::{Context, Result};
use crate::report::terminal;

/// Binds what documents promise to canaries that run the real program.
#[derive(Parser)]
#[command(name = "docanary", version, after_help = EXIT_CODES)]
struct Cli {
    #[command(subcommand)]
    verb: Verb,
    /// Show each step and command as it starts
    #[arg(short, long, global = true, display_order = 100)]
    verbose: bool,
}

const EXIT_CODES: &str =
    "Exit 0: the gate holds. Exit 1: it does not. Exit 2: nothing could be judged.";

#[derive(Subcommand)]
enum Verb {
    Scan(scan::Args),
    Verify(verify::Args),
    Check(check::Args),
    List(list::Args),
    Init(init::Args),
    Extract(extract::Args),
    New(new::Args),
    Accept(accept::Args),
    Report(report::Args),
    Merge(merge::Args),
    Diff(diff::Args),
    Bisect(bisect::Args),
    Schema(schema::Args),
    Completions(completions::Args),
    Man(man::Args),
}

pub fn main() -> ExitCode {
    let Cli { verb, verbose } = parse();
    if verbose {
        terminal::be_verbose();
    }
    let outcome = match verb {
        Verb::Scan(args) => scan::run(args),
        Verb::Verify(args) => verify::run(args),
        Verb::Check(args) => check::run(args),
        Verb::List(args) => list::run(args),
        Verb::Init(args) => init::run(args),
        Verb::Extract(args) => extract::run(args),
        Verb::New(args) => new::run(args),
        Verb::Accept(args) => accept::run(args),
        Verb::Report(args) => report::run(args),
        Verb::Merge(args) => merge::run(args),
        Verb::Diff(args) => diff::run(args),
        Verb::Bisect(args) => bisect::run(args),
        Verb::Schema(args) => schema::run(args),
        Verb::Completions(args) => completions::run(args),
        Verb::Man(args) => man::run(args),
    };
    outcome.unwrap_or_else(|problem| {
        terminal::error(&problem);
        ExitCode::from(2)
    })
}

/// A mistyped `verify` exits 2 like any other that judged nothing, so it leaves no older receipt.
fn parse() -> Cli {
    Cli::try_parse().unwrap_or_else(|usage| {
        if usage.use_stderr()
            && let Ok(understood) = Cli::command().ignore_errors(true).try_get_matches()
            && understood.subcommand_name() == Some("verify")
        {
            verify::remove_receipt(std::env::args_os());
        }
        usage.exit()
    })
}

/// The exit code of a verdict.
fn gate(holds: bool) -> ExitCode {
    ExitCode::from(u8::from(!holds))
}

/// Writes a verb's result to standard output. A reader that has left, such as `head`, is no error.
fn print(text: &str) -> Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}
