//! `belay rollback`.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read};

use super::{diff, print};
use crate::bytes::Bytes;
use crate::checkpoint::{Change, Item, Preview, Selection};
use crate::error::{Context, Error, Reason, Result};
use crate::lock;
use crate::terminal::{approved, count, note, say};
use crate::workspace::Workspace;

/// More than this would scroll the question's point off the screen.
const MOST_DIFF_LINES: usize = 200;
const MOST_DIFF_BYTES: u64 = 32 << 10;
const MOST_PATHS: usize = 100;

/// Restore a checkpoint, after saving the present state
#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    what: diff::Args,
    /// Do not ask
    #[arg(short, long)]
    yes: bool,
}

pub fn run(Args { what, yes }: Args, workspace: &Workspace) -> Result<()> {
    let checkpoints = workspace.checkpoints();
    let selection = Selection::new(&workspace.tree, &what.paths)?;
    let preview = checkpoints.preview(&what.checkpoint, &selection, MOST_DIFF_BYTES)?;
    let (plan, id) = (&preview.plan, preview.target.short_id());
    show(&preview)?;
    if plan.changes.is_empty() {
        fail_on(&plan.blocked.iter().cloned().collect(), &id)?;
        say!("nothing to restore from checkpoint {id}");
        return Ok(());
    }
    if let Ok(Some(task)) = lock::holder(&workspace.home, &workspace.tree) {
        note!("warning: task {task} is running here, and may change these files again");
    }
    if !yes && !approved(&format!("Roll back to checkpoint {id}?")) {
        let advice = "no file was changed\nAnswer yes at a terminal, or add --yes.";
        return Err(Error::refused(Reason::NotApproved, advice));
    }
    let done = checkpoints.roll_back(&preview.target, &selection, (!yes).then_some(plan))?;
    say!(
        "restored {} from checkpoint {id}",
        count(done.restored, "path")
    );
    say!("to undo: belay rollback {}", done.undo.short_id());
    fail_on(&done.failures, &id)
}

fn show(preview: &Preview) -> Result<()> {
    let mut patch = BufReader::new(&preview.patch);
    let mut head = Vec::new();
    let mut bounded = patch.by_ref().take(MOST_DIFF_BYTES);
    for _ in 0..MOST_DIFF_LINES {
        bounded
            .read_until(b'\n', &mut head)
            .context("cannot read the diff")?;
    }
    print(&head[..])?;
    if patch.fill_buf().is_ok_and(|rest| !rest.is_empty()) {
        say!(
            "\n... `belay diff {}` shows the rest.",
            preview.target.short_id()
        );
    }
    if !head.is_empty() {
        say!();
    }
    let changes = &preview.plan.changes;
    for change in changes.iter().take(MOST_PATHS) {
        say!("  {}", describe(change));
    }
    if changes.len() > MOST_PATHS {
        let removed = changes.iter().filter(|change| change.to.is_none()).count();
        say!(
            "  ... {} in all, {removed} of them removed",
            count(changes.len(), "path")
        );
    }
    diff::note_exceptions(preview);
    Ok(())
}

fn describe(Change { path, from, to }: &Change) -> String {
    let slash = if let Some(Item::Folder { .. }) = to.or(*from) {
        "/"
    } else {
        ""
    };
    let verb = match (from, to) {
        (None, _) => "recreate",
        (_, None) => "remove",
        (Some(from), Some(to)) if from.blob() == to.blob() => "chmod",
        _ => "restore",
    };
    format!("{verb:<8} {path}{slash}")
}

fn fail_on(failures: &BTreeMap<Bytes, String>, id: &str) -> Result<()> {
    if failures.is_empty() {
        return Ok(());
    }
    let lines = failures
        .iter()
        .map(|(path, why)| format!("  {path}: {why}\n"));
    Err(Error::failed(format!(
        "could not restore {}:\n{}Put that right, then roll back to {id} again.",
        count(failures.len(), "path"),
        lines.collect::<String>()
    )))
}
