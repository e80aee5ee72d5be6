//! Deleting from a worktree the files that a commit holds, and nothing else.

use std::collections::BTreeSet;
use std::fs::{self, Metadata};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use crate::error::{Context, Result};
use crate::files;
use crate::git::{Git, Index, RepoPath};
use crate::tree::GitDirs;

/// Deletes the files in `folder` that `tree` holds, and gives what is left. `own` is the folder's git
/// folder. The repositories in `spent_modules` hold no work, so their files are judged likewise.
pub fn delete_stored(
    own: &Path,
    folder: &Path,
    tree: &str,
    spent_modules: Option<&Path>,
) -> Result<Vec<RepoPath>> {
    let git = Git::over(own, folder);
    // A new index has no flag or cached time to hide an edit.
    let index = Index::holding(&git, tree, None)?;
    let tracked = index.git.files(&[])?;
    let Listing { entries, folders } = Listing::of(folder, &tracked)?;
    let mut changed = BTreeSet::from_iter(index.git.files(&["--modified"])?);
    changed.extend(index.git.lossy(|path| !changed.contains(path))?);
    let tracked = BTreeSet::from_iter(&tracked);

    let mut left = Vec::new();
    for (path, seen) in entries {
        let place = folder.join(&path);
        let is_spent = |git: &GitDirs| spent_modules.is_some_and(|top| git.own.starts_with(top));
        if let Some(git) = GitDirs::of(&place).filter(|git| seen.is_dir() && is_spent(git)) {
            let inside = delete_stored(&git.own, &place, "HEAD", spent_modules)?.into_iter();
            left.extend(inside.map(|inner| repo_path(&path.join(inner))));
            let _ = fs::remove_dir(&place);
            continue;
        }
        let is_gone = match seen.is_dir() {
            true => fs::remove_dir(&place).is_ok(),
            false => {
                tracked.contains(&path)
                    && !changed.contains(&path)
                    && delete_if_still(&place, &seen)
            }
        };
        if !is_gone {
            left.push(path);
        }
    }
    for inner in folders.iter().rev() {
        // One that has gained a file meanwhile stays.
        let _ = fs::remove_dir(folder.join(inner));
    }
    fs::remove_file(folder.join(".git")).context(folder.display())?;
    left.sort();
    Ok(left)
}

/// What is on disk, looked at before git judges it. Git itself never lists a `.git`.
struct Listing {
    /// Files, and the folders that hold no tracked file.
    entries: Vec<(RepoPath, Metadata)>,
    /// The other folders, each before those within it.
    folders: Vec<PathBuf>,
}

impl Listing {
    fn of(root: &Path, tracked: &[RepoPath]) -> Result<Self> {
        let above = tracked.iter().flat_map(|path| path.ancestors().skip(1));
        let above: BTreeSet<&Path> = above.collect();
        let (mut entries, mut folders, mut unread) = (Vec::new(), Vec::new(), vec![PathBuf::new()]);
        while let Some(folder) = unread.pop() {
            let place = root.join(&folder);
            files::open_up(&place);
            for entry in fs::read_dir(&place).context(place.display())? {
                let entry = entry.context(place.display())?;
                let path = folder.join(entry.file_name());
                let Ok(seen) = entry.metadata() else { continue };
                if seen.is_dir() && above.contains(&*path) {
                    folders.push(path.clone());
                    unread.push(path);
                } else if path != Path::new(".git") {
                    entries.push((repo_path(&path), seen));
                }
            }
        }
        Ok(Self { entries, folders })
    }
}

fn repo_path(path: &Path) -> RepoPath {
    RepoPath::new(path.as_os_str().as_encoded_bytes())
}

/// Deletes a file, unless it has been written to since it was `seen` or still may be.
fn delete_if_still(file: &Path, seen: &Metadata) -> bool {
    let state = |it: &Metadata| (it.ino(), it.len(), it.mtime(), it.mtime_nsec(), it.mode());
    // Deleting one name of a file changes this time under its other names.
    let changed = |it: &Metadata| (seen.nlink() == 1).then(|| (it.ctime(), it.ctime_nsec()));
    let is_same = |now: Metadata| state(&now) == state(seen) && changed(&now) == changed(seen);
    !(seen.is_file() && files::is_open_for_writing(file))
        && file.symlink_metadata().is_ok_and(is_same)
        && fs::remove_file(file).is_ok()
}
