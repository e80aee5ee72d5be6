//! A throwaway worktree holding exactly what would land, where checks and hooks judge it before
//! any branch moves.

use std::fs;
use std::io;
use std::os::unix::fs::symlink;
use std::path::Path;

use crate::error::{Context, Result};
use crate::git::Git;
use crate::workspace::Workspace;

pub struct Trial {
    pub git: Git,
    owner: Git,
}

impl Trial {
    /// `tree` is checked out and staged on `parent`. The caller has the repository's turn to land.
    pub fn of(workspace: &Workspace, parent: Option<&str>, tree: &str) -> Result<Self> {
        let folder = workspace.home.folder("landing")?.join(workspace.tasks().id);
        let trial = Self {
            git: Git::at(&folder),
            owner: workspace.git.clone(),
        };
        if folder.exists() {
            // A landing that was killed left it.
            trial.remove();
        }
        let start = match parent {
            Some(parent) => parent.to_owned(),
            None => workspace.git.side_commit(tree, None, "trial")?,
        };
        let add = ["worktree", "add", "-qf", "--detach", "--no-checkout"];
        workspace.git.call(add).arg(&folder).arg(start).run()?;
        if parent.is_none() {
            let unborn = ["symbolic-ref", "HEAD", "refs/worktree/first"];
            trial.git.call(unborn).run()?;
        }
        let fill = [
            "read-tree",
            "-u",
            "--reset",
            "--no-recurse-submodules",
            tree,
        ];
        trial.git.call(fill).run()?;
        // Checks need the dependencies that were installed or built in the task's folder.
        let ignored = ["--others", "--ignored", "--exclude-standard", "--directory"];
        let mut needed = workspace.git.files(&ignored)?;
        needed.extend(workspace.git.submodules(tree)?);
        for path in needed {
            let lent = lend(&workspace.tree.root, &folder, &path);
            lent.context(format_args!("cannot link to {path} for the checks"))?;
        }
        Ok(trial)
    }

    fn remove(&self) {
        let remove = || self.owner.call(["worktree", "remove", "-ff"]);
        if remove().arg(self.git.root()).run().is_err() {
            let _ = fs::remove_dir_all(self.git.root());
            let _ = remove().arg(self.git.root()).run();
        }
    }
}

impl Drop for Trial {
    fn drop(&mut self) {
        self.remove();
    }
}

/// A folder is lent entry by entry, so that `name/` still ignores it and cleaning it spares the
/// original.
fn lend(from: &Path, to: &Path, path: &Path) -> io::Result<()> {
    let is_taken = |above: &Path| (to.join(above).symlink_metadata()).is_ok_and(|it| !it.is_dir());
    let (original, link) = (from.join(path), to.join(path));
    let is_filled = fs::read_dir(&link).is_ok_and(|mut entries| entries.next().is_some());
    if is_filled || path.ancestors().any(is_taken) || !original.exists() {
        return Ok(());
    }
    if !original.symlink_metadata()?.is_dir() {
        fs::create_dir_all(link.parent().unwrap_or(to))?;
        return symlink(original, link);
    }
    fs::create_dir_all(&link)?;
    let entries = fs::read_dir(original).into_iter().flatten().flatten();
    let mut entries = entries.filter(|entry| entry.file_name() != ".git");
    entries.try_for_each(|entry| symlink(entry.path(), link.join(entry.file_name())))
}
