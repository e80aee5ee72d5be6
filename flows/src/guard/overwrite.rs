//! The guard against landing on top of a file that no commit holds.

use std::collections::BTreeSet;
use std::path::Path;

use walkdir::WalkDir;

use crate::error::{Error, Reason, Result};
use crate::git::{Change, Git, RepoPath, Status, is_null, listed};

/// Git itself would overwrite an ignored file, or a submodule with work in it, without a word.
pub fn overwrites(git: &Git, status: &Status, changes: &[Change]) -> Result<()> {
    let root = git.root();
    let replaced = changes.iter().filter(|change| !change.old.is_empty());
    let replaced: BTreeSet<&Path> = replaced.map(|change| &*change.path).collect();
    let mut lost = BTreeSet::from_iter(git.hidden_edits(changes)?);
    for change in changes {
        let path = &change.path;
        if let Some(entry) = status.dirty.get(path) {
            // A submodule stays at its commit, whichever one the index comes to name.
            if !(entry.is_moved_submodule() && change.is_submodule()) {
                lost.insert(path.clone());
            }
        } else if !change.is_deletion() && (change.old.is_empty() || !change.is_submodule()) {
            let obstacles = obstacles(root, path).into_iter();
            lost.extend(obstacles.filter(|path| !replaced.contains(&**path)));
        }
    }
    if lost.is_empty() {
        let written = changes.iter().filter(|change| !change.is_deletion());
        return staged_in_the_way(status, written.map(|change| &change.path));
    }
    let (root, lost) = (root.display(), listed(lost));
    let advice = "Commit, stash or move them, then try again.";
    let message = format!("This would overwrite these files in {root}:\n{lost}\n{advice}");
    Err(Error::refused(Reason::UserChanges, message))
}

/// Refuses to replace an index entry that is neither committed nor on disk.
pub fn staged_versions(status: &Status, restaged: &BTreeSet<RepoPath>) -> Result<()> {
    let only_staged = status.dirty.iter().filter(|(path, entry)| {
        entry.edited
            && entry.staged.as_ref().is_some_and(|id| !is_null(id))
            && restaged.contains(path)
    });
    let lost = listed(only_staged.map(|(path, _)| path));
    if lost.is_empty() {
        return Ok(());
    }
    let advice = "Commit them, or stage them again, then try again.";
    let message = format!("This would overwrite the staged versions of:\n{lost}\n{advice}");
    Err(Error::refused(Reason::UserChanges, message))
}

/// Refuses to write a path above or below a staged file that is not on disk. An index cannot hold
/// both, and git drops one without a word.
pub fn staged_in_the_way<'a>(
    status: &Status,
    written: impl IntoIterator<Item = &'a RepoPath>,
) -> Result<()> {
    let written = BTreeSet::from_iter(written);
    let gone = status.dirty.iter().filter(|(_, entry)| entry.deleted);
    let gone = gone.filter(|(path, entry)| entry.staged.is_some() && !written.contains(path));
    let clashes =
        |path: &&RepoPath| (written.iter()).any(|it| it.starts_with(path) || path.starts_with(it));
    let clashing = gone.map(|(path, _)| path).filter(clashes);
    staged_versions(status, &clashing.cloned().collect())
}

/// The files that stand where `path` is to be written: above it, at it or below it.
fn obstacles(root: &Path, path: &RepoPath) -> Vec<RepoPath> {
    let relative = |path: &Path| RepoPath::new(path.as_os_str().as_encoded_bytes());
    let is_file = |path: &&Path| {
        let found = root.join(path).symlink_metadata();
        found.is_ok_and(|found| !found.is_dir())
    };
    if let Some(topmost) = path.ancestors().filter(is_file).last() {
        return vec![relative(topmost)];
    }
    let below = WalkDir::new(root.join(path)).into_iter().flatten();
    below
        .filter(|entry| !entry.file_type().is_dir())
        .filter_map(|entry| entry.path().strip_prefix(root).ok().map(relative))
        .collect()
}
