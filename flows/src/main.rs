//! belay: checkpoints, guarded WIP commits, squash landing and a task lock for coding agents.

mod agent;
mod bytes;
mod checkpoint;
mod cli;
mod clock;
mod durable;
mod error;
mod files;
mod git;
mod guard;
mod home;
mod journal;
mod json_file;
mod lock;
mod settings;
mod signals;
mod store;
mod task;
mod terminal;
mod tree;
mod workspace;

use std::process::ExitCode;

fn main() -> ExitCode {
    // SAFETY: there is no other thread yet.
    unsafe { settings::pass_over_closed_home() };
    cli::run().unwrap_or_else(|error| {
        terminal::note!("{error}");
        error.exit_code()
    })
}
