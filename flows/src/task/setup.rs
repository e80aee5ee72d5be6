//! Making a new worktree fit to work in: `belay.copy`, git's `post-checkout` hook and `belay.setup`.

use std::io;
use std::process::Stdio;

use super::dependencies::Copier;
use super::record::Task;
use crate::error::{Context, Error, Result};
use crate::git::{Git, Hooks, RepoPath, command_in};
use crate::lock::Lock;
use crate::terminal::{announce, note};
use crate::workspace::Workspace;

/// Copies the checkout's ignored files that match `belay.copy`, and gives their paths.
pub fn copy_files(here: &Workspace, task: &Task) -> Result<Vec<RepoPath>> {
    let patterns = here.settings.raw.all("belay.copy");
    let patterns: Vec<_> = patterns.map(|one| format!("--exclude={one}")).collect();
    if patterns.is_empty() {
        return Ok(Vec::new());
    }
    let options = ["--others", "--ignored"].into_iter();
    let options: Vec<_> = options.chain(patterns.iter().map(String::as_str)).collect();
    let ignored = here.git.ignored()?;
    let mut paths = here.git.files(&options)?;
    paths.retain(|path| ignored.iter().any(|top| path.starts_with(top)));
    let copier = Copier {
        from: &here.tree.root,
        checkout: &here.tree.root,
        to: &task.folder,
        home: here.home.path(),
    };
    for path in &paths {
        let copied = copier.copy(path);
        copied.context(format_args!("cannot copy {path} into the worktree"))?;
        if task.folder.join(path).symlink_metadata().is_err() {
            note!("warning: {path} matches belay.copy, but cannot be read");
        }
    }
    Ok(paths)
}

/// Runs the user's commands in a task's worktree, unless they have all succeeded there before.
pub fn set_up(here: &Workspace, name: &super::Name) -> Result<()> {
    let folder = here.tasks().get(name)?.tree();
    let _turn = Lock::wait(&here.home, &format!("{}.setup", folder.id))?;
    let task = here.tasks().get(name)?;
    if !task.needs_setup {
        return Ok(());
    }
    run_commands(here, &task).map_err(|error| {
        error.and(format!(
            "The task stays open, and `belay start {name}` tries again."
        ))
    })?;
    here.tasks().update(name, |task| task.needs_setup = false)
}

fn run_commands(here: &Workspace, task: &Task) -> Result<()> {
    let git = Git::at(&task.folder);
    let head = git.resolve("HEAD")?.unwrap_or_default();
    let nothing = "0".repeat(head.len());
    Hooks::of(&git, &task.folder)?.run("post-checkout", &[&nothing, &head, "1"])?;
    for line in here.settings.raw.all("belay.setup") {
        let mut shell = command_in(&task.folder, "sh");
        // Standard output is for the folder's name alone.
        shell
            .args(["-c", line])
            .stdin(Stdio::null())
            .stdout(io::stderr());
        announce(&shell);
        if !shell.status().context("cannot run sh")?.success() {
            return Err(Error::failed(format!("the setup command `{line}` failed")));
        }
    }
    Ok(())
}
