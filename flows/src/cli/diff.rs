//! `belay diff`.

use std::path::PathBuf;

use super::print;
use crate::checkpoint::{Preview, Selection};
use crate::error::Result;
use crate::terminal::note;
use crate::workspace::Workspace;

/// Show what a rollback would change, as a unified diff
#[derive(clap::Args)]
pub struct Args {
    /// A number or an id from `belay log`
    pub checkpoint: String,
    /// Only these files and folders
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
}

pub fn run(args: Args, workspace: &Workspace) -> Result<()> {
    let selection = Selection::new(&workspace.tree, &args.paths)?;
    let preview = workspace
        .checkpoints()
        .preview(&args.checkpoint, &selection, u64::MAX)?;
    print(&preview.patch)?;
    note_exceptions(&preview);
    Ok(())
}

/// Says what the diff does not show: that HEAD has moved, and which paths stay as they are.
pub fn note_exceptions(
    Preview {
        plan, head_move, ..
    }: &Preview,
) {
    if let Some(moved) = head_move {
        note!(
            "warning: HEAD has moved since that checkpoint, {moved}\n\
             A rollback restores files and leaves HEAD, so the next commit or `belay land` would \
             revert what the commits in between changed in them. Name paths to restore only those."
        );
    }
    for path in &plan.left_alone {
        note!(
            "note: {path} is left alone: it was ignored or unreadable at that checkpoint or since"
        );
    }
    for (path, why) in &plan.blocked {
        note!("warning: {path} cannot be restored: {why}");
    }
}
