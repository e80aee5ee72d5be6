//! `belay status`.

use std::fmt::Display;
use std::iter::once;

use bytesize::ByteSize;
use serde_json::{Value, json};

use super::print_json;
use crate::error::Result;
use crate::settings::Settings;
use crate::store::Store;
use crate::task::{list_aside, open_tasks};
use crate::terminal::{count, say};
use crate::workspace::Workspace;
use crate::{agent, lock};

const LARGEST_SHOWN: usize = 3;

/// Show the store's size, projects, tasks, settings and hooks
#[derive(clap::Args)]
pub struct Args {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, workspace: &Workspace) -> Result<()> {
    let (path, usage) = {
        let store = Store::open(&workspace.home)?;
        let usage = store
            .usage(workspace.checkpoints().policy())
            .map_err(store.cannot("read"))?;
        (store.path().display().to_string(), usage)
    };
    let cap = workspace.settings.max_size;
    let settings = settings(&workspace.settings);
    workspace.look_for_moved_tasks()?;
    let tasks = open_tasks(workspace)?;
    let aside = list_aside(&workspace.home);
    let holder = lock::holder(&workspace.home, &workspace.tree)?;
    let hooks = agent::installed_hooks();
    if args.json {
        return print_json(&json!({
            "store": path,
            "size": usage.size,
            "cap": cap,
            "over_cap": usage.over_cap.is_some(),
            "over_cap_reason": usage.over_cap,
            "projects": usage.projects,
            "tasks": tasks,
            "aside": Vec::from_iter(aside.iter().map(|folder| folder.to_string_lossy())),
            "lock_holder": holder,
            "settings": settings,
            "hooks": hooks,
            "not_inspected": ["schedulers", "IDEs"],
        }));
    }
    let size = format!("{} of {}", ByteSize(usage.size), ByteSize(cap));
    let over_cap = usage.over_cap.iter().flat_map(|why| why.lines());
    let largest = usage.projects.iter().take(LARGEST_SHOWN).map(|project| {
        let checkpoints = count(project.checkpoints, "checkpoint");
        format!(
            "{} ({}, {checkpoints})",
            project.path,
            ByteSize(project.size)
        )
    });
    let settings = settings.as_object().into_iter().flatten();
    section("store", [path]);
    section("size", once(&*size).chain(over_cap));
    section(
        "projects",
        once(usage.projects.len().to_string()).chain(largest),
    );
    section("tasks", tasks);
    let above = aside.first().and_then(|folder| folder.parent());
    section(
        "aside",
        above.map(|above| format!("{} in {}", count(aside.len(), "folder"), above.display())),
    );
    section("lock", holder.map(|task| format!("held by {task}")));
    section(
        "settings",
        settings.map(|(key, value)| format!("belay.{key} = {}", as_typed(key, value))),
    );
    section("hooks", hooks);
    section("", ["schedulers and IDEs: not inspected"]);
    Ok(())
}

fn section(mut label: &str, lines: impl IntoIterator<Item: Display>) {
    let mut lines = lines.into_iter().peekable();
    if lines.peek().is_none() {
        say!("{label:<9} none");
    }
    for line in lines {
        say!("{:<9} {line}", std::mem::take(&mut label));
    }
}

fn settings(settings: &Settings) -> Value {
    let mut all = json!({
        "keep": settings.keep,
        "maxSize": settings.max_size,
        "retentionDays": settings.retention_days,
        "autoPrune": settings.auto_prune,
        "autoWip": settings.auto_wip,
        "maxFileSize": settings.max_file_size,
        "check": settings.checks,
        "copy": Vec::from_iter(settings.raw.all("belay.copy")),
        "setup": Vec::from_iter(settings.raw.all("belay.setup")),
        "protected": settings.protected,
        "allowSecret": Vec::from_iter(settings.raw.all("belay.allowSecret")),
    });
    for (key, value) in settings.raw.starting_with("belay.profile.") {
        all[&key["belay.".len()..]] = value.into();
    }
    all
}

/// A size in the form that `git config` takes.
fn as_typed(key: &str, value: &Value) -> String {
    let size = value.as_u64().filter(|_| key.ends_with("Size"));
    let in_unit = |(shift, unit)| {
        size.filter(|size| size.trailing_zeros() >= shift)
            .map(|size| format!("{}{unit}", size >> shift))
    };
    let typed = [(30, 'g'), (20, 'm'), (10, 'k')]
        .into_iter()
        .find_map(in_unit);
    typed.unwrap_or_else(|| value.to_string())
}
