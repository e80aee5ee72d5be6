//! What would be lost with a worktree: files that no commit holds, and commits that no ref does.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::aside::open_up;
use crate::error::{Context, Result};
use crate::git::{Git, Index, RepoPath, fields};
use crate::tree::GitDirs;

/// Everything on disk that `tree` lacks. The disk is walked, since git never lists a `.git`.
pub fn files(git: &Git, tree: &str) -> Result<Vec<RepoPath>> {
    // A new index has no flag or cached time to hide an edit.
    let index = Index::holding(git, tree, None)?;
    let tracked = index.git.files(&[])?;
    let mut changed = BTreeSet::from_iter(index.git.files(&["--modified"])?);
    changed.extend(filtered(&index.git, &tracked)?);
    let held = tracked.iter().filter(|path| !changed.contains(path));
    let held: BTreeSet<&Path> = held.map(|path| &**path).collect();
    let above = tracked.iter().flat_map(|path| path.ancestors().skip(1));
    let above: BTreeSet<&Path> = above.collect();

    let (mut found, mut folders) = (Vec::new(), vec![PathBuf::new()]);
    while let Some(folder) = folders.pop() {
        let place = git.root().join(&folder);
        open_up(&place);
        for entry in fs::read_dir(&place).context(place.display())? {
            let entry = entry.context(place.display())?;
            let path = folder.join(entry.file_name());
            let is_folder = entry.file_type().context(path.display())?.is_dir();
            if is_folder && above.contains(&*path) {
                folders.push(path);
            } else if path != Path::new(".git") && (is_folder || !held.contains(&*path)) {
                found.push(RepoPath::new(path.as_os_str().as_encoded_bytes()));
            }
        }
    }
    found.sort();
    Ok(found)
}

/// Files that a clean filter changed on their way in: it may have dropped something for good, as
/// those that strip a notebook's output do. Git LFS keeps it all.
fn filtered(git: &Git, tracked: &[RepoPath]) -> Result<Vec<RepoPath>> {
    let names: Vec<_> = tracked.iter().map(RepoPath::bytes).collect();
    let attributes = git.call(["check-attr", "-z", "--stdin", "filter"]);
    let attributes = attributes.input(names.join(&0)).bytes()?;
    let mut changed = Vec::new();
    for answer in fields(&attributes).collect::<Vec<_>>().chunks(3) {
        let [path, _, filter] = answer else { continue };
        if matches!(*filter, b"unspecified" | b"unset" | b"lfs") {
            continue;
        }
        let path = RepoPath::new(path);
        let hash = |how| git.call(["hash-object", how, "--"]).arg(&*path).text().ok();
        if hash("--no-filters") != hash("--filters") {
            changed.push(path);
        }
    }
    Ok(changed)
}

/// The folder in which git keeps a worktree's HEAD, even if the worktree itself has gone.
pub fn git_folder(common: &Path, worktree: &Path) -> Option<PathBuf> {
    let entries = fs::read_dir(common.join("worktrees")).into_iter();
    let mut folders = entries.flatten().flatten().map(|entry| entry.path());
    let points_here = |own: &PathBuf| {
        let pointer = fs::read(own.join("gitdir")).unwrap_or_default();
        *RepoPath::new(pointer.trim_ascii_end()) == worktree.join(".git")
    };
    let own = GitDirs::of(worktree).map(|git| git.own);
    own.or_else(|| folders.find(points_here))
}

/// The commits at which a worktree's HEAD is or was detached, and which no ref reaches.
pub fn commits(git_folder: &Path) -> Result<Vec<String>> {
    let git = Git::at(git_folder);
    let log = git.call(["reflog", "--format=%gs", "HEAD", "--"]).text();
    let log = log.unwrap_or_default();
    let moves = log.lines();
    let left = moves.filter_map(|line| {
        line.strip_prefix("checkout: moving from ")?
            .split(' ')
            .next()
    });
    let left = left.filter(|from| from.len() >= 40 && hex::decode(from).is_ok());
    let mut stranded = Vec::new();
    for tip in left.chain(["HEAD"]).collect::<BTreeSet<_>>() {
        let unreached = [
            "rev-list",
            "-1",
            "--ignore-missing",
            tip,
            "--not",
            "--glob=refs/*",
            "--",
        ];
        stranded.extend(git.call(unreached).text()?.lines().map(String::from));
    }
    Ok(stranded)
}
