//! `belay log`.

use humantime::format_rfc3339_seconds;
use serde_json::json;

use super::print_json;
use crate::clock;
use crate::error::Result;
use crate::terminal::{count, note, say};
use crate::workspace::Workspace;

/// List this tree's checkpoints, newest first
#[derive(clap::Args)]
pub struct Args {
    /// Print an array of {number, id, time, message}
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, workspace: &Workspace) -> Result<()> {
    let listed = workspace.checkpoints().list()?.into_iter();
    let (earlier, checkpoints): (Vec<_>, Vec<_>) = listed.partition(|one| one.of_ended_task);
    if let Some(newest) = earlier.first() {
        note!(
            "note: an ended task left {} in this folder; `belay diff {}` shows the newest",
            count(earlier.len(), "checkpoint"),
            newest.short_id()
        );
    }
    let numbered = (1..).zip(&checkpoints);
    if args.json {
        let rows = numbered.map(|(number, one)| {
            json!({
                "number": number,
                "id": one.id.to_string(),
                "time": format_rfc3339_seconds(one.time).to_string(),
                "message": one.message,
            })
        });
        return print_json(&rows.collect::<Vec<_>>());
    }
    if checkpoints.is_empty() {
        let root = workspace.tree.root.display();
        note!("{root} has no checkpoints yet: `belay checkpoint` takes one.");
    }
    for (number, one) in numbered {
        let age = ago(clock::age(one.time).as_secs());
        let subject = one.subject();
        say!("{number:>2}  {}  {age:<14}  {subject}", one.short_id());
    }
    Ok(())
}

fn ago(seconds: u64) -> String {
    let units = [
        (86_400, "day"),
        (3_600, "hour"),
        (60, "minute"),
        (1, "second"),
    ];
    match units.into_iter().find(|(length, _)| seconds >= *length) {
        Some((length, unit)) => format!("{} ago", count((seconds / length) as usize, unit)),
        None => "just now".into(),
    }
}
