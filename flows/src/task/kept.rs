//! `refs/belay/dropped`: work that only a worktree's index, reflogs or own refs hold.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use super::aside::Aside;
use super::record::Task;
use crate::error::{Context, Result};
use crate::git::{Change, Git, RepoPath, branch_ref, short};
use crate::guard::Content;
use crate::terminal::note;
use crate::workspace::Workspace;
use crate::{durable, files, signals};

/// Keeps a commit that will be on no branch. `git` is in the repository's git folder.
pub fn under_ref(git: &Git, task: &Task, commit: &str) -> Result<()> {
    let kept = format!("refs/belay/dropped/{}-{}", task.name, short(commit));
    link_lfs_files(git, task, commit)?;
    git.call(["update-ref", &kept, commit]).sheltered().run()?;
    git.flush(&kept, task.head.as_deref())?;
    note!("Work that is on no branch is kept as {kept}");
    Ok(())
}

/// `git lfs prune` deletes what no branch or tag needs, so these files get a second name beside it.
fn link_lfs_files(git: &Git, task: &Task, commit: &str) -> Result<()> {
    let Some(objects) = git.lfs_objects(git.root())? else {
        return Ok(());
    };
    let older = task.head.iter().map(|id| format!("^{id}"));
    let commits = git.commits(older.chain([commit.into()]))?;
    let (kept, mut links) = (objects.with_file_name("belay"), Vec::new());
    for file in git.lfs_files(&git.all_changes_of(&commits)?)? {
        let (original, link) = (objects.join(&file), kept.join(&file));
        if original.exists() && !link.exists() {
            files::link_or_copy(&original, &link).context(link.display())?;
            links.push(link);
        }
    }
    durable::flush(&kept, links).context(kept.display())
}

/// Keeps what is staged in the git folder `own` and is neither in its HEAD nor in the tree `stored`.
/// What a guard would keep out of the repository goes aside.
pub fn staged_versions(here: &Workspace, task: &Task, own: &Path, stored: &str) -> Result<()> {
    let (git, index) = (Git::without_work_tree(own), own.join("index"));
    if !index.exists() {
        return Ok(());
    }
    let mut aside = Aside::new(&here.home, Some(&task.name));
    let (tree, head, changes) = match staged_only(&git, stored) {
        Ok(staged) => staged,
        Err(error) if signals::is_pending() => return Err(error),
        Err(_) => return aside.take_copy(&index, &RepoPath::new(b".git/index")),
    };
    if changes.is_empty() {
        return Ok(());
    }
    let everything = git.changes(&git.tree_of(head.as_deref())?, &tree)?;
    if Content::of(&git, &here.settings)?
        .guard(&everything)
        .is_ok()
    {
        let parents = Vec::from_iter(head.as_deref());
        let commit = git.side_commit(&tree, &parents, "Staged when its task ended")?;
        return under_ref(&here.repository()?, task, &commit);
    }
    let mut blobs = git.blobs()?;
    for change in changes.iter().filter(|change| change.has_content()) {
        let name = RepoPath::new(&[b".git/staged/", change.path.bytes()].concat());
        aside.write(&name, |file| blobs.copy(&change.new, file))?;
    }
    Ok(())
}

/// The index as a tree, HEAD, and the entries that only the index has.
fn staged_only(git: &Git, stored: &str) -> Result<(String, Option<String>, Vec<Change>)> {
    let (tree, head) = (git.staged_tree()?, git.resolve("HEAD")?);
    let mut changes = git.changes(&git.tree_of(head.as_deref())?, &tree)?;
    if !changes.is_empty() {
        let unstored = git.changed_paths(stored, &tree)?;
        changes.retain(|change| !change.is_deletion() && unstored.contains(&change.path));
    }
    Ok((tree, head, changes))
}

/// The newest commits that would be lost with the task's branch and its git folder `own`: wherever
/// either has been, its own refs, and what an unfinished merge or rebase has stashed. Those that
/// are `settled`, or that a lasting ref holds, are left out.
pub fn stranded(
    git: &Git,
    task: &Task,
    own: Option<&Path>,
    settled: &[String],
) -> Result<Vec<String>> {
    let branch = task.name.branch();
    let mut log = git.reflog(&branch_ref(&branch))?;
    let mut tips: BTreeSet<_> = task.wips.iter().map(|wip| wip.id.clone()).collect();
    tips.extend(git.tip(&branch)?);
    if let Some(own) = own {
        let git = Git::in_git_folder(own);
        log.extend(git.reflog("HEAD")?);
        // Git shows no reflog for a HEAD that is on a branch with no commit.
        let raw = fs::read(own.join("logs/HEAD")).unwrap_or_default();
        let raw = String::from_utf8_lossy(&raw);
        tips.extend(
            raw.lines()
                .filter_map(|line| Some(line.split(' ').nth(1)?.into())),
        );
        tips.extend(git.resolve("HEAD")?);
        tips.extend(git.resolve("MERGE_AUTOSTASH")?);
        let stash = |state| fs::read_to_string(own.join(state).join("autostash"));
        let stashes = ["rebase-merge", "rebase-apply"].into_iter().flat_map(stash);
        for list in stashes.chain([git.call(["rev-parse", "--glob=refs/worktree/*"]).text()?]) {
            tips.extend(list.lines().map(String::from));
        }
    }
    tips.extend(log.into_iter().map(|entry| entry.id));
    // Another task's branch goes when that task ends.
    let passing = ["worktree", "bisect", "rewritten", "heads/belay"];
    let passing = passing.map(|folder| format!("--exclude=refs/{folder}/*"));
    let list = git.call(["rev-list", "--ignore-missing", "--stdin", "--not"]);
    let list = passing
        .iter()
        .chain(settled)
        .fold(list, |list, word| list.arg(word));
    let list = list
        .arg("--glob=refs/*")
        .input(bstr::join("\n", &tips))
        .text()?;
    let unreached: BTreeSet<_> = list.lines().collect();
    git.independent(tips.iter().filter(|tip| unreached.contains(tip.as_str())))
}
