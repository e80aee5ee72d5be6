//! What would be lost with a worktree: files that no commit holds, and commits that no ref does.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::aside::open_up;
use crate::error::{Context, Result};
use crate::git::{Git, Index, RepoPath};
use crate::tree::GitDirs;

/// Everything on disk that `tree` lacks. The disk is walked, since git never lists a `.git`.
pub fn files(git: &Git, tree: &str) -> Result<Vec<RepoPath>> {
    // A new index has no flag or cached time to hide an edit.
    let index = Index::holding(git, tree, None)?;
    let tracked = index.git.files(&[])?;
    let mut changed = BTreeSet::from_iter(index.git.files(&["--modified"])?);
    changed.extend(index.git.lossy(|path| !changed.contains(path))?);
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

/// The commits that only a worktree knows of: where its HEAD is or was detached or was reset from,
/// its own refs, and what an unfinished merge or rebase has stashed.
pub fn commits(git_folder: &Path) -> Result<Vec<String>> {
    let git = Git::in_git_folder(git_folder);
    let log = git.call([
        "reflog",
        "--encoding=UTF-8",
        "--format=%H %gs",
        "HEAD",
        "--",
    ]);
    let log = log.text().unwrap_or_default();
    let moves = log.lines().filter_map(|line| line.split_once(' '));
    let with_earlier = moves.clone().zip(moves.skip(1).chain([("", "")]));
    let left = with_earlier.filter_map(|((_, what), (earlier, _))| {
        match what.strip_prefix("checkout: moving from ") {
            Some(from) => from.split(' ').next(),
            None => what.starts_with("reset: ").then_some(earlier),
        }
    });
    let left = left.filter(|from| from.len() >= 40 && hex::decode(from).is_ok());
    let own_refs = git.call(["rev-parse", "--glob=refs/worktree/*"]).text()?;
    let stash = |state| fs::read_to_string(git_folder.join(state).join("autostash"));
    let stashes = String::from_iter(["rebase-merge", "rebase-apply"].into_iter().flat_map(stash));
    let mut tips = BTreeSet::from(["HEAD", "MERGE_AUTOSTASH"]);
    tips.extend(left.chain(own_refs.lines()).chain(stashes.lines()));
    let mut stranded = Vec::new();
    for tip in tips {
        let unreached = [
            "rev-list",
            "-1",
            "--ignore-missing",
            tip,
            "--not",
            "--exclude=refs/worktree/*",
            "--exclude=refs/bisect/*",
            "--exclude=refs/rewritten/*",
            "--glob=refs/*",
            "--",
        ];
        stranded.extend(git.call(unreached).text()?.lines().map(String::from));
    }
    git.independent(stranded.iter())
}
