//! Guards on the state of a repository: is there one, is it at rest, and on which branch?

use std::fs;
use std::path::Path;

use crate::error::{Error, Reason, Result};
use crate::git::{Git, Status, branch_ref, listed};
use crate::settings::Settings;
use crate::tree::{GitDirs, Tree};

/// What git leaves in its folder while an operation is unfinished.
const UNFINISHED: [(&str, &str); 6] = [
    ("rebase-merge", "rebase"),
    ("rebase-apply", "rebase"),
    ("MERGE_HEAD", "merge"),
    ("CHERRY_PICK_HEAD", "cherry-pick"),
    ("REVERT_HEAD", "revert"),
    ("sequencer", "cherry-pick or revert"),
];

pub fn repository(tree: &Tree) -> Result<&GitDirs> {
    tree.git.as_ref().ok_or_else(|| {
        let root = tree.root.display();
        let is_cut_off = |folder: &Path| folder.join(".git").is_file();
        let is_bare = |folder: &Path| {
            ["HEAD", "objects", "refs"]
                .iter()
                .all(|it| folder.join(it).exists())
        };
        let message = if tree.root.ancestors().any(is_bare) {
            format!(
                "{root} is in a bare repository, which has no files to work on.\n\
                 Make a working tree with `git worktree add`, and run belay there."
            )
        } else if tree.root.ancestors().any(is_cut_off) {
            format!(
                "{root} is not in a git repository.\n\
                 If its project was moved, run `belay status` there, and its tasks follow."
            )
        } else {
            format!("{root} is not in a git repository.\nGo to one, or run `git init`.")
        };
        Error::refused(Reason::NotARepository, message)
    })
}

/// No merge, rebase or the like is under way.
pub fn settled(tree: &Tree, status: &Status) -> Result<()> {
    let own = &repository(tree)?.own;
    // In a reftable, two of them are refs and no files.
    let is_ref = |name: &str| {
        let found = || Git::in_git_folder(own).resolve(name);
        name.ends_with("_HEAD") && own.join("reftable").exists() && matches!(found(), Ok(Some(_)))
    };
    let mut marks = UNFINISHED.iter();
    let operation = marks.find(|(name, _)| own.join(name).exists() || is_ref(name));
    let unmerged = status.dirty.iter().filter(|(_, entry)| entry.unmerged);
    let mut files: Vec<_> = unmerged.map(|(path, _)| path.to_string()).collect();
    if operation.is_none() && files.is_empty() {
        return Ok(());
    }
    if files.is_empty() {
        // `git add` clears the unmerged state, but the draft message still names the files.
        let draft = fs::read_to_string(own.join("MERGE_MSG")).unwrap_or_default();
        let names = draft.lines().filter_map(|line| line.strip_prefix("#\t"));
        files = names.map(String::from).collect();
    }
    let operation = operation.map_or("merge", |(_, name)| name);
    let lines = [
        format!("A {operation} is unfinished in {}.", tree.root.display()),
        listed(files),
        "Finish or abort it, then try again.".into(),
    ];
    let message = lines.join("\n").replace("\n\n", "\n");
    Err(Error::refused(Reason::Conflict, message))
}

/// A branch that any worktree is rebasing looks free, yet the rebase will overwrite it.
pub fn not_being_rebased(git: &GitDirs, branch: &str) -> Result<()> {
    let linked = fs::read_dir(git.common.join("worktrees")).into_iter();
    let linked = linked.flatten().flatten().map(|entry| entry.path());
    let files = linked.chain([git.common.clone()]).flat_map(|own| {
        ["rebase-merge", "rebase-apply"].map(|state| own.join(state).join("head-name"))
    });
    let mut names = files.filter_map(|file| fs::read_to_string(file).ok());
    if names.any(|name| name.trim_end() == branch_ref(branch)) {
        let message = format!("A rebase of {branch} is unfinished.\nFinish or abort it first.");
        return Err(Error::refused(Reason::Conflict, message));
    }
    Ok(())
}

pub fn on_branch<'a>(tree: &Tree, branch: &'a Option<String>) -> Result<&'a str> {
    branch.as_deref().ok_or_else(|| {
        let root = tree.root.display();
        let message = format!("HEAD is detached in {root}.\nUse `git switch` to get on a branch.");
        Error::refused(Reason::DetachedHead, message)
    })
}

pub fn unprotected(branch: &str, settings: &Settings) -> Result<()> {
    let mut patterns = settings.protected.iter();
    if patterns.any(|pattern| super::matches(pattern, branch.as_bytes())) {
        let advice = "Use `git switch -c BRANCH` first, or `belay land` to make one real commit.";
        let message = format!("{branch} is protected, so it takes no WIP commits.\n{advice}");
        return Err(Error::refused(Reason::ProtectedBranch, message));
    }
    Ok(())
}
