//! `belay checkpoint`.

use crate::error::Result;
use crate::terminal::say;
use crate::workspace::Workspace;

/// Save the working tree, if it has changed
#[derive(clap::Args)]
pub struct Args {
    /// A note to show in the log
    #[arg(short, long, value_name = "TEXT", allow_hyphen_values = true)]
    message: Option<String>,
}

pub fn run(args: Args, workspace: &Workspace) -> Result<()> {
    let taken = workspace
        .checkpoints()
        .take_by_hand(args.message.as_deref())?;
    if taken.created {
        say!("saved checkpoint {}", taken.id);
    } else {
        say!("nothing changed since checkpoint {}", taken.id);
    }
    Ok(())
}
