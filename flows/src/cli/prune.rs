//! `belay prune`.

use std::path::{Path, PathBuf};

use bytesize::ByteSize;

use crate::error::{Error, Result};
use crate::store::{Store, Sweep};
use crate::task::sweep_aside;
use crate::terminal::{count, say};
use crate::workspace::Workspace;

/// Apply retention and the size cap to every project
#[derive(clap::Args)]
pub struct Args {
    /// Drop every checkpoint of the project that is, or was, in this folder
    #[arg(long, value_name = "FOLDER")]
    forget: Vec<PathBuf>,
    /// Read the whole store, and drop the checkpoints that are damaged
    #[arg(long)]
    repair: bool,
}

pub fn run(args: Args, workspace: &Workspace) -> Result<()> {
    // What cannot be deleted there must not keep the store over its cap.
    let aside = sweep_aside(&workspace.home, workspace.settings.retention());
    let store = Store::open(&workspace.home)?;
    let before = store.size();
    let forgotten = forget(&store, &args.forget)?;
    let sweep = if args.repair {
        Sweep::Repair
    } else {
        Sweep::Full
    };
    let swept = store.sweep(workspace.checkpoints().policy(), sweep);
    let swept = swept.map_err(store.cannot("prune"))?;
    say!(
        "dropped {} and freed {}; the store takes {} of {}",
        count(forgotten + swept.dropped, "checkpoint"),
        ByteSize(before.saturating_sub(swept.size)),
        ByteSize(swept.size),
        ByteSize(workspace.settings.max_size),
    );
    swept
        .report(&store, workspace.checkpoints().policy())
        .map_err(store.cannot("read"))?;
    match swept.damaged.len() {
        0 => aside,
        damaged => Err(Error::failed(format!(
            "{} cannot be restored in full",
            count(damaged, "checkpoint")
        ))),
    }
}

/// Drops nothing unless every folder is a project's.
fn forget(store: &Store, folders: &[PathBuf]) -> Result<usize> {
    if folders.is_empty() {
        return Ok(0);
    }
    let mut histories = store.histories().map_err(store.cannot("read"))?;
    let roots: Vec<_> = folders.iter().map(|folder| resolve(folder)).collect();
    let is_known = |root: &&PathBuf| histories.iter().any(|one| one.root.as_path() == *root);
    if let Some(root) = roots.iter().find(|root| !is_known(root)) {
        return Err(Error::failed(format!(
            "{} has no checkpoints\n`belay status --json` lists the projects that have.",
            root.display()
        )));
    }
    histories.retain(|history| roots.iter().any(|root| root == history.root.as_path()));
    let dropped = histories
        .iter_mut()
        .map(|history| store.drop_checkpoints(history, |_| true));
    dropped
        .sum::<std::io::Result<_>>()
        .map_err(store.cannot("write to"))
}

/// Canonical as far as it still exists.
fn resolve(folder: &Path) -> PathBuf {
    let folder = std::path::absolute(folder).unwrap_or_default();
    let resolved = |above: &Path| {
        Some(
            above
                .canonicalize()
                .ok()?
                .join(folder.strip_prefix(above).ok()?),
        )
    };
    folder.ancestors().find_map(resolved).unwrap_or_default()
}
