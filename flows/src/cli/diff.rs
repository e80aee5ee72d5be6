//! `belay diff`.

use std::path::PathBuf;

use super::print;
use crate::checkpoint::{Plan, Selection};
use crate::error::Result;
use crate::task::Site;
use crate::terminal::note;

/// Show what a rollback would change, as a unified diff
#[derive(clap::Args)]
pub struct Args {
    /// A number or an id from `belay log`
    pub checkpoint: String,
    /// Only these files and folders
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
}

pub fn run(args: Args, site: &Site) -> Result<()> {
    let selection = Selection::new(&site.tree, &args.paths)?;
    let preview = site
        .checkpoints()
        .preview(&args.checkpoint, &selection, u64::MAX)?;
    print(preview.patch)?;
    note_exceptions(&preview.plan);
    Ok(())
}

pub fn note_exceptions(plan: &Plan) {
    for path in &plan.left_alone {
        note!(
            "note: {path} is left alone: it was ignored or unreadable at that checkpoint or since"
        );
    }
    for (path, why) in &plan.blocked {
        note!("warning: {path} cannot be restored: {why}");
    }
}
