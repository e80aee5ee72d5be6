//! A guarded commit of a task's own paths, and of nothing else.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::branch_move::{Move, Then};
use super::draft::{
    Draft, commit_turn, guard_additions, own_paths, report_left_out, rewriting, staged_by_user,
};
use super::record::{Task, Wip};
use super::{ChangeOwnership, sync};
use crate::error::{Error, Reason, Result};
use crate::git::{Hooks, RepoPath, Status, Trees, Update, listed, short};
use crate::guard::{self, Content};
use crate::terminal::{count, note};
use crate::workspace::Workspace;

const PREFIX: &str = "wip(agent): ";

/// With `paths`, only those and what is below them. `resume` accepts an interrupted run's work.
pub fn wip(workspace: &Workspace, text: &str, paths: &[PathBuf], resume: bool) -> Result<()> {
    guard::repository(&workspace.tree)?;
    let (_turn, tasks) = (commit_turn(workspace)?, workspace.tasks());
    let mut current = tasks.current(&workspace.tree)?;
    if current.is_none() {
        workspace.look_for_moved_tasks()?;
        current = tasks.current(&workspace.tree)?;
    }
    let ready = ready(workspace, current.as_ref().map(|(task, _)| task))?;
    let (task, live) = current.ok_or_else(|| {
        let advice = "Go to the folder that `belay start NAME` printed, or start one --in-place.";
        Error::failed(format!("no task is open in this working tree\n{advice}"))
    })?;
    if !resume {
        task.guard_interrupted(live)?;
    }
    if ready.merging.is_some() && !paths.is_empty() {
        let message = "The merge that `belay sync` began is committed whole.\nName no path.";
        return Err(Error::refused(Reason::Conflict, message));
    }
    let named = paths
        .iter()
        .map(|path| name_in(workspace, &ready.status, path));
    let named = named.collect::<Result<Vec<_>>>()?;
    let own = own_paths(workspace, &task, &ready.status, &named)?;
    if task.in_place() && !task.running {
        let staged = staged_by_user(workspace, &task, &ready.status)?;
        if staged != task.left_staged {
            tasks.update(&task.name, |task| task.left_staged = staged)?;
        }
    }
    rewriting(workspace, &task, &ready.status, &own, || {
        commit(workspace, &ready, Some(&task), &own, text)
    })?;
    if resume {
        tasks.update(&task.name, |task| {
            task.interrupted = false;
            task.running &= live;
        })?;
    }
    Ok(())
}

/// Commits what `session` says that an agent changed, within the bounds of any task open here.
pub fn auto_wip(workspace: &Workspace, text: &str, session: &mut ChangeOwnership) -> Result<()> {
    guard::repository(&workspace.tree)?;
    let _turn = commit_turn(workspace)?;
    let task = workspace.tasks().current(&workspace.tree)?;
    // Only a person or `belay wip` concludes a merge, since a turn may not have touched all of it.
    let ready = ready(workspace, None)?;
    let mut own = session.own(&workspace.git, &ready.status, |_| true)?;
    if let Some((task, live)) = &task {
        task.guard_interrupted(*live)?;
        let changed: BTreeSet<_> = own.into_iter().collect();
        own = (task.ledger).own(&workspace.git, &ready.status, |path| changed.contains(path))?;
    }
    let task = task.as_ref().map(|(task, _)| task);
    let root = &workspace.tree.root;
    let before = session.as_left(root, &ready.status, &own);
    let committed = commit(workspace, &ready, task, &own, text);
    session.accept(before.rewritten(root).unwrap_or_default());
    committed
}

/// A working tree that can take a WIP commit.
struct Ready {
    status: Status,
    branch: String,
    /// The second parent, if the commit concludes the merge that `sync` began.
    merging: Option<String>,
}

fn ready(workspace: &Workspace, task: Option<&Task>) -> Result<Ready> {
    let status = workspace.git.status()?;
    let merging = sync::settled(workspace, task, &status)?;
    let branch = guard::on_branch(&workspace.tree, &status.branch)?.to_owned();
    guard::unprotected(&branch, &workspace.settings)?;
    Ok(Ready {
        status,
        branch,
        merging,
    })
}

fn name_in(workspace: &Workspace, status: &Status, typed: &Path) -> Result<RepoPath> {
    let name = RepoPath::from(workspace.tree.name_of(typed)?);
    let is_dirty = status.dirty.keys().any(|dirty| dirty.starts_with(&name));
    if !is_dirty && workspace.tree.root.join(&name).symlink_metadata().is_err() {
        let typed = typed.display();
        let message = format!("{typed} does not exist; a path is a name, never a pattern");
        return Err(Error::usage(message));
    }
    Ok(name)
}

fn commit(
    workspace: &Workspace,
    ready: &Ready,
    task: Option<&Task>,
    own: &[RepoPath],
    text: &str,
) -> Result<()> {
    let (git, settings) = (&workspace.git, &workspace.settings);
    let Ready {
        status,
        branch,
        merging,
    } = ready;
    let Draft { index, base, tree } = Draft::of(workspace, status, own)?;
    if tree == base && merging.is_none() {
        note!("Nothing to commit.");
        report_left_out(status, own);
        return Ok(());
    }
    let mut content = Content::of(git, settings)?;
    // What a merge brings from the base is not the task's to answer for.
    content.guard(&git.changes(merging.as_ref().unwrap_or(&base), &tree)?)?;
    guard::message(text, "the commit")?;
    guard::checks(git.root(), settings)?;
    let checkout = task.map_or(git.root(), |task| &task.checkout);
    let message = Hooks::of(&index.git, checkout)?.before_commit(&format!("{PREFIX}{text}"))?;
    let hooked = index.git.call(["write-tree"]).text()?;
    guard_additions(&mut content, &git.changes(&tree, &hooked)?, status, own)?;
    guard::message(&String::from_utf8_lossy(&message), "the commit")?;
    // On any other HEAD, the side index would undo what was committed in the meantime.
    if git.resolve("HEAD")? != status.head || git.branch()? != status.branch {
        let message = "HEAD moved while the checks ran.\nTry again.";
        return Err(Error::refused(Reason::Conflict, message));
    }
    guard_staged_meanwhile(status, &git.status()?, own)?;

    let parents = Vec::from_iter(status.head.iter().chain(merging).map(String::as_str));
    let id = git.commit(&hooked, &parents, &message)?;
    let moving = Move {
        task: task.map(|task| task.name.clone()),
        branch: branch.clone(),
        from: status.head.clone(),
        to: Some(id.clone()),
        update: Some(Update::new(
            git.root(),
            None,
            Some(Trees::new(&base, &hooked)),
        )),
        then: Then::Wip {
            wip: Wip::parse(&git.log(Wip::FORMAT, ["-1", &id]).text()?),
            ends_merge: merging.is_some(),
        },
    };
    let subject = text.lines().next().unwrap_or_default();
    let action = match merging {
        Some(_) => "commit (merge)",
        None => "commit",
    };
    moving.make(workspace, "wip", &format!("{action}: {PREFIX}{subject}"))?;
    let files = count(git.changes(&base, &hooked)?.len(), "file");
    note!("Committed {files} to {branch} as {}.", short(&id));
    report_left_out(status, own);
    Hooks::of(git, checkout)?.after_commit();
    Ok(())
}

/// Refuses if one of `own` has a newly staged version that is no longer on disk. The commit
/// would replace it in the index, which alone holds it.
fn guard_staged_meanwhile(before: &Status, now: &Status, own: &[RepoPath]) -> Result<()> {
    let is_at_risk = |path: &&RepoPath| {
        now.dirty.get(*path).is_some_and(|it| {
            it.edited && it.staged.is_some() && it.staged != before.dirty[*path].staged
        })
    };
    let paths = listed(own.iter().filter(is_at_risk));
    if paths.is_empty() {
        return Ok(());
    }
    let message = format!(
        "These were staged and changed again while the checks ran:\n{paths}\n\
         Commit the staged version if you want to keep it, then try again."
    );
    Err(Error::refused(Reason::Conflict, message))
}
